"""Counts and money as people write them. Each reader raises ValueError with the cause."""

import re
import unicodedata
from decimal import Decimal

from ledger.importing.cells import words
from ledger.importing.cells.words import remembered
from ledger.money import format_money, parse_money
from ledger.stakes import MAX_STAKE_CENTS

_COUNT = re.compile(
    r"'?([+-]?[0-9]{1,9})(?:[.,]0{1,2}|\.0{4,})?(?: ?/ ?52)?(?:\s*[ck]a+r[dt][a-z]{0,2})?",
    re.IGNORECASE,
)
_SEVERAL_COUNTS = re.compile(r"\d\d?(?:(?:\s+|,\s+|\s*[;+]\s*)\d\d?){1,99}|\d\d?(?:,\d\d?){2,99}")
_ERROR = re.compile(r"#[¡¿]?[A-Z][A-Z/0 ]+[!?]|#N/?[ABDV]|Err:\d+|###+")


def is_blank(cell: str) -> bool:
    """People write a dash where there is no result."""
    return cell in ("", "-", "–", "—")


def is_error(cell: str) -> bool:
    """Such as #REF! or #N/A, in any language."""
    return bool(_ERROR.fullmatch(cell))


def count(text: str) -> int:
    if not (found := _COUNT.fullmatch(text.replace("\N{MINUS SIGN}", "-"))):
        raise ValueError("is not a whole number of cards")
    return int(found[1])


def counts_in(cell: str) -> list[str]:
    """The counts of a cell that may hold several.

    >>> counts_in("7, 11"), counts_in("7,00")
    (['7', '11'], ['7,00'])
    """
    is_several = not cell.isdigit() and _SEVERAL_COUNTS.fullmatch(cell)
    return re.findall(r"\d+", cell) if is_several else [cell]


def money(text: str) -> int:
    text = unicodedata.normalize("NFKC", text)
    if re.fullmatch(r"-?[0-9]\.[0-9]{1,15}E[+-][0-9]{2}", text, re.IGNORECASE):
        text = f"{Decimal(text):.6f}"
    # Accounting format writes zero as a dash.
    return 0 if re.fullmatch(r"[$€£\s]*[-–—][$€£\s]*", text) else parse_money(text.lstrip("'"))


def stake(text: str) -> int:
    if re.fullmatch(r"\D*\d{1,3}[.,]\d{3}\D*", text):
        raise ValueError("could be thousands or decimals; write it with two decimals")
    cents = abs(money(text))  # some people write the buy-in as money going out
    if cents > MAX_STAKE_CENTS:
        raise ValueError(f"is above the limit of {format_money(MAX_STAKE_CENTS, signed=False)}")
    return cents


def flag(text: str) -> bool:
    if (found := words.flag_of(text)) is None:
        raise ValueError("is neither yes nor no")
    return found


@remembered
def figure_in(cell: str) -> int | None:
    """The cell's number in hundredths, be it money, a count or several, with a word or without."""
    sign, bare = words.sign_within(cell.strip())
    if len(words.WORD.findall(bare)) > 2 or not re.search(r"\d", bare):
        return None
    bare = words.WORD.sub("", bare).strip(" #:.").removesuffix("/52")
    try:
        return sum(map(money, counts_in(bare))) * (sign or 1)
    except ValueError:
        return None
