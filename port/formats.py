"""As much of FORMAT as the program uses: I, F, X, quoted text, / and one level of repeats."""

import functools
import math
import re
from collections.abc import Iterable
from typing import NamedTuple

_ITEM = re.compile(r"'(?P<text>[^']*)'|(?P<line>/)|(?P<blanks>\d+)X|(?P<field>[IF][\d.]+)")
_REPEATED_FIELD = re.compile(r"(\d+)([IF][\d.]+)")
_REPEATED_GROUP = re.compile(r"(\d+)\(([^()]*)\)")


class Field(NamedTuple):
    width: int
    decimals: int | None  # None for a whole number


def read(form: str, card: str) -> list[float]:
    """The numbers on a card, for a FORMAT of nothing but Fw.0 fields."""
    values, start = [], 0
    for field in _parsed(form)[1]:
        values.append(float(card[start : start + field.width]))
        start += field.width
    return values


def write(form: str, values: Iterable[float]) -> str:
    """The lines that gfortran prints, given a value for every field."""
    template, fields = _parsed(form)
    numbers = [_number(value, field) for value, field in zip(values, fields, strict=True)]
    lines = (template % tuple(numbers)).split("\n")
    return "".join(line.rstrip() + "\n" for line in lines)


@functools.cache
def _parsed(form: str) -> tuple[str, list[Field]]:
    """The text, with %s for each field; and the fields."""
    for repeat in (_REPEATED_FIELD, _REPEATED_GROUP, _REPEATED_GROUP):
        form = repeat.sub(lambda match: ",".join([match[2]] * int(match[1])), form)
    template, fields = "", []
    for item in _ITEM.finditer(form):
        if item["field"]:
            width, _, decimals = item["field"][1:].partition(".")
            fields.append(Field(int(width), int(decimals) if decimals else None))
            template += "%s"
        elif item["blanks"]:
            template += " " * int(item["blanks"])
        else:
            template += item["text"] or "\n"
    return template, fields


def _number(value: float, field: Field) -> str:
    width, decimals = field
    if decimals is None:
        text = str(value)
    elif math.isfinite(value):
        # A step away from zero, too small for single precision, rounds an exact half that way.
        nudged = math.nextafter(value, math.copysign(math.inf, value))
        text = f"{nudged:.{decimals}f}"
        if len(text) > width and text.startswith(("0.", "-0.")):
            text = text.replace("0.", ".")
    elif math.isnan(value):
        text = "NaN"
    else:
        sign = "-" if value < 0 else ""
        text = sign + ("Infinity" if width > 8 else "Inf")
    return text.rjust(width) if len(text) <= width else "*" * width
