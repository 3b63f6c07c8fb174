"""Lanes as numba types. This uses numba's extension API, so look here if a new numba breaks."""

import operator
from collections.abc import Callable, Sequence
from typing import Any

from llvmlite import ir
from numba import njit, types
from numba.core import cgutils, imputils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from baskin77.engine.rules.plain_lanes import TAG_BITS as TAG_BITS
from baskin77.engine.rules.plain_lanes import TAG_MASK, WIDTH, Function
from baskin77.jit import cached

_OPTIONS: dict[str, Any] = {"error_model": "numpy", "no_cfunc_wrapper": True}


def entry_point(function: Function) -> Function:
    return cached(function, [], **_OPTIONS)


class _Vector(types.Type):
    pass


_lanes, _flags = _Vector("Lanes"), _Vector("Flags")
_DOUBLES, _WORDS = ir.VectorType(ir.DoubleType(), WIDTH), ir.VectorType(ir.IntType(64), WIDTH)


@register_model(_Vector)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: _Vector) -> None:
        bits = ir.VectorType(ir.IntType(1), WIDTH)
        super().__init__(manager, kind, _DOUBLES if kind == _lanes else bits)


def _repeated(builder: Any, scalar: Any) -> Any:
    first = builder.insert_element(
        ir.VectorType(scalar.type, WIDTH)(None), scalar, cgutils.int32_t(0)
    )
    return builder.shuffle_vector(first, first, ir.VectorType(cgutils.int32_t, WIDTH)(None))


def _lowered(emit: Callable[..., Any]) -> Callable[..., Any]:
    """Calls `emit` on vectors, with each plain number repeated in every lane."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        vectors = (
            value
            if isinstance(kind, _Vector)
            else _repeated(builder, context.cast(builder, value, kind, types.float64))
            for kind, value in zip(signature.args, values, strict=True)
        )
        return emit(builder, *vectors)

    return lower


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
    return _lanes(number), _lowered(lambda _, vector: vector)


def _select(builder: Any, *three: Any) -> Any:
    # The fence stops LLVM from making a masked store of it, which is slow on AMD.
    return _llvm(builder, "arithmetic.fence", builder.select(*three))


@intrinsic
def where(_: Any, flags: Any, chosen: Any, otherwise: Any) -> Any:
    return _lanes(flags, chosen, otherwise), _lowered(_select)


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
def minimum(_: Any, offered: Any, held: Any) -> Any:
    emit = _lowered(lambda builder, a, b: _select(builder, builder.fcmp_ordered("<", a, b), a, b))
    return _lanes(offered, held), emit


@intrinsic
def tagged(_: Any, value: Any, tag: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        cleared = builder.and_(builder.bitcast(values[0], _WORDS), _WORDS(~TAG_MASK))
        return builder.bitcast(builder.or_(cleared, _repeated(builder, values[1])), _DOUBLES)

    return _lanes(value, types.int64), emit


@intrinsic
def tag_of(_: Any, value: Any) -> Any:
    def emit(builder: Any, vector: Any) -> Any:
        bits = builder.and_(builder.bitcast(vector, _WORDS), _WORDS(TAG_MASK))
        return builder.sitofp(bits, _DOUBLES)

    return _lanes(value), _lowered(emit)


class _Array(types.Type):
    """Leaner than numba's own: no strides, no negative indices, and aligned to cache lines.

    One that is only lent to a function has no references to count, which would take a fifth of
    the time. A function may return what it was lent only while its caller still uses it.
    """

    def __init__(self, ndim: int, lent: bool = False) -> None:
        self.ndim, self.lent = ndim, lent
        super().__init__(f"{'Lent' * lent}LaneArray{ndim}")


@register_model(_Array)
class _ArrayModel(models.StructModel):
    def __init__(self, manager: Any, kind: _Array) -> None:
        owner = types.voidptr if kind.lent else types.MemInfoPointer(types.byte)
        members = {"meminfo": owner, "data": types.CPointer(_lanes)}
        shape = types.UniTuple(types.intp, kind.ndim)
        super().__init__(manager, kind, [*members.items(), ("shape", shape)])


def _array(context: Any, builder: Any, meminfo: Any, data: Any, shape: list[Any]) -> Any:
    array = context.make_helper(builder, _Array(len(shape)))
    array.meminfo, array.data = meminfo, builder.bitcast(data, _DOUBLES.as_pointer())
    array.shape = cgutils.pack_array(builder, shape)
    return array._getvalue()


def _integers(context: Any, builder: Any, kind: Any, value: Any) -> list[Any]:
    several = isinstance(kind, types.BaseTuple)
    pairs = (
        zip(kind, cgutils.unpack_tuple(builder, value), strict=True) if several else [(kind, value)]
    )
    return [context.cast(builder, each, its_kind, types.intp) for its_kind, each in pairs]


@intrinsic
def empty(_: Any, shape: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        lengths, size = _integers(context, builder, shape, values[0]), cgutils.intp_t(8 * WIDTH)
        for length in lengths:
            size = builder.mul(size, length)
        meminfo = context.nrt.meminfo_alloc_aligned(builder, size, 64)
        return _array(
            context, builder, meminfo, context.nrt.meminfo_data(builder, meminfo), lengths
        )

    return _Array(len(shape))(shape), emit


@intrinsic
def as_lanes(_: Any, array: Any) -> Any:
    assert (array.dtype, array.layout) == (types.float64, "C")

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        source = context.make_array(array)(context, builder, values[0])
        shape = cgutils.unpack_tuple(builder, source.shape)[:-1]
        view = _array(context, builder, source.meminfo, source.data, shape)
        return imputils.impl_ret_borrowed(context, builder, signature.return_type, view)

    return _Array(array.ndim - 1)(array), emit


def _item(array: Any, index: Any) -> Any:
    if not isinstance(array, _Array):
        return None
    left = array.ndim - (len(index) if isinstance(index, types.BaseTuple) else 1)
    return _Array(left, array.lent) if left else _lanes


def _locate(context: Any, builder: Any, signature: Any, values: Any) -> tuple[Any, Any, list[Any]]:
    """The array's owner, the address of an item, and the item's shape."""
    builder.function.attributes.add("optsize")  # our loops are too short to gain by unrolling
    array = context.make_helper(builder, signature.args[0], values[0])
    shape, offset = cgutils.unpack_tuple(builder, array.shape), cgutils.intp_t(0)
    index = _integers(context, builder, signature.args[1], values[1])
    for axis, length in enumerate(shape):
        offset = builder.mul(offset, length)
        offset = builder.add(offset, index[axis]) if axis < len(index) else offset
    return array.meminfo, builder.gep(array.data, [offset], inbounds=True), shape[len(index) :]


def _get(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    meminfo, address, shape = _locate(context, builder, signature, values)
    if not shape:
        return builder.load(address, align=8)
    view = _array(context, builder, meminfo, address, shape)
    return imputils.impl_ret_borrowed(context, builder, signature.return_type, view)


def _set(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    builder.store(values[2], _locate(context, builder, signature, values)[1], align=8)
    return context.get_dummy_value()


def _length(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    array = context.make_helper(builder, signature.args[0], values[0])
    return builder.extract_value(array.shape, 0)


type_callable(len)(lambda _: lambda array: types.intp if isinstance(array, _Array) else None)
type_callable(operator.getitem)(lambda _: _item)
type_callable(operator.setitem)(
    lambda _: lambda array, at, value: types.none if _item(array, at) == value == _lanes else None
)
lower_builtin(len, _Array)(_length)
for _index in (types.Integer, types.BaseTuple):
    lower_builtin(operator.getitem, _Array, _index)(_get)
    lower_builtin(operator.setitem, _Array, _index, _Vector)(_set)


def _lent(kind: Any) -> Any:
    if isinstance(kind, types.BaseNamedTuple):
        return types.BaseTuple.from_types([*map(_lent, kind)], kind.instance_class)
    return _Array(kind.ndim, lent=True) if isinstance(kind, _Array) else types.unliteral(kind)


def _caller(function: Any, inlining: str) -> Any:
    dispatcher = njit(no_cpython_wrapper=True, **_OPTIONS)(function)

    def call(_: Any, *kinds: Any) -> Any:
        lent = tuple(map(_lent, kinds))
        dispatcher.compile(lent)
        callee = dispatcher.overloads[lent]
        returned = callee.signature.return_type

        def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            context.add_linking_libs([callee.library])
            declared = context.declare_function(builder.module, callee.fndesc)
            arguments = cgutils.unpack_tuple(builder, values[0])
            status, result = context.call_conv.call_function(
                builder, declared, returned, lent, arguments, attrs=(inlining,)
            )
            with cgutils.if_unlikely(builder, status.is_error):
                context.call_conv.return_status_propagate(builder, status)
            return result

        return returned(types.StarArgTuple.from_types(kinds)), emit

    call.__name__ = function.__name__
    return intrinsic(call)


def lanewise(function: Any) -> Any:
    return _caller(function, "noinline")


def in_caller(function: Any) -> Any:
    return _caller(function, "alwaysinline")


def menu(rules: Sequence[Any]) -> Any:
    @intrinsic
    def call(typing: Any, number: Any, *kinds: Any) -> Any:
        choices = [typing.resolve_value_type(rule) for rule in rules]
        signatures = [choice.get_call_type(typing, kinds, {}) for choice in choices]

        def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
            result = cgutils.alloca_once(builder, _DOUBLES)
            for i, chosen in enumerate(zip(choices, signatures, strict=True)):
                with builder.if_then(builder.icmp_signed("==", values[0], cgutils.intp_t(i))):
                    builder.store(context.get_function(*chosen)(builder, values[1:]), result)
            return builder.load(result)

        return _lanes(types.intp, types.StarArgTuple.from_types(kinds)), emit

    return call
