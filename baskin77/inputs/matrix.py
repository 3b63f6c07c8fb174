"""A correlation matrix, as programs save it and as journals and SPSS print it.

A row's correlations are read in order. Blanks need not hold their places, since the number of
values in each row shows whether the matrix is square, or which triangle it is.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd

from baskin77.arrays import Matrix
from baskin77.errors import InputError
from baskin77.inputs.matrix_layout import (
    VALUE,
    Line,
    NotAMatrix,
    is_blank,
    is_diagonal,
    is_named_both_ways,
    is_one,
    number_in,
    read_lines,
    variable_lines,
)
from baskin77.inputs.numbers import as_text, shown_mark, to_number
from baskin77.inputs.table import Dialect
from baskin77.inputs.text import Text
from baskin77.inputs.workbook import Sheet


class Correlations(NamedTuple):
    matrix: pd.DataFrame  # whole, but its values are not yet checked
    means: dict[str, float]
    sds: dict[str, float]
    n: int | None
    place: str
    notes: list[str]

    @property
    def names(self) -> list[str]:
        return list(self.matrix)


def read_matrix(source: Text | Sheet | pd.DataFrame, dialect: Dialect, place: str) -> Correlations:
    """`place` is for a DataFrame."""
    place = place if isinstance(source, pd.DataFrame) else source.place
    lines, heads = read_lines(source, dialect, place)
    top_cells = [c for line in lines[:30] for c in [*line.cells, *line.statistics.values()]]
    texts = [VALUE.fullmatch(cell) for cell in top_cells if isinstance(cell, str)]
    mark = dialect.decimal or shown_mark(text["number"] for text in texts if text) or "."
    try:
        variables = variable_lines(lines, heads, place)
        values = _square(variables, mark, place)
    except NotAMatrix as error:
        if is_named_both_ways(lines, heads):  # so it is no table of observations either
            raise InputError(f"{error} (its rows are named like its columns)") from None
        raise
    names = [line.label for line in variables]
    means, sds, sizes = _statistics(lines, variables, mark, place)
    notes = list(source.notes) if isinstance(source, Sheet) else []
    if len(sizes) > 1:
        notes.append(f"{place}: N runs from {min(sizes):,}, the default, to {max(sizes):,}.")
    matrix = pd.DataFrame(values, index=names, columns=names)
    return Correlations(matrix, means, sds, min(sizes, default=None), place, notes)


def _square(lines: list[Line], mark: str, place: str) -> Matrix:
    size = len(lines)
    below = np.tri(size, k=-1, dtype=bool)
    counts = np.array([len(line.cells) for line in lines])
    # Each shape's cells off the diagonal. A row may also have the one on it.
    apart = max(
        [below, below.T, below | below.T],
        key=lambda shape: np.isin(counts - shape.sum(axis=1), (0, 1)).sum(),
    )
    values = np.where(np.eye(size), 1.0, np.nan)
    strays = {}
    for i, line in enumerate(lines):
        has_diagonal = counts[i] == apart[i].sum() + 1
        columns = np.flatnonzero(apart[i] | (has_diagonal and np.arange(size) == i)).tolist()
        if len(columns) != counts[i] or (not has_diagonal and any(map(is_one, line.cells))):
            raise NotAMatrix(
                f"{place}, line {line.number}: too many or too few numbers for a square or a "
                "triangle. Keep only the correlations, M, SD and N"
            )
        for j, cell in zip(columns, line.cells, strict=True):
            if i != j or not is_diagonal(cell):
                values[i, j] = number_in(cell, mark)
                if i == j or np.isnan(values[i, j]):
                    strays[line.number] = cell
    values = np.where(apart, values, values.T)
    if not _is_like_correlations(values, counts):
        raise NotAMatrix(f"{place}: not a square or triangular matrix of correlations")
    if strays:
        raise InputError(
            f"{place}, line {min(strays)}: '{strays[min(strays)]}' cannot stand there. Off the "
            "diagonal, write a plain correlation, with a minus sign if it is negative. The "
            "diagonal must be 1, or a reliability in brackets; covariances are not read"
        )
    return values


def _is_like_correlations(values: Matrix, counts: np.ndarray) -> bool:
    """Two signs are needed, as a small table of observations can show one by chance."""
    size = len(values)
    pairs = values[np.tril_indices(size, -1)]
    is_symmetric = np.allclose(values, values.T, equal_nan=True)
    signs = [
        is_symmetric,
        is_symmetric and counts.min() == size > 2,
        np.mean(abs(pairs) < 1) >= 0.5 and (values % 1 > 0).any() or not pairs.any(),
        counts.max() == size and (np.diag(values) == 1).all(),
    ]
    return bool(sum(signs) >= 2)


def _statistics(
    lines: list[Line], variables: list[Line], mark: str, place: str
) -> tuple[dict[str, float], dict[str, float], set[int]]:
    """The means, the SDs and every N."""
    names = [line.label for line in variables]
    given = [(v, v.label, kind, cell) for v in variables for kind, cell in v.statistics.items()]
    for line in lines:
        if line.kind == "n" or (line.kind and len(line.cells) == len(names)):
            cells = zip(names, line.cells, strict=False)
            given += [(line, name, line.kind, cell) for name, cell in cells]
    means, sds, sizes = {}, {}, set()
    for line, name, kind, cell in given:
        if kind not in ("mean", "sd", "both", "n") or is_blank(cell):
            continue
        value = number_in(cell, mark, may_be_bracketed=kind == "sd")
        if not np.isfinite(value) or (kind == "n" and value < 2):
            raise InputError(f"{place}, line {line.number}: '{cell}' is no mean, SD or N")
        if kind == "n":
            sizes.add(int(value))
        elif kind == "sd":
            sds[name] = value
        else:
            means[name] = value
            if kind == "both" and (match := VALUE.fullmatch(as_text(cell))):
                sds[name] = to_number(match["second"], mark)[0]
    return means, sds, sizes
