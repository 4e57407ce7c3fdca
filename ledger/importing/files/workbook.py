"""Reading a workbook's sheets as text, in a child process with little memory.

A few kilobytes can describe billions of cells. XLSX is read a row at a time. The reader of XLS and
ODS holds the whole rectangle that a sheet's cells span, so a stray cell far away is refused.
"""

import io
import json
import subprocess
import sys
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from itertools import repeat
from pathlib import Path
from typing import IO, NamedTuple

from ledger.importing.problems import TooLarge, Unreadable

MAX_UNPACKED_BYTES = 400 * 2**20
MAX_MEMORY_BYTES = 160 * 2**20
MAX_SECONDS = 240
DAMAGED, TOO_LARGE = 3, 4  # how the child exits
NO_VALUE = "#NO VALUE!"  # stands for a formula that was never worked out

_DAMAGED_MESSAGE = "The workbook is damaged, locked with a password or no spreadsheet."
_TOO_LARGE_MESSAGE = (
    "The workbook's sheets are too large to read. Clear any cell that is far from the rest, "
    "or save the deals as CSV."
)
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


class Tab(NamedTuple):
    name: str
    is_visible: bool
    size: int  # rows that are not blank
    rows: Callable[[], Iterator[list[str]]]


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def unpacked_size(file: IO[bytes]) -> int:
    """Of a ZIP's entries, or else of the file itself."""
    return sum(entry.file_size for entry in _entries(file)) or file.seek(0, io.SEEK_END)


def open_tabs(data: bytes) -> list[Tab]:
    """Their rows are held compressed."""
    names = {entry.filename for entry in _entries(io.BytesIO(data))}
    if any(name.endswith((".iwa", "/Index.zip")) or name == "index.xml" for name in names):
        raise Unreadable(
            "This is an Apple Numbers file. In Numbers choose File, Export To, "
            "and then CSV or Excel (XLSX). Import that."
        )
    if unpacked_size(io.BytesIO(data)) > MAX_UNPACKED_BYTES:
        raise TooLarge(f"The workbook unpacks to more than {MAX_UNPACKED_BYTES // 2**20} MB.")
    child = _convert(data, "xlsx" if "xl/workbook.xml" in names else "other")
    if child.returncode == DAMAGED:
        raise Unreadable(_DAMAGED_MESSAGE)
    if child.returncode:
        raise TooLarge(_TOO_LARGE_MESSAGE)
    archive = zipfile.ZipFile(io.BytesIO(child.stdout))
    tabs = enumerate(json.loads(archive.read("tabs")))
    return [Tab._make([*tab, partial(_rows, archive, str(place))]) for place, tab in tabs]


def _entries(file: IO[bytes]) -> list[zipfile.ZipInfo]:
    file.seek(0)
    if file.read(len(_ZIP)) != _ZIP:
        return []
    try:
        with zipfile.ZipFile(file) as archive:
            return archive.infolist()
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise Unreadable(_DAMAGED_MESSAGE) from None


def _convert(data: bytes, reader: str) -> subprocess.CompletedProcess[bytes]:
    try:
        return subprocess.run(  # noqa: S603 - a fixed command; the file goes in as data
            [sys.executable, "-m", "ledger.importing.files._convert", reader],
            cwd=Path(__file__).parents[3],
            input=data,
            capture_output=True,
            timeout=MAX_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise TooLarge(_TOO_LARGE_MESSAGE) from None


def _rows(archive: zipfile.ZipFile, entry: str) -> Iterator[list[str]]:
    with archive.open(entry) as lines:
        for line in lines:
            blank_rows, cells = json.loads(line)
            yield from repeat([], blank_rows)
            yield cells
