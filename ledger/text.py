"""What people's names and notes may hold."""

import re
import unicodedata

MAX_NAME, MAX_NOTE = 60, 1000

_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]")
_BREAKS = re.compile(r"[\t\r\n]")


def check_text(text: str, longest: int, *, lines: bool = False) -> str:
    """The text as it will be stored. Raises ValueError with the cause."""
    if not lines:
        text = text.strip()
        if text and all(unicodedata.category(letter) in ("Cf", "Zs") for letter in text):
            raise ValueError("has no visible character")
    if len(text) > longest:
        raise ValueError(f"is too long: the limit is {longest} characters")
    if found := _CONTROL.search(text) or (not lines and _BREAKS.search(text)):
        raise ValueError(f"contains the control character U+{ord(found[0]):04X}")
    return text
