"""The port as plain Python, for jobs too small to be worth compiling."""

from types import FunctionType
from typing import Any

import port
from baskin77.programs.job import Program


def plain_port() -> Program:
    """A copy of `port.run` in which every compiled function is its Python source again.

    NUMBA_DISABLE_JIT does the same, but for the whole process and only before the first import.
    """
    namespaces: dict[str, dict[str, Any]] = {}

    def plain(value: Any) -> Any:
        source = getattr(value, "py_func", value)
        if not isinstance(source, FunctionType):
            return value
        if (module := source.__module__).partition(".")[0] not in {"port", "imsl_shims"}:
            return value
        if module not in namespaces:
            namespaces[module] = {}  # filled in place, since its own functions refer to it
            namespaces[module] |= {name: plain(v) for name, v in source.__globals__.items()}
        copy = FunctionType(
            source.__code__, namespaces[module], None, source.__defaults__, source.__closure__
        )
        copy.__kwdefaults__ = source.__kwdefaults__
        return copy

    program: Program = plain(port.run)
    return program
