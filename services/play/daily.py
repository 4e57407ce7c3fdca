"""A player's daily deals: today's, the streak, and past days to practise."""

from datetime import date, timedelta
from typing import NamedTuple

from sqlalchemy import select

from models import Account, DailyAttempt, Kind, Player, Playthrough
from models.database import db
from services.books import players
from services.errors import Invalid
from services.owner import Owner
from services.play import daily_decks, dealing, playthroughs
from services.play.kinds.common import Loaded, NewPlaythrough
from services.storage.transactions import writing
from solitaire.decks import format_cards

FIRST_DAY = date(2026, 1, 1)


class Day(NamedTuple):
    date: date
    attempt: DailyAttempt | None
    loaded: Loaded | None
    streak: int

    @property
    def cards(self) -> int:
        """The count on the table. The attempt's own count freezes a day after its date ends."""
        return self.loaded.rules.score(self.loaded.position) if self.loaded else 0

    @property
    def playthrough_id(self) -> str | None:
        return self.loaded.playthrough.id if self.loaded else None


def of_day(owner: Owner, player: Player, day: date | None = None) -> Day:
    """The player's daily deal for a day, by default today, with their streak as of today."""
    day = day or owner.today
    attempt = daily_decks.attempt_of(player, day)
    loaded = playthroughs.by_key(attempt.playthrough_pk) if attempt else None
    return Day(day, attempt, loaded, streak(player, owner.today))


def streak(player: Player, today: date) -> int:
    """How many days in a row have an attempt.

    Not having played yet today breaks no streak, and nor does a date that the clock skipped.
    """
    played = set(db.session.scalars(select(DailyAttempt.day).filter_by(player_pk=player.pk)))
    skipped = db.session.scalar(select(Account.skipped_days).filter_by(pk=player.account_pk)) or ""
    unbroken = played | {today, *map(date.fromisoformat, skipped.split())}
    days, day = 0, today
    while day in unbroken:
        days, day = days + (day in played), day - timedelta(days=1)
    return days


def attempts(player: Player, first: date, last: date) -> dict[date, DailyAttempt]:
    theirs = select(DailyAttempt).filter_by(player_pk=player.pk)
    found = db.session.scalars(theirs.where(DailyAttempt.day.between(first, last)))
    return {attempt.day: attempt for attempt in found}


def unfinished(player_pk: int) -> list[tuple[date, str]]:
    """The day and the playthrough's id of each attempt that was left open."""
    theirs = select(DailyAttempt.day, Playthrough.id).join(Playthrough.attempt)
    still_open = theirs.where(DailyAttempt.player_pk == player_pk, ~DailyAttempt.is_over)
    return [(day, key) for day, key in db.session.execute(still_open.order_by(DailyAttempt.day))]


def practise(owner: Owner, day: date, player_id: str | None = None) -> Loaded:
    if day < FIRST_DAY:
        raise Invalid(f"The first daily deal is that of {FIRST_DAY}.", "date")
    with writing(owner):
        daily_decks.require_seen(owner, players.find(owner, player_id), day)
        game, rules = daily_decks.TERMS.game, daily_decks.TERMS.rules
        new = NewPlaythrough(game=game, rules=rules, deck=format_cards(daily_decks.deck_of(day)))
        return dealing.deal(owner, new, Kind.PRACTICE)
