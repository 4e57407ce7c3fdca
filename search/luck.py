"""Measuring the luck of the cards that turned up, by GNU Backgammon's method.

A reveal's luck is the value after the cards that came, less its mean over all that could have come.
That averages 0 for any player however good the value is, so long as both sides use the same one.
"""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from search.coach import Coach
from search.kernels.board import Integers
from search.stretch import Stretch, Undealt
from solitaire.moves import Move
from solitaire.position import Position

DECAY = 0.7


class Care(NamedTuple):
    reveals: int  # for how many reveals each guess is played
    for_what_came: int  # guesses that value the cards that came
    for_what_could: int  # guesses that value all that could, rounded up to whole rounds


CAREFUL = Care(4, 40, 70)
QUICK = Care(1, 1, 60)


def through(
    coach: Coach, positions: Sequence[Position], moves: Sequence[Move], care: Care = CAREFUL
) -> list[float]:
    """The luck of the deal, and then of each move: 0 unless it turned a card up."""
    undealt = Undealt(coach.rules, positions[0])
    lucks = [_of_a_reveal(coach, undealt, undealt.start, positions[0], care)]
    for before, move, after in zip(positions, moves, positions[1:], strict=False):
        if after.faces == before.faces:
            lucks.append(0.0)
        else:
            stretch = Stretch(coach.rules, before)
            lucks.append(_of_a_reveal(coach, stretch, stretch.row(before, move), after, care))
    return lucks


def _of_a_reveal(
    coach: Coach, stretch: Stretch, end: Integers, after: Position, care: Care
) -> float:
    usual = coach.effort.stock_known if stretch.is_stock_known else coach.effort.stock_unseen
    how = usual._replace(guesses=1, reveals=care.reveals, decay=DECAY, solved=0)

    def value(known: Stretch, row: Integers, guesses: int) -> float:
        counts = (coach.racer.sample(known, row, each, how)[0] for each in range(guesses))
        return fmean(coach.to_expect(stretch, count) for count in counts)

    came, rounds = Stretch(coach.rules, after), -(-care.for_what_could // stretch.unseen)
    return value(came, came.start, care.for_what_came) - value(
        stretch, end, rounds * stretch.unseen
    )
