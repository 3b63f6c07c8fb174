"""Arrays of Lanes, and named tuples of them, as numba types."""

import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import (
    AttributeTemplate,
    infer_getattr,
)
from numba.extending import (
    intrinsic,
    lower_builtin,
    lower_getattr_generic,
    type_callable,
)

from baskin77.engine.rules.compiled_lanes import DOUBLES, LANES, Value, as_vector, one_value
from baskin77.engine.rules.plain_lanes import WIDTH


@one_value
class _Array(Value):
    """A view that is leaner than numba's own: no strides, negative indices or references to count.

    It is an address, and then each axis's length. Its memory belongs to the entry point's caller.
    """

    def __init__(self, item: Any, ndim: int) -> None:
        self.item, self.ndim = item, ndim
        members = [cgutils.voidptr_t, *[cgutils.intp_t] * ndim]
        super().__init__(f"{item}Array{ndim}", ir.LiteralStructType(members))


@one_value
class _Views(Value):
    """A named tuple of views, by its address."""

    def __init__(self, name: str, members: dict[str, Any]) -> None:
        self.members = members
        super().__init__(name, cgutils.voidptr_t)


def _lean(kind: Any) -> Any:
    if isinstance(kind, types.BaseNamedTuple):
        members = dict(zip(kind.fields, map(_lean, kind), strict=True))
        return _Views(kind.instance_class.__name__, members)
    if not isinstance(kind, types.Array):
        return kind
    assert kind.layout == "C"
    if kind.dtype != types.float64:
        return _Array(kind.dtype, kind.ndim)
    return _Array(LANES, kind.ndim - 1) if kind.ndim > 1 else LANES


def _view(context: Any, builder: Any, kind: Any, lean: Any, value: Any) -> Any:
    if isinstance(lean, _Views):
        values = cgutils.unpack_tuple(builder, value)
        members = zip(kind, lean.members.values(), values, strict=True)
        views = [_view(context, builder, old, new, member) for old, new, member in members]
        address = cgutils.alloca_once_value(builder, cgutils.make_anonymous_struct(builder, views))
        return builder.bitcast(address, cgutils.voidptr_t)
    if kind == lean:
        return value
    source = context.make_array(kind)(context, builder, value)
    if lean == LANES:
        return builder.load(builder.bitcast(source.data, DOUBLES.as_pointer()), align=8)
    return _array(builder, source.data, cgutils.unpack_tuple(builder, source.shape)[: lean.ndim])


def _array(builder: Any, data: Any, shape: list[Any]) -> Any:
    address = builder.bitcast(data, cgutils.voidptr_t)
    return cgutils.make_anonymous_struct(builder, [address, *shape])


@infer_getattr
class _Members(AttributeTemplate):
    key = _Views

    def generic_resolve(self, views: _Views, name: str) -> Any:
        return views.members.get(name)


@lower_getattr_generic(_Views)
def _member(context: Any, builder: Any, views: _Views, value: Any, name: str) -> Any:
    layout = ir.LiteralStructType(map(context.get_value_type, views.members.values()))
    struct = builder.bitcast(value, layout.as_pointer())
    for argument in builder.function.args:
        if argument.type == cgutils.voidptr_t:  # nothing writes to it, so loops need not reread it
            argument.add_attribute("noalias")
    return builder.load(cgutils.gep_inbounds(builder, struct, 0, list(views.members).index(name)))


def _viewed(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return _view(context, builder, signature.args[0], signature.return_type, values[0])


@intrinsic
def as_lanes(_: Any, arrays: Any) -> Any:
    return _lean(arrays)(arrays), _viewed


@intrinsic
def as_numbers(_: Any, array: Any) -> Any:
    assert array.layout == "C"
    return _Array(array.dtype, array.ndim)(array), _viewed


@intrinsic
def by_lane(_: Any, array: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        data, *shape = cgutils.unpack_tuple(builder, values[0])
        return _array(builder, data, [*shape, cgutils.intp_t(WIDTH)])

    return _Array(types.float64, array.ndim + 1)(array), emit


def _item(array: Any, index: Any) -> Any:
    if not isinstance(array, _Array):
        return None
    left = array.ndim - (len(index) if isinstance(index, types.BaseTuple) else 1)
    return _Array(array.item, left) if left else array.item


def _locate(context: Any, builder: Any, signature: Any, values: Any) -> tuple[Any, list[Any]]:
    """The address of an item, and its shape."""
    builder.function.attributes.add("optsize")  # our loops are too short to gain by unrolling
    several = isinstance(signature.args[1], types.BaseTuple)
    index = cgutils.unpack_tuple(builder, values[1]) if several else [values[1]]
    data, *shape = cgutils.unpack_tuple(builder, values[0])
    offset = index[0]
    for axis in range(1, len(shape)):
        offset = builder.mul(offset, shape[axis])
        if axis < len(index):
            offset = builder.add(offset, index[axis])
    data = builder.bitcast(data, context.get_value_type(signature.args[0].item).as_pointer())
    return builder.gep(data, [offset], inbounds=True), shape[len(index) :]


def _get(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    address, shape = _locate(context, builder, signature, values)
    if shape:
        return _array(builder, address, shape)
    return builder.load(address, align=8)


def _set(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    address, _ = _locate(context, builder, signature, values)
    array, _, kind = signature.args
    value = as_vector(context, builder, kind, values[2]) if array.item == LANES else values[2]
    builder.store(value, address, align=8)
    return context.get_dummy_value()


def _stores(array: Any, index: Any, value: Any) -> Any:
    return types.none if _item(array, index) in (LANES, value) else None


type_callable(len)(lambda _: lambda array: types.intp if isinstance(array, _Array) else None)
type_callable(operator.getitem)(lambda _: _item)
type_callable(operator.setitem)(lambda _: _stores)
lower_builtin(len, _Array)(lambda _, builder, __, values: builder.extract_value(values[0], 1))
for _index in (types.Integer, types.BaseTuple):
    lower_builtin(operator.getitem, _Array, _index)(_get)
    lower_builtin(operator.setitem, _Array, _index, types.Any)(_set)
