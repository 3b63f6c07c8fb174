"""A correlation matrix, as programs save it and as journals and SPSS print it."""

import re
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from baskin77.arrays import Matrix
from baskin77.errors import InputError
from baskin77.inputs.matrix_layout import Cell, Grid, NotAMatrix, read_grid
from baskin77.inputs.numbers import as_text, shown_mark, to_number
from baskin77.inputs.table import Dialect
from baskin77.inputs.text import Text
from baskin77.inputs.workbook import Sheet

# A number with marks of significance, and then perhaps an SD, a p-value or an interval.
_VALUE = re.compile(
    r"(?P<number>[-+−–]? ?(\d[\d,.]*|[.,]\d+)([eE][-+]?\d+)?)"
    r"( ?\(?[*∗⁎†‡+ᵃᵇᶜ]+\)?| ?n\.?s\.?|(?<=[.,]\d\d)[a-c]|(?<=[.,]\d{3})[a-c]|(?<=\*),?[a-c])*+"
    r"( ?[(\[±] ?(?P<second>[-−<=p.,;\d ]+)[)\]]?)?"
)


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
    grid = read_grid(source, dialect, place)
    texts = [cell.content for cell in grid.correlations if isinstance(cell.content, str)]
    mark = dialect.decimal or shown_mark(re.findall(r"\d*[.,]\d+", " ".join(texts[:500]))) or "."
    matrix = _square(grid, mark, place)
    means, sds, sizes = _statistics(grid.statistics, mark, place)
    notes = list(source.notes) if isinstance(source, Sheet) else []
    if len(sizes) > 1:
        notes.append(f"{place}: N runs from {min(sizes):,}, the default, to {max(sizes):,}.")
    return Correlations(matrix, means, sds, min(sizes, default=None), place, notes)


def _number(content: Any, mark: str, part: str = "number") -> float:
    """NaN if it is none, as in brackets, which could mean a negative number or an aside."""
    if not isinstance(content, str):
        return to_number(content, mark)[0]
    match = _VALUE.fullmatch(as_text(content))
    return to_number(match[part], mark)[0] if match else np.nan


def _square(grid: Grid, mark: str, place: str) -> pd.DataFrame:
    position = {name: i for i, name in enumerate(grid.names)}
    values = np.where(np.eye(len(position)), 1.0, np.nan)
    strays = []
    for cell in grid.correlations:
        i, j = position[cell.variable], position[cell.other]
        is_reliability = i == j and as_text(cell.content).startswith(("(", "["))
        if not is_reliability:
            values[i, j] = _number(cell.content, mark)
            if np.isnan(values[i, j]) or (i == j and abs(values[i, j] - 1) > 1e-6):
                strays.append(cell)
        if len(strays) > 50:  # so a large square of observations is soon passed on
            break
    values = np.where(np.isnan(values), values.T, values)

    if not (grid.is_named_both_ways or _is_like_correlations(values, len(strays))):
        raise NotAMatrix(f"{place}: not a square or triangular matrix of correlations")
    if strays:
        raise InputError(
            f"{place}, line {strays[0].line}: '{strays[0].content}' cannot stand there. Off the "
            "diagonal, write a plain correlation, with a minus sign if it is negative. The "
            "diagonal must be 1, or a reliability in brackets; covariances are not read"
        )
    return pd.DataFrame(values, index=grid.names, columns=grid.names)


def _is_like_correlations(values: Matrix, strays: int) -> bool:
    """Or like covariances. A small table of observations can show one sign of it by chance."""
    size = len(values)
    if size < 2 or np.isnan(values).sum() > 2 * strays:
        return False
    is_symmetric = np.allclose(values, values.T, equal_nan=True)
    has_fractions = (values % 1 > 0).any() or (values == np.eye(size)).all()
    return bool(has_fractions and (not strays or (is_symmetric and size > 2)))


def _statistics(
    cells: list[Cell], mark: str, place: str
) -> tuple[dict[str, float], dict[str, float], set[int]]:
    """The means, the SDs and every N."""
    means, sds, sizes = {}, {}, set()
    for line, name, kind, content in cells:
        if kind == "other":
            continue
        is_bracketed = kind == "sd" and isinstance(content, str)
        value = _number(content.strip("() ") if is_bracketed else content, mark)
        if not np.isfinite(value) or (kind == "n" and value < 2):
            raise InputError(f"{place}, line {line}: '{content}' is no mean, SD or N")
        if kind == "n":
            sizes.add(int(value))
        elif kind == "sd":
            sds[name] = value
        else:
            means[name] = value
        if kind == "both":
            sds[name] = _number(as_text(content), mark, part="second")
    if means and sds and (odd := sorted(means.keys() ^ sds.keys())):
        raise InputError(
            f"{place}: {odd[0]} has only one of a mean and an SD; give both or neither"
        )
    return means, sds, sizes
