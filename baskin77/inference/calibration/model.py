"""What tables a set of populations would give: each cell's mean, and the cells' covariance."""

import functools
from collections.abc import Sequence

import numpy as np
from scipy.linalg import block_diag

from baskin77.arrays import Matrix
from baskin77.engine.draws import Stream, bartlett, generator
from baskin77.engine.metrics import from_means
from baskin77.engine.options import AS_PROGRAMMED
from baskin77.engine.plan import Plan, Populations
from baskin77.engine.rules.lanes import WIDTH
from baskin77.study.cells import UNITS, table_cells
from baskin77.study.design import CELLS, PREDICTORS, SAMPLES
from baskin77.study.population import Population

_PLAN = Plan.of_study(AS_PROGRAMMED)
_BATCH = 1024


class Model:
    """The study on fixed random numbers, so that its cells change smoothly with a population."""

    def __init__(self, sizes: Sequence[int], samples: int, seed: int):
        self.samples = samples
        self._generator = functools.partial(generator, seed, Stream.CALIBRATION, samples)
        self._draws = {n: bartlett(self._generator(n), PREDICTORS + 1, n, samples) for n in sizes}

    def cells(self, population: Population) -> Matrix:
        """The expected cells, by size and then cell, in one row."""
        one = Populations.of([population])
        values = [_PLAN.values(drawn, n, self.samples, one) for n, drawn in self._draws.items()]
        return table_cells(np.array(values)).ravel()

    def covariance(self, populations: Sequence[Population]) -> Matrix:
        """Of one run's cells, by population, size and cell. Sizes are taken as independent.

        The populations shared their random numbers. How alike that made their errors depends on
        the order of their predictors, which is unknown, so each batch takes a new order.
        """
        rng, by_size = self._generator(), []
        for n, drawn in self._draws.items():
            parts = []
            for part in np.array_split(drawn, max(self.samples // _BATCH, 1)):
                orders = [np.append(rng.permutation(PREDICTORS), PREDICTORS) for _ in populations]
                pairs = zip(populations, orders, strict=True)
                shuffled = Populations.of(np.array([p.matrix[np.ix_(o, o)] for p, o in pairs]))
                scores = _PLAN.scores(part, n, len(part) * WIDTH, shuffled)
                means = scores.mean(axis=-1)
                slopes = from_means(means, _PLAN.metrics, shuffled.rho2)[1]
                errors = ((scores - means[..., None]) * slopes[..., None]).transpose(3, 0, 2, 1)
                parts.append(table_cells(errors).reshape(len(errors), -1))
            by_size.append(np.cov(np.vstack(parts), rowvar=False) / SAMPLES)
        shape = len(by_size), len(populations), len(CELLS)
        order = np.arange(np.prod(shape)).reshape(shape).swapaxes(0, 1).ravel()
        return block_diag(*by_size)[np.ix_(order, order)]


def with_slack(covariance: Matrix, slack: float) -> Matrix:
    """Add rounding, and a share of each cell's variance for what no fit can get right."""
    return covariance + np.diag(
        slack * np.diag(covariance) + np.resize(UNITS, len(covariance)) ** 2 / 12
    )
