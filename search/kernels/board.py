"""The columns and foundations, reduced to what matters.

A card is 4 * rank + suit, with the Ace as 0 and the suits in the order C S D H. So `card ^ 1` is
its twin: the other card of its rank and colour.

Two reductions keep the most cards that can be reached, under any pass limit:

1. Twins. A run can always hop to an uncovered twin of the card that it lies on, and back, so it
   does not matter which twin carries it. A board is just the set of face-up cards, plus the cards
   that still lie where they were dealt.
2. Home early, back on demand. A card that was built on a column can go home and return at will, so
   it always goes, and comes back only as part of a move that lacks room.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from search.kernels.compiler import count, inline, lowest

Integers = NDArray[np.int64]

ALL = (1 << 52) - 1
FIRST_TWINS, BLACK, CLUBS, KINGS = ALL // 3, ALL // 5, ALL // 15, 15 << 48
COLUMNS = 7

# A deal is one array: each column's cards from the bottom, the talon's, and each card's column.
COLUMN_ROOM, TALON_AT, COLUMN_OF, DEAL_SIZE = 8, 56, 80, 132

# `depths` holds four bits a column, and above them the same depths as one 16-bit number for the
# key.
CODE_SHIFT = 32
ONE_DEEPER = np.array(
    [
        (1 << 4 * column) + (weight << CODE_SHIFT)
        for column, weight in enumerate((1, 2, 6, 24, 120, 720, 5040))
    ]
)
MAX_WAYS = 64

# A move is its card, plus TO_HOME if that is where it goes.
NO_CARD, TO_HOME = 63, 64


class Board(NamedTuple):
    up: int  # face up in the columns
    bases: int  # of those, the ones still where they were dealt
    home: int
    depths: int  # each column's cards still where they were dealt, its base included


@inline
def other_colour(cards: int) -> int:
    return (cards & BLACK) << 2 | (cards >> 2 & BLACK)


@inline
def per_pair(cards: int) -> int:
    """Two bits for each pair of twins: how many of them are in the set."""
    return (cards & FIRST_TWINS) + (cards >> 1 & FIRST_TWINS)


@inline
def with_twins(cards: int) -> int:
    return ((cards | cards >> 1) & FIRST_TWINS) * 3


@inline
def next_home(home: int) -> int:
    return (home << 4 | 15) & ~home & ALL


@inline
def buildable_on(carriers: int) -> int:
    return other_colour(with_twins(carriers)) >> 4


@inline
def depth(board: Board, column: int) -> int:
    return board.depths >> 4 * column & 15


@inline
def carried(up: int, bases: int) -> int:
    """For each pair of twins, how many cards are built on them."""
    return per_pair(other_colour(up & ~bases) << 4 & ALL)


@inline
def uncovered(board: Board) -> int:
    """The pairs of twins of which at least one is uncovered. A hop can uncover either."""
    return with_twins(per_pair(board.up) - carried(board.up, board.bases))


@inline
def safe(home: int) -> int:
    """The cards that can safely go home, since any card that they could carry could go too."""
    both = (home & home >> 1 & FIRST_TWINS) * 3
    return next_home(home) & (other_colour(both) << 8 | 0xFF) & ((both & ALL >> 12) << 12 | 0xFFF)


@inline
def worth_building(board: Board) -> int:
    """Cards that may find a carrier, less those that could simply go home."""
    open_pairs, due = uncovered(board), next_home(board.home)
    fitting = buildable_on(open_pairs | board.home) | KINGS
    return fitting & ~(board.up & due & open_pairs) & (board.up | ~due)


@inline
def place(board: Board, deal: Integers, card: int, to_home: bool) -> Board:
    """Put a card home or on a column. If it was a base, the card under it is not yet turned."""
    bit = 1 << card
    depths = (
        board.depths - ONE_DEEPER[deal[COLUMN_OF + card]] if board.bases & bit else board.depths
    )
    if to_home:
        return Board(board.up & ~bit, board.bases & ~bit, board.home | bit, depths)
    return Board(board.up | bit, board.bases & ~bit, board.home, depths)


@inline
def turn_up(board: Board, deal: Integers, column: int) -> Board:
    left = depth(board, column)
    if not left:
        return board
    bit = 1 << deal[COLUMN_ROOM * column + left - 1]
    if left == 1 and bit & KINGS:  # a King alone in its column no longer counts as a base
        return Board(board.up | bit, board.bases, board.home, board.depths - ONE_DEEPER[column])
    return Board(board.up | bit, board.bases | bit, board.home, board.depths)


@inline
def with_home(board: Board, home: int) -> Board:
    """The board after cards come back from the foundations, leaving just those in `home`."""
    return Board(board.up | board.home & ~home, board.bases, home, board.depths)


@inline
def _lacking(board: Board, carrier: int) -> int:
    have = per_pair(board.up)
    need = carried(board.up, board.bases) + (1 << (carrier & ~1) & ALL)
    more = need & ~have
    return (more >> 1 | (~(need ^ have) >> 1 & more)) & FIRST_TWINS


@inline
def ways_to_move(board: Board, card: int, to_home: bool, ways: Integers) -> int:
    """List in `ways` the foundations that would give the card room to move. Returns how many.

    To go home it needs itself or its twin uncovered. Otherwise it needs a carrier, or a space.
    """
    if to_home and not board.up >> card & 1:
        ways[0] = board.home
        return 1
    carrier = card if to_home else (card ^ 2) + 4
    found, waiting = 0, MAX_WAYS - 1  # ways still to be checked stack down from the far end
    ways[waiting] = board.home
    while waiting < MAX_WAYS:
        trial = with_home(board, ways[waiting])
        waiting += 1
        lacking = _lacking(trial, carrier)
        if not lacking:
            if count(trial.up & (trial.bases | KINGS)) + (carrier >= 52) <= COLUMNS:
                ways[found] = trial.home
                found += 1
            continue
        for twin in (lowest(lacking) + 1, lowest(lacking)):
            if trial.home >> twin & 1 and waiting > found + 1:
                waiting -= 1
                ways[waiting] = trial.home & ~(CLUBS << twin)
    return found
