"""Cells as numbers. A file has one decimal mark, and a column has one unit."""

import math
import re
import statistics
from collections.abc import Collection, Iterable
from decimal import Decimal
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from baskin77.arrays import Mask, Matrix

# All of these are missing among a file's numbers. Among its categories, only EMPTY is for certain.
EMPTY = {"", "<na>", "#n/a", "#nv", "#null!", "#div/0!", "#value!", "#num!"}
DOUBTFUL = {".", "?", "na", "n/a", "n.a.", "nan", "null"}
NO_NUMBER = EMPTY | DOUBTFUL | {"-", "--", "–", "—", "none"}

_GROUPS = {".": ", '’", ",": ". '’"}  # what may part the thousands, for each decimal mark
_NUMBER = {
    mark: re.compile(
        # The apostrophe is a spreadsheet's guard on text.
        r"'?(?P<sign>[-+−–]?)(?P<before>[$€£¥]?) ?"
        rf"(?P<digits>-?((\d+|[1-9]\d{{0,2}}([{groups}]\d{{3}})+)([{mark}]\d*)?|[{mark}]\d+)"
        r"([eE][-+]?\d+)?)"
        # A unit, but not as in 4th or 7B.
        r" ?(?P<after>[%$€£¥]|°[CF]?|(?!st|nd|rd|th|[a-fA-Z]$)[a-zA-Zµ/]{1,5}|)"
    )
    for mark, groups in _GROUPS.items()
}
_PLAIN = {mark: str.maketrans(mark, ".", groups) for mark, groups in _GROUPS.items()}
_TRUTH = {"true": 1.0, "false": 0.0}
_SAMPLE = 2000


class Column(NamedTuple):
    name: str
    values: Matrix  # NaN for all but numbers
    stray: Mask  # neither a number nor missing
    cells: list[str]  # the distinct ones as text, unless it came as numbers
    codes: np.ndarray  # each row's place among those
    unit: str = ""
    ambiguous: str | None = None  # a cell whose mark could be for decimals or thousands


def as_text(cell: Any) -> str:
    """A whole number has no point, since workbooks and pandas turn integers into floats."""
    if isinstance(cell, float):
        return str(cell).removesuffix(".0")
    return " ".join(str(cell).split())


def group_name(pattern: re.Pattern[str], cell: str) -> str | None:
    """Of the alternative in the pattern that the cell is, if any."""
    match = pattern.fullmatch(cell)
    return match.lastgroup if match else None


def is_number(cell: str) -> bool:
    return bool(_NUMBER["."].fullmatch(cell) or _NUMBER[","].fullmatch(cell))


def is_word(cell: str) -> bool:
    return cell.lower() not in NO_NUMBER and not is_number(cell)


def to_number(cell: Any, mark: str) -> tuple[float, str]:
    """Its value, or NaN, and its unit. A cell that came as a number is not parsed."""
    if not isinstance(cell, str) and isinstance(cell, Real | Decimal | np.bool_):
        return float(cell), ""
    text = as_text(cell)
    match = _NUMBER[mark].fullmatch(text)
    if not match:
        return _TRUTH.get(text.lower(), np.nan), ""
    value = float(match["digits"].translate(_PLAIN[mark]))
    return (value if match["sign"] in "+" else -value), match["before"] + match["after"]


def shown_mark(cells: Iterable[Any]) -> str | None:
    """The decimal mark under which more of the text cells are numbers, if there is one."""
    texts = [as_text(cell) for cell in cells if isinstance(cell, str)]
    counts = {mark: sum(map(bool, map(_NUMBER[mark].fullmatch, texts))) for mark in ".,"}
    return None if counts["."] == counts[","] else max(counts, key=counts.__getitem__)


def read_column(series: pd.Series, mark: str | None, missing: Collection[str]) -> Column:
    """`missing` holds the words, in lower case, and the numbers that stand for no value."""
    if series.dtype.kind in "iufb":
        is_whole = series.dtype == np.int64  # so it has no gaps, and needs no copy
        values = series.to_numpy() if is_whole else series.to_numpy(float, na_value=np.nan)
        column = Column(series.name, values, np.isinf(values), [], np.empty(0, int))
    elif series.dtype == "category":
        column = _read_cells(series, mark, missing)
    else:
        column = _read_cells(_thinned(series), mark, missing)
    codes = [to_number(code, shown_mark([code]) or ".")[0] for code in missing if is_number(code)]
    if codes or column.stray.any():
        unknown = column.stray | np.isin(column.values, codes)
        return column._replace(values=np.where(unknown, np.nan, column.values))
    return column


def _read_cells(series: pd.Series, mark: str | None, missing: Collection[str]) -> Column:
    try:
        codes, distinct = pd.factorize(series)
    except TypeError:  # lists, say
        codes, distinct = pd.factorize(series.astype(str))
    cells = [*distinct.tolist(), ""]  # the last is for the code -1
    texts = list(map(as_text, cells))
    mark = mark or shown_mark(cells)
    marked = (c for c in cells if isinstance(c, str) and re.search("[.,]", c) and is_number(c))
    numbers = [to_number(cell, mark or ".") for cell in cells]
    unit = statistics.mode([unit for value, unit in numbers if not math.isnan(value)] or [""])
    values = np.array([value if own == unit else np.nan for value, own in numbers])
    is_filled = np.array([text.lower() not in missing for text in texts])
    return Column(
        name=series.name,
        values=values[codes],
        stray=(is_filled & ~np.isfinite(values))[codes],
        cells=texts,
        codes=codes,
        unit=unit,
        ambiguous=None if mark else next(marked, None),
    )


def _thinned(series: pd.Series) -> pd.Series:
    """A long column of names or dates can be no predictor, so only a sample and its end is read."""
    step = len(series) // _SAMPLE
    cells = set(map(as_text, series.iloc[::step])) if step > 20 else set()
    if 2 * len(cells) < _SAMPLE or any(map(is_number, cells)):
        return series
    is_read = np.zeros(len(series), bool)
    is_read[::step] = is_read[-_SAMPLE:] = True
    return series.where(is_read)
