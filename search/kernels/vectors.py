"""The network's arithmetic as vector instructions, which numba would not use by itself."""

from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

Floats = NDArray[np.float32]

WIDTH = 32
_VECTOR = ir.VectorType(ir.FloatType(), WIDTH)
_FAST = ("contract",)
_LINE_BYTES = 64
_variable: Any = cgutils.alloca_once_value


def aligned(rows: Floats) -> Floats:
    """A copy of the rows that starts on a boundary of the processor's cache lines."""
    spare = np.zeros(rows.size + _LINE_BYTES, np.float32)
    skip = -spare.ctypes.data % _LINE_BYTES // spare.itemsize
    copy = spare[skip : skip + rows.size].reshape(rows.shape)
    copy[...] = rows
    return copy


def _data(context: Any, builder: Any, signature: Any, arguments: Any, at: int) -> Any:
    return context.make_array(signature.args[at])(context, builder, arguments[at]).data


def _row(builder: Any, data: Any, row: Any) -> Any:
    return builder.gep(builder.bitcast(data, _VECTOR.as_pointer()), [row])


def _plus_scaled(builder: Any, total: Any, row: Any, factor: Any) -> Any:
    lane = builder.insert_element(_VECTOR(ir.Undefined), factor, ir.IntType(32)(0))
    factors = builder.shuffle_vector(lane, lane, ir.VectorType(ir.IntType(32), WIDTH)(None))
    scaled = builder.fmul(builder.load(row, align=4), factors, flags=_FAST)
    return builder.fadd(total, scaled, flags=_FAST)


def _add_row(
    _context: Any, target: Any, _row: Any, source: Any, _source_row: Any, _factor: Any
) -> Any:
    """target[row] += factor * source[source_row]."""
    return numba.void(target, numba.int64, source, numba.int64, numba.float32), _emit_add_row


def _emit_add_row(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
    target, source = (
        _row(builder, _data(context, builder, signature, arguments, at), arguments[at + 1])
        for at in (0, 2)
    )
    total = _plus_scaled(builder, builder.load(target, align=4), source, arguments[4])
    builder.store(total, target, align=4)


def _add_run(_context: Any, sums: Any, weights: Any, features: Any, _start: Any, _end: Any) -> Any:
    """Add to one sum the features from `start` that belong to it. Returns the next index."""
    return numba.int64(sums, weights, features, numba.int64, numba.int64), _emit_add_run


def _emit_add_run(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    sums, weights, features = (_data(context, builder, signature, arguments, at) for at in range(3))
    start, end, whole = arguments[3], arguments[4], ir.IntType(64)
    which = builder.and_(builder.load(builder.gep(features, [start])), whole(7))
    target = _row(builder, sums, which)
    total = _variable(builder, builder.load(target, align=4))
    stop = _variable(builder, end)
    with cgutils.for_range(builder, end, start=start) as loop:
        feature = builder.load(builder.gep(features, [loop.index]))
        with builder.if_then(builder.icmp_signed("!=", builder.and_(feature, whole(7)), which)):
            builder.store(loop.index, stop)
            loop.do_break()
        row = builder.load(_row(builder, weights, builder.lshr(feature, whole(3))), align=4)
        builder.store(builder.fadd(builder.load(total), row), total)
    builder.store(builder.load(total), target, align=4)
    return builder.load(stop)


def _add_active(
    _context: Any, sums: Any, _row: Any, weights: Any, _first: Any, _inputs_row: Any
) -> Any:
    """sums[row] += weights[first + unit] * sums[inputs_row, unit], for each input above 0."""
    return numba.void(sums, numba.int64, weights, numba.int64, numba.int64), _emit_add_active


def _emit_add_active(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
    sums, weights = (_data(context, builder, signature, arguments, at) for at in (0, 2))
    target, inputs = _row(builder, sums, arguments[1]), _row(builder, sums, arguments[4])
    whole = ir.IntType(64)
    is_active = builder.fcmp_ordered(">", builder.load(inputs, align=4), _VECTOR(None))
    active = builder.zext(builder.bitcast(is_active, ir.IntType(WIDTH)), whole)
    left = _variable(builder, active)
    total = _variable(builder, builder.load(target, align=4))
    with cgutils.for_range(builder, builder.ctpop(active)):
        units = builder.load(left)
        unit = builder.cttz(units, ir.IntType(1)(1))
        builder.store(builder.and_(units, builder.sub(units, whole(1))), left)
        factor = builder.load(builder.gep(builder.bitcast(inputs, sums.type), [unit]))
        row = _row(builder, weights, builder.add(arguments[3], unit))
        builder.store(_plus_scaled(builder, builder.load(total), row, factor), total)
    builder.store(builder.load(total), target, align=4)


add_row: Any = intrinsic(_add_row)
add_run: Any = intrinsic(_add_run)
add_active: Any = intrinsic(_add_active)
