"""How numba compiles the shims and the code built on them. NUMBA_DISABLE_JIT=1 turns it off."""

import hashlib
import logging
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import event

Function = TypeVar("Function", bound=Callable[..., Any])

# error_model: dividing by zero gives NaN or infinity, as in Fortran.
OPTIONS: dict[str, Any] = {"error_model": "numpy", "no_cfunc_wrapper": True}


def compiled(function: Function) -> Function:
    """Compile a function when it is first called. Only entry points are cached."""
    return cast(Function, numba.njit(**OPTIONS)(function))


def inlined(function: Function) -> Function:
    """Compile a small, hot function into its callers."""
    return cast(Function, numba.njit(forceinline=True, **OPTIONS)(function))


def entry_point(function: Function) -> Function:
    """Compile a function with all that it calls, and keep the result on disk.

    numba watches only the function's own file, so an edited callee would leave stale code in
    use. The cache is therefore named after every source in its folder and in this one.
    """
    folders = Path(function.__code__.co_filename).parent, Path(__file__).parent
    sources = b"".join(p.read_bytes() for folder in folders for p in sorted(folder.glob("*.py")))
    function.__qualname__ += "_" + hashlib.sha256(sources).hexdigest()[:16]
    _announcer.unannounced.add(function.__module__)
    return cast(Function, numba.njit(cache=True, nogil=True, **OPTIONS)(function))


class _Announcer(event.Listener):
    """Says why the first use is slow. numba sends no event when its cache has the code."""

    def __init__(self) -> None:
        self.unannounced: set[str] = set()  # modules with an entry point

    def on_start(self, compiling: event.Event) -> None:
        if (module := compiling.data["dispatcher"].py_func.__module__) in self.unannounced:
            self.unannounced.discard(module)
            message = "Compiling %s with numba (first use only; up to half a minute)"
            logging.getLogger("baskin77").info(message, module)

    def on_end(self, compiling: event.Event) -> None:
        pass


_announcer = _Announcer()
event.register("numba:compile", _announcer)
