"""Observations as each fold's cross-products, which give the whole and every training set."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from baskin77.arrays import Matrix
from baskin77.engine.rules.linear import REDUNDANT
from baskin77.engine.workers import in_order
from baskin77.selection.sample import Sample

_SEED = 1977
_BLOCK = 600_000  # values that are handled together, in the processor's cache


class Fold(NamedTuple):
    training: Sample  # all the other rows, in the scale of the cross-products
    held_out: Matrix

    def squared_error(self, weights: Matrix) -> float:
        raw, intercept = self.training.raw(weights)
        residual = np.r_[-raw, 1, -intercept]
        return max(float(residual @ self.held_out @ residual), 0.0)


class Folds(NamedTuple):
    cross: Matrix  # by fold; of the variables, less `centres` and over `scales`, and then of ones
    centres: Matrix
    scales: Matrix

    def whole(self) -> Sample:
        n, correlations, means, sds = _moments(self.cross.sum(axis=0))
        return Sample(n, correlations, self.centres + means * self.scales, sds * self.scales)

    def only(self, variables: list[int]) -> "Folds":
        cross = self.cross[:, [*variables, -1]][:, :, [*variables, -1]]
        return Folds(cross, self.centres[variables], self.scales[variables])

    def each(self) -> Iterator[Fold]:
        total = self.cross.sum(axis=0)
        for held_out in self.cross:
            sample = Sample(*_moments(total - held_out, REDUNDANT * np.diag(total)[:-1]))
            yield Fold(sample, held_out)


def split(variables: list[np.ndarray], ranges: Matrix, count: int) -> Folds:
    """Scaled by their `ranges`, so that no square overflows and no fold depends on the units."""
    n, width = len(variables[0]), len(variables)
    # Any centre near the mean keeps the precision.
    centres = np.array([x[:: n // 10_000 + 1].mean() for x in variables])
    folds, step = fold_of_each_row(variables, ranges, count), max(_BLOCK // width, 100 * count)

    def summed(starts: range) -> Matrix:
        cross, block = np.zeros((count, width + 1, width + 1)), np.ones((width + 1, min(step, n)))
        for start in starts:
            order = np.argsort(folds[start : start + step], kind="stable")
            rows = block[:, : len(order)]
            for x, centre, scale, row in zip(variables, centres, ranges, rows, strict=False):
                np.subtract(x[start : start + step].take(order), centre, out=row)
                row *= 1 / scale
            ends = np.cumsum(np.bincount(folds[start : start + step], minlength=count))
            for fold, own in enumerate(np.split(rows, ends[:-1], axis=1)):
                cross[fold] += own @ own.T
        return cross

    return Folds(np.sum(_in_halves(summed, n, step), axis=0), centres, ranges)


def fold_of_each_row(variables: list[np.ndarray], ranges: Matrix, count: int) -> np.ndarray:
    """At random, but dealt in an order that the rows' values fix, not their places in the file."""
    generator, n, step = np.random.default_rng(_SEED), len(variables[0]), 50_000
    keys, weights = np.zeros(n), (1 + generator.random(len(variables))) / ranges

    def weigh(starts: range) -> Matrix:
        for start in starts:
            for x, weight in zip(variables, weights, strict=True):
                keys[start : start + step] += weight * x[start : start + step]
        return keys

    _in_halves(weigh, n, step)
    folds = np.empty(n, np.int16)
    deal = (generator.permutation(min(n, 10_000 * count)) % count).astype(np.int16)
    folds[np.argsort(keys)] = np.resize(deal, n)
    return folds


def _in_halves(work: Callable[[range], Matrix], n: int, step: int) -> list[Matrix]:
    """Alternate blocks of rows go to two threads, if there are enough."""
    halves = [range(first, n, 2 * step) for first in (0, step) if first < n]
    return list(in_order(work, halves, len(halves)))


def _moments(cross: Matrix, negligible: Matrix | float = 0) -> tuple[int, Matrix, Matrix, Matrix]:
    n = round(cross[-1, -1])
    means = cross[-1, :-1] / n
    centred = cross[:-1, :-1] - n * np.outer(means, means)
    varies = np.diag(centred) > negligible
    lengths = np.sqrt(np.where(varies, np.diag(centred), 1))
    correlations = centred / np.outer(lengths, lengths) * np.outer(varies, varies)
    return n, correlations, means, lengths / np.sqrt(n - 1)
