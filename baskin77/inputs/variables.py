"""A user's criterion and predictors, from observations or from a correlation matrix."""

from collections.abc import Collection
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from baskin77.arrays import Matrix
from baskin77.errors import InputError
from baskin77.inputs.correlations import check_correlations
from baskin77.inputs.matrix import Correlations, read_matrix
from baskin77.inputs.matrix_layout import NotAMatrix
from baskin77.inputs.observations import Predictor, read_observations
from baskin77.inputs.populations import is_path
from baskin77.inputs.table import (
    Dialect,
    Table,
    checked_dialect,
    find_column,
    find_columns,
    read_table,
)
from baskin77.inputs.text import read_file

MAX_FILE_BYTES = 2_000_000_000


class Columns(NamedTuple):
    """As the user typed them: none, one name or several."""

    criterion: str
    chosen: Any = None
    excluded: Any = None
    included: Any = None


class Request(NamedTuple):
    """As the table spells them."""

    criterion: str
    wanted: list[str]  # sorted, so that no result depends on the order of the columns
    named: list[str]  # those that the user asked for
    included: list[str]


class Variables(NamedTuple):
    names: list[str]  # the criterion last
    correlations: Matrix
    n: int | None
    factors: list[str]  # the columns that are coded as indicators
    place: str
    notes: list[str]


def read(
    source: Any, wanted: Collection[str], dialect: Dialect, place: str, is_matrix: bool | None
) -> Table | Correlations:
    """A file or a DataFrame. If `is_matrix` is None, its shape decides."""
    if is_path(source):
        source = read_file(Path(source), MAX_FILE_BYTES, wanted)
    elif not isinstance(source, pd.DataFrame):
        raise InputError(f"{place} must be a DataFrame or a file, not {type(source).__name__}")
    elif source.empty:
        raise InputError(f"{place}: there are no rows of values")
    if is_matrix is not False:
        try:
            return read_matrix(source, dialect, place)
        except NotAMatrix as error:
            if is_matrix:
                raise InputError(str(error)) from None
    return read_table(source, wanted, dialect, place)


def resolve(columns: Columns, found: Table | Correlations) -> Request:
    names, place = found.names, found.place
    criterion = find_column(columns.criterion, names, place)
    chosen = find_columns(columns.chosen, names, place)
    excluded = find_columns(columns.excluded, names, place)
    included = find_columns(columns.included, names, place)
    if criterion in chosen + excluded + included:
        raise InputError(f"{criterion} is the criterion, so it cannot be chosen or left out")
    if both := [name for name in included if name in excluded]:
        raise InputError(f"{both[0]} is both included and excluded")
    wanted = set(chosen + included if chosen else names) - {"", criterion, *excluded}
    if not wanted:
        raise InputError(f"{place}: there are no predictors beside {criterion}")
    ordered = sorted(wanted, key=lambda name: (name.casefold(), name))
    return Request(criterion, ordered, named=chosen + included, included=included)


def read_variables(
    source: Any, criterion: str, *, predictor: Any = None, exclude: Any = None, **reading: Any
) -> Variables:
    """The checked correlations in a file or a DataFrame. The keywords are those of `select`."""
    dialect = checked_dialect(**reading)
    found = read(source, [criterion], dialect, "the data", is_matrix=None)
    request = resolve(Columns(criterion, chosen=predictor, excluded=exclude), found)
    if isinstance(found, Table):
        columns, factors = _columns(found, request)
        order = list(columns)
        n: int | None = len(columns[request.criterion])
        correlations = np.corrcoef(list(columns.values()))
    else:
        order, factors, n = [*request.wanted, request.criterion], [], found.n
        correlations = found.matrix.loc[order, order].to_numpy()
    check_correlations(correlations, order, found.place)
    return Variables(order, correlations, n, factors, found.place, found.notes)


def _columns(table: Table, request: Request) -> tuple[dict[str, Matrix], list[str]]:
    """A factor's levels go by their counts, then the criterion, so that no spelling matters."""
    values, coding = read_observations(table, request.criterion, request.wanted, request.named)
    columns: dict[str, np.ndarray] = {}
    for name, x in values.items():
        if name in coding.levels:
            order = np.lexsort([np.bincount(x, values[request.criterion]), -np.bincount(x)])
            columns |= {Predictor(name, coding.levels[name][i]).name: x == i for i in order[1:]}
        else:
            columns[name] = x / np.ptp(coding.ranges[name])
    return columns, list(coding.levels)
