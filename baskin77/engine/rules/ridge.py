"""Ridge selection: drop predictors by their trace, then refit the rest with an estimated k."""

from typing import NamedTuple

import numpy as np

from baskin77.engine.rules.lanes import (
    LaneArray,
    Lanes,
    in_caller,
    lanewise,
    minimum,
    spread,
    sqrt,
    where,
)
from baskin77.engine.rules.linear import diagonal, least_squares, ones, ridge_weights, total

TRACE_STEPS = 10
TRACE_KS = np.arange(1, TRACE_STEPS + 1) / TRACE_STEPS  # after least squares, which is step 0
K_CAP = 0.15


class Ridge(NamedTuple):
    # A predictor goes if its weight is below the threshold at `strikes` of the steps from
    # `first` to `last`; or, by the sign rule, if its weight changes sign at any step.
    threshold: float
    first: int
    last: int
    strikes: int
    sign_rule: bool
    refit: bool
    k_from_ridge_weights: bool
    # The 1977 defects
    raw_trace: bool
    raw_refit: bool
    uncentred: bool
    k_from_spread: bool
    k_cap: bool


@lanewise
def units(cross: LaneArray, raw: bool) -> LaneArray:
    """Each variable's squared unit. Adding k times the diagonal is ridge on correlations."""
    return ones(len(cross)) if raw else diagonal(cross)


@lanewise
def ridge_subset(
    full: LaneArray, trace: LaneArray, unit: LaneArray, rule: Ridge, kept: LaneArray
) -> None:
    """Choose `kept` from the raw least-squares weights, and a trace in the given units."""
    p, small = len(kept), rule.threshold * rule.threshold
    for j in range(p):
        strikes, agreement = spread(0), spread(0)
        if rule.first == 0:
            strikes += where(full[j] * full[j] * unit[j] < small * unit[p], 1, 0)
        for step in range(max(rule.first, 1) - 1, rule.last):
            strikes += where(trace[j, step] * trace[j, step] < small, 1, 0)
        if rule.sign_rule:
            for step in range(TRACE_STEPS):
                agreement = minimum(trace[j, step] * full[j], agreement)
        kept[j] = where((strikes < rule.strikes) & (agreement == 0), 1, 0)


@in_caller
def ridge_fit(
    cross: LaneArray, n: Lanes, kept: LaneArray, rule: Ridge, weights: LaneArray
) -> Lanes:
    """The ridge weights of the kept predictors. Returns k."""
    if rule.refit:
        return _shrunk(cross, n, kept, rule, weights)
    k = _shrunk(cross, n, ones(len(kept)), rule, weights)
    for j in range(len(kept)):
        weights[j] *= kept[j]
    return k


@lanewise
def _shrunk(cross: LaneArray, n: Lanes, kept: LaneArray, rule: Ridge, weights: LaneArray) -> Lanes:
    unit = units(cross, rule.raw_refit)
    size = total(kept)
    variance = least_squares(cross, kept, weights) / (n - size - 1)
    if rule.k_from_spread:
        summed = spread(0)
        for j in range(len(kept)):
            summed += weights[j] * sqrt(unit[j])
        variance = (_squared_length(weights, unit) - summed * summed / size) / (n - size)
    k = spread(0)
    for _ in range(2 if rule.k_from_ridge_weights else 1):
        length = _squared_length(weights, unit)
        k = where(length > 0, size * variance / length, 0)  # equation 16
        if rule.k_cap:
            k = where(k < K_CAP, k, K_CAP)
        ridge_weights(cross, kept, k, unit, weights)
    return k


@in_caller
def _squared_length(weights: LaneArray, unit: LaneArray) -> Lanes:
    length = spread(0)
    for j in range(len(weights)):
        length += weights[j] * weights[j] * unit[j]
    return length
