"""How well the equations predict in a second sample. Each is judged on its own predictors alone."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from baskin77.errors import InputError, listed
from baskin77.inputs.columns import is_constant
from baskin77.inputs.matrix import Correlations
from baskin77.inputs.observations import Predictor, encode
from baskin77.inputs.rows import observed_rows
from baskin77.inputs.table import Dialect, Table, find_column
from baskin77.inputs.variables import read
from baskin77.selection.data import Data, moments
from baskin77.selection.estimates import composite_correlation
from baskin77.selection.methods import Choice


class Validity(NamedTuple):
    r: float
    rmse: float
    n: int | None


def validate(
    source: Any, data: Data, choices: Mapping[str, Choice], dialect: Dialect
) -> tuple[dict[str, Validity], list[str]]:
    is_matrix = True if data.folds is None else None
    second = read(source, [data.criterion], dialect, "the validation data", is_matrix)
    if isinstance(second, Table):
        return _in_rows(second, data, choices), second.notes
    if not is_matrix:
        raise InputError(
            f"{second.place}: this looks like a correlation matrix, but a sample to validate on "
            "must be of the same kind as the first"
        )
    found = {method: _in_matrix(second, data, choice) for method, choice in choices.items()}
    return found, second.notes


def _in_rows(table: Table, data: Data, choices: Mapping[str, Choice]) -> dict[str, Validity]:
    assert data.coding is not None
    used = sorted({j for choice in choices.values() for j in choice.kept})
    variables = [*(data.predictors[j] for j in used), Predictor(data.criterion)]
    names = dict.fromkeys(variable.column for variable in reversed(variables))
    rows = observed_rows(table, [table.column(name) for name in names])
    values, unseen = encode(table, variables, data.coding, rows)
    table.notes += [f"{cause}; such rows are left out." for cause in unseen]
    result = {}
    methods_by_count: dict[int, list[str]] = {}
    for method, choice in choices.items():
        own = values[[*map(used.index, choice.kept), -1]]
        own = own[:, rows & np.isfinite(own).all(axis=0)]
        n = own.shape[1]
        if n < 3 or is_constant(own[-1]):
            raise InputError(
                f"{table.place}: validation needs 3 complete rows in which {data.criterion} varies"
            )
        raw, intercept = data.sample.raw(choice.weights)
        scale = data.sample.sds[-1]  # so that no square overflows
        predicted = (raw[choice.kept] @ own[:-1] + intercept) / scale
        actual = own[-1] / scale
        r = np.nan if is_constant(predicted) else float(np.corrcoef(predicted, actual)[0, 1])
        rmse = scale * np.sqrt(np.mean((predicted - actual) ** 2))
        result[method] = Validity(r=r, rmse=float(rmse), n=n)
        if n < rows.sum():
            methods_by_count.setdefault(n, []).append(method)
    for count, methods in methods_by_count.items():
        table.notes.append(
            f"{table.place}: using {count:,} complete rows of {rows.sum():,} for {listed(methods)}."
        )
    return result


def _in_matrix(second: Correlations, data: Data, choice: Choice) -> Validity:
    """In raw units if both matrices give them, and otherwise in each one's standard scores."""
    typed = [*(data.names[j] for j in choice.kept), data.criterion]
    names = [find_column(name, second.names, second.place) for name in typed]
    sample, has_units = moments(second, names, n=0)
    weights, covariances = choice.weights[choice.kept], sample.correlations
    bias = np.nan if data.has_units else 0  # no error in standard scores beside raw weights
    if has_units and data.has_units:
        raw, intercept = data.sample.raw(choice.weights)
        weights = raw[choice.kept]
        covariances = sample.correlations * np.outer(sample.sds, sample.sds)
        bias = sample.means[-1] - weights @ sample.means[:-1] - intercept
    residual = np.r_[-weights, 1]
    rmse = np.sqrt(max(residual @ covariances @ residual, 0) + bias**2)
    return Validity(r=composite_correlation(weights, covariances), rmse=float(rmse), n=second.n)
