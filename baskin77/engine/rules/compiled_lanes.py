"""Lanes as numba types. This uses numba's extension API, so look here if a new numba breaks."""

import inspect
import math
import operator
import re
from collections.abc import Callable, Sequence
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils, compiler, compiler_machinery, imputils, untyped_passes
from numba.core.errors import TypingError
from numba.core.ir import Assign, Global
from numba.core.typing.templates import (
    AbstractTemplate,
    AttributeTemplate,
    infer_getattr,
    infer_global,
)
from numba.extending import (
    intrinsic,
    lower_builtin,
    lower_getattr_generic,
    models,
    register_model,
    type_callable,
)

from baskin77.engine.rules.plain_lanes import WIDTH as WIDTH
from baskin77.engine.rules.plain_lanes import Function
from baskin77.jit import cached, compiled_part


class _Value(types.Type):
    """One of our types. Each is a single value to LLVM, so that a call need not take it apart."""

    def __init__(self, name: str, llvm: ir.Type) -> None:
        self.llvm = llvm
        super().__init__(name)


class _Vector(_Value):
    pass


class _Array(_Value):
    """A view that is leaner than numba's own: no strides, negative indices or references to count.

    It is an address, and then each axis's length. Its memory belongs to the entry point's caller.
    """

    def __init__(self, item: Any, ndim: int) -> None:
        self.item, self.ndim = item, ndim
        members = [cgutils.voidptr_t, *[cgutils.intp_t] * ndim]
        super().__init__(f"{item}Array{ndim}", ir.LiteralStructType(members))


class _Views(_Value):
    """A named tuple of views, by its address."""

    def __init__(self, name: str, members: dict[str, Any]) -> None:
        self.members = members
        super().__init__(name, cgutils.voidptr_t)


for _kind in (_Vector, _Array, _Views):
    register_model(_kind)(lambda manager, kind: models.PrimitiveModel(manager, kind, kind.llvm))

_DOUBLES = ir.VectorType(ir.DoubleType(), WIDTH)
_WORDS = ir.VectorType(ir.IntType(64), WIDTH)
_lanes = _Vector("Lanes", _DOUBLES)
_flags = _Vector("Flags", _WORDS)  # all ones, or all zeros


def _vector(context: Any, builder: Any, kind: Any, value: Any) -> Any:
    """A plain number is repeated in every lane."""
    if isinstance(kind, _Vector):
        return value
    number = context.cast(builder, value, kind, types.float64)
    first = builder.insert_element(_DOUBLES(None), number, cgutils.int32_t(0))
    return builder.shuffle_vector(first, first, ir.VectorType(cgutils.int32_t, WIDTH)(None))


def _lowered(emit: Callable[..., Any]) -> Callable[..., Any]:
    """Calls `emit` with the builder, and each argument as a vector."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        pairs = zip(signature.args, values, strict=True)
        return emit(builder, *(_vector(context, builder, kind, value) for kind, value in pairs))

    return lower


def _llvm(name: str) -> Callable[..., Any]:
    def emit(builder: Any, *vectors: Any) -> Any:
        kind = ir.FunctionType(_DOUBLES, [_DOUBLES for _ in vectors])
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
        return builder.bitcast(_fence(builder, builder.bitcast(words, _DOUBLES)), _WORDS)

    return emit


_fence = _llvm("arithmetic.fence")
_FUSE = ("contract",)  # a multiplication and an addition may round once
_binary("add iadd", _lanes, _lanes, lambda ir, a, b: ir.fadd(a, b, flags=_FUSE))
_binary("sub isub", _lanes, _lanes, lambda ir, a, b: ir.fsub(a, b, flags=_FUSE))
_binary("mul imul", _lanes, _lanes, lambda ir, a, b: ir.fmul(a, b, flags=_FUSE))
_binary("truediv itruediv", _lanes, _lanes, ir.IRBuilder.fdiv)
_binary("pow ipow", _lanes, _lanes, _llvm("pow"))
for _name, _symbol in dict(lt="<", le="<=", gt=">", ge=">=", eq="==", ne="!=").items():
    _binary(_name, _lanes, _flags, _comparison(_symbol))
_binary("and_ iand", _flags, _flags, ir.IRBuilder.and_)
_binary("or_ ior", _flags, _flags, ir.IRBuilder.or_)
_binary("xor ixor", _flags, _flags, ir.IRBuilder.xor)
_unary(operator.pos, _lanes, lambda _, a: a)
_unary(operator.invert, _flags, ir.IRBuilder.not_)
_unary(operator.neg, _lanes, ir.IRBuilder.fneg)
_unary(abs, _lanes, _llvm("fabs"))


@intrinsic
def spread(_: Any, number: Any) -> Any:
    return _lanes(number), _lowered(lambda _, vector: vector)


def _select(builder: Any, flags: Any, chosen: Any, otherwise: Any) -> Any:
    # The fence stops LLVM from making a masked store of it, which is slow on AMD.
    bits = builder.icmp_signed("<", flags, _WORDS(None))
    return _fence(builder, builder.select(bits, chosen, otherwise))


@intrinsic
def where(_: Any, flags: Any, chosen: Any, otherwise: Any) -> Any:
    return _lanes(flags, chosen, otherwise), _lowered(_select)


@intrinsic
def anywhere(_: Any, flags: Any) -> Any:
    def emit(builder: Any, words: Any) -> Any:
        kind = ir.FunctionType(_WORDS.element, [_WORDS])
        union = cgutils.get_or_insert_function(
            builder.module, kind, f"llvm.vector.reduce.or.v{WIDTH}i64"
        )
        return cgutils.is_neg_int(builder, builder.call(union, [words]))

    return types.boolean(flags), _lowered(emit)


@intrinsic
def sqrt(_: Any, value: Any) -> Any:
    return _lanes(value), _lowered(_llvm("sqrt"))


def _lane_by_lane(function: Callable[[float], float]) -> Any:
    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        scalar = context.get_function(function, types.float64(types.float64))
        result = values[0]
        for lane in map(cgutils.int32_t, range(WIDTH)):
            number = scalar(builder, [builder.extract_element(result, lane)])
            result = builder.insert_element(result, number, lane)
        return result

    return intrinsic(lambda _, value: (_lanes(value), emit))


log, exp, lgamma = map(_lane_by_lane, (math.log, math.exp, math.lgamma))


def _lean(kind: Any) -> Any:
    if isinstance(kind, types.BaseNamedTuple):
        members = dict(zip(kind.fields, map(_lean, kind), strict=True))
        return _Views(kind.instance_class.__name__, members)
    if not isinstance(kind, types.Array):
        return kind
    assert kind.layout == "C"
    if kind.dtype != types.float64:
        return _Array(kind.dtype, kind.ndim)
    return _Array(_lanes, kind.ndim - 1) if kind.ndim > 1 else _lanes


def _view(context: Any, builder: Any, kind: Any, lean: Any, value: Any) -> Any:
    if isinstance(lean, _Views):
        members = zip(
            kind, lean.members.values(), cgutils.unpack_tuple(builder, value), strict=True
        )
        views = [_view(context, builder, old, new, member) for old, new, member in members]
        address = cgutils.alloca_once_value(builder, cgutils.make_anonymous_struct(builder, views))
        return builder.bitcast(address, cgutils.voidptr_t)
    if kind == lean:
        return value
    source = context.make_array(kind)(context, builder, value)
    if lean == _lanes:
        return builder.load(builder.bitcast(source.data, _DOUBLES.as_pointer()), align=8)
    return _array(builder, source.data, cgutils.unpack_tuple(builder, source.shape)[: lean.ndim])


def _array(builder: Any, data: Any, shape: list[Any]) -> Any:
    return cgutils.make_anonymous_struct(
        builder, [builder.bitcast(data, cgutils.voidptr_t), *shape]
    )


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
    value = _vector(context, builder, kind, values[2]) if array.item == _lanes else values[2]
    builder.store(value, address, align=8)
    return context.get_dummy_value()


def _stores(array: Any, index: Any, value: Any) -> Any:
    return types.none if _item(array, index) in (_lanes, value) else None


type_callable(len)(lambda _: lambda array: types.intp if isinstance(array, _Array) else None)
type_callable(operator.getitem)(lambda _: _item)
type_callable(operator.setitem)(lambda _: _stores)
lower_builtin(len, _Array)(lambda _, builder, __, values: builder.extract_value(values[0], 1))
for _index in (types.Integer, types.BaseTuple):
    lower_builtin(operator.getitem, _Array, _index)(_get)
    lower_builtin(operator.setitem, _Array, _index, types.Any)(_set)


class _Range(_Value, types.IteratorType):
    """Rules get this for `range`. numba's own would cost as much as their short loops' work."""

    def __init__(self) -> None:
        super().__init__("Range", ir.LiteralStructType([cgutils.intp_t] * 3).as_pointer())

    @property
    def yield_type(self) -> Any:
        return types.intp


@intrinsic
def _range(_: Any, *bounds: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        given = cgutils.unpack_tuple(builder, values[0])
        whole = [cgutils.intp_t(0), *given] if len(given) == 1 else given
        state = cgutils.make_anonymous_struct(builder, [*whole, cgutils.intp_t(1)][:3])
        return cgutils.alloca_once_value(builder, state)

    return _Range()(types.StarArgTuple.from_types([types.intp] * len(bounds))), emit


@lower_builtin("iternext", _Range)
@imputils.iternext_impl(imputils.RefType.UNTRACKED)
def _next(context: Any, builder: Any, _: Any, values: Any, result: Any) -> None:
    state = builder.load(values[0])
    at, stop, step = cgutils.unpack_tuple(builder, state)
    rising = builder.icmp_signed(">", step, step.type(0))
    below, above = builder.icmp_signed("<", at, stop), builder.icmp_signed(">", at, stop)
    result.set_valid(builder.select(rising, below, above))
    result.yield_(at)
    builder.store(builder.insert_value(state, builder.add(at, step, flags=["nsw"]), 0), values[0])


register_model(_Range)(lambda manager, kind: models.PrimitiveModel(manager, kind, kind.llvm))


def entry_point(function: Function) -> Function:
    return cached(function, [], error_model="numpy", no_cfunc_wrapper=True)


@compiler_machinery.register_pass(mutates_CFG=False, analysis_only=False)
class _UseOurRange(untyped_passes.IRProcessing):
    _name = "lanes_range"

    def run_pass(self, state: Any) -> bool:
        for block in state.func_ir.blocks.values():
            for statement in block.find_insts(Assign):
                if isinstance(statement.value, Global) and statement.value.value is range:
                    statement.value = Global("_range", _range, statement.loc)
        return True


class _Compiler(compiler.CompilerBase):
    """numba's usual steps, but for those that rewrite what no rule contains."""

    def define_pipelines(self) -> list[Any]:
        self.state.flags.no_rewrites = True
        steps = compiler.DefaultPassBuilder.define_nopython_pipeline(self.state)
        needless = re.compile("Inline|Literal|Raises")
        steps.passes = [step for step in steps.passes if not needless.search(step[0].__name__)]
        steps.add_pass_after(_UseOurRange, untyped_passes.IRProcessing)
        steps.finalize()
        return [steps]


def _register(function: Function, inlining: str) -> Function:
    """Let compiled code call a function, by position or by keyword."""
    declared = inspect.signature(function)
    either = inspect.Parameter.POSITIONAL_OR_KEYWORD
    binding = inspect.Signature([inspect.Parameter(name, either) for name in declared.parameters])

    class Typing(AbstractTemplate):
        key = staticmethod(function)

        def generic(self, kinds: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
            ordered = tuple(map(types.unliteral, binding.bind(*kinds, **keywords).args))
            try:
                callee = compiled_part(function, ordered, _Compiler)
            except TypingError as error:  # numba would repeat it for every caller
                raise TypeError(f"{function.__name__} cannot be compiled. {error}") from None
            return callee.signature.replace(pysig=binding)

    @lower_builtin(function, types.VarArg(types.Any))
    def call(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        callee = compiled_part(function, signature.args, _Compiler)
        context.add_linking_libs([callee.library, *callee.library._linking_libraries])
        target = context.declare_function(builder.module, callee.fndesc)
        _, result = context.call_conv.call_function(  # no rule raises an exception
            builder, target, signature.return_type, signature.args, values, attrs=(inlining,)
        )
        return result

    infer_global(function, types.Function(Typing))
    return function


def lanewise(function: Function) -> Function:
    return _register(function, "noinline")


def in_caller(function: Function) -> Function:
    return _register(function, "alwaysinline")


def menu(rules: Sequence[Any]) -> Any:
    @intrinsic
    def call(typing: Any, number: Any, arguments: Any) -> Any:
        choices = [typing.resolve_value_type(rule) for rule in rules]
        signatures = [choice.get_call_type(typing, arguments.types, {}) for choice in choices]

        def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
            result = cgutils.alloca_once(builder, _DOUBLES)
            for i, choice in enumerate(choices):
                with builder.if_then(builder.icmp_signed("==", values[0], cgutils.intp_t(i))):
                    rule = context.get_function(choice, signatures[i])
                    builder.store(rule(builder, cgutils.unpack_tuple(builder, values[1])), result)
            return builder.load(result)

        return _lanes(types.intp, arguments), emit

    return call
