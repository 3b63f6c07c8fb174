"""How numba compiles the shims and the code built on them. NUMBA_DISABLE_JIT=1 turns it off.

Only an entry point is compiled when Python calls it. Any other function stays as it was written,
and numba compiles a copy into each entry point that reaches it. As in Fortran, that copy cannot
count an index back from the end: the check for one would take a third of the search's time.
"""

from pathlib import Path
from typing import Any

from numba import types
from numba.core import compiler, compiler_machinery, lowering, typed_passes
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin

from baskin77.jit import Function, cached, compiled_part

_inlined: set[Any] = set()


def entry_point(function: Function) -> Function:
    """Compile a function with all that it calls, and keep the result on disk."""
    # error_model: dividing by zero gives NaN or infinity, as in Fortran.
    return cached(function, [Path(__file__).parent], error_model="numpy", no_cfunc_wrapper=True)


def plain(function: Function) -> Function:
    """An entry point as it was written, for jobs too small to be worth compiling."""
    return getattr(function, "py_func", function)


def compiled(function: Function) -> Function:
    """Let compiled code call a function."""

    class Typing(AbstractTemplate):
        key = staticmethod(function)

        def generic(self, kinds: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
            assert not keywords, "compiled code passes its arguments by position"
            general = tuple(map(types.unliteral, kinds))  # one compilation for every constant
            return compiled_part(function, general, _Compiler).signature

    @lower_builtin(function, types.VarArg(types.Any))
    def call(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        callee = compiled_part(function, signature.args, _Compiler)
        context.add_linking_libs([callee.library, *callee.library._linking_libraries])
        return context.call_internal(builder, callee.fndesc, signature, values)

    infer_global(function, types.Function(Typing))
    return function


def inlined(function: Function) -> Function:
    """The same for a small, hot function, which is copied into its callers."""
    _inlined.add(function)
    return compiled(function)


class _Lower(lowering.Lower):
    def init(self) -> None:
        """A function that only borrows its arrays need not count references to them."""
        super().init()
        calls = self.fndesc.calltypes.items()
        made = [call.return_type for node, call in calls if call and not _is_view(node)]
        models = [self.context.data_model_manager[kind] for kind in (*made, self.fndesc.restype)]
        self.context.enable_nrt = any(model.contains_nrt_meminfo() for model in models)

    def pre_lower(self) -> None:
        super().pre_lower()
        if self.func_ir.func_id.func in _inlined:
            self.function.attributes.add("alwaysinline")
        else:
            self.function.attributes.add("optsize")  # our loops are too short to gain by unrolling

    def lower_getitem(self, result: Any, node: Any, array: Any, index: Any, signature: Any) -> Any:
        return super().lower_getitem(result, node, array, index, _with_unsigned_index(signature))

    def lower_setitem(self, array: Any, index: Any, value: Any, signature: Any) -> Any:
        return super().lower_setitem(array, index, value, _with_unsigned_index(signature))


def _is_view(node: Any) -> bool:
    return getattr(node, "op", None) in {"getitem", "static_getitem"}


def _with_unsigned_index(signature: Any) -> Any:
    array, index, *value = signature.args
    if not isinstance(array, types.Array):
        return signature
    if index == types.intp:
        index = types.uintp
    elif isinstance(index, types.UniTuple) and index.dtype == types.intp:
        index = types.UniTuple(types.uintp, len(index))
    return signature.replace(args=(array, index, *value))


@compiler_machinery.register_pass(mutates_CFG=True, analysis_only=False)
class _Lowering(typed_passes.NativeLowering):
    _name = "imsl_shims_lowering"
    lowering_class = _Lower


class _Compiler(compiler.CompilerBase):
    """numba's usual steps, with `_Lower` in place of its own."""

    def define_pipelines(self) -> list[Any]:
        steps = compiler.DefaultPassBuilder.define_nopython_pipeline(self.state)
        steps.passes = [
            (_Lowering if step is typed_passes.NativeLowering else step, title)
            for step, title in steps.passes
        ]
        steps.finalize()
        return [steps]
