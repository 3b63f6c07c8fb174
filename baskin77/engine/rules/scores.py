"""What a fit is scored on. A new score takes a rule here, and an entry in SCORES.

Three of the 1977 defects act only here.
"""

from typing import NamedTuple

from baskin77.engine.rules.lanes import (
    LaneArray,
    Lanes,
    Numbers,
    Settings,
    in_caller,
    spread,
    where,
)
from baskin77.engine.rules.methods import lindley_prices
from baskin77.engine.rules.sample import Fit, Sample


class Errors(NamedTuple):
    """A fit against its sample and its population: the sums from which every score follows."""

    n: Lanes
    size: Lanes
    prices: tuple[Lanes, Lanes]
    rss: Lanes
    unexplained: Lanes  # 1 - R^2
    weight_error: Lanes  # the squared distance from the true weights
    prediction_error: Lanes  # the mean squared error in the population
    covariance: Lanes  # of the prediction with the criterion, in the population
    variance: Lanes  # of the prediction, likewise
    aliased: bool


@in_caller
def constant(means: LaneArray, weights: LaneArray) -> Lanes:
    """The constant that puts an equation through the sample's means."""
    p = len(means) - 1
    value = means[p]
    for j in range(p):
        value -= weights[j] * means[j]
    return value


@in_caller
def errors(
    sample: Sample, settings: Settings, fit: Fit, correlations: Numbers, true_weights: Numbers
) -> Errors:
    cross, weights, p = sample.cross, fit.weights, len(sample.cross) - 1
    rss = cross[p, p]
    size, weight_error, mixed_r2 = spread(0), spread(0), spread(0)
    covariance, variance = spread(0), spread(0)
    for i in range(p):
        weight = weights[i]
        in_sample = 0.5 * cross[i, i] * weight - cross[p, i]
        in_population = 0.5 * weight
        for j in range(i):
            in_sample += cross[i, j] * weights[j]
            in_population += correlations[i, j] * weights[j]
        rss += 2 * weight * in_sample
        variance += 2 * weight * in_population
        covariance += weight * correlations[p, i]
        weight_error += (weight - true_weights[i]) ** 2
        mixed_r2 += weight * cross[p, i] * sample.scales[i]
        size += fit.kept[i]
    rss += sample.n * (weights[p] - constant(sample.means, weights)) ** 2
    prediction_error = 1 - 2 * covariance + variance
    if not settings.no_intercept_error:
        prediction_error += weights[p] ** 2
    scale = sample.scales[p]
    return Errors(
        n=sample.n,
        size=size,
        prices=lindley_prices(sample, settings),
        rss=rss,
        unexplained=1 - mixed_r2 * scale if settings.r2_mixed_scale else rss * scale**2,
        weight_error=weight_error,
        prediction_error=prediction_error,
        covariance=covariance,
        variance=variance,
        aliased=settings.aliased,
    )


@in_caller
def adj_r2(e: Errors) -> Lanes:
    return 1 - e.unexplained * (e.n - 1) / (e.n - e.size)


@in_caller
def mse(e: Errors) -> Lanes:
    return d2(e) if e.aliased else e.weight_error


@in_caller
def cost1(e: Errors) -> Lanes:
    return e.rss + e.size * e.prices[0]


@in_caller
def cost2(e: Errors) -> Lanes:
    return e.rss + e.size * e.prices[1]


@in_caller
def w2(e: Errors) -> Lanes:
    """Equation 1A: the squared correlation of the prediction with the criterion."""
    return where(e.variance > 0, e.covariance**2 / e.variance, 0)


@in_caller
def d2(e: Errors) -> Lanes:
    """Equation 1B. Under `bayes2-alias` it is summed twice, and stands for the M.S.E. too."""
    return 2 * e.prediction_error if e.aliased else e.prediction_error


@in_caller
def predictors(e: Errors) -> Lanes:
    return e.size


@in_caller
def new_cost1(e: Errors) -> Lanes:
    return e.n * e.prediction_error + e.size * e.prices[0]


@in_caller
def new_cost2(e: Errors) -> Lanes:
    return e.n * e.prediction_error + e.size * e.prices[1]


SCORES = {
    "adj_r2": adj_r2,
    "mse": mse,
    "cost1": cost1,
    "cost2": cost2,
    "w2": w2,
    "d2": d2,
    "predictors": predictors,
    "new_cost1": new_cost1,
    "new_cost2": new_cost2,
}
