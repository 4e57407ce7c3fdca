"""The stretches of the calendar that History and a club's standings cover."""

from datetime import date, timedelta
from typing import NamedTuple

KINDS = ("week", "month", "season")
_MONTHS = {"month": 1, "season": 3, "year": 12}


class Period(NamedTuple):
    kind: str
    first: date
    last: date


def around(day: date, kind: str) -> Period:
    """A week runs from Monday, and a season is a quarter of the year.

    >>> [f"{each.first} {each.last}" for each in (around(date(2026, 12, 29), k) for k in KINDS)]
    ['2026-12-28 2027-01-03', '2026-12-01 2026-12-31', '2026-10-01 2026-12-31']
    """
    if kind == "week":
        monday = day - timedelta(days=day.weekday())
        return Period(kind, monday, monday + timedelta(days=6))
    start = (day.month - 1) // _MONTHS[kind] * _MONTHS[kind]
    years, end = divmod(start + _MONTHS[kind], 12)
    following = date(day.year + years, end + 1, 1)
    return Period(kind, date(day.year, start + 1, 1), following - timedelta(days=1))
