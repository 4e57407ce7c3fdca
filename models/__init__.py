"""The tables. Nothing here commits: that is the services' job."""

from models.accounts import Account, Token, TokenKind
from models.bankroll import BankrollEntry, EntryKind
from models.books import Deal, GameTotals, Player, PlaySession, Source
from models.challenges import Challenge, ChallengeEntry
from models.clubs import Club, ClubMember
from models.dailies import DailyAttempt, DailyDeck
from models.imports import Import
from models.lessons import LessonAnswer
from models.parties import Party, PartyMember
from models.playthroughs import Checkpoint, Kind, Playthrough, Status
from models.results import ResultRow
from models.reviews import Review
from models.shared import RateLimit, SharedSecret
from models.sittings import Sitting

__all__ = [
    "Account",
    "BankrollEntry",
    "Challenge",
    "ChallengeEntry",
    "Checkpoint",
    "Club",
    "ClubMember",
    "DailyAttempt",
    "DailyDeck",
    "Deal",
    "EntryKind",
    "GameTotals",
    "Import",
    "Kind",
    "LessonAnswer",
    "Party",
    "PartyMember",
    "PlaySession",
    "Player",
    "Playthrough",
    "RateLimit",
    "ResultRow",
    "Review",
    "SharedSecret",
    "Sitting",
    "Source",
    "Status",
    "Token",
    "TokenKind",
]
