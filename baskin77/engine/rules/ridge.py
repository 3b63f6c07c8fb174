"""Ridge selection: drop predictors by their trace, then refit the rest with an estimated k."""

from typing import NamedTuple

from baskin77.engine.rules.lanes import LaneArray, Lanes, lanewise, spread, sqrt, vector, where
from baskin77.engine.rules.linear import least_squares, ones, ridge_weights, total

TRACE_STEPS = 10  # k = .1 ... 1, after the least-squares weights at k = 0
K_CAP = 0.15


class Ridge(NamedTuple):
    threshold: float
    # A predictor goes if its weight is below the threshold at `strikes` of the steps from
    # `first` to `last`, or changes sign at any step.
    first: int
    last: int
    strikes: int
    refit: bool
    k_from_ridge_weights: bool
    # The 1977 defects. The caller settles `ridge-uncentred` by the cross-products that it passes.
    raw_scale: bool
    k_from_spread: bool
    k_cap: bool


@lanewise
def ridge_subset(cross: LaneArray, full: LaneArray, rule: Ridge, kept: LaneArray) -> None:
    """Choose `kept` from the trace that starts at the `full` least-squares weights."""
    p = len(kept)
    unit, everything, later, small = _units(cross, rule), ones(p), vector(p), vector(p)
    for j in range(p):
        small[j] = rule.threshold * rule.threshold * unit[p] / unit[j]
        kept[j] = spread(rule.strikes)  # for now, the strikes that it has left
    for step in range(TRACE_STEPS + 1):
        if step:
            ridge_weights(cross, everything, spread(step / TRACE_STEPS), unit, later)
        weights = later if step else full
        for j in range(p):
            if rule.first <= step <= rule.last:
                kept[j] -= where(weights[j] * weights[j] < small[j], 1, 0)
            kept[j] = where(weights[j] * full[j] < 0, 0, kept[j])
    for j in range(p):
        kept[j] = where(kept[j] > 0, 1, 0)


@lanewise
def ridge_fit(cross: LaneArray, n: int, kept: LaneArray, rule: Ridge, weights: LaneArray) -> Lanes:
    """The ridge weights of the kept predictors. Returns k."""
    unit = _units(cross, rule)
    fitted = kept if rule.refit else ones(len(kept))
    size = total(fitted)
    variance = least_squares(cross, fitted, weights) / (n - size - 1)
    if rule.k_from_spread:
        mean = spread(0)
        for j in range(len(kept)):
            mean += weights[j] * sqrt(unit[j])
        variance = (_squared_length(weights, unit) - mean * mean / size) / (n - size)
    k = spread(0)
    for _ in range(2 if rule.k_from_ridge_weights else 1):
        length = _squared_length(weights, unit)
        k = where(length > 0, size * variance / length, 0)  # equation 16
        if rule.k_cap:
            k = where(k < K_CAP, k, K_CAP)
        ridge_weights(cross, fitted, k, unit, weights)
    for j in range(len(kept)):
        weights[j] *= kept[j]
    return k


@lanewise
def _units(cross: LaneArray, rule: Ridge) -> LaneArray:
    """Each variable's squared unit. Adding k times its diagonal is ridge on correlations."""
    unit = ones(len(cross))
    if not rule.raw_scale:
        for j in range(len(cross)):
            unit[j] = cross[j, j]
    return unit


@lanewise
def _squared_length(weights: LaneArray, unit: LaneArray) -> Lanes:
    length = spread(0)
    for j in range(len(weights)):
        length += weights[j] * weights[j] * unit[j]
    return length
