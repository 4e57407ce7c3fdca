"""From a file's bytes to rows of text."""

import codecs
import csv
import io
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice

from ledger.importing import columns, workbook
from ledger.importing.problems import TooLarge, Unreadable

MAX_FILE_BYTES = 80 * 2**20
MAX_ROWS = 300_000
MAX_LINES = 2**20 + 1  # a spreadsheet may save every row that it has, blank or not
MAX_COLUMNS = 16_384
HEADER_WITHIN = 50

_DELIMITERS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32", "UTF-32"),
    (codecs.BOM_UTF32_BE, "utf-32", "UTF-32"),
    (codecs.BOM_UTF16_LE, "utf-16", "UTF-16"),
    (codecs.BOM_UTF16_BE, "utf-16", "UTF-16"),
    (codecs.BOM_UTF8, "utf-8-sig", "UTF-8"),
)

Row = tuple[int, list[str]]  # numbered from 1, as a spreadsheet shows it


@dataclass(frozen=True)
class Sheet:
    description: str
    cells: Callable[[], Iterable[list[str]]]
    name: str = ""

    def rows(self) -> Iterator[Row]:
        """The rows that are not blank. It can be called again."""
        for number, cells in enumerate(self.cells(), 1):
            if len(cells) > MAX_COLUMNS:
                raise TooLarge(f"Row {number} has more than {MAX_COLUMNS:,} columns.")
            if "".join(cells).strip():
                yield number, cells

    def header(self) -> tuple[int, Row | None]:
        """The early row that names the most columns we know, and how many it names."""
        best: tuple[int, Row | None] = (0, None)
        try:
            for row in islice(self.rows(), HEADER_WITHIN):
                if (known := columns.known_among(row[1])) > best[0]:
                    best = (known, row)
        except Unreadable:
            pass  # perhaps the wrong delimiter; the right one's fault is reported when it is read
        return best


def open_sheets(data: bytes) -> list[Sheet]:
    """A workbook's sheets, or a text file as its one sheet."""
    if workbook.is_workbook(data):
        return [
            Sheet(f"Workbook, sheet {name!r}", partial(iter, rows), name)
            for name, rows in workbook.read_sheets(data).items()
        ]
    text, encoding = decode(data)
    if max(text.count("\n"), text.count("\r")) > MAX_LINES:
        raise TooLarge(f"The file has more than {MAX_ROWS:,} rows.")
    early = text[:10_000]
    candidates = [
        Sheet(f"{encoding} text with {name}", partial(_split, text, delimiter))
        for delimiter, name in sorted(_DELIMITERS.items(), key=lambda entry: -early.count(entry[0]))
    ]
    return [max(candidates, key=lambda sheet: sheet.header()[0])]


def decode(data: bytes) -> tuple[str, str]:
    for codec, name in _likely_encodings(data):
        try:
            text = data.decode(codec).rstrip("\0\x1a")
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text, name
    raise Unreadable(
        "This is not CSV, TSV or XLSX: it is no text in UTF-8, UTF-16 or Windows-1252."
    )


def _likely_encodings(data: bytes) -> list[tuple[str, str]]:
    for mark, codec, name in _MARKS:
        if data.startswith(mark):
            return [(codec, name)]
    start = data[:200]
    if start.count(0) > len(start) // 4:
        return [
            ("utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be", "UTF-16")
        ]
    return [("utf-8", "UTF-8"), ("cp1252", "Windows-1252")]


def _split(text: str, delimiter: str) -> Iterator[list[str]]:
    # Hand-typed files pad after the delimiter. In ours, a note's leading space is the note's.
    padded = f'{delimiter} "' in text and "deal_id" not in text[:1000]
    # Strict, or a stray quote would silently swallow the rows after it.
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=padded, strict=True
    )
    number = 0
    try:
        for cells in reader:
            number += 1
            yield cells
    except csv.Error as error:
        cause = "is too long" if "field limit" in str(error) else "has a stray or unclosed quote"
        raise Unreadable(f"Row {number + 1} has a cell that {cause}.") from None
