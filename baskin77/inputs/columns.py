"""What a column of observations holds: numbers, categories, or nothing to predict from."""

import re
import unicodedata
from collections import Counter
from typing import NamedTuple

import numpy as np

from baskin77.arrays import Mask, Matrix
from baskin77.errors import InputError
from baskin77.inputs.numbers import DOUBTFUL, EMPTY, Column, is_word
from baskin77.inputs.rows import is_numeric
from baskin77.inputs.table import Table

MAX_LEVELS = 50  # unless the column is asked for by name
_FEW_LEVELS = 12

_DATE = re.compile(
    r"\d{4}-\d\d?\b|\d\d?([./-])\d\d?\1\d\d|\d{4}[./]\d\d?[./]\d|\d\d?:\d\d|\d+ days?,? \d|"
    r"\d+[ -](?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|q[1-4])\b"
)
_AMOUNT = re.compile(r"[-−($€£¥ ]*[\d.,]+[-)$€£¥% ]*")  # such as (6.2) or €3
_QUANTITY = re.compile(
    r"([A-Z]{3} )?\W*\d[\d.,'’ ]*(?!st|nd|rd|th|[a-fA-Z]$)[^\W\d]{0,4}\W*|\W*\d+[.,]\d+ .*"
)
_IDENTIFIER = re.compile(
    r"(?i:(.*[\W_])?id|id[\W_].*|unnamed: 0|row\W?names?|n[or]\.|nr|#|"
    r"(row|case|obs|record|subj(ect)?|participant|respondent|student|pupil|patient|person|serial)"
    r"[\W_]*(id|no|nr|num|number)?\.?)|.*[a-z]I[Dd]|No"
)
_CODE = re.compile(r"-?(9+[78]?|88+|77+|66+)(\.9+)?|-[178]|-\d00+")


class Factor(NamedTuple):
    levels: list[str]  # sorted
    codes: np.ndarray  # each row's level, or -1 if it is missing


def content(table: Table, column: Column, rows: Mask, is_named: bool) -> Column | Factor | str:
    """Its numbers or its categories; or, unless the user named it, why it is no predictor."""
    if not (rows & (column.stray | np.isfinite(column.values))).any():
        return "empty"
    is_typed = table.dialect.is_category(column.name)
    is_named |= is_typed
    if not is_named and _is_identifier(column, rows):
        return "an identifier"
    if not column.cells:
        return column
    counts: Counter[str] = Counter()
    uses = np.bincount(column.codes[rows] + 1, minlength=len(column.cells))[1:]
    for code in np.flatnonzero(uses).tolist():
        counts[column.cells[code]] += int(uses[code])
    is_dates = 2 * sum(counts[cell] for cell in counts if _DATE.match(cell)) > counts.total()
    is_typed |= not table.is_file and table.frame[column.name].dtype == "category"
    if not (is_dates or is_typed) and _holds_numbers(column, counts, rows):
        return column
    if (is_dates or _has_many_kinds(counts)) and not is_named:
        return "dates or times" if is_dates else "text of too many kinds"
    return _factor(table, column, counts, is_typed)


def _is_identifier(column: Column, rows: Mask) -> bool:
    """It is named as one, and holds whole numbers of which no two are alike."""
    if not _IDENTIFIER.fullmatch(column.name):
        return False
    known = np.sort(column.values[rows & np.isfinite(column.values)])
    return bool(len(known) > 2 and np.diff(known).all() and not (known % 1).any())


def _holds_numbers(column: Column, counts: Counter[str], rows: Mask) -> bool:
    """Whether it is meant to. A stray cell in such a column is refused, not made a category."""
    strays = column.codes[column.stray & rows]
    if not len(strays):
        return True
    # Such as 0, 1, 2 and 3+; or 5 mg, 10 mg and placebo.
    if len(counts) <= min(_FEW_LEVELS, counts.total() / 2) and 10 * len(strays) > counts.total():
        used = np.flatnonzero(np.bincount(strays))
        return all(_AMOUNT.fullmatch(column.cells[code]) for code in used)
    words = [cell for cell in counts if is_word(cell) and not _QUANTITY.fullmatch(cell)]
    return is_numeric(column) or 2 * len(words) < len(counts)


def _has_many_kinds(counts: Counter[str]) -> bool:
    """As names have; or remarks, most of which are made once."""
    kinds = len(set(map(spelling, counts)))
    used_once = list(counts.values()).count(1)
    return kinds > min(MAX_LEVELS, counts.total() / 2) or 2 * used_once > kinds > _FEW_LEVELS


def spelling(level: str) -> str:
    return unicodedata.normalize("NFKC", level).casefold().removesuffix(".")


def _factor(table: Table, column: Column, counts: Counter[str], is_typed: bool) -> Factor:
    """Male and male are one level, in the commoner spelling. Aa and AA may well be two."""
    missing = table.dialect.missing | (EMPTY if table.is_file else {""})
    cells = [cell for cell in sorted(counts) if cell.lower() not in missing]
    level_of = {}
    commonest: dict[str, str] = {}
    for cell in sorted(cells, key=counts.__getitem__, reverse=True):
        if cell.lower() in DOUBTFUL and table.is_file and not table.dialect.all_real:
            raise InputError(
                f"{table.at(column.codes == column.cells.index(cell), column.name)}: '{cell}' "
                f"could be a category or a missing value; give --missing none or --missing '{cell}'"
            )
        key = cell if is_typed else spelling(cell)
        level_of[cell] = commonest.setdefault(key, cell)
        if level_of[cell] != cell and re.fullmatch(r"(.)\1+|((.)\3)+", key):
            raise InputError(
                f"{table.place}, column {column.name}: '{cell}' and '{level_of[cell]}' could be "
                f"one category or two; spell them alike, or give --category '{column.name}' for two"
            )
    levels = sorted(commonest.values(), key=lambda level: (level.casefold(), level))
    if len(levels) < len(cells):
        table.notes.append(
            f"In column {column.name}, letter case and a final full stop are ignored."
        )
    place = {level: i for i, level in enumerate(levels)}
    codes = np.array([place.get(level_of.get(cell, ""), -1) for cell in column.cells], np.int32)
    return Factor(levels, codes[column.codes])


def is_constant(values: Matrix) -> bool:
    """To within the rounding of a spreadsheet's arithmetic."""
    low, high = values.min(), values.max()
    return bool(high - low <= 1e-15 * max(-low, high))


def missing_code(values: Matrix) -> float | None:
    """A value such as -99, or any whole number that recurs, far outside the rest of its column."""
    ends = [values.min(), values.max()]
    # Ends that are near a sample of the rest are near the whole.
    sample = np.r_[values[:: len(values) // 1000 + 1], ends, ends]
    if np.ptp(sample) < 5 or (_far_end(sample) is None and len(np.unique(sample)) > 8):
        return None
    return _far_end(values)


def _far_end(values: Matrix) -> float | None:
    distinct, counts = np.unique(values.astype(float), return_counts=True)
    for ordered, repeats in ((distinct, counts[0]), (distinct[::-1], counts[-1])):
        end = float(ordered[0])
        for taken in range(1, min(5, len(ordered) - 2)):  # such as 99, 98 and 97 together
            code, rest = ordered[taken - 1], ordered[taken:]
            gap, spread = abs(rest[0] - code), abs(rest[-1] - rest[0])
            if not (code * end > 0 and _CODE.fullmatch(f"{code:.12g}")):
                break
            is_only_negative = code < 0 <= rest.min() and (code <= -9 or gap >= max(3, spread / 4))
            if is_only_negative or gap >= max(4, spread / 2 if repeats > 1 else 0.8 * spread):
                return end
        is_recurring = repeats > 1 and end % 1 == 0 and len(ordered) > 8
        if is_recurring and abs(ordered[1] - end) > 3 * abs(ordered[-1] - ordered[1]):
            return end
    return None
