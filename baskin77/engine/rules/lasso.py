"""The lasso's exact path (Efron and others, 2004), and the point on it of least Cp."""

from baskin77.engine.rules.lanes import (
    LaneArray,
    Lanes,
    anywhere,
    empty,
    lanewise,
    spread,
    sqrt,
    where,
)
from baskin77.engine.rules.linear import TIE, diagonal, fill, rescaled
from baskin77.engine.rules.stepwise import NONE, REDUNDANT, _sweep


@lanewise
def lasso_fit(cross: LaneArray, variance: Lanes, weights: LaneArray) -> Lanes:
    """The weights of least Cp, given the error variance. Returns the penalty."""
    p = len(weights)
    swept, work = rescaled(cross, diagonal(cross)), empty((2, p + 1))
    active, slope = empty((p,)), empty((p,))
    fill(active, 0.0)
    fill(slope, 0.0)
    fill(weights, 0.0)
    signs = empty((p,))
    fill(signs, 0.0)
    price = 2 * variance / cross[p, p]
    least, best, penalty = spread(2), spread(0), spread(2)
    for _ in range(20 * p):
        knot, chosen, curvature = spread(0), spread(NONE), spread(0)
        for j in range(p):
            value = swept[p, j]
            sign = where(value > 0, 1, -1)
            at = value / where(active[j] == 1, slope[j], sign - slope[j])
            leaves = signs[j] * value < 0
            enters = (swept[j, j] > REDUNDANT) & (sign * value > TIE)
            sooner = (leaves | enters) & (at > knot)
            knot, chosen = where(sooner, at, knot), where(sooner, j, chosen)
            curvature += signs[j] * slope[j]
        penalty = where(knot < penalty, knot, penalty)
        size, direction = spread(0), spread(1)
        for j in range(p):
            size += where(chosen == j, 0, active[j])
            direction = where((chosen == j) & (active[j] == 1), -1, direction)
        cost = swept[p, p] + penalty * penalty * curvature + price * size
        better = cost < least - TIE
        least, best = where(better, cost, least), where(better, penalty, best)
        for j in range(p):
            weight = where(chosen == j, 0, active[j] * (swept[p, j] - penalty * slope[j]))
            weights[j] = where(better, weight, weights[j])
            signs[j] = where(chosen == j, where(swept[p, j] > 0, 1, -1) * (1 - active[j]), signs[j])
        if not anywhere(chosen > NONE):
            break
        _sweep(swept, active, chosen, direction, work)
        for i in range(p):
            entry = spread(0)
            for j in range(i):
                entry += swept[i, j] * signs[j]
            for j in range(i, p):
                entry += swept[j, i] * signs[j]
            slope[i] = entry * (1 - 2 * active[i])
    for j in range(p):
        weights[j] *= sqrt(cross[p, p] / cross[j, j])
    return best
