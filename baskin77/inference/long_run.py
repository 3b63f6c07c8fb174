"""What each fit would score in the long run on the lost populations, with honest errors.

An estimate travels with its *alternatives*: on the first axis comes the estimate, and then the same
with the error of each held-out study added. Any statistic of it is taken along that axis too.
"""

import functools
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from scipy.special import stdtrit

from baskin77.arrays import Matrix
from baskin77.engine.metrics import METRICS
from baskin77.inference.regression import Regression
from baskin77.inference.studies import FITS

Scores = Callable[[str, str], Matrix]  # of a fit and a metric: by alternative, population and size
# Both are means of squared errors (I2 is upside down here), so their own errors are relative.
_SQUARES = [list(METRICS).index(metric) for metric in ("mse", "i2")]


class LongRunModel(NamedTuple):
    regression: Regression
    errors: Matrix  # by alternative, population, size, fit and metric

    @classmethod
    def learn(
        cls, tables: Matrix, targets: Matrix, held_out: Matrix, truths: Matrix
    ) -> "LongRunModel":
        """`truths` has two independent long-run means for each held-out study, on its 2nd axis."""
        regression = Regression.learn(tables, targets)
        predicted = _predict(regression, held_out)
        errors = truths.swapaxes(0, 1) - predicted
        errors[..., _SQUARES] /= predicted[..., _SQUARES]
        none = np.zeros_like(predicted[:1])
        return cls(regression, np.concatenate([none, errors[0], errors[1]]))

    def scores(self, tables: Matrix) -> Scores:
        predicted = _predict(self.regression, tables[None])
        values = predicted + self.errors
        values[..., _SQUARES] = predicted[..., _SQUARES] * (1 + self.errors[..., _SQUARES])
        return scores_of(values)


def scores_of(means: Matrix) -> Scores:
    """From means that end in fit and metric, as `studies.long_run` gives them."""

    @functools.cache
    def score(fit: str, metric: str) -> Matrix:
        values = means[..., list(FITS).index(fit), list(METRICS).index(metric)].astype(float)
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

    def at(self, *index: int) -> "Estimate":
        """At one place on the last axes."""
        place: Any = (..., *index)
        return Estimate._make(part[place] for part in self)

    def columns(self, name: str) -> dict[str, Any]:
        """One value, under this name, with its interval."""
        return {name: float(self.value), "low": float(self.low), "high": float(self.high)}

    @classmethod
    def of(cls, alternatives: Matrix) -> "Estimate":
        """A held-out study's two means share their error but not their noise, so the mean product
        of the two is the error's variance. Student's t allows for how roughly that is known."""
        value = alternatives[0]
        first, second = np.split(alternatives[1:] - value, 2)
        products = first * second
        count = len(products)
        doubt = products.std(axis=0, ddof=1) / np.sqrt(count) + 1e-30
        variance = np.maximum(products.mean(axis=0), doubt)
        freedom = np.minimum(2 * (variance / doubt) ** 2, count)
        half = stdtrit(freedom, 0.975) * np.sqrt(variance)
        return cls(value, np.sqrt(variance), value - half, value + half)

    @classmethod
    def of_studies(cls, studies: Matrix) -> "Estimate":
        """For one more set of populations, from a value for each of several on the first axis."""
        count = len(studies)
        value = studies.mean(axis=0)
        error = studies.std(axis=0, ddof=1) * np.sqrt(1 + 1 / count)
        half = stdtrit(count - 1, 0.975) * error
        return cls(value, error, value - half, value + half)
