"""The tables. Nothing here commits: that is the services' job."""

from models.accounts import Account, Token, TokenKind
from models.books import Deal, GameTotals, Player, PlaySession, Source
from models.imports import Import
from models.playthroughs import Playthrough, Status

__all__ = [
    "Account",
    "Deal",
    "GameTotals",
    "Import",
    "PlaySession",
    "Player",
    "Playthrough",
    "Source",
    "Status",
    "Token",
    "TokenKind",
]
