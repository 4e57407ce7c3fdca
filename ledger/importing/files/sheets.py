"""A file's sheets, each as rows of text."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import islice

from ledger.importing import headers
from ledger.importing.files import workbook
from ledger.importing.files.text import MAX_RECORD_LENGTH, Text, records
from ledger.importing.headers import Row
from ledger.importing.problems import TooLarge, Unreadable

MAX_FILE_BYTES = 80 * 2**20
MAX_ROWS = 300_000
MAX_LINES = 2**20 + 1  # a spreadsheet may save every row that it has, blank or not
MAX_COLUMNS = 16_384
HEADER_WITHIN = 50
WIDTH = 100  # columns that can have a role

_DELIMITERS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}
# A line of a note, such as "Jan 3 - 7, 11" or "3/14/26 7 cards".
_NOTE = re.compile(r"(.{1,60}?)(?:\s[-–—]\s|:\s)(.*)|(\d+[-/.]\d\S{0,10})\s(.*)")


@dataclass(frozen=True)
class Sheet:
    description: str
    cells: Callable[[], Iterable[list[str]]]
    size: int  # about how many rows
    name: str = ""
    is_visible: bool = True

    def rows(self) -> Iterator[Row]:
        """The rows that are not blank. It can be called again."""
        for number, cells in enumerate(self.cells(), 1):
            if number > MAX_LINES:
                raise TooLarge(f"The file has more than {MAX_ROWS:,} rows.")
            if len(cells) > MAX_COLUMNS:
                raise TooLarge(f"Row {number} has more than {MAX_COLUMNS:,} columns.")
            if cells and "".join(cells).strip():
                yield number, cells

    @cached_property
    def early(self) -> list[Row]:
        """The rows among which the header is."""
        found: list[Row] = []
        # It may be the wrong delimiter. The right one's fault is reported when it is read.
        with suppress(Unreadable):
            found.extend(map(trimmed, islice(self.rows(), HEADER_WITHIN)))
        return found

    @cached_property
    def header(self) -> Row:
        return headers.find(self.early)

    @cached_property
    def dated_rows(self) -> int:
        return sum(headers.is_dated(cells) for _, cells in self.early)


def trimmed(row: Row) -> Row:
    return row[0], [cell.strip()[:200] for cell in row[1][:WIDTH]]


def open_sheets(data: bytes) -> list[Sheet]:
    """A workbook's sheets, or a text file as its one sheet."""
    if workbook.is_workbook(data):
        found = [
            Sheet(f"Workbook, sheet {tab.name!r}", tab.rows, tab.size, tab.name, tab.is_visible)
            for tab in workbook.open_tabs(data)
        ]
    else:
        text = Text.of(data)
        whole = Sheet(f"{text.encoding} text", list, data.count(b"\n"))
        found = [_clearest(_splittings(whole, text.lines, is_padded=b' "' in data))]
    return [_out_of_column_a(sheet) for sheet in found]


def _splittings(
    sheet: Sheet, lines: Callable[[], Iterable[str]], *, is_padded: bool
) -> Iterator[Sheet]:
    """The sheet that the lines make with each delimiter, the likeliest first."""
    start = "".join(line[:1000] for line in islice(lines(), HEADER_WITHIN))
    # Hand-typed files pad after the delimiter. In ours, a note's leading space is its own.
    padded = is_padded and "deal_id" not in start
    for mark in sorted(_DELIMITERS, key=start.count, reverse=True):
        if mark in start or mark == ",":
            cells = partial(lambda mark: records(lines(), mark, padded=padded), mark)
            description = f"{sheet.description} with {_DELIMITERS[mark]}"
            yield replace(sheet, description=description, cells=cells)
    yield replace(sheet, cells=lambda: map(_day_and_rest, lines()))


def _day_and_rest(line: str) -> list[str]:
    if len(line) > MAX_RECORD_LENGTH:
        raise TooLarge("A row is longer than 1 MB.")
    found = _NOTE.match(line := line.strip())
    return [part for part in found.groups() if part is not None] if found else [line]


def _clearest(sheets: Iterable[Sheet]) -> Sheet:
    return max(sheets, key=lambda sheet: (headers.known_among(sheet.header[1]), sheet.dated_rows))


def _out_of_column_a(sheet: Sheet) -> Sheet:
    """A spreadsheet that expects semicolons puts each line of a file with commas in one cell."""
    if 2 * sum(any(cells[1:]) for _, cells in sheet.early) >= len(sheet.early):
        return sheet

    def lines() -> Iterator[str]:
        return (";".join(cells).rstrip(";") + "\n" for cells in sheet.cells())

    return _clearest([sheet, *_splittings(sheet, lines, is_padded=True)])
