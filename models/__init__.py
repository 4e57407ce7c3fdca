"""The tables. Nothing here commits: that is the services' job."""

from models.accounts import Account, Token, TokenKind
from models.books import Deal, GameTotals, Player, PlaySession, Source
from models.imports import Import
from models.listed import ListedDeal, ListedSession
from models.playthroughs import Playthrough, Status
from models.reviews import Review
from models.service import Allowance, SharedSecret

__all__ = [
    "Account",
    "Allowance",
    "Deal",
    "GameTotals",
    "Import",
    "ListedDeal",
    "ListedSession",
    "PlaySession",
    "Player",
    "Playthrough",
    "Review",
    "SharedSecret",
    "Source",
    "Status",
    "Token",
    "TokenKind",
]
