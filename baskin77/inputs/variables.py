"""A user's criterion and predictors, from observations or from a correlation matrix."""

from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from baskin77 import errors
from baskin77.arrays import Matrix
from baskin77.errors import InputError
from baskin77.inputs.correlations import check_correlations
from baskin77.inputs.matrix import matrix_in_frame, matrix_in_text
from baskin77.inputs.matrix_layout import NotAMatrix
from baskin77.inputs.observations import read_observations
from baskin77.inputs.table import Dialect, find_column, find_columns, from_frame, read_table
from baskin77.inputs.text import read_text


class Variables(NamedTuple):
    names: list[str]  # the criterion last
    correlations: Matrix
    n: int | None
    place: str
    notes: list[str]


def read_variables(
    source: Any,
    criterion: str,
    *,
    predictor: Any = None,
    exclude: Any = None,
    sep: str | None = None,
    decimal: str | None = None,
    names: Any = None,
    missing: Any = None,
    keep_rows: bool = False,
) -> Variables:
    """The checked correlations in a file or a DataFrame. The keywords are those of `select`."""
    codes = errors.names("missing", missing)
    dialect = Dialect(sep, decimal, tuple(errors.names("names", names)), tuple(codes))
    is_frame = isinstance(source, pd.DataFrame)
    text = source if is_frame else read_text(Path(source), 2_000_000_000, [criterion])
    try:
        matrix = matrix_in_frame(source, "the data") if is_frame else matrix_in_text(text, dialect)
        columns, place = list(matrix.matrix), matrix.place
    except NotAMatrix:
        matrix = None
        if is_frame:
            table = from_frame(source, "the data", dialect.missing)
        else:
            table = read_table(text, [criterion], dialect)
        columns, place = table.names, table.place
    criterion = find_column(criterion, columns, place)
    chosen = find_columns(errors.names("predictor", predictor), columns, place)
    unwanted = ["", criterion, *find_columns(errors.names("exclude", exclude), columns, place)]
    wanted = [name for name in chosen or columns if name not in unwanted]
    if not wanted:
        raise InputError(f"{place}: there are no predictors")
    if matrix:
        order = [*sorted(wanted, key=str.casefold), criterion]
        correlations = matrix.matrix.loc[order, order].to_numpy()
        found = Variables(order, correlations, matrix.n, place, matrix.notes)
    else:
        predictors, values, _, notes = read_observations(
            table, criterion, wanted, chosen, keep_rows
        )
        order = [*(each.name for each in predictors), criterion]
        found = Variables(order, np.corrcoef(values), len(values[0]), place, table.notes + notes)
    check_correlations(found.correlations, found.names, place)
    return found
