"""MESS: score one fit against the population."""

import numpy as np

from imsl_shims.jit import compiled
from imsl_shims.kinds import Reals, real


@compiled
def mess(
    beta: Reals,
    ebeta: Reals,
    rss1: real,
    rss2: real,
    kp: int,
    ni: int,
    n1: int,
    n2: int,
    sigm: Reals,
    rr: real,
    nr: int,
    raa: Reals,
) -> tuple[real, real, real, real, real, real]:
    """Returns rss2 (now adjusted R squared), zmse, cost, cvc, zmsc and cos2."""
    nv = 11  # MESS0003
    ii = 0  # MESS0004
    qdr1 = real(0)  # MESS0005
    qdr2 = real(0)  # MESS0006
    qdr3 = real(0)  # MESS0007
    qdr4 = real(0)  # MESS0008
    v1 = real(0)  # MESS0009
    v2 = real(0)  # MESS0010
    zmse = real(0)  # MESS0011
    for i in range(1, ni + 1):  # MESS0012
        diff = beta[i] - ebeta[i]  # MESS0013
        zmse = zmse + diff * diff  # MESS0014
        kk = i - 1  # MESS0015
        ijk = i + n1  # MESS0016
        v1 = v1 + ebeta[i] * sigm[ijk]  # MESS0017
        if kk != 0:  # MESS0018
            for j in range(1, kk + 1):  # MESS0019
                ij = kk * i // 2 + j  # MESS0020
                diff1 = beta[j] - ebeta[j]  # MESS0021
                qdr1 = qdr1 + ebeta[i] * ebeta[j] * sigm[ij]  # MESS0022
                qdr3 = qdr3 + diff * diff1 * sigm[ij]  # MESS0023
        ii = ii + i  # MESS0024
        qdr2 = qdr2 + ebeta[i] * ebeta[i] * sigm[ii]  # MESS0025
        qdr4 = qdr4 + diff * diff * sigm[ii]  # MESS0026
    for i in range(1, ni + 1):  # MESS0027
        # Defect r2-mixed-scale: raw weights times correlations.
        v2 = v2 + ebeta[i] * raa[nv, i]  # MESS0028
    qdr = real(2) * qdr1 + qdr2  # MESS0029
    qdrr = real(2) * qdr3 + qdr4  # MESS0030
    deno = qdr * sigm[n2]  # MESS0031
    if not deno != 0:  # MESS0032
        deno = real(0.001)  # MESS0033
    v1 = v1 * v1  # MESS0034
    cvc = v1 / deno  # MESS0035
    # Defect no-intercept-error: the fitted constant's error is missing.
    zmsc = sigm[n2] * (real(1) - rr) + qdrr  # MESS0036
    zp = real(kp)  # MESS0037
    zk = real(ni)  # MESS0038
    # Defect cost1-units: a sum of squares plus the root of one.
    cost = rss2 + np.sqrt(rss1) * zp / zk  # MESS0039
    cos2 = rss2 + rss1 * zp / (real(3) * zk)  # MESS0040
    # Defect adjusted-df: N - p, where the constant calls for N - p - 1.
    rss2 = real(1) - (real(1) - v2) * real(nr - 1) / (real(nr) - zp)  # MESS0041
    return rss2, zmse, cost, cvc, zmsc, cos2  # MESS0042
