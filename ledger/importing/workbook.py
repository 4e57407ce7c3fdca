"""Reading a workbook's sheets as text, in a child process with little memory.

A few kilobytes of XLSX can describe billions of cells, and the reader would try to hold them all.
"""

import io
import json
import resource
import subprocess
import sys
import zipfile
from contextlib import suppress
from datetime import timedelta
from pathlib import Path

from ledger.importing.problems import TooLarge, Unreadable

MAX_UNPACKED_BYTES = 400 * 2**20
MAX_MEMORY_BYTES = 2 * 2**30
MAX_SECONDS = 60
_DAMAGED = 3
_DAMAGED_MESSAGE = "The workbook is damaged, locked with a password or no spreadsheet."
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def read_sheets(data: bytes) -> dict[str, list[list[str]]]:
    if data.startswith(_ZIP) and _unpacked_size(data) > MAX_UNPACKED_BYTES:
        raise TooLarge(f"The workbook unpacks to more than {MAX_UNPACKED_BYTES // 2**20} MB.")
    too_large = TooLarge("The workbook's sheets are too large to read. Save the deals as CSV.")
    try:
        child = subprocess.run(  # noqa: S603 - a fixed command; the file goes in as data
            [sys.executable, "-m", __name__],
            cwd=Path(__file__).parents[2],
            input=data,
            capture_output=True,
            timeout=MAX_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise too_large from None
    if child.returncode:
        raise Unreadable(_DAMAGED_MESSAGE) if child.returncode == _DAMAGED else too_large
    sheets: dict[str, list[list[str]]] = json.loads(child.stdout)
    return sheets


def _unpacked_size(data: bytes) -> int:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return sum(entry.file_size for entry in archive.infolist())
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise Unreadable(_DAMAGED_MESSAGE) from None


def _as_text(cell: object) -> str:
    if isinstance(cell, float):
        # Never exactly three places, or the point in 1.234 could pass for a thousands mark.
        text = f"{cell:.6f}".rstrip("0").removesuffix(".")
        return text + "0" * (text[-4:-3] == ".")
    if isinstance(cell, timedelta):
        return str(timedelta(seconds=round(cell.total_seconds())))
    return str(cell)


def _convert() -> None:
    from python_calamine import CalamineError, CalamineWorkbook  # noqa: PLC0415 - only the child

    with suppress(ValueError):  # macOS has no such limit; the timeout still holds
        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
        sheets = {
            name: [
                [_as_text(cell) for cell in row]
                for row in book.get_sheet_by_name(name).to_python(skip_empty_area=False)
            ]
            for name in book.sheet_names
        }
    except CalamineError as error:
        if "limit" in str(error):  # its own, on cells
            raise
        sys.exit(_DAMAGED)
    sys.stdout.write(json.dumps(sheets))


if __name__ == "__main__":
    _convert()
