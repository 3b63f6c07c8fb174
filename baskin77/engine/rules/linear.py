"""Least squares and ridge on cross-products.

Throughout the engine, cross-products are a lower triangle with the criterion last, and a subset
is a vector holding 1 for each predictor kept and 0 for the others.
"""

from baskin77.engine.rules.lanes import (
    LaneArray,
    Lanes,
    empty,
    in_caller,
    lanewise,
    spread,
    sqrt,
    where,
)

# Sums of squares closer than this share of the total are tied: rounding must not choose.
TIE = 1e-12


@lanewise
def ridge_weights(
    cross: LaneArray, kept: LaneArray, k: Lanes, unit: LaneArray, weights: LaneArray
) -> Lanes:
    """Solve for the kept predictors, with k times `unit` added to the diagonal.

    Returns the minimised sum of squares, which is the RSS if k is 0.
    """
    p = len(kept)
    factor = empty((p + 1, p + 1))  # L D L': below the diagonal L, and above it D L'
    for i in range(p + 1):
        factor[i, i] = cross[i, i]
    for j in range(p):
        inverse = where(kept[j] > 0, 1 / (factor[j, j] + k * unit[j]), 0)
        for i in range(j + 1, p + 1):
            rest = cross[i, j]
            for m in range(j):
                rest -= factor[i, m] * factor[m, j]
            ratio = rest * inverse
            factor[i, j], factor[j, i] = ratio, rest
            factor[i, i] -= rest * ratio
    for j in range(p - 1, -1, -1):
        weight = factor[p, j]
        for i in range(p - 1, j, -1):
            weight -= factor[i, j] * weights[i]
        weights[j] = weight
    return where(factor[p, p] > 0, factor[p, p], 0)


@in_caller
def least_squares(cross: LaneArray, kept: LaneArray, weights: LaneArray) -> Lanes:
    """Solve for the kept predictors. Returns the RSS."""
    return ridge_weights(cross, kept, spread(0), kept, weights)


@lanewise
def rescaled(cross: LaneArray, unit: LaneArray) -> LaneArray:
    """Cross-products in other units, given squared. Their own diagonal gives correlations."""
    scaled, scale = empty((len(cross), len(cross))), empty((len(cross),))
    for i in range(len(cross)):
        scale[i] = 1 / sqrt(unit[i])
        for j in range(i + 1):
            scaled[i, j] = cross[i, j] * scale[i] * scale[j]
    return scaled


@lanewise
def diagonal(cross: LaneArray) -> LaneArray:
    values = empty((len(cross),))
    for j in range(len(cross)):
        values[j] = cross[j, j]
    return values


@in_caller
def fill(values: LaneArray, number: float) -> None:
    for j in range(len(values)):
        values[j] = spread(number)


@in_caller
def copy(values: LaneArray, into: LaneArray) -> None:
    for j in range(len(values)):
        into[j] = values[j]


@lanewise
def ones(length: int) -> LaneArray:
    values = empty((length,))
    fill(values, 1.0)
    return values


@in_caller
def total(values: LaneArray) -> Lanes:
    result = spread(0)
    for j in range(len(values)):
        result += values[j]
    return result
