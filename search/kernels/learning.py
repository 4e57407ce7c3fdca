"""Training the network on its own play, by TD(λ) over the situations that it chose."""

from typing import NamedTuple

import numpy as np

from search.kernels import planning
from search.kernels.board import DEAL_SIZE, MAX_WAYS, Integers
from search.kernels.compiler import count, inline, kernel, part
from search.kernels.features import MAX_FEATURES, SUMS, describe
from search.kernels.network import (
    HIDDEN,
    LAYER_BIAS,
    OUTPUT,
    OUTPUT_BIAS,
    POOLED,
    SLOPES,
    SPENT_OUTPUT,
    Network,
    layer_row,
    read_out,
    share,
)
from search.kernels.planning import ONE_CARD, PARENT_AT, SPENT_AT, WORTH_AT
from search.kernels.situation import (
    guess_deal,
    load,
    random_below,
    reveal,
    store,
    undealt,
)
from search.kernels.vectors import WIDTH, Floats, add_row

MAX_STEPS = 1024
DIARY_STEPS = 1 << 13  # learned from in a shuffled order, since one game's steps are much alike
EXPLORE_ONE_IN = 60
# A few games are played badly, so that it can also rate the positions that people get into.
CARELESS_ONE_IN, CARELESSLY_ONE_IN = 16, 4
SHARED_RATE = 0.2  # the layers learn from every situation, a feature's row from few
_SHUFFLING_PRIME = 2654435761
_STRAYED, _WAS_SPENT, _NO_REVEAL = 1, 2, -1


class Diary(NamedTuple):
    """The situations chosen in recent training games, kept until they are learned from."""

    features: Integers
    sizes: Integers
    homes: Integers
    explored: Integers  # whether a move at random came next, and whether it was a spent plan's end
    values: Floats  # of the best plan after each, and then the count to learn
    rows: Integers
    ways: Integers
    deal: Integers


def diary() -> Diary:
    sizes, homes, explored = (np.zeros(DIARY_STEPS, np.int64) for _ in range(3))
    features = np.zeros((DIARY_STEPS, MAX_FEATURES), np.int64)
    scratch = planning.tree(), np.zeros(MAX_WAYS, np.int64), np.zeros(DEAL_SIZE, np.int64)
    return Diary(features, sizes, homes, explored, np.zeros(DIARY_STEPS, np.float32), *scratch)


@inline
def _learn_layer(network: Network, inputs: int, first: int) -> None:
    weights, sums = network.weights, network.sums
    for unit in range(WIDTH):
        slope = np.float32(0)
        if sums[inputs, unit] > 0:
            for hidden in range(WIDTH):
                slope += weights[first + unit, hidden] * sums[SLOPES + HIDDEN, hidden]
            add_row(weights, first + unit, sums, SLOPES + HIDDEN, sums[inputs, unit] * SHARED_RATE)
        sums[SLOPES + inputs, unit] = slope


@part
def _learn(network: Network, output: int, features: Integers, found: int, error: float) -> None:
    """One step of gradient descent on the cross-entropy, for the features last given to `share`."""
    weights, sums, step = network.weights, network.sums, np.float32(error)
    weights[OUTPUT_BIAS, output - OUTPUT] += step * SHARED_RATE
    for unit in range(WIDTH):
        is_active = sums[HIDDEN, unit] > 0
        sums[SLOPES + HIDDEN, unit] = step * weights[output, unit] * is_active
        weights[output, unit] += step * SHARED_RATE * sums[HIDDEN, unit] * is_active
    add_row(weights, LAYER_BIAS, sums, SLOPES + HIDDEN, SHARED_RATE)
    _learn_layer(network, POOLED, layer_row(0, 0))
    for suit in range(4):
        for unit in range(WIDTH):
            sums[SLOPES + suit, unit] = sums[SLOPES + POOLED, unit] * (sums[suit, unit] > 0)
    for row in range(4, SUMS):
        _learn_layer(network, row, layer_row(row, 0))
    for index in range(found):
        add_row(weights, features[index] >> 3, sums, SLOPES + (features[index] & 7), 1)


@inline
def _note_plan(network: Network, game: Diary, steps: int, end: int, draw: int) -> int:
    """Write down the situations on the way to the plan's end, in order. Returns the next step."""
    after, node = steps, end
    while node:
        after, node = after + 1, game.rows[node, PARENT_AT]
    if after > len(game.sizes):
        return steps
    for step in range(after - 1, steps - 1, -1):
        row = game.rows[end]
        here = load(row)
        game.sizes[step] = describe(here, game.deal, draw, network.places, game.features[step])
        game.homes[step], game.values[step] = count(here.board.home), _NO_REVEAL
        is_spent = step == after - 1 and here.pending != 0 and row[WORTH_AT] == row[SPENT_AT]
        game.explored[step], end = _WAS_SPENT * is_spent, row[PARENT_AT]
    return after


@part
def _play(
    network: Network,
    game: Diary,
    steps: int,
    chance: Integers,
    rules: tuple[int, int],
    search: tuple[int, float],
    explore_one_in: int,
) -> tuple[int, int]:
    """Play a fresh deal. Returns its count, and the diary's next free step.

    The deal is written in the diary unless `explore_one_in` is 0.
    """
    (draw, turns), (breadth, margin), first = rules, search, steps
    here = undealt(turns)
    guess_deal(here, game.deal, chance)
    while True:
        store(game.rows[0], reveal(here, game.deal, draw))
        best, size = planning.plan(network, game.rows, game.ways, game.deal, draw, breadth, margin)
        explores = explore_one_in > 0 and size > 2 and random_below(chance, explore_one_in) == 0
        if steps > first:
            game.values[steps - 1] = game.rows[best, WORTH_AT] / ONE_CARD
            game.explored[steps - 1] |= _STRAYED * explores
        if explores:
            best = planning.first_reveal(game.rows, 1 + random_below(chance, size - 1))
        if explore_one_in:
            steps = _note_plan(network, game, steps, best, draw)
        here = load(game.rows[planning.first_reveal(game.rows, best)])
        if planning.is_stop(game.rows[best]) and not explores:
            return count(here.board.home), steps


@inline
def _look_back(game: Diary, first: int, steps: int, cards: int, decay: float) -> None:
    target = float(cards)
    for step in range(steps - 1, first - 1, -1):
        if game.values[step] != _NO_REVEAL:
            trust = 1 if game.explored[step] & _STRAYED else 1 - decay
            target += trust * (game.values[step] - target)
        game.values[step] = target


@part
def _study(network: Network, game: Diary, steps: int, rate: float) -> None:
    for place in range(steps):
        step = place * _SHUFFLING_PRIME % steps
        features, found, left = game.features[step], game.sizes[step], 52 - game.homes[step]
        target = max(1 - (52 - game.values[step]) / max(left, 1), 0)
        for output in range(OUTPUT, SPENT_OUTPUT + (game.explored[step] & _WAS_SPENT != 0)):
            share(network, features, found)
            _learn(network, output, features, found, rate * (target - read_out(network, output)))


@kernel
def train(
    network: Network,
    game: Diary,
    chance: Integers,
    draw: int,
    turns: int,
    games: int,
    rate: float,
    decay: float,
    search: tuple[int, float],
) -> float:
    """Play and learn from this many fresh deals, and return their mean count.

    `search` is the breadth and the margin of its plans.
    """
    total, steps = 0, 0
    for played in range(1, games + 1):
        one_in = CARELESSLY_ONE_IN if played % CARELESS_ONE_IN == 0 else EXPLORE_ONE_IN
        cards, after = _play(
            network, game, steps, chance, (draw, turns), search, one_in if rate else 0
        )
        _look_back(game, steps, after, cards, decay)
        total, steps = total + cards, after
        if steps + MAX_STEPS > len(game.sizes) or played == games:
            _study(network, game, steps, rate)
            steps = 0
    return total / games
