"""What each fit would score in the long run on the lost populations, with honest errors.

An estimate travels with its *alternatives*: on the first axis comes the estimate, and then the same
with the error of each held-out study added. Any statistic of it is taken along that axis too.
"""

import functools
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.special import stdtrit

from baskin77.arrays import Matrix
from baskin77.engine.metrics import METRICS
from baskin77.inference.regression import Regression
from baskin77.inference.studies import FITS

Scores = Callable[[str, str], Matrix]  # of a fit and a metric: by alternative, population and size
_MSE = list(METRICS).index("mse")  # its errors are relative


class LongRunModel(NamedTuple):
    regression: Regression
    errors: Matrix  # by fit, metric, alternative, population and size

    @classmethod
    def learn(
        cls, tables: Matrix, targets: Matrix, held_out: Matrix, truths: list[Matrix]
    ) -> "LongRunModel":
        """`truths` has two independent long-run means for each held-out study."""
        regression = Regression.learn(tables, targets)
        predicted = np.tile(_predict(regression, held_out), (2, 1, 1, 1, 1))
        errors = np.array(truths[0::2] + truths[1::2]) - predicted
        errors[..., _MSE] /= predicted[..., _MSE]
        errors = np.concatenate([0 * errors[:1], errors])
        return cls(regression, np.ascontiguousarray(errors.transpose(3, 4, 0, 1, 2)))

    def scores(self, tables: Matrix) -> Scores:
        predicted = _predict(self.regression, tables[None])[0]

        @functools.cache
        def score(fit: str, metric: str) -> Matrix:
            at = list(FITS).index(fit), list(METRICS).index(metric)
            value, errors = predicted[..., *at], self.errors[at]
            values = value + errors * (value if metric == "mse" else 1)
            return 1 / values if metric == "i2" else values

        return score


def _predict(regression: Regression, tables: Matrix) -> Matrix:
    """A straight line can run below zero, where no score that we use lies."""
    return np.maximum(regression.predict(tables), 0.1 * regression.mean.astype(np.float32))


class Estimate(NamedTuple):
    value: Matrix
    error: Matrix
    low: Matrix
    high: Matrix

    @classmethod
    def of(cls, alternatives: Matrix, level: float = 0.95) -> "Estimate":
        """A held-out study's two means share their error but not their noise, so the mean product
        of the two is the error's variance. Student's t allows for how roughly that is known."""
        value, count = alternatives[0].astype(float), len(alternatives) // 2
        products = (alternatives[1 : count + 1] - value) * (alternatives[count + 1 :] - value)
        doubt = products.std(axis=0, ddof=1) / np.sqrt(count) + 1e-30
        variance = np.maximum(products.mean(axis=0), doubt)
        freedom = np.minimum(2 * (variance / doubt) ** 2, count)
        half = stdtrit(freedom, (1 + level) / 2) * np.sqrt(variance)
        return cls(value, np.sqrt(variance), value - half, value + half)
