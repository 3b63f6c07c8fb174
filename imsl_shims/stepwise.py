"""RLSTEP and RLFORC: stepwise regression by sweeping packed cross-products."""

import math

import numpy as np

from imsl_shims.jit import compiled, inlined
from imsl_shims.kinds import Integers, Reals, double, real
from imsl_shims.linear import packed


@compiled
def rlstep(
    a: Reals, m: int, n: int, alfai: real, alfao: real, ih: Integers, b: Reals, iopt: int
) -> tuple[int, int]:
    """`rlforc` with nothing forced."""
    return rlforc(a, m, n, alfai, alfao, np.zeros(len(ih), np.int64), ih, b, iopt)


@compiled
def rlforc(
    a: Reals,
    m: int,
    n: int,
    alfai: real,
    alfao: real,
    jx: Integers,
    ih: Integers,
    b: Reals,
    iopt: int,
) -> tuple[int, int]:
    """Stepwise regression with forced predictors. Returns iopt (-1 once it has run) and ier.

    a             packed centred cross-products of m predictors and the criterion, from n rows;
                  swept in place, so that its last element ends as the residual sum of squares
    alfai, alfao  the levels to enter and to leave; ier is 131 unless 0 <= alfai <= alfao <= .95
    jx            1 forces a predictor in, untested; read only
    ih            receives +1 for in and -1 for out
    b             receives the slopes, 0 for out

    ier is 130 after more than 2m tests and 132 at a pivot that is not positive; ih and b then
    hold the model reached so far.
    """
    if not 0 <= alfai <= alfao <= real(0.95):
        return iopt, 131
    ih[:m] = -1
    ier = _force(a, m, jx, ih)
    if ier == 0:
        ier = _steps(a, m, n, alfai, alfao, jx, ih)
    for i in range(m):
        b[i] = a[packed(m, i)] if ih[i] == 1 else real(0)
    return -1, ier


@compiled
def _force(a: Reals, m: int, jx: Integers, ih: Integers) -> int:
    for i in range(m):
        if jx[i] == 1:
            if not a[packed(i, i)] > 0:
                return 132
            _sweep(a, m, i, ih)
    return 0


@compiled
def _steps(a: Reals, m: int, n: int, alfai: real, alfao: real, jx: Integers, ih: Integers) -> int:
    inside = tests = entries = 0
    for i in range(m):
        inside += jx[i] == 1
    while inside < min(m, n - 2):
        k, gain = _best_outsider(a, m, ih)
        if gain < 0:
            return 132
        tests += 1
        if tests > 2 * m:
            return 130
        if tail(gain, double(a[packed(m, m)]), n - 2 - inside) > double(alfai):
            break
        _sweep(a, m, k, ih)
        inside += 1
        entries += 1
        if entries < 3:
            continue
        k, loss = _weakest_insider(a, m, jx, ih, k)
        tests += 1
        if tests > 2 * m:
            return 130
        if tail(loss, double(a[packed(m, m)]) + loss, n - 1 - inside) > double(alfao):
            _sweep(a, m, k, ih)
            inside -= 1
    return 0


@inlined
def _best_outsider(a: Reals, m: int, ih: Integers) -> tuple[int, double]:
    """Which would lower the RSS most, and how far: -1 if some outsider's pivot is not positive."""
    k, best = -1, double(0)
    for i in range(m):
        if ih[i] == -1:
            if not a[packed(i, i)] > 0:
                return i, double(-1)
            if _change(a, m, i) >= best:
                k, best = i, _change(a, m, i)
    return k, best


@inlined
def _weakest_insider(a: Reals, m: int, jx: Integers, ih: Integers, k: int) -> tuple[int, double]:
    """Which unforced one would raise the RSS least by leaving, and how far. k entered last."""
    least = double(np.inf)
    for i in range(m):
        if ih[i] == 1 and jx[i] != 1 and -_change(a, m, i) <= least:
            k, least = i, -_change(a, m, i)
    return k, least


@inlined
def _change(a: Reals, m: int, i: int) -> double:
    """How far sweeping predictor i would lower the RSS: negative for an insider."""
    return double(a[packed(m, i)]) * double(a[packed(m, i)]) / double(a[packed(i, i)])


@compiled
def _sweep(a: Reals, m: int, k: int, ih: Integers) -> None:
    """Move predictor k into the regression, or out of it."""
    column = np.empty(m + 1)
    for i in range(m + 1):
        column[i] = a[packed(max(i, k), min(i, k))]
    pivot = column[k]
    for i in range(m + 1):
        for j in range(i + 1):
            a[packed(i, j)] = real(double(a[packed(i, j)]) - column[i] * column[j] / pivot)
    ih[k] = -ih[k]
    for i in range(m + 1):
        a[packed(max(i, k), min(i, k))] = real(double(ih[k]) * column[i] / pivot)
    a[packed(k, k)] = real(-1 / pivot)


@compiled
def tail(part: float, whole: float, df: int) -> float:
    """The p-value of F(1, df) for a predictor that accounts for `part` of a sum of squares.

    It is the finite series for Student's t, since libraries differ in their gamma functions.
    """
    if not part > 0:
        return 1.0
    if part >= whole:
        return 0.0
    sine, cos2 = math.sqrt(part / whole), 1 - part / whole
    term, total = 1.0, 0.0
    for k in range(df % 2 + 2, df + 1, 2):
        total = total + term
        term = term * cos2 * (k - 1) / k
    if df % 2 == 0:
        return 1 - sine * total
    return 1 - (math.asin(sine) + sine * math.sqrt(cos2) * total) / (math.pi / 2)
