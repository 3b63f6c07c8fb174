"""A column's cells as numbers, with its decimal mark judged from the column itself."""

import functools
import re
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pandas as pd

from baskin77.arrays import Mask, Matrix

# Missing in any column; and missing among numbers, though it could name a category.
MISSING = {"", ".", "?", "na", "n/a", "n.a.", "nan", "null", "<na>", "nat"}
MISSING |= {"#n/a", "#nv", "#null!", "#div/0!", "#value!", "#num!"}
NO_NUMBER = MISSING | {"-", "--", "–", "—", "none"}
OTHER_MARK = {".": ",", ",": "."}
MINUS_SIGNS = str.maketrans("−–‐‑", "----")

_SPACES = " '’\u00a0\u202f"
_WRITTEN_WITH = {
    mark: re.compile(
        # The apostrophe is a spreadsheet's guard on text.
        rf"'?[-+−–]?[$€£]? ?((\d+|[1-9]\d{{0,2}}([{other}{_SPACES}]\d{{3}})+)([{mark}]\d*)?"
        rf"|[{mark}]\d+)([eE][-+]?\d+)?(\s?[€£$])?",
        re.ASCII,
    )
    for mark, other in OTHER_MARK.items()
}
_PLAIN = {
    mark: MINUS_SIGNS | str.maketrans(mark, ".", other + _SPACES + "$€£")
    for mark, other in OTHER_MARK.items()
}
_TRUTH = {"true": 1.0, "false": 0.0}


class Marks(NamedTuple):
    """What is known of a file's decimal mark."""

    given: str | None = None  # by the user
    likely: str = "."  # the marks under which a column such as 1.234 may be read as decimals
    certain: bool = True  # whether the other mark can only be for thousands


class Numbers(NamedTuple):
    values: Matrix  # NaN for all but numbers
    stray: Mask  # neither a number nor missing
    ambiguous: str | None = None  # a cell whose mark could be for decimals or thousands


@functools.lru_cache(10_000)
def is_number(cell: str) -> bool:
    return bool(_WRITTEN_WITH["."].fullmatch(cell) or _WRITTEN_WITH[","].fullmatch(cell))


def is_word(cell: str) -> bool:
    return cell.lower() not in NO_NUMBER and not is_number(cell)


def to_number(cell: str, mark: str) -> float:
    if _WRITTEN_WITH[mark].fullmatch(cell):
        return float(cell.translate(_PLAIN[mark]))
    return _TRUTH.get(cell.lower(), np.nan)


def shown_mark(cells: Iterable[str]) -> str | None:
    """The decimal mark under which more of the cells are numbers, if there is one."""
    cells = list(cells)
    points, commas = (sum(bool(p.fullmatch(c)) for c in cells) for p in _WRITTEN_WITH.values())
    return None if points == commas else "." if points > commas else ","


def lists_choices(cells: Iterable[str]) -> bool:
    """Whether these are answers to "tick all that apply", such as 1,3 and 2 and 2,3."""
    answers = [cell.split(",") for cell in cells if cell.lower() not in NO_NUMBER]
    if 10 * sum(len(parts) > 1 for parts in answers) <= len(answers) or not all(
        re.fullmatch(" ?[1-9][0-9]?", part) for parts in answers for part in parts
    ):
        return False
    lists = {tuple(map(int, parts)) for parts in answers}
    if any(len(choices) > 2 for choices in lists):
        return True
    # Unlike decimals, choices never repeat within a cell, and those that come last also come first.
    pairs = [choices for choices in lists if len(choices) == 2]
    in_order = all(first < second for first, second in pairs)
    later, earlier = {b for _, b in pairs}, {c[0] for c in lists if in_order or len(c) == 1}
    return (
        len(lists) > 2
        and later != {5}
        and all(first != second for first, second in pairs)
        and (later <= earlier or (in_order and max(later) <= len(later | earlier) + 1))
    )


def is_long_free_text(column: pd.Series) -> bool:
    """Whether a sample shows it, so that a great many cells need not each be looked at."""
    if len(column) < 50_000 or column.dtype.kind != "O":
        return False
    cells = set(map(str, column.iloc[:: len(column) // 2000].dropna().tolist()))
    return len(cells) > 1000 and not any(is_number(cell.strip()) for cell in cells)


def distinct_cells(column: pd.Series) -> tuple[np.ndarray, list[str]]:
    """Each row's place in a list of the column's texts, tidied; the last is "", for no value."""
    try:
        codes, cells = pd.factorize(column)
    except TypeError:  # lists, say
        codes, cells = pd.factorize(column.astype(str))
    return codes, [*(" ".join(str(cell).split()) for cell in cells.tolist()), ""]


def read_numbers(column: pd.Series, marks: Marks, missing: Iterable[str] = ()) -> Numbers:
    """`missing` holds the user's own codes for a missing value, numbers or words."""
    codes = {code.lower() for code in missing}
    if column.dtype.kind in "iufb":
        values = column.to_numpy(float, na_value=np.nan)
        stray, ambiguous = np.isinf(values), None
    elif is_long_free_text(column):
        return Numbers(np.full(len(column), np.nan), column.notna().to_numpy())
    else:
        rows, cells = distinct_cells(column)
        mark, ambiguous = _decimal_mark(cells, marks)
        found = np.array([to_number(cell, mark) for cell in cells])
        if not marks.given and lists_choices(cells[row] for row in rows[:1000]):
            found[:] = np.nan
        blank = NO_NUMBER | codes
        filled = np.array([cell.lower() not in blank for cell in cells])
        values, stray = found[rows], (filled & ~np.isfinite(found))[rows]
    numeric_codes = [to_number(code, shown_mark([code]) or ".") for code in codes]
    if numeric_codes or stray.any():
        values = np.where(stray | np.isin(values, numeric_codes), np.nan, values)
    return Numbers(values, stray, ambiguous)


def _decimal_mark(cells: list[str], marks: Marks) -> tuple[str, str | None]:
    if mark := marks.given or shown_mark(cells):
        return mark, None
    numbers = [cell for cell in cells if is_number(cell)]
    marked = [cell for cell in numbers if "." in cell or "," in cell]
    if not marked or marks.certain:
        return marks.likely or ".", None
    mark = "." if "." in marked[0] else ","
    # Decimals of three places each, never two, among whole numbers: those would be thousands.
    like_thousands = len(marked) < len(numbers) and len(marked) >= 30
    return mark, marked[0] if mark != marks.likely or like_thousands else None
