"""Which fits to make and what to score them on, and the call of the kernel that does it."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from baskin77.arrays import Matrix
from baskin77.engine.metrics import METRICS, from_means
from baskin77.engine.options import Options
from baskin77.engine.rules.kernel import run_blocks
from baskin77.engine.rules.lanes import WIDTH
from baskin77.engine.rules.methods import METHODS, RULES, given
from baskin77.study import design
from baskin77.study.population import Population


class Populations(NamedTuple):
    """Populations with as many predictors each, stacked as the kernel reads them."""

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
        return Populations(*(array[which] for array in self))


@dataclass(frozen=True)
class Plan:
    """Each fit is a method under some options. A method that is not in METHODS is a user's.

    The fits see the same samples, and share one search of subsets and one trace of each kind.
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
        """By population, metric, fit and sample. `run_blocks` describes `weights`."""
        shape = len(populations.rho2), len(self.metrics), len(self.fits)
        scores = np.empty((*shape, len(draws), WIDTH))
        wanted = np.array([METRICS[metric] for metric in self.metrics])
        records = _records(self.fits, n, populations.weights.shape[1])
        weights = np.empty((shape[0], 0, 0, 0, WIDTH)) if weights is None else weights
        run_blocks(draws, n, populations[:3], records, wanted, weights, scores)
        return scores.reshape(*shape, -1)[..., :samples]

    def values(self, draws: Matrix, n: int, samples: int, populations: Populations) -> Matrix:
        """By population, fit and metric."""
        means = self.scores(draws, n, samples, populations) @ np.full(samples, 1 / samples)
        return from_means(means, self.metrics, populations.rho2)[0].swapaxes(1, 2)


@functools.lru_cache
def _records(fits: tuple[tuple[str, Options], ...], n: int, p: int) -> Any:
    rows = [
        options.settings(method, n, p) | {"method": RULES.index(METHODS.get(method, given))}
        for method, options in fits
    ]
    layout = [(name, np.asarray(value).dtype, np.shape(value)) for name, value in rows[0].items()]
    records = [tuple(row.values()) for row in rows]
    return np.array(records, np.dtype(layout, align=True)).view(np.recarray)
