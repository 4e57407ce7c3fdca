"""The geometry of a line chart. Places are percentages of the plot, from its top left corner."""

from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

MAX_POINTS = 400  # about one to a pixel on a phone
_MAX_GAPS = 5


class Point(NamedTuple):
    x: float
    y: float


class Tick(NamedTuple):
    value: int
    at: float


class LineChart(NamedTuple):
    points: list[Point]
    across: list[Tick]
    up: list[Tick]
    zero: float
    levels: list[Tick]  # further values to rule a line at


def line_chart(values: Sequence[int], levels: Sequence[int] = (), unit: int = 1) -> LineChart:
    """Plot at least one value, each against its index. Upward ticks are multiples of `unit`."""
    low, high = min(0, *values, *levels), max(0, *values, *levels)
    step = unit * _round_step((high - low) / unit)
    bottom = low // step * step
    top = max(-(-high // step) * step, bottom + step)
    last = max(len(values) - 1, 1)

    def x_of(index: int) -> float:
        return round(100 * index / last, 2)

    def y_of(value: int) -> float:
        return round(100 * (top - value) / (top - bottom), 2)

    # Long numbers need more room side by side.
    stride = _round_step(last if last < 10_000 else last * 2)
    return LineChart(
        [Point(x_of(index), y_of(values[index])) for index in _worth_drawing(values)],
        [Tick(index, x_of(index)) for index in range(0, last + 1, stride)],
        [Tick(value, y_of(value)) for value in range(bottom, top + 1, step)],
        y_of(0),
        [Tick(value, y_of(value)) for value in levels],
    )


def _round_step(span: float) -> int:
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return int(next(step for step in steps if step * _MAX_GAPS >= span))


def _worth_drawing(values: Sequence[int]) -> Sequence[int]:
    """The ends, and each stretch's lowest and highest, so that thinning hides no peak."""
    indexes = range(len(values))
    if len(values) <= MAX_POINTS:
        return indexes
    size = -(-len(values) // (MAX_POINTS // 2 - 1))
    kept = {0, indexes[-1]}
    for start in indexes[::size]:
        stretch = indexes[start : start + size]
        kept |= {min(stretch, key=values.__getitem__), max(stretch, key=values.__getitem__)}
    return sorted(kept)
