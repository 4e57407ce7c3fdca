"""A stretch: the part of a deal between one reveal and the next, encoded for the kernels.

All its positions hide the same cards, so they can be compared on the same guesses.
"""

import hashlib

import numpy as np

from search.encoding import CODE_OF, encode, turns_at_the_deal
from search.kernels import planning, situation
from search.kernels.board import ONE_DEEPER, Integers
from search.kernels.lookahead import BATCH_BITS
from search.kernels.talon import EVERY_SLOT
from solitaire.games.klondike import COLUMNS, FOUNDATIONS, Klondike
from solitaire.moves import DRAW, Move
from solitaire.position import Position


class Stretch:
    def __init__(self, rules: Klondike, first: Position) -> None:
        self.rules = rules
        self.deal = encode(rules, first, first.faces).deal
        self.unseen = first.faces.count(None)
        self._slots = {card: slot for slot, card in enumerate(_talon(first))}
        self._seen = sum(first.faces[card] is not None for card in self._slots)
        self.start = self.row(first)
        self.home = int(self.start[situation.HOME_IN_ROW]).bit_count()
        self.is_stock_known = self._seen == len(self._slots)
        # The seed uses only known cards, and not the cursor, so that drawing changes no guess.
        known = self.start[: situation.TALON_IN_ROW + 1].tobytes() + self.deal.tobytes()
        self.seed = int.from_bytes(hashlib.sha256(known).digest()[:5], "little") << BATCH_BITS

    def key(self, position: Position) -> int:
        """A key shared by the positions of this stretch that play alike."""
        return int(self.row(position)[planning.KEY_AT])

    def row(self, position: Position, revealing: Move | None = None) -> Integers:
        """Encode a position as a row of a tree, after the move `revealing` if one is given."""
        (up, bases, home, depths), _, _, _, turns = encode(self.rules, position, position.faces)
        talon = sum(1 << self._slots[card] for card in _talon(position))
        stock, pending = position.piles["S"], 0
        cursor = self._slots[stock[-1]] if stock else len(self._slots)
        if revealing == DRAW:
            pending = situation.DRAWING
        elif revealing:
            column = COLUMNS.index(revealing.source)
            base = 1 << CODE_OF[position.showing(revealing.source)[0]]
            bases, depths, pending = bases ^ base, depths - int(ONE_DEEPER[column]), 1 << column
            up, home = (up ^ base, home | base) if revealing.target in FOUNDATIONS else (up, home)
        return _settled(
            self.rules, [up, bases, home, depths, talon, cursor, turns, self._seen, pending]
        )


class Undealt(Stretch):
    """The stretch before any card has turned up. The real deal only seeds its guesses."""

    def __init__(self, rules: Klondike, dealt: Position) -> None:
        super().__init__(rules, dealt)
        board = [0, 0, 0, situation.FRESH_DEPTHS]
        stock = [EVERY_SLOT, 0, turns_at_the_deal(rules), 0]
        self.home, self.unseen = 0, len(dealt.faces)
        self.start = _settled(rules, [*board, *stock, situation.DRAWING - 1])


def _settled(rules: Klondike, numbers: list[int]) -> Integers:
    """A row of a tree, from the numbers of its situation."""
    row = np.zeros(planning.NODE_SIZE, np.int64)
    row[: len(numbers)] = numbers
    planning.settle(row, rules.draw)
    return row


def _talon(position: Position) -> tuple[int, ...]:
    return position.piles["W"] + position.piles["S"][::-1]
