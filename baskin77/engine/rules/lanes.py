"""A numba number that holds one value for each of WIDTH samples.

Arithmetic on Lanes becomes vector instructions, so a rule is written as if for one sample and
runs on WIDTH at once. Samples cannot branch apart: comparisons give Flags, and `where` chooses.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir
from numba import njit, types
from numba.core import cgutils, imputils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable
from numba.np.arrayobj import populate_array

from imsl_shims.jit import OPTIONS

WIDTH = 16

# Names for annotations. The types themselves exist only in compiled code.
Lanes: TypeAlias = Any
Flags: TypeAlias = Any
LaneArray: TypeAlias = Any

# Python has no Lanes, so a function on them is compiled for other compiled code alone.
lanewise = njit(no_cpython_wrapper=True, **OPTIONS)
inlined = njit(no_cpython_wrapper=True, forceinline=True, **OPTIONS)


class _Vector(types.Type):
    pass


_lanes, _flags = _Vector("Lanes"), _Vector("Flags")
_DOUBLES = ir.VectorType(ir.DoubleType(), WIDTH)


@register_model(_Vector)
class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: _Vector) -> None:
        bits = ir.VectorType(ir.IntType(1), WIDTH)
        super().__init__(manager, kind, _DOUBLES if kind == _lanes else bits)


def _vectors(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    """The arguments, with each plain number repeated in every lane."""
    for kind, value in zip(signature.args, values, strict=True):
        if not isinstance(kind, _Vector):
            number = context.cast(builder, value, kind, types.float64)
            first = builder.insert_element(_DOUBLES(None), number, ir.IntType(32)(0))
            value = builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), WIDTH)(None))
        yield value


def _lowered(emit: Callable[..., Any]) -> Callable[..., Any]:
    return lambda context, builder, *call: emit(builder, *_vectors(context, builder, *call))


def _binary(names: str, operand: _Vector, result: _Vector, emit: Callable[..., Any]) -> None:
    for function in (getattr(operator, name) for name in names.split()):
        type_callable(function)(lambda _: lambda a, b: result if operand in (a, b) else None)
        for kinds in ((_Vector, _Vector), (_Vector, types.Number), (types.Number, _Vector)):
            lower_builtin(function, *kinds)(_lowered(emit))


def _llvm(builder: Any, name: str, value: Any) -> Any:
    kind = ir.FunctionType(_DOUBLES, [_DOUBLES])
    function = cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}.v{WIDTH}f64")
    return builder.call(function, [value])


_FUSE = ("contract",)  # a multiplication and an addition may round once
_binary("add iadd", _lanes, _lanes, lambda ir, a, b: ir.fadd(a, b, flags=_FUSE))
_binary("sub isub", _lanes, _lanes, lambda ir, a, b: ir.fsub(a, b, flags=_FUSE))
_binary("mul imul", _lanes, _lanes, lambda ir, a, b: ir.fmul(a, b, flags=_FUSE))
_binary("truediv", _lanes, _lanes, lambda ir, a, b: ir.fdiv(a, b))
_binary("lt", _lanes, _flags, lambda ir, a, b: ir.fcmp_ordered("<", a, b))
_binary("gt", _lanes, _flags, lambda ir, a, b: ir.fcmp_ordered(">", a, b))
_binary("eq", _lanes, _flags, lambda ir, a, b: ir.fcmp_ordered("==", a, b))
_binary("and_", _flags, _flags, lambda ir, a, b: ir.and_(a, b))
_binary("or_", _flags, _flags, lambda ir, a, b: ir.or_(a, b))


@intrinsic
def spread(_: Any, number: Any) -> Any:
    """A plain number in every lane."""
    return _lanes(number), _lowered(lambda _, vector: vector)


@intrinsic
def where(_: Any, flags: Any, chosen: Any, otherwise: Any) -> Any:
    def emit(builder: Any, *three: Any) -> Any:
        # The fence stops LLVM from making a masked store of it, which is slow on AMD.
        return _llvm(builder, "arithmetic.fence", builder.select(*three))

    return _lanes(flags, chosen, otherwise), _lowered(emit)


@intrinsic
def anywhere(_: Any, flags: Any) -> Any:
    def emit(builder: Any, bits: Any) -> Any:
        word = builder.bitcast(bits, ir.IntType(WIDTH))
        return builder.icmp_unsigned("!=", word, word.type(0))

    return types.boolean(flags), _lowered(emit)


@intrinsic
def sqrt(_: Any, value: Any) -> Any:
    return _lanes(value), _lowered(lambda builder, vector: _llvm(builder, "sqrt", vector))


@intrinsic
def as_lanes(_: Any, array: Any) -> Any:
    """View a C-ordered array of doubles, whose last axis has WIDTH elements, as one of Lanes."""
    assert (array.dtype, array.layout) == (types.float64, "C")
    kind = types.Array(_lanes, array.ndim - 1, "C", aligned=False)

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        source = context.make_array(array)(context, builder, values[0])
        view = populate_array(
            context.make_array(kind)(context, builder),
            data=builder.bitcast(source.data, _DOUBLES.as_pointer()),
            shape=cgutils.unpack_tuple(builder, source.shape)[:-1],
            strides=cgutils.unpack_tuple(builder, source.strides)[:-1],
            itemsize=8 * WIDTH,
            meminfo=source.meminfo,
        )
        return imputils.impl_ret_borrowed(context, builder, kind, view._getvalue())

    return kind(array), emit


@inlined
def vector(length: int) -> LaneArray:
    return as_lanes(np.empty((length, WIDTH)))


@inlined
def matrix(rows: int, columns: int) -> LaneArray:
    return as_lanes(np.empty((rows, columns, WIDTH)))
