"""Least squares and ridge on cross-products.

Throughout the engine, cross-products are a lower triangle with the criterion last, and a subset
is a vector holding 1 for each predictor kept and 0 for the others.
"""

from baskin77.engine.rules.lanes import LaneArray, Lanes, lanewise, matrix, spread, vector, where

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
    # L D L': below the diagonal L, on it 1/D (0 for a predictor left out), above it D L'.
    factor = matrix(p + 1, p + 1)
    pivot = spread(0)
    for i in range(p + 1):
        pivot = cross[i, i]
        for j in range(i):
            rest = cross[i, j]
            for m in range(j):
                rest -= factor[m, i] * factor[j, m]
            factor[j, i] = rest
            factor[i, j] = rest * factor[j, j]
            pivot -= rest * factor[i, j]
        if i < p:
            factor[i, i] = where(kept[i] > 0, 1 / (pivot + k * unit[i]), 0)
    for j in range(p - 1, -1, -1):
        weight = factor[p, j]
        for i in range(j + 1, p):
            weight -= factor[i, j] * weights[i]
        weights[j] = weight
    return where(pivot > 0, pivot, 0)


@lanewise
def least_squares(cross: LaneArray, kept: LaneArray, weights: LaneArray) -> Lanes:
    """Solve for the kept predictors. Returns the RSS."""
    return ridge_weights(cross, kept, spread(0), kept, weights)


@lanewise
def uncentre(cross: LaneArray, means: LaneArray, n: int) -> LaneArray:
    raw = matrix(len(means), len(means))
    for i in range(len(means)):
        for j in range(i + 1):
            raw[i, j] = cross[i, j] + n * means[i] * means[j]
    return raw


@lanewise
def fill(values: LaneArray, number: float) -> None:
    for j in range(len(values)):
        values[j] = spread(number)


@lanewise
def ones(length: int) -> LaneArray:
    values = vector(length)
    fill(values, 1.0)
    return values


@lanewise
def total(values: LaneArray) -> Lanes:
    result = spread(0)
    for j in range(len(values)):
        result += values[j]
    return result
