"""Forward, backward and stepwise selection, by sweeping the correlation matrix."""

import numpy as np

from baskin77.engine.rules.lanes import (
    Flags,
    LaneArray,
    Lanes,
    anywhere,
    exp,
    in_caller,
    lanewise,
    lgamma,
    log,
    spread,
    where,
)
from baskin77.engine.rules.linear import (
    NONE,
    REDUNDANT,
    TIE,
    fill,
    rescale,
    size_of,
    sweep,
)
from baskin77.engine.rules.sample import Fit, Sample

_FRACTION_DEPTH = 40


@lanewise
def start_with(sample: Sample, fit: Fit, terms: int) -> None:
    """Put in `fit.work` the correlations, swept on this many of the first terms."""
    rescale(sample.cross, sample.scales, fit.work)
    fill(fit.kept, 0.0)
    for term in range(terms):
        _move(sample, fit, spread(term), False)


@lanewise
def walk(sample: Sample, fit: Fit, limits: LaneArray, *, entries: int, removals: int) -> None:
    """Choose `fit.kept` by F tests, whose `limits` are those to enter and then those to leave.

    Each entry is followed by so many removals at most. With no entries, it starts from every term.
    """
    start_with(sample, fit, sample.forced if entries else len(sample.starts) - 1)
    size = size_of(sample.cross, fit.kept)
    walking = size >= 0
    taken = 0
    for _ in range(max(entries, 1)):
        for move in range(0 if entries else 1, removals + 1):
            leaving = move > 0
            chosen, df = _next_move(sample, fit, limits[1 if leaving else 0], size, leaving)
            moves = walking & (chosen > NONE)
            if not leaving:
                walking = moves
            if not anywhere(moves):
                break
            chosen = where(moves, chosen, NONE)
            size += where(moves, -df if leaving else df, 0)
            _move(sample, fit, chosen, leaving)
            if taken < len(fit.moves):
                fit.moves[taken] = chosen
                taken += 1
        if not anywhere(walking):
            return


@in_caller
def _can_move(pivot: Lanes, kept: Lanes, leaving: bool) -> Flags:
    return kept == 1 if leaving else pivot > REDUNDANT  # a pivot is negative once it is in


@in_caller
def _next_move(
    sample: Sample, fit: Fit, limits: LaneArray, size: Lanes, leaving: bool
) -> tuple[Lanes, Lanes]:
    """The term of least p-value to enter, or of greatest to leave, if it passes its test.

    Returns it, or NONE; and its degrees of freedom.
    """
    p = len(sample.cross) - 1
    if len(limits) > 1:  # there are factors
        chosen, gain, df = _best_term(sample, fit, size, leaving)
    else:
        chosen, gain, df = _best_predictor(sample, fit, leaving)
    place = (df - 1) * p + (size - df if leaving else size)
    limit = spread(0)
    for row in range(len(limits)):
        for column in range(p):
            limit = where(place == row * p + column, limits[row, column], limit)
    rss = fit.work[p, p]
    if leaving:
        passes = (-gain < limit * (rss - gain)) | (-gain < TIE)
    else:
        passes = (gain > limit * rss) & (gain > TIE)
    return where(passes, chosen, NONE), df


@in_caller
def _best_predictor(sample: Sample, fit: Fit, leaving: bool) -> tuple[Lanes, Lanes, Lanes]:
    """The best to move, the fall in the RSS that it brings, and its degrees of freedom."""
    swept, p = fit.work, len(fit.work) - 1
    margin = -TIE if leaving else TIE  # in a tie the earlier predictor enters, or stays
    chosen, most = spread(NONE), spread(-np.inf)
    for j in range(sample.forced, p):
        can_move = _can_move(swept[j, j], fit.kept[j], leaving)
        gain = swept[p, j] ** 2 / swept[j, j]
        is_better = can_move & (gain > most + margin)
        chosen = where(is_better, j, chosen)
        most = where(is_better, gain, most)
    return chosen, most, spread(1)


@lanewise
def _best_term(sample: Sample, fit: Fit, size: Lanes, leaving: bool) -> tuple[Lanes, Lanes, Lanes]:
    """As `_best_predictor`, among terms whose degrees of freedom differ."""
    p = len(sample.cross) - 1
    rss = fit.work[p, p]
    sign = -1.0 if leaving else 1.0
    chosen, most, its_gain, its_df = spread(NONE), spread(-np.inf), spread(0), spread(0)
    for term in range(sample.forced, len(sample.starts) - 1):
        gain, df = _gain_of(sample, fit, term, leaving)
        error_df = sample.n - 1 - (size if leaving else size + df)
        can_move = (df > 0) & (error_df > 0)
        if anywhere(can_move):
            share = (abs(rss - gain) + TIE) / (abs(rss) + TIE)
            merit = -sign * log_p_value(share**sign, df, error_df)
            is_better = can_move & (merit > most + sign * REDUNDANT)
            chosen = where(is_better, term, chosen)
            most = where(is_better, merit, most)
            its_gain = where(is_better, gain, its_gain)
            its_df = where(is_better, df, its_df)
    return chosen, its_gain, its_df


@in_caller
def _gain_of(sample: Sample, fit: Fit, term: int, leaving: bool) -> tuple[Lanes, Lanes]:
    """The fall in the RSS from moving a whole term, and its degrees of freedom."""
    swept, p = fit.work, len(fit.work) - 1
    block, covariances = fit.partial[1], fit.spare[1]
    first, end = sample.starts[term], sample.starts[term + 1]
    gain, df = spread(0), spread(0)
    for i in range(first, end):  # block = L D L', as in `solve`, with 1 / D on the diagonal
        covariance = swept[p, i]
        for j in range(first, i + 1):
            rest = swept[i, j]
            for m in range(first, j):
                rest -= block[i, m] * block[j, m] * block[m, m]
            block[i, j] = rest
            if j < i:
                covariance -= rest * block[j, j] * covariances[j]
        moves = _can_move(block[i, i], fit.kept[i], leaving)
        block[i, i] = where(moves, 1 / block[i, i], 0)
        covariances[i] = covariance
        gain += covariance**2 * block[i, i]
        df += where(moves, 1, 0)
    return gain, df


@lanewise
def log_p_value(share: Lanes, df: Lanes, error_df: Lanes) -> Lanes:
    """Of the F test of a larger model whose RSS is this share of the smaller's.

    That is the incomplete beta function, by its continued fraction (Abramowitz and Stegun,
    26.5.8). Strong terms must be ranked where the p-value itself would underflow.
    """
    mirrored = share * (error_df + df + 4) > error_df + 2
    x = where(mirrored, abs(1 - share), share)
    a = where(mirrored, df, error_df) / 2
    b = where(mirrored, error_df, df) / 2
    fraction = spread(1)
    for m in range(_FRACTION_DEPTH, 0, -1):
        last = a + 2 * m
        even = m * (b - m) * x / ((last - 1) * last)
        odd = (a + m - 1) * (a + b + m - 1) * x / ((last - 2) * (last - 1))
        fraction = 1 - odd / (1 + even / fraction)
    log_beta = lgamma(a) + lgamma(b) - lgamma(a + b)
    log_tail = a * log(x) + b * log(1 - x) - log_beta - log(a * fraction)
    return where(mirrored, log(1 - exp(log_tail)), log_tail)


@lanewise
def _move(sample: Sample, fit: Fit, chosen: Lanes, leaving: bool) -> None:
    """Sweep each lane's chosen term, a predictor at a time."""
    waiting = chosen
    for _ in range(len(fit.limits[0, 0, 0])):  # the most predictors in a term
        if not sample.drawn:
            waiting = spread(NONE)
            for term in range(len(sample.starts) - 1):
                for j in range(sample.starts[term], sample.starts[term + 1]):
                    moves = (chosen == term) & _can_move(fit.work[j, j], fit.kept[j], leaving)
                    waiting = where(moves & (waiting == NONE), j, waiting)
        if anywhere(waiting > NONE):
            sweep(fit.work, fit.kept, waiting, fit.spare[0])
