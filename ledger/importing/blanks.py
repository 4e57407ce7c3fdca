"""Filling in the names and stakes that a sheet writes once."""

from collections import defaultdict
from contextlib import suppress

from ledger.importing.cells import words
from ledger.importing.deals import DealReader
from ledger.importing.mapping import Mapping
from ledger.importing.problems import BadCell

_WRITTEN_ONCE = ("player", "game", "rules", "buy_in", "per_card")
_WITH_THE_DATE = (*_WRITTEN_ONCE, "session", "source")  # as merged cells beside a merged date are


class Blanks:
    """People write a name or a stake only when it changes, or only when it is not the usual.

    A column that begins blank is of the second kind.
    """

    def __init__(self, mapping: Mapping, reader: DealReader) -> None:
        self._choices, self._reader = mapping.choices, reader
        self.roles = [role for role in _WITH_THE_DATE if role in mapping.at]
        self._above: dict[str, str] = {}
        self._of_the_day: dict[str, str] = {}
        self._never_filled = {"session", "source", *(self.roles if mapping.is_our_export else ())}
        self.doubted: defaultdict[str, list[int]] = defaultdict(list)  # rows, by role

    def fill(self, number: int, cells: dict[str, str], *, is_dated: bool) -> None:
        """Note each blank that would make another deal, were it filled. Raises BadCell."""
        for role in self.roles:
            if role in cells and words.is_ditto(cells[role]) and not self._is_a_name(role, cells):
                if role not in self._above:
                    raise BadCell(role, "repeats the cell above it, and there is none")
                cells[role] = self._above[role]
            elif role not in cells and not is_dated and role in self._of_the_day:
                cells[role] = self._of_the_day[role]
            if role in cells:
                self._above[role] = cells[role]
            elif role not in self._above:
                self._never_filled.add(role)
        for role in self._above.keys() - cells.keys() - self._never_filled:
            if self._choices.blank_cells == "above":
                cells[role] = self._above[role]
            elif not self._choices.blank_cells and self._matters(role, cells):
                self.doubted[role].append(number)
        kept = self.roles if is_dated else self._of_the_day
        self._of_the_day = {role: cells[role] for role in kept if role in cells}

    def _is_a_name(self, role: str, cells: dict[str, str]) -> bool:
        return cells[role] in self._choices.players or (role == "session" and cells[role].isalpha())

    def _matters(self, role: str, cells: dict[str, str]) -> bool:
        if role == "player":
            return not (self._choices.has_usual_player or self._choices.player)
        scores = []
        for reading in (self._above | cells, cells):
            with suppress(BadCell):
                scores.append(self._reader.score(reading))
            if not scores:
                return False
        return scores[1:] != scores[:1]
