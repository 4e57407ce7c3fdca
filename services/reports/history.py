"""Reading the books a page at a time, newest first."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from itertools import accumulate
from typing import Generic, NamedTuple, TypeVar

from sqlalchemy import Select, bindparam, exists, func, select

from models import Deal, Player, PlaySession
from models.database import db
from models.listed import DEAL_ROWS, SESSION_ROWS, listed_deal, listed_session
from services.books import players
from services.errors import NotFound
from services.owner import Owner
from services.reports import reviewable

Item = TypeVar("Item")

_LIVE = (PlaySession.account_pk == bindparam("account"), PlaySession.deleted_at.is_(None))
_HAS_HAD_DEALS = exists().where(Deal.session_pk == PlaySession.pk)
_COUNT_SESSIONS = select(func.count()).select_from(PlaySession).where(*_LIVE)
_SESSIONS = SESSION_ROWS.where(*_LIVE)
_ONE_SESSION = _SESSIONS.where(PlaySession.id == bindparam("id"), Player.deleted_at.is_(None))
_NEWEST_SESSIONS = (
    _SESSIONS.order_by(PlaySession.started_at.desc(), PlaySession.pk.desc())
    .limit(bindparam("size"))
    .offset(bindparam("skipped"))
)
_NEWEST_DEALS = (
    DEAL_ROWS.where(Deal.session_pk == bindparam("session"), Deal.deleted_at.is_(None))
    .order_by(Deal.played_at.desc(), Deal.pk.desc())
    .limit(bindparam("size"))
    .offset(bindparam("skipped"))
)


@dataclass(frozen=True)
class Page(Generic[Item]):
    items: Sequence[Item]
    number: int
    size: int
    total: int

    @property
    def pages(self) -> int:
        return max(1, -(-self.total // self.size))


@dataclass(frozen=True)
class DealPage(Page[Deal]):
    session: PlaySession

    @cached_property
    def reviews(self) -> Mapping[int, str]:
        """The id of each listed deal's review, by deal key. Deals with none are left out."""
        return reviewable.among(self.items)

    @cached_property
    def running_cents(self) -> list[int]:
        """The session's total after each of these deals."""
        after_newest = self.session.totals.net_cents
        if skipped := (self.number - 1) * self.size:
            later = _NEWEST_DEALS.subquery()
            net = select(func.sum(later.c.payout_cents - later.c.buy_in_cents))
            values = {"session": self.session.pk, "size": skipped, "skipped": 0}
            after_newest -= int(db.session.scalar(net, values) or 0)
        return list(accumulate((-deal.net_cents for deal in self.items), initial=after_newest))[:-1]


class Limit(NamedTuple):
    """A session's goal or stop-loss."""

    name: str
    cents: int  # a stop-loss is negative
    reached_at: int | None  # the number of the first deal that reached it


class Summary(NamedTuple):
    running_cents: list[int]  # 0, then the total after each deal
    length: timedelta | None  # from the first deal to the last, if they have times
    limits: list[Limit]


def sessions(
    owner: Owner,
    player_id: str | None = None,
    page: int = 1,
    page_size: int = 50,
) -> Page[PlaySession]:
    """A page of the account's sessions, or of one player's."""
    counting, newest = _COUNT_SESSIONS, _NEWEST_SESSIONS
    if player_id:
        theirs = PlaySession.player_pk == players.find(owner, player_id).pk
        counting, newest = counting.where(theirs), newest.where(theirs)
    values = {"account": owner.pk, "size": page_size, "skipped": (page - 1) * page_size}
    listed = [listed_session(row) for row in db.session.connection().execute(newest, values).all()]
    is_all = page == 1 and len(listed) < page_size
    total = len(listed) if is_all else db.session.scalar(counting, values) or 0
    return Page(listed, page, page_size, total)


def sessions_keyed(session_pks: Sequence[int]) -> dict[int, PlaySession]:
    rows = db.session.connection().execute(SESSION_ROWS.where(PlaySession.pk.in_(session_pks)))
    return {session.pk: session for session in map(listed_session, rows)}


def coached_counts(session_pks: Sequence[int]) -> Mapping[int, int]:
    """How many deals took a hint, by session key. Sessions with none are left out."""
    counts = (
        select(Deal.session_pk, func.count())
        .where(Deal.session_pk.in_(session_pks))
        .filter_by(coached=True, deleted_at=None)
        .group_by(Deal.session_pk)
    )
    return dict(db.session.execute(counts).all())


def rank(session: PlaySession) -> tuple[int, int]:
    """Its place by net among its player's sessions of that game for money, and their number."""
    net = PlaySession.total_payout_cents - PlaySession.total_buy_in_cents
    alike = select(func.count().filter(net > session.totals.net_cents), func.count()).where(
        PlaySession.player_pk == session.player_pk,
        PlaySession.game == session.game,
        PlaySession.deleted_at.is_(None),
        PlaySession.total_buy_in_cents + PlaySession.total_payout_cents > 0,
    )
    better, among = db.session.execute(alike).one()
    return better + 1, among


def session_to_list(owner: Owner, session_id: str) -> PlaySession:
    """The session as a plain row, which is all that `deals` needs."""
    values = {"account": owner.pk, "id": session_id}
    row = db.session.connection().execute(_ONE_SESSION, values).first()
    if row is None:
        raise NotFound("There is no such session.", "session_id")
    return listed_session(row)


def deals(session: PlaySession, page: int = 1, page_size: int = 50) -> DealPage:
    values = {"session": session.pk, "size": page_size, "skipped": (page - 1) * page_size}
    rows = db.session.connection().execute(_NEWEST_DEALS, values).all()
    listed = [listed_deal(session, row) for row in rows]
    return DealPage(listed, page, page_size, session.total_deals, session)


def deleted_deals(session: PlaySession, limit: int = 50) -> Sequence[Deal]:
    """The session's deals that can be restored, last deleted first."""
    gone = select(Deal).where(Deal.session_pk == session.pk, Deal.deleted_at.is_not(None))
    return db.session.scalars(
        gone.order_by(Deal.deleted_at.desc(), Deal.pk.desc()).limit(limit)
    ).all()


def deleted_sessions(owner: Owner, limit: int = 20) -> list[PlaySession]:
    """The sessions that can be restored, last deleted first."""
    gone = select(PlaySession).where(
        PlaySession.player_pk.in_([player.pk for player in players.all_of(owner)]),
        PlaySession.deleted_at.is_not(None),
    )
    last = gone.order_by(PlaySession.deleted_at.desc()).limit(limit)
    return list(db.session.scalars(last).unique())


def emptied_sessions(owner: Owner, limit: int = 20) -> list[PlaySession]:
    """The sessions whose deals have all been deleted one by one, newest first."""
    emptied = _NEWEST_SESSIONS.where(PlaySession.total_deals == 0, _HAS_HAD_DEALS)
    values = {"account": owner.pk, "size": limit, "skipped": 0}
    return [listed_session(row) for row in db.session.connection().execute(emptied, values)]


def summary(session: PlaySession) -> Summary:
    """How a session went: its running total, its length, and whether it met its limits."""
    live = (Deal.session_pk == session.pk, Deal.deleted_at.is_(None))
    net = Deal.payout_cents - Deal.buy_in_cents
    in_order = select(net).where(*live).order_by(Deal.played_at, Deal.pk)
    nets = db.session.connection().execute(in_order).scalars()
    running = list(accumulate(nets, initial=0))
    limits = []
    if goal := session.goal_cents:
        reached = (number for number, cents in enumerate(running) if cents >= goal)
        limits.append(Limit("Goal", goal, next(reached, None)))
    if loss := session.stop_loss_cents:
        reached = (number for number, cents in enumerate(running) if cents <= -loss)
        limits.append(Limit("Stop-loss", -loss, next(reached, None)))
    length = None if session.date_only else session.last_played_at - session.started_at
    return Summary(running, length, limits)


def sessions_near(deal: Deal, each_way: int = 15) -> list[PlaySession]:
    """The sessions that a deal could be moved to, nearest in time first."""
    started = PlaySession.started_at
    others = sessions_like(deal.session).where(PlaySession.pk != deal.session_pk).limit(each_way)
    found = [
        *db.session.scalars(
            others.where(started <= deal.played_at).order_by(started.desc())
        ).unique(),
        *db.session.scalars(others.where(started > deal.played_at).order_by(started)).unique(),
    ]
    return sorted(found, key=lambda session: abs(session.started_at - deal.played_at))


def sessions_like(like: PlaySession) -> Select[PlaySession]:
    """A query for the account's live sessions of the same game and source as this one."""
    return (
        select(PlaySession)
        .filter_by(account_pk=like.account_pk, game=like.game, source=like.source, deleted_at=None)
        .where(PlaySession.player.has(Player.deleted_at.is_(None)))
    )
