"""MAIN 0243-0303: search all subsets for the least of each of Lindley's two costs."""

import numpy as np

from imsl_shims.jit import compiled
from imsl_shims.kinds import Reals, real
from port.host import NEGATIVE_RSS, Trace, flag, keep, keep_fit
from port.mess import mess
from port.semi import semi
from port.storage import Record, Sizes, integers


@compiled
def bayes_regression(
    sizes: Sizes,
    c: Reals,
    rssal: real,
    beta: Reals,
    sigm: Reals,
    r: real,
    raa: Reals,
    s: Record,
    best: Record,
    trace: Trace,
) -> None:
    nr, ni, _, n1, n2 = sizes
    search(sizes, c, rssal, best)
    flag(trace, NEGATIVE_RSS, bool(rssal < 0))
    keep_fit(trace, best.eb, 0, best.eb, best.ikp, best.brss)
    # With [:], numba uses the mess that it has compiled for plain arrays.
    best.brss, bmse, bcost, bcvc, bmsc, bcos = mess(  # MAIN0286
        beta, best.eb[:], rssal, best.brss, best.ikp, ni, n1, n2, sigm, r, nr, raa
    )
    keep(trace, (best.brss, bmse, bcost, bcos, bcvc, bmsc))
    s.abrss = s.abrss + best.brss  # MAIN0287
    s.abmse = s.abmse + bmse  # MAIN0288
    s.abcost = s.abcost + bcost  # MAIN0289
    s.abcvc = s.abcvc + bcvc  # MAIN0290
    s.abmsc = s.abmsc + bmsc  # MAIN0291
    pikp = real(best.ikp)  # MAIN0292
    s.qib = s.qib + pikp  # MAIN0293
    s.cib = s.cib + pikp * pikp  # MAIN0294
    keep_fit(trace, best.ee, 0, best.ee, best.jkp, best.grss)
    # Defect bayes2-alias: bms2 receives both zmse and zmsc, and is added to abmsy twice.
    best.grss, bms2, bcost, bcv2, bms2, bcos2 = mess(  # MAIN0295
        beta, best.ee[:], rssal, best.grss, best.jkp, ni, n1, n2, sigm, r, nr, raa
    )
    keep(trace, (best.grss, bms2, bcost, bcos2, bcv2, bms2))
    s.abrsy = s.abrsy + best.grss  # MAIN0296
    s.abmsy = s.abmsy + bms2  # MAIN0297
    s.abcosy = s.abcosy + bcos2  # MAIN0298
    s.abcvy = s.abcvy + bcv2  # MAIN0299
    s.abmsy = s.abmsy + bms2  # MAIN0300
    pkp = real(best.jkp)  # MAIN0301
    s.qiy = s.qiy + pkp  # MAIN0302
    s.aib = s.aib + pkp * pkp  # MAIN0303


@compiled
def search(sizes: Sizes, c: Reals, rssal: real, best: Record) -> None:
    _, ni, nv, _, _ = sizes
    ind = integers(11)
    # Our rssal, unlike his, can round below 0. No tv1 is then the least, and eb, ikp and brss
    # stay as the last sample left them.
    srs = np.sqrt(rssal)  # MAIN0243
    cia = rssal / real(3)  # MAIN0244
    zk = real(ni)  # MAIN0245
    k = ni  # MAIN0246
    tv = real(1000000)  # MAIN0247
    tv3 = real(1000000)  # MAIN0248
    ind[1] = 0  # MAIN0249
    m = 1  # MAIN0250
    label = 401
    while True:
        if label == 401:
            # Defect no-empty-subset: the search starts at one predictor.
            m = m + 1  # MAIN0251
            ind[m] = ind[m - 1] + 1  # MAIN0252
        i1 = ind[m - 1] + 1  # MAIN0253
        i2 = ind[m] + 1  # MAIN0254
        i3 = ind[m]  # MAIN0255
        kp = k + 1  # MAIN0256
        m1 = m - 1  # MAIN0257
        iq = 2  # MAIN0258
        semi(i1, i2, i3, c, kp, ind, iq, m1)  # MAIN0259
        rssca = c[i2, nv, nv]  # MAIN0260
        zp = real(m - 1)  # MAIN0261
        tv1 = rssca + (zp / zk) * srs  # MAIN0262
        if tv1 - tv < 0:  # MAIN0263
            for i in range(1, ni + 1):  # MAIN0264
                best.eb[i] = real(0)  # MAIN0265
            for l in range(2, m + 1):  # MAIN0266
                j = ind[l]  # MAIN0267
                best.eb[j] = c[i2, j, kp]  # MAIN0268
            best.ikp = int(zp)  # MAIN0269
            best.brss = rssca  # MAIN0270
            tv = tv1  # MAIN0271
        tv2 = rssca + (zp / zk) * cia  # MAIN0272
        if tv2 - tv3 < 0:  # MAIN0273
            for i in range(1, ni + 1):  # MAIN0274
                best.ee[i] = real(0)  # MAIN0275
            for l in range(2, m + 1):  # MAIN0276
                j = ind[l]  # MAIN0277
                best.ee[j] = c[i2, j, kp]  # MAIN0278
            best.jkp = int(zp)  # MAIN0279
            best.grss = rssca  # MAIN0280
            tv3 = tv2  # MAIN0281
        if ind[m] < k:  # MAIN0282
            label = 401
            continue
        m = m - 1  # MAIN0283
        ind[m] = ind[m] + 1  # MAIN0284
        if m > 1:  # MAIN0285
            label = 402
            continue
        return
