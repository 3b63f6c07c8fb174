"""Scores a fit against its sample and its population. Three of the defects act only here."""

from typing import NamedTuple

from baskin77.arrays import Matrix
from baskin77.engine.rules.lanes import LaneArray, Lanes, lanewise, spread, sqrt, vector, where
from baskin77.engine.rules.linear import total

# w2 and d2 are equations 1A and 1B; I1 and I2 are made from their means.
SCORES = ("adj_r2", "mse", "cost1", "cost2", "w2", "d2", "predictors", "new_cost1", "new_cost2")
ADJ_R2, MSE, COST1, COST2, W2, D2, PREDICTORS, NEW_COST1, NEW_COST2 = range(len(SCORES))


class Truth(NamedTuple):
    correlations: Matrix
    weights: Matrix
    rho2: float


class Scoring(NamedTuple):
    bayes2_alias: bool
    r2_mixed_scale: bool
    no_intercept_error: bool


class Sample(NamedTuple):
    n: int
    cross: LaneArray  # centred
    means: LaneArray
    validities: LaneArray  # each predictor's correlation with the criterion
    prices: tuple[Lanes, Lanes]


@lanewise
def validities(cross: LaneArray) -> LaneArray:
    p = len(cross) - 1
    result = vector(p)
    for j in range(p):
        result[j] = cross[p, j] / sqrt(cross[p, p] * cross[j, j])
    return result


@lanewise
def score(
    sample: Sample,
    truth: Truth,
    kept: LaneArray,
    weights: LaneArray,
    has_constant: bool,
    aliased: bool,
    rule: Scoring,
    scores: LaneArray,
) -> None:
    n, cross, means, p, size = sample.n, sample.cross, sample.means, len(kept), total(kept)
    rss, constant = cross[p, p], means[p]
    mse, excess, covariance, mixed = spread(0), spread(0), spread(0), spread(0)
    errors = vector(p)
    for i in range(p):
        error = errors[i] = weights[i] - truth.weights[i]
        in_sample, in_population = 0.5 * cross[i, i] * weights[i] - cross[p, i], 0.5 * error
        for j in range(i):
            in_sample += cross[i, j] * weights[j]
            in_population += truth.correlations[i, j] * errors[j]
        rss += 2 * weights[i] * in_sample
        excess += 2 * error * in_population
        mse += error * error
        constant -= weights[i] * means[i]
        covariance += weights[i] * truth.correlations[p, i]
        mixed += weights[i] * sample.validities[i]
    d2 = 1 - truth.rho2 + excess
    if not has_constant:
        rss += n * constant * constant
    elif not rule.no_intercept_error:
        d2 += constant * constant
    unexplained = 1 - mixed if rule.r2_mixed_scale else rss / cross[p, p]
    scores[ADJ_R2] = 1 - unexplained * (n - 1) / (n - size)
    scores[MSE], scores[D2] = (2 * d2, 2 * d2) if aliased else (mse, d2)
    scores[W2] = where(
        size > 0, covariance * covariance / (excess + 2 * covariance - truth.rho2), 0
    )
    scores[PREDICTORS] = size
    for cost in range(2):
        scores[COST1 + cost] = rss + size * sample.prices[cost]
        scores[NEW_COST1 + cost] = n * d2 + size * sample.prices[cost]
