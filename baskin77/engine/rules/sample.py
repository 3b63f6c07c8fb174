"""What a rule reads and writes. Python makes the arrays, and the kernel views them as lanes."""

import math
from typing import NamedTuple

import numpy as np

from baskin77.arrays import Matrix
from baskin77.engine.rules.lanes import WIDTH, LaneArray, Lanes, Numbers, in_caller

MAX_SEARCHED = 20  # terms, in a search of subsets
TRACE_STEPS = 10  # values of k after 0
TRACES = 4  # centred or not, and raw or standardised


class Sample(NamedTuple):
    """A term is what enters or leaves a model whole: one predictor, or all those of a factor."""

    n: Lanes
    error_df: Lanes  # of the full model
    starts: Numbers  # each term's first predictor, and then the number of predictors
    forced: int  # this many of the first terms are in every model
    costs: LaneArray  # by term, as a share of the total sum of squares; negative if it has none
    threshold_share: Lanes  # of ridge's threshold, that applies to this sample
    cross: LaneArray  # centred
    scales: LaneArray  # which turn `cross` into correlations
    full: LaneArray  # the least-squares weights of all the predictors, and then their RSS
    # Only a sample that the engine drew has the rest
    drawn: bool
    cholesky: LaneArray  # of `cross`
    uncentred: LaneArray
    means: LaneArray

    @classmethod
    def blank(cls, n: int, p: int) -> "Sample":
        cross, cholesky, uncentred = aligned(3, p + 1, p + 1)
        scales, full, means = aligned(3, p + 1)
        return cls(
            n=np.full(WIDTH, float(n)),
            error_df=np.full(WIDTH, n - p - 1.0),
            starts=np.arange(p + 1),
            forced=0,
            costs=np.full((p, WIDTH), -1.0),
            threshold_share=np.ones(WIDTH),
            cross=cross,
            scales=scales,
            full=full,
            drawn=True,
            cholesky=cholesky,
            uncentred=uncentred,
            means=means,
        )


class Fit(NamedTuple):
    limits: LaneArray  # of the F tests: by fit, and then as `Options.limits` gives them
    # The result
    kept: LaneArray
    weights: LaneArray  # and then the constant
    moves: LaneArray  # while there is room, each term that a stepwise rule moved, or NONE
    # Work that is done when a rule first asks for it, and then serves every other
    done: Numbers  # 1 for each kind of trace, and for each part of the search (see subsets.py)
    traces: LaneArray  # by kind, summary and term (see ridge.py)
    priced: LaneArray  # for Cp's search and for Lindley's: two prices, their savings, subsets
    bits: LaneArray  # of the predictors, in the order in which those searches take them
    by_size: LaneArray  # the terms' charges; and by size, the least loss and its subset's code
    partial: LaneArray  # a matrix for each depth of a search
    # Scratch
    work: LaneArray  # a matrix
    spare: LaneArray  # vectors: enough for a ridge trace, and three more
    places: Numbers  # a vector

    @classmethod
    def blank(cls, p: int, free_terms: int) -> "Fit":
        """It lacks its `limits`, and has no room for `moves`."""
        depth = free_terms if free_terms <= MAX_SEARCHED else 0
        kept, weights, bits = aligned(3, p + 1)
        return cls(
            limits=None,
            kept=kept,
            weights=weights,
            moves=aligned(0),
            done=np.zeros(TRACES + 2, np.int64),
            traces=aligned(TRACES, 5, p),
            priced=aligned(2, 3, 2),
            bits=bits,
            by_size=aligned(3, p + 1),
            partial=aligned(depth + 2, p + 1, p + 1),
            work=aligned(p + 1, p + 1),
            spare=aligned(TRACE_STEPS + 4, p + 1),
            places=np.zeros(p + 1, np.int64),
        )


def aligned(*shape: int) -> Matrix:
    """Room for lanes that start on a cache line, which vector instructions read twice as fast."""
    size = math.prod(shape) * WIDTH
    spacious = np.empty(size + 8)
    start = -spacious.ctypes.data % 64 // 8
    return spacious[start : start + size].reshape(*shape, WIDTH)


@in_caller
def is_first_time(fit: Fit, task: int) -> bool:
    """Whether shared work has yet to be done for this sample. The caller must then do it."""
    done = fit.done[task]
    fit.done[task] = 1
    return done == 0
