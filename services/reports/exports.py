"""Streaming the books out as CSV."""

from collections.abc import Generator, Iterable, Iterator, Sequence
from datetime import UTC, date, datetime
from typing import Any

from sqlalchemy import DateTime, Engine, Row, Select, and_, func, select, true, type_coerce

from ledger import export
from models import Deal, Kind, Player, PlaySession, Playthrough, Review, Sitting, Status
from models.database import db
from models.listed import SESSION_ROWS, listed_session
from models.playthroughs import MOVES_MADE
from services.books import players
from services.owner import Owner
from services.reports.export_bankrolls import BankrollCells
from services.reports.selection import (
    Selection,
    deal_conditions,
    kind_conditions,
    period,
    session_conditions,
)

_NARROWING = Selection.__optional_keys__ - {"player_id"}
_IS_OVER = and_(
    Playthrough.deal_pk == Deal.pk,
    Playthrough.kind != Kind.REAL_CARDS,
    Playthrough.status != Status.PLAYING,
)
_IS_CURRENT = and_(Review.playthrough_pk == Playthrough.pk, Review.revision == Playthrough.revision)
_DEALS = (
    select(
        type_coerce(Deal.played_at, DateTime),
        Deal.offset_minutes,
        Deal.date_only,
        Player.name,
        PlaySession.name,
        Deal.source,
        Deal.game,
        Deal.rules,
        Deal.cards,
        Deal.won,
        Deal.buy_in_cents,
        Deal.per_card_cents,
        Deal.win_payout_cents,
        Deal.payout_cents,
        Deal.note,
        Deal.id,
        PlaySession.id,
        Deal.coached,
        Deal.extra,
        Sitting.id,
        Deal.is_stray,
        type_coerce(PlaySession.ended_at, DateTime),
        # The columns above are DealLine's first fields. These give the rest.
        Deal.pk,
        Player.pk,
        Deal.imported_play,
        Review.par,
        Review.coach_cards,
        MOVES_MADE,
        type_coerce(Playthrough.started_at, DateTime),
        type_coerce(Playthrough.ended_at, DateTime),
        Playthrough.deck,
    )
    .select_from(Deal)
    .join(Deal.session)
    .join(PlaySession.player)
    .join(PlaySession.sitting)
    .outerjoin(Playthrough, _IS_OVER)
    .outerjoin(Review, _IS_CURRENT)
    .order_by(Deal.played_at, Deal.pk)
)
_BUY_IN, _PAYOUT = map(export.DealLine._fields.index, ("buy_in_cents", "payout_cents"))
_SESSIONS = SESSION_ROWS.where(PlaySession.deleted_at.is_(None)).order_by(
    PlaySession.started_at, PlaySession.pk
)


def deals_csv(
    owner: Owner, selection: Selection, *, semicolons: bool = False
) -> Generator[bytes, None, None]:
    """The selected deals as CSV. A bad selection is refused at once, before any row is read."""
    selected = deal_conditions(owner, selection)
    if is_whole := holds_whole_histories(selection):
        query = _DEALS.add_columns(true()).where(*selected)
    else:
        # A bankroll counts the deals that are left out too, so those are read but not written.
        chosen = select(Deal).join(Deal.session).where(*selected).correlate(None)
        query = _DEALS.add_columns(and_(*selected)).where(
            *deal_conditions(owner, {}),
            Player.pk.in_(chosen.with_only_columns(PlaySession.player_pk)),
            Deal.played_at <= chosen.with_only_columns(func.max(Deal.played_at)).scalar_subquery(),
        )
    bankrolls = {
        player.pk: BankrollCells(player, with_history=is_whole) for player in players.all_of(owner)
    }
    lines = _deal_lines(_stream(db.engine, query), bankrolls)
    return export.deals_csv(lines, semicolons=semicolons)


def holds_whole_histories(selection: Selection) -> bool:
    """Whether the selection includes every deal of each player that it covers."""
    return _NARROWING.isdisjoint(selection)


def sessions_csv(
    owner: Owner, selection: Selection, *, semicolons: bool = False
) -> Generator[bytes, None, None]:
    """The selected sessions as CSV. A period selects whole sessions, by when they began."""
    start, end = period(owner, selection)
    query = _SESSIONS.where(
        PlaySession.account_pk == owner.pk,
        *session_conditions(owner, selection),
        *kind_conditions(PlaySession, selection),
    )
    lines = (
        line
        for line in map(_session_line, _stream(db.engine, query))
        if (not start or _like(start, line.started) >= start)
        and (not end or _like(end, line.started) <= end)
    )
    return export.sessions_csv(lines, semicolons=semicolons)


def _deal_lines(
    rows: Iterable[Sequence[Any]], bankrolls: dict[int, BankrollCells]
) -> Iterator[export.DealLine]:
    for row in rows:
        *stored, key, player_pk, imported, par, coach, moves, began, ended, deck, is_selected = row
        if player_pk not in bankrolls:
            continue  # added since the download began
        utc, net_cents = stored[0], stored[_PAYOUT] - stored[_BUY_IN]
        cells = bankrolls[player_pk].of_deal(utc.replace(tzinfo=UTC), key, net_cents)
        if is_selected:
            play = export.Play(**imported) if imported else export.NO_PLAY
            if deck:
                seconds = ended and max(0, int((ended - began).total_seconds()))
                play = export.Play(par, coach, moves, seconds, deck)
            yield export.DealLine._make((*stored, play, *cells))


def _like(bound: date, moment: datetime) -> date:
    """The moment in a form to compare with `bound`: only its date, if `bound` is a date."""
    return moment if isinstance(bound, datetime) else moment.date()


def _session_line(row: Row[Any]) -> export.SessionLine:
    session = listed_session(row)
    return export.SessionLine(
        session.started,
        session.player.name,
        session.name,
        session.source,
        session.game,
        session.rules,
        session.stakes,
        session.totals,
        session.id,
    )


def _stream(engine: Engine, query: Select[*tuple[Any, ...]]) -> Iterator[Row[Any]]:
    # Its own connection, because the request's is closed before the body is sent.
    with engine.connect() as connection:
        connection.exec_driver_sql("BEGIN")  # PostgreSQL keeps a cursor only within a transaction
        for batch in connection.execution_options(yield_per=1000).execute(query).partitions():
            yield from batch
