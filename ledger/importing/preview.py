"""What a person is shown of how their sheet was read."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from itertools import chain, islice, takewhile
from typing import NamedTuple

from ledger import clock
from ledger.importing.apply import Applied
from ledger.importing.cells import dates
from ledger.importing.files.sheets import WIDTH, Sheet
from ledger.importing.headers import Row
from ledger.importing.leftovers.leftover import Leftover
from ledger.importing.mapping import IGNORED, OPEN, SPREAD, Mapping
from ledger.importing.problems import Answer, clipped, listed
from ledger.importing.suggest import Sample

TOP, NOTABLE = 30, 60  # rows shown


class Use(StrEnum):
    HEADER = auto()
    DEAL = auto()
    FUTURE = auto()  # a deal, dated after today
    LEFT_OUT = auto()
    FAULT = auto()
    ASKED = auto()
    UNREAD = auto()


class GridRow(NamedTuple):
    row: int
    use: Use
    cells: list[str]
    deals: Sequence[int]  # the columns that were read as a deal's result


class Column(NamedTuple):
    header: str
    role: str
    sample: str
    fits: Sequence[str]  # the roles that its kind of cells could have


@dataclass
class Preview:
    format: str = ""
    sheets: list[str] = field(default_factory=list)
    columns: list[Column] = field(default_factory=list)
    date_order: str | None = None
    header_row: int = 0
    grid: list[GridRow] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)  # those of the notices that need a look
    offers: list[Answer] = field(default_factory=list)

    def show_mapping(self, sheet: Sheet, sample: Sample, mapping: Mapping) -> None:
        self.header_row, self.date_order = mapping.header_row, mapping.date_order
        self.columns = [
            Column(
                clipped(mapping.head(at)),
                IGNORED if role == OPEN else role,
                clipped("".join(sample.filled(at)[:1])),
                _fitting(sample, at),
            )
            for at, role in enumerate(mapping.roles[:WIDTH])
        ]
        self._draw(sheet.early[:TOP], {}, Use.UNREAD)

    def mark_columns(self, asked: Iterable[int]) -> None:
        for at in asked:
            self.columns += [Column("", IGNORED, "", ())] * (at + 1 - len(self.columns))
            self.columns[at] = self.columns[at]._replace(role=OPEN)

    def show_rows(self, sheet: Sheet, applied: Applied, leftover: Leftover | None) -> None:
        deals, self.date_order = applied.deals, applied.mapping.date_order
        mapping, today = applied.mapping, clock.localize(None, applied.choices.zone).date()
        future = list(dict.fromkeys(d.row for d in deals if d.played.date() > today))
        lines = applied.lines
        left_out = [line.row for line in lines if not (line.deals or line.problem)]
        left_out += [
            title.row
            for title in applied.titles
            if title.is_below and str(title.row) not in applied.choices.opening
        ]
        faults = [line.row for line in lines if line.problem]
        asked = leftover.rows if leftover else []
        by_choice = [int(row) for row in applied.choices.leave_out if row.isdigit()]
        wanted = set(islice(chain(asked, faults, future, by_choice, left_out), NOTABLE))
        shown = dict([*sheet.early[:TOP], *applied.foot])
        if last := max(wanted - shown.keys(), default=0):
            so_far = takewhile(lambda row: row[0] <= last, sheet.rows())
            shown |= {number: cells for number, cells in so_far if number in wanted}
        uses = {deal.row: Use.DEAL for deal in deals if deal.row in shown}
        for use, rows in ((Use.FUTURE, future), (Use.FAULT, faults), (Use.ASKED, asked)):
            uses |= {row: use for row in rows if row in shown}
        own = {line.row: line.columns for line in lines if line.row in shown}
        marked = {row: (use, own.get(row) or mapping.results) for row, use in uses.items()}
        self._draw(sorted(shown.items()), marked, Use.LEFT_OUT)
        self.mark_columns(leftover.columns if leftover else ())
        self._tell(applied, sorted(left_out), future)

    def _draw(
        self, rows: Iterable[Row], marked: dict[int, tuple[Use, Sequence[int]]], otherwise: Use
    ) -> None:
        marked[self.header_row] = (Use.HEADER, [])
        self.grid = []
        for number, cells in rows:
            use, columns = marked.get(number, (otherwise, []))
            texts = [clipped(cell.strip()) for cell in cells[:WIDTH]]
            self.grid.append(GridRow(number, use, texts, columns))

    def _tell(self, applied: Applied, left_out: Sequence[int], future: Sequence[int]) -> None:
        unused = [each.header for each in self.columns if each.role == IGNORED and each.header]
        if unused and not applied.mapping.is_our_export:
            self.notices.append(f"Columns left out: {', '.join(unused)}.")
        if left_out:
            self.notices.append(f"Left out as totals or headings: {listed(left_out)}.")
        if any(line.deals and not line.is_dated for line in applied.lines):
            self.notices.append("A row with no date takes the date above it.")
        for row in applied.blanks.doubted.get("player", [])[:1]:
            self.warnings.append(f"Row {row} names no player, so it goes to the usual one.")
        if future:
            self.warnings.append(
                f"Dated in the future: {listed(future)}. Check the day and the year."
            )
        self.notices += self.warnings


def _fitting(sample: Sample, at: int) -> Sequence[str]:
    if sample.mostly(at, dates.is_date):
        return ["date"]
    if sample.mostly(at, dates.is_a_time):
        return ["time"]
    if sample.has_numbers(at):
        return ["cards", "net", "payout", "running", *SPREAD[::2]]
    return ["player", "note", "session"]
