"""Which rows of a table are observations: all but empty ones, text, and summaries of the rest."""

import re

import numpy as np
import pandas as pd

from baskin77.arrays import Mask
from baskin77.errors import InputError
from baskin77.inputs.numbers import Column, group_name
from baskin77.inputs.table import Table

# Each group is named after the statistic that its words label.
_LABEL = re.compile(
    r"(?i)(?:(?P<sum>(\w+ |sub-?)?totals?\b.{0,20}|sum(me|s)?|gesamt|all|overall)|"
    r"(?P<mean>(\w+ )?(means?|average)\b.{0,20}|avg|mittelwert|m)|(?P<median>median)|"
    r"(?P<std>s\.?d|st(an)?d(ard)?\.? ?(dev\w*)?|st\.? ?dev)|(?P<var>var(iance)?)|"
    r"(?P<min>min(imum)?)|(?P<max>max(imum)?)|(?P<count>n|count))"
    r"\W*(?:\(.*\))?"
)
# These name no person, place or category.
_SURE = re.compile(
    r"(?i)((grand |sub-?)?(totals?|means?)|sum(me)?|gesamt|average|avg|mittelwert|median|"
    r"st\w*\.? ?dev\w*|variance|minimum|maximum)\W*(\(.*\))?"
)


def observed_rows(table: Table, columns: list[Column]) -> Mask:
    """The criterion is the first of the `columns`."""
    numeric = [columns[0], *filter(is_numeric, columns[1:])]
    rows = _rows_of_values(table, numeric)
    if table.dialect.keep_rows:
        return rows
    labels = _labels(table, columns, rows)
    summaries = _summaries(table, numeric, labels) or _summaries(table, numeric, _sums(numeric))
    if summaries:
        rows[summaries] = False
        table.notes.append(
            f"{table.where(summaries)}: left out, as summaries of the other rows. "
            "--keep-rows keeps them."
        )
    return rows


def is_numeric(column: Column) -> bool:
    """Whether it has more numbers than other cells."""
    return bool(np.count_nonzero(np.isfinite(column.values)) > np.count_nonzero(column.stray))


def _rows_of_values(table: Table, numeric: list[Column]) -> Mask:
    """Text is a row of one cell, the header again, or a row of words above or below the rest."""
    rows = np.ones(len(table.frame), bool)
    bare = np.flatnonzero(np.isnan(numeric[0].values))
    for column in numeric:
        bare = bare[np.isnan(column.values[bare])]
    rows[bare] = False
    cells = table.frame.iloc[bare].to_numpy(object, na_value=None)
    filled = pd.notna(cells).sum(axis=1)
    words = np.sum([column.stray[bare] for column in numeric], axis=0)
    start, stop = rows.argmax(), len(rows) - rows[::-1].argmax()  # of the rows with numbers
    is_outside = (bare < start) | (bare >= stop)
    is_header = (cells == [name or None for name in table.names]).all(axis=1)
    is_text = (filled == 1) | (is_outside & (words > 1)) | is_header
    rows[bare] = (filled > 0) & ~is_text
    if is_text.any():
        table.notes.append(f"{table.where(bare[is_text])}: skipped, as text.")
    return rows


def _labels(table: Table, columns: list[Column], rows: Mask) -> dict[int, str]:
    """By row. A word that recurs in a column of few kinds is a category, and no label."""
    used = {column.name for column in columns}
    others = [series for name, series in table.frame.items() if name not in used]
    texts = [
        each for each in [table.frame.index.to_flat_index(), *others] if each.dtype.kind == "O"
    ]
    columns = columns + [table.read(pd.Series(each)) for each in texts[:5]]
    labels: dict[int, str] = {}
    for column in columns:
        for code, cell in enumerate(column.cells):
            if _LABEL.fullmatch(cell):
                places = np.flatnonzero((column.codes == code) & column.stray & rows).tolist()
                if len(places) == 1 or 2 * len(column.cells) > len(rows) > 10:
                    labels |= dict.fromkeys(places, cell)
    return labels


def _sums(numeric: list[Column]) -> dict[int, str]:
    """An unlabelled row that is the sum of the rest in most columns, with a label for it."""
    criterion = numeric[0].values
    places = np.flatnonzero(np.isclose(criterion, np.nansum(criterion) / 2, rtol=1e-3, atol=0))
    if len(criterion) < 6 or not len(places):
        return {}
    cells = np.array([column.values[places] for column in numeric]).T
    halves = [np.nansum(column.values) / 2 for column in numeric]
    agrees = np.isclose(cells, halves, rtol=1e-3, atol=0) & (cells != 0)
    # Small whole numbers add up by chance.
    is_telling = agrees & ((abs(cells) >= len(criterion) / 4) | (cells % 1 > 0))
    is_sum = (2 * agrees.sum(axis=1) > np.isfinite(cells).sum(axis=1)) & is_telling.any(axis=1)
    return dict.fromkeys(places[is_sum].tolist(), "total")


def _summaries(table: Table, numeric: list[Column], labels: dict[int, str]) -> list[int]:
    """Rows that are what their labels say. Others are data only if such labels may be names."""
    if not labels:
        return []
    values = pd.DataFrame({column.name: column.values for column in numeric})
    rest = values.drop(index=list(labels))
    kinds = {row: group_name(_LABEL, label) for row, label in labels.items()}
    confirmed, others = [], []
    for row in sorted(labels):
        cells = values.loc[row].dropna()
        expected = rest[cells.index].agg(kinds[row])
        rounding = rest[cells.index].std() / 30
        if len(cells) > 1 and np.isclose(cells, expected, rtol=1e-3, atol=rounding).all():
            confirmed.append(row)
        elif numeric[0].name in cells:
            others.append(row)
    is_block = {"mean", "std"} <= set(kinds.values())
    if others and (confirmed or is_block or any(map(_SURE.fullmatch, labels.values()))):
        raise InputError(
            f"{table.where(sorted(labels))}: this looks like totals, means or other summaries, "
            "not observations; delete them, or give --keep-rows"
        )
    return confirmed
