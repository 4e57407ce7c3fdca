"""The tables. Nothing here commits: that is the services' job."""

from models.accounts import Account, Token, TokenKind
from models.books import Deal, GameTotals, Player, PlaySession, Source
from models.imports import Import
from models.playthroughs import Playthrough, Status
from models.reviews import Review

__all__ = [
    "Account",
    "Deal",
    "GameTotals",
    "Import",
    "PlaySession",
    "Player",
    "Playthrough",
    "Review",
    "Source",
    "Status",
    "Token",
    "TokenKind",
]
