"""Depth-first searches of Golf, TriPeaks and Pyramid, which are small enough to search whole.

A state is one word, with a bit for each card that has gone. It is tried again only if it comes
with more stock, or more passes, in hand.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from search.kernels.compiler import count, inline, kernel, leading_zeros, lowest, part, wide

Wholes = NDArray[np.int64]

LONGEST, STACK = 160, 8192
DRAW, TURN_OVER, ALONE = 62, 63, 63  # a move is `64 * card + partner`; a draw is its own card
PLACES = 28  # of a pyramid. Its stock and waste follow, in the order that they are drawn
KING = 13
_SPARE_BITS = 5
_MIX = -7046029254386353131  # 2**64 over the golden ratio, which spreads keys across a table


class Work(NamedTuple):
    table: Wholes
    stack: Wholes  # rows of the cards gone, the rest of the state, the depth, and the last move
    path: Wholes
    best_line: Wholes
    progress: Wholes


BEST, BEST_LENGTH, SEEN, WAITING = range(4)


def workspace(states: int) -> Work:
    """The arrays for a search of up to `states` states, which must be a power of two."""
    path, best_line = np.empty((2, LONGEST), np.int64)
    table, stack = np.zeros(2 * states, np.int64), np.empty((STACK, 4), np.int64)
    return Work(table, stack, path, best_line, np.array([1 << 30, 0, 0, 0], np.int64))


@inline
def _is_better_off(work: Work, key: int, spare: int) -> bool:
    """Record a state. Returns False if it was seen before with as much stock or as many passes."""
    table, last = work.table, len(work.table) - 1
    at = (key * _MIX >> 32) & last
    while table[at] != 0 and table[at] >> _SPARE_BITS != key + 1:
        at = (at + 1) & last
    entry = (key + 1) << _SPARE_BITS | spare
    if table[at] >= entry:
        return False
    work.progress[SEEN] += table[at] == 0
    table[at] = entry
    return True


@inline
def _push(work: Work, gone: int, rest: int, depth: int, move: int) -> None:
    row = work.stack[work.progress[WAITING]]
    row[0], row[1], row[2], row[3] = gone, rest, depth, move
    work.progress[WAITING] += 1


@inline
def _pop(work: Work) -> tuple[int, int, int]:
    work.progress[WAITING] -= 1
    row = work.stack[work.progress[WAITING]]
    work.path[row[2]] = row[3]
    return row[0], row[1], row[2]


@inline
def _record(work: Work, cost: int, depth: int) -> None:
    if cost < work.progress[BEST]:
        work.progress[BEST], work.progress[BEST_LENGTH] = cost, depth
        for at in range(depth):
            work.best_line[at] = work.path[at + 1]


@inline
def _is_full(work: Work) -> bool:
    return bool(2 * work.progress[SEEN] >= len(work.table))


@kernel
def search_chains(
    work: Work,
    covers: Wholes,
    ranks: Wholes,
    playable: Wholes,
    stock: Wholes,
    top: int,
    enough: int,
) -> bool:
    """Search Golf or TriPeaks for the lowest cost. Returns whether the best found is proven.

    The cost is the cards left or, after a win, minus those in the stock. `playable` has, for each
    rank on the waste, the cards that go on it. The stock's top is its last.
    """
    everything = (1 << len(ranks)) - 1
    _push(work, 0, len(stock) << 4 | top, 0, 0)
    while work.progress[WAITING] and work.progress[BEST] > enough:
        if _is_full(work):
            return False
        gone, rest, depth = _pop(work)
        left, top = rest >> 4, rest & 15
        _record(work, count(everything ^ gone) if gone != everything else -left, depth)
        if -left >= work.progress[BEST]:
            continue
        # "More stock is never worse" relies on drawing, so a draw is keyed by the stock left.
        if left and _is_better_off(work, gone << 6 | KING + left, 0):
            _push(work, gone, (left - 1) << 4 | stock[left - 1], depth + 1, DRAW << 6)
        cards = playable[top] & ~gone
        while cards:
            card = lowest(cards)
            cards &= cards - 1
            after = gone | 1 << card
            if not covers[card] & ~gone and _is_better_off(work, after << 6 | ranks[card], left):
                _push(work, after, left << 4 | ranks[card], depth + 1, card << 6)
    return True


@inline
def _try(work: Work, gone: int, cursor: int, turns: int, depth: int, move: int) -> None:
    """Queue a Pyramid state, unless it has been seen with as many passes left.

    The cursor is just past the card drawn. If that card has gone, it skips any others that have.
    """
    if cursor == PLACES or gone >> (cursor - 1) & 1:
        cursor += lowest(~(gone >> cursor))
    cursor = min(cursor, 52)
    if _is_better_off(work, (gone & (1 << 52) - 1) << 5 | cursor - PLACES, turns):
        _push(work, gone, cursor << 2 | turns, depth + 1, move)


@inline
def _in_reach(covers: Wholes, gone: int, cursor: int) -> int:
    cards = 0
    for card in range(PLACES):
        cards |= wide(not covers[card] & ~gone) << card
    if cursor > PLACES:
        waste = ~gone & (1 << cursor - 1) - (1 << PLACES)
        cards |= 1 << cursor - 1 | (1 << 63 - leading_zeros(waste) if waste else 0)
    return int(cards & ~gone)


@part
def _branch(work: Work, covers: Wholes, partners: Wholes, gone: int, rest: int, depth: int) -> None:
    """Queue the states that one Pyramid move leads to. A free King is always taken first.

    `partners` has the cards that pair with each card, and last the Kings.
    """
    cursor, turns = rest >> 2, rest & 3
    cards = _in_reach(covers, gone, cursor)
    kings = cards & partners[52]
    if kings:
        king = lowest(kings)
        _try(work, gone | 1 << king, cursor, turns, depth, king << 6 | ALONE)
        return
    undrawn = ~gone & (1 << 52) - (1 << cursor)
    if undrawn:
        _try(work, gone, lowest(undrawn) + 1, turns, depth, DRAW << 6)
    elif turns and ~gone & (1 << 52) - (1 << PLACES):
        _try(work, gone, PLACES, turns - 1, depth, TURN_OVER << 6)
    while cards:
        card = 63 - leading_zeros(cards)
        cards ^= 1 << card
        others = cards & partners[card]
        while others:
            other = lowest(others)
            others &= others - 1
            _try(work, gone | 1 << card | 1 << other, cursor, turns, depth, card << 6 | other)


@kernel
def search_pyramid(
    work: Work, covers: Wholes, partners: Wholes, gone: int, rest: int, must_go: int, enough: int
) -> bool:
    """Search Pyramid for the lowest cost. Returns whether the best found is proven.

    The cost is twice the pyramid's cards left, plus one if any card in `must_go` remains. `rest` is
    `4 * cursor + turns left`.
    """
    _push(work, gone, rest, 0, 0)
    while work.progress[WAITING] and work.progress[BEST] > enough:
        if _is_full(work):
            return False
        gone, rest, depth = _pop(work)
        _record(work, 2 * count(~gone & (1 << PLACES) - 1) + (must_go & ~gone != 0), depth)
        _branch(work, covers, partners, gone, rest, depth)
    return True
