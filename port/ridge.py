"""MAIN 0129-0242: the ridge trace, the choice of predictors from it, and the refit."""

from imsl_shims import leqt1p, vmulff
from imsl_shims.jit import compiled
from imsl_shims.kinds import Integers, Reals, real
from port.host import EMPTY_RIDGE, IMSL_ERROR, Trace, flag, keep, keep_columns, keep_fit
from port.mess import mess
from port.storage import Record, Sizes, integers, matrix, vector


@compiled
def ridge_regression(
    sizes: Sizes,
    rvec: Reals,
    ebeta: Reals,
    rssal: real,
    beta: Reals,
    sigm: Reals,
    r: real,
    raa: Reals,
    s: Record,
    trace: Trace,
) -> None:
    nr, ni, _, n1, n2 = sizes
    xy = ridge_trace(sizes, rvec, ebeta, trace)
    icrv = check_ebeta(sizes, ebeta)
    reb, iik, rssr, zkk = refit(sizes, rvec, xy, icrv, s, trace)
    keep_columns(trace, ebeta)
    keep(trace, (zkk,))
    keep_fit(trace, icrv, 0, reb, iik, rssr)
    rssr, rmse, rcost, rcvc, rmsc, rcos = mess(  # MAIN0236
        beta, reb, rssal, rssr, iik, ni, n1, n2, sigm, r, nr, raa
    )
    keep(trace, (rssr, rmse, rcost, rcos, rcvc, rmsc))
    s.arssr = s.arssr + rssr  # MAIN0237
    s.armse = s.armse + rmse  # MAIN0238
    s.arcost = s.arcost + rcost  # MAIN0239
    s.arcvc = s.arcvc + rcvc  # MAIN0240
    s.armsc = s.armsc + rmsc  # MAIN0241
    s.racos = s.racos + rcos  # MAIN0242


@compiled
def ridge_trace(sizes: Sizes, rvec: Reals, ebeta: Reals, trace: Trace) -> Reals:
    nr, ni, nv, _, _ = sizes
    xy, xa, rrb = vector(11), vector(66), matrix(11, 11)
    a, ta, txx = matrix(nr, 11), matrix(11, nr), matrix(11, 11)
    # Defect ridge-uncentred: rvec is not centred, and there is no constant.
    for i in range(1, ni + 1):  # MAIN0129
        xy[i] = real(0)  # MAIN0130
        for j in range(1, nr + 1):  # MAIN0131
            xy[i] = xy[i] + rvec[j, i] * rvec[j, nv]  # MAIN0132
    for j in range(1, nv + 1):  # MAIN0133
        for i in range(1, nr + 1):  # MAIN0134
            a[i, j] = rvec[i, j]  # MAIN0135
            ta[j, i] = rvec[i, j]  # MAIN0136
    ier = vmulff(ta[1:, 1:], a[1:, 1:], nv, nr, ni, nv, nr, txx[1:, 1:], nv)  # MAIN0137
    rk = real(0)  # MAIN0138
    for kkk in range(1, 11):  # MAIN0139
        rk = rk + real(0.1)  # MAIN0140
        k = 1  # MAIN0141
        for i in range(1, ni + 1):  # MAIN0142
            for j in range(1, i + 1):  # MAIN0143
                xa[k] = txx[i, j]  # MAIN0144
                k = k + 1  # MAIN0145
        ii = 0  # MAIN0146
        for i in range(1, ni + 1):  # MAIN0147
            ii = ii + i  # MAIN0148
            # Defect ridge-raw-scale: this diagonal is near nr, not 1.
            xa[ii] = xa[ii] + rk  # MAIN0149
        for i in range(1, ni + 1):  # MAIN0150
            rrb[i, 1] = xy[i]  # MAIN0151
        _d1, _d2, ier = leqt1p(xa[1:], 1, ni, rrb[1:, 1], nv, 6)  # MAIN0152
        flag(trace, IMSL_ERROR, ier != 0)
        k = kkk + 1  # MAIN0153
        for j in range(1, ni + 1):  # MAIN0154
            ebeta[j, k] = rrb[j, 1]  # MAIN0155
        continue  # MAIN0156
    return xy


@compiled
def check_ebeta(sizes: Sizes, ebeta: Reals) -> Integers:
    _, ni, nv, _, _ = sizes
    icrv = integers(11)
    _ik = 1  # MAIN0157
    for i in range(1, ni + 1):  # MAIN0158
        for k in range(1, 12):  # MAIN0159
            dt = abs(ebeta[i, k])  # MAIN0160
            if dt < real(0.05):  # MAIN0161
                break
            if ebeta[i, 1] * ebeta[i, k] < 0:  # MAIN0162
                break
            continue  # MAIN0163
        else:
            icrv[i] = 1  # MAIN0164
            continue  # MAIN0165
        icrv[i] = 0  # MAIN0166
        continue  # MAIN0167
    icrv[nv] = 1  # MAIN0168
    return icrv


@compiled
def refit(
    sizes: Sizes, rvec: Reals, xy: Reals, icrv: Integers, s: Record, trace: Trace
) -> tuple[Reals, int, real, real]:
    nr, ni, nv, _, _ = sizes
    rb, b1, reb, ya, va = vector(11), vector(11), vector(11), vector(66), vector(66)
    dm, tdm, txx = matrix(nr, 11), matrix(11, nr), matrix(11, 11)
    ik = 0  # MAIN0169
    for i in range(1, nv + 1):  # MAIN0170
        itv = icrv[i]  # MAIN0171
        if itv == 0:  # MAIN0172
            continue
        ik = ik + 1  # MAIN0173
        # Defect xy-overrun: i reaches 11, and his XY had 10 elements.
        rb[ik] = xy[i]  # MAIN0174
        b1[ik] = xy[i]  # MAIN0175
        for ii in range(1, nr + 1):  # MAIN0176
            dm[ii, ik] = rvec[ii, i]  # MAIN0177
            tdm[ik, ii] = dm[ii, ik]  # MAIN0178
        continue  # MAIN0179
    # Defect empty-ridge: ik counts the criterion, so his jump to a new sample is never taken.
    assert ik != 0  # MAIN0180
    iik = ik - 1  # MAIN0181
    flag(trace, EMPTY_RIDGE, iik == 0)
    ier = vmulff(tdm[1:, 1:], dm[1:, 1:], iik, nr, iik, nv, nr, txx[1:, 1:], nv)  # MAIN0182
    nz = ik * (ik + 1) // 2  # MAIN0183
    for k in range(1, nz + 1):  # MAIN0184
        ya[k] = real(0)  # MAIN0185
    k = 1  # MAIN0186
    for i in range(1, iik + 1):  # MAIN0187
        for j in range(1, i + 1):  # MAIN0188
            ya[k] = txx[i, j]  # MAIN0189
            k = k + 1  # MAIN0190
    iy = 6  # MAIN0191
    _d1, _d2, ier = leqt1p(ya[1:], 1, iik, b1[1:], nv, iy)  # MAIN0192
    flag(trace, IMSL_ERROR, ier != 0)
    totl = real(0)  # MAIN0193
    p = real(iik)  # MAIN0194
    s.qir = s.qir + p  # MAIN0195
    s.rir = s.rir + p * p  # MAIN0196
    ab = real(0)  # MAIN0197
    for i in range(1, iik + 1):  # MAIN0198
        ab = ab + b1[i]  # MAIN0199
    bab = ab / p  # MAIN0200
    for i in range(1, iik + 1):  # MAIN0201
        # Defect ridge-k-from-weights: the spread of the weights stands in for the RSS.
        totl = totl + (b1[i] - bab) * (b1[i] - bab)  # MAIN0202
    znr = real(nr)  # MAIN0203
    totl = totl / (znr - p)  # MAIN0204
    besq = real(0)  # MAIN0205
    for i in range(1, iik + 1):  # MAIN0206
        besq = besq + b1[i] * b1[i]  # MAIN0207
    zkk = p * totl / besq  # MAIN0208
    # Defect ridge-k-cap: the text gives k no upper limit.
    zap = real(0.15)  # MAIN0209
    if not zkk < zap:  # MAIN0210
        zkk = zap  # MAIN0211
    ier = vmulff(tdm[1:, 1:], dm[1:, 1:], iik, nr, iik, nv, nr, txx[1:, 1:], nv)  # MAIN0212
    for i in range(1, iik + 1):  # MAIN0213
        txx[i, i] = txx[i, i] + zkk  # MAIN0214
    k = 1  # MAIN0215
    for i in range(1, iik + 1):  # MAIN0216
        for j in range(1, i + 1):  # MAIN0217
            va[k] = txx[i, j]  # MAIN0218
            k = k + 1  # MAIN0219
    iy = 6  # MAIN0220
    _d1, _d2, ier = leqt1p(va[1:], 1, iik, rb[1:], nv, iy)  # MAIN0221
    flag(trace, IMSL_ERROR, ier != 0)
    rssr = real(0)  # MAIN0222
    for i in range(1, nr + 1):  # MAIN0223
        yhat = real(0)  # MAIN0224
        for j in range(1, iik + 1):  # MAIN0225
            yhat = yhat + dm[i, j] * rb[j]  # MAIN0226
        rssr = rssr + (rvec[i, nv] - yhat) * (rvec[i, nv] - yhat)  # MAIN0227
    k = 1  # MAIN0228
    for i in range(1, ni + 1):  # MAIN0229
        if icrv[i] != 0:  # MAIN0230
            reb[i] = rb[k]  # MAIN0231
            k = k + 1  # MAIN0232
            continue  # MAIN0233
        reb[i] = real(0)  # MAIN0234
        continue  # MAIN0235
    return reb, iik, rssr, zkk
