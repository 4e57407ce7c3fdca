"""A small network that says what share of the remaining cards will get home.

Features add rows into six sums. The suits' four are rectified and pooled; those and the other two
feed one hidden layer, and that a sigmoid. All weights are rows of one matrix.
"""

from math import exp
from typing import Any, NamedTuple

import numba
import numpy as np
from llvmlite import ir
from numba.extending import intrinsic
from numpy.typing import NDArray

from search.kernels.board import Integers
from search.kernels.compiler import count, part
from search.kernels.features import FEATURES, MAX_FEATURES, SUMS, describe
from search.kernels.situation import Situation

Floats = NDArray[np.float32]

WIDTH = 32
LAYER = FEATURES
LAYER_BIAS, OUTPUT, OUTPUT_BIAS, ROWS = range(LAYER + 3 * WIDTH, LAYER + 3 * WIDTH + 4)
HIDDEN = SUMS  # the row of `sums` that holds the hidden layer


class Network(NamedTuple):
    weights: Floats
    sums: Floats
    features: Integers
    places: Integers


def with_scratch(weights: Floats) -> Network:
    """Each thread needs its own. The weights can be shared."""
    sums = np.zeros((2 * (SUMS + 1), WIDTH), np.float32)  # the second half is for training
    return Network(weights, sums, np.zeros(MAX_FEATURES, np.int64), np.zeros(52, np.int64))


def _add_row(
    _context: Any, target: Any, _row: Any, source: Any, _source_row: Any, _factor: Any
) -> Any:
    """target[row] += factor * source[source_row], as one vector operation."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        vector = ir.VectorType(ir.FloatType(), WIDTH)

        def address(at: int) -> Any:
            data = context.make_array(signature.args[at])(context, builder, arguments[at]).data
            return builder.gep(builder.bitcast(data, vector.as_pointer()), [arguments[at + 1]])

        lane = builder.insert_element(vector(ir.Undefined), arguments[4], ir.IntType(32)(0))
        factors = builder.shuffle_vector(lane, lane, ir.VectorType(ir.IntType(32), WIDTH)(None))
        scaled = builder.fmul(builder.load(address(2), align=4), factors)
        builder.store(builder.fadd(builder.load(address(0), align=4), scaled), address(0), align=4)

    return numba.void(target, numba.int64, source, numba.int64, numba.float32), generate


add_row: Any = intrinsic(_add_row)


@part
def layer_row(which_sum: int, unit: int) -> int:
    return LAYER + max(which_sum - 3, 0) * WIDTH + unit


@part
def share(network: Network, features: Integers, found: int) -> float:
    weights, sums = network.weights, network.sums
    for row in range(SUMS + 1):
        for unit in range(WIDTH):
            sums[row, unit] = 0
    for index in range(found):
        add_row(sums, features[index] & 7, weights, features[index] >> 3, 1)
    add_row(sums, HIDDEN, weights, LAYER_BIAS, 1)
    zero = np.float32(0)
    for unit in range(WIDTH):
        pooled = (
            max(sums[0, unit], zero)
            + max(sums[1, unit], zero)
            + max(sums[2, unit], zero)
            + max(sums[3, unit], zero)
        )
        add_row(sums, HIDDEN, weights, layer_row(0, unit), pooled)
        for row in range(4, SUMS):
            add_row(sums, HIDDEN, weights, layer_row(row, unit), max(sums[row, unit], zero))
    total = weights[OUTPUT_BIAS, 0]
    for unit in range(WIDTH):
        total += max(sums[HIDDEN, unit], zero) * weights[OUTPUT, unit]
    return 1 / (1 + exp(-total))


@part
def expected_cards(network: Network, here: Situation, deal: Integers, draw: int) -> float:
    found = describe(here, deal, draw, network.places, network.features)
    home = count(here.board.home)
    return home + (52 - home) * share(network, network.features, found)
