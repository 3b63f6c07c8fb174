"""The ridge trace. One reduction to a tridiagonal matrix serves every k."""

from baskin77.arrays import Matrix
from baskin77.engine.rules.lanes import LaneArray, empty, lanewise, spread, sqrt, where
from baskin77.engine.rules.linear import rescaled


@lanewise
def ridge_trace(cross: LaneArray, unit: LaneArray, ks: Matrix, trace: LaneArray) -> None:
    """Ridge weights by predictor and k, on the scale that makes each variable's `unit` 1."""
    p = len(cross) - 1
    reduced = rescaled(cross, unit)
    beside = _tridiagonalise(reduced)
    # The criterion now touches the last predictor alone. Eliminate downwards, and substitute up.
    for step in range(len(ks)):
        trace[0, step] = beside[1] / (reduced[0, 0] + ks[step])
    for j in range(1, p):
        for step in range(len(ks)):
            pivot = reduced[j, j] + ks[step] - trace[j - 1, step] * beside[j]
            trace[j, step] = beside[j + 1] / pivot
    for j in range(p - 2, -1, -1):
        for step in range(len(ks)):
            trace[j, step] = 0 - trace[j, step] * trace[j + 1, step]
    for i in range(2, p + 1):  # undo the reflections
        for step in range(len(ks)):
            along = spread(0)
            for j in range(i):
                along += reduced[i, j] * trace[j, step]
            for j in range(i):
                trace[j, step] -= along * reduced[i, j]


@lanewise
def _tridiagonalise(a: LaneArray) -> LaneArray:
    """Householder's reduction, from the last row up. Returns the entries left of the diagonal.

    `a` keeps the diagonal, and in the rest of each row the u of its reflection I - u u'.
    """
    beside, image = empty((len(a),)), empty((len(a),))
    for i in range(len(a) - 1, 1, -1):
        square = spread(0)
        for j in range(i):
            square += a[i, j] * a[i, j]
        beside[i] = where(a[i, i - 1] > 0, 0 - sqrt(square), sqrt(square))
        scale = where(square > 0, 1 / sqrt(square - beside[i] * a[i, i - 1]), 0)
        a[i, i - 1] -= beside[i]
        for j in range(i):
            a[i, j] *= scale
        for j in range(i):  # image = A u, from the lower triangle
            u, entry = a[i, j], a[j, j] * a[i, j]
            for m in range(j):
                entry += a[j, m] * a[i, m]
                image[m] += a[j, m] * u
            image[j] = entry
        along = spread(0)
        for j in range(i):
            along += image[j] * a[i, j]
        for j in range(i):
            u, v = a[i, j], image[j] - 0.5 * along * a[i, j]
            image[j] = v
            for m in range(j + 1):
                a[j, m] = a[j, m] - u * image[m] - v * a[i, m]
    beside[1] = a[1, 0]
    return beside
