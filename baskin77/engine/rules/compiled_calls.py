"""How numba compiles a rule, and calls it from another."""

import inspect
import re
from collections.abc import Sequence
from typing import Any, cast

from llvmlite import ir
from numba import types
from numba.core import cgutils, compiler, compiler_machinery, imputils, untyped_passes
from numba.core.errors import TypingError
from numba.core.ir import Assign, Global
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import intrinsic, lower_builtin

from baskin77.engine.rules.compiled_lanes import DOUBLES, LANES, Value, one_value
from baskin77.engine.rules.plain_lanes import Function
from baskin77.jit import cached, compiled_part


@one_value
class _Range(Value, types.IteratorType):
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


def entry_point(function: Function) -> Function:
    dispatcher: Any = cached(function, [], error_model="numpy", no_cfunc_wrapper=True)
    compile_for = dispatcher.compile

    def compile_briefly(signature: Any) -> Any:
        try:
            return compile_for(signature)
        except TypeError as error:  # it names the rule and line, under a hundred of numba's frames
            raise error.with_traceback(None) from None

    dispatcher.compile = compile_briefly
    return cast(Function, dispatcher)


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
            result = cgutils.alloca_once(builder, DOUBLES)
            for i, choice in enumerate(choices):
                with builder.if_then(builder.icmp_signed("==", values[0], cgutils.intp_t(i))):
                    rule = context.get_function(choice, signatures[i])
                    builder.store(rule(builder, cgutils.unpack_tuple(builder, values[1])), result)
            return builder.load(result)

        return LANES(types.intp, arguments), emit

    return call
