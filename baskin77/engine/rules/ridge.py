"""Ridge selection: drop terms by their trace, then refit the rest with an estimated k."""

import numpy as np

from baskin77.engine.rules.lanes import (
    LaneArray,
    Lanes,
    Settings,
    in_caller,
    lanewise,
    maximum,
    minimum,
    spread,
    sqrt,
    where,
)
from baskin77.engine.rules.linear import TIE, fill, find_scales, size_of, solve
from baskin77.engine.rules.sample import TRACE_STEPS, Fit, Sample, is_first_time
from baskin77.engine.rules.trace import ridge_trace

K_CAP = 0.15
# A term's trace is summed up by its squared weight: the least, at k = 0, at k = 1, and the
# greatest. Last is 1 if the weight changes sign. These are the rows of `Fit.traces[kind]`.
THRESHOLD_AT = ("any", "zero", "one", "all")
_LEAST, _AT_ZERO, _AT_ONE, _GREATEST, CHANGES_SIGN = 0, 1, 2, 3, 4


@lanewise
def drop_by_trace(sample: Sample, settings: Settings, fit: Fit) -> None:
    """Choose `fit.kept`: a term goes if its weight is small, or if it changes sign."""
    kind = 2 * int(settings.uncentred) + int(settings.raw_trace)
    summaries = fit.traces[kind]
    if is_first_time(fit, kind):
        _trace(sample, settings, fit)
        _sum_up(sample, fit.spare, summaries)
    small = (settings.threshold * sample.threshold_share) ** 2
    fill(fit.kept, 1.0)
    for term in range(sample.forced, len(sample.starts) - 1):
        goes = summaries[settings.threshold_at, term] < small
        if settings.sign_rule:
            goes |= summaries[CHANGES_SIGN, term] == 1
        for j in range(sample.starts[term], sample.starts[term + 1]):
            fit.kept[j] = where(goes, 0, 1)


@in_caller
def _trace(sample: Sample, settings: Settings, fit: Fit) -> None:
    cross = sample.uncentred if settings.uncentred else sample.cross
    p = len(cross) - 1
    scales = fit.spare[TRACE_STEPS + 2]
    if settings.raw_trace:
        fill(scales, 1.0)
    else:
        find_scales(cross, scales)
    ridge_trace(cross, scales, fit)
    for j in range(p):
        fit.spare[0, j] = sample.full[j] * scales[p] / scales[j]


@in_caller
def _sum_up(sample: Sample, trace: LaneArray, summaries: LaneArray) -> None:
    """A factor's weights are a vector, whose square is shared among its degrees of freedom."""
    for term in range(len(sample.starts) - 1):
        first, end = sample.starts[term], sample.starts[term + 1]
        df = spread(0)
        for j in range(first, end):
            df += where(sample.cross[j, j] > 0, 1, 0)
        share = where(df > 0, 1 / df, 0)
        least, greatest, agreement, square = spread(np.inf), spread(0), spread(0), spread(0)
        for step in range(TRACE_STEPS + 1):
            square = trace[step, first] ** 2
            product = trace[step, first] * trace[0, first]
            for j in range(first + 1, end):
                square += trace[step, j] ** 2
                product += trace[step, j] * trace[0, j]
            least = minimum(square, least)
            greatest = maximum(square, greatest)
            agreement = minimum(product, agreement)
            if step == 0:
                summaries[_AT_ZERO, term] = square * share
        summaries[_AT_ONE, term] = square * share
        summaries[_LEAST, term] = least * share
        summaries[_GREATEST, term] = greatest * share
        summaries[CHANGES_SIGN, term] = where(agreement < -TIE, 1, 0)


@lanewise
def shrink(sample: Sample, settings: Settings, fit: Fit) -> Lanes:
    """Set the ridge weights of the kept predictors. Returns k."""
    cross = sample.uncentred if settings.uncentred else sample.cross
    p, weights, raw = len(cross) - 1, fit.weights, settings.raw_refit
    fitted, units = fit.kept, fit.spare[1]
    if not settings.refit:
        fitted = fit.spare[0]
        fill(fitted, 1.0)
    for j in range(p):
        units[j] = spread(1) if raw else cross[j, j]
    size = size_of(cross, fitted)
    variance = solve(cross, fitted, weights, fit.work, k=spread(0), raw=raw) / (sample.n - size - 1)
    if settings.k_from_spread:
        summed = spread(0)
        for j in range(p):
            summed += weights[j] if raw else weights[j] * sqrt(units[j])
        variance = (_squared_length(weights, units) - summed**2 / size) / (sample.n - size)
    k = spread(0)
    for _ in range(2 if settings.k_from_ridge_weights else 1):
        length = _squared_length(weights, units)
        k = where(length > 0, size * variance / length, 0)  # equation 16
        if settings.k_cap:
            k = minimum(k, K_CAP)
        solve(cross, fitted, weights, fit.work, k=k, raw=raw)
    for j in range(p):
        weights[j] *= fit.kept[j]
    return k


@in_caller
def _squared_length(weights: LaneArray, units: LaneArray) -> Lanes:
    length = spread(0)
    for j in range(len(weights) - 1):
        length += weights[j] ** 2 * units[j]
    return length
