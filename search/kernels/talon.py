"""The stock and waste together: a set of up to 24 slots, in the order that they are drawn.

A cursor is the first slot that is still in the stock. `turns` is how many turn-overs are left.
"""

import numpy as np

from search.kernels.compiler import count, inline, leading_zeros

SLOTS = 24
EVERY_SLOT = (1 << SLOTS) - 1
UNLIMITED = 3  # as a number of turns


def _every_third(passed: int, slots: int) -> int:
    present = [1 << slot for slot in range(8) if slots >> slot & 1]
    return sum(present[2 - passed :: 3])


_THIRDS = np.array(
    [[_every_third(passed % 3, slots) for slots in range(256)] for passed in range(17)], np.uint8
)


@inline
def last(slots: int) -> int:
    return 1 << 63 - leading_zeros(slots) if slots else 0


@inline
def waste(talon: int, cursor: int) -> int:
    return talon & (1 << cursor) - 1


@inline
def tops(talon: int, cursor: int, draw: int) -> int:
    """The slots that come to the top of the waste in the rest of this pass, if none is played."""
    drawn = waste(talon, cursor)
    stock = talon ^ drawn
    if draw == 1:
        return last(drawn) | stock
    low = np.int64(_THIRDS[0, stock & 255])
    middle = np.int64(_THIRDS[count(stock & 255), stock >> 8 & 255])
    high = np.int64(_THIRDS[count(stock & 0xFFFF), stock >> 16])
    return last(drawn) | last(stock) | low | middle << 8 | high << 16  # type: ignore[return-value]
