"""Which rows of a table are observations: all but empty ones, text, and summaries of the rest."""

import re
from decimal import Decimal

import numpy as np
import pandas as pd

from baskin77.arrays import Mask
from baskin77.errors import InputError
from baskin77.inputs.numbers import Column, as_text, group_name
from baskin77.inputs.table import Table

# Each group is named after the statistic that its words label.
_LABEL = re.compile(
    r"(?i)(?:(?P<sum>(\w+ |sub-?)?totals?\b.{0,20}|sum(me|s)?|gesamt|all|overall)|"
    r"(?P<mean>(\w+ )?(means?|average)\b.{0,20}|avg|mittelwert|m)|(?P<median>median|50%)|"
    r"(?P<std>s\.?d|st(an)?d(ard)?\.? ?(dev\w*)?|st\.? ?dev)|(?P<var>var(iance)?)|"
    r"(?P<min>min(imum)?)|(?P<max>max(imum)?)|(?P<count>n|count)|(?P<quantile>[27]5%))"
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
    """A row with words in place of all its numbers holds units, a heading or a note."""
    rows = np.ones(len(table.frame), bool)
    bare = np.flatnonzero(np.isnan(numeric[0].values))
    for column in numeric:
        bare = bare[np.isnan(column.values[bare])]
    filled = table.frame.iloc[bare].notna().sum(axis=1).to_numpy()
    words = np.sum([column.stray[bare] for column in numeric], axis=0)
    is_text = (words > 1) | (filled == 1)
    rows[bare] = (filled > 0) & ~is_text
    names = [column.name for column in numeric]
    for row in bare[words > 1]:
        is_repeat = [as_text(table.frame[name].iloc[row]) for name in names] == names
        if not is_repeat and rows[:row].any() and rows[row:].any():
            raise InputError(
                f"{table.where([row])}: this looks like the header of a second table. Keep one "
                "table to a file; or if its words are missing values, give --missing WORD"
            )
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
    if len(criterion) < 6 or not 0 < len(places) < 100:
        return {}
    values = np.column_stack([column.values for column in numeric]).astype(float)
    halves = np.nansum(values, axis=0) / 2
    for row in places.tolist():
        agrees = np.isclose(values[row], halves, rtol=1e-3, atol=0) & (halves != 0)
        # Small whole numbers of both signs add up by chance.
        next_largest = np.fmax.reduce(abs(np.delete(values, row, axis=0)))
        is_unlikely = (abs(values[row]) > 1.5 * next_largest) | (values[row] % 1 > 0)
        if 2 * agrees.sum() > np.isfinite(values[row]).sum() and is_unlikely[agrees].any():
            return {row: "total"}
    return {}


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
        share = {"q": int(labels[row][:2]) / 100} if kinds[row] == "quantile" else {}
        misses = abs(cells - rest[cells.index].agg(kinds[row], **share))
        if len(cells) > 1 and (misses <= cells.map(_rounding)).all():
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


def _rounding(value: float) -> float:
    """The most by which a value can have been rounded, to judge by its last digit."""
    last_digit = int(Decimal(as_text(float(value))).as_tuple().exponent)
    return max(0.5001 * 10.0**last_digit, 1e-9 * abs(value))
