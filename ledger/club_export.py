"""Writing a club's daily results and its sittings as CSV."""

from collections.abc import Generator, Iterable
from datetime import date
from functools import partial
from typing import NamedTuple

from ledger._chunks import csv_chunks
from ledger.cells import guard
from ledger.money import plain_money
from ledger.stakes import VEGAS
from ledger.totals import Totals

DAILY_COLUMNS = "date,player,cards,net,coached,seen_before"
SITTING_COLUMNS = "date,sitting,player,source,game,deals,wins,cards,net,club_sitting_id"


class DailyLine(NamedTuple):
    day: date
    player: str
    cards: int
    coached: bool
    seen_before: bool


class SittingLine(NamedTuple):
    day: date
    sitting: str
    player: str
    source: str
    game: str
    totals: Totals
    id: str


def daily_csv(
    lines: Iterable[DailyLine], *, semicolons: bool = False
) -> Generator[bytes, None, None]:
    money = partial(plain_money, point="," if semicolons else ".")
    rows = (
        (day, guard(player), cards, money(VEGAS.net_cents(cards, won=False)), *map(int, marks))
        for day, player, cards, *marks in lines
    )
    return csv_chunks(DAILY_COLUMNS, rows, semicolons)


def sittings_csv(
    lines: Iterable[SittingLine], *, semicolons: bool = False
) -> Generator[bytes, None, None]:
    money = partial(plain_money, point="," if semicolons else ".")
    rows = (
        (
            *(day, guard(sitting), guard(player), source, game),
            *(totals.deals, totals.wins, totals.cards, money(totals.net_cents), key),
        )
        for day, sitting, player, source, game, totals, key in lines
    )
    return csv_chunks(SITTING_COLUMNS, rows, semicolons)
