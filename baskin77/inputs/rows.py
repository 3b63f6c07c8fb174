"""Which rows of a table are observations."""

import re

import numpy as np
import pandas as pd

from baskin77.arrays import Mask
from baskin77.errors import InputError
from baskin77.inputs.columns import is_constant
from baskin77.inputs.numbers import Numbers, distinct_cells, is_long_free_text
from baskin77.inputs.summaries import summary_rows
from baskin77.inputs.table import Table

_TOTAL = r"(grand |sub-?)?totals?|sum(me)?|gesamt|all|overall|means?|average|avg|median|mittelwert"
_OTHER_SUMMARY = r"s\.?d\.?|st(d|dev|d\.? dev.*)|variance|min(imum)?|max(imum)?|range|n|count|\d\d%"
_SUMMARY = re.compile(rf"(.* )?({_TOTAL})\b.{{0,20}}|({_OTHER_SUMMARY})\W*", re.IGNORECASE)


def observed_rows(
    table: Table, numbers: dict[str, Numbers], keep_rows: bool
) -> tuple[Mask, list[str]]:
    """All but empty rows, rows of words (units, headings, notes) and summaries."""
    numbers = dict(numbers)
    for name in table.names[:12]:  # columns that are not used can still show up a summary
        if name and name not in numbers and table.names.count(name) == 1:
            numbers[name] = table.numbers(table.column(name))
    numeric = [
        x
        for x in numbers.values()
        if (np.isfinite(x.values[:1]).any() and not x.stray.any())  # no need to count
        or np.count_nonzero(np.isfinite(x.values)) > np.count_nonzero(x.stray)
    ]
    rows, notes = np.zeros(len(table.frame), bool), []
    for x in numeric:
        if not rows.all():
            rows |= np.isfinite(x.values)
    if not rows.all():
        rest = np.flatnonzero(~rows)
        filled = table.frame.iloc[rest].notna().sum(axis=1).to_numpy()
        strays = sum((x.stray[rest] for x in numeric), np.zeros(len(rest)))
        is_text = (strays > 1) | ((filled == 1) & (strays == 1) & (table.frame.shape[1] > 1))
        for i in np.flatnonzero(is_text & (strays > 1) & (rest > 2) & (rest < len(rows) - 3))[
            :1000
        ]:
            _refuse_second_header(table, rest[i])
        rows[rest] = (filled > 0) & ~is_text
        if is_text.any():
            notes.append(f"{table.place}: skipped the text on {table.rows(rest[is_text])}.")
    if keep_rows or not numeric:
        return rows, notes
    labelled = _labelled(table)
    texts = [name for name, x in numbers.items() if x.stray[:100].mean() > 0.5][:4]
    groups = [distinct_cells(table.column(name))[0] for name in texts if len(rows) < 100_000]
    summaries, doubtful = summary_rows([x.values for x in numeric], labelled, groups)
    rows[summaries] = False
    doubtful += [
        row for row in np.flatnonzero(labelled & rows)[:20] if _is_stale(numeric, row, rows)
    ]
    if doubtful := [
        row
        for row in doubtful
        if all(np.isfinite(x.values[row]) | x.stray[row] for x in numeric[:2])
    ]:
        raise InputError(
            f"{table.place}, {table.rows(sorted({*summaries, *doubtful}))}: this looks like "
            "totals, means or other summaries, not observations; delete them, or give --keep-rows"
        )
    if summaries:
        notes.append(
            f"{table.place}: left out {table.rows(summaries)}, as totals, means or other "
            "summaries of the other rows. --keep-rows keeps them."
        )
    return rows, notes


def _refuse_second_header(table: Table, row: int) -> None:
    """Below other names, or the same in another order, the columns would mean something else."""
    cells = [
        " ".join(str(cell).split()).casefold()
        for cell in table.frame.iloc[row].astype(object).fillna("")
    ]
    if len(set(cells) - {""}) > min(2, len(cells) - 1) and cells != [
        name.casefold() for name in table.names
    ]:
        raise InputError(
            f"{table.place}, {table.rows([row])}: this looks like the header of a second table; "
            "keep one table to a file"
        )


def _labelled(table: Table) -> Mask:
    """Rows whose first cell, or index, is a word such as Total that is not one of a category's."""
    result = np.zeros(len(table.frame), bool)
    for labels in (table.frame.iloc[:, 0], table.frame.index):
        if labels.dtype.kind == "O" and not is_long_free_text(column := pd.Series(labels)):
            rows, cells = distinct_cells(column)
            matches = np.array([bool(_SUMMARY.fullmatch(cell)) for cell in cells])[rows]
            if 4 * len(cells) > len(rows) or len(cells) == matches.sum() + 1:
                result |= matches
    return result


def _is_stale(numeric: list[Numbers], row: int, rows: Mask) -> bool:
    """Whether a labelled row is like a total or a mean, if not quite that of the rows now here."""
    others = rows & (np.arange(len(rows)) != row)
    pairs = [(x.values[row], x.values[others & np.isfinite(x.values)]) for x in numeric]
    pairs = [(v, x) for v, x in pairs if np.isfinite(v) and len(x) > 3 and not is_constant(x)]
    return len(pairs) > 1 and (
        all(abs(value) > 1.5 * abs(x).max() for value, x in pairs)
        or all(abs(value - x.mean()) < x.std() / 5 for value, x in pairs)
        or any(value % 1 and not (x % 1).any() for value, x in pairs)
    )
