"""The child process that turns a workbook into a ZIP of its sheets' rows.

An entry is a sheet, with a line of JSON for each row that is not blank: how many blank rows came
before it, and its cells. The entry `tabs` has each sheet's name, visibility and size.
"""

import io
import json
import resource
import sys
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime, time, timedelta
from functools import cache
from itertools import chain, islice, repeat
from pathlib import Path
from typing import Any

from ledger.importing.files.workbook import (
    DAMAGED,
    MAX_MEMORY_BYTES,
    MAX_UNPACKED_BYTES,
    NO_VALUE,
    TOO_LARGE,
)

MAX_SPAN = 2**30  # rows times columns

Rows = Iterable[Iterable[object]]
Sheets = Iterator[tuple[str, bool, Rows]]  # each with its name, and whether it is visible


def _xls_or_ods(data: bytes) -> Sheets:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum  # noqa: PLC0415 - one is used

    _limit_memory()
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    for each in book.sheets_metadata:
        sheet = book.get_sheet_by_name(each.name)
        # Its rows are counted from the top of the sheet, but their cells from the first in use.
        margin = sheet.start[1] if sheet.start else 0
        rows = (chain(repeat("", margin), row) for row in sheet.iter_rows()) if sheet.start else ()
        yield each.name, each.visible == SheetVisibleEnum.Visible, rows
        del sheet, rows


def _xlsx(data: bytes) -> Sheets:
    for unwanted in ("numpy", "PIL"):  # openpyxl would load their 20 MB for nothing
        sys.modules[unwanted] = None  # type: ignore[assignment]
    from openpyxl import load_workbook  # noqa: PLC0415
    from openpyxl.cell.read_only import EMPTY_CELL  # noqa: PLC0415

    @cache
    def book(*, values: bool) -> Any:
        return load_workbook(io.BytesIO(data), read_only=True, data_only=values)

    def cells(name: str, *, values: bool) -> Iterator[Any]:
        sheet = book(values=values)[name]
        sheet.reset_dimensions()  # or every row would be as wide as the widest
        yield from sheet.iter_rows()

    def rows(name: str) -> Rows:
        """Only a second reading, of the formulas, tells a blank from a formula with no value."""
        formulas, passed = cells(name, values=False), 0
        for number, row in enumerate(cells(name, values=True)):
            found = [cell.value for cell in row]
            blanks = [at for at, cell in enumerate(row) if cell.value is None]
            if blanks := [
                at for at in blanks if row[at] is not EMPTY_CELL and row[at].data_type == "n"
            ]:
                written, passed = next(islice(formulas, number - passed, None)), number + 1
                for at in blanks:
                    found[at] = NO_VALUE if written[at].data_type == "f" else None
            yield found

    _limit_memory()
    for sheet in book(values=True).worksheets:
        yield sheet.title, sheet.sheet_state == "visible", rows(sheet.title)


def _limit_memory() -> None:
    with suppress(OSError, ValueError):  # macOS has no such limit; the timeout still holds
        in_use = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (in_use + MAX_MEMORY_BYTES,) * 2)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def _as_text(cell: object) -> str:
    if isinstance(cell, float):
        # Never exactly three places, or the point in 1.234 could pass for a thousands mark.
        text = f"{cell:.6f}".rstrip("0").removesuffix(".")
        return text + "0" * (text[-4:-3] == ".")
    if isinstance(cell, timedelta):
        return str(timedelta(seconds=round(cell.total_seconds())))
    if isinstance(cell, datetime) and cell.time() == time():
        return str(cell.date())
    return "" if cell is None else str(cell)


def _lines(rows: Rows) -> Iterator[bytes]:
    last = 0
    for number, row in enumerate(rows, 1):
        cells = list(map(_as_text, row))
        while cells and not cells[-1]:
            cells.pop()
        if number * max(len(cells), 2**9) > MAX_SPAN:
            sys.exit(TOO_LARGE)
        if cells:
            yield json.dumps([number - last - 1, cells]).encode() + b"\n"
            last = number


def _write(sheets: Sheets) -> None:
    tabs: list[tuple[str, bool, int]] = []
    written = 0
    with zipfile.ZipFile(sys.stdout.buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, is_visible, rows in sheets:
            size = 0
            with archive.open(str(len(tabs)), "w") as entry:
                for line in _lines(rows):
                    size, written = size + 1, written + len(line)
                    # One long text can stand in a million cells.
                    if len(line) > 2**22 or written > MAX_UNPACKED_BYTES:
                        sys.exit(TOO_LARGE)
                    entry.write(line)
            tabs.append((name, is_visible, size))
        archive.writestr("tabs", json.dumps(tabs))


if __name__ == "__main__":
    try:
        _write((_xlsx if sys.argv[1] == "xlsx" else _xls_or_ods)(sys.stdin.buffer.read()))
    except Exception as error:  # noqa: BLE001 - a damaged file can fail anywhere in its reader
        sys.exit(TOO_LARGE if isinstance(error, MemoryError) or "limit" in str(error) else DAMAGED)
