"""Linear algebra on cross-products.

Throughout the engine, cross-products are a lower triangle with the criterion last, and a subset
is a vector holding 1 for each predictor kept and 0 for the others. Every vector has room for the
criterion too, so the number of predictors is one less than its length. A predictor whose
cross-products are all 0 is idle: it gets no weight, and has no degree of freedom.
"""

from baskin77.engine.rules.lanes import (
    LaneArray,
    Lanes,
    anywhere,
    in_caller,
    lanewise,
    maximum,
    spread,
    sqrt,
    where,
)

# Sums of squares closer than this share of the total are tied: rounding must not choose.
TIE = 1e-12
REDUNDANT = 1e-10  # a predictor with less of its variance left than this cannot enter
NONE = -1  # in place of a predictor's number


@lanewise
def solve(
    cross: LaneArray, kept: LaneArray, weights: LaneArray, work: LaneArray, *, k: Lanes, raw: bool
) -> Lanes:
    """The ridge weights of the kept predictors, with k on the raw or the standardised scale.

    Returns the minimised sum of squares, which is the RSS if k is 0.
    """
    p = len(cross) - 1
    factor = work  # L D L': below the diagonal L, and above it D L'
    for i in range(p + 1):
        factor[i, i] = cross[i, i]
    for j in range(p):
        pivot = factor[j, j] + (k if raw else k * cross[j, j])
        inverse = where((kept[j] > 0) & (pivot > TIE * cross[j, j]), 1 / pivot, 0)
        for i in range(j + 1, p + 1):
            rest = cross[i, j]
            for m in range(j):
                rest -= factor[i, m] * factor[m, j]
            ratio = rest * inverse
            factor[i, j] = ratio
            factor[j, i] = rest
            factor[i, i] -= rest * ratio
    for j in range(p - 1, -1, -1):
        weight = factor[p, j]
        for i in range(p - 1, j, -1):
            weight -= factor[i, j] * weights[i]
        weights[j] = weight
    return maximum(factor[p, p], 0)


@lanewise
def sweep(swept: LaneArray, kept: LaneArray, chosen: Lanes, column: LaneArray) -> Lanes:
    """Move each sample's chosen predictor into or out of a regression on correlations.

    Afterwards the last row holds the weight of each predictor that is in, the partial covariance
    of each that is out, and the RSS. The diagonal is negative for those that are in.
    The update is minus the outer product of `column`, times the number that is returned.
    """
    p = len(swept) - 1
    fill(column, 0.0)
    inverse = spread(0)
    for j in range(p):
        moves = chosen == j
        if anywhere(moves):
            for i in range(j):
                column[i] = where(moves, swept[j, i], column[i])
            for i in range(j + 1, p + 1):
                column[i] = where(moves, swept[i, j], column[i])
            pivot = swept[j, j]
            direction = where(moves, 1 - 2 * kept[j], 0)
            column[j] = where(moves, pivot - direction, column[j])
            swept[j, j] = pivot - 2 * direction
            kept[j] += direction
            inverse = where(moves, pivot, inverse)
    inverse = where(chosen > NONE, 1 / inverse, 0)
    for i in range(p + 1):
        ratio = column[i] * inverse
        for j in range(i + 1):
            swept[i, j] -= ratio * column[j]
    return inverse


@in_caller
def eliminate(cross: LaneArray, j: int, inverse: Lanes, into: LaneArray) -> None:
    """The cross-products of the variables after j, with j partialled out.

    `inverse` is 1 over its sum of squares, or 0 to pass it over.
    """
    for row in range(j + 1, len(cross)):
        ratio = cross[row, j] * inverse
        for column in range(j + 1, row + 1):
            into[row, column] = cross[row, column] - ratio * cross[column, j]


@lanewise
def find_scales(cross: LaneArray, scales: LaneArray) -> None:
    """The factors that turn cross-products into correlations."""
    for j in range(len(cross)):
        scales[j] = where(cross[j, j] > 0, 1 / sqrt(cross[j, j]), 1)


@lanewise
def rescale(cross: LaneArray, scales: LaneArray, into: LaneArray) -> None:
    for i in range(len(cross)):
        scale = scales[i]
        for j in range(i + 1):
            into[i, j] = cross[i, j] * scale * scales[j]


@in_caller
def fill(values: LaneArray, number: float) -> None:
    for j in range(len(values)):
        values[j] = number


@in_caller
def copy(values: LaneArray, into: LaneArray) -> None:
    for j in range(len(values)):
        into[j] = values[j]


@lanewise
def size_of(cross: LaneArray, kept: LaneArray) -> Lanes:
    """The degrees of freedom of a subset."""
    size = spread(0)
    for j in range(len(cross) - 1):
        size += where(cross[j, j] > 0, kept[j], 0)
    return size
