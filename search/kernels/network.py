"""A small network that estimates what share of the remaining cards will get home.

Features add rows into six sums. The suits' four are rectified and pooled; those and the other two
feed one hidden layer, which feeds two sigmoid outputs. The second output rates a situation whose
moves were searched with no gain, which the features do not show. All weights are rows of one
matrix.
"""

from math import exp
from typing import NamedTuple

import numpy as np

from search.kernels.board import Integers
from search.kernels.compiler import count, inline, part
from search.kernels.features import (
    FEATURES,
    FITTING_SUM,
    MAX_FEATURES,
    SCRATCH_SIZE,
    SUMS,
    TALON_SUM,
    describe,
)
from search.kernels.situation import Situation
from search.kernels.vectors import WIDTH, Floats, add_active, add_row, add_run, aligned

LAYER = FEATURES
LAYER_BIAS, OUTPUT, SPENT_OUTPUT, OUTPUT_BIAS, ROWS = range(
    LAYER + 3 * WIDTH, LAYER + 3 * WIDTH + 5
)
HIDDEN, POOLED, SLOPES = range(SUMS, SUMS + 3)  # more rows of `sums`; the slopes are for training


class Network(NamedTuple):
    weights: Floats
    sums: Floats
    features: Integers
    places: Integers


def with_scratch(weights: Floats) -> Network:
    """A network with its own working arrays. Each thread needs one; weights can be shared."""
    sums = aligned(np.zeros((2 * SLOPES, WIDTH), np.float32))
    return Network(
        weights, sums, np.zeros(MAX_FEATURES, np.int64), np.zeros(SCRATCH_SIZE, np.int64)
    )


@inline
def layer_row(which_sum: int, unit: int) -> int:
    return LAYER + max(which_sum - 3, 0) * WIDTH + unit


@inline
def read_out(network: Network, output: int) -> float:
    """The value of one output, for the features that were last given to `share`."""
    total = network.weights[OUTPUT_BIAS, output - OUTPUT]
    for unit in range(WIDTH):
        total += max(network.sums[HIDDEN, unit], np.float32(0)) * network.weights[output, unit]
    return 1 / (1 + exp(-total))


@part
def share(network: Network, features: Integers, found: int) -> float:
    weights, sums, zero = network.weights, network.sums, np.float32(0)
    for row in range(POOLED):
        for unit in range(WIDTH):
            sums[row, unit] = 0
    added = 0
    while added < found:
        added = add_run(sums, weights, features, added, found)
    for unit in range(WIDTH):
        sums[POOLED, unit] = (
            max(sums[0, unit], zero)
            + max(sums[1, unit], zero)
            + max(sums[2, unit], zero)
            + max(sums[3, unit], zero)
        )
    add_row(sums, HIDDEN, weights, LAYER_BIAS, 1)
    add_active(sums, HIDDEN, weights, layer_row(FITTING_SUM, 0), FITTING_SUM)
    add_active(sums, HIDDEN, weights, layer_row(TALON_SUM, 0), TALON_SUM)
    add_active(sums, HIDDEN, weights, layer_row(0, 0), POOLED)
    return read_out(network, OUTPUT)


@part
def expected_cards(network: Network, here: Situation, deal: Integers, draw: int) -> float:
    found = describe(here, deal, draw, network.places, network.features)
    home = count(here.board.home)
    return home + (52 - home) * share(network, network.features, found)
