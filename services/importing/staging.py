"""Temporary tables that hold a checked file, so that the write lock is needed only to copy it."""

from collections.abc import Generator, Iterator
from contextlib import contextmanager
from itertools import islice
from operator import itemgetter

from sqlalchemy import Column, Connection, Index, Integer, MetaData, String, Table
from sqlalchemy.schema import DropTable

from ledger import clock
from ledger.importing.apply import PROGRESS_EVERY
from ledger.importing.deals import FileDeal
from ledger.importing.reading import Progress
from models import Deal, PlaySession
from services.importing.planned import Plan, PlannedSession

_TERMS = ("id", "source", "game", "rules", "buy_in_cents", "per_card_cents", "win_payout_cents")
_TIMING = ("offset_minutes", "date_only")
DEAL_COLUMNS = (
    *_TERMS,
    *_TIMING,
    "played_at",
    "played_on",
    "cards",
    "won",
    "payout_cents",
    "note",
    "coached",
    "extra",
    "row_key",
    "is_stray",
    "imported_play",
)
SESSION_COLUMNS = (*_TERMS, *_TIMING, "name", "started_at", "last_played_at", "ended_at")
SITTING_COLUMNS = (*_TERMS[1:], "name")

_tables = MetaData()
deals = Table(
    "staged_deal",
    _tables,
    Column("place", Integer, primary_key=True, autoincrement=False),
    Column("session_id", String),
    *(Column(name, Deal.__table__.c[name].type) for name in DEAL_COLUMNS),
    Index("ix_staged_deal_session", "session_id"),
    prefixes=["TEMPORARY"],
)
sessions = Table(
    "staged_session",
    _tables,
    Column("place", Integer, primary_key=True, autoincrement=False),
    Column("player_id", String),
    Column("sitting_id", String),
    *(Column(name, PlaySession.__table__.c[name].type) for name in SESSION_COLUMNS),
    prefixes=["TEMPORARY"],
)


@contextmanager
def tables(connection: Connection) -> Iterator[None]:
    _tables.create_all(connection, checkfirst=False)
    connection.commit()
    try:
        yield
    finally:
        connection.rollback()
        for table in _tables.sorted_tables:
            connection.execute(DropTable(table, if_exists=True))
        connection.commit()


def fill(connection: Connection, plan: Plan) -> Generator[Progress]:
    connection.exec_driver_sql("BEGIN")  # touches only the temporary tables, and locks no one out
    session_rows = (
        _session_row(place, *entry) for place, entry in enumerate(plan.sessions.items())
    )
    while batch := list(islice(session_rows, PROGRESS_EVERY)):
        _insert(connection, sessions, batch)
    deal_rows = (
        _deal_row(place, key, *entry) for place, (key, entry) in enumerate(plan.deals.items())
    )
    for done in range(0, len(plan.deals), PROGRESS_EVERY):
        yield Progress("checking", done, len(plan.deals))
        _insert(connection, deals, list(islice(deal_rows, PROGRESS_EVERY)))
    connection.commit()


def _insert(connection: Connection, table: Table, rows: list[dict[str, object]]) -> None:
    """Insert through the driver, converting a column at a time as its type says.

    SQLAlchemy's own insert prepares each row apart, which takes longer than storing it.
    """
    dialect, columns = connection.dialect, []
    for column in table.columns:
        cells = map(itemgetter(column.name), rows)
        convert = column.type.dialect_impl(dialect).bind_processor(dialect)
        columns.append(map(convert, cells) if convert else cells)
    marks = ", ".join(["?" if dialect.name == "sqlite" else "%s"] * len(columns))
    statement = f"INSERT INTO {table.name} VALUES ({marks})"  # noqa: S608  # our own name
    connection.exec_driver_sql(statement, list(zip(*columns, strict=True)))


def _shared(place: int, key: str, terms: FileDeal, timing: FileDeal) -> dict[str, object]:
    game, rules, stakes, _cards, _won = terms.score
    return {
        "place": place,
        "id": key,
        "source": timing.source,
        "game": game,
        "rules": rules,
        "buy_in_cents": stakes.buy_in_cents,
        "per_card_cents": stakes.per_card_cents,
        "win_payout_cents": stakes.win_payout_cents,
        "offset_minutes": clock.offset_minutes(timing.played),
        "date_only": timing.date_only,
    }


def _session_row(place: int, key: str, session: PlannedSession) -> dict[str, object]:
    ended = session.last.session_ended_at
    return _shared(place, key, session.last, session.first) | {
        "player_id": session.player_id,
        "sitting_id": session.sitting_id,
        "name": session.first.session,
        "started_at": session.first.played,
        "last_played_at": session.last.played,
        "ended_at": ended and max(min(ended, clock.now()), session.last.played),
    }


def _deal_row(
    place: int, key: str, session_id: str, deal: FileDeal, row_key: str | None
) -> dict[str, object]:
    score = deal.score
    return _shared(place, key, deal, deal) | {
        "session_id": session_id,
        "played_at": deal.played,
        "played_on": deal.played.date(),
        "cards": score.cards,
        "won": score.won,
        "payout_cents": score.stakes.payout_cents(score.cards, won=score.won),
        "note": deal.note,
        "coached": deal.coached,
        "extra": deal.extra,
        "row_key": row_key,
        "is_stray": deal.moved_in,
        "imported_play": deal.play and deal.play._asdict(),
    }
