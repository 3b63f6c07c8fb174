"""A user's observations or correlation matrix, checked and reduced to a sample."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from baskin77.errors import InputError, listed, whole_number
from baskin77.inputs.correlations import check_correlations
from baskin77.inputs.matrix import Correlations, matrix_in_frame, matrix_in_text
from baskin77.inputs.matrix_layout import NotAMatrix
from baskin77.inputs.observations import Coding, Predictor, check_predictor_count, read_observations
from baskin77.inputs.populations import is_path
from baskin77.inputs.table import Dialect, Table, find_column, find_columns, from_frame, read_table
from baskin77.inputs.text import read_text
from baskin77.selection.folds import Folds, split
from baskin77.selection.sample import Sample, dependent

MAX_FILE_BYTES = 2_000_000_000
MAX_FOLD_CELLS = 30_000_000  # of all their cross-products: 100 folds of 500 predictors


class Columns(NamedTuple):
    """As the user typed them."""

    criterion: str
    chosen: list[str]
    excluded: list[str]
    included: list[str]


@dataclass(frozen=True)
class Data:
    criterion: str
    predictors: list[Predictor]
    included: list[int]
    sample: Sample
    folds: Folds | None  # of observations; one, if there is to be no cross-validation
    coding: Coding | None  # of new rows; a matrix has none unless it gives means and SDs
    has_units: bool
    notes: list[str]

    @property
    def names(self) -> list[str]:
        return [predictor.name for predictor in self.predictors]


def read(
    source: Any, wanted: Collection[str], dialect: Dialect, place: str, is_matrix: bool | None
) -> Table | Correlations:
    """A file or a DataFrame. If `is_matrix` is None, its shape decides."""
    if is_path(source):
        source = read_text(Path(source), MAX_FILE_BYTES, wanted)
    elif not isinstance(source, pd.DataFrame):
        raise InputError(f"{place} must be a DataFrame or a file, not {type(source).__name__}")
    elif source.empty:
        raise InputError(f"{place}: there are no rows of values")
    is_frame = isinstance(source, pd.DataFrame)
    try:
        if is_matrix is not False:
            return matrix_in_frame(source, place) if is_frame else matrix_in_text(source, dialect)
    except NotAMatrix as error:
        if is_matrix:
            raise InputError(str(error)) from None
    return (
        from_frame(source, place, dialect.missing)
        if is_frame
        else read_table(source, wanted, dialect)
    )


def load(
    source: Any, columns: Columns, n: int | None, dialect: Dialect, keep_rows: bool, count: int
) -> Data:
    found = read(source, [columns.criterion], dialect, "the data", None if n is None else True)
    if isinstance(found, Correlations):
        return _from_matrix(found, columns, n)
    if _is_named_both_ways(found):
        raise InputError(
            f"{found.place}: its rows are named like its columns, but it cannot be read as a "
            "correlation matrix; give --n to learn why"
        )
    criterion, wanted, named, included = _resolve(columns, found.names, found.place)
    notes = list(found.notes)
    if not columns.chosen and (unnamed := [i for i, name in enumerate(found.names, 1) if not name]):
        notes.append(f"Left out, having no name: column {listed(unnamed)}.")
    predictors, values, coding, more = read_observations(found, criterion, wanted, named, keep_rows)
    if lost := set(included) - {predictor.column for predictor in predictors}:
        raise InputError(
            f"{found.place}: {listed(sorted(lost))} is constant, so cannot be included"
        )
    is_binary = [bool(np.isin(x[:100], (0, 1)).all() and np.isin(x, (0, 1)).all()) for x in values]
    ranges = [
        np.ptp(coding.ranges.get(p.column, (0, 1))) for p in [*predictors, Predictor(criterion)]
    ]
    count = min(max(count, 1), len(values[0]))
    if count * len(values) ** 2 > MAX_FOLD_CELLS:
        raise InputError(f"{count} folds are too many for {len(predictors)} predictors")
    folds = split(values, np.array(ranges, float), count)
    sample = folds.whole()
    notes += more
    if spare := _spare(sample, predictors, is_binary, included):
        notes.append(
            "Left out, as indicators that follow exactly from other predictors: "
            f"{listed(predictors[j].name for j in sorted(spare))}."
        )
        kept = [j for j in range(len(values)) if j not in spare]
        predictors, folds = [predictors[j] for j in kept[:-1]], folds.only(kept)
        sample = folds.whole()
    forced = [j for j, predictor in enumerate(predictors) if predictor.column in included]
    if len(forced) > sample.n - 2:
        raise InputError(
            f"{sample.n} complete rows are too few to include {len(forced)} predictors"
        )
    checked = [*(forced if sample.is_wide else range(sample.p)), sample.p]
    names = [*(predictor.name for predictor in predictors), criterion]
    if len(checked) > 1:
        correlations = sample.correlations[np.ix_(checked, checked)]
        check_correlations(correlations, [names[j] for j in checked], found.place)
    return Data(criterion, predictors, forced, sample, folds, coding, True, notes)


def _is_named_both_ways(table: Table) -> bool:
    rows, width = table.frame.shape
    if rows > 3 * width + 5:
        return False
    first = table.frame.iloc[:, :3].select_dtypes(exclude="number").to_numpy().T
    names = set(table.names)
    labels = ({x for x in cells if isinstance(x, str)} for cells in [*first, table.frame.index])
    return any(len(names & each) >= max(3, width - 3) for each in labels)


def moments(found: Correlations, names: list[str], n: int) -> tuple[Sample, bool]:
    """The sample of these variables in a matrix, and whether it has their units."""
    correlations = found.matrix.loc[names, names].to_numpy(float)
    if len(names) > 1:
        check_correlations(correlations, names, found.place)
    means, sds = (
        np.array([x.get(name, np.nan) for name in names]) for x in (found.means, found.sds)
    )
    if (sds <= 0).any():
        raise InputError(f"{found.place}: the SD of {names[np.argmax(sds <= 0)]} is not above 0")
    has_units = not np.isnan(sds).any()
    if not has_units:
        means, sds = np.zeros(len(names)), np.ones(len(names))
    return Sample(n, (correlations + correlations.T) / 2, means, sds), has_units


def _from_matrix(found: Correlations, columns: Columns, n: int | None) -> Data:
    if n is None and found.n is None:
        raise InputError(
            f"{found.place}: this looks like a correlation matrix; give its sample size with --n"
        )
    criterion, wanted, _, included = _resolve(columns, list(found.matrix), found.place)
    check_predictor_count(len(wanted), found.place)
    names, p = sorted(wanted, key=lambda name: (name.casefold(), name)), len(wanted)
    n = whole_number(f"N, with {p} predictors,", found.n if n is None else n, p + 2, 10**12)
    sample, has_units = moments(found, [*names, criterion], n)
    notes, has_means = list(found.notes), has_units and not np.isnan(sample.means).any()
    if not has_units:
        notes.append(
            "The matrix lacks an SD for each variable, so raw weights are standardised ones."
        )
    elif not has_means:
        notes.append("The matrix lacks a mean for each variable, so the intercept is unknown.")
    forced = [j for j, name in enumerate(names) if name in included]
    coding = Coding({}, {}, ()) if has_means else None
    return Data(
        criterion, list(map(Predictor, names)), forced, sample, None, coding, has_units, notes
    )


def _resolve(
    columns: Columns, names: list[str], place: str
) -> tuple[str, list[str], list[str], list[str]]:
    """The criterion, the columns wanted, those of them asked for by name, and those included."""
    criterion = find_column(columns.criterion, names, place)
    chosen, excluded, included = (find_columns(typed, names, place) for typed in columns[1:])
    if criterion in chosen + excluded + included:
        raise InputError(f"{criterion} is the criterion, so it cannot be chosen or left out")
    if both := [name for name in included if name in excluded]:
        raise InputError(f"{both[0]} is both included and excluded")
    wanted = dict.fromkeys(chosen + included if chosen else names)
    kept = [name for name in wanted if name and name != criterion and name not in excluded]
    return criterion, kept, chosen + included, included


def _spare(
    sample: Sample, predictors: Sequence[Predictor], is_binary: list[bool], included: list[str]
) -> list[int]:
    """Indicators of categories that add nothing; and the first of a full set of the user's own."""
    columns = [predictor.column for predictor in predictors]

    def priority(j: int) -> tuple[bool, bool, int, int]:
        is_ours = predictors[j].level is not None
        return columns[j] not in included, is_ours, columns.count(columns[j]), j if is_ours else -j

    order, r = sorted(range(sample.p), key=priority), sample.correlations
    found = dependent(r, order, sample.n - 1)

    def completes_a_set(j: int) -> bool:
        before = [i for i in order[: order.index(j)] if i not in found]
        weights = np.linalg.solve(r[np.ix_(before, before)], r[j, before])
        raw = weights * sample.sds[j] / sample.sds[before]
        others = [(i, w) for i, w, b in zip(before, raw, weights, strict=True) if abs(b) > 1e-6]
        return is_binary[j] and all(is_binary[i] and abs(w + 1) < 1e-6 for i, w in others)

    return [j for j in found if predictors[j].level is not None or completes_a_set(j)]
