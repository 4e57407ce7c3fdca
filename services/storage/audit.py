"""Checking every stored total against the deals.

It shares no sum with `services/books/totals.py`, so that a mistake there shows here.
"""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from sqlalchemy import Connection, Select, and_, case, func, or_, select

from models import BankrollEntry, Deal, EntryKind, GameTotals, Player, PlaySession
from models.database import db
from services.errors import Conflict
from services.storage import files, migrating

_SUMS: dict[str, Any] = {
    "total_deals": func.count(Deal.pk),
    "total_wins": func.sum(case((Deal.won, 1), else_=0)),
    "total_cards": func.sum(Deal.cards),
    "total_buy_in_cents": func.sum(Deal.buy_in_cents),
    "total_payout_cents": func.sum(Deal.payout_cents),
}
_IS_IN_BANKROLL = or_(
    Player.bankroll_since.is_(None),
    Deal.played_at > Player.bankroll_since,
    and_(Deal.played_at == Player.bankroll_since, Deal.pk > Player.bankroll_after_pk),
)
_GAME_SUMS = _SUMS | {
    "bankroll_net_cents": func.sum(case((_IS_IN_BANKROLL, Deal.payout_cents - Deal.buy_in_cents)))
}
_NO_ENTRY: dict[str, object] = {"opening_cents": 0, "bankroll_since": None, "bankroll_after_pk": 0}


class WrongTotal(NamedTuple):
    account_pk: int
    whose: str
    column: str
    stored: object
    expected: object

    def __str__(self) -> str:
        return f"{self.whose} has {self.column} {self.stored}, which should be {self.expected}."


def check_live_books() -> list[WrongTotal]:
    """The wrong totals in one snapshot of the live books. It neither writes nor blocks writers."""
    is_sqlite = files.existing_live_file() is not None
    with db.engine.connect() as connection:
        connection.exec_driver_sql("BEGIN" + " ISOLATION LEVEL REPEATABLE READ" * (not is_sqlite))
        if not migrating.is_up_to_date(connection):
            raise Conflict("This database is empty or older. Start the server once to upgrade it.")
        if is_sqlite and (fault := damage(connection)):
            raise Conflict(f"The database cannot be trusted: {fault}. Restore a backup.")
        return list(wrong_totals(connection))


def damage(connection: Connection) -> str | None:
    """What SQLite's own integrity and foreign key checks find wrong, if anything."""
    if connection.exec_driver_sql("PRAGMA integrity_check").scalar() != "ok":
        return "it is damaged"
    if connection.exec_driver_sql("PRAGMA foreign_key_check").first():
        return "some of its rows are missing"
    return None


def wrong_totals(connection: Connection) -> Iterator[WrongTotal]:
    # A merged player is only a pointer to another. The figures left on it are never read.
    unmerged = select(Player.__table__).where(Player.merged_into_pk.is_(None))
    players = {row.pk: row for row in connection.execute(unmerged)}
    yield from _of_sessions(connection)
    yield from _of_games(connection, players)
    yield from _of_bankrolls(connection, players)


def _of_sessions(connection: Connection) -> Iterator[WrongTotal]:
    sums = _summed(_SUMS, Deal.session_pk).subquery()
    pairs = {name: (getattr(PlaySession, name), func.coalesce(sums.c[name], 0)) for name in _SUMS}
    differing = (
        select(PlaySession.account_pk, PlaySession.id, *sum(pairs.values(), ()))
        .outerjoin(sums, sums.c.session_pk == PlaySession.pk)
        .where(or_(*(stored != summed for stored, summed in pairs.values())))
    )
    for account_pk, key, *figures in connection.execute(differing).all():
        stored, summed = (dict(zip(_SUMS, figures[at::2], strict=True)) for at in (0, 1))
        yield from _differences(account_pk, f"Session {key}", stored, summed)


def _of_games(connection: Connection, players: Mapping[int, Any]) -> Iterator[WrongTotal]:
    sums = _summed(_GAME_SUMS, PlaySession.player_pk, Deal.game)
    stored, summed = (
        {(row["player_pk"], row["game"]): row for row in connection.execute(query).mappings()}
        for query in (
            select(GameTotals.__table__),
            sums.select_from(Deal).join(Deal.session).join(PlaySession.player),
        )
    )
    for key in sorted(key for key in stored.keys() | summed.keys() if key[0] in players):
        kept, counted = (
            {name: (side[key][name] or 0) if key in side else 0 for name in _GAME_SUMS}
            for side in (stored, summed)
        )
        player, game = players[key[0]], key[1]
        yield from _differences(player.account_pk, f"{_named(player)}, at {game},", kept, counted)


def _of_bankrolls(connection: Connection, players: Mapping[int, Any]) -> Iterator[WrongTotal]:
    """Check each player's copy of the last entry in their bankroll's history."""
    entry = BankrollEntry
    in_order = (
        select(entry.__table__)
        .where(entry.deleted_at.is_(None))
        .order_by(entry.kind != EntryKind.OPENING, entry.at, entry.after_pk, entry.pk)
    )
    in_force = {}
    for row in connection.execute(in_order):
        copied = _NO_ENTRY | {"opening_cents": row.amount_cents}
        if row.kind == EntryKind.FRESH_START:
            copied |= {"bankroll_since": row.at, "bankroll_after_pk": row.after_pk}
        in_force[row.player_pk] = copied
    for key, player in players.items():
        expected = in_force.get(key, _NO_ENTRY)
        yield from _differences(player.account_pk, _named(player), player._mapping, expected)


def _named(player: Any) -> str:
    return f"Player {player.name!r} ({player.id})"


def _summed(sums: Mapping[str, Any], *by: Any) -> Select[Any]:
    labelled = (total.label(name) for name, total in sums.items())
    return select(*by, *labelled).where(Deal.deleted_at.is_(None)).group_by(*by)


def _differences(
    account_pk: int, whose: str, stored: Mapping[str, object], expected: Mapping[str, object]
) -> Iterator[WrongTotal]:
    for column, value in expected.items():
        if stored[column] != value:
            yield WrongTotal(account_pk, whose, column, stored[column], value)
