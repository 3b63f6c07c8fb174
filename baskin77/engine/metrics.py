"""A metric is the mean of a score, except for the two validity indices, which rescale a mean."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from baskin77.arrays import Matrix
from baskin77.engine.rules.scores import SCORES

_INDICES = {"w2": "i1", "d2": "i2"}
METRICS = {_INDICES.get(score, score): number for number, score in enumerate(SCORES)}
# These average a squared error of the weights, which has a heavy tail when N is small.
HEAVY_TAILED = ("mse", "i2", "new_cost1", "new_cost2")


def from_means(means: Matrix, metrics: Sequence[str], rho2: ArrayLike) -> tuple[Matrix, Matrix]:
    """Metrics from mean scores, by population, metric and fit; and slopes for the delta method."""
    values, slopes, rho2 = means.copy(), np.ones_like(means), np.reshape(rho2, (-1, 1))
    for at, metric in enumerate(metrics):
        if metric == "i1":
            slopes[:, at] = 1 / np.where(rho2 > 0, rho2, np.nan)
            values[:, at] *= slopes[:, at]
        elif metric == "i2":
            values[:, at] = (1 - rho2) / means[:, at]
            slopes[:, at] = -values[:, at] / means[:, at]
    return values, slopes


def wherry(r2: float, n: int, p: int) -> float:
    """The adjusted R^2 of a sample: Lord and Novick's 13.2.4."""
    return 1 - (1 - r2) * (n - 1) / (n - p - 1)
