"""Lanes and Flags as numba types.

The `compiled_` modules use numba's internals, so look in them if a new numba breaks.
"""

import math
import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import (
    intrinsic,
    lower_builtin,
    models,
    register_model,
    type_callable,
)

from baskin77.engine.rules.plain_lanes import WIDTH


class Value(types.Type):
    """One of our types. Each is a single value to LLVM, so that a call need not take it apart."""

    def __init__(self, name: str, llvm: ir.Type) -> None:
        self.llvm = llvm
        super().__init__(name)


def one_value(kind: type) -> Any:
    """Registers a subclass of Value with numba."""
    register_model(kind)(lambda manager, value: models.PrimitiveModel(manager, value, value.llvm))
    return kind


@one_value
class _Vector(Value):
    pass


DOUBLES = ir.VectorType(ir.DoubleType(), WIDTH)
_WORDS = ir.VectorType(ir.IntType(64), WIDTH)
LANES = _Vector("Lanes", DOUBLES)
FLAGS = _Vector("Flags", _WORDS)  # all ones, or all zeros


def as_vector(context: Any, builder: Any, kind: Any, value: Any) -> Any:
    """A plain number is repeated in every lane."""
    if isinstance(kind, _Vector):
        return value
    number = context.cast(builder, value, kind, types.float64)
    first = builder.insert_element(DOUBLES(None), number, cgutils.int32_t(0))
    return builder.shuffle_vector(first, first, ir.VectorType(cgutils.int32_t, WIDTH)(None))


def _lowered(emit: Callable[..., Any]) -> Callable[..., Any]:
    """Calls `emit` with the builder, and each argument as a vector."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        pairs = zip(signature.args, values, strict=True)
        return emit(builder, *(as_vector(context, builder, kind, value) for kind, value in pairs))

    return lower


def _llvm(name: str) -> Callable[..., Any]:
    def emit(builder: Any, *vectors: Any) -> Any:
        kind = ir.FunctionType(DOUBLES, [DOUBLES for _ in vectors])
        function = cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}.v{WIDTH}f64")
        return builder.call(function, vectors)

    return emit


def _binary(names: str, operand: _Vector, result: _Vector, emit: Callable[..., Any]) -> None:
    for name in names.split():
        function = getattr(operator, name)
        type_callable(function)(lambda _: lambda a, b: result if operand in (a, b) else None)
        for left, right in ((_Vector, _Vector), (_Vector, types.Number), (types.Number, _Vector)):
            lower_builtin(function, left, right)(_lowered(emit))


def _unary(function: Callable[..., Any], operand: _Vector, emit: Callable[..., Any]) -> None:
    type_callable(function)(lambda _: lambda a: operand if a == operand else None)
    lower_builtin(function, _Vector)(_lowered(emit))


def _comparison(symbol: str) -> Callable[..., Any]:
    def emit(builder: Any, a: Any, b: Any) -> Any:
        compare = builder.fcmp_unordered if symbol == "!=" else builder.fcmp_ordered
        words = builder.sext(compare(symbol, a, b), _WORDS)
        # Unless the words are hidden from it, LLVM packs them into bits and unpacks them again.
        return builder.bitcast(_fence(builder, builder.bitcast(words, DOUBLES)), _WORDS)

    return emit


_SYMBOLS = {"lt": "<", "le": "<=", "gt": ">", "ge": ">=", "eq": "==", "ne": "!="}
_fence = _llvm("arithmetic.fence")
_FUSE = ("contract",)  # a multiplication and an addition may round once
_binary("add iadd", LANES, LANES, lambda ir, a, b: ir.fadd(a, b, flags=_FUSE))
_binary("sub isub", LANES, LANES, lambda ir, a, b: ir.fsub(a, b, flags=_FUSE))
_binary("mul imul", LANES, LANES, lambda ir, a, b: ir.fmul(a, b, flags=_FUSE))
_binary("truediv itruediv", LANES, LANES, ir.IRBuilder.fdiv)
_binary("pow ipow", LANES, LANES, _llvm("pow"))
for _name, _symbol in _SYMBOLS.items():
    _binary(_name, LANES, FLAGS, _comparison(_symbol))
_binary("and_ iand", FLAGS, FLAGS, ir.IRBuilder.and_)
_binary("or_ ior", FLAGS, FLAGS, ir.IRBuilder.or_)
_binary("xor ixor", FLAGS, FLAGS, ir.IRBuilder.xor)
_unary(operator.pos, LANES, lambda _, a: a)
_unary(operator.invert, FLAGS, ir.IRBuilder.not_)
_unary(operator.neg, LANES, ir.IRBuilder.fneg)
_unary(abs, LANES, _llvm("fabs"))


@intrinsic
def spread(_: Any, number: Any) -> Any:
    return LANES(number), _lowered(lambda _, vector: vector)


def _select(builder: Any, flags: Any, chosen: Any, otherwise: Any) -> Any:
    # The fence stops LLVM from making a masked store of it, which is slow on AMD.
    bits = builder.icmp_signed("<", flags, _WORDS(None))
    return _fence(builder, builder.select(bits, chosen, otherwise))


@intrinsic
def where(_: Any, flags: Any, chosen: Any, otherwise: Any) -> Any:
    return LANES(flags, chosen, otherwise), _lowered(_select)


@intrinsic
def minimum(_: Any, a: Any, b: Any) -> Any:
    emit = _lowered(lambda ir, a, b: _fence(ir, ir.select(ir.fcmp_ordered("<", a, b), a, b)))
    return LANES(a, b), emit


@intrinsic
def maximum(_: Any, a: Any, b: Any) -> Any:
    emit = _lowered(lambda ir, a, b: _fence(ir, ir.select(ir.fcmp_ordered(">", a, b), a, b)))
    return LANES(a, b), emit


@intrinsic
def anywhere(_: Any, flags: Any) -> Any:
    def emit(builder: Any, words: Any) -> Any:
        kind = ir.FunctionType(_WORDS.element, [_WORDS])
        name = f"llvm.vector.reduce.or.v{WIDTH}i64"
        union = cgutils.get_or_insert_function(builder.module, kind, name)
        return cgutils.is_neg_int(builder, builder.call(union, [words]))

    return types.boolean(flags), _lowered(emit)


@intrinsic
def sqrt(_: Any, value: Any) -> Any:
    return LANES(value), _lowered(_llvm("sqrt"))


def _lane_by_lane(function: Callable[[float], float]) -> Any:
    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        scalar = context.get_function(function, types.float64(types.float64))
        result = values[0]
        for lane in map(cgutils.int32_t, range(WIDTH)):
            number = scalar(builder, [builder.extract_element(result, lane)])
            result = builder.insert_element(result, number, lane)
        return result

    return intrinsic(lambda _, value: (LANES(value), emit))


log, exp, lgamma = map(_lane_by_lane, (math.log, math.exp, math.lgamma))
