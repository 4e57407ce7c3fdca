"""What was played in a period, by month and by evening.

A deal counts in the month of its own date, as in the export. To keep the cost from growing with
the deals, a session's stored totals stand for them unless some may lie in another month.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, date, datetime, time, timedelta
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, select

from ledger import clock
from ledger.periods import Period
from ledger.totals import Totals
from models import Deal, PlaySession
from models.database import db
from services.books.totals import SUMS
from services.owner import Owner
from services.reports.selection import Selection, session_conditions
from services.storage.batches import in_batches

# The furthest that any clock is from UTC.
_BEHIND, _AHEAD = timedelta(hours=12), timedelta(hours=14)
_SESSION = (PlaySession.pk, PlaySession.game, PlaySession.started_at, PlaySession.offset_minutes)


class Evening(NamedTuple):
    """A session, or the part of it that lies in one month of the period."""

    day: date
    started_at: datetime
    session_pk: int
    game: str
    totals: Totals

    @property
    def month(self) -> date:
        return self.day.replace(day=1)


def evenings(owner: Owner, player_id: str | None, period: Period) -> list[Evening]:
    """Newest first."""
    theirs = _theirs(owner, player_id)
    near = select(*_SESSION, PlaySession.last_played_at, *(getattr(PlaySession, c) for c in SUMS))
    near = near.where(
        *theirs,
        PlaySession.started_at < _midnight(period.last) + timedelta(days=1) + _BEHIND,
        PlaySession.last_played_at >= _midnight(period.first) - _AHEAD,
    )
    strays = select(Deal.session_pk).where(Deal.account_pk == owner.pk, Deal.is_stray)
    found, divided = [], set(db.session.scalars(strays))
    for pk, game, started_at, offset, last_played_at, *sums in db.session.execute(near):
        first, last = (started_at - _BEHIND).date(), (last_played_at + _AHEAD).date()
        is_inside = period.first <= first and last <= period.last
        if is_inside and first.replace(day=1) == last.replace(day=1) and pk not in divided:
            day = clock.at_offset(started_at, offset).date()
            found.append(Evening(day, started_at, pk, game, Totals(*sums)))
        else:
            divided.add(pk)
    found += _from_their_deals(divided, theirs, period)
    return sorted(found, key=lambda evening: evening[:3], reverse=True)


def summed(found: Iterable[Evening], by: str) -> dict[Any, Totals]:
    """Their totals for each day, month or game, in the order met."""
    sums: defaultdict[object, Totals] = defaultdict(Totals)
    for evening in found:
        sums[getattr(evening, by)] += evening.totals
    return dict(sums)


def days_played(owner: Owner, player_id: str | None) -> tuple[date, date] | None:
    """The first and the last, or None if there are no deals."""
    days = []
    for moment, is_last in ((PlaySession.started_at, False), (PlaySession.last_played_at, True)):
        query = select(moment, PlaySession.offset_minutes).where(*_theirs(owner, player_id))
        rows = db.session.execute(query.order_by(moment.desc() if is_last else moment).limit(1))
        days += [clock.at_offset(at, offset).date() for at, offset in rows]
    return (days[0], days[-1]) if days else None


def _theirs(owner: Owner, player_id: str | None) -> list[ColumnElement[bool]]:
    return [
        PlaySession.account_pk == owner.pk,
        PlaySession.deleted_at.is_(None),
        PlaySession.total_deals > 0,
        *session_conditions(owner, Selection(player_id=player_id) if player_id else {}),
    ]


def _from_their_deals(
    session_pks: Iterable[int], theirs: Sequence[ColumnElement[bool]], period: Period
) -> Iterator[Evening]:
    by_day = (
        select(*_SESSION, Deal.played_on, *SUMS.values())
        .join_from(PlaySession, Deal)
        .where(
            *theirs, Deal.deleted_at.is_(None), Deal.played_on.between(period.first, period.last)
        )
        .group_by(*_SESSION, Deal.played_on)
        .order_by(Deal.played_on)
    )
    for some in in_batches(session_pks):
        parts: dict[tuple[int, date], Evening] = {}
        rows = db.session.execute(by_day.where(PlaySession.pk.in_(some)))
        for pk, game, started_at, offset, day, *sums in rows:
            began, month = clock.at_offset(started_at, offset).date(), day.replace(day=1)
            begins_here = began.replace(day=1) == month and period.first <= began <= period.last
            empty = Evening(began if begins_here else day, started_at, pk, game, Totals())
            part = parts.get((pk, month), empty)
            parts[pk, month] = part._replace(totals=part.totals + Totals(*map(int, sums)))
        yield from parts.values()


def _midnight(day: date) -> datetime:
    return datetime.combine(day, time(), UTC)
