"""Solving FreeCell and Eight Off: encoding a position for the kernel, and decoding its moves."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from search.kernels import cells
from search.kernels.cells import CARDS, CELL, FLOOR, HEIGHTS, HOME, MOVES, TOPS
from solitaire.building import IN_SUIT
from solitaire.cards import KING, SUITS
from solitaire.decks import PACK, Deck
from solitaire.games.freecell import FreeCell
from solitaire.moves import Move
from solitaire.position import Position

# Budgets and weights, tried in turn: a deal that is hard by one rating is often easy by another.
# Each was tuned on those of FreeCell's deals 2,001 to 10,000 that the earlier ones did not solve.
ATTEMPTS = (
    (1024, (28, 9, 20, 14, 4, 23, 15, 6, 9)),
    (1024, (18, 4, 5, 6, 5, 6, 12, 3, 2)),
    (2048, (13, 7, 5, 6, 6, 15, 12, 4, 4)),
    (2048, (9, 6, 10, 20, 1, 4, 14, 6, 3)),
    (4096, (0, 3, 14, 8, 0, 19, 10, 3, 5)),
    (8192, (3, 9, 1, 8, 3, 11, 20, 11, 5)),
)
GROWTH = 8  # after those, the last budget is multiplied by this until it is spent
# A search that weighs each move more heavily finds a shorter line, if it finds one in time.
DEARER_MOVES, SHORTENING_BUDGET = (16, 26, 36), 1 << 16
MOST_MOVES = 256  # from one position

_CODES = {card: code for code, card in enumerate(PACK)}


class _Start(NamedTuple):
    variant: cells.Variant
    state: cells.Bytes
    in_cells: list[int]


def solve(
    rules: FreeCell, position: Position, deck: Deck, budget: int, *, shorten: bool
) -> tuple[int, bool, bool, list[Move]]:
    start = _encoded(rules, position, deck)
    for size, weights in _attempts(budget):
        home, proven, line = _search(start, np.array(weights), size)
        if proven:
            break
    for dearer in DEARER_MOVES if shorten else ():
        shortening = np.array(ATTEMPTS[0][1])
        shortening[MOVES] = dearer
        other_home, _, other = _search(start, shortening, min(SHORTENING_BUDGET, budget))
        if other_home == home and len(other) < len(line):
            line = other
    return home, proven, home == CARDS, list(map(_moves_of(rules).__getitem__, line))


def _attempts(budget: int) -> Iterator[tuple[int, tuple[int, ...]]]:
    for size, weights in ATTEMPTS:
        yield min(size, budget), weights
    while size < budget:
        size *= GROWTH
        yield min(size, budget), weights


def _search(start: _Start, weights: cells.Wholes, size: int) -> tuple[int, bool, list[int]]:
    work, scratch = cells.workspace(max(size, 2)), np.empty(MOST_MOVES, np.int64)
    best, proven = cells.search(work, start.state, start.variant, weights, scratch)
    home = sum(work.states[best, HEIGHTS:].tolist())
    line = np.empty(work.nodes[best, cells.DEPTH] + CARDS, np.int64)
    length = cells.write_line(
        work, start.state, start.variant, np.array(start.in_cells), best, line
    )
    return home, proven, line[:length].tolist()


def _encoded(rules: FreeCell, position: Position, deck: Deck) -> _Start:
    piles, codes = position.piles, [_CODES[card] for card in deck]
    state = [HOME] * cells.STATE_BYTES
    for top, column in enumerate(rules.piles("column"), TOPS):
        under = FLOOR
        for card in piles[column]:
            state[codes[card]], under = under, codes[card]
        state[top] = under
    in_cells = [codes[piles[cell][0]] if piles[cell] else FLOOR for cell in rules.piles("cell")]
    for card in in_cells:
        if card != FLOOR:
            state[card] = CELL
    state[HEIGHTS:] = [len(piles["F" + suit]) for suit in SUITS]
    variant = cells.Variant(len(in_cells), rules.build is IN_SUIT, rules.kings_fill_spaces)
    return _Start(variant, np.array(state, np.int8), in_cells)


@cache
def _moves_of(rules: FreeCell) -> dict[int, Move]:
    """Every move, by the kernel's number for it."""
    piles = [*rules.piles("column"), *rules.piles("cell"), *("F" + suit for suit in SUITS)]
    return {
        (16 * cards + source) * 32 + target: Move(piles[source], piles[target], cards)
        for cards in range(1, KING + 1)
        for source in range(len(piles) - len(SUITS))
        for target in range(len(piles))
    }
