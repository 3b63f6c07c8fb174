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
from baskin77.selection.data import Data, moments, read
from baskin77.selection.estimates import composite_correlation
from baskin77.selection.methods import Choice


class Validity(NamedTuple):
    r: float
    rmse: float
    n: int | None


def validate(
    source: Any, data: Data, choices: Mapping[str, Choice], dialect: Dialect, keep_rows: bool
) -> tuple[dict[str, Validity], list[str]]:
    is_matrix = True if data.folds is None else None
    second = read(source, [data.criterion], dialect, "the validation data", is_matrix)
    notes = list(second.notes)
    if isinstance(second, Table):
        return _in_rows(second, data, choices, keep_rows, notes), list(dict.fromkeys(notes))
    if not is_matrix:
        raise InputError(
            f"{second.place}: this looks like a correlation matrix, but a sample to validate on "
            "must be of the same kind as the first"
        )
    return {method: _in_matrix(second, data, choice) for method, choice in choices.items()}, notes


def _in_rows(
    table: Table, data: Data, choices: Mapping[str, Choice], keep_rows: bool, notes: list[str]
) -> dict[str, Validity]:
    assert data.coding is not None
    rows, more = observed_rows(
        table, {data.criterion: table.numbers(table.column(data.criterion))}, keep_rows
    )
    notes += more
    used = sorted({j for choice in choices.values() for j in choice.kept})
    variables = [*(data.predictors[j] for j in used), Predictor(data.criterion)]
    values, unseen = encode(table, variables, data.coding, rows)
    notes += [f"{cause}; such rows are left out." for cause in unseen]
    result = {}
    for method, choice in choices.items():
        raw, intercept = data.sample.raw(choice.weights)
        own = values[[*map(used.index, choice.kept), -1]]
        own = own[:, rows & np.isfinite(own).all(axis=0)]
        if (n := own.shape[1]) < 3 or is_constant(own[-1]):
            raise InputError(
                f"{table.place}: validation needs 3 complete rows in which {data.criterion} varies"
            )
        # In the first sample's SDs, so that no square overflows.
        predicted, actual = (
            np.array([raw[choice.kept] @ own[:-1] + intercept, own[-1]]) / data.sample.sds[-1]
        )
        r = np.nan if is_constant(predicted) else float(np.corrcoef(predicted, actual)[0, 1])
        rmse = np.sqrt(np.mean((predicted - actual) ** 2)) * data.sample.sds[-1]
        result[method] = Validity(r, float(rmse), n)
    for count in sorted({validity.n or 0 for validity in result.values()} - {rows.sum()}):
        methods = listed(method for method in result if result[method].n == count)
        notes.append(
            f"{table.place}: using {count:,} complete rows of {rows.sum():,} for {methods}."
        )
    return result


def _in_matrix(second: Correlations, data: Data, choice: Choice) -> Validity:
    """In raw units if both matrices give them, and otherwise in each one's standard scores."""
    typed = [*(data.names[j] for j in choice.kept), data.criterion]
    sample, has_units = moments(
        second, [find_column(t, second.matrix, second.place) for t in typed], 0
    )
    if has_units and data.has_units:
        weights, intercept = data.sample.raw(choice.weights)
        covariances = sample.correlations * np.outer(sample.sds, sample.sds)
        bias = sample.means[-1] - weights[choice.kept] @ sample.means[:-1] - intercept
    else:  # an error in standard scores is not given beside raw weights
        weights, covariances, bias = (
            choice.weights,
            sample.correlations,
            np.nan if data.has_units else 0,
        )
    residual = np.r_[-weights[choice.kept], 1]
    rmse = np.sqrt(max(residual @ covariances @ residual, 0) + bias**2)
    return Validity(composite_correlation(weights[choice.kept], covariances), float(rmse), second.n)
