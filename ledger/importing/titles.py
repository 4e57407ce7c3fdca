"""The rows of a sheet that are neither deals nor their totals, and the amounts in them."""

import re
from dataclasses import dataclass
from functools import cached_property

from ledger.importing.cells import dates, words
from ledger.importing.cells.figures import figure_in
from ledger.importing.headers import role_named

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

    def cell(self, at: int) -> str:
        return "".join(self.cells[at : at + 1])

    @property
    def label(self) -> str:
        """Its first words, up to any figure."""
        return re.split(r"[\d$€£,]", self.text)[0]

    @property
    def name(self) -> str:
        """Its text, if that could be a player's name, as in "Ann" or "Ann's games"."""
        name = re.sub(r"['’]s\b.*|:$", "", self.label)
        is_known = self.label != self.text or words.says(name, "harmless", "total", "statistic")
        return name if words.WORD.match(name) and not (is_known or name.split()[3:]) else ""

    @property
    def opening(self) -> int | None:
        """The amount of a title such as "Starting bankroll, 500"."""
        is_one = words.says(self.text, "opening") or (
            role_named(self.label) == "running" and not self.follows
        )
        return self.first_amount if is_one and self.amounts else None

    @property
    def first_amount(self) -> int:
        return -abs(self.amounts[0]) if words.says(self.text, "down") else self.amounts[0]

    @cached_property
    def amounts(self) -> list[int]:
        """Those that are marked as money, or else its numbers, but for dates and rules."""
        cells = [cell for cell in self.cells if cell and not dates.is_date(cell)]
        bare = [cell for cell in cells if not words.WORD.search(cell)]
        text = _RULES.sub(
            "", ", ".join(bare if bare and words.says(self.text, "opening") else cells)
        )
        if not words.says(self.text, "opening"):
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


def _balanced(amount: str) -> str:
    """Brackets make a loss only if they hold the amount alone."""
    return amount if amount.startswith("(") and amount.endswith(")") else amount.strip("()")
