"""MAIN 0081-0110: a sample's centred cross-products, and least squares on all ten predictors."""

import numpy as np

from imsl_shims import rlforc, vmulff
from imsl_shims.jit import compiled
from imsl_shims.kinds import Reals, real
from port.host import IMSL_ERROR, Trace, flag, keep, keep_columns
from port.storage import Sizes, integers, matrix, vector


@compiled
def cross_products(sizes: Sizes, rvec: Reals, trace: Trace) -> tuple[Reals, Reals, Reals, Reals]:
    nr, _, nv, _, _ = sizes
    mx, va, vas = vector(11), vector(66), vector(66)
    a, ta, taa, raa = matrix(nr, 11), matrix(11, nr), matrix(11, 11), matrix(11, 11)
    c = np.zeros((12, 12, 12), real)
    for i in range(1, nv + 1):  # MAIN0081
        mx[i] = real(0)  # MAIN0082
        znr = real(nr)  # MAIN0083
        for j in range(1, nr + 1):  # MAIN0084
            mx[i] = mx[i] + rvec[j, i]  # MAIN0085
        mx[i] = mx[i] / znr  # MAIN0086
    for j in range(1, nv + 1):  # MAIN0087
        for i in range(1, nr + 1):  # MAIN0088
            a[i, j] = rvec[i, j] - mx[j]  # MAIN0089
            ta[j, i] = a[i, j]  # MAIN0090
    _ier3 = vmulff(ta[1:, 1:], a[1:, 1:], nv, nr, nv, nv, nr, taa[1:, 1:], nv)  # MAIN0091
    for i in range(1, nv + 1):  # MAIN0092
        for j in range(1, nv + 1):  # MAIN0093
            raa[i, j] = taa[i, j] / np.sqrt(taa[i, i] * taa[j, j])  # MAIN0094
            c[1, i, j] = taa[i, j]  # MAIN0095
    k = 1  # MAIN0096
    for i in range(1, nv + 1):  # MAIN0097
        for j in range(1, i + 1):  # MAIN0098
            va[k] = taa[i, j]  # MAIN0099
            vas[k] = taa[i, j]  # MAIN0100
            k = k + 1  # MAIN0101
    _mn = nr + 1  # MAIN0102
    keep_columns(trace, rvec)
    keep(trace, va[1:])
    return raa, c, va, vas


@compiled
def least_squares(sizes: Sizes, va: Reals, trace: Trace) -> tuple[Reals, real]:
    nr, ni, _, _, n2 = sizes
    jx, ih, b, ebeta = integers(10), integers(11), vector(11), matrix(10, 11)
    for i in range(1, ni + 1):  # MAIN0103
        jx[i] = 1  # MAIN0104
        ih[i] = 0  # MAIN0105
    iopt = 0  # MAIN0106
    iopt, ier = rlforc(  # MAIN0107
        va[1:], ni, nr, real(0.5), real(0.5), jx[1:], ih[1:], b[1:], iopt
    )
    flag(trace, IMSL_ERROR, ier != 0)
    for i in range(1, ni + 1):  # MAIN0108
        ebeta[i, 1] = b[i]  # MAIN0109
    rssal = va[n2]  # MAIN0110
    keep(trace, b[1:11])
    keep(trace, (rssal,))
    return ebeta, rssal
