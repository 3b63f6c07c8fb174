"""Ridge's k of least generalised cross-validation error (Golub, Heath and Wahba, 1979)."""

from baskin77.engine.rules.lanes import LaneArray, Lanes, lanewise, spread, sqrt, where
from baskin77.engine.rules.linear import diagonal, rescaled
from baskin77.engine.rules.trace import _tridiagonalise

_SMALLEST_K, _DOUBLINGS = 2.0**-40, 60
_REFINEMENTS = 20


@lanewise
def gcv_k(cross: LaneArray, n: Lanes) -> Lanes:
    reduced = rescaled(cross, diagonal(cross))
    beside = _tridiagonalise(reduced)
    k = spread(_SMALLEST_K)
    best, least = k, _gcv(reduced, beside, n, k)
    for _ in range(_DOUBLINGS):
        k = 2 * k
        error = _gcv(reduced, beside, n, k)
        best, least = where(error < least, k, best), where(error < least, error, least)
    ratio = spread(2)
    for _ in range(_REFINEMENTS):
        ratio = sqrt(ratio)
        k = best / ratio
        for _ in range(2):
            error = _gcv(reduced, beside, n, k)
            best, least = where(error < least, k, best), where(error < least, error, least)
            k = k * ratio * ratio
    return best


@lanewise
def _gcv(reduced: LaneArray, beside: LaneArray, n: Lanes, k: Lanes) -> Lanes:
    p = len(reduced) - 1
    explained, length, trace = spread(0), spread(0), spread(0)
    for j in range(p):
        inverse = 1 / (reduced[j, j] + k - explained)
        growth = (1 + length) * inverse
        trace += growth
        explained = beside[j + 1] * beside[j + 1] * inverse
        length = explained * growth
    error_df = n - 1 - p + k * trace
    return (reduced[p, p] - explained - k * length) / (error_df * error_df)
