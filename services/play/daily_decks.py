"""Each day's deck, and who may see it."""

from datetime import date

from sqlalchemy import ColumnElement, exists, select, update

from ledger import daily_dates
from ledger.stakes import VEGAS
from ledger.terms import Terms
from models import DailyAttempt, DailyDeck, Kind, Player, Playthrough
from models.database import db, upsert
from services.errors import Code, Conflict
from services.owner import Owner
from services.play.shuffling import shuffled
from solitaire.catalogue import KLONDIKE
from solitaire.decks import Deck, format_cards, parse_deck

TERMS = Terms(KLONDIKE.key, KLONDIKE.default_rules, VEGAS)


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


def was_dealt(account_pk: int, day: date, deck: Deck) -> bool:
    """Whether the account has had the day's deck: by any player, removed or not, or in practice."""
    attempted = exists().where(DailyAttempt.day == day, _is_of(account_pk))
    otherwise = exists().where(
        Playthrough.account_pk == account_pk,
        Playthrough.kind != Kind.DAILY,
        Playthrough.deck == format_cards(deck),
    )
    return bool(db.session.scalar(select(attempted | otherwise)))


def mark_open_attempts(account_pk: int, day: date) -> None:
    """The account is being dealt the day's deck, which would scout it for an attempt left open."""
    if day >= daily_dates.first_still_counting():
        still_open = update(DailyAttempt).filter_by(day=day, is_over=False)
        db.session.execute(still_open.where(_is_of(account_pk)).values(seen_before=True))


def _is_of(account_pk: int) -> ColumnElement[bool]:
    return DailyAttempt.player_pk.in_(select(Player.pk).filter_by(account_pk=account_pk))


def may_see(day: date, attempt: DailyAttempt | None) -> bool:
    """Whether a player may see the day's deck: after their attempt, if they have one.

    Otherwise the day must be over in every time zone, since players choose their own.
    """
    return attempt.is_over if attempt else daily_dates.is_past_everywhere(day)


def require_seen(owner: Owner, player: Player, day: date) -> None:
    attempt = attempt_of(player, day)
    if not may_see(day, attempt):
        opens = daily_dates.ends_everywhere(day, owner.tz)
        when = f"It opens at {opens:%H:%M} on {opens.day} {opens:%B}, your time."
        why = "Finish your attempt first." if attempt else when
        message = f"That is the daily deal of {day.day} {day:%B}. {why}"
        raise Conflict(message, code=Code.DAILY_FIRST)
