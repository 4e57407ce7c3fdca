"""Loading what `ledger.placing` needs, and writing what it decides in the caller's transaction."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import cached_property, partial
from typing import Any, NamedTuple, cast

from sqlalchemy import ColumnElement, bindparam, exists, select
from sqlalchemy.orm import aliased, joinedload, lazyload
from sqlalchemy.orm.attributes import set_committed_value

from ledger import clock, placing
from ledger.placing import LONG_BREAK, Entry, Join
from ledger.terms import Terms
from models import Player, PlaySession, Sitting, Source
from models.database import db
from services.books import sittings, terms
from solitaire.catalogue import GAMES
from solitaire.game import Game

_NEAR = aliased(PlaySession)
_NEARBY = (
    select(PlaySession)
    .options(joinedload(PlaySession.sitting, innerjoin=True), lazyload(PlaySession.player))
    .filter_by(source=bindparam("source"), deleted_at=None)
    .where(
        PlaySession.sitting_pk.in_(
            select(_NEAR.sitting_pk).where(
                _NEAR.account_pk == bindparam("account"),
                _NEAR.game == bindparam("game"),
                _NEAR.last_played_at > bindparam("since"),
                _NEAR.started_at < bindparam("until"),
            )
        )
    )
    .order_by(PlaySession.pk)
)


class Placed(NamedTuple):
    """What a deal would cost, and where it would go."""

    terms: Terms
    session: PlaySession | None = None  # None if the deal would open one
    sitting: Sitting | None = None  # of that new session; None if it too would be new


class Nearby:
    """An account's sessions of one game around one time, by default now."""

    def __init__(
        self, account_pk: int, source: Source, game: Game, at: datetime | None = None
    ) -> None:
        self.account_pk, self.source, self.game = account_pk, source, game
        self.at = at or clock.now()

    @cached_property
    def sessions(self) -> Sequence[PlaySession]:
        return self._within(LONG_BREAK)

    def going_on(self, guest_id: str | None = None) -> list[PlaySession]:
        """The session that each player was in, last played first."""
        return placing.going_on(self.sessions, self.at, self._if_merged(guest_id))

    def sittings(self, guest_id: str | None = None) -> list[Sitting]:
        """The sittings that someone was in, last played first."""
        return list(dict.fromkeys(session.sitting for session in self.going_on(guest_id)))

    def place(self, player: Player, *, offered: bool = False, **asked: Any) -> Placed:
        """Decide where a deal goes. `asked` is the other fields of an `Entry`."""
        entry = Entry(player.pk, self.at, **asked)
        entry = entry._replace(guest_id=self._if_merged(entry.guest_id))
        if entry.sitting:
            there = sittings.members(cast(Sitting, entry.sitting))
            nearby: Sequence[PlaySession] = [each for each in there if each.source == self.source]
        else:
            nearby = self._within(timedelta(days=1)) if entry.date_only else self.sessions
        usual = partial(terms.usual_for, player, self.source, self.game, entry, offered=offered)
        placed = placing.place(entry, nearby, usual)
        if isinstance(placed, Join):
            set_committed_value(placed.session, "player", player)  # or it would be loaded again
            return Placed(placed.session.terms, cast(PlaySession, placed.session))
        return Placed(placed.terms, sitting=cast(Sitting | None, placed.sitting))

    def session_for(self, player: Player, name: str = "", **asked: Any) -> PlaySession:
        """The session that a deal goes into. One that has to be opened gets this `name`."""
        placed = self.place(player, **asked)
        if placed.session:
            return placed.session
        guest_id = self._if_merged(asked.get("guest_id"))
        accounts_own = (
            [each for each in running_now(self.account_pk) if each.sitting.guest_id != guest_id]
            if guest_id
            else []
        )
        sitting = placed.sitting
        if sitting is None:
            sitting = sittings.add(self.account_pk, self.source, placed.terms, name)
            sitting.guest_id = guest_id
        if sitting.source != self.source:
            return sittings.seat_aside(sitting, player, self.source, self.at)
        session = sittings.seat(sitting, player, self.at)
        session.terms = placed.terms
        if name or ("new_session" in asked and not asked.get("sitting")):
            session.name = name  # and not that of others who happen to be playing
        if asked.get("date_only"):
            session.date_only, session.ended_at = True, self.at
            sittings.follow_sessions(sitting)
        if accounts_own:
            db.session.flush()
            make_way(accounts_own, [session])
        return session

    def _within(self, reach: timedelta) -> Sequence[PlaySession]:
        kind = {"account": self.account_pk, "source": self.source, "game": self.game.key}
        span = {"since": self.at - reach, "until": self.at + reach}
        return db.session.scalars(_NEARBY, kind | span).unique().all()

    def _if_merged(self, guest_id: str | None) -> str | None:
        """The guest's id, if their merge brought any sitting for a late entry to keep to."""
        if guest_id is None:
            return None
        theirs = exists().where(Sitting.account_pk == self.account_pk, Sitting.guest_id == guest_id)
        return guest_id if db.session.scalar(select(theirs)) else None


def session_for(
    player: Player, source: Source, game: Game, at: datetime, **asked: Any
) -> PlaySession:
    """The session for the player's deal at that time, opened if need be."""
    return Nearby(player.account_pk, source, game, at).session_for(player, **asked)


def next_deal(
    player: Player | None,
    source: Source,
    game: Game,
    at: datetime | None = None,
    *,
    joins: bool = False,
    offered: bool = False,
) -> Placed:
    """What a deal played then would cost, changing nothing. A stranger has no `player` yet.

    Someone new to the game is `offered` its gentlest rules, on the pad or if the page asks.
    """
    if player is None:
        return Placed(terms.usual(game, offered=offered or joins))
    nearby = Nearby(player.account_pk, source, game, at)
    return nearby.place(player, joins_sitting=joins, offered=offered)


def is_running(sitting: Sitting) -> bool:
    return (
        sitting
        in Nearby(sitting.account_pk, Source(sitting.source), GAMES[sitting.game]).sittings()
    )


def running_now(account_pk: int) -> list[PlaySession]:
    """Every session that the account's players are in, whatever the game."""
    kinds = select(PlaySession.source, PlaySession.game).where(
        PlaySession.account_pk == account_pk, PlaySession.last_played_at > clock.now() - LONG_BREAK
    )
    return [
        session
        for source, game in db.session.execute(kinds.distinct()).all()
        for session in Nearby(account_pk, Source(source), GAMES[game]).going_on()
    ]


def recent(
    were_running: Sequence[PlaySession], which: ColumnElement[bool]
) -> Sequence[PlaySession]:
    """Those of some sessions that are late enough to displace one that is running."""
    since = min([clock.now() - LONG_BREAK, *(each.started_at for each in were_running)])
    late = select(PlaySession).where(which, PlaySession.last_played_at >= since)
    return db.session.scalars(late.execution_options(populate_existing=True)).unique().all()


def make_way(were_running: Sequence[PlaySession], arrived: Sequence[PlaySession]) -> None:
    """Set aside what gives way to or among merged or imported sessions.

    `were_running` is what `running_now` gave before they arrived.
    """
    now = clock.now()
    for kind in {(each.source, each.game) for each in arrived}:
        running, new = (
            [each for each in some if (each.source, each.game) == kind]
            for some in (were_running, arrived)
        )
        nearby = Nearby(new[0].account_pk, Source(kind[0]), GAMES[kind[1]]).sessions
        for session in placing.to_set_aside(running, new, nearby, now):
            session.set_aside = True
            session.ended_at = session.ended_at or max(now, session.last_played_at)
            sittings.follow_sessions(session.sitting)
