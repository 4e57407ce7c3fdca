"""Reading a whole file: its sheet, its layout, its date order, and then every row.

A reading is booked unasked only if nothing else in the file tells against it.
"""

from collections.abc import Generator, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from ledger.importing import columns, dates, sheets
from ledger.importing.choices import Choices
from ledger.importing.collecting import MAX_PROBLEMS, Collector
from ledger.importing.columns import IGNORED, SPREAD
from ledger.importing.fitting import Trial
from ledger.importing.grid import TOP, Grid, Use
from ledger.importing.layout import Layout
from ledger.importing.problems import Answer, ChoiceNeeded, Problem, Unreadable, Unsettled, clipped
from ledger.importing.rows import Catalogue, FileDeal, RowReader
from ledger.importing.sample import Sample
from ledger.importing.shapes import ShapeFinder
from ledger.importing.sheets import Row, Sheet
from ledger.importing.survey import Survey

MAX_COLUMNS_SHOWN = 100
PROGRESS_EVERY = 2000


class Progress(NamedTuple):
    stage: str
    done: int
    total: int


class Column(NamedTuple):
    header: str
    role: str
    sample: str


@dataclass
class Reading:
    """How a file was read. It is filled in as far as the reading got."""

    description: str = ""
    sheets: list[str] = field(default_factory=list)
    columns: list[Column] = field(default_factory=list)
    date_order: str | None = None
    notices: list[str] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    deals: list[FileDeal] = field(default_factory=list)
    orders_in_doubt: list[str] = field(default_factory=list)  # if several fit the dates
    header_row: int = 0
    grid: Grid = field(default_factory=Grid)
    warnings: list[str] = field(default_factory=list)  # those of the notices that need a look
    once_unread: set[str] = field(default_factory=set)  # roles that the first release left out


@dataclass
class FileReader:
    catalogue: Catalogue
    choices: Choices
    reading: Reading = field(default_factory=Reading)

    def read(self, data: bytes) -> Generator[Progress]:
        """Fill in `reading`. Raises Unreadable if the rows cannot be read as they stand."""
        sheet, reading = self._choose_sheet(sheets.open_sheets(data)), self.reading
        reading.description = sheet.description
        above, layout = self._find_layout(sheet)
        survey = Survey.of(layout, _below(sheet, layout.header_row))
        self._settle_date_order(layout, survey)
        if reading.problems:
            return
        collector = Collector(layout, self.choices, self._row_reader(), survey, above, reading.grid)
        reading.deals, reading.problems = collector.deals, collector.problems
        for done, (number, row) in enumerate(_below(sheet, layout.header_row)):
            if done % PROGRESS_EVERY == 0:
                yield Progress("reading", done, survey.rows)
            collector.take(number, row)
            if len(reading.problems) >= MAX_PROBLEMS:
                collector.ask_of_terms()
                return
        reading.notices += collector.finish()
        reading.warnings = collector.warnings()
        reading.notices += reading.warnings

    def _choose_sheet(self, found: list[Sheet]) -> Sheet:
        self.reading.sheets = [sheet.name for sheet in found if sheet.name]
        if self.choices.sheet is not None and self.reading.sheets:
            found = [sheet for sheet in found if sheet.name == self.choices.sheet]
        if not found:
            raise Unreadable(f"The workbook has no such sheet. It has: {self.reading.sheets}.")
        dated = [sheet for sheet in found if sheet.first_dated]
        with_deals = [sheet for sheet in found if sheet.is_headed_as_deals] or dated
        with_deals = [sheet for sheet in with_deals if sheet.has_single_results] or with_deals
        if len(with_deals) > 1:
            names = ", ".join(repr(sheet.name) for sheet in with_deals[:20])
            answers = (Answer(sheet.name, {"sheet": sheet.name}) for sheet in with_deals[:20])
            cause = f"Several sheets could hold deals: {names}."
            raise ChoiceNeeded("Which one first?", "sheet", *answers, cause=cause)
        chosen = with_deals[0] if with_deals else max(found, key=lambda sheet: sheet.header()[0])
        if others := [sheet.name for sheet in dated if sheet is not chosen]:
            self.reading.notices.append(
                f"Sheets with dates that are left out: {', '.join(others)}."
            )
        return chosen

    def _find_layout(self, sheet: Sheet) -> tuple[list[list[str]], Layout]:
        """What stands over the deals, the sheet's own name first, and where they are."""
        early = list(sheet.early_rows())
        if not early:
            raise Unreadable("The file is empty.")
        header_row, header = self._header(sheet, early)
        start = header_row or (sheet.first_dated or early[0])[0]
        above = [row for number, row in early if number < start]
        self.reading.header_row = header_row
        for number, row in early[:TOP]:
            use = Use.LEFT_OUT if number < start else Use.UNREAD
            self.reading.grid.add(number, Use.HEADER if number == header_row else use, row)
        skipped = set(self.choices.leave_out)
        rows = (
            row
            for n, row in sheet.rows()
            if n >= start + bool(header_row) and str(n) not in skipped
        )
        sample = Sample(rows, header)
        first = sample.rows[0] if sample.rows else []
        if chosen := self.choices.columns:
            layout = Layout.chosen(header_row, sample.header, chosen)
            self._show(layout, first)
        else:
            finder = ShapeFinder(
                header_row, Trial(sample, self._row_reader()), self.choices.players
            )
            try:
                finder.find()
            finally:
                self._show(layout := finder.layout, first)
            self.reading.notices += finder.notices
            self.reading.once_unread = {
                role for role, at in layout.at.items() if columns.is_a_later_name(layout.header[at])
            }
        self._check(layout)
        # Only in text can a stray delimiter spill a cell into the next.
        could_spill = not sheet.name and bool(header_row or not chosen)
        return [[sheet.name], *above, header], layout.under(header) if could_spill else layout

    def _header(self, sheet: Sheet, early: list[Row]) -> Row:
        own = sheet.header()[1] or (0, [])
        if self.choices.header_row in (None, own[0]):
            return own
        found = next((row for row in early if row[0] == self.choices.header_row), None)
        if self.choices.header_row and not found:
            raise Unreadable(
                f"Row {self.choices.header_row} is blank, or not among the first "
                f"{sheets.HEADER_WITHIN}, so it cannot be the header."
            )
        return found or (0, [])

    def _show(self, layout: Layout, first: list[str]) -> None:
        cells = [*first, *[""] * len(layout.roles)]
        self.reading.columns = [
            Column(clipped(header), role, clipped(cell))
            for header, role, cell in zip(
                layout.header[:MAX_COLUMNS_SHOWN], layout.roles, cells, strict=False
            )
        ]

    def _check(self, layout: Layout) -> None:
        names = ", ".join(clipped(name) for name in layout.header[:20] if name)
        seen = f"The columns are: {names}." if names else "The file seems to have no header row."
        if not layout.results:
            raise Unsettled(f"No column holds the cards or the net money. {seen}")
        if not layout.at.keys() & {"date", "played_at"}:
            raise Unsettled(f"No column holds the date. {seen}")
        unused = [c.header for c in self.reading.columns if c.role == IGNORED and c.header]
        if unused and not layout.is_our_export:
            self.reading.notices.append(f"Columns left out: {', '.join(unused)}.")
        for role in (role for role in layout.at if layout.roles.count(role) > 1):
            both = [at for at, each in enumerate(layout.roles) if each == role]
            cause = f"Two columns hold the {role.replace('_', ' ')}. {seen}"
            answers = []
            if layout.roles.count("date") > 1:
                cause += " To bring in two blocks of deals, move one under the other."
            elif f"deal_{role}" in SPREAD and not layout.spread:
                # Money beside each count belongs to the same deal, and is not one more.
                paired = [at for at in layout.results if layout.roles.count(layout.roles[at]) > 1]
                across = layout.giving(IGNORED, *paired).giving(f"deal_{role}", *both)
                answers = [across.as_answer("Each is a deal, all one player's")]
                cause += " For several players, head each column with a name."
            raise ChoiceNeeded("Which column is meant?", "columns", *answers, cause=cause)

    def _settle_date_order(self, layout: Layout, survey: Survey) -> None:
        """Decide from all the dates together."""
        orders, doubtful = dates.possible_orders(survey.open_to_order)
        chosen = self.choices.date_order
        self.reading.date_order = chosen or (orders[0] if len(orders) == 1 else None)
        if doubtful and not chosen:
            self.reading.orders_in_doubt = list(orders)
            ways = " or ".join(dates.ORDERS[order] for order in orders)
            cause = f"could be {ways}; say which with date_order={' or '.join(orders)}"
            number, cell = survey.open_to_order[doubtful]
            self.reading.problems.append(
                Problem(number, layout.column_of("date"), clipped(cell), cause)
            )

    def _row_reader(self) -> RowReader:
        choices = self.choices
        return RowReader(
            self.catalogue,
            choices.zone,
            self.reading.date_order,
            choices.buy_in_cents,
            choices.per_card_cents,
        )


def _below(sheet: Sheet, header_row: int) -> Iterator[Row]:
    return (row for row in sheet.rows() if row[0] > header_row)
