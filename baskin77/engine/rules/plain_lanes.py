"""Lanes as NumPy arrays: slow, but open to a debugger, and checked for bounds and shapes."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import numpy as np
from scipy import special

WIDTH = 16

Function = TypeVar("Function", bound=Callable[..., Any])


class _Lanes(np.ndarray):
    """Lanes are values, as numbers are: `x += y` must not write into the array that x came from."""

    def __getitem__(self, index: Any) -> Any:
        assert self.ndim > np.size(index) and np.min(index) >= 0, "no such element"
        item = super().__getitem__(index)
        return item.copy() if item.ndim == 1 else item

    def __setitem__(self, index: Any, value: Any) -> None:
        assert self.ndim == np.size(index) + 1, "one Lanes at once"
        np.asarray(self)[index] = value

    __iadd__, __isub__ = np.ndarray.__add__, np.ndarray.__sub__  # type: ignore[assignment]
    __imul__, __itruediv__ = np.ndarray.__mul__, np.ndarray.__truediv__  # type: ignore[assignment]
    __iand__, __ior__ = np.ndarray.__and__, np.ndarray.__or__  # type: ignore[assignment]
    __ipow__, __ixor__ = np.ndarray.__pow__, np.ndarray.__xor__  # type: ignore[assignment]


def entry_point(function: Function) -> Function:
    """Marks a function that Python calls. As when compiled, dividing by zero is no error."""
    return np.errstate(all="ignore")(function)


def lanewise(function: Function) -> Function:
    """Marks a function on Lanes, which only an entry point or another like it can call."""
    return function


in_caller = lanewise  # the same, but small and hot, so it is compiled into its callers


def menu(rules: Sequence[Callable[..., Any]]) -> Callable[..., Any]:
    """A function that calls the rule of a given number on a tuple, and returns its Lanes."""
    return lambda number, arguments: rules[number](*arguments)


def as_lanes(arrays: Any) -> Any:
    """View a C-ordered array of doubles, whose last axis has WIDTH elements, as a LaneArray.

    In a named tuple each such array is viewed, and whole numbers stay plain.
    """
    if isinstance(arrays, tuple):
        return arrays._make(map(as_lanes, arrays))  # type: ignore[attr-defined]
    if np.asarray(arrays).dtype != float:
        return arrays
    assert arrays.flags.c_contiguous and arrays.shape[-1] == WIDTH
    return arrays.view(_Lanes)


def as_numbers(array: Any) -> Any:
    """View a C-ordered array as plain numbers, which are the same for every lane."""
    return array


def by_lane(array: Any) -> Any:
    """View a LaneArray as plain numbers, with the lane as one more index. This is slow."""
    return np.asarray(array)


def spread(number: float) -> Any:
    """A plain number in every lane."""
    return as_lanes(np.full(WIDTH, float(number)))


def where(flags: Any, chosen: Any, otherwise: Any) -> Any:
    return as_lanes(np.where(flags, chosen, otherwise).astype(float))


def minimum(a: Any, b: Any) -> Any:
    """The smaller; or the second, if either is NaN."""
    return where(a < b, a, b)


def maximum(a: Any, b: Any) -> Any:
    return where(a > b, a, b)


def anywhere(flags: Any) -> bool:
    return bool(np.any(flags))


sqrt, log, exp, lgamma = np.sqrt, np.log, np.exp, special.gammaln
