"""How numba compiles the shims and the code built on them. NUMBA_DISABLE_JIT=1 turns it off."""

from pathlib import Path
from typing import Any, cast

import numba

from baskin77.jit import Function, cached

# error_model: dividing by zero gives NaN or infinity, as in Fortran.
OPTIONS: dict[str, Any] = {"error_model": "numpy", "no_cfunc_wrapper": True}


def compiled(function: Function) -> Function:
    """Compile a function when it is first called. Only entry points are cached."""
    return cast(Function, numba.njit(**OPTIONS)(function))


def inlined(function: Function) -> Function:
    """Compile a small, hot function into its callers."""
    return cast(Function, numba.njit(forceinline=True, **OPTIONS)(function))


def entry_point(function: Function) -> Function:
    """Compile a function with all that it calls, and keep the result on disk."""
    return cached(function, [Path(__file__).parent], **OPTIONS)
