"""Lanes as NumPy arrays: slow, but open to a debugger, and checked for bounds and shapes."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import numpy as np

WIDTH = 16
TAG_BITS = 20
TAG_MASK = 2**TAG_BITS - 1

Function = TypeVar("Function", bound=Callable[..., Any])


class _Lanes(np.ndarray):
    """Lanes are values, as numbers are: `x += y` must not write into the array that x came from."""

    def __getitem__(self, index: Any) -> Any:
        assert self.ndim > np.size(index) and np.min(index) >= 0, "no such element"
        item = super().__getitem__(index)
        return item.copy() if item.ndim == 1 else item

    def __setitem__(self, index: Any, value: Any) -> None:
        assert self.ndim == np.size(index) + 1 and np.shape(value) == (WIDTH,), "one Lanes at once"
        np.asarray(self)[index] = value

    __iadd__, __isub__ = np.ndarray.__add__, np.ndarray.__sub__  # type: ignore[assignment]
    __imul__ = np.ndarray.__mul__  # type: ignore[assignment]


def entry_point(function: Function) -> Function:
    """Marks a function that Python calls. As when compiled, dividing by zero is no error."""
    return np.errstate(all="ignore")(function)


def lanewise(function: Function) -> Function:
    """Marks a function on Lanes, which only an entry point or another like it can call."""
    return function


in_caller = lanewise  # the same, but small and hot, so it is compiled into its callers


def menu(rules: Sequence[Callable[..., Any]]) -> Callable[..., Any]:
    """A function that calls the rule of the number given first, and returns its Lanes."""
    return lambda number, *arguments: rules[number](*arguments)


def as_lanes(array: Any) -> Any:
    """View a C-ordered array of doubles, whose last axis has WIDTH elements, as a LaneArray."""
    assert array.dtype == float and array.flags.c_contiguous and array.shape[-1] == WIDTH
    return array.view(_Lanes)


def empty(shape: tuple[int, ...]) -> Any:
    """A LaneArray that is not yet set."""
    return as_lanes(np.full((*shape, WIDTH), np.nan))


def spread(number: float) -> Any:
    """A plain number in every lane."""
    return as_lanes(np.full(WIDTH, float(number)))


def where(flags: Any, chosen: Any, otherwise: Any) -> Any:
    return as_lanes(np.where(flags, chosen, otherwise).astype(float))


def anywhere(flags: Any) -> bool:
    return bool(np.any(flags))


def sqrt(value: Any) -> Any:
    return np.sqrt(value)


def minimum(offered: Any, held: Any) -> Any:
    """The smaller; or the one held, if the one offered is NaN."""
    return where(offered < held, offered, held)


def tagged(value: Any, tag: int) -> Any:
    """A value whose last TAG_BITS bits are replaced by a whole number."""
    return (value.view(np.int64) & ~TAG_MASK | tag).view(float)


def tag_of(value: Any) -> Any:
    return (value.view(np.int64) & TAG_MASK).astype(float)
