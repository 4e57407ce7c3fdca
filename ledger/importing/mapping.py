"""How a sheet is to be read: what the person has said, its header, and each column's role."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from string import ascii_uppercase

from ledger.importing import headers
from ledger.importing.cells.words import plain
from ledger.importing.headers import COUNTING
from ledger.importing.problems import clipped

IGNORED = "-"
OPEN = "?"  # nobody has said what it holds, so its cells must be accounted for
# These may stand in many columns, and each of their cells is a deal. The header may be its player.
SPREAD = ("deal_cards", "deal_net", "player_cards", "player_net")
RESULTS = (*COUNTING, "gained", "lost", "running", *SPREAD)
ROLES = (
    *(role for role in headers.NAMES if role != headers.UNCLEAR),
    *("sign", "gained", "lost", "before", *SPREAD),
)
PLACE = re.compile(r"[A-Z]{0,3}[1-9][0-9]{0,6}$")  # a row such as 7, or a cell such as C7
# The options that take one of a few words.
WORDED = {
    "undated_rows": ("deals", "totals", "summed_above"),
    "blank_cells": ("above", "usual"),
    "blank_counts": ("zero", "unplayed"),
    "turned_dates": ("yes", "no"),
    "headings": ("players", "titles"),
    "many_rows": ("keep", "leave_out"),
    "alike": ("same", "new"),
}


@dataclass(frozen=True)
class Choices:
    """What the person has said about the file. docs/api.md explains each option."""

    zone: str = "UTC"
    date_order: str | None = None
    columns: Sequence[str] | None = None
    sheet: str | None = None
    buy_in_cents: int | None = None
    per_card_cents: int | None = None
    header_row: int | None = None
    year: int | None = None
    running_from_cents: int | None = None
    undated_rows: str | None = None
    blank_cells: str | None = None
    blank_counts: str | None = None
    turned_dates: str | None = None
    headings: str | None = None
    many_rows: str | None = None
    alike: str | None = None
    opening: Collection[str] = ()  # each a row's number, "sum" or "none"
    player: str | None = None
    leave_out: Collection[str] = ()
    keep: Collection[int] = ()
    players: Collection[str] = ()  # the names in the account, by which a column may be headed
    is_held: Callable[[str], bool] = lambda _deal_id: False  # whether the account has that deal
    has_usual_player: bool = False  # they have said whose the rows are that name nobody


@dataclass(frozen=True)
class Mapping:
    choices: Choices
    header_row: int  # 0 if there is none
    header: Sequence[str]
    roles: Sequence[str]
    titles: Sequence[headers.Row] = ()  # the rows over the deals, the sheet's own name first
    box: Sequence[int] = ()  # the columns of labelled figures beside the deals
    date_order: str | None = None
    runs: int = 1  # 1 if the dates run forwards, -1 if backwards, and 0 if in no order

    @cached_property
    def at(self) -> dict[str, int]:
        """The column of each role that can have only one."""
        several = (IGNORED, OPEN, *SPREAD)
        return {role: at for at, role in enumerate(self.roles) if role not in several}

    @cached_property
    def results(self) -> list[int]:
        return self.having(*RESULTS)

    @cached_property
    def spread(self) -> dict[int, tuple[str, dict[str, int]]]:
        """Each deal across a row, by its first column: its player, and its count's and money's."""
        deals: dict[int, tuple[str, dict[str, int]]] = {}
        latest: dict[str, dict[str, int]] = {}
        for at in self.having(*SPREAD):
            kind, _, part = self.roles[at].partition("_")
            name, unit = headers.name_and_unit(self.title(at))
            name = name if kind == "player" else ""
            part = "payout" if (part, unit) == ("net", "payout") else part
            key = name.casefold()
            if not name or key not in latest or part in latest[key]:
                latest[key] = {}
                deals[at] = name, latest[key]
            latest[key][part] = at
        return deals

    @property
    def date_at(self) -> int:
        return self.at["date" if "date" in self.at else "played_at"]

    @property
    def is_our_export(self) -> bool:
        return "deal_id" in self.at

    def having(self, *roles: str) -> list[int]:
        return [at for at, role in enumerate(self.roles) if role in roles]

    def head(self, at: int) -> str:
        return "".join(self.header[at : at + 1])

    def title(self, at: int) -> str:
        """What to call a column."""
        return clipped(self.head(at)) or f"Column {letter(at)}"

    def whose(self, at: int) -> str:
        """The player with a column of their own whom this header names, as "Ann balance" does."""
        header = f" {plain(self.head(at))} "
        names = (name for name, _ in self.spread.values() if name and f" {plain(name)} " in header)
        return max(names, key=len, default="")

    def giving(self, role: str, *columns: int) -> "Mapping":
        """This mapping with those columns in that role."""
        roles = [*self.roles, *[OPEN] * (max(columns, default=0) + 1 - len(self.roles))]
        return replace(self, roles=[role if at in columns else old for at, old in enumerate(roles)])

    def cells(self, row: Sequence[str]) -> dict[str, str]:
        """The row's cells that are not blank, by role."""
        pairs = zip(self._single_roles, row, strict=False)
        return {role: cell for role, raw in pairs if raw and role and (cell := raw.strip())}

    @cached_property
    def _single_roles(self) -> list[str]:
        return [role if role in self.at else "" for role in self.roles]


def letter(column: int) -> str:
    """A column as a spreadsheet names it.

    >>> letter(0), letter(26)
    ('A', 'AA')
    """
    before, last = divmod(column, 26)
    return (letter(before - 1) if before else "") + ascii_uppercase[last]
