"""Keeps numba's compiled code on disk, for the port and for the engine."""

import contextlib
import hashlib
import logging
import pickle
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import caching, event, serialize

from baskin77.cache import cache_folder, can_write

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
    dispatcher = numba.njit(nogil=True, **options)(function)
    if dispatcher is not function:  # NUMBA_DISABLE_JIT hands it back
        with contextlib.suppress(OSError, RuntimeError):  # nowhere at all can be written
            dispatcher._cache = _Cache(function)
    return cast(Function, dispatcher)


class _Locator(caching.InTreeCacheLocator):
    """NUMBA_CACHE_DIR or beside the source; our own cache if that cannot be written."""

    def __init__(self, function: Callable[..., Any], file: str) -> None:
        super().__init__(function, file)
        name, chosen = self.get_suitable_cache_subpath(file), numba.config.CACHE_DIR
        wanted = Path(chosen, name) if chosen else Path(file).with_name("__pycache__")
        self._cache_path = str(wanted if can_write(wanted) else cache_folder() / name)


class _CheckedCode(caching.CompileResultCacheImpl):
    """Machine code with a checksum: damaged code could crash, or give a wrong result."""

    _locator_classes = (_Locator,)

    def reduce(self, compiled: Any) -> tuple[bytes, bytes]:
        code = serialize.dumps(super().reduce(compiled))
        return hashlib.sha256(code).digest(), code

    def rebuild(self, context: Any, stored: tuple[bytes, bytes]) -> Any:
        digest, code = stored
        if hashlib.sha256(code).digest() != digest:
            raise ValueError("the compiled code is damaged")
        return super().rebuild(context, pickle.loads(code))


class _Cache(caching.FunctionCache):
    """numba's cache, except that whatever goes wrong with it only costs a compilation."""

    _impl_class = _CheckedCode

    def load_overload(self, signature: Any, context: Any) -> Any:
        with contextlib.suppress(Exception):  # a damaged pickle can raise anything
            return super().load_overload(signature, context)
        with contextlib.suppress(OSError):
            self.flush()  # a damaged index would stop the new code from being saved
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with contextlib.suppress(Exception):
            super().save_overload(signature, compiled)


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
