"""The lasso's exact path (Efron and others, 2004), and the point on it of least Cp."""

from baskin77.engine.rules.lanes import (
    LaneArray,
    Lanes,
    anywhere,
    in_caller,
    lanewise,
    minimum,
    spread,
    where,
)
from baskin77.engine.rules.linear import NONE, REDUNDANT, TIE, fill, sweep
from baskin77.engine.rules.sample import Fit, Sample
from baskin77.engine.rules.stepwise import start_with

_MOST_KNOTS = 20  # for each predictor; a path has little more than one


@lanewise
def least_cp_lasso(sample: Sample, fit: Fit, price: Lanes) -> Lanes:
    """Set standardised weights, given Cp's price of a predictor in R^2. Returns the penalty.

    Between two knots, each active predictor's weight is its least-squares weight, plus the
    penalty times its slope. Each other's covariance with the residual is its least-squares one,
    plus the same. Forced predictors have no sign, and so no penalty.
    """
    p = len(sample.cross) - 1
    swept, active, signs, slopes = fit.work, fit.kept, fit.spare[1], fit.spare[2]
    start_with(sample, fit, sample.forced)
    fill(signs, 0.0)
    fill(slopes, 0.0)
    fill(fit.weights, 0.0)
    least, best, penalty = 2 + p * price, spread(0), spread(2)
    for _ in range(_MOST_KNOTS * p):
        knot, chosen = _next_knot(swept, signs, slopes)
        penalty = minimum(knot, penalty)
        cost = swept[p, p]
        for j in range(p):
            cost += where(chosen == j, 0, active[j]) * price - penalty**2 * signs[j] * slopes[j]
        is_better = cost < least - TIE
        least = where(is_better, cost, least)
        best = where(is_better, penalty, best)
        for j in range(p):
            weight = where(chosen == j, 0, active[j]) * (swept[p, j] + penalty * slopes[j])
            fit.weights[j] = where(is_better, weight, fit.weights[j])
        if not anywhere(chosen > NONE):
            break
        _pass_knot(fit, chosen, signs, slopes)
    for j in range(p):  # in a perfect fit, an active predictor's weight can be mere rounding
        fit.weights[j] = where(abs(fit.weights[j]) > TIE, fit.weights[j], 0)
    return best


@in_caller
def _next_knot(swept: LaneArray, signs: LaneArray, slopes: LaneArray) -> tuple[Lanes, Lanes]:
    """The largest penalty at which a predictor enters or leaves, and which does; or 0 and NONE."""
    p = len(swept) - 1
    knot, chosen = spread(0), spread(NONE)
    for j in range(p):
        at_zero = swept[p, j]
        leaves = signs[j] * at_zero < 0
        enters = (swept[j, j] > REDUNDANT) & (abs(at_zero) > TIE)
        bound = where(enters, where(at_zero > 0, 1, -1), 0)
        penalty = at_zero / (bound - slopes[j])
        is_sooner = (leaves | enters) & (penalty > knot)
        knot = where(is_sooner, penalty, knot)
        chosen = where(is_sooner, j, chosen)
    return knot, chosen


@in_caller
def _pass_knot(fit: Fit, chosen: Lanes, signs: LaneArray, slopes: LaneArray) -> None:
    """The slopes are the swept matrix times the signs, so they take the sweep's own update."""
    swept, column, p = fit.work, fit.spare[0], len(fit.work) - 1
    change = spread(0)  # of the chosen predictor's sign
    for j in range(p):
        sign = where(swept[p, j] > 0, 1, -1) * (1 - fit.kept[j])
        change = where(chosen == j, sign - signs[j], change)
        signs[j] = where(chosen == j, sign, signs[j])
    inverse = sweep(swept, fit.kept, chosen, column)
    along = change
    for j in range(p):
        along -= inverse * column[j] * signs[j]
    for j in range(p):
        slopes[j] += column[j] * along - where(chosen == j, change, 0)
