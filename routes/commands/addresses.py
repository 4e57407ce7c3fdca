"""The site's address: noted by `serve` for the other commands, and drawn for a phone to scan."""

import io
import re
import sys
from contextlib import suppress
from pathlib import Path

import segno

from services.storage import files

FILE = "fiftytwo.address"
_SITE = re.compile(
    r"https?://(?:[\w.-]{1,253}|\[[0-9a-f:.]{2,45}\])(?::([0-9]{1,5}))?", re.IGNORECASE
)


def record(data_dir: Path, url: str) -> None:
    """Note where the site is served. Failing to, as on a full disk, must not stop the server."""
    with suppress(OSError), files.replacing(data_dir / FILE) as note:
        note.write_text(f"{url}\n", encoding="utf-8")


def recorded(data_dir: Path) -> str | None:
    """The address that `serve` last noted in this folder, if any."""
    try:
        return site((data_dir / FILE).read_text(encoding="utf-8"))
    except (OSError, UnicodeError):
        return None


def site(text: str) -> str | None:
    """The text as a site's address, ready for a path to be added, or None if it is not one."""
    found = _SITE.fullmatch(text.strip().rstrip("/"))
    return found[0] if found and 0 < int(found[1] or 80) <= 65535 else None


def scannable(url: str) -> str:
    """The address as a QR code, to print on a terminal."""
    picture = io.StringIO()
    # Half blocks make a smaller picture, but only a UTF-8 terminal can print them.
    compact = sys.stdout.encoding.lower() == "utf-8"
    segno.make(url).terminal(picture, border=2, compact=compact)
    return picture.getvalue()
