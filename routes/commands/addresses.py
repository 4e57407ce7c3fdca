"""The site's address: noted by `serve` for the other commands, and drawn for a phone to scan."""

import io
import sys
from contextlib import suppress
from pathlib import Path

import segno

from services.storage import files

FILE = "fiftytwo.address"


def record(data_dir: Path, url: str) -> None:
    """Note where the site is served. Failing to, as on a full disk, must not stop the server."""
    with suppress(OSError), files.replacing(data_dir / FILE) as note:
        note.write_text(f"{url}\n", encoding="utf-8")


def recorded(data_dir: Path) -> str | None:
    """The address that `serve` last noted in this folder, if any."""
    try:
        return (data_dir / FILE).read_text(encoding="utf-8").strip() or None
    except (OSError, UnicodeError):
        return None


def scannable(url: str) -> str:
    """The address as a QR code, to print on a terminal."""
    picture = io.StringIO()
    # Half blocks make a smaller picture, but only a UTF-8 terminal can print them.
    compact = sys.stdout.encoding.lower() == "utf-8"
    segno.make(url).terminal(picture, border=2, compact=compact)
    return picture.getvalue()
