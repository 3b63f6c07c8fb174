"""A user's observations or correlation matrix, checked and reduced to a sample."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from baskin77.errors import InputError, listed, whole_number
from baskin77.inputs.correlations import check_correlations
from baskin77.inputs.matrix import Correlations
from baskin77.inputs.observations import Coding, Predictor, check_predictor_count, read_observations
from baskin77.inputs.table import Dialect, Table
from baskin77.inputs.variables import Columns, Request, read, resolve
from baskin77.selection.folds import Folds, Variable, number_variable, split
from baskin77.selection.sample import Sample

MAX_FOLD_CELLS = 30_000_000  # of all their cross-products: 100 folds of 500 predictors


@dataclass(frozen=True)
class Data:
    criterion: str
    predictors: list[Predictor]  # a factor has an indicator for each level but the first
    included: list[int]
    sample: Sample
    folds: Folds | None  # of observations; one, if there is to be no cross-validation
    coding: Coding | None  # of new rows; a matrix has none unless it gives means and SDs
    has_units: bool
    notes: list[str]

    @property
    def names(self) -> list[str]:
        return [predictor.name for predictor in self.predictors]


def load(source: Any, columns: Columns, *, n: int | None, dialect: Dialect, folds: int) -> Data:
    found = read(source, [columns.criterion], dialect, "the data", None if n is None else True)
    request = resolve(columns, found)
    if isinstance(found, Table):
        return _from_table(found, request, folds)
    return _from_matrix(found, request, n)


def _from_table(table: Table, request: Request, count: int) -> Data:
    values, coding = read_observations(table, request.criterion, request.wanted, request.named)
    if lost := [name for name in request.included if name not in values]:
        raise InputError(f"{table.place}: {listed(lost)} does not vary, so cannot be included")
    predictors, folds = _split(values, coding, count, table.place)
    if spare := _spare(folds.whole(), predictors, values, request.included):
        table.notes.append(f"Left out, as the first of a full set of 0/1 columns: {listed(spare)}.")
        values = {name: values[name] for name in values if name not in spare}
        predictors, folds = _split(values, coding, count, table.place)
    sample = folds.whole()
    for name, levels in coding.levels.items():
        table.notes.append(
            f"Column {name} has {len(levels)} categories; the reference is {levels[0]}."
        )

    forced = [j for j, predictor in enumerate(predictors) if predictor.column in request.included]
    if len(forced) > sample.n - 2:
        raise InputError(
            f"{sample.n} complete rows are too few to include {len(forced)} predictors"
        )
    fitted = forced if sample.is_wide else range(sample.p)
    if numbers := [j for j in fitted if predictors[j].level is None]:
        check_correlations(
            sample.correlations[np.ix_([*numbers, -1], [*numbers, -1])],
            [*(predictors[j].name for j in numbers), request.criterion],
            table.place,
        )
    return Data(
        criterion=request.criterion,
        predictors=predictors,
        included=forced,
        sample=sample,
        folds=folds,
        coding=coding,
        has_units=True,
        notes=list(table.notes),
    )


def _split(
    values: dict[str, np.ndarray], coding: Coding, count: int, place: str
) -> tuple[list[Predictor], Folds]:
    columns, variables = [], []
    for name, x in values.items():
        if name in coding.levels:
            columns += [Predictor(name, level) for level in coding.levels[name][1:]]
            variables.append(Variable(x, levels=len(coding.levels[name])))
        else:
            low, high = coding.ranges[name]
            columns.append(Predictor(name))
            variables.append(number_variable(x, scale=high - low))
    predictors = columns[:-1]
    if len({column.name for column in columns}) < len(columns):
        raise InputError(f"{place}: a column is named like another's category; rename it")
    count = min(max(count, 1), len(variables[0].values))
    if count * len(columns) ** 2 > MAX_FOLD_CELLS:
        raise InputError(f"{count} folds are too many for {len(predictors)} predictors")
    return predictors, split(variables, count)


def _spare(
    sample: Sample, predictors: list[Predictor], values: dict[str, np.ndarray], included: list[str]
) -> list[str]:
    """The first by name of each full set of the user's own indicators, which sum to 1."""
    binary = [
        j
        for j, predictor in enumerate(predictors)
        if predictor.level is None and _is_binary(values[predictor.column])
    ]
    r = sample.correlations
    kept: list[int] = []
    spare = []
    for j in sorted(binary, key=lambda j: (predictors[j].column not in included, -j)):
        weights = np.linalg.solve(r[np.ix_(kept, kept)], r[j, kept])
        raw = weights * sample.sds[j] / sample.sds[kept]
        if 1 - weights @ r[j, kept] > 1e-9:
            kept.append(j)
        elif (np.isclose(raw, -1) | np.isclose(raw, 0, atol=1e-6)).all():
            spare.append(predictors[j].name)
    return sorted(spare)


def _is_binary(values: np.ndarray) -> bool:
    return all(((x == 0) | (x == 1)).all() for x in (values[:100], values))


def moments(found: Correlations, names: list[str], n: int) -> tuple[Sample, bool]:
    """The sample of these variables in a matrix, and whether it has their units."""
    correlations = found.matrix.loc[names, names].to_numpy(float)
    if len(names) > 1:
        check_correlations(correlations, names, found.place)
    means = np.array([found.means.get(name, np.nan) for name in names])
    sds = np.array([found.sds.get(name, np.nan) for name in names])
    if (sds <= 0).any():
        raise InputError(f"{found.place}: the SD of {names[np.argmax(sds <= 0)]} is not above 0")
    has_units = not np.isnan(sds).any()
    if not has_units:
        means, sds = np.zeros(len(names)), np.ones(len(names))
    return Sample(n, (correlations + correlations.T) / 2, means, sds), has_units


def _from_matrix(found: Correlations, request: Request, n: int | None) -> Data:
    if n is None and found.n is None:
        raise InputError(
            f"{found.place}: this looks like a correlation matrix; give its sample size with --n"
        )
    p = len(request.wanted)
    check_predictor_count(p, found.place)
    n = whole_number(f"N, with {p} predictors,", found.n if n is None else n, p + 2, 10**12)
    sample, has_units = moments(found, [*request.wanted, request.criterion], n)
    notes, coding = list(found.notes), None
    if not has_units:
        notes.append(
            "The matrix lacks an SD for each variable, so raw weights are standardised ones."
        )
    elif np.isnan(sample.means).any():
        notes.append("The matrix lacks a mean for each variable, so the intercept is unknown.")
    else:
        coding = Coding(levels={}, ranges={}, units={}, dialect=Dialect())
    return Data(
        criterion=request.criterion,
        predictors=list(map(Predictor, request.wanted)),
        included=[j for j, name in enumerate(request.wanted) if name in request.included],
        sample=sample,
        folds=None,
        coding=coding,
        has_units=has_units,
        notes=notes,
    )
