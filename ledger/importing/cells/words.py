"""Looking a cell's words up in words.toml."""

import re
import tomllib
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache
from importlib.resources import files
from typing import TypeVar

Meaning = TypeVar("Meaning")

_LONGEST = 200  # of a cell, so much is read for its meaning
_MARKS = {"+": 1, "↑": 1, "▲": 1, "-": -1, "−": -1, "↓": -1, "▼": -1}
_DITTO_MARKS = {'"', "''", "〃", "“", "”", "„", "dito"}  # with a capital, Dito is a name
WORD = re.compile(r"[^\W\d_]+")

_FILE = tomllib.loads(files("ledger.importing").joinpath("words.toml").read_text("utf-8"))
HEADERS, LISTS = (
    {name: re.split(r",\s+", listed) for name, listed in _FILE[part].items()}
    for part in ("headers", "words")
)


def remembered(read: Callable[[str], Meaning]) -> Callable[[str], Meaning]:
    """A long history repeats few words and figures. The cache never holds a long cell."""
    cached = lru_cache(4096)(read)
    return lambda text: cached(text[:_LONGEST])


@remembered
def plain(text: str) -> str:
    """Without case, accents or punctuation."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    kept = "".join(each for each in letters if not unicodedata.combining(each))
    return " ".join(re.findall(r"[^\W_]+", kept))


@cache
def pattern(*lists: str) -> re.Pattern[str]:
    phrases = sorted((phrase for name in lists for phrase in LISTS[name]), key=len, reverse=True)
    return re.compile(rf"\b(?:{'|'.join(phrases)})\b")


def says(text: str, *lists: str) -> bool:
    """Whether the text has a word from one of these lists.

    >>> says("Grand TOTAL:", "total"), says("totally", "total")
    (True, False)
    """
    return bool(pattern(*lists).search(plain(text)))


def is_only(text: str, *lists: str) -> bool:
    return bool(pattern(*lists).fullmatch(plain(text)))


def is_ditto(cell: str) -> bool:
    return cell in _DITTO_MARKS or cell.lower() in ("ditto", "same", "idem")


def names_money(text: str) -> bool:
    return says(text, "money") or any(mark in text for mark in "$€£")


def could_be_a_name(text: str) -> bool:
    is_capitalised = text.istitle() or text.isupper()
    return is_capitalised and len(text.split()) <= 3 and not re.search(r"\d", text)


@remembered
def sign_of(text: str) -> int | None:
    """1 for a word such as Win or up, and -1 for one such as Loss or down."""
    return _MARKS.get(text) or is_only(text, "up") - is_only(text, "down") or None


@remembered
def flag_of(text: str) -> bool | None:
    word = re.sub(r"[.,]0+$", "", text)
    if is_only(word, "yes", "no") and not text.startswith("-"):
        return is_only(word, "yes")
    sign = 1 if text == "✓" else sign_of(text)
    return None if sign is None else sign > 0


def sign_within(amount: str) -> tuple[int | None, str]:
    """The sign that a word in the cell gives, and the cell without it.

    >>> sign_within("lost $17")
    (-1, '$17')
    """
    for word in WORD.findall(amount[:60]):
        if sign := sign_of(word):
            return sign, amount.replace(word, "", 1).strip(" :")
    return None, amount
