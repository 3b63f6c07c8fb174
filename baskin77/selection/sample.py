"""A user's observations or correlation matrix, reduced to what the methods read."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from baskin77.arrays import Matrix
from baskin77.errors import InputError, listed, whole_number
from baskin77.inputs.correlations import check_correlations
from baskin77.inputs.matrix import as_matrix, looks_like_matrix
from baskin77.inputs.observations import complete_rows, why_unusable, without_footnotes
from baskin77.inputs.populations import is_path
from baskin77.inputs.table import find_column, find_columns, read_table

MAX_PREDICTORS = 500
MAX_FILE_BYTES = 2_000_000_000


@dataclass(frozen=True)
class Sample:
    """Predictors are in the order of their names, so that no result depends on the file's."""

    predictors: list[str]
    criterion: str
    n: int
    correlations: Matrix  # criterion last
    means: Matrix
    sds: Matrix
    notes: list[str]

    def least_squares(self, kept: Sequence[int]) -> Matrix:
        """Standardised weights."""
        weights, r = np.zeros(len(self.predictors)), self.correlations
        weights[list(kept)] = np.linalg.solve(r[np.ix_(kept, kept)], r[-1, list(kept)])
        return weights

    def r2(self, weights: Matrix) -> float:
        r = self.correlations
        return min(float(2 * weights @ r[-1, :-1] - weights @ r[:-1, :-1] @ weights), 1.0)

    def r2_of(self, kept: Sequence[int]) -> float:
        return self.r2(self.least_squares(kept))


def load_sample(
    data: Any, criterion: str, n: int | None, chosen: Iterable[str], excluded: Iterable[str]
) -> Sample:
    table, place = _table(data, n is not None, "the data")
    criterion = find_column(criterion, table.columns, place)
    predictors, notes = _predictors(table, criterion, chosen, excluded, place)
    names, needed = [*predictors, criterion], len(predictors) + 2
    if n is not None:
        n = whole_number(f"N, with {len(predictors)} predictors,", n, needed, 10**12)
        correlations = table.loc[names, names].to_numpy(float)
        means: Matrix = np.zeros(len(names))
        sds: Matrix = np.ones(len(names))
        notes.append("A correlation matrix has no units, so raw weights are standardised ones.")
    else:
        values, dropped = complete_rows(table, names, place)
        notes, n = notes + dropped, values.shape[1]
        if n < needed:
            raise InputError(
                f"{place}: {len(predictors)} predictors need at least {needed} complete rows, but "
                f"there are {n}; add rows, or leave predictors out. {' '.join(dropped)}".strip()
            )
        constant = [name for name, x in zip(names, values, strict=True) if _is_constant(x)]
        if constant:
            raise InputError(
                f"{place}: every row has the same value of {listed(constant)}; "
                "a column must vary to be used (leave a predictor out with --exclude)"
            )
        notes += [
            f"Column {name} counts up by 1; if it only numbers the rows, use --exclude."
            for name, x in zip(predictors, values, strict=False)
            if x[-1] - x[0] == n - 1 and (np.diff(x) == 1).all()
        ]
        means, sds, correlations = _moments(values)
    check_correlations(correlations, names, place)
    correlations = np.ascontiguousarray((correlations + correlations.T) / 2)
    return Sample(predictors, criterion, n, correlations, means, sds, notes)


def load_second_sample(data: Any, names: list[str], is_matrix: bool) -> tuple[Matrix, list[str]]:
    """The named variables' covariances in a sample of the same kind as the first, and notes."""
    table, place = _table(data, is_matrix, "the validation data")
    names = [find_column(name, table.columns, place) for name in names]
    if is_matrix:
        correlations = table.loc[names, names].to_numpy(float)
        if len(names) > 1:
            check_correlations(correlations, names, place)
        return correlations, []
    values, notes = complete_rows(table, names, place)
    if values.shape[1] < 3 or _is_constant(values[-1]):
        raise InputError(f"{place}: validation needs 3 complete rows in which {names[-1]} varies")
    return np.atleast_2d(np.cov(values)), notes


def _table(data: Any, is_matrix: bool, place: str) -> tuple[pd.DataFrame, str]:
    if is_path(data):
        table, place = read_table(Path(data), MAX_FILE_BYTES), str(data)
    elif isinstance(data, pd.DataFrame):
        table = data.rename(columns=lambda name: " ".join(str(name).split()))
        if len(table) == table.shape[1] and set(data.index) == set(data.columns):
            table = table.reset_index(names="")
    else:
        raise InputError(f"{place} must be a DataFrame or a file, not {type(data).__name__}")
    if table.empty:
        raise InputError(f"{place}: there are no rows of values")
    table = without_footnotes(table)
    if is_matrix:
        return as_matrix(table, place), place
    if looks_like_matrix(table):
        raise InputError(
            f"{place}: this looks like a correlation matrix. Give its sample size with --n "
            "(a sample to validate on must be of the same kind as the first)"
        )
    return table, place


def _predictors(
    table: pd.DataFrame, criterion: str, chosen: Iterable[str], excluded: Iterable[str], place: str
) -> tuple[list[str], list[str]]:
    columns = list(table.columns)
    chosen, excluded = (find_columns(names, columns, place) for names in (chosen, excluded))
    if criterion in chosen + excluded:
        raise InputError(f"{criterion} is the criterion, so it cannot be chosen or left out")
    wanted = [c for c in chosen or columns if c and c not in excluded and c != criterion]
    unnamed = [] if chosen else [str(i) for i, name in enumerate(columns, 1) if not name]
    notes = [f"Left out, having no name: column {listed(unnamed)}."] if unnamed else []
    predictors: list[str] = []
    for name in [criterion, *wanted]:
        if len(predictors) > MAX_PREDICTORS + 1:
            break
        column = table[find_column(name, columns, place)]
        if not (cause := why_unusable(column)):
            predictors.append(name)
        elif name == criterion or chosen:
            raise InputError(f"{place}: column {name} is {cause}; it must hold numbers")
        else:
            notes.append(f"Left out, as it is {cause}: column {name}.")
    if not 1 <= len(predictors) - 1 <= MAX_PREDICTORS:
        found = "no" if len(predictors) == 1 else f"over the limit of {MAX_PREDICTORS}"
        raise InputError(f"{place}: there are {found} predictors. {' '.join(notes)}".strip())
    return sorted(predictors[1:], key=lambda name: (name.casefold(), name)), notes


def _is_constant(values: Matrix) -> bool:
    """To within the rounding of a spreadsheet's arithmetic."""
    low, high = values.min(), values.max()
    return bool(high - low <= 1e-15 * max(-low, high))


def _moments(values: Matrix) -> tuple[Matrix, Matrix, Matrix]:
    """Means, SDs and correlations. Overwrites `values`."""
    means = values.mean(axis=1)
    values -= means[:, None]
    reach = values.max(axis=1)  # so that no square overflows, whatever the units
    values /= reach[:, None]
    cross = values @ values.T
    lengths = np.sqrt(np.diag(cross))
    sds = lengths * reach / np.sqrt(values.shape[1] - 1)
    return means, sds, cross / np.outer(lengths, lengths)
