"""Training the network on its own play, by TD(λ) over the situations that it chose."""

from typing import NamedTuple

import numpy as np

from search.kernels.board import COLUMNS, DEAL_SIZE, MAX_WAYS, ONE_DEEPER, Board, Integers
from search.kernels.compiler import count, kernel, part
from search.kernels.features import MAX_FEATURES, SUMS, describe
from search.kernels.network import (
    HIDDEN,
    LAYER_BIAS,
    OUTPUT,
    OUTPUT_BIAS,
    WIDTH,
    Floats,
    Network,
    add_row,
    expected_cards,
    layer_row,
    share,
)
from search.kernels.situation import (
    MAX_CHOICES,
    ROW_SIZE,
    Situation,
    choices,
    guess_deal,
    load,
    random_below,
    reveal,
)
from search.kernels.talon import EVERY_SLOT

MAX_STEPS = 256
EXPLORE_ONE_IN = 60
SHARED_RATE = 0.2  # the layers learn from every situation, a feature's row from few
_FRESH_DEPTHS = int(ONE_DEEPER @ np.arange(1, COLUMNS + 1))
_SLOPES = SUMS + 1


class Diary(NamedTuple):
    """One game's chosen situations."""

    features: Integers
    sizes: Integers
    homes: Integers
    explored: Integers
    values: Floats  # of the best choice after each
    rows: Integers
    ways: Integers
    deal: Integers


def diary() -> Diary:
    def integers(*shape: int) -> Integers:
        return np.zeros(shape, np.int64)

    by_step = [integers(MAX_STEPS) for _ in range(3)]
    values = np.zeros(MAX_STEPS, np.float32)
    scratch = integers(MAX_CHOICES, ROW_SIZE), integers(MAX_WAYS), integers(DEAL_SIZE)
    return Diary(
        integers(MAX_STEPS, MAX_FEATURES), by_step[0], by_step[1], by_step[2], values, *scratch
    )


@part
def _learn(network: Network, features: Integers, found: int, target: float, rate: float) -> None:
    """One step of gradient descent on the cross-entropy."""
    weights, sums = network.weights, network.sums
    step = np.float32(rate * (target - share(network, features, found)))
    weights[OUTPUT_BIAS, 0] += step * SHARED_RATE
    for unit in range(WIDTH):
        is_active = sums[HIDDEN, unit] > 0
        sums[_SLOPES + HIDDEN, unit] = step * weights[OUTPUT, unit] * is_active
        weights[OUTPUT, unit] += step * SHARED_RATE * sums[HIDDEN, unit] * is_active
    add_row(weights, LAYER_BIAS, sums, _SLOPES + HIDDEN, SHARED_RATE)
    for row in range(SUMS):
        for unit in range(WIDTH):
            slope = np.float32(0)
            if sums[row, unit] > 0:
                for hidden in range(WIDTH):
                    slope += weights[layer_row(row, unit), hidden] * sums[_SLOPES + HIDDEN, hidden]
                add_row(
                    weights,
                    layer_row(row, unit),
                    sums,
                    _SLOPES + HIDDEN,
                    sums[row, unit] * SHARED_RATE,
                )
            sums[_SLOPES + row, unit] = slope
    for index in range(found):
        add_row(weights, features[index] >> 3, sums, _SLOPES + (features[index] & 7), 1)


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
) -> float:
    """Play and learn from this many fresh deals, and return their mean count."""
    cards, deal = 0, game.deal
    for _ in range(games):
        here = Situation(Board(0, 0, 0, _FRESH_DEPTHS), EVERY_SLOT, 0, turns, 0, (1 << COLUMNS) - 1)
        guess_deal(here, deal, chance)
        steps = 0
        while True:
            here = reveal(here, deal, draw)
            found = choices(here, deal, draw, game.rows, game.ways)
            best, value = -1, float(count(here.board.home))
            for index in range(found):
                expected = expected_cards(network, load(game.rows[index]), deal, draw)
                if expected >= value:
                    best, value = index, expected
            explores = found > 1 and rate > 0 and random_below(chance, EXPLORE_ONE_IN) == 0
            if steps:
                game.values[steps - 1], game.explored[steps - 1] = value, explores
            if best < 0 or steps == MAX_STEPS:
                break
            here = load(game.rows[random_below(chance, found) if explores else best])
            game.sizes[steps] = describe(here, deal, draw, network.places, game.features[steps])
            game.homes[steps] = count(here.board.home)
            steps += 1
        cards += count(here.board.home)
        target = float(count(here.board.home))
        for step in range(steps - 1 if rate else -1, -1, -1):
            target += (1 if game.explored[step] else 1 - decay) * (game.values[step] - target)
            left = 52 - game.homes[step]
            if left:
                _learn(
                    network,
                    game.features[step],
                    game.sizes[step],
                    max(1 - (52 - target) / left, 0),
                    rate,
                )
    return cards / games
