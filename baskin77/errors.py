"""The one error that bad input raises, and the checks that most inputs share."""

import os
from collections.abc import Collection, Iterable, Sequence
from numbers import Integral, Real
from typing import Any


class InputError(ValueError):
    """Input that cannot be used. The message names the place and the cause."""


def one_or_several(given: Any) -> list[Any]:
    """A keyword that takes one value or several, as a list. Text is one value, and None is none."""
    if given is None:
        return []
    if isinstance(given, str | os.PathLike) or not isinstance(given, Iterable):
        return [given]
    return list(given)


def whole_number(name: str, value: object, low: int, high: int) -> int:
    if not isinstance(value, Integral) or not low <= int(value) <= high:
        shown = f"the text {value!r}" if isinstance(value, str) else value
        raise InputError(f"{name} must be a whole number from {low:,} to {high:,}, not {shown}")
    return int(value)


def number(name: str, value: object, low: float, high: float) -> float:
    if not isinstance(value, Real) or not low <= float(value) <= high:
        raise InputError(f"{name} must be a number from {low:,.10g} to {high:,.10g}, not {value}")
    return float(value)


def whole_numbers(name: str, values: int | Iterable[int], low: int, high: int) -> list[int]:
    """One or more whole numbers, without repeats."""
    checked = [whole_number(name, value, low, high) for value in one_or_several(values)]
    if not checked:
        raise InputError(f"{name} needs at least one value")
    return list(dict.fromkeys(checked))


def valid_seed(seed: object) -> int:
    return whole_number("the seed", seed, 0, 2**64 - 1)


def one_of(what: str, value: str, choices: Collection[str]) -> str:
    """The choice that `value` names, in any letter case, and with - or _ between words."""
    typed = str(value).strip().lower().replace("_", "-")
    for choice in choices:
        if choice.replace("_", "-") == typed:
            return choice
    raise InputError(f"unknown {what} {value!r}; choose from {', '.join(choices)}")


def names(what: str, given: str | Iterable[str] | None) -> list[str]:
    """Names that were listed, or written with commas between them."""
    if not isinstance(given, Iterable | None):
        raise InputError(f"{what} must be a name or a list of names, not {given!r}")
    words = ",".join(map(str, one_or_several(given))).split(",")
    return [word.strip() for word in words if word.strip()]


def listed(items: Iterable[object]) -> str:
    """Names as a sentence lists them: a, b and c."""
    *others, last = map(str, items)
    return f"{', '.join(others)} and {last}" if others else last


def numbered(noun: str, labels: Sequence[object], most: int = 8) -> str:
    """Such as "line 3", "lines 3 and 4", or the first few "and 20 more"."""
    if len(labels) == 1:
        return f"{noun} {labels[0]}"
    if len(labels) > most + 1:
        labels = [*labels[:most], f"{len(labels) - most:,} more"]
    return f"{noun}s {listed(labels)}"
