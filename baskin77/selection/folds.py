"""Observations as each fold's cross-products, which give the whole and every training set."""

import functools
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from baskin77.arrays import Matrix
from baskin77.engine.workers import in_order
from baskin77.selection.sample import Sample

_SEED = 1977
_BLOCK = 600_000  # values that are handled together, in the processor's cache


class Variable(NamedTuple):
    """A column of numbers, or of places among a factor's levels."""

    values: np.ndarray
    scale: float = 1.0  # the numbers' range, so that no square overflows
    centre: float = 0.0
    levels: int = 0

    @property
    def width(self) -> int:
        """A factor has an indicator for each level but the first."""
        return max(self.levels - 1, 1)


def number_variable(values: np.ndarray, scale: float) -> Variable:
    """The median is near any training set's values, where an outlier's mean is not."""
    centre = np.quantile(values[:: len(values) // 10_000 + 1], 0.5, method="lower")
    return Variable(values, scale=scale, centre=float(centre))


class Fold(NamedTuple):
    training: Sample  # all the other rows, in the scale of the cross-products
    cross: Matrix  # of the rows held out
    rows: Callable[[], Matrix]  # those rows themselves, by variable

    def squared_error(self, weights: Matrix) -> float:
        raw, intercept = self.training.raw(weights)
        residual = np.r_[-raw, 1, -intercept]
        total = residual @ self.cross @ residual
        if total > 1e-7 * (residual**2 @ np.diag(self.cross)):
            return float(total)
        # Most digits have cancelled, as beside an outlier or between near twins.
        return float(np.sum((residual @ self.rows()) ** 2))


class Folds(NamedTuple):
    variables: list[Variable]  # the criterion last
    fold_of_row: np.ndarray
    cross: Matrix  # (fold, column, column), of the `_design` matrix

    @property
    def scales(self) -> Matrix:
        return np.array([x.scale for x in self.variables for _ in range(x.width)])

    def whole(self) -> Sample:
        sample = _sample(self.cross.sum(axis=0))
        centres = np.array([x.centre for x in self.variables for _ in range(x.width)])
        means, sds = centres + sample.means * self.scales, sample.sds * self.scales
        return Sample(sample.n, sample.correlations, means, sds)

    def each(self) -> Iterator[Fold]:
        # Taking a fold from the total would lose the rest to an outlier in it.
        before = np.zeros_like(self.cross[0])
        after = np.cumsum([before, *self.cross[:0:-1]], axis=0)[::-1]  # (fold, column, column)
        for fold, held_out in enumerate(self.cross):

            @functools.cache
            def rows(fold: int = fold) -> Matrix:
                return _design(self.variables, np.flatnonzero(self.fold_of_row == fold))

            yield Fold(_sample(before + after[fold]), held_out, rows)
            before = before + held_out


def split(variables: list[Variable], count: int) -> Folds:
    folds = fold_of_each_row(variables, count)
    width = sum(x.width for x in variables) + 1
    step = max(_BLOCK // width, 100 * count)

    def summed(starts: range) -> Matrix:
        cross = np.zeros((count, width, width))
        for start in starts:
            block = folds[start : start + step]
            rows = _design(variables, start + np.argsort(block, kind="stable"))
            ends = np.cumsum(np.bincount(block, minlength=count))
            for fold, own in enumerate(np.split(rows, ends[:-1], axis=1)):
                cross[fold] += own @ own.T
        return cross

    halves = [range(first, len(folds), 2 * step) for first in (0, step) if first < len(folds)]
    return Folds(variables, folds, np.sum(list(in_order(summed, halves, len(halves))), axis=0))


def _design(variables: Sequence[Variable], rows: np.ndarray) -> Matrix:
    """By column and row: numbers centred and scaled, factors as indicators, and then ones."""
    design = np.empty((sum(x.width for x in variables) + 1, len(rows)))
    design[-1] = 1
    first = 0
    for x in variables:
        own = design[first : first + x.width]
        if x.levels:
            own[:] = x.values.take(rows) == np.arange(1, x.levels, dtype=x.values.dtype)[:, None]
        else:
            np.subtract(x.values.take(rows), x.centre, out=own[0])
            own *= 1 / x.scale
        first += x.width
    return design


def fold_of_each_row(variables: list[Variable], count: int) -> np.ndarray:
    """At random, but dealt in an order that the rows' values fix, not their places in the file."""
    n = len(variables[0].values)
    folds = np.zeros(n, np.int16)
    if count > 1:
        generator = np.random.default_rng(_SEED)
        order = np.argsort(_keys(variables, 1 + generator.random(len(variables))))
        deal = generator.permutation(min(n, 10_000 * count)) % count
        folds[order] = np.resize(deal.astype(np.int16), n)
    return folds


def _keys(variables: list[Variable], weights: Matrix) -> Matrix:
    """A number for each row that no unit, and no spelling of a level, affects."""
    keys = np.zeros(len(variables[0].values))
    for x, weight in zip(variables, weights, strict=True):
        if not x.levels:
            keys += weight / x.scale * x.values
    if factors := [x for x in variables if x.levels]:
        marks = pd.util.hash_array(((keys - keys.min()) * 1e6 + 1).astype(np.uint64))
        keys += _with_levels(marks, factors) / 2**64
    return keys


def _with_levels(marks: np.ndarray, factors: list[Variable]) -> np.ndarray:
    """Hashes into each row's mark those of its levels, each known by the marks of its rows.

    This is colour refinement. Sums of integers do not depend on their order.
    """
    alike_before = 0
    while True:
        alike = []
        for x in factors:
            totals = np.zeros(x.levels, np.uint64)
            np.add.at(totals, x.values, marks)
            marks = pd.util.hash_array(marks + pd.util.hash_array(totals)[x.values])
            repeats = np.flatnonzero(pd.Index(totals).duplicated())
            alike += [(x, level) for level in sorted(repeats, key=totals.__getitem__)]
        if not alike:
            return marks
        rows = pd.Series(marks).groupby([marks, *(x.values for x in factors)])
        marks = marks + rows.transform("size").to_numpy(np.uint64)  # how often each row recurs
        if len(alike) == alike_before:  # nothing tells these levels apart, so either may go first
            x, level = alike[0]
            marks += (x.values == level) * np.uint64(2**32)
        marks = pd.util.hash_array(marks)
        alike_before = len(alike)


def _sample(cross: Matrix) -> Sample:
    """A variable that is constant in these rows gets zeros for all its correlations."""
    n = round(cross[-1, -1])
    means = cross[-1, :-1] / n
    centred = cross[:-1, :-1] - n * np.outer(means, means)
    varies = np.diag(centred) > 1e-13 * np.diag(cross)[:-1]
    lengths = np.sqrt(np.where(varies, np.diag(centred), 1))
    correlations = centred / np.outer(lengths, lengths) * np.outer(varies, varies)
    return Sample(n, correlations, means, lengths / np.sqrt(max(n - 1, 1)))
