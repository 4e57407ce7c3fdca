"""Streaming the books out as CSV, or as a workbook."""

from collections.abc import Generator, Iterable, Iterator, Sequence
from datetime import UTC, date, datetime, timedelta
from functools import partial
from pathlib import Path
from typing import Any

from sqlalchemy import DateTime, Engine, Row, Select, and_, func, select, true, type_coerce

from ledger import export, workbook
from models import Deal, Kind, Player, PlaySession, Playthrough, Review, Sitting, Status
from models.database import db
from models.listed import SESSION_ROWS, listed_session
from models.playthroughs import MOVES_MADE
from services.books import players
from services.errors import Invalid
from services.owner import Owner
from services.reports.export_bankrolls import BankrollCells
from services.reports.selection import (
    Selection,
    deal_conditions,
    kind_conditions,
    period,
    session_conditions,
)
from services.reports.session_labels import SessionLabels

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
        type_coerce(PlaySession.started_at, DateTime),
        PlaySession.offset_minutes,
    )
    .select_from(Deal)
    .join(Deal.session)
    .join(PlaySession.player)
    .join(PlaySession.sitting)
    .outerjoin(Playthrough, _IS_OVER)
    .outerjoin(Review, _IS_CURRENT)
    .order_by(Deal.played_at, Deal.pk)
)
_BUY_IN, _PAYOUT, _SESSION, _SESSION_ID = map(
    export.DealLine._fields.index, ("buy_in_cents", "payout_cents", "session", "session_id")
)
_STORED = export.DealLine._fields.index("play")
_SESSIONS = SESSION_ROWS.where(PlaySession.deleted_at.is_(None)).order_by(
    PlaySession.started_at, PlaySession.pk
)


def deals_csv(
    owner: Owner, selection: Selection, *, semicolons: bool = False, short: bool = False
) -> Generator[bytes, None, None]:
    return export.deals_csv(_selected_lines(owner, selection), semicolons=semicolons, short=short)


def history_xlsx(owner: Owner, selection: Selection, scratch: Path) -> Generator[bytes, None, None]:
    counting = select(func.count(Deal.pk)).join(Deal.session)
    if (
        db.session.scalar(counting.where(*deal_conditions(owner, selection))) or 0
    ) > workbook.MOST_DEALS:
        message = f"A workbook holds {workbook.MOST_DEALS:,} deals. Choose fewer, or the CSV."
        raise Invalid(message)
    return workbook.history_xlsx(_selected_lines(owner, selection), scratch)


def _selected_lines(owner: Owner, selection: Selection) -> Iterator[export.DealLine]:
    """A bad selection is refused at once, before any row is read."""
    selected = deal_conditions(owner, selection)
    if is_whole := holds_whole_histories(selection):
        query = _DEALS.add_columns(true()).where(*selected)
    else:
        # Bankrolls and deal numbers count the deals that are left out, so those are read too.
        chosen = select(Deal).join(Deal.session).where(*selected).correlate(None)
        query = _DEALS.add_columns(and_(*selected)).where(
            *deal_conditions(owner, {}),
            Player.pk.in_(chosen.with_only_columns(PlaySession.player_pk)),
            Deal.played_at <= chosen.with_only_columns(func.max(Deal.played_at)).scalar_subquery(),
        )
    bankrolls = {
        player.pk: BankrollCells(player, with_history=is_whole) for player in players.all_of(owner)
    }
    return _deal_lines(_stream(db.engine, query), bankrolls, SessionLabels(owner))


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
        for line in map(partial(_session_line, SessionLabels(owner)), _stream(db.engine, query))
        if (not start or _like(start, line.started) >= start)
        and (not end or _like(end, line.started) <= end)
    )
    return export.sessions_csv(lines, semicolons=semicolons)


def _deal_lines(
    rows: Iterable[Sequence[Any]], bankrolls: dict[int, BankrollCells], labels: SessionLabels
) -> Iterator[export.DealLine]:
    so_far: dict[str, tuple[str, int]] = {}  # each session's label and its number of deals
    for row in rows:
        stored = row[:_STORED]
        key, player_pk, imported, par, coach, moves, began, ended, deck, *rest = row[_STORED:]
        started, offset, is_selected = rest
        if player_pk not in bankrolls:
            continue  # added since the download began
        utc, net_cents = stored[0], stored[_PAYOUT] - stored[_BUY_IN]
        cells = bankrolls[player_pk].of_deal(utc.replace(tzinfo=UTC), key, net_cents)
        session_id = stored[_SESSION_ID]
        label, number = so_far.get(session_id) or (
            labels.of(session_id, started + timedelta(minutes=offset), stored[_SESSION]),
            0,
        )
        place = so_far[session_id] = label, number + 1
        if is_selected:
            play = export.Play(**imported) if imported else export.NO_PLAY
            if deck:
                seconds = ended and max(0, int((ended - began).total_seconds()))
                play = export.Play(par, coach, moves, seconds, deck)
            yield export.DealLine._make((*stored, play, *cells, *place))


def _like(bound: date, moment: datetime) -> date:
    """The moment in a form to compare with `bound`: only its date, if `bound` is a date."""
    return moment if isinstance(bound, datetime) else moment.date()


def _session_line(labels: SessionLabels, row: Row[Any]) -> export.SessionLine:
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
        labels.of(session.id, session.started, session.name),
    )


def _stream(engine: Engine, query: Select[*tuple[Any, ...]]) -> Iterator[Row[Any]]:
    # Its own connection, because the request's is closed before the body is sent.
    with engine.connect() as connection:
        connection.exec_driver_sql("BEGIN")  # PostgreSQL keeps a cursor only within a transaction
        for batch in connection.execution_options(yield_per=1000).execute(query).partitions():
            yield from batch
