"""Ridge for many values of k. One reduction to a tridiagonal matrix serves them all."""

from baskin77.engine.rules.lanes import (
    LaneArray,
    Lanes,
    anywhere,
    lanewise,
    maximum,
    minimum,
    spread,
    sqrt,
    where,
)
from baskin77.engine.rules.linear import rescale
from baskin77.engine.rules.sample import TRACE_STEPS, Fit, Sample

_SMALLEST_K, _DOUBLINGS = 2.0**-40, 60
_LARGEST_K = _SMALLEST_K * 2.0**_DOUBLINGS
_REFINEMENTS = 6


@lanewise
def ridge_trace(cross: LaneArray, scales: LaneArray, fit: Fit) -> None:
    """Put in `fit.spare[step]` the rescaled weights at k = step / TRACE_STEPS, from step 1."""
    p = len(cross) - 1
    reduced, trace, beside = fit.work, fit.spare, fit.spare[TRACE_STEPS + 1]
    rescale(cross, scales, reduced)
    _tridiagonalise(reduced, beside, fit.spare[1])
    # The criterion now touches the last predictor alone. Eliminate downwards, and substitute up.
    for j in range(p):
        for step in range(1, TRACE_STEPS + 1):
            pivot = reduced[j, j] + step / TRACE_STEPS
            if j > 0:
                pivot -= trace[step, j - 1] * beside[j]
            trace[step, j] = beside[j + 1] / pivot
    for j in range(p - 2, -1, -1):
        for step in range(1, TRACE_STEPS + 1):
            trace[step, j] *= -trace[step, j + 1]
    for i in range(2, p + 1):  # undo the reflections
        for step in range(1, TRACE_STEPS + 1):
            along = spread(0)
            for j in range(i):
                along += reduced[i, j] * trace[step, j]
            for j in range(i):
                trace[step, j] -= along * reduced[i, j]


@lanewise
def _tridiagonalise(a: LaneArray, beside: LaneArray, image: LaneArray) -> None:
    """Householder's reduction, from the last row up. `beside` gets the entries by the diagonal.

    `a` keeps the diagonal, and in the rest of each row the u of its reflection I - u u'.
    """
    for i in range(len(a) - 1, 1, -1):
        u = a[i]
        square = spread(0)
        for j in range(i):
            square += u[j] ** 2
        beside[i] = where(u[i - 1] > 0, -1, 1) * sqrt(square)
        scale = where(square > 0, 1 / sqrt(square - beside[i] * u[i - 1]), 0)
        u[i - 1] -= beside[i]
        for j in range(i):  # image = A u, from the lower triangle
            u_j = u[j] * scale
            entry = a[j, j] * u_j
            for m in range(j):
                element = a[j, m]
                entry += element * u[m]
                image[m] += element * u_j
            u[j] = u_j
            image[j] = entry
        along = spread(0)
        for j in range(i):
            along += image[j] * u[j]
        for j in range(i):
            u_j = u[j]
            v_j = image[j] - 0.5 * along * u_j
            image[j] = v_j
            for m in range(j + 1):
                a[j, m] = a[j, m] - u_j * image[m] - v_j * u[m]
    beside[1] = a[1, 0]


@lanewise
def gcv_k(sample: Sample, fit: Fit) -> Lanes:
    """The k of least generalised cross-validation error (Golub, Heath and Wahba, 1979)."""
    p = len(sample.cross) - 1
    reduced, beside, n = fit.work, fit.spare[0], sample.n
    rescale(sample.cross, sample.scales, reduced)
    _tridiagonalise(reduced, beside, fit.spare[1])
    length = spread(0)
    for j in range(p):
        length += sample.full[j] ** 2 * sample.cross[j, j]
    k = sample.full[p] / ((n - 1) * length)  # the error falls at least as far as this
    k = minimum(maximum(k, _SMALLEST_K), _LARGEST_K)
    best, least = k, spread(2)
    for _ in range(_DOUBLINGS):
        error, rss = _gcv(reduced, beside, n, k)
        is_better = (error < least) & (k <= _LARGEST_K)
        best = where(is_better, k, best)
        least = where(is_better, error, least)
        if not anywhere((rss < least * (n - 1) ** 2) & (k < _LARGEST_K)):  # the RSS only rises
            break
        k *= 2
    width, reach = 0.25, spread(0.5)
    for _ in range(_REFINEMENTS):  # Newton's method, in shares of k
        below, _ = _gcv(reduced, beside, n, best * (1 - width))
        above, _ = _gcv(reduced, beside, n, best * (1 + width))
        step = width * (below - above) / (2 * abs(above + below - 2 * least))
        k = best * (1 + minimum(maximum(step, -reach), reach))
        error, _ = _gcv(reduced, beside, n, k)
        best = where(error < least, k, best)
        reach = where(error < least, reach, reach / 2)
        least = minimum(error, least)
        width /= 4
    return best


@lanewise
def _gcv(reduced: LaneArray, beside: LaneArray, n: Lanes, k: Lanes) -> tuple[Lanes, Lanes]:
    """The error and the RSS. Each sum is the slope in k of the elimination that it follows."""
    p = len(reduced) - 1
    explained, length, trace = spread(0), spread(0), spread(0)
    for j in range(p):
        inverse = 1 / (reduced[j, j] + k - explained)
        growth = (1 + length) * inverse
        trace += growth  # of the inverse of R + k I
        explained = beside[j + 1] ** 2 * inverse
        length = explained * growth  # at last, of the weights, squared
    rss = reduced[p, p] - explained - k * length
    error_df = n - 1 - p + k * trace
    return rss / error_df**2, rss
