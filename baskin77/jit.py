"""Keeps numba's compiled code on disk, for the port and for the engine."""

import hashlib
import logging
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import event

Function = TypeVar("Function", bound=Callable[..., Any])


def cached(function: Function, folders: Iterable[Path], **options: Any) -> Function:
    """Compile a function with all that it calls, and keep the result.

    numba watches only the function's own file, so an edited callee would leave stale code in
    use. The cache is therefore named after every source in its folder and in `folders`.
    """
    watched = sorted({Path(function.__code__.co_filename).parent, *folders})
    sources = b"".join(p.read_bytes() for folder in watched for p in sorted(folder.glob("*.py")))
    function.__qualname__ += "_" + hashlib.sha256(sources).hexdigest()[:16]
    _announcer.unannounced.add(function.__module__)
    return cast(Function, numba.njit(cache=True, nogil=True, **options)(function))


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
