"""The selection rules for `select`, on a sample and its folds: one to a lane, on the last axis."""

import numpy as np

from baskin77.arrays import Matrix
from baskin77.engine.rules.lanes import WIDTH, as_lanes, empty, entry_point, spread
from baskin77.engine.rules.linear import least_squares, ones
from baskin77.engine.rules.ridge import TRACE_KS, TRACE_STEPS, Ridge, ridge_fit, ridge_subset
from baskin77.engine.rules.stepwise import NONE, Walk, walk
from baskin77.engine.rules.subsets import best_of_each_size, cheapest, lindley_prices
from baskin77.engine.rules.trace import ridge_trace


def in_lanes(each: list) -> Matrix:
    """Up to WIDTH arrays or numbers, side by side. Spare lanes repeat the last."""
    return np.stack(each + each[-1:] * (WIDTH - len(each)), axis=-1, dtype=float).copy()


@entry_point
def walks(cross: Matrix, enter: Matrix, remove: Matrix, entries: int, removals: int) -> Matrix:
    """The predictors moved in or out, in order. Each lane has its own limits, for its own N."""
    p = len(cross) - 1
    steps = np.full((2 * entries + p, WIDTH), float(NONE))
    rule = Walk(as_lanes(enter), as_lanes(remove), entries, removals)
    walk(as_lanes(cross), rule, empty((p,)), as_lanes(steps))
    return steps


@entry_point
def ridges(
    correlations: Matrix, n: Matrix, rule: Ridge, magnified: Matrix, forced: Matrix
) -> tuple[Matrix, Matrix, Matrix]:
    """The subset, its weights and k. A lane's weights are `magnified` before the threshold."""
    p, cross, factor = len(forced), as_lanes(correlations), as_lanes(magnified)[0]
    kept, weights, k = np.empty((p, WIDTH)), np.empty((p, WIDTH)), np.empty((1, WIDTH))
    full, trace, unit = empty((p,)), empty((p, TRACE_STEPS)), ones(p + 1)
    least_squares(cross, ones(p), full)
    ridge_trace(cross, unit, TRACE_KS, trace)
    for j in range(p):
        full[j] = full[j] * factor
        for step in range(TRACE_STEPS):
            trace[j, step] = trace[j, step] * factor
    ridge_subset(full, trace, unit, rule, as_lanes(kept))
    for j in range(p):
        if forced[j]:
            as_lanes(kept)[j] = spread(1)
    as_lanes(k)[0] = ridge_fit(cross, as_lanes(n)[0], as_lanes(kept), rule, as_lanes(weights))
    return kept, weights, k[0]


@entry_point
def traces(correlations: Matrix, k: Matrix) -> Matrix:
    """Standardised ridge weights by predictor and k."""
    weights = np.empty((len(correlations) - 1, len(k), WIDTH))
    ridge_trace(as_lanes(correlations), ones(len(correlations)), k, as_lanes(weights))
    return weights


@entry_point
def searches(cross: Matrix, charges: Matrix) -> Matrix:
    """The least loss at each size, for `subsets` to read."""
    best = np.empty((len(charges) + 1, WIDTH))
    best_of_each_size(as_lanes(cross), as_lanes(charges), as_lanes(best))
    return best


@entry_point
def subsets(best: Matrix, price: Matrix) -> Matrix:
    """The best subset of each size from 0, and then the cheapest of those at this price."""
    p = len(best) - 1
    kept = np.empty((p + 2, p, WIDTH))
    for size in range(p + 2):
        smallest, largest = (size, size) if size <= p else (0, p)
        cheapest(as_lanes(best), as_lanes(price)[0], smallest, largest, as_lanes(kept[size]))
    return kept


@entry_point
def prices(full_rss: Matrix, p: int, cost1: float, cost2: float) -> Matrix:
    """Under each of Baskin's cost functions."""
    both = np.empty((2, WIDTH))
    as_lanes(both)[0], as_lanes(both)[1] = lindley_prices(as_lanes(full_rss)[0], p, cost1, cost2)
    return both
