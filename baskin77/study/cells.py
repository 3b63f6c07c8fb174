"""The printed cells as arrays, by population, size and the 26 cells of a condition."""

from typing import Any

import numpy as np
import pandas as pd

from baskin77.arrays import Matrix
from baskin77.study.design import CELLS, DECIMALS, KEYS, METHODS, METRICS, POPULATIONS, SIZES

UNITS = np.array([10.0 ** -DECIMALS[metric] for _, metric in CELLS])  # of the last printed digit
_METHOD, _METRIC = np.array([(METHODS.index(a), METRICS.index(b)) for a, b in CELLS]).T


def table_cells(values: Matrix) -> Matrix:
    """The 26 printed cells of an array whose last axes begin with his methods and his metrics."""
    return values[..., _METHOD, _METRIC]


def rounded(cells: Matrix) -> Matrix:
    """Cells, on the last axis, as the tables would print them."""
    return np.round(cells / UNITS) * UNITS


def leaked_error_variance(printed: Matrix) -> Matrix:
    """1 - rho^2, which `bayes2-alias` makes the product of two cells (on the last axis)."""
    return (
        printed[..., CELLS.index(("bayes2", "mse"))] * printed[..., CELLS.index(("bayes2", "i2"))]
    )


def as_array(cells: pd.DataFrame, names: Any = POPULATIONS, sizes: Any = SIZES) -> Matrix:
    """By population, size and the 26 cells of a condition. A missing cell is NaN."""
    wanted = pd.MultiIndex.from_tuples(cell_keys(names, sizes))
    values = cells.set_index(KEYS)["value"].reindex(wanted).to_numpy(float)
    return np.array(values).reshape(len(names), len(sizes), len(CELLS))


def as_frame(
    columns: dict[str, np.ndarray], names: Any = POPULATIONS, sizes: Any = SIZES
) -> pd.DataFrame:
    """A row for each cell, from arrays laid out as `as_array` lays them."""
    cells = pd.DataFrame(cell_keys(names, sizes), columns=KEYS)
    return cells.assign(**{name: values.ravel() for name, values in columns.items()})


def cell_keys(names: Any = POPULATIONS, sizes: Any = SIZES) -> list[tuple[str, int, str, str]]:
    """In the order of `as_array`, flattened."""
    return [(name, n, *cell) for name in names for n in sizes for cell in CELLS]
