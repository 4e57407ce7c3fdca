"""Where a deal goes: into which session and sitting, and on what terms.

`place` decides it for the pad, the API, the table, paper, corrections and imports. The pad's copy,
static/js/pad/placing.js, is held equal to it by the cases in tests/data/placings.json.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple, Protocol, TypeVar

from ledger.terms import Terms

LONG_BREAK = timedelta(hours=4)


class Sitting(Protocol):
    @property
    def terms(self) -> Terms:
        """What someone who joins is offered."""

    @property
    def is_private(self) -> bool:
        """Whether it was opened for one player, so that no one is seated there unasked."""

    @property
    def guest_id(self) -> str | None:
        """The guest whose books it was merged from."""

    @property
    def shared_at(self) -> datetime | None:
        """When its account joined friends in it."""


class Session(Protocol):
    @property
    def player_pk(self) -> Hashable: ...
    @property
    def sitting(self) -> Sitting: ...
    @property
    def terms(self) -> Terms: ...
    @property
    def started_at(self) -> datetime: ...
    @property
    def last_played_at(self) -> datetime: ...
    @property
    def ended_at(self) -> datetime | None: ...
    @property
    def date_only(self) -> bool: ...
    @property
    def set_aside(self) -> bool: ...


AnySession = TypeVar("AnySession", bound=Session)


class Entry(NamedTuple):
    """Whose deal it is, when it was played, and what its player has asked for."""

    player_pk: Hashable
    at: datetime
    sitting: Sitting | None = None
    new_session: Terms | None = None
    date_only: bool = False  # with `new_session`
    rules: str | None = None
    joins_sitting: bool = False
    guest_id: str | None = None  # it was made in this guest's books, and sent after their merge


class Usual(NamedTuple):
    """What the player's next session costs, if nothing else says."""

    terms: Terms
    is_new_to_game: bool = False


class Join(NamedTuple):
    session: Session


class Open(NamedTuple):
    """Open a session on these terms, in this sitting or else in a new one."""

    sitting: Sitting | None
    terms: Terms


def place(entry: Entry, nearby: Sequence[Session], usual: Callable[[], Usual]) -> Join | Open:
    """Apply the first rule that fits.

    `nearby` is every session of the account's sittings of this game near that time, in the order
    that they were opened. `usual` is asked only for a player who is in no session.
    """
    # 1. A sitting that is named takes the deal, in the player's session there if they have one.
    if entry.sitting:
        there = [each for each in _own(entry, nearby) if each.sitting is entry.sitting]
        if there and not entry.new_session:
            return Join(there[-1])
        return Open(entry.sitting, entry.new_session or entry.sitting.terms)

    # 2. A new session that is asked for is opened on the terms given.
    if entry.new_session:
        return open_session(entry, nearby, entry.new_session)

    # 3. A player stays in the session that they are in, or that they begin soon afterwards.
    playing = going_on(nearby, entry.at, entry.guest_id)
    if session := next(iter(_own(entry, playing)), None) or _begun_soon_after(entry, nearby):
        if _suits(entry, session.terms):
            return Join(session)
        return open_session(entry, nearby, session.terms)  # the same stakes, under other rules

    # 4. Someone who asks to join, or is new to the game, joins the sitting that is going on.
    terms, is_new_to_game = usual()
    if entry.joins_sitting or entry.guest_id or is_new_to_game:
        for sitting in sittings_of(playing):
            if not sitting.is_private and _suits(entry, sitting.terms):
                return Open(sitting, sitting.terms)

    # 5. Anyone else opens a session on their usual terms.
    return open_session(entry, nearby, terms)


def open_session(entry: Entry, nearby: Sequence[Session], terms: Terms) -> Open:
    """A new session sits with others at the same prices, unless its player has left them."""
    if not _suits(entry, terms):
        terms = Terms(terms.game, entry.rules or terms.rules, terms.stakes)
    others = (
        _of_the_day(nearby, entry.at)
        if entry.date_only
        else going_on(nearby, entry.at, entry.guest_id)
    )
    left = sittings_of(_own(entry, nearby))
    for sitting in sittings_of(others):
        if sitting not in left and sitting.terms.prices_like(terms):
            return Open(sitting, entry.new_session or sitting.terms)
    return Open(None, terms)


def going_on(
    nearby: Iterable[AnySession], at: datetime, guest_id: str | None = None
) -> list[AnySession]:
    """The session that each player was in at that time, last played first.

    That is the last one that they began, unless it had ended or had had a long break. With a
    `guest_id`, only that guest's sessions count, as on their phone.
    """
    begun = [
        each
        for each in sorted(nearby, key=lambda each: each.started_at)
        if each.started_at <= at < each.last_played_at + LONG_BREAK and not each.date_only
        if guest_id is None or each.sitting.guest_id == guest_id
    ]
    last = {each.player_pk: each for each in begun if guest_id or not each.set_aside}
    # A merge may have ended a guest's session in the very second of their entry.
    until = at - timedelta(seconds=1) if guest_id else at
    found: dict[Hashable, AnySession] = {}
    for each in (*last.values(), *(each for each in begun if each.set_aside)):
        if not each.ended_at or until < each.ended_at:
            found.setdefault(each.player_pk, each)
    playing = [each for each in reversed(begun) if found.get(each.player_pk) is each]
    return sorted(playing, key=lambda each: each.last_played_at, reverse=True)


def to_set_aside(
    were_running: Sequence[AnySession],
    arrived: Sequence[AnySession],
    nearby: Sequence[AnySession],
    now: datetime,
) -> list[AnySession]:
    """The sessions that give way when a merge or an import brings others of the same game.

    What was running goes on. With nothing running, whichever was played in last does.
    """
    if were_running:
        since = min(now - LONG_BREAK, *(each.started_at for each in were_running))
        company, playing = sittings_of(were_running), {each.player_pk for each in were_running}
        return [
            each
            for each in arrived
            if each.last_played_at >= since and not (each.date_only or each.set_aside)
            if each.player_pk in playing or each.sitting not in company
        ]
    giving_way = []
    for session in going_on(arrived, now):
        later = [
            each
            for each in _own(Entry(session.player_pk, now), nearby)
            if session.started_at < each.started_at <= now
            and not (each.date_only or each.set_aside)
        ]
        is_overtaken = any(each.last_played_at >= session.last_played_at for each in later)
        giving_way += [session] if is_overtaken else later
    return giving_way


def sittings_of(sessions: Iterable[Session]) -> list[Sitting]:
    return list(dict.fromkeys(each.sitting for each in sessions))


def _begun_soon_after(entry: Entry, nearby: Sequence[AnySession]) -> AnySession | None:
    """A backdated deal, or one from a slow clock, can fall just before its session's first."""
    later = [
        each
        for each in _own(entry, nearby)
        if entry.at < each.started_at < entry.at + LONG_BREAK
        if not (each.date_only or each.set_aside or entry.guest_id)
    ]
    session = min(later, key=lambda each: each.started_at, default=None)
    # What was played before joining friends is none of their business.
    return session if session and (session.sitting.shared_at or entry.at) <= entry.at else None


def _of_the_day(nearby: Sequence[Session], at: datetime) -> list[Session]:
    timeless = (each for each in reversed(nearby) if each.date_only)
    return [each for each in timeless if each.started_at.astimezone(at.tzinfo).date() == at.date()]


def _own(entry: Entry, sessions: Iterable[AnySession]) -> list[AnySession]:
    return [each for each in sessions if each.player_pk == entry.player_pk]


def _suits(entry: Entry, terms: Terms) -> bool:
    return entry.rules in (None, terms.rules)
