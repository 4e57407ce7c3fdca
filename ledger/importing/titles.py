"""The rows of a sheet that are neither deals nor their totals, and the amounts in them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from ledger.importing.cells import dates, words
from ledger.importing.cells.figures import figure_in

_AMOUNT = re.compile(
    r"(?<![\w.,])((?:(?<!\S)[-−(] ?(?=[$€£])|[-−(])?[$€£]? ?[-−]?\d(?:[\d.,]*\d)?\)?)"
    r"(?: ?(?:(?P<cents>¢|(?:cents?|ct|c|p)\b)|[$€£](?!\d))|(?!\w))",
    re.IGNORECASE,
)
_RULES = re.compile(r"(?i)\b(?:draw|turn|passes)\W*[13]\b|\b(?:[13]|52)[ -](?:card|pass)")
_YEARS = re.compile(r"(?<![$€£−-])\b(?:19|20)\d\d\b(?:\s*[-–/]\s*\d+)*(?![.,]\d)")


@dataclass(frozen=True)
class Title:
    """A title, a heading, a label with its figure, or a row of a box."""

    row: int
    cells: list[str]
    is_below: bool  # the header, in the deals' own columns
    follows: int  # so many lines

    @cached_property
    def text(self) -> str:
        return ", ".join(filter(None, self.cells))

    @property
    def name(self) -> str:
        """Its text, if that could be a player's name."""
        text = self.text.rstrip(":")
        is_known = "," in text or words.says(text, "harmless", "total", "statistic")
        return text if words.could_be_a_name(text) and not is_known else ""

    @cached_property
    def amounts(self) -> list[int]:
        """Those that are marked as money, or else its numbers, but for dates and rules."""
        cells = (cell for cell in self.cells if not dates.is_date(cell))
        text = _RULES.sub("", ", ".join(cells))
        if not words.says(text, "opening"):
            text = _YEARS.sub("", text)
        found = list(_AMOUNT.finditer(text))
        marked = [each for each in found if each["cents"] or words.names_money(each[0])]
        read = ((figure_in(_balanced(each[1])), each["cents"]) for each in marked or found)
        return [cents // (100 if is_in_cents else 1) for cents, is_in_cents in read if cents]

    @property
    def has_money(self) -> bool:
        text = self.text
        is_marked = words.says(text, "stakes", "opening") or re.search(r"[$€£¢]|\d\d/\d", text)
        has_a_figure = any(figure_in(cell) and not words.WORD.search(cell) for cell in self.cells)
        return bool(self.amounts and (is_marked or has_a_figure)) or words.says(text, "price")


def opening_in(titles: Iterable[Title]) -> int | None:
    """A figure such as "Starting bankroll, 500"."""
    found = (each.amounts for each in titles if words.says(each.text, "opening"))
    return next((amounts[-1] for amounts in found if amounts), None)


def _balanced(amount: str) -> str:
    """Brackets make a loss only if they hold the amount alone."""
    return amount if amount.startswith("(") and amount.endswith(")") else amount.strip("()")
