"""The selection rules on one sample, for `select`. It fills every lane, and lane 0 is read."""

import numpy as np

from baskin77.arrays import Matrix
from baskin77.engine.rules.lanes import WIDTH, LaneArray, as_lanes, lanewise, matrix, spread, vector
from baskin77.engine.rules.linear import least_squares, ones, ridge_weights
from baskin77.engine.rules.ridge import Ridge, ridge_fit, ridge_subset
from baskin77.engine.rules.stepwise import NONE, Walk, walk
from baskin77.engine.rules.subsets import best_of_each_size, cheapest, lindley_prices
from imsl_shims.jit import entry_point


@entry_point
def walk_one(cross: Matrix, rule: Walk) -> Matrix:
    """The predictors moved in or out, in order."""
    p = len(cross) - 1
    steps = np.full((2 * rule.entries + p, WIDTH), float(NONE))
    walk(_spread(cross), rule, vector(p), as_lanes(steps))
    return steps[:, 0]


@entry_point
def ridge_one(cross: Matrix, n: int, rule: Ridge) -> tuple[Matrix, Matrix, float]:
    """The subset, its weights and k."""
    p, lanes = len(cross) - 1, _spread(cross)
    kept, weights, k = np.empty((p, WIDTH)), np.empty((p, WIDTH)), np.empty((1, WIDTH))
    least_squares(lanes, ones(p), as_lanes(weights))
    ridge_subset(lanes, as_lanes(weights), rule, as_lanes(kept))
    as_lanes(k)[0] = ridge_fit(lanes, n, as_lanes(kept), rule, as_lanes(weights))
    return kept[:, 0], weights[:, 0], k[0, 0]


@entry_point
def trace_one(correlations: Matrix, k: Matrix) -> Matrix:
    """Standardised ridge weights by block, predictor and lane, for `k` by block and lane."""
    p, lanes = len(correlations) - 1, _spread(correlations)
    weights = np.empty((len(k), p, WIDTH))
    for block in range(len(k)):
        ridge_weights(lanes, ones(p), as_lanes(k)[block], ones(p), as_lanes(weights[block]))
    return weights


@entry_point
def search_one(cross: Matrix, charges: Matrix) -> Matrix:
    """The least-cost subset of each size from 0, and then the cheapest of those."""
    p = len(charges)
    best, kept = best_of_each_size(_spread(cross), charges), np.empty((p + 2, p, WIDTH))
    for size in range(p + 2):
        smallest, largest = (size, size) if size <= p else (0, p)
        cheapest(best, spread(0), smallest, largest, as_lanes(kept[size]))
    return kept[:, :, 0]


@entry_point
def prices_one(full_rss: float, p: int, cost1: float, cost2: float) -> Matrix:
    prices = np.empty((2, WIDTH))
    as_lanes(prices)[0], as_lanes(prices)[1] = lindley_prices(spread(full_rss), p, cost1, cost2)
    return prices[:, 0]


@lanewise
def _spread(cross: Matrix) -> LaneArray:
    lanes = matrix(len(cross), len(cross))
    for i in range(len(cross)):
        for j in range(i + 1):
            lanes[i, j] = spread(cross[i, j])
    return lanes
