"""One population's samples, with the work that every method and reading shares."""

from typing import NamedTuple

import numpy as np

from baskin77.arrays import Matrix
from baskin77.engine.rules.lanes import (
    LaneArray,
    Lanes,
    anywhere,
    empty,
    in_caller,
    lanewise,
    spread,
    sqrt,
)
from baskin77.engine.rules.linear import fill
from baskin77.engine.rules.ridge import TRACE_KS, TRACE_STEPS
from baskin77.engine.rules.subsets import best_of_each_size
from baskin77.engine.rules.trace import ridge_trace

_TRACES = 4  # centred or not, and raw or standardised
_SEARCH = _TRACES


class Sample(NamedTuple):
    n: int
    cross: LaneArray  # centred
    uncentred: LaneArray
    means: LaneArray
    validities: LaneArray  # each predictor's correlation with the criterion
    full: LaneArray  # the least-squares weights of all the predictors
    # These two are made when a method first asks for them.
    traces: LaneArray
    best: LaneArray
    made: LaneArray


@lanewise
def new_sample(n: int, p: int) -> Sample:
    cross, uncentred = empty((p + 1, p + 1)), empty((p + 1, p + 1))
    means, validities, full = empty((p + 1,)), empty((p,)), empty((p,))
    traces, best = empty((_TRACES, p, TRACE_STEPS)), empty((p + 1,))
    made = empty((_SEARCH + 1,))
    return Sample(n, cross, uncentred, means, validities, full, traces, best, made)


@lanewise
def draw_sample(draw: LaneArray, root: Matrix, sample: Sample) -> Lanes:
    """Fill `sample` from a standard draw (see draws.py) and the population's Cholesky factor.

    Returns the full model's RSS.
    """
    size, cross, means = len(root), sample.cross, sample.means
    p, factor = size - 1, empty((size, size))
    for i in range(size):
        mean = spread(0)
        for j in range(i + 1):
            mean += root[i, j] * draw[size * (size + 1) // 2 + j]
            entry = spread(0)
            for m in range(j, i + 1):
                entry += root[i, m] * draw[(m * (m + 1) >> 1) + j]
            factor[i, j] = entry
        means[i] = mean
        for j in range(i + 1):
            entry = spread(0)
            for m in range(j + 1):
                entry += factor[i, m] * factor[j, m]
            cross[i, j] = entry
            sample.uncentred[i, j] = entry + sample.n * mean * means[j]
    for j in range(p - 1, -1, -1):  # the sample's own Cholesky factor gives least squares
        weight = factor[p, j]
        for i in range(p - 1, j, -1):
            weight -= factor[i, j] * sample.full[i]
        sample.full[j] = weight / factor[j, j]
        sample.validities[j] = cross[p, j] / sqrt(cross[p, p] * cross[j, j])
    fill(sample.made, 0.0)
    return factor[p, p] * factor[p, p]


@in_caller
def shared_trace(sample: Sample, uncentred: bool, raw: bool, unit: LaneArray) -> LaneArray:
    kind = 2 * int(uncentred) + int(raw)
    if anywhere(sample.made[kind] == 0):
        cross = sample.uncentred if uncentred else sample.cross
        ridge_trace(cross, unit, TRACE_KS, sample.traces[kind])
        sample.made[kind] = spread(1)
    return sample.traces[kind]


@in_caller
def shared_search(sample: Sample) -> LaneArray:
    if anywhere(sample.made[_SEARCH] == 0):
        best_of_each_size(sample.cross, np.zeros(len(sample.full)), sample.best)
        sample.made[_SEARCH] = spread(1)
    return sample.best
