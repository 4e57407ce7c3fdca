"""Planning with the known cards, by a best-first search whose ends the network rates.

Moves of known cards leave nothing to chance, so the search is exact. It looks on past a move that
turns a card up, to see what else the known cards can do. The tree is an array with a situation in
each row, and the start in the first.
"""

import numpy as np

from search.kernels import talon as talons
from search.kernels.board import Integers
from search.kernels.compiler import count, inline, kernel
from search.kernels.network import SPENT_OUTPUT, Network, expected_cards, read_out
from search.kernels.situation import (
    DRAWING,
    HOME_BEFORE_AT,
    HOME_IN_ROW,
    MAX_CHOICES,
    MOVE_AT,
    PENDING_IN_ROW,
    ROW_SIZE,
    Situation,
    built_cards_home,
    choices,
    load,
    store,
)

# A situation is open until its moves are tried. Its worth then becomes the value at SPENT_AT.
PARENT_AT, KEY_AT, IS_OPEN_AT, WORTH_AT, SPENT_AT, NODE_SIZE = range(ROW_SIZE, ROW_SIZE + 6)
ONE_CARD = 1 << 20  # values are kept in the rows, as whole numbers
MAX_NODES = 4096
IN_THE_BUSH = 0.999  # a card still to come is worth a little less, so that sure wins get finished


def tree() -> Integers:
    return np.zeros((MAX_NODES, NODE_SIZE), np.int64)


@inline
def _plainest(here: Situation, draw: int) -> Situation:
    """The situation with its cursor reset to the start, where that makes no difference.

    That takes unlimited passes, a known stock, and a cursor in step with the draws. A plan then
    comes out the same all the way round the stock, and cannot go round for ever.
    """
    board, talon, cursor, turns, seen, pending = here
    drawn = talons.waste(talon, cursor)
    is_in_step = drawn == talon or count(drawn) % draw == 0
    if turns == talons.UNLIMITED and not talon >> seen and is_in_step:
        return Situation(board, talon, 0, turns, seen, pending)
    return here


@inline
def _key(here: Situation) -> int:
    """A hash of the situation. A rare collision only makes the search miss a situation."""
    board, talon, cursor, turns, _, pending = here
    stock = talon | count(talon >> cursor) << 24 | turns << 30 | pending << 32
    return (board.home * 0x2545F4914F6CDD1D + board.bases) * 0x1B873593CC9E2D51 + stock


@kernel
def settle(row: Integers, draw: int) -> None:
    """Put the row's situation in the standard form that a tree holds, and add its key."""
    board, talon, cursor, turns, seen, pending = load(row)
    here = _plainest(Situation(built_cards_home(board), talon, cursor, turns, seen, pending), draw)
    store(row, here)
    row[KEY_AT] = _key(here)


@inline
def _rate(network: Network, row: Integers, deal: Integers, draw: int) -> None:
    here = load(row)
    home, scale = count(here.board.home), IN_THE_BUSH * ONE_CARD
    to_come = expected_cards(network, here, deal, draw) - home
    row[WORTH_AT], row[SPENT_AT] = home * ONE_CARD + int(to_come * scale) + 1, home * ONE_CARD
    row[IS_OPEN_AT] = not here.pending & DRAWING
    if row[IS_OPEN_AT] and here.pending:
        row[SPENT_AT] += int((52 - home) * read_out(network, SPENT_OUTPUT) * scale) + 1


@inline
def _grow(
    network: Network,
    rows: Integers,
    size: int,
    node: int,
    deal: Integers,
    draw: int,
    ways: Integers,
) -> int:
    """Add and rate the situations that one move leads to, unless the tree has them already."""
    found = choices(load(rows[node]), deal, draw, rows[size : size + MAX_CHOICES], ways)
    rows[node, IS_OPEN_AT], rows[node, WORTH_AT] = 0, rows[node, SPENT_AT]
    is_past_a_reveal = rows[node, PENDING_IN_ROW] != 0
    for index in range(size, size + found):
        after = _plainest(load(rows[index]), draw)
        key, child = _key(after), size
        for other in range(1, size):
            child = other if rows[other, KEY_AT] == key else child
        # Of two ways to one situation, the better is to see the card first and then decide.
        if child == size or (is_past_a_reveal and not rows[rows[child, PARENT_AT], PENDING_IN_ROW]):
            rows[child, MOVE_AT], rows[child, PARENT_AT] = rows[index, MOVE_AT], node
            rows[child, HOME_BEFORE_AT] = rows[index, HOME_BEFORE_AT]
        if child == size:
            store(rows[child], after)
            rows[child, KEY_AT] = key
            _rate(network, rows[child], deal, draw)
            size += 1
    return size


@kernel
def plan(
    network: Network,
    rows: Integers,
    ways: Integers,
    deal: Integers,
    draw: int,
    breadth: int,
    margin: float,
) -> tuple[int, int]:
    """Search for the best plan. Returns the row of its end, and the tree's size.

    At most `breadth` situations have their moves tried. The search stops once every open one trails
    the best finished plan by `margin` of that plan's gain.
    """
    settle(rows[0], draw)
    home, size, node, best = count(rows[0, HOME_IN_ROW]) * ONE_CARD, 1, 0, 0
    rows[0, PARENT_AT], rows[0, SPENT_AT] = 0, home
    for _ in range(breadth):
        size = _grow(network, rows, size, node, deal, draw, ways)
        best, finished, node, hoped = 0, home, 0, 0
        for index in range(1, size):
            worth = rows[index, WORTH_AT]
            if rows[index, IS_OPEN_AT]:
                if worth >= hoped:
                    node, hoped = index, worth
            elif worth > finished:
                best, finished = index, worth
        if finished == 52 * ONE_CARD or hoped <= finished - margin * (finished - home):
            break
        if hoped > finished:
            best = node
        if size + MAX_CHOICES > len(rows):
            break
    return best, size


@inline
def first_reveal(rows: Integers, end: int) -> int:
    """The first row on the way to `end` that turns a card up, or `end` if none does."""
    while rows[rows[end, PARENT_AT], PENDING_IN_ROW]:
        end = rows[end, PARENT_AT]
    return end


@inline
def is_stop(row: Integers) -> bool:
    """Whether a plan that ends here ends the deal: it shows no card, and has no move to try."""
    return not (row[IS_OPEN_AT] or row[PENDING_IN_ROW])
