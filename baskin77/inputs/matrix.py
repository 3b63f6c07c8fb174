"""A correlation matrix, as programs save it and as journals and SPSS print it."""

import re
from typing import NamedTuple

import numpy as np
import pandas as pd

from baskin77.arrays import Matrix
from baskin77.errors import InputError
from baskin77.inputs import layout
from baskin77.inputs.matrix_layout import MEAN_AND_SD, VALUE, Cell, NotAMatrix, arrange
from baskin77.inputs.numbers import MINUS_SIGNS, shown_mark, to_number
from baskin77.inputs.table import Dialect
from baskin77.inputs.text import Text

_MOST_ROWS, _MOST_BYTES = 2000, 25_000_000
_NOTE = re.compile(
    r"""[\s"]*(tab(le|\.) \w?\d|(notes?|source)[.:] |"""
    r"""[*†]+([. ]|p\b|corr|sig)|([a-c]\. listwise )?[pn]s? ?[<=])""",
    re.IGNORECASE,
)


class Correlations(NamedTuple):
    matrix: pd.DataFrame  # whole, but its values are not yet checked
    means: dict[str, float]
    sds: dict[str, float]
    n: int | None
    place: str
    notes: list[str]


def matrix_in_text(text: Text, dialect: Dialect) -> Correlations:
    if len(text.data) > _MOST_BYTES or len(lines := text.lines()) > _MOST_ROWS:
        raise NotAMatrix(f"{text.place}: a correlation matrix is square, but this is far too long")
    lines = ["" if _NOTE.match(line) else line for line in lines]
    separator = dialect.sep or layout.find_separator(text._replace(data="\n".join(lines).encode()))
    try:
        rows = {row.line: row.cells for row in layout.split(lines, separator, text.place)}
    except InputError as error:
        raise NotAMatrix(str(error)) from None
    return _read(rows, separator == layout.SPACES, dialect, text.place)


def matrix_in_frame(frame: pd.DataFrame, place: str) -> Correlations:
    if len(frame) > min(_MOST_ROWS, 4 * frame.shape[1] + 20):
        raise NotAMatrix(f"{place}: a correlation matrix is square, but this is far too long")
    cells = frame.astype(object).where(frame.notna(), "").to_numpy().tolist()
    rows = [list(frame.columns), *cells]
    if frame.index.dtype.kind not in "iu" or set(frame.index) == set(frame.columns):
        rows = [[label, *row] for label, row in zip(["", *frame.index], rows, strict=True)]
    return _read({i: list(map(str, row)) for i, row in enumerate(rows, 1)}, False, Dialect(), place)


def _read(rows: dict[int, list[str]], spaced: bool, dialect: Dialect, place: str) -> Correlations:
    rows = {i: layout.tidy(c.translate(MINUS_SIGNS) for c in row) for i, row in rows.items()}
    names, cells = arrange(rows, spaced, dialect.names, place)
    mark = dialect.decimal or shown_mark(m[2] for c in cells if (m := VALUE.fullmatch(c.text)))
    index = {name: i for i, name in enumerate(names)}
    values = np.full((len(names), len(names)), np.nan)
    statistics: dict[str, dict[str, float]] = {"mean": {}, "sd": {}, "n": {}}
    strays: list[Cell] = []

    def number(cell: Cell, text: str) -> float:
        match = VALUE.fullmatch(text)
        value = to_number("".join(match.groups("")) if match else "", mark or ".")
        strays.extend([cell] * bool(np.isnan(value)))
        return value

    for cell in cells:
        row, column = cell.row.variable, cell.column.variable
        if row and column:
            if row != column or not (cell.text[0] in "([" or cell.text.lower() == "x"):
                values[index[row], index[column]] = number(cell, cell.text)
        elif name := row or column:
            kind = cell.row.statistic or cell.column.statistic
            both = MEAN_AND_SD.fullmatch(cell.text)
            parts = {"mean": both[1], "sd": both[2]} if both else {str(kind): cell.text}
            for key in statistics.keys() & parts.keys() if kind != "other" else ():
                value = number(cell, parts[key])
                statistics[key][name] = min(value, statistics[key].get(name, value))

    values, notes = _completed(values, bool(statistics["sd"]), place)
    for cell in strays:
        raise InputError(f"{place}, line {cell.line}: '{cell.text}' is not a plain number")
    sizes = sorted(set(statistics["n"].values()))
    if len(sizes) > 1:
        notes.append(f"{place}: N runs from {sizes[0]:,.0f}, the default, to {sizes[-1]:,.0f}.")
    matrix, n = pd.DataFrame(values, names, names), int(sizes[0]) if sizes else None
    return Correlations(matrix, statistics["mean"], statistics["sd"], n, place, notes)


def _completed(values: Matrix, has_sds: bool, place: str) -> tuple[Matrix, list[str]]:
    """Both triangles and a diagonal, and a note if that held reliabilities."""
    apart = ~np.eye(len(values), dtype=bool)
    diagonal = np.nan_to_num(np.diag(values), nan=1)
    is_triangle = not np.isfinite(values + values.T)[apart].any()
    values = np.where(np.isnan(values), values.T, values)
    pairs = values[apart]
    is_symmetric = (
        np.allclose(pairs, values.T[apart]) and len(values) > 2 and len(np.unique(pairs)) > 1
    )
    in_range = (abs(pairs) <= 1).mean() > 0.5 and ((diagonal == 1).mean() > 0.5 or has_sds)
    in_range &= bool((abs(pairs) % 1 > 0).any() or not pairs.any())  # not rows of 0s and 1s
    if np.isnan(pairs).mean() > 0.5 or not (is_symmetric or in_range):
        raise NotAMatrix(f"{place}: not a square or triangular matrix of correlations")
    # A full square with another diagonal is more likely of covariances, which the check refuses.
    reliabilities = (is_triangle or has_sds) and ((diagonal > 0.3) & (diagonal <= 1)).all()
    np.fill_diagonal(values, 1 if reliabilities else diagonal)
    noted = bool(reliabilities and (diagonal < 1).any())
    return values, [f"{place}: the diagonal is taken for reliabilities, and not used."] * noted
