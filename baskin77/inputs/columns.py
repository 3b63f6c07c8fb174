"""What a column of observations holds: numbers, categories, or nothing to predict from."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

import numpy as np
import pandas as pd

from baskin77.arrays import Matrix
from baskin77.inputs.numbers import MISSING, NO_NUMBER, Numbers, distinct_cells, is_number

FREE_TEXT = "names or free text"
MAX_LEVELS = 50  # unless the column is asked for by name

_DATE = re.compile(r"(\d{4}-\d\d?|\d\d?([./-])\d\d?\2\d\d|\d{4}[./]\d\d?[./]\d|\d\d?:\d\d).*")
_WITH_UNIT = re.compile(
    r"([A-Z]{3} )?[-+<>~]? ?\d[\d.,'’ ]*(%|°?(?!st|nd|rd|th)[^\W\d]{1,3}\.?|\*+)?"
)
_IDENTIFIER = re.compile(r"(?i:(.*[\W_])?id|id[\W_].*|unnamed: 0|row\W?names?)|.*[a-z]I[Dd]")
# These could also name a measurement.
_SERIAL = re.compile(
    r"(?i)(row|case|obs|record|subj(ect)?|participant|respondent|student|pupil|patient|person|"
    r"serial)?[\W_]*(id|no|nr|num|number|index)?\.?"
)
_CODE = re.compile(r"-?(9+[78]?|88+|77+|66+)(\.9+)?|-[178]")
_LABEL = re.compile(r"[A-Za-z]{1,2}\d+|\d+[a-fA-F]")


class Categories(NamedTuple):
    levels: list[str]  # sorted, so the first is the reference whatever the order of the rows
    codes: np.ndarray  # each row's level, or -1 if it is missing


def read_categories(column: pd.Series, missing: Collection[str]) -> Categories:
    rows, cells = distinct_cells(column)
    blank = MISSING | {code.lower() for code in missing}
    counts = np.bincount(rows % len(cells), minlength=len(cells)).tolist()
    uses: Counter[str] = Counter()
    for i, cell in enumerate(cells):
        # pandas turns whole numbers into floats when one is missing.
        cells[i] = cell.removesuffix(".0") if is_number(cell) else cell
        uses[cells[i]] += counts[i]
    # Male and male are one category, in the commoner spelling. Aa and AA may well be two.
    commonest: dict[str, str] = {}
    level_of = {}
    for cell in sorted((c for c in uses if c.lower() not in blank), key=lambda c: (-uses[c], c)):
        first = commonest.setdefault(key := spelling(cell), cell)
        is_variant = len(set(key)) > 2 or key == "no" or 5 * uses[cell] < uses[first]
        level_of[cell] = first if is_variant else cell
    levels = sorted(set(level_of.values()), key=lambda level: (level.casefold(), level))
    place = {level: i for i, level in enumerate(levels)}
    return Categories(levels, np.array([place.get(level_of.get(c, ""), -1) for c in cells])[rows])


def spelling(level: str) -> str:
    return unicodedata.normalize("NFKC", level).casefold().removesuffix(".")


def holds_numbers(column: pd.Series, numbers: Numbers) -> bool:
    """Whether it is meant to. A stray cell in such a column is refused, not made a category."""
    if isinstance(column.dtype, pd.CategoricalDtype):
        return False
    if column.dtype.kind in "iufb" or not numbers.stray.any():
        return True
    strays = column[numbers.stray].head(10_000).astype(str).str.strip().value_counts()
    plain = np.isfinite(numbers.values)
    levels = len(strays) + len(np.unique(numbers.values[plain]))
    is_common = 10 * numbers.stray.sum() > len(column) or strays.index.str.contains(r"\d").all()
    if levels <= min(12, len(column) / 2) and strays.max() > 1 and is_common:
        return False  # such as 0, 1, 2 and 3+; or 7A, 7B and 8A
    if strays.sum() > 2 and all(map(_LABEL.fullmatch, strays.index)):
        return False  # such as families 135, 136 and 136A
    if plain.sum() > numbers.stray.sum():
        return True
    units = {m[2] for cell in strays.index if (m := _WITH_UNIT.fullmatch(cell))}
    quantities = sum(strays[[bool(_WITH_UNIT.fullmatch(cell)) for cell in strays.index]])
    is_date = _DATE.fullmatch(strays.index[0])
    return len(units) == 1 and units != {None} and 2 * quantities > strays.sum() and not is_date


def why_no_category(categories: Categories) -> str | None:
    counts = np.bincount(categories.codes[categories.codes >= 0])
    levels = [level for level in categories.levels if level.lower() not in NO_NUMBER]
    if 2 * sum(bool(_DATE.fullmatch(level)) for level in levels[:100]) > len(levels[:100]):
        return "dates or times"
    if 2 * len(counts) > counts.sum() or 2 * (counts == 1).sum() > len(counts) > 2:
        return FREE_TEXT
    if len(counts) > MAX_LEVELS:
        return f"text of over {MAX_LEVELS} kinds"
    return None


def is_constant(values: Matrix) -> bool:
    """To within the rounding of a spreadsheet's arithmetic."""
    low, high = values.min(), values.max()
    return bool(high - low <= 1e-15 * max(-low, high))


def is_identifier(name: str) -> bool:
    return bool(_IDENTIFIER.fullmatch(name))


def numbers_the_rows(name: str, values: Matrix) -> bool:
    """It counts them from 0 or 1; or it is named as an identifier, and no two are alike."""
    if (is_identifier(name) or _SERIAL.fullmatch(name)) and len(values) > 2:
        known = np.sort(values[~np.isnan(values)])
        is_serial = is_identifier(name) or known[-1:].sum() - known[:1].sum() < 2 * len(known)
        return bool(is_serial and (known % 1 == 0).all() and np.diff(known).all())
    return len(values) >= 10 and counts_from(values) in (0, 1)


def counts_from(values: Matrix) -> float | None:
    """Where a column starts, if it goes up by 1 from row to row."""
    if (abs(np.diff(values[:50]) - 1) > 0).any():
        return None
    starts = (values - np.arange(len(values)))[~np.isnan(values)]
    return float(starts[0]) if len(starts) > 2 and (starts == starts[0]).all() else None


def missing_code(values: Matrix) -> float | None:
    """A value such as -99 or 9999 that lies far outside the rest of its column."""
    ends = np.fmin.reduce(values, initial=np.nan), np.fmax.reduce(values, initial=np.nan)
    if not any(map(_is_code, ends)):
        return None
    distinct, counts = np.unique(values[~np.isnan(values)], return_counts=True)
    return _high_code(distinct, counts) or _high_code(distinct[::-1], counts[::-1])


def _is_code(value: float) -> bool:
    return bool(_CODE.fullmatch(f"{value:.12g}"))


def _high_code(distinct: Matrix, counts: np.ndarray) -> float | None:
    """The last of the distinct values, if it is a code. Other codes may come just before it."""
    code = float(distinct[-1])
    for taken in range(1, min(5, len(distinct) - 1)):
        if not _is_code(nearest := distinct[-taken]) or nearest * code < 0:
            break
        rest, repeats, top = distinct[:-taken], counts[-taken:].sum(), counts[-taken - 1]
        spread, gap = abs(rest[-1] - rest[0]), abs(nearest - rest[-1])
        if nearest < 0 <= rest.min():  # in a column that cannot be negative
            far = nearest <= -9 or (gap >= max(3, spread / 4) and len(rest) > 4)
        elif abs(nearest) < 10:  # beside a short scale, and not one of a few equally common doses
            is_scale = (abs(np.diff(rest)) == 1).all() and top >= max(
                3, counts.sum() / 20 / repeats
            )
            is_rare = repeats < counts.sum() / (len(rest) + 2)
            far = is_scale and is_rare and gap >= max(4, spread / 2)
        else:  # a long tail thins out, so its last gap is not far wider than those before
            tail = abs(rest[-1] - rest[-3]) if len(rest) >= 8 else 0
            is_wide = gap > 1.5 * spread or (
                gap > spread / 2 and (repeats > 2 or 0 < 10 * tail < gap)
            )
            far = is_wide and gap > max(4 * tail, 10)
        if far:
            return code
    return None
