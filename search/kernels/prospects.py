"""An optimistic estimate of what the cards in sight could do, as input for the network.

It plays an easier game, in which a card can carry any number of others. `offered` numbers the
talon's cards by their order in it.
"""

from typing import NamedTuple

from search.kernels.board import (
    ALL,
    KINGS,
    Board,
    Integers,
    buildable_on,
    next_home,
    other_colour,
    uncovered,
    with_twins,
)
from search.kernels.compiler import inline, lowest

# The scratch array: each card's place, the known talon in order, and each of its cards' number.
LISTED, NUMBER_OF, LISTS_END = 52, 76, 128


class Prospects(NamedTuple):
    offered: int  # of the listed talon
    loose: int  # cards within reach
    carriers: int
    fitting: int  # cards that would have a carrier or a space, within reach or not
    home: int


@inline
def at_hand(board: Board, has_space: bool) -> Prospects:
    carriers = uncovered(board)
    return Prospects(0, board.up, carriers, buildable_on(carriers) | KINGS * has_space, board.home)


@inline
def movable(prospects: Prospects) -> int:
    return prospects.loose & (prospects.fitting | prospects.home)


@inline
def widened(
    before: Prospects, offers: int, board: Board, alone: int, in_talon: int, lists: Integers
) -> Prospects:
    """The prospects once the talon cards in `offers` can be played too.

    `alone` is the bases that leave a space when they move.
    """
    offered, loose, carriers, fitting, home = before
    arriving, gone = offers & ~offered, movable(before) if offered else 0
    while True:
        offered |= arriving
        while arriving:
            loose |= 1 << lists[LISTED + lowest(arriving)]
            arriving &= arriving - 1
        while next_home(home) & loose:
            home |= next_home(home) & loose
        going = loose & (fitting | home)
        carriers |= loose & fitting & ~board.up
        more = (buildable_on(carriers) | KINGS * (going & alone != 0)) & ~fitting
        fitting |= more
        leaving, gone = going & ~gone & in_talon, going
        while leaving:
            arriving |= 1 << lists[NUMBER_OF + lowest(leaving)] >> 1 & ~offered
            leaving &= leaving - 1
        if not (arriving or more & loose):
            return Prospects(offered, loose, carriers, fitting, home)


@inline
def _carriers_of(cards: int) -> int:
    return other_colour(with_twins(cards)) << 4 & ALL


@inline
def wanted(stuck: int, in_talon: int, up: int) -> tuple[int, int]:
    """The cards that would let a stuck base move; then those plus the cards that lead to them."""
    directly = _carriers_of(stuck) | stuck >> 4
    next_in_line = _carriers_of(directly & in_talon) | (directly & (in_talon | up)) >> 4
    return directly, directly | next_in_line | _carriers_of(next_in_line & in_talon)
