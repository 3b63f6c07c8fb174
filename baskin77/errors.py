"""The one error that bad input raises, and the checks that most inputs share."""

from collections.abc import Collection, Iterable
from numbers import Integral, Real


class InputError(ValueError):
    """Input that cannot be used. The message names the place and the cause."""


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
    several = [values] if isinstance(values, str) or not isinstance(values, Iterable) else [*values]
    if not several:
        raise InputError(f"give at least one {name}")
    return list(dict.fromkeys(whole_number(name, value, low, high) for value in several))


def valid_seed(seed: object) -> int:
    return whole_number("the seed", seed, 0, 2**64 - 1)


def one_of(what: str, value: str, choices: Collection[str]) -> str:
    """The choice that `value` names, in any letter case."""
    name = str(value).strip().lower()
    if name not in choices:
        raise InputError(f"unknown {what} {value!r}; choose from {', '.join(choices)}")
    return name


def names(what: str, given: str | Iterable[str] | None) -> list[str]:
    """Names that were listed, or written with commas between them."""
    several = [given] if isinstance(given, str) else [] if given is None else given
    if not isinstance(several, Iterable):
        raise InputError(f"{what} must be a name or a list of names, not {given!r}")
    return [word.strip() for each in several for word in str(each).split(",") if word.strip()]


def listed(items: Iterable[object]) -> str:
    """Names as a sentence lists them: a, b and c."""
    *others, last = map(str, items)
    return f"{', '.join(others)} and {last}" if others else last
