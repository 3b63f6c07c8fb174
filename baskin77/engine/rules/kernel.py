"""One population's samples through every method: the engine's counterpart of MAIN."""

from typing import NamedTuple

import numpy as np

from baskin77.arrays import Matrix
from baskin77.engine.rules.lanes import LaneArray, as_lanes, lanewise, matrix, spread, vector
from baskin77.engine.rules.linear import fill, least_squares, uncentre
from baskin77.engine.rules.ridge import Ridge, ridge_fit, ridge_subset
from baskin77.engine.rules.scoring import Sample, Scoring, Truth, score, validities
from baskin77.engine.rules.stepwise import Walk, walk
from baskin77.engine.rules.subsets import best_of_each_size, cheapest, lindley_prices
from imsl_shims.jit import entry_point

FITS = ("forward", "ridge", "bayes1", "bayes2", "full", "ridge_ls")
FORWARD, RIDGE, BAYES1, BAYES2, FULL, RIDGE_LS = range(len(FITS))


class Rules(NamedTuple):
    n: int
    forward: Walk
    ridge: Ridge
    ridge_uncentred: bool
    cost1: float
    cost2: float
    smallest_subset: int
    scoring: Scoring


@entry_point
def run_blocks(
    draws: Matrix, root: Matrix, truth: Truth, rules: Rules, fits: Matrix, scores: Matrix
) -> None:
    """Turn standard draws into samples by the population's Cholesky `root`; select and score.

    Every array is indexed by block first and by lane last. `scores` is by method and score.
    `fits` is by subset or weights, method and predictor; with one block, that one is reused.
    """
    for block in range(len(draws)):
        cross, means = _sample(as_lanes(draws[block]), root)
        kept, weights = as_lanes(fits[block % len(fits), 0]), as_lanes(fits[block % len(fits), 1])
        sample = _select(cross, means, rules, kept, weights)
        for fit in range(len(FITS)):
            has_constant = not (fit == RIDGE and rules.ridge_uncentred)
            aliased = fit == BAYES2 and rules.scoring.bayes2_alias
            into = as_lanes(scores[block, fit])
            score(
                sample, truth, kept[fit], weights[fit], has_constant, aliased, rules.scoring, into
            )


@lanewise
def _select(
    cross: LaneArray, means: LaneArray, rules: Rules, kept: LaneArray, weights: LaneArray
) -> Sample:
    p = len(cross) - 1
    fill(kept[FULL], 1.0)
    full_rss = least_squares(cross, kept[FULL], weights[FULL])

    walk(cross, rules.forward, kept[FORWARD], vector(0))

    for_ridge = uncentre(cross, means, rules.n) if rules.ridge_uncentred else cross
    ridge_subset(for_ridge, weights[FULL], rules.ridge, kept[RIDGE])
    ridge_fit(for_ridge, rules.n, kept[RIDGE], rules.ridge, weights[RIDGE])
    for j in range(p):
        kept[RIDGE_LS, j] = kept[RIDGE, j]

    best = best_of_each_size(cross, np.zeros(p))
    prices = lindley_prices(full_rss, p, rules.cost1, rules.cost2)
    cheapest(best, prices[0], rules.smallest_subset, p, kept[BAYES1])
    cheapest(best, prices[1], rules.smallest_subset, p, kept[BAYES2])

    for fit in (FORWARD, BAYES1, BAYES2, RIDGE_LS):
        least_squares(cross, kept[fit], weights[fit])
    return Sample(rules.n, cross, means, validities(cross), prices)


@lanewise
def _sample(draw: LaneArray, root: Matrix) -> tuple[LaneArray, LaneArray]:
    """Centred cross-products and means. `draw` is laid out as draws.py describes."""
    size = len(root)
    factor, cross, means = matrix(size, size), matrix(size, size), vector(size)
    for i in range(size):
        mean = spread(0)
        for j in range(i + 1):
            mean += root[i, j] * draw[size * (size + 1) // 2 + j]
            entry = spread(0)
            for m in range(j, i + 1):
                entry += root[i, m] * draw[m * (m + 1) // 2 + j]
            factor[i, j] = entry
        means[i] = mean
        for j in range(i + 1):
            entry = spread(0)
            for m in range(j + 1):
                entry += factor[i, m] * factor[j, m]
            cross[i, j] = entry
    return cross, means
