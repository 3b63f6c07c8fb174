"""LEQT1P, LINV1P and VMULFF: positive definite systems and matrix products."""

import math

import numpy as np

from imsl_shims.jit import compiled, inlined
from imsl_shims.kinds import Reals, double, real


@inlined
def packed(i: int, j: int) -> int:
    """Where element (i, j), with i >= j, sits in a packed matrix."""
    return i * (i + 1) // 2 + j


@compiled
def factor(a: Reals, n: int) -> tuple[real, real, int]:
    """Overwrite packed `a` with its Cholesky factor, the diagonal held as reciprocals.

    Returns d1, d2 and ier: the determinant is d1 * 2**d2, and ier is 129 at a negligible pivot.
    """
    d1, d2 = real(1), real(0)
    for i in range(n):
        row = packed(i, 0)
        for j in range(i + 1):
            above = packed(j, 0)
            x = a[row + j]
            for k in range(j):
                x = x - a[row + k] * a[above + k]
            if j < i:
                a[row + j] = x * a[above + j]
        if not a[row + i] + x / real(16 * n) > a[row + i]:
            return d1, d2, 129
        a[row + i] = real(1) / np.sqrt(x)
        fraction, exponent = math.frexp(d1 * x)
        d1, d2 = real(fraction), d2 + real(exponent)
    return d1, d2, 0


@compiled
def _solve(a: Reals, n: int, b: Reals) -> None:
    for i in range(n):
        x = b[i]
        for k in range(i):
            x = x - a[packed(i, k)] * b[k]
        b[i] = x * a[packed(i, i)]
    for i in range(n - 1, -1, -1):
        x = b[i]
        for k in range(i + 1, n):
            x = x - a[packed(k, i)] * b[k]
        b[i] = x * a[packed(i, i)]


@compiled
def leqt1p(a: Reals, m: int, n: int, b: Reals, ib: int, idgt: int) -> tuple[real, real, int]:
    """Solve a x = b. Returns d1, d2 and ier, as `factor` does.

    a     packed, of order n; becomes its factor
    b     m right-hand sides, flat, each starting ib after the last; becomes the solution,
          or is untouched on error
    idgt  ignored
    """
    d1, d2, ier = factor(a, n)
    if ier == 0:
        for j in range(m):
            _solve(a, n, b[j * ib :])
    return d1, d2, ier


@compiled
def linv1p(a: Reals, n: int, ainv: Reals, idgt: int) -> tuple[real, real, int]:
    """Invert a matrix. Returns d1, d2 and ier, as `factor` does.

    a     packed, of order n; becomes its factor
    ainv  receives the packed inverse, or is untouched on error
    idgt  ignored
    """
    d1, d2, ier = factor(a, n)
    if ier == 0:
        for i in range(n):
            unit = np.zeros(n, real)
            unit[i] = 1
            _solve(a, n, unit)
            for j in range(i + 1):
                ainv[packed(i, j)] = unit[j]
    return d1, d2, ier


@compiled
def vmulff(
    a: Reals,
    b: Reals,
    l: int,  # noqa: E741
    m: int,
    n: int,
    ia: int,
    ib: int,
    c: Reals,
    ic: int,
) -> int:
    """Multiply two matrices, summing in double. Returns ier.

    a, b        l by m and m by n; read only
    c           receives the l by n product
    ia, ib, ic  their row dimensions; ier is 129 if one is too small
    """
    if ia < l or ib < m or ic < l:
        return 129
    totals = np.empty(n)  # a row's sums advance together, so that none waits for its last addition
    for i in range(l):
        for j in range(n):
            totals[j] = 0
        for k in range(m):
            left = double(a[i, k])
            for j in range(n):
                totals[j] = totals[j] + left * double(b[k, j])
        for j in range(n):
            c[i, j] = real(totals[j])
    return 0
