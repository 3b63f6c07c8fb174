"""The search of all subsets. One search serves every rule that prices a predictor."""

import numpy as np

from baskin77.arrays import Matrix
from baskin77.engine.rules.lanes import (
    WIDTH,
    LaneArray,
    Lanes,
    as_lanes,
    inlined,
    lanewise,
    matrix,
    spread,
    sqrt,
    where,
)
from baskin77.engine.rules.linear import TIE

LOSS, CODE = 0, 1


@lanewise
def best_of_each_size(cross: LaneArray, charges: Matrix) -> LaneArray:
    """For each size, the least LOSS (RSS plus the members' charges), and its subset's CODE.

    Bit j of a code stands for predictor j. Subsets come in dictionary order, and the first
    wins a tie. There must be at least two predictors.
    """
    p = len(charges)
    best, tie = matrix(p + 1, 2), TIE * cross[p, p]
    # partial[size]: the later variables' cross-products, given the current subset's first `size`.
    partial = as_lanes(np.empty((p - 1, p + 1, p + 1, WIDTH)))
    for i in range(p + 1):
        best[i, LOSS], best[i, CODE] = spread(np.inf), spread(0)
        for j in range(i + 1):
            partial[0, i, j] = cross[i, j]
    best[0, LOSS] = cross[p, p] - tie
    members = np.empty(p, np.int64)
    size = code = j = 0
    while True:
        if j < p - 2:
            _add(partial, size, j, charges[j])
            members[size] = j
            size, code, j = size + 1, code + (1 << j), j + 1
            _offer(best, size, code, partial[size, p, p], tie)
            continue
        # Three subsets in four end in the last two predictors, a and b: do those in registers.
        a, b = p - 2, p - 1
        aa, ba, bb = partial[size, a, a], partial[size, b, a], partial[size, b, b]
        ya, yb, yy = partial[size, p, a], partial[size, p, b], partial[size, p, p]
        _offer(best, size + 1, code + (1 << a), yy - ya * ya / aa + charges[a], tie)
        with_b = yy - yb * yb / bb + charges[b]
        _offer(best, size + 1, code + (1 << b), with_b, tie)
        cross_ = ya * bb - yb * ba
        with_both = with_b - cross_ * cross_ / (bb * (aa * bb - ba * ba)) + charges[a]
        _offer(best, size + 2, code + (1 << a) + (1 << b), with_both, tie)
        if size == 0:
            return best
        size -= 1
        code, j = code - (1 << members[size]), members[size] + 1


@inlined
def _add(partial: LaneArray, size: int, j: int, charge: float) -> None:
    last = partial.shape[1] - 1
    inverse = 1 / partial[size, j, j]
    for row in range(j + 1, last + 1):
        ratio = partial[size, row, j] * inverse
        for column in range(j + 1, row + 1):
            rest = partial[size, row, column] - ratio * partial[size, column, j]
            partial[size + 1, row, column] = rest
    partial[size + 1, last, last] += charge


@inlined
def _offer(best: LaneArray, size: int, code: int, loss: Lanes, tie: Lanes) -> None:
    better = loss < best[size, LOSS]
    best[size, LOSS] = where(better, loss - tie, best[size, LOSS])
    best[size, CODE] = where(better, code, best[size, CODE])


@lanewise
def cheapest(best: LaneArray, price: Lanes, smallest: int, largest: int, kept: LaneArray) -> None:
    """Choose `kept` for the least loss plus `price` a predictor. A tie goes to the smaller."""
    least, code, tie = spread(np.inf), spread(0), TIE * best[0, LOSS]
    for size in range(smallest, largest + 1):
        cost = best[size, LOSS] + size * price
        better = cost < least - tie
        least, code = where(better, cost, least), where(better, best[size, CODE], code)
    for j in range(len(kept) - 1, -1, -1):
        kept[j] = where(code < 1 << j, 0, 1)
        code -= kept[j] * (1 << j)


@inlined
def lindley_prices(full_rss: Lanes, p: int, cost1: float, cost2: float) -> tuple[Lanes, Lanes]:
    """What a predictor costs under Baskin's two cost functions."""
    return cost1 / p * sqrt(full_rss), cost2 / p * full_rss
