"""A table of observations as the variables of a regression, with a note of all that is left out."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from baskin77.arrays import Mask, Matrix
from baskin77.errors import InputError, listed, numbered
from baskin77.inputs import columns
from baskin77.inputs.columns import Factor
from baskin77.inputs.numbers import Column
from baskin77.inputs.rows import is_numeric, observed_rows
from baskin77.inputs.table import Dialect, Table, find_columns

MAX_PREDICTORS = 500
_MAX_COLUMNS = 550  # some of which may prove to be no predictors


class Predictor(NamedTuple):
    """A column of numbers, or the indicator of one of a column's categories."""

    column: str
    level: str | None = None

    @property
    def name(self) -> str:
        return self.column if self.level is None else f"{self.column}={self.level}"


class Coding(NamedTuple):
    """What it takes to read further rows as the first were read."""

    levels: dict[str, list[str]]  # of each column of categories, the reference first
    ranges: dict[str, tuple[float, float]]  # of each column of numbers
    units: dict[str, str]
    dialect: Dialect


def check_predictor_count(count: int, place: str) -> None:
    if count > MAX_PREDICTORS:
        raise InputError(
            f"{place}: there are {count:,} predictors, over the limit of {MAX_PREDICTORS}; leave "
            "some out with --exclude, or choose some with --predictor"
        )


def read_observations(
    table: Table, criterion: str, wanted: Sequence[str], named: Collection[str]
) -> tuple[dict[str, np.ndarray], Coding]:
    """Each variable's numbers, or places among its levels, in the complete rows; criterion last.

    Of the `wanted` columns, those that the user `named` are never left out by a rule.
    """
    if len(wanted) > _MAX_COLUMNS:
        check_predictor_count(len(wanted), table.place)
    find_columns(table.dialect.categories, table.names, table.place)
    outcome = table.column(criterion)
    if not is_numeric(outcome):
        table.check_numbers(outcome, outcome.stray, "; the criterion must be numbers")
        raise InputError(f"{table.place}: the criterion, {criterion}, is empty")
    candidates = [table.column(name) for name in wanted]
    rows = observed_rows(table, [outcome, *candidates])

    found: dict[str, Column | Factor] = {}
    left_out: dict[str, list[str]] = {}
    for i, name in enumerate(table.names):
        if not name and table.frame.iloc[:, i].notna().any():
            left_out.setdefault("having no name", []).append(str(i + 1))
    for column in candidates:
        content = columns.content(table, column, rows, is_named=column.name in named)
        if isinstance(content, str):
            left_out.setdefault(content, []).append(column.name)
        else:
            found[column.name] = content
    found[criterion] = outcome
    for cause, names in left_out.items():
        table.notes.append(f"Left out, as {cause}: {numbered('column', names, most=30)}.")
    values, coding = _values(table, found, _complete_rows(table, found, rows, [criterion, *named]))
    if criterion not in values:
        raise InputError(f"{table.place}: every complete row has the same value of {criterion}")
    if len(values) == 1:
        account = " ".join(table.notes)
        raise InputError(f"{table.place}: there are no predictors; use --predictor. {account}")
    further_levels = sum(len(levels) - 2 for levels in coding.levels.values())
    check_predictor_count(len(values) - 1 + further_levels, table.place)
    return values, coding


def _complete_rows(
    table: Table, found: dict[str, Column | Factor], rows: Mask, needed: list[str]
) -> Mask:
    """Gaps may cost most of the rows only in the columns that the user says are `needed`."""
    complete, possible = rows.copy(), rows.copy()
    gaps = {}
    for name, column in found.items():
        if isinstance(column, Factor):
            absent = rows & (column.codes < 0)
        else:
            absent = rows & np.isnan(column.values) & ~column.stray
        if absent.any():
            gaps[name] = np.count_nonzero(absent)
            complete &= ~absent
            if name in needed:
                possible &= ~absent
    used, total = np.count_nonzero(complete), np.count_nonzero(rows)
    account = f"{table.place}: {used:,} complete rows of {total:,}"
    if gaps:
        worst = [f"{name} ({gaps[name]:,})" for name in sorted(gaps, key=lambda name: -gaps[name])]
        account += f"; values are missing in {numbered('column', worst)}"
        table.notes.append(f"{account}.")
    if 2 * used < np.count_nonzero(possible):
        raise InputError(
            f"{account}. Most rows would go: leave out the emptiest columns with --exclude, or "
            "name those that are worth it with --predictor"
        )
    if used < 3 or used <= len(found) < total / 2:
        raise InputError(f"{account}. That is too few for a regression")
    return complete


def _values(
    table: Table, found: dict[str, Column | Factor], rows: Mask
) -> tuple[dict[str, np.ndarray], Coding]:
    """Of the columns that vary in these rows."""
    taken = slice(None) if rows.all() else rows
    values = {}
    coding = Coding(levels={}, ranges={}, units={}, dialect=table.dialect)
    for name, column in found.items():
        if isinstance(column, Factor):
            codes = column.codes[taken]
            is_present = np.bincount(codes) > 0
            levels = [column.levels[i] for i in np.flatnonzero(is_present)]
            if len(levels) > 1:
                places = np.cumsum(is_present, dtype=np.int32) - 1
                values[name] = codes if is_present.all() else places[codes]
                coding.levels[name] = levels
            continue
        numbers = column.values[taken]
        _check_numbers(table, column, rows, numbers)
        coding.ranges[name] = float(numbers.min()), float(numbers.max())
        coding.units[name] = column.unit
        if not columns.is_constant(np.array(coding.ranges[name])):
            values[name] = numbers
    if constant := [name for name in found if name not in values]:
        table.notes.append(f"Left out, as constant: {numbered('column', constant, most=30)}.")
    if units := [f"{name} in {unit}" for name, unit in coding.units.items() if unit]:
        table.notes.append(f"Read as numbers: {listed(units)}.")
    return values, coding


def _check_numbers(table: Table, column: Column, rows: Mask, judged: Matrix) -> None:
    """A missing-value code is looked for among the `judged` values."""
    table.check_numbers(column, rows, "; mend it, or use --missing, --category or --exclude")
    code = None if table.dialect.all_real else columns.missing_code(judged)
    if code is not None and (wrong := rows & (column.values == code)).any():
        raise InputError(
            f"{table.at(wrong, column.name)}: {code:.12g} is far outside the other values. If it "
            f"means a missing one, give --missing {code:.12g}; if it is real, give --missing none"
        )


def encode(
    table: Table, predictors: Sequence[Predictor], coding: Coding, rows: Mask
) -> tuple[Matrix, list[str]]:
    """Further rows' values, NaN if missing or of a new category; and where those categories are."""
    values = {}
    unseen = []
    for name in dict.fromkeys(predictor.column for predictor in predictors):
        column = table.column(name, as_categories=name in coding.levels)
        if name in coding.levels:
            codes = _known_codes(column, coding.levels[name])
            for code, level in enumerate(coding.levels[name]):
                values[Predictor(name, level)] = np.where(codes < 0, np.nan, codes == code)
            is_new = rows & (codes < 0) & (column.stray | np.isfinite(column.values))
            if is_new.any():
                cell = column.cells[column.codes[is_new.argmax()]]
                unseen.append(
                    f"{table.at(is_new, name)}: the first sample has no category '{cell}'"
                )
            continue
        unit = coding.units.get(name, column.unit)
        is_known = rows & np.isfinite(column.values)
        if column.unit != unit and (column.unit or unit == "%") and is_known.any():
            raise InputError(f"{table.place}: column {name} is not in the first sample's unit")
        usual = np.linspace(*coding.ranges[name], 99) if name in coding.ranges else [0]
        _check_numbers(table, column, rows, np.r_[column.values[is_known], usual])
        values[Predictor(name)] = column.values
    return np.reshape([values[each] for each in predictors], (len(predictors), len(rows))), unseen


def _known_codes(column: Column, levels: list[str]) -> np.ndarray:
    """Each row's place among the first sample's levels, or -1."""
    exact = {level: i for i, level in enumerate(levels)}
    loose = {columns.spelling(level): i for i, level in enumerate(levels)}
    places = [exact.get(cell, loose.get(columns.spelling(cell), -1)) for cell in column.cells]
    return np.array(places)[column.codes]
