"""How numba compiles the port and the engine, and keeps their machine code on disk.

This uses numba's internals, so look here if a new numba breaks.
"""

import functools
import logging
import pickle
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import caching, codegen, compiler, registry, runtime, serialize

from baskin77.cache import cache_folder, can_write, digest, fetch, store

Function = TypeVar("Function", bound=Callable[..., Any])


def cached(function: Function, folders: Iterable[Path], **options: Any) -> Function:
    """Compile a function with all that it calls, and keep the result.

    An edit to any source in its own folder, or in `folders`, has it compiled again.
    """
    dispatcher = numba.njit(nogil=True, **options)(function)
    if not numba.config.DISABLE_JIT:
        dispatcher._cache = _Cache(function, folders)
    return cast(Function, dispatcher)


@functools.cache
def compiled_part(
    function: Callable[..., Any], kinds: tuple[Any, ...], pipeline: type = compiler.Compiler
) -> Any:
    """A function that only compiled code calls, for arguments of these numba types.

    numba would optimise it and make machine code of it, and then do both again in each caller.
    Here both are left to the entry point, which saves up to half the time to compile. So is the
    linking: a caller must link this function's library, and that library's `_linking_libraries`.
    """
    flags = compiler.Flags()
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = flags.nrt = True
    flags.error_model = "numpy"
    context = registry.cpu_target.target_context
    return compiler.compile_extra(
        context.typing_context,
        context,
        function,
        kinds,
        return_type=None,
        flags=flags,
        locals={},
        library=_LinkedOnly(context.codegen(), function.__name__),
        pipeline_class=pipeline,
    )


class _LinkedOnly(codegen.JITCodeLibrary):
    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def finalize(self) -> None:
        self._finalized = True


class _Cache(caching.NullCache):
    """numba's own cache misses an edit to a callee, and can load code that is damaged or stale.

    Here a file is named after all that its code depends on, and has a checksum.
    """

    def __init__(self, function: Callable[..., Any], folders: Iterable[Path]) -> None:
        self.function = function
        self.home = Path(function.__code__.co_filename).parent
        files = [file for folder in (self.home, *folders) for file in sorted(folder.glob("*.py"))]
        self.sources = [file.read_bytes() for file in (Path(__file__), *files)]

    def load_overload(self, signature: Any, context: Any) -> Any:
        if content := fetch(self._path(signature, context)):
            runtime.rtsys.initialize(context)
            return compiler.CompileResult._rebuild(context, *pickle.loads(content))
        _announce(self.function.__module__)
        return None

    def save_overload(self, signature: Any, result: Any) -> None:
        if not result.library.has_dynamic_globals:  # addresses are good for one process only
            store(self._path(signature, result.target_context), serialize.dumps(result._reduce()))

    def _path(self, signature: Any, context: Any) -> Path:
        """In NUMBA_CACHE_DIR or beside the source; in our own cache if that cannot be written."""
        wanted = Path(numba.config.CACHE_DIR or self.home / "__pycache__")
        folder = wanted if can_write(wanted) else cache_folder()
        processor = context.codegen().magic_tuple()
        inputs = [self.sources, numba.__version__, sys.version, processor]
        name = f"{self.function.__module__}.{self.function.__name__}-{digest(signature)}"
        return folder / f"{name}-{digest(inputs)}.nbc"


@functools.cache
def _announce(module: str) -> None:
    logging.getLogger("baskin77").info("Compiling %s with numba (first use only)", module)
