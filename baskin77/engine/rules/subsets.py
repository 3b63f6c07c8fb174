"""The search of all subsets. One search serves every rule that prices a predictor."""

import numpy as np

from baskin77.arrays import Matrix
from baskin77.engine.rules.lanes import (
    TAG_BITS,
    LaneArray,
    Lanes,
    empty,
    in_caller,
    lanewise,
    minimum,
    spread,
    sqrt,
    tag_of,
    tagged,
    where,
)
from baskin77.engine.rules.linear import TIE, fill

# A loss carries its subset's code in its last bits, so that one minimum keeps both. The code has a
# bit for each predictor left out, the first predictor's highest: a tie goes to dictionary order.
MAX_PREDICTORS = TAG_BITS
_GRAIN = 2.0 ** (TAG_BITS - 52)  # the relative precision that the code leaves a loss


@lanewise
def best_of_each_size(cross: LaneArray, charges: Matrix, best: LaneArray) -> None:
    """For each size from 0, the least loss (RSS plus the members' charges), tagged by its code."""
    p = len(charges)
    # partial[size]: the later variables' cross-products, given the current subset's first `size`
    partial = empty((p + 1, p + 1, p + 1))
    for i in range(p + 1):
        for j in range(i + 1):
            partial[0, i, j] = cross[i, j]
    partial[0, p, p] += TIE / _GRAIN * cross[p, p]  # so that even losses near 0 can tie
    fill(best, np.inf)
    _search(partial, charges, best)


@in_caller
def _search(partial: LaneArray, charges: Matrix, best: LaneArray) -> None:
    p = len(charges)
    size, code, j, members = 0, (1 << p) - 1, 0, np.empty(p, np.int64)
    first_of_last = p - 3 if p >= 3 else p
    while True:
        if j < first_of_last:
            _add(partial, size, j, charges[j])
            members[size] = j
            size, code, j = size + 1, code - (1 << (p - 1 - j)), j + 1
            continue
        _offer(best, size, code, partial[size, p, p])
        if p >= 3:
            _offer_last_three(best, size, code, partial[size], charges)
        if size == 0:
            return
        size -= 1
        code, j = code + (1 << (p - 1 - members[size])), members[size] + 1


@in_caller
def _add(partial: LaneArray, size: int, j: int, charge: float) -> None:
    last = len(partial) - 1
    inverse = 1 / partial[size, j, j]
    for row in range(j + 1, last + 1):
        ratio = partial[size, row, j] * inverse
        for column in range(j + 1, row + 1):
            rest = partial[size, row, column] - ratio * partial[size, column, j]
            partial[size + 1, row, column] = rest
    partial[size + 1, last, last] += charge


@in_caller
def _offer_last_three(best: LaneArray, size: int, code: int, s: LaneArray, charges: Matrix) -> None:
    """Seven subsets in eight end in the last three predictors: do those in registers."""
    y = len(charges)
    a, b, c = y - 3, y - 2, y - 1
    aa, ba, ca, ya = s[a, a], s[b, a], s[c, a], s[y, a]
    bb, cb, cc, yb, yc, yy = s[b, b], s[c, b], s[c, c], s[y, b], s[y, c], s[y, y]
    _offer_last_two(best, size, code, bb, cb, cc, yb, yc, yy, charges[b], charges[c])
    inverse = 1 / aa
    of_b, of_c, of_y = ba * inverse, ca * inverse, ya * inverse
    bb, cb, cc = bb - of_b * ba, cb - of_c * ba, cc - of_c * ca
    yb, yc, yy = yb - of_y * ba, yc - of_y * ca, yy - of_y * ya + charges[a]
    _offer(best, size + 1, code - 4, yy)
    _offer_last_two(best, size + 1, code - 4, bb, cb, cc, yb, yc, yy, charges[b], charges[c])


@in_caller
def _offer_last_two(
    best: LaneArray,
    size: int,
    code: int,
    bb: Lanes,
    cb: Lanes,
    cc: Lanes,
    yb: Lanes,
    yc: Lanes,
    yy: Lanes,
    charge_b: float,
    charge_c: float,
) -> None:
    determinant, partial_yb = bb * cc - cb * cb, yb * cc - yc * cb
    inverse = 1 / (bb * cc * determinant)  # one slow division serves all three subsets
    over_bb, over_cc = inverse * (determinant * cc), inverse * (determinant * bb)
    with_c = yy + charge_c - yc * yc * over_cc
    _offer(best, size + 1, code - 2, yy + charge_b - yb * yb * over_bb)
    _offer(best, size + 1, code - 1, with_c)
    _offer(best, size + 2, code - 3, with_c + charge_b - partial_yb * partial_yb * bb * inverse)


@in_caller
def _offer(best: LaneArray, size: int, code: int, loss: Lanes) -> None:
    best[size] = minimum(tagged(loss, code), best[size])


@lanewise
def cheapest(best: LaneArray, price: Lanes, smallest: int, largest: int, kept: LaneArray) -> None:
    """Choose `kept` for the least loss plus `price` a predictor. A tie goes to the smaller."""
    least, chosen = spread(np.inf), spread(0)
    for size in range(smallest, largest + 1):
        cost = tagged(best[size], 0) + size * price
        better = cost + 2 * _GRAIN * best[size] < least
        least, chosen = where(better, cost, least), where(better, best[size], chosen)
    code = tag_of(chosen)
    for j in range(len(kept)):
        bit = 1 << (len(kept) - 1 - j)
        kept[j] = where(code < bit, 1, 0)
        code = where(code < bit, code, code - bit)


@in_caller
def lindley_prices(full_rss: Lanes, p: int, cost1: float, cost2: float) -> tuple[Lanes, Lanes]:
    """What a predictor costs under Baskin's two cost functions."""
    return cost1 / p * sqrt(full_rss), cost2 / p * full_rss
