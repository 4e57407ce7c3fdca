"""A best-first search of FreeCell and its kin, where every card is in sight.

A card is `4 * (rank - 1) + suit`, with clubs, diamonds, hearts and spades in that order. A state
says what each card lies on, so its hash does not depend on the order of columns or cells.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from search.kernels.compiler import count, inline, kernel, lowest, part, wide

Bytes = NDArray[np.int8]
Wholes = NDArray[np.int64]

CARDS, COLUMNS, SUITS = 52, 8, 4
FLOOR, CELL, HOME = 52, 53, 54  # what else a card can lie on
# A state's bytes: what each card lies on, each column's top or FLOOR, each foundation's height.
TOPS, HEIGHTS, STATE_BYTES = 52, 60, 64
# A move is `1024 * source + 16 * card + where`. Each end is a column, or one of these.
TO_CELL, TO_HOME = 8, 9
# A node's words. NEXT links the nodes that wait with one rating.
HASH, IN_CELLS, PARENT, MOVE, DEPTH, NEXT, NODE_WORDS = range(7)
# What a rating is made of. Each has a weight.
OUT, BURYING, BREAKS, BAD_BREAKS, OVER_NEXT, PARKED, FILLED, JAMMED, MOVES, WEIGHTS = range(10)
RATINGS = 4096

_KEYS = np.random.default_rng(52).integers(-(2**63), 2**63, (CARDS, HOME + 1), dtype=np.int64)


class Variant(NamedTuple):
    cells: int
    in_suit: bool  # or else in alternating colours
    kings_only: bool  # whether only a King may fill an empty column


class Work(NamedTuple):
    states: Bytes
    nodes: Wholes
    tangles: NDArray[np.int16]  # of each node's columns
    table: Wholes  # the hashes seen
    waiting: Wholes  # for each rating, the last node to get it; 0 is none


def workspace(size: int) -> Work:
    table = np.zeros(1 << (2 * size - 1).bit_length(), np.int64)
    states, nodes = np.empty((size, STATE_BYTES), np.int8), np.empty((size, NODE_WORDS), np.int64)
    tangles = np.empty((size, COLUMNS), np.int16)
    return Work(states, nodes, tangles, table, np.zeros(RATINGS, np.int64))


@inline
def _fits(card: int, onto: int, in_suit: bool) -> bool:
    suits_agree = (card ^ onto) & 3 == 0 if in_suit else ((card + 1) ^ (onto + 1)) & 2 != 0
    return (onto >> 2 == (card >> 2) + 1) & suits_agree & (onto < CARDS)


@inline
def _goes_home(state: Bytes, card: int) -> bool:
    return bool(card < CARDS and state[HEIGHTS + (card & 3)] == card >> 2)


@inline
def _is_safe(state: Bytes, card: int, in_suit: bool) -> bool:
    """Whether the card can safely go home: what could be built on it could go home instead."""
    suit, below = card & 3, card >> 2
    others = min(state[HEIGHTS + (suit ^ 1)], state[HEIGHTS + (suit ^ 2)])
    if in_suit or below < 2 or others >= below:
        return True
    return bool(others >= below - 1 and state[HEIGHTS + (suit ^ 3)] >= below - 2)


@inline
def _shift(state: Bytes, node: Wholes, move: int) -> None:
    source, card, where = move >> 10, move >> 4 & 63, move & 15
    former, top = state[card], card
    if source == TO_CELL:
        node[IN_CELLS] ^= 1 << card
    else:
        top, state[TOPS + source] = state[TOPS + source], former
    if where == TO_HOME:
        state[card] = HOME
        state[HEIGHTS + (card & 3)] += 1
    elif where == TO_CELL:
        state[card] = CELL
        node[IN_CELLS] |= 1 << card
    else:
        state[card], state[TOPS + where] = state[TOPS + where], top
    node[HASH] ^= _KEYS[card, former] ^ _KEYS[card, state[card]]


@inline
def _safe_move(state: Bytes, in_suit: bool) -> int:
    """A move that safely sends a card home, or -1."""
    for suit in range(SUITS):
        card = SUITS * state[HEIGHTS + suit] + suit
        if card < CARDS and _is_safe(state, card, in_suit):
            source = TO_CELL if state[card] == CELL else -1
            for column in range(COLUMNS):
                source = column if state[TOPS + column] == card else source
            if source >= 0:
                return int(source << 10 | card << 4 | TO_HOME)
    return -1


@inline
def _settle(state: Bytes, node: Wholes, in_suit: bool) -> None:
    while True:
        move = _safe_move(state, in_suit)
        if move < 0:
            return
        _shift(state, node, move)


@inline
def _home(state: Bytes) -> int:
    return int(state[HEIGHTS] + state[HEIGHTS + 1] + state[HEIGHTS + 2] + state[HEIGHTS + 3])


@inline
def _tangle(state: Bytes, column: int, in_suit: bool, weights: Wholes) -> int:
    """One column's share of the rating: a penalty for buried cards and broken runs."""
    card, total, depth, unblamed = wide(state[TOPS + column]), 0, 0, 0
    while card != FLOOR:
        under = wide(state[card])
        # The cards above this one that outrank it, less any counted for a card between.
        higher = unblamed >> ((card | 3) + 1) << ((card | 3) + 1)
        unblamed = unblamed ^ higher | 1 << card
        is_break = (under != FLOOR) & (not _fits(card, under, in_suit))
        total += weights[BURYING] * count(higher)
        total += weights[OVER_NEXT] * depth * (state[HEIGHTS + (card & 3)] == card >> 2)
        total += is_break * weights[BREAKS + (under >> 2 <= card >> 2)]
        card, depth = under, depth + 1
    return int(total + weights[FILLED] * (depth > 0))


@inline
def _rating(work: Work, child: int, variant: Variant, weights: Wholes) -> int:
    """Rate a node: lower is nearer to a win.

    Only the columns that its move changed are rated afresh, unless a card has gone home.
    """
    state, node = work.states[child], work.nodes[child]
    parent, total, filled, home = node[PARENT], 0, 0, _home(state)
    changed = 1 << (node[MOVE] >> 10) | 1 << (node[MOVE] & 15)
    if parent == 1 or home != _home(work.states[parent]):
        changed = -1
    for column in range(COLUMNS):
        tangle = wide(work.tangles[parent, column])
        if changed >> column & 1:
            tangle = _tangle(state, column, variant.in_suit, weights)
        work.tangles[child, column] = tangle
        total, filled = total + tangle, filled + (state[TOPS + column] != FLOOR)
    parked = count(node[IN_CELLS])
    total += weights[OUT] * (CARDS - home) + weights[MOVES] * node[DEPTH] + weights[PARKED] * parked
    total += weights[JAMMED] * (parked == variant.cells and filled == COLUMNS)
    return int(min(total, RATINGS - 1))


@inline
def _is_new(table: Wholes, key: int) -> bool:
    last = len(table) - 1
    at = key & last
    while table[at] != 0:
        if table[at] == key:
            return False
        at = (at + 1) & last
    table[at] = key
    return True


@inline
def _add(found: Wholes, size: int, card: int, source: int, where: int) -> int:
    found[size] = source << 10 | card << 4 | where
    return size + 1


@inline
def _add_builds(found: Wholes, size: int, state: Bytes, card: int, source: int, suit: bool) -> int:
    for column in range(COLUMNS):
        if _fits(card, state[TOPS + column], suit):
            size = _add(found, size, card, source, column)
    return size


@inline
def _add_for_column(
    found: Wholes, size: int, state: Bytes, column: int, variant: Variant, most: int, space: int
) -> int:
    """Add the moves from one column to the others.

    A space is offered only the top card and the whole run, since moving a run is only a shortcut.
    """
    card, length = wide(state[TOPS + column]), 1
    most_to_space = most if variant.kings_only else most // 2
    while length <= most:
        size = _add_builds(found, size, state, card, column, variant.in_suit)
        under = wide(state[card])
        is_head = not _fits(card, under, variant.in_suit)
        may_fill = card >> 2 == 12 if variant.kings_only else length == 1 or is_head
        if space >= 0 and may_fill and under != FLOOR and length <= most_to_space:
            size = _add(found, size, card, column, space)
        if is_head:
            break
        card, length = under, length + 1
    return size


@part
def _moves(found: Wholes, state: Bytes, in_cells: int, variant: Variant) -> int:
    """List the state's moves in `found`, and return how many there are."""
    size, spaces, space, free = wide(0), 0, -1, variant.cells - count(in_cells)
    for column in range(COLUMNS):
        if state[TOPS + column] == FLOOR:
            spaces, space = spaces + 1, column
    most = (free + 1) << (0 if variant.kings_only else spaces)
    for column in range(COLUMNS):
        top = wide(state[TOPS + column])
        if top != FLOOR:
            if free:
                size = _add(found, size, top, column, TO_CELL)
            size = _add_for_column(found, size, state, column, variant, most, space)
            if _goes_home(state, top):
                size = _add(found, size, top, column, TO_HOME)
    while in_cells:
        card = lowest(in_cells)
        in_cells &= in_cells - 1
        if space >= 0 and (card >> 2 == 12 or not variant.kings_only):
            size = _add(found, size, card, TO_CELL, space)
        size = _add_builds(found, size, state, card, TO_CELL, variant.in_suit)
        if _goes_home(state, card):
            size = _add(found, size, card, TO_CELL, TO_HOME)
    return size


@inline
def _begin(work: Work, start: Bytes) -> None:
    """Write the start as node 1. Node 0 stays unused, so that 0 can mean none."""
    state, node = work.states[1], work.nodes[1]
    for at in range(STATE_BYTES):
        state[at] = start[at]
    for word in range(NODE_WORDS):
        node[word] = 0
    for card in range(CARDS):
        node[HASH] ^= _KEYS[card, state[card]]
        node[IN_CELLS] |= wide(state[card] == CELL) << card


@inline
def _make_child(work: Work, parent: int, child: int, move: int, in_suit: bool) -> None:
    state, node = work.states[child], work.nodes[child]
    for at in range(STATE_BYTES):
        state[at] = work.states[parent, at]
    node[HASH], node[IN_CELLS] = work.nodes[parent, HASH], work.nodes[parent, IN_CELLS]
    node[PARENT], node[MOVE], node[DEPTH] = parent, move, work.nodes[parent, DEPTH] + 1
    _shift(state, node, move)
    _settle(state, node, in_suit)


@kernel
def search(
    work: Work, start: Bytes, variant: Variant, weights: Wholes, found: Wholes
) -> tuple[int, bool]:
    """Find the node with the most cards home, and whether that is proven. `found` is scratch."""
    _begin(work, start)
    _settle(work.states[1], work.nodes[1], variant.in_suit)
    _is_new(work.table, work.nodes[1, HASH])
    best, most, size, rating = 1, _home(work.states[1]), 2, 0
    work.waiting[0] = 1
    while most < CARDS and rating < RATINGS:
        parent = work.waiting[rating]
        if parent == 0:
            rating += 1
            continue
        work.waiting[rating] = work.nodes[parent, NEXT]
        moves = _moves(found, work.states[parent], work.nodes[parent, IN_CELLS], variant)
        if size + moves > len(work.nodes):
            return best, False
        for at in range(moves):
            _make_child(work, parent, size, found[at], variant.in_suit)
            state, node = work.states[size], work.nodes[size]
            if _is_new(work.table, node[HASH]):
                its_rating = _rating(work, size, variant, weights)
                node[NEXT], work.waiting[its_rating] = work.waiting[its_rating], size
                rating = min(rating, its_rating)
                if _home(state) > most:
                    best, most = size, _home(state)
                size += 1
    return best, True


@inline
def _written(state: Bytes, cells: Wholes, card: int, source: int, where: int) -> int:
    """Encode a move that is about to be made as `(16 * cards + from) * 32 + to`.

    It updates `cells`. Piles are numbered: the columns, then the cells, then the foundations.
    """
    cards = 1
    if source == TO_CELL:
        while cells[source - COLUMNS] != card:
            source += 1
        cells[source - COLUMNS] = FLOOR
    else:
        top = state[TOPS + source]
        while top != card:
            top, cards = state[top], cards + 1
    if where == TO_HOME:
        where = COLUMNS + len(cells) + (card & 3)
    elif where == TO_CELL:
        while cells[where - COLUMNS] != FLOOR:
            where += 1
        cells[where - COLUMNS] = card
    return (16 * cards + source) * 32 + where


@kernel
def write_line(
    work: Work, start: Bytes, variant: Variant, cells: Wholes, last: int, line: Wholes
) -> int:
    """Write the moves that lead to node `last` into `line`, and return how many there are.

    `cells` has each cell's card, or FLOOR. The line needs room for the node's depth and 52 more.
    It spoils the search's nodes.
    """
    waiting = len(line) - work.nodes[last, DEPTH]
    for at in range(len(line) - 1, waiting - 1, -1):
        line[at], last = work.nodes[last, MOVE], work.nodes[last, PARENT]
    _begin(work, start)
    state, node, size = work.states[1], work.nodes[1], 0
    while True:
        move = _safe_move(state, variant.in_suit)
        if move < 0 and waiting == len(line):
            return size
        if move < 0:
            move, waiting = line[waiting], waiting + 1
        line[size], size = _written(state, cells, move >> 4 & 63, move >> 10, move & 15), size + 1
        _shift(state, node, move)
