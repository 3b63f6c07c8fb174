"""What tables a set of populations would give: each cell's mean, and the cells' covariance."""

from collections.abc import Sequence

import numpy as np
from scipy.linalg import block_diag

from baskin77.arrays import Matrix
from baskin77.engine import draws
from baskin77.engine.batch import by_sample, run_batch, to_metrics
from baskin77.engine.options import Options
from baskin77.engine.replay import table_cells
from baskin77.study.cells import UNITS
from baskin77.study.design import CELLS, PREDICTORS, SAMPLES
from baskin77.study.population import Population

_BATCH = 1024


class Model:
    """The study on fixed random numbers, so that its cells change smoothly with a population."""

    def __init__(self, options: Options, sizes: Sequence[int], samples: int, key: tuple[int, ...]):
        self.key = key
        self._runs = [
            (
                draws.bartlett(draws.generator(*key, n), PREDICTORS + 1, n, samples),
                options.rules(n, PREDICTORS),
            )
            for n in sizes
        ]

    def cells(self, population: Population) -> Matrix:
        """The expected cells, by size and then cell, in one row."""
        scores = [run_batch(batch, population, rules)[0] for batch, rules in self._runs]
        means = np.array([each.mean(axis=0).mean(axis=-1) for each in scores])
        return table_cells(to_metrics(means, np.array(population.rho2))[0]).ravel()

    def covariance(self, populations: Sequence[Population]) -> Matrix:
        """Of one run's cells, by population, size and cell. Sizes are taken as independent.

        The populations shared their random numbers. How alike that made their errors depends on
        the order of their predictors, which is unknown, so each batch takes a new order.
        """
        rng, by_size = draws.generator(*self.key), []
        for batch, rules in self._runs:
            parts = []
            for part in np.array_split(batch, max(batch[:, 0].size // _BATCH, 1)):
                row = []
                for population in populations:
                    order = np.append(rng.permutation(PREDICTORS), PREDICTORS)
                    shuffled = Population(population.name, population.matrix[np.ix_(order, order)])
                    scores = by_sample(run_batch(part, shuffled, rules)[0], part[:, 0].size)
                    slopes = to_metrics(scores.mean(axis=0), np.array(population.rho2))[1]
                    row.append(table_cells((scores - scores.mean(axis=0)) * slopes))
                parts.append(np.hstack(row))
            by_size.append(np.cov(np.vstack(parts), rowvar=False) / SAMPLES)
        shape = len(by_size), len(populations), len(CELLS)
        order = np.arange(np.prod(shape)).reshape(shape).swapaxes(0, 1).ravel()
        return block_diag(*by_size)[np.ix_(order, order)]


def with_slack(covariance: Matrix, slack: float) -> Matrix:
    """Add rounding, and a share of each cell's variance for what no fit can get right."""
    return covariance + np.diag(
        slack * np.diag(covariance) + np.resize(UNITS, len(covariance)) ** 2 / 12
    )
