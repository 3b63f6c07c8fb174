"""A table of observations as the variables of a regression, with a note of all that is left out."""

import functools
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from baskin77.arrays import Mask, Matrix
from baskin77.errors import InputError, listed
from baskin77.inputs import columns
from baskin77.inputs.columns import Categories
from baskin77.inputs.numbers import Numbers, is_long_free_text, lists_choices
from baskin77.inputs.rows import observed_rows
from baskin77.inputs.table import Table

MAX_PREDICTORS = 500

_COUNTER = "a row counter"
_STRAY_HINT = "; mend it, or use --missing or --exclude"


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
    missing: tuple[str, ...]


class Observations(NamedTuple):
    predictors: list[Predictor]  # in the order of their names
    values: list[np.ndarray]  # each variable in the complete rows, the criterion last
    coding: Coding
    notes: list[str]


def check_predictor_count(count: int, place: str, ending: str = "") -> None:
    if not 1 <= count <= MAX_PREDICTORS:
        how_many = f"over the limit of {MAX_PREDICTORS}" if count else "no"
        raise InputError(f"{place}: there are {how_many} predictors{ending}")


def read_observations(
    table: Table, criterion: str, wanted: Sequence[str], named: Collection[str], keep_rows: bool
) -> Observations:
    """Of the `wanted` columns, those that the user `named` are never left out by a rule."""
    if len(wanted) > 10 * MAX_PREDICTORS:
        raise InputError(f"{table.place}: there are over the limit of {MAX_PREDICTORS} predictors")
    numbers = {name: table.numbers(table.column(name)) for name in [criterion, *wanted]}
    rows, notes = observed_rows(table, numbers, keep_rows)
    _check_criterion(table, criterion, numbers[criterion], rows)

    found: dict[str, Numbers | Categories] = {criterion: numbers[criterion]}
    causes: dict[str, str] = {}
    for name in wanted:
        if name not in named and is_long_free_text(table.column(name)):
            causes[name] = columns.FREE_TEXT
            continue
        found[name], cause = _read_column(table, name, numbers[name], rows)
        if cause == "empty" and name in named:
            raise InputError(f"{table.place}: column {name} is empty")
        if cause and name not in named:
            causes[name] = cause
    if len(causes) == len(wanted):  # with nothing else to predict from, a count must be meant
        causes = {n: c for n, c in causes.items() if c != _COUNTER or columns.is_identifier(n)}
    for cause in dict.fromkeys(causes.values()):
        notes.append(
            f"Left out, as {cause}: {_columns([n for n in causes if causes[n] == cause])}."
        )
    found = {name: column for name, column in found.items() if name not in causes}

    absent = {name: _absent(column) & rows for name, column in found.items()}
    for name in _sparse(absent, rows & ~absent[criterion], {criterion, *named}):
        notes.append(
            f"Left out, as its missing values would cost most of the rows: column {name}. "
            "Name it with --predictor or --include to use it."
        )
        del found[name], absent[name]
    complete = _complete(table, absent, rows, notes)
    for name, column in found.items():
        if isinstance(column, Numbers):
            _check_numbers(table, name, column, complete)
    return _encode(table, criterion, found, complete, notes)


def encode(
    table: Table, predictors: Sequence[Predictor], coding: Coding, rows: Mask
) -> tuple[Matrix, list[str]]:
    """Further rows' values, NaN if missing or of a new category; and where those categories are."""
    values, unseen = np.empty((len(predictors), len(table.frame))), []
    for name in dict.fromkeys(predictor.column for predictor in predictors):
        places = [j for j, predictor in enumerate(predictors) if predictor.column == name]
        if name not in coding.levels:
            usual = np.linspace(*coding.ranges[name], 9) if name in coding.ranges else None
            numbers = table.numbers(table.column(name))
            values[places] = _check_numbers(table, name, numbers, rows, usual)
            continue
        found, codes = columns.read_categories(table.column(name), table.missing)
        spelled = {columns.spelling(level): level for level in coding.levels[name]}
        seen = [x if x in coding.levels[name] else spelled.get(columns.spelling(x)) for x in found]
        for j in places:
            indicator = [np.nan if x is None else x == predictors[j].level for x in [*seen, None]]
            values[j] = np.array(indicator, float)[codes]
        for row in np.flatnonzero(np.isnan(values[places[0]]) & (codes >= 0) & rows)[:1]:
            level = found[codes[row]]
            unseen.append(f"{table.at(row, name)}: the first sample has no category '{level}'")
    return values, unseen


def _check_criterion(table: Table, name: str, numbers: Numbers, rows: Mask) -> None:
    known, strays = np.isfinite(numbers.values[rows]).sum(), numbers.stray[rows].sum()
    if (
        known <= strays
        and not columns.holds_numbers(table.column(name), numbers)
        or not known + strays
    ):
        cause = "text" if strays else "empty"
        raise InputError(f"{table.place}: column {name} is {cause}; the criterion must be numbers")


def _read_column(
    table: Table, name: str, numbers: Numbers, rows: Mask
) -> tuple[Numbers | Categories, str | None]:
    """The column, and why it is no predictor, if it is none."""
    column, own = table.column(name), numbers
    if not rows.all():
        column, own = column[rows], Numbers(numbers.values[rows], numbers.stray[rows])
    if column.dtype.kind in "mM":
        return columns.read_categories(table.column(name), ()), "dates or times"
    if columns.holds_numbers(column, own):
        if np.isnan(own.values[:1]).all() and np.isnan(own.values).all() and not own.stray.any():
            return numbers, "empty"
        return numbers, _COUNTER if columns.numbers_the_rows(name, own.values) else None
    categories = columns.read_categories(table.column(name).where(rows), table.missing)
    if lists_choices(categories.levels[code] for code in categories.codes[:1000] if code >= 0):
        return categories, "lists of choices (if they are decimals, give --decimal ,)"
    return categories, columns.why_no_category(categories) if categories.levels else "empty"


def _absent(column: Numbers | Categories) -> Mask:
    if isinstance(column, Categories):
        return column.codes < 0
    return np.isnan(column.values) & ~column.stray


def _sparse(absent: dict[str, Mask], rows: Mask, kept: Collection[str]) -> list[str]:
    """Columns that lack most rows, or that alone halve the number of complete ones."""
    gaps = {name: mask[rows] for name, mask in sorted(absent.items()) if mask.any()}
    lacking = sum(gaps.values(), np.zeros(rows.sum(), int))
    sparse: list[str] = []
    while len(absent) - len(sparse) > 2 and (free := [name for name in gaps if name not in kept]):
        complete, alone = (lacking == 0).sum(), lacking == 1
        emptiest = max(free, key=lambda name: gaps[name].sum())
        costliest = max(free, key=lambda name: (gaps[name] & alone).sum())
        if gaps[emptiest].mean() > 0.5 or complete < min(3, len(lacking)):
            sparse.append(emptiest)
        elif (gaps[costliest] & alone).sum() > complete:
            sparse.append(costliest)
        else:
            break
        lacking = lacking - gaps.pop(sparse[-1])
    return sparse


def _complete(table: Table, absent: dict[str, Mask], rows: Mask, notes: list[str]) -> Mask:
    complete = rows & ~functools.reduce(np.logical_or, absent.values())
    if counts := [f"{name} ({mask.sum():,})" for name, mask in absent.items() if mask.any()]:
        notes.append(
            f"{table.place}: using the {complete.sum():,} complete rows of {rows.sum():,}; "
            f"values are missing in {listed(counts)}."
        )
    if complete.sum() < 3:
        raise InputError(
            f"{table.place}: a regression needs at least 3 complete rows, but there are "
            f"{complete.sum()}. {' '.join(notes)}".strip()
        )
    return complete


def _check_numbers(
    table: Table, name: str, numbers: Numbers, rows: Mask, usual: Matrix | None = None
) -> Matrix:
    """A missing-value code is judged against the column itself, and any `usual` values."""
    values = table.check(name, numbers, rows, _STRAY_HINT)
    if "none" not in map(str.lower, table.missing):
        used = values if rows.all() else values[rows]
        code = columns.missing_code(used if usual is None else np.r_[used, usual])
        if code is not None and code in used:
            raise InputError(
                f"{table.at(np.flatnonzero((values == code) & rows)[0], name)}: {code:.12g} is far "
                f"outside the other values. If it means a missing one, give --missing {code:.12g}; "
                "if it is real, give --missing none"
            )
    return values


def _encode(
    table: Table,
    criterion: str,
    found: dict[str, Numbers | Categories],
    rows: Mask,
    notes: list[str],
) -> Observations:
    taken = slice(None) if rows.all() else rows
    variables: dict[Predictor, np.ndarray] = {}
    levels, ranges, constant = {}, {}, []
    for name, column in found.items():
        if isinstance(column, Numbers):
            values = column.values[taken]
            ranges[name] = values.min(), values.max()
            if columns.is_constant(np.array(ranges[name])):
                constant.append(name)
                continue
            variables[Predictor(name)] = values
            if name != criterion and len(values) >= 10 and columns.counts_from(column.values):
                notes.append(
                    f"Column {name} counts up by 1; if it only numbers the rows, use --exclude."
                )
        elif len(present := np.flatnonzero(np.bincount(codes := column.codes[taken]))) == 1:
            constant.append(name)
        elif len(variables) + len(present) <= MAX_PREDICTORS + 2:
            levels[name] = [column.levels[i] for i in present]
            variables |= {Predictor(name, column.levels[i]): codes == i for i in present[1:]}
            notes.append(
                f"Column {name} has {len(present)} categories; the reference is {levels[name][0]}."
            )
        else:
            raise InputError(
                f"{table.place}: with the {len(present):,} categories of {name}, there are over "
                f"the limit of {MAX_PREDICTORS} predictors; leave some out with --exclude"
            )
    if criterion in constant:
        raise InputError(f"{table.place}: every complete row has the same value of {criterion}")
    if constant:
        notes.append(f"Left out, as constant: {_columns(constant)}.")
    predictors = sorted(list(variables)[1:], key=lambda p: (p.name.casefold(), p.name))
    check_predictor_count(len(predictors), table.place, f". {' '.join(notes)}".strip())
    if len({predictor.name for predictor in predictors}) < len(predictors):
        raise InputError(f"{table.place}: a column is named like another's category; rename it")
    order = [*predictors, Predictor(criterion)]
    return Observations(
        predictors,
        [variables[predictor] for predictor in order],
        Coding(levels, ranges, table.missing),
        notes,
    )


def _columns(names: list[str]) -> str:
    return f"column{'s' * (len(names) > 1)} {listed(names)}"
