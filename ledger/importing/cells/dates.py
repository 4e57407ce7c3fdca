"""Dates and times in their usual spellings."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, time, timedelta
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from ledger.importing.cells.calendar import month_named, weekdays_named
from ledger.importing.cells.words import WORD, remembered

ORDERS = {"dmy": "day first", "mdy": "month first", "ymd": "year first"}

_JOINING = re.compile(
    r"(?i)\b(?:the|of|le|den|der|el|del?|il|di)\b|-feira|(?<=\d)(?:st|nd|rd|th|er|ste|de|e|[º°ª])(?!\w)"
)
_NUMERIC = re.compile(
    r"(\d{1,4}) ?(?P<mark>[-/. ]) ?(\d\d?)(?:(?: ?(?P=mark) ?| (?=\d{4}))(\d{1,4}))?", re.ASCII
)
_SERIAL = re.compile(r"([2-7]\d{4})(?:[.,](\d+))?", re.ASCII)  # days since 1899, as Excel counts
_RANGE = re.compile(r" \d+ ?- ?\d")  # as in Jan 10 - 12
_CLOCK = (
    r"(?P<hour>\d{1,2})(?::(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,]\d+)?)?|(?=\s*[ap]\.? ?m\b))"
    r"\s*(?:(?P<half>[ap])\.? ?m\.?)?\s*"
    r"(?:(?:utc|gmt)?(?P<offset>[+-]\d\d(?::?\d\d)?)|(?P<utc>z|utc|gmt))?"
)
_TIME = re.compile(_CLOCK, re.IGNORECASE)
_TRAILING_TIME = re.compile(rf"(?:(?<=\d)T|,?\s+(?:at\s+)?){_CLOCK}$", re.IGNORECASE)
_LEAP_YEAR = 2000  # stands in for a missing year, so that 29 February is a day
_NOT_A_DATE = "is not a date such as 2026-01-17 or Jan 17, 2026"


class Form(Enum):
    STORED = auto()  # year first, as a spreadsheet holds a date that it has understood
    NUMBERS = auto()  # open to order
    SPELLED = auto()


class Written(NamedTuple):
    """As much of a day as a cell gives."""

    year: int | None
    month: int | None
    day: int
    form: Form

    def filled(self) -> date:
        return date(_LEAP_YEAR if self.year is None else self.year, self.month or 1, self.day)


@remembered
def split(text: str) -> tuple[str, str]:
    """A cell's date, and its time if it has one."""
    text = " ".join(text.lstrip("'").split())
    if (serial := _SERIAL.fullmatch(text)) and serial[2]:
        seconds = min(round(float("0." + serial[2]) * 86400), 86399)
        return serial[1], str(timedelta(seconds=seconds)) if seconds else ""
    found = _TRAILING_TIME.search(text)
    return (text[: found.start()], text[found.start("hour") :]) if found else (text, "")


@lru_cache(4096)
def read(text: str, order: str | None) -> Written:
    """Every word and number must be used. Raises ValueError with the cause.

    >>> read("lundi 5 janv. 26", None)[:3], read("5.1.", "dmy")[:3]
    ((2026, 1, 5), (None, 1, 5))
    """
    if serial := _SERIAL.fullmatch(text):
        day = date(1899, 12, 30) + timedelta(days=int(serial[1]))
        return Written(day.year, day.month, day.day, Form.STORED)
    text = re.sub(r"^((?:19|2[01])\d\d)(\d\d)(\d\d)$", r"\1-\2-\3", _JOINING.sub(" ", text))
    names, numbers = WORD.findall(text), re.findall(r"\d+", text)
    weekdays = [name for name in names if weekdays_named(name)]
    # "mar" is Tuesday in three languages, and March in most.
    weekdays.sort(key=lambda name: bool(month_named(name)))
    if weekdays and (len(names) > 1 or len(numbers) > 2 or not month_named(weekdays[0])):
        names.remove(weekdays[0])
        text = text.replace(weekdays[0], "", 1)
    text = " ".join(text.split()).strip(" ,.()")
    written = _spelled(text, names, numbers) if names else _in_numbers(text, order or "dmy")
    try:
        written.filled()
    except ValueError:
        how = f", read {ORDERS[order or 'dmy']}" * (written.form is Form.NUMBERS)
        raise ValueError(f"is not a day of the calendar{how}") from None
    return written


def _in_numbers(text: str, order: str) -> Written:
    if re.fullmatch(r"[0-9][0-9]?", text):
        return Written(None, None, int(text), Form.SPELLED)
    if not (found := _NUMERIC.fullmatch(text)):
        raise ValueError(_NOT_A_DATE)
    numbers = [each for each in found.group(1, 3, 4) if each]
    form = Form.STORED if len(numbers[0]) == 4 else Form.NUMBERS
    letters = "ymd" if form is Form.STORED else order
    if len(numbers) == 2:
        letters = order.replace("y", "")
    part = dict(zip(letters, numbers, strict=True))
    return Written(_year(part.get("y")), int(part["m"]) or 13, int(part["d"]), form)


def _spelled(text: str, names: list[str], numbers: list[str]) -> Written:
    month = month_named(names[0]) if len(names) == 1 else None
    is_plain = re.fullmatch(r"[\w ./,'’-]+", text) and not _RANGE.search(text)
    if not (month and is_plain and 1 <= len(numbers) <= 2):
        raise ValueError(_NOT_A_DATE)
    day, *year = numbers[::-1] if len(numbers[0]) == 4 else numbers
    if len(day) > 2:
        raise ValueError("needs a day, a month and a year")
    return Written(_year(*year), month, int(day), Form.SPELLED)


def _year(digits: str | None = None) -> int | None:
    if digits is None:
        return None
    if not re.fullmatch(r"\d\d|[1-9]\d{3}", digits):
        raise ValueError(_NOT_A_DATE)
    return full_year(int(digits))


def full_year(year: int) -> int:
    """Two digits mean 1970 to 2069, however the date is written."""
    return year if year > 99 else year + (2000 if year < 70 else 1900)


def readings(cell: str) -> dict[str, Written]:
    """What each order would make of the cell."""
    found = {}
    for order in ORDERS:
        with suppress(ValueError):
            found[order] = read(split(cell)[0], order)
    return found


@remembered
def is_date(cell: str) -> bool:
    """Whether it is a date wherever it stands, perhaps with no year. A bare number is not."""
    is_a_number = re.fullmatch(r"\d{1,7}(?:[.,]\d+)?|\d\d? \d\d?(?: \d\d?)?", cell.strip())
    return not is_a_number and any(each.month for each in readings(cell).values())


def possible_orders(cells: Iterable[str]) -> tuple[list[str], str]:
    """The orders that fit the most dates. If several remain, also a date on which they differ."""
    texts = dict.fromkeys(split(cell)[0] for cell in cells if not re.match(r"\d{4}-", cell))
    days = {
        text: {order: each.filled() for order, each in found.items()}
        for text, found in zip(texts, map(readings, texts), strict=True)
        if any(each.form is Form.NUMBERS for each in found.values())
    }
    if not days:
        return [], ""
    by_order = {order: [each[order] for each in days.values() if order in each] for order in ORDERS}
    most = max(map(len, by_order.values()))
    orders = [order for order, fitting in by_order.items() if len(fitting) == most]
    if len(orders) > 1 and "ymd" in orders:
        # 26-01-05 is rare enough to be a doubt only where it would scatter the dates less.
        span = {order: max(by_order[order]) - min(by_order[order]) for order in orders}
        if span.pop("ymd") >= min(span.values()):
            orders.remove("ymd")
    for cell, each in days.items():
        if len({each[order] for order in orders if order in each}) > 1:
            return orders, cell
    return orders[:1], ""


def is_a_time(text: str) -> bool:
    with suppress(ValueError):
        return bool(read_time(text))
    return False


@remembered
def read_time(text: str) -> time:
    text = " ".join(text.split()).removesuffix(" Uhr").removesuffix(" uur")
    found = _TIME.fullmatch(re.sub(r"^(\d\d?)[.hu](?=[0-5]\d\b)(?<!^0\.)", r"\1:", text))
    if not found:
        raise ValueError("is not a time such as 19:30 or 7:30 pm")
    hour = int(found["hour"])
    if found["half"] and hour <= 12:
        hour = hour % 12 + 12 * (found["half"].lower() == "p")
    written = f"{hour:02}:{found['minute'] or '00'}:{found['second'] or '00'}"
    try:
        # A file's date is kept as written, so here Z is an offset like any other.
        return time.fromisoformat(written + ("Z" if found["utc"] else found["offset"] or ""))
    except ValueError:
        raise ValueError("is not a time of day") from None
