"""The subset whose RSS plus the price of its predictors is least.

A subset's code has a bit for each term in it that is not forced, the first term's lowest.
"""

import numpy as np

from baskin77.engine.rules.lanes import (
    WIDTH,
    LaneArray,
    Lanes,
    anywhere,
    by_lane,
    in_caller,
    lanewise,
    maximum,
    minimum,
    spread,
    where,
)
from baskin77.engine.rules.linear import REDUNDANT, TIE, eliminate, fill, rescale
from baskin77.engine.rules.sample import TRACES, Fit, Sample, is_first_time

CHARGES, LOSSES, CODES = 0, 1, 2  # the rows of `Fit.by_size`
_PRICES, _SAVED, _CHOSEN = 0, 1, 2  # of `Fit.priced`
_RANKING, _EVERY_SUBSET = TRACES, TRACES + 1  # places in `Fit.done`


@lanewise
def cheapest(
    sample: Sample,
    fit: Fit,
    prices: tuple[Lanes, Lanes],
    *,
    which: int,
    may_be_empty: bool,
    costs: bool,
) -> None:
    """Choose `fit.kept`, at a price for each degree of freedom.

    One search serves two `prices` almost as fast as one, and is remembered for the next fit. The
    terms' own `costs` may replace the price.
    """
    if not sample.drawn:
        _decode(sample, _cheapest_of_all(sample, fit, prices[which], costs), fit.kept)
        return
    p, search = len(sample.cross) - 1, fit.priced[1 if costs else 0]
    if is_first_time(fit, _RANKING):
        _rank(sample, fit)
    if anywhere(search[_PRICES, which] != prices[which]):
        search[_PRICES, 0], search[_PRICES, 1] = prices
        _branch_and_bound(fit, search)
    code = search[_CHOSEN, which]
    if may_be_empty:
        saving = sample.full[p] - sample.cross[p, p] + p * prices[which]
        code = where(saving > search[_SAVED, which], 0, code)
    _decode(sample, code, fit.kept)


@lanewise
def best_of_size(sample: Sample, fit: Fit, size: int) -> None:
    _cheapest_of_all(sample, fit, spread(0), False)
    _decode(sample, fit.by_size[CODES, size - sample.forced], fit.kept)


@lanewise
def _decode(sample: Sample, code: Lanes, kept: LaneArray) -> None:
    fill(kept, 1.0)
    for term in range(len(sample.starts) - 2, sample.forced - 1, -1):
        bit = 1 << (term - sample.forced)
        is_in = where(code >= bit, 1, 0)
        code -= is_in * bit
        for j in range(sample.starts[term], sample.starts[term + 1]):
            kept[j] = is_in


@lanewise
def _cheapest_of_all(sample: Sample, fit: Fit, price: Lanes, own_costs: bool) -> Lanes:
    """This allows factors, costs and redundant predictors. A tie goes to the smaller subset."""
    p = len(sample.cross) - 1
    terms = len(sample.starts) - 1
    total = sample.cross[p, p]
    price = minimum(price, 2 * total)  # nothing is worth more, and digits are lost
    is_stale = is_first_time(fit, _EVERY_SUBSET)
    for term in range(terms):
        cost = spread(0)
        for j in range(sample.starts[term], sample.starts[term + 1]):
            cost += where(sample.cross[j, j] > 0, price, 0)
        if own_costs:
            cost = where(sample.costs[term] >= 0, sample.costs[term] * total, cost)
        is_stale |= anywhere(fit.by_size[CHARGES, term] != cost - price)
        fit.by_size[CHARGES, term] = cost - price
    if is_stale:
        _try_every_subset(sample, fit)
    least, code = spread(np.inf), spread(0)
    for size in range(terms - sample.forced + 1):
        cost = fit.by_size[LOSSES, size] + size * price
        is_better = cost < least - TIE * total
        least = where(is_better, cost, least)
        code = where(is_better, fit.by_size[CODES, size], code)
    return code


@lanewise
def _try_every_subset(sample: Sample, fit: Fit) -> None:
    """For each size, the least RSS plus charges. A tie goes to the first in dictionary order."""
    p = len(sample.cross) - 1
    terms = len(sample.starts) - 1
    losses, codes, members = fit.by_size[LOSSES], fit.by_size[CODES], fit.places
    # partial[size + 1] is for the later variables, given the current subset's first `size` terms
    partial = fit.partial
    fill(fit.spare[0], 1.0)
    rescale(sample.cross, fit.spare[0], partial[1])
    for term in range(sample.forced):
        _partial_out(sample, term, partial[1], partial[1])
    fill(losses, np.inf)
    losses[0] = partial[1, p, p]
    codes[0] = 0
    size, code, term = 0, 0, sample.forced
    while size > 0 or term < terms:
        if term < terms:
            members[size] = term
            size += 1
            _partial_out(sample, term, partial[size], partial[size + 1])
            partial[size + 1, p, p] += fit.by_size[CHARGES, term]
            code += 1 << (term - sample.forced)
            loss = partial[size + 1, p, p]
            is_better = loss < losses[size] - TIE * sample.cross[p, p]
            if anywhere(is_better):
                losses[size] = where(is_better, loss, losses[size])
                codes[size] = where(is_better, code, codes[size])
        else:
            size -= 1
            term = members[size]
            code -= 1 << (term - sample.forced)
        term += 1


@in_caller
def _partial_out(sample: Sample, term: int, cross: LaneArray, into: LaneArray) -> None:
    for j in range(sample.starts[term], sample.starts[term + 1]):
        inverse = where(cross[j, j] > REDUNDANT * sample.cross[j, j], 1 / cross[j, j], 0)
        eliminate(cross, j, inverse, into)
        cross = into


@lanewise
def _branch_and_bound(fit: Fit, search: LaneArray) -> None:
    """Drop predictors from the full model, but never all, after Furnival and Wilson (1974).

    Dropping more never lowers the RSS. So a branch is passed over if it could not win in any
    lane, at either price, even were all the later predictors to go at no loss.
    """
    p = len(fit.kept) - 1
    prices, saved, chosen = search[_PRICES], search[_SAVED], search[_CHOSEN]
    firsts, codes = fit.places, fit.spare[0]  # by the number dropped
    codes[0] = (1 << p) - 1
    fill(saved, 0.0)
    chosen[0] = chosen[1] = codes[0]
    dropped, first, j = 0, 0, p - 1
    while j >= 0:
        model = fit.partial[dropped]  # as `_rank` leaves it; the corner is the fall in the RSS
        if j < first:
            dropped -= 1
            first = firsts[dropped]
        elif dropped < p - 1:
            most = dropped + p - j
            lead = maximum(prices[0] * most - saved[0], prices[1] * most - saved[1])
            if anywhere(model[p, j] ** 2 < (model[p, p] + lead) * model[j, j]):
                firsts[dropped] = first
                codes[dropped + 1] = codes[dropped] - fit.bits[j]
                dropped += 1
                eliminate(model, j, 1 / model[j, j], fit.partial[dropped])
                for which in range(2):
                    saving = fit.partial[dropped, p, p] + prices[which] * dropped
                    chosen[which] = where(saving > saved[which], codes[dropped], chosen[which])
                    saved[which] = maximum(saving, saved[which])
                first, j = j + 1, p
        j -= 1


@lanewise
def _rank(sample: Sample, fit: Fit) -> None:
    """Put in `fit.partial[0]` the inverse of the predictors' cross-products, and then the weights.

    Each lane has its own order, with the predictor that is dearest to drop first. That lets the
    search pass over its largest branches.
    """
    p = len(sample.cross) - 1
    inverse, loss, rank = fit.work, fit.spare[0], fit.spare[1]
    _invert(sample.cholesky, inverse)
    for j in range(p):
        inverse[p, j] = sample.full[j]
        loss[j] = sample.full[j] ** 2 / inverse[j, j]
        beaten = spread(0)
        for i in range(j):
            loses = where(loss[i] >= loss[j], 1, 0)
            beaten += loses
            rank[i] += 1 - loses
        rank[j] = beaten
    order, source, ranked = fit.places, by_lane(inverse), by_lane(fit.partial[0])
    for lane in range(WIDTH):
        for j in range(p):
            place = int(by_lane(rank)[j, lane])
            order[place] = j
            by_lane(fit.bits)[place, lane] = float(1 << j)
        order[p] = p
        for i in range(p + 1):
            row = order[i]
            for j in range(i + 1):
                ranked[i, j, lane] = source[row, order[j], lane]
    fit.partial[0, p, p] = 0
    for search in range(len(fit.priced)):
        fill(fit.priced[search, _PRICES], -1.0)


@in_caller
def _invert(cholesky: LaneArray, inverse: LaneArray) -> None:
    """Both triangles of the predictors' inverse. Their Cholesky factor is inverted in place."""
    p = len(cholesky) - 1
    for i in range(p):
        reciprocal = 1 / cholesky[i, i]
        for j in range(i):
            entry = spread(0)
            for m in range(j, i):
                entry -= cholesky[i, m] * cholesky[m, j]
            cholesky[i, j] = entry * reciprocal
        cholesky[i, i] = reciprocal
    for i in range(p):
        for j in range(i + 1):
            entry = spread(0)
            for m in range(i, p):
                entry += cholesky[m, i] * cholesky[m, j]
            inverse[i, j] = entry
            inverse[j, i] = entry
