"""Valuing a choice by playing on from it, through guesses at the hidden cards."""

from typing import NamedTuple

import numpy as np

from search.kernels import planning, solver
from search.kernels.board import DEAL_SIZE, MAX_WAYS, Integers
from search.kernels.compiler import count, kernel, part
from search.kernels.network import Network
from search.kernels.situation import (
    Situation,
    guess_deal,
    load,
    pass_round,
    reveal,
    store,
    unseen_cards,
)
from search.kernels.talon import UNLIMITED

MAX_STEPS = 200
AS_GOOD_AS_WON = 51.7
BATCH_BITS = 16  # the low bits of a seed, which count through one series of guesses


class Scratch(NamedTuple):
    rows: Integers
    ways: Integers
    guess: Integers
    chance: Integers
    table: Integers
    solving: solver.Workspace


class Sampling(NamedTuple):
    guesses: int
    reveals: int  # for how many reveals the network plays each guess
    decay: float
    solved: int  # how many of the guesses the solver plays too
    nodes: int
    solver_weight: float
    breadth: int = 1  # of the plan that it makes at each reveal
    margin: float = 0.0


def scratch() -> Scratch:
    shapes = ((MAX_WAYS,), (DEAL_SIZE,), (1,), (2048, 2))
    ways, guess, chance, table = (np.zeros(shape, np.int64) for shape in shapes)
    return Scratch(planning.tree(), ways, guess, chance, table, solver.workspace())


@part
def _play_on(network: Network, work: Scratch, here: Situation, draw: int, how: Sampling) -> float:
    """Play a guessed deal by the network's plans, which see no more than the player would.

    The result blends the network's estimates along the way, later ones weighing less.
    """
    rows, reveals, total, weight, value = work.rows, how.reveals, 0.0, 1.0, 0.0
    for _ in range(MAX_STEPS):
        store(rows[0], reveal(here, work.guess, draw))
        best, _ = planning.plan(network, rows, work.ways, work.guess, draw, how.breadth, how.margin)
        value = rows[best, planning.WORTH_AT] / planning.ONE_CARD
        if planning.is_stop(rows[best]) or value > AS_GOOD_AS_WON:
            break
        here = load(rows[planning.first_reveal(rows, best)])
        if here.pending:
            reveals -= 1
            if not reveals:
                break
            total += weight * (1 - how.decay) * value
            weight *= how.decay
    return total + weight * value


@part
def _solve(work: Scratch, here: Situation, draw: int, nodes: int) -> int:
    """The solver's count on a guessed deal. It sees every guessed card, so it is optimistic."""
    board, talon, cursor, turns, _, _ = reveal(here, work.guess, draw)
    for row in range(len(work.table)):
        work.table[row, 0] = work.table[row, 1] = 0
    for place in range(len(work.solving.progress)):
        work.solving.progress[place] = 0
    work.solving.progress[solver.BEST], work.solving.progress[solver.BUDGET] = (
        count(board.home),
        nodes,
    )
    solver.begin(work.solving, board, work.guess, talon, cursor, turns, draw, 52)
    solver.search(work.solving, work.table, work.guess, draw, turns == UNLIMITED)
    best: int = work.solving.progress[solver.BEST]
    return best


@kernel
def sample(
    network: Network,
    work: Scratch,
    start: Integers,
    row: Integers,
    deal: Integers,
    draw: int,
    seed: int,
    how: Sampling,
) -> tuple[float, float]:
    """Value the choice in `row` on one batch of guesses.

    Returns the network's mean count, and that mean blended with the solver's. With one seed, every
    choice from `start` meets the same guesses.
    """
    played = solved = 0.0
    for index in range(DEAL_SIZE):
        work.guess[index] = deal[index]
    series, batch = seed >> BATCH_BITS, seed & (1 << BATCH_BITS) - 1
    unseen = max(count(unseen_cards(load(start), deal)), 1)
    for number in range(how.guesses):
        rounds, steps = divmod(batch * how.guesses + number, unseen)
        work.chance[0] = series + (rounds << 44)
        guess_deal(load(start), work.guess, work.chance)
        pass_round(load(start), work.guess, steps, work.ways)
        played += _play_on(network, work, load(row), draw, how) / how.guesses
        if number < how.solved:
            solved += _solve(work, load(row), draw, how.nodes) / how.solved
    return played, played + how.solver_weight * (solved - played)
