"""The numeric columns of a table of observations, with a note of whatever is left out."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from baskin77.arrays import Matrix
from baskin77.errors import InputError, listed
from baskin77.inputs.table import numbers, only_numbers

_LOOKED_AT = 1000  # filled cells, to tell a column of text from one of numbers
_DATE = r"\d\d?\.\d\d?\.(\d\d){1,2}$"
# A number with a unit, a currency or thousands marks is refused, not left out as text.
_NEARLY_A_NUMBER = re.compile(f"(?!{_DATE})" + r"([A-Z]{3} )?\W*\d[\d.,'’\s]*\W*[^\W\d]{0,3}\W*")
_SUMMARY = re.compile(r"(grand |sub-?)?(totals?|sum|mean|average|avg|median)\W*", re.IGNORECASE)


def without_footnotes(table: pd.DataFrame) -> pd.DataFrame:
    """Drop the last rows while each holds nothing but one piece of text, in the first column."""
    for _ in range(min(len(table) - 1, 20)):
        last = table.iloc[-1:]
        if last.iloc[:, 1:].notna().any(axis=None) or numbers(last.iloc[:, 0])[1].empty:
            break
        table = table.iloc[:-1]
    return table


def why_unusable(column: pd.Series) -> str | None:
    """Why a column cannot be a predictor at all. A stray bad cell is `complete_rows`'s to name."""
    head = column.head(_LOOKED_AT).dropna()
    head = head if len(head) == _LOOKED_AT else column.dropna().head(_LOOKED_AT)
    if head.empty:
        return "empty"
    others = numbers(head)[1].astype(str)
    words = sum(not _NEARLY_A_NUMBER.fullmatch(cell.strip()) for cell in others)
    is_text = words > len(head) / 2 or isinstance(column.dtype, pd.CategoricalDtype)
    return "text" if is_text else None


def complete_rows(
    table: pd.DataFrame, names: Sequence[str], place: str
) -> tuple[Matrix, list[str]]:
    """Values by column and row, and a note if rows with a missing value were left out."""
    values = np.stack([only_numbers(table[name], place).to_numpy() for name in names])
    _refuse_summary_rows(table, values, place)
    missing = np.isnan(values)
    if not missing.any():
        return values, []
    complete = ~missing.any(axis=0)
    counts = [f"{name} ({c:,})" for name, c in zip(names, missing.sum(axis=1), strict=True) if c]
    return values[:, complete], [
        f"{place}: using the {complete.sum():,} complete rows of {len(table):,}; "
        f"values are missing in {listed(counts)}."
    ]


def _refuse_summary_rows(table: pd.DataFrame, values: Matrix, place: str) -> None:
    """A spreadsheet's row of totals would pass for one very large observation."""
    suspects = [
        row
        for row, cells in table.tail(5).iterrows()
        if any(isinstance(cell, str) and _SUMMARY.fullmatch(cell.strip()) for cell in cells)
        and not table.head(-5).isin([c for c in cells if isinstance(c, str)]).any(axis=None)
    ]
    if len(table) > 4 and all(abs(np.nansum(x[:-1]) - x[-1]) < abs(x[-1]) / 1000 for x in values):
        suspects.append(table.index[-1])
    for row in suspects:
        raise InputError(
            f"{place}, {table.index.name or 'row'} {row}: this looks like a row of totals or "
            "means, not an observation; delete it"
        )
