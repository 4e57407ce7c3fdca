"""Reading each row as a mapping says. What is no deal is kept, to be accounted for."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from enum import Enum, auto
from functools import lru_cache

from ledger.importing import entries
from ledger.importing.blanks import Blanks
from ledger.importing.cells import dates, words
from ledger.importing.cells.calendar import describes
from ledger.importing.cells.figures import figure_in, is_blank, is_error
from ledger.importing.days import Days
from ledger.importing.deals import Catalogue, Cells, DealReader, FileDeal, When
from ledger.importing.files.sheets import MAX_ROWS, WIDTH
from ledger.importing.files.workbook import NO_VALUE
from ledger.importing.headers import COUNTING, Row
from ledger.importing.mapping import OPEN, Mapping, letter
from ledger.importing.problems import BadCell, Problem, TooLarge, clipped
from ledger.importing.titles import Title
from ledger.money import plain_money

PROGRESS_EVERY = 2000  # rows
CELLS_KEPT = 2000  # of each column with no role
NUMBER = "#"
_DIGIT = re.compile(r"\d")


class Kind(Enum):
    DEALS = auto()  # or a fault, if the line has one
    EMPTY = auto()  # it has no result
    TOTAL = auto()  # it says so
    TITLE = auto()
    DROPPED = auto()


@dataclass(slots=True)
class Line:
    """A row among the deals."""

    row: int
    kind: Kind
    day: date | None
    is_dated: bool
    player: str = ""
    figures: tuple[int, ...] = ()  # under each result, in hundredths
    marks: tuple[str, ...] = ()  # of its other cells: their words, NUMBER or ""
    deals: Sequence[FileDeal] = ()
    columns: Sequence[int] = ()  # that hold its deals, if the row may have several
    problem: Problem | None = None
    follows_a_gap: bool = False


class Applied:
    """A sheet under one mapping. Run `read` to fill it in."""

    def __init__(self, mapping: Mapping, catalogue: Catalogue) -> None:
        self.mapping, self.choices = mapping, (choices := mapping.choices)
        self.reader = DealReader(
            catalogue, choices.buy_in_cents, choices.per_card_cents, "sum" in choices.opening
        )
        self.days, self.blanks = Days(mapping), Blanks(mapping, self.reader)
        self.lines: list[Line] = []
        self.titles: list[Title] = []  # the rows and boxes that are none of the lines
        self.spare: defaultdict[int, list[tuple[Line, str]]] = defaultdict(list)  # by column
        self.uncounted: list[int] = []  # rows with the money of no cards, and no count
        self.unstarted: set[int] = set()  # rows whose running total is taken to begin at $0
        self.exported: list[FileDeal] = []
        self.foot = deque[Row](maxlen=3)
        self.count = 0
        self._left_out, self._kept = set(choices.leave_out), set(choices.keep)
        self._width = len(mapping.roles)
        self._timed = mapping.having("date", "time", "played_at")
        unmarked = (*mapping.results, *mapping.box)
        self._marked = [at for at in range(self._width) if at not in unmarked]
        self._open = [at for at in mapping.having(OPEN) if at not in mapping.box]
        self._meaning = lru_cache(1024)(self._meaning_of)  # but for its date, a row often repeats
        self._before: dict[int, int] | None = None
        self._start = choices.running_from_cents  # or else a title's opening amount
        self._heading = ""  # just passed, if it may be a player's name
        self._player = choices.player  # of the rows that name none
        self._day: date | None = None
        self._last_row = 0
        for number, row in mapping.titles[1:]:
            self._title(Title(number, row, False, 0))
        self._take_out_box(mapping.header_row, [*mapping.header, *[""] * self._width])

    @property
    def deals(self) -> list[FileDeal]:
        return self.exported + [deal for line in self.lines for deal in line.deals]

    @property
    def problems(self) -> list[Problem]:
        return [line.problem for line in self.lines if line.problem]

    def read(self, rows: Callable[[], Iterable[Row]]) -> Iterator[int]:
        """Yields how many rows are done, now and then."""
        if "running" in self.mapping.at and "before" not in self.mapping.at:
            self._before = entries.totals_before(self.mapping, rows())
        for done, (number, row) in enumerate(rows()):
            if done % PROGRESS_EVERY == 0:
                yield done
            self.foot.append((number, row))
            self._take(number, row + [""] * (self._width - len(row)))
            if self.count > MAX_ROWS:
                raise TooLarge(f"The file has more than {MAX_ROWS:,} deals.")

    def _take(self, number: int, row: list[str]) -> None:
        cells = self.mapping.cells(row)
        is_left_out = str(number) in self._left_out
        if "deal_id" in cells and not is_left_out:
            self._take_exported(number, row, cells)
            return
        box = self._take_out_box(number, row) if self.mapping.box else ""
        if box and not "".join(row).strip():
            return
        line = self._line(number, row, cells)
        is_the_opening = str(number) in self.choices.opening and not words.says(box, "opening")
        try:
            if not (is_the_opening or is_left_out):
                self._check_cells(row, cells)
            if is_the_opening or line.kind is Kind.TITLE:
                self._title(Title(number, _up_to_the_last(row), True, len(self.lines)))
            if is_the_opening or is_left_out or line.kind is Kind.TITLE:
                self._pass_over(line, cells)
                return
            if line.kind is Kind.DEALS:
                if self._open or len(row) > self._width:
                    self._keep_spare(line, row)
                self._read(line, row, cells)
        except BadCell as fault:
            line.kind, line.problem = Kind.DEALS, self._problem(line, row, fault)
        self.lines.append(line)

    def _take_exported(self, number: int, row: list[str], cells: dict[str, str]) -> None:
        if "note" in self.mapping.at:
            cells["note"] = row[self.mapping.at["note"]]  # our own notes come back to the letter
        try:
            self.exported.append(self.reader.deal(number, self.days.moment(number, cells), cells))
            self.count += 1
        except BadCell as fault:
            # The short export has too few columns to explain some deals, but their own account can.
            if "rules" not in self.mapping.at and self.choices.is_held(cells["deal_id"]):
                return
            self.lines.append(line := Line(number, Kind.DEALS, None, True))
            line.problem = self._problem(line, row, fault)

    def _line(self, number: int, row: list[str], cells: dict[str, str]) -> Line:
        if words.is_ditto(cells.get("date", "")):
            row[self.mapping.date_at] = ""
            del cells["date"]
        written = dates.split(cells.get("date") or cells.get("played_at", ""))[0]
        timeless = row[: self._width]
        for at in self._timed:
            timeless[at] = NUMBER if row[at].strip() else ""
        figures, marks, is_labelled = self._meaning(*timeless)
        player = cells.get("player", "")
        line = Line(number, Kind.DEALS, self._day, bool(written), player, figures, marks)
        line.follows_a_gap, self._last_row = number > self._last_row + 1, number
        if number not in self._kept:
            line.kind = self._kind(line, row, written, is_labelled)
        return line

    def _meaning_of(self, *row: str) -> tuple[tuple[int, ...], tuple[str, ...], bool]:
        """Its figures, its marks, and whether one of those says Total."""
        marks = {at: _mark(row[at]) for at in self._marked}
        labels = (mark for at, mark in marks.items() if self.mapping.roles[at] != "player")
        figures = tuple(figure_in(row[at]) or 0 for at in self.mapping.results)
        is_labelled = any(words.is_only(label, "total") for label in labels if label)
        return figures, _shared(tuple(marks.values())), is_labelled

    def _kind(self, line: Line, row: list[str], written: str, is_labelled: bool) -> Kind:
        if written and _is_a_day(written):
            return Kind.TOTAL if is_labelled else Kind.DEALS
        line.is_dated = False
        if not any(_DIGIT.search(row[at]) for at in self.mapping.results):
            # A template numbers the rows that are still to be played.
            is_prefilled = self.count and NUMBER in line.marks and not (written or is_labelled)
            return Kind.DEALS if is_prefilled else Kind.TITLE
        remarks = self.mapping.having("note", "player")
        label = " ".join(cell for at, cell in enumerate(row[:WIDTH]) if at not in remarks)
        if words.says(label, "opening"):
            return Kind.TITLE
        if is_labelled or words.says(label, "total"):
            return Kind.TOTAL
        is_a_bad_date = _DIGIT.search(written) and not words.says(written, "statistic")
        return Kind.TITLE if (written or not self._day) and not is_a_bad_date else Kind.DEALS

    def _check_cells(self, row: list[str], cells: dict[str, str]) -> None:
        for role, cell in cells.items():
            if cell[0] in "#E" and is_error(cell):
                raise BadCell(role, _why_unusable(cell))
        # In a text file, an unquoted comma would cut a note short.
        edge, [sheet_name] = len(self.mapping.header), self.mapping.titles[0][1]
        is_last = self.mapping.at.get("note") == edge - 1 and not sheet_name
        if is_last and "".join(row[edge : edge + 1]).strip():
            cause = "is followed by more cells than the header has; put quotes around it"
            raise BadCell("note", cause)

    def _title(self, title: Title) -> None:
        self.titles.append(title)
        self._start = title.opening if self._start is None else self._start
        if title.is_below and not title.amounts:
            self.days.note_heading(title.cells)
        if self.choices.headings == "players" and title.name:
            self._heading = title.name

    def _take_out_box(self, number: int, row: list[str]) -> str:
        """Blank the row's cells in the box, and return their text."""
        box = Title(number, [row[at].strip() for at in self.mapping.box], False, len(self.lines))
        for at in self.mapping.box:
            row[at] = ""
        if words.says(box.text, "stakes", "opening"):
            self._title(box)
        return box.text

    def _pass_over(self, line: Line, cells: dict[str, str]) -> None:
        """A row that is left out still gives its date, name and stakes to those under it."""
        if line.is_dated and line.kind is Kind.DEALS:
            with suppress(BadCell):
                self._moment(line, cells)

    def _moment(self, line: Line, cells: dict[str, str]) -> When:
        if self.blanks.roles:
            self.blanks.fill(line.row, cells, is_dated=line.is_dated)
        when = self.days.moment(line.row, cells)
        if self._heading and not describes(self._heading, when.played.date()):
            self._player = self._heading
        self._heading = ""
        if self._player:
            cells.setdefault("player", self._player)
        line.day = self._day = when.played.date()
        line.player = cells.get("player", "")
        return when

    def _keep_spare(self, line: Line, row: list[str]) -> None:
        beyond = () if self.choices.columns else range(self._width, min(len(row), WIDTH))
        for at in (*self._open, *beyond):
            cell = row[at].strip()
            if not (is_blank(cell) or is_error(cell)) and len(self.spare[at]) < CELLS_KEPT:
                self.spare[at].append((line, cell[:100]))

    def _read(self, line: Line, row: list[str], cells: dict[str, str]) -> None:
        mapping, when = self.mapping, self._moment(line, cells)
        is_empty = not any(line.figures) and all(
            is_blank(row[at].strip()) for at in mapping.results
        )
        if is_empty and line.row not in self._kept:
            line.kind = Kind.EMPTY
            return
        if self._before is not None:
            cells["before"] = plain_money(self._stood_at(line.row))
        deals, columns, is_whole = [], list[int](), True
        for entry, at in entries.unfold(mapping, cells, row):
            if at is not None and f"{letter(at)}{line.row}" in self._left_out:
                is_whole = False
                continue
            line.columns = () if at is None else [at]  # where a fault would be
            deal = self.reader.deal(line.row, when, entry)
            if not deal.score.cards and self._lacks_its_count(entry, at):
                self.uncounted.append(line.row)
                if self.choices.blank_counts == "unplayed":
                    continue
            deals.append(deal)
            columns += line.columns
        line.columns = ()
        if mapping.spread and is_whole and not self.reader.reads_sums:
            entries.check_sums(cells, deals)
        line.deals, line.columns = deals, columns or ()
        line.kind = Kind.DEALS if deals else Kind.DROPPED
        self.count += len(deals)

    def _stood_at(self, number: int) -> int:
        if self._before and number in self._before:
            return self._before[number]
        if self._start is None:
            self.unstarted.add(number)
        return self._start or 0

    def _lacks_its_count(self, entry: Cells, at: int | None) -> bool:
        """A formula that was filled down makes a loss of every row that has no count yet."""
        roles = self.mapping.at if at is None else self.mapping.spread[at][1]
        typed = next((role for role in ("cards", "payout") if role in roles), None)
        return bool(typed and typed not in entry and not self.reader.reads_sums)

    def _problem(self, line: Line, row: list[str], fault: BadCell) -> Problem:
        mapping, cause = self.mapping, fault.cause
        at = mapping.at.get(fault.role)
        if line.columns and fault.role in COUNTING:
            at = mapping.spread[line.columns[0]][1].get(fault.role, line.columns[0])
        elif at is None and fault.role == "net":
            at = next((at for at in mapping.results if row[at].strip("0- ")), mapping.results[0])
            cause = f"makes a change that {cause}" if mapping.roles[at] == "running" else cause
        line.columns = () if at is None else [at]
        if at is None:
            return Problem(line.row, fault.role, "", cause)
        cell = row[at].strip()
        cause = _why_unusable(cell) if is_error(cell) else cause
        return Problem(line.row, mapping.title(at), clipped(cell), cause)


def _up_to_the_last(row: list[str]) -> list[str]:
    last = max((at for at, cell in enumerate(row[:WIDTH]) if cell), default=0)
    return [cell.strip()[:200] for cell in row[: last + 1]]


def _why_unusable(cell: str) -> str:
    if cell == NO_VALUE:
        return "is a formula with no stored value; open the file in a spreadsheet and save it"
    return "is a spreadsheet's error; put it right there"


@words.remembered
def _is_a_day(written: str) -> bool:
    return bool(re.match(r"\d+[-/.]\d+[-/.]\d", written) or dates.readings(written))


@lru_cache(1024)
def _shared(marks: tuple[str, ...]) -> tuple[str, ...]:
    """One copy for the many lines that have the same."""
    return marks


@words.remembered
def _mark(cell: str) -> str:
    if not (cell := cell.strip()) or words.is_ditto(cell) or words.says(cell, "luck"):
        return ""
    return NUMBER if _DIGIT.search(cell) and not words.WORD.search(cell) else cell.casefold()
