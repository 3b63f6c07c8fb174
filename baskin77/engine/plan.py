"""Which fits to make and what to score them on, and the call of the kernel that does it."""

import functools
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from baskin77.arrays import Matrix
from baskin77.engine.metrics import METRICS, from_means
from baskin77.engine.options import Options
from baskin77.engine.rules import kernel
from baskin77.engine.rules.lanes import WIDTH
from baskin77.engine.rules.methods import METHODS
from baskin77.engine.rules.sample import Fit, Sample
from baskin77.study import design
from baskin77.study.population import Population


class Populations(NamedTuple):
    """Populations with as many predictors each, stacked."""

    roots: Matrix
    correlations: Matrix
    weights: Matrix
    rho2: Matrix

    @classmethod
    def of(cls, populations: Sequence[Population] | Matrix) -> "Populations":
        matrices = np.array([getattr(each, "matrix", each) for each in populations])
        validities = matrices[:, -1, :-1]
        weights = np.linalg.solve(matrices[:, :-1, :-1], validities[..., None])[..., 0]
        return cls(np.linalg.cholesky(matrices), matrices, weights, (weights * validities).sum(1))

    def part(self, which: slice) -> "Populations":
        return Populations._make(array[which] for array in self)

    def packed(self) -> Matrix:
        """By population: its root, its correlations, and its weights as a matrix's first row."""
        weights = np.zeros_like(self.roots)
        weights[:, 0, :-1] = self.weights
        return np.stack([self.roots, self.correlations, weights], axis=1)


@dataclass(frozen=True)
class Plan:
    """Each fit is a method under some options. A method that is not in METHODS is a user's.

    The fits see the same samples, and share their searches of subsets and their ridge traces.
    """

    fits: tuple[tuple[str, Options], ...]
    metrics: tuple[str, ...] = design.METRICS

    @classmethod
    def of_study(cls, options: Options) -> "Plan":
        return cls(tuple((method, options) for method in design.METHODS))

    def scores(
        self,
        draws: Matrix,
        n: int,
        samples: int,
        populations: Populations,
        weights: Matrix | None = None,
    ) -> Matrix:
        """By population, metric, fit and sample. `weights` is the kernel's `Batch.equations`."""
        count, p = populations.weights.shape
        shape = count, len(self.metrics), len(self.fits)
        batch = kernel.Batch(
            draws=draws,
            wanted=np.array([METRICS[metric] for metric in self.metrics]),
            scores=np.empty((*shape, len(draws), WIDTH)),
            equations=np.empty((count, 0, 0, 0, WIDTH)) if weights is None else weights,
        )
        records, limits = _prepared(self.fits, n, p)
        sample, fit = _memory(threading.get_ident(), n, p)
        kernel.run(records, sample, fit._replace(limits=limits), batch, populations.packed())
        return batch.scores.reshape(*shape, -1)[..., :samples]

    def values(self, draws: Matrix, n: int, samples: int, populations: Populations) -> Matrix:
        """By population, fit and metric."""
        means = self.scores(draws, n, samples, populations) @ np.full(samples, 1 / samples)
        return from_means(means, self.metrics, populations.rho2)[0].swapaxes(1, 2)


def fit_given(method: str, options: Options, sample: Sample, fit: Fit) -> None:
    """Fit one method to samples that were not drawn. The last weight is what its rule returns."""
    nothing = kernel.Batch(
        draws=np.empty((0, 0, WIDTH)),
        wanted=np.arange(0),
        scores=np.empty((0, 0, 0, 0, WIDTH)),
        equations=np.empty((0, 0, 0, 0, WIDTH)),
    )
    kernel.run(_records([(method, options)]), sample, fit, nothing, np.empty((0, 0, 0, 0)))


@functools.lru_cache(32)
def _memory(thread: int, n: int, p: int) -> tuple[Sample, Fit]:
    """Each thread keeps its own, since a small batch takes little longer than making it."""
    return Sample.blank(n, p), Fit.blank(p, free_terms=p)


@functools.lru_cache
def _prepared(fits: tuple[tuple[str, Options], ...], n: int, p: int) -> tuple[Any, Matrix]:
    for method, options in fits:
        options.check(method, p)
    limits = np.array([options.limits(n, p) for _, options in fits])
    return _records(fits), np.repeat(limits[..., None], WIDTH, axis=-1)


def _records(fits: Sequence[tuple[str, Options]]) -> Any:
    numbers = {name: number for number, name in enumerate(METHODS)}
    rows = [
        {"method": numbers.get(method, kernel.GIVEN), "limits": place} | options.settings(method)
        for place, (method, options) in enumerate(fits)
    ]
    layout = np.dtype([(name, type(value)) for name, value in rows[0].items()], align=True)
    return np.array([tuple(row.values()) for row in rows], layout).view(np.recarray)
