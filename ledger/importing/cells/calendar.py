"""The names of months and weekdays in the languages that sheets are read in, from Babel."""

import re
from datetime import date
from functools import cache

from babel.dates import get_day_names, get_month_names

from ledger.importing.cells.words import plain, remembered

_LOCALES = ("en", "fr", "de", "de_AT", "es", "it", "pt", "nl")


@cache
def _months() -> dict[str, int]:
    return {
        plain(name): number
        for locale in _LOCALES
        for width in ("wide", "abbreviated")
        for number, name in get_month_names(width, locale=locale).items()
    }


@cache
def _weekdays() -> set[tuple[str, int]]:
    return {
        (plain(name).split()[0], number)
        for locale in _LOCALES
        for width in ("wide", "abbreviated", "short")
        for number, name in get_day_names(width, locale=locale).items()
    }


@remembered
def month_named(text: str) -> int | None:
    """The month with this name, if only one has it or is shortened to it, as in févr. or Mrz."""
    word, months = plain(text[:20]), _months()
    if word in months or len(word) < 3 or not word.isalpha():
        return months.get(word)
    is_contracted = not re.search("[aeiou]", word)
    shortened = re.compile(".*".join(word) if is_contracted else word)
    found = {number for name, number in months.items() if shortened.match(name)}
    return found.pop() if len(found) == 1 else None


@remembered
def weekdays_named(text: str) -> set[int]:
    """Those that it names or shortens in any language. Monday is 0."""
    word = plain(text[:20]).removesuffix(" feira")
    return {n for name, n in _weekdays() if name == word or (word[2:] and name.startswith(word))}


def describes(text: str, day: date | None) -> bool:
    """Whether it is that day's weekday or month. Sam and Jan are also names."""
    return bool(day and (day.weekday() in weekdays_named(text) or day.month == month_named(text)))
