"""Each day's deck, and who may see it."""

from datetime import date, timedelta

from sqlalchemy import select

from ledger import clock
from ledger.stakes import VEGAS
from ledger.terms import Terms
from models import DailyAttempt, DailyDeck, Player
from models.database import db, upsert
from services.errors import Code, Conflict
from services.play.shuffling import shuffled
from solitaire.catalogue import KLONDIKE
from solitaire.decks import Deck, format_cards, parse_deck

TERMS = Terms(KLONDIKE.key, KLONDIKE.default_rules, VEGAS)
_LAST_ZONE = timedelta(hours=-12)


def deck_of(day: date) -> Deck:
    """The day's deck, which is shuffled and stored on first use, in the caller's transaction.

    If two servers shuffle at once, the first to store its deck wins.
    """
    deck = format_cards(shuffled(KLONDIKE.rules[TERMS.rules].pack))
    db.session.execute(upsert(DailyDeck).values(day=day, deck=deck).on_conflict_do_nothing())
    return parse_deck(db.session.scalars(select(DailyDeck.deck).filter_by(day=day)).one())


def day_of(deck: str) -> date | None:
    return db.session.scalar(select(DailyDeck.day).filter_by(deck=deck))


def attempt_of(player: Player, day: date) -> DailyAttempt | None:
    return db.session.get(DailyAttempt, (player.pk, day))


def is_past_everywhere(day: date) -> bool:
    return day < (clock.now() + _LAST_ZONE).date()


def may_see(day: date, attempt: DailyAttempt | None) -> bool:
    """Whether a player may see the day's deck: after their attempt, if they have one.

    Otherwise the day must be over in every time zone, since players choose their own.
    """
    return attempt.is_over if attempt else is_past_everywhere(day)


def require_seen(player: Player, day: date) -> None:
    attempt = attempt_of(player, day)
    if not may_see(day, attempt):
        why = (
            "Finish your attempt first."
            if attempt
            else "It opens once that day is over everywhere."
        )
        message = f"That is the daily deal of {day.day} {day:%B}. {why}"
        raise Conflict(message, code=Code.DAILY_FIRST)
