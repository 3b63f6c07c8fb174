"""The selection rules on one sample, for `select`. It fills every lane, and lane 0 is read."""

import numpy as np

from baskin77.arrays import Matrix
from baskin77.engine.rules.lanes import (
    WIDTH,
    LaneArray,
    as_lanes,
    empty,
    entry_point,
    lanewise,
    spread,
)
from baskin77.engine.rules.linear import least_squares, ones
from baskin77.engine.rules.ridge import TRACE_KS, TRACE_STEPS, Ridge, ridge_fit, ridge_subset, units
from baskin77.engine.rules.stepwise import NONE, Walk, walk
from baskin77.engine.rules.subsets import best_of_each_size, cheapest, lindley_prices
from baskin77.engine.rules.trace import ridge_trace


@entry_point
def walk_one(cross: Matrix, rule: Walk) -> Matrix:
    """The predictors moved in or out, in order."""
    p = len(cross) - 1
    steps = np.full((2 * rule.entries + p, WIDTH), float(NONE))
    walk(_spread(cross), rule, empty((p,)), as_lanes(steps))
    return steps[:, 0]


@entry_point
def ridge_one(cross: Matrix, n: int, rule: Ridge) -> tuple[Matrix, Matrix, float]:
    """The subset, its weights and k."""
    p, lanes = len(cross) - 1, _spread(cross)
    kept, weights, k = np.empty((p, WIDTH)), np.empty((p, WIDTH)), np.empty((1, WIDTH))
    least_squares(lanes, ones(p), as_lanes(weights))
    unit, trace = units(lanes, rule.raw_trace), empty((p, TRACE_STEPS))
    ridge_trace(lanes, unit, TRACE_KS, trace)
    ridge_subset(as_lanes(weights), trace, unit, rule, as_lanes(kept))
    as_lanes(k)[0] = ridge_fit(lanes, n, as_lanes(kept), rule, as_lanes(weights))
    return kept[:, 0], weights[:, 0], k[0, 0]


@entry_point
def trace_one(correlations: Matrix, k: Matrix) -> Matrix:
    """Standardised ridge weights by predictor and k."""
    weights = np.empty((len(correlations) - 1, len(k), WIDTH))
    ridge_trace(_spread(correlations), ones(len(correlations)), k, as_lanes(weights))
    return weights[:, :, 0]


@entry_point
def search_one(cross: Matrix, charges: Matrix) -> Matrix:
    """The least-cost subset of each size from 0, and then the cheapest of those."""
    p = len(charges)
    best, kept = empty((p + 1,)), np.empty((p + 2, p, WIDTH))
    best_of_each_size(_spread(cross), charges, best)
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
    lanes = empty((len(cross), len(cross)))
    for i in range(len(cross)):
        for j in range(i + 1):
            lanes[i, j] = spread(cross[i, j])
    return lanes
