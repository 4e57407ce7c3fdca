"""Keeping the stored totals equal to the deals, within the caller's transaction."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Integer,
    Select,
    and_,
    case,
    cast,
    func,
    or_,
    select,
    true,
    update,
)

from ledger.totals import Totals
from models import Deal, GameTotals, Player, PlaySession
from models.database import db
from services.errors import Code, Conflict


def enter(deal: Deal) -> None:
    """Store a new deal, and add it to its session's and its player's totals."""
    session = deal.session
    if not session.total_deals:
        session.started = session.last_played_at = deal.played
    elif deal.played_at < session.started_at:
        session.started = deal.played
    elif deal.played_at > session.last_played_at:
        session.last_played_at = deal.played_at
    _post(deal, deal.totals)
    db.session.add(deal)


@contextmanager
def amending(deal: Deal) -> Iterator[None]:
    """Take a deal out of the totals, let the caller change it, and put it back."""
    session = deal.session
    place = (session, deal.played_at, deal.offset_minutes, deal.deleted_at, deal.is_stray)
    _post(deal, -deal.totals)
    yield
    _post(deal, deal.totals)
    if place != (deal.session, deal.played_at, deal.offset_minutes, deal.deleted_at, deal.is_stray):
        for touched in {session, deal.session}:
            _respan(touched.pk)
            db.session.refresh(touched)


def _post(deal: Deal, change: Totals) -> None:
    """Add `change` to every stored sum that counts this deal."""
    if deal.deleted_at:
        return
    session, player = deal.session, deal.session.player
    session.totals += change
    row = _game_totals(player, deal.game)
    row.totals += change
    since = player.bankroll_since
    is_later = deal.pk is None or deal.pk > player.bankroll_after_pk
    if since is None or deal.played_at > since or (deal.played_at == since and is_later):
        row.bankroll_net_cents += change.net_cents


def _game_totals(player: Player, game: str) -> GameTotals:
    if game not in player.by_game:
        player.by_game[game] = GameTotals(game=game, totals=Totals(), bankroll_net_cents=0)
    return player.by_game[game]


def require_finished(which: ColumnElement[bool]) -> None:
    """Refuse if any of these deals is still being played online, since moves set its money."""
    if db.session.scalar(select(Deal.pk).where(which, Deal.in_play).limit(1)):
        message = "An online deal is still being played. Finish or end it first."
        raise Conflict(message, code=Code.DEAL_IN_PLAY)


def _respan(session_pk: int) -> None:
    """Set a session's first and last times from its deals."""
    _update_sessions(PlaySession.pk == session_pk, _SPAN)


def recount_sessions(which: ColumnElement[bool]) -> None:
    """Work out these sessions' totals afresh, after a change to many deals at once."""
    _update_sessions(which, _SPAN | _SESSION_TOTALS)


def recount_player(player: Player) -> None:
    """Work out a player's totals and bankroll afresh."""
    since = player.bankroll_since
    counted: ColumnElement[bool] = true()
    if since is not None:
        tied = and_(Deal.played_at == since, Deal.pk > player.bankroll_after_pk)
        counted = or_(Deal.played_at > since, tied)
    sums = db.session.execute(
        select(Deal.game, _net_of(counted), *SUMS.values())
        .join(Deal.session)
        .where(PlaySession.player_pk == player.pk, Deal.deleted_at.is_(None))
        .group_by(Deal.game)
    ).all()
    for row in player.by_game.values():
        row.totals, row.bankroll_net_cents = Totals(), 0
    for game, bankroll_cents, *figures in sums:
        row = _game_totals(player, game)
        row.totals, row.bankroll_net_cents = Totals(*map(int, figures)), int(bankroll_cents)


def take_from_players(which: ColumnElement[bool]) -> None:
    """Take these deals out of their players' totals, before erasing them all at once."""
    since = Player.bankroll_since
    tied = and_(Deal.played_at == since, Deal.pk > Player.bankroll_after_pk)
    counted = or_(since.is_(None), Deal.played_at > since, tied)
    sums = db.session.execute(
        select(Player.pk, Deal.game, _net_of(counted), *SUMS.values())
        .select_from(Deal)
        .join(Deal.session)
        .join(PlaySession.player)
        .where(which, Deal.deleted_at.is_(None))
        .group_by(Player.pk, Deal.game)
    ).all()
    for player_pk, game, bankroll_cents, *figures in sums:
        row = _game_totals(db.session.get_one(Player, player_pk), game)
        row.totals += -Totals(*map(int, figures))
        row.bankroll_net_cents -= int(bankroll_cents)


def _net_of(counted: ColumnElement[bool]) -> ColumnElement[int]:
    return func.sum(case((counted, Deal.payout_cents - Deal.buy_in_cents), else_=0))


def _update_sessions(which: ColumnElement[bool], values: dict[str, Any]) -> None:
    statement = update(PlaySession).where(which).values(values)
    db.session.execute(statement, execution_options={"synchronize_session": False})


def _of_live_deals(value: Any) -> Select[Any]:
    return select(value).where(Deal.session_pk == PlaySession.pk, Deal.deleted_at.is_(None))


def _of_first(value: Any, otherwise: Any, *order: Any) -> ColumnElement[Any]:
    """SQL for a value of the session's first deal in this order, strays aside, or `otherwise`."""
    first = _of_live_deals(value).where(~Deal.is_stray).order_by(*order).limit(1)
    return func.coalesce(first.scalar_subquery(), otherwise)


SUMS: dict[str, Any] = {
    "total_deals": func.count(),
    "total_wins": func.sum(cast(Deal.won, Integer)),
    "total_cards": func.sum(Deal.cards),
    "total_buy_in_cents": func.sum(Deal.buy_in_cents),
    "total_payout_cents": func.sum(Deal.payout_cents),
}
_SESSION_TOTALS = {
    column: func.coalesce(_of_live_deals(total).scalar_subquery(), 0)
    for column, total in SUMS.items()
}
_SPAN = {
    "started_at": _of_first(Deal.played_at, PlaySession.started_at, Deal.played_at),
    "offset_minutes": _of_first(
        Deal.offset_minutes, PlaySession.offset_minutes, Deal.played_at, Deal.pk
    ),
    "last_played_at": _of_first(Deal.played_at, PlaySession.last_played_at, Deal.played_at.desc()),
}
TOTAL_COLUMNS = tuple(SUMS)
