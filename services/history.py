"""Reading the books a page at a time, newest first."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from sqlalchemy import func, select

from models import Deal, PlaySession
from models.database import db
from services import players
from services.owner import Owner

Item = TypeVar("Item")


@dataclass(frozen=True)
class Page(Generic[Item]):
    items: Sequence[Item]
    number: int
    size: int
    total: int

    @property
    def pages(self) -> int:
        return max(1, -(-self.total // self.size))


class Line(NamedTuple):
    deal: Deal
    session_total_cents: int  # after this deal


def sessions(
    owner: Owner, player_id: str | None = None, page: int = 1, page_size: int = 50
) -> Page[PlaySession]:
    which = [PlaySession.account_pk == owner.pk, PlaySession.deleted_at.is_(None)]
    if player_id:
        which.append(PlaySession.player_pk == players.find(owner, player_id).pk)
    total = db.session.scalar(select(func.count()).select_from(PlaySession).where(*which)) or 0
    newest = (
        select(PlaySession)
        .where(*which)
        .order_by(PlaySession.started_at.desc(), PlaySession.pk.desc())
    )
    found = db.session.scalars(newest.limit(page_size).offset((page - 1) * page_size))
    return Page(found.unique().all(), page, page_size, total)


def deals(session: PlaySession, page: int = 1, page_size: int = 50) -> Page[Line]:
    """A session's deals, each with the session's total after it."""
    newest = (
        select(Deal)
        .filter_by(session_pk=session.pk, deleted_at=None)
        .order_by(Deal.played_at.desc(), Deal.pk.desc())
    )
    skipped = (page - 1) * page_size
    total_cents = session.totals.net_cents
    if skipped:
        later = newest.limit(skipped).subquery()
        net = func.sum(later.c.payout_cents - later.c.buy_in_cents)
        total_cents -= int(db.session.scalar(select(net)) or 0)
    lines = []
    for deal in db.session.scalars(newest.limit(page_size).offset(skipped)):
        lines.append(Line(deal, total_cents))
        total_cents -= deal.net_cents
    return Page(lines, page, page_size, session.total_deals)


def deleted_deals(session: PlaySession, limit: int = 50) -> Sequence[Deal]:
    """The session's deals that can be restored, last deleted first."""
    gone = select(Deal).where(Deal.session_pk == session.pk, Deal.deleted_at.is_not(None))
    return db.session.scalars(
        gone.order_by(Deal.deleted_at.desc(), Deal.pk.desc()).limit(limit)
    ).all()


def deleted_sessions(owner: Owner, limit: int = 20) -> Sequence[PlaySession]:
    """The sessions that can be restored, last deleted first."""
    gone = select(PlaySession).where(
        PlaySession.player_pk.in_([player.pk for player in players.all_of(owner)]),
        PlaySession.deleted_at.is_not(None),
    )
    return (
        db.session.scalars(gone.order_by(PlaySession.deleted_at.desc()).limit(limit)).unique().all()
    )
