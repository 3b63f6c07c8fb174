"""SEMI and GAUSS: add predictor ip to the regression in layer ib of c, leaving it in layer is_."""

from imsl_shims.jit import inlined
from imsl_shims.kinds import Integers, Reals, real


@inlined
def semi(ib: int, is_: int, ip: int, c: Reals, kp: int, ind: Integers, ia: int, iz: int) -> None:
    c[is_, ip, ip] = real(1) / c[ib, ip, ip]  # SEMI0003
    gauss(ib, is_, ip, c, kp)  # SEMI0004
    if not ia > iz:  # SEMI0005
        lb = ip + 1  # SEMI0006
        for l in range(ia, iz + 1):  # SEMI0007
            b = c[ib, ind[l], ip] / c[ib, ip, ip]  # SEMI0008
            c[is_, ind[l], ind[l]] = c[ib, ind[l], ind[l]] + b * c[ib, ind[l], ip]  # SEMI0009
            for m in range(lb, kp + 1):  # SEMI0010
                c[is_, ind[l], m] = c[ib, ind[l], m] - b * c[ib, ip, m]  # SEMI0011
    return  # SEMI0012


@inlined
def gauss(ib: int, is_: int, ip: int, c: Reals, kp: int) -> None:
    lb = ip + 1  # GAUS0003
    for l in range(lb, kp + 1):  # GAUS0004
        c[is_, ip, l] = c[ib, ip, l] / c[ib, ip, ip]  # GAUS0005
        for m in range(l, kp + 1):  # GAUS0006
            c[is_, l, m] = c[ib, l, m] - c[ib, ip, m] * c[is_, ip, l]  # GAUS0007
    return  # GAUS0008
