"""MAIN 0307-0349: average the counters and print them."""

from imsl_shims.kinds import Reals, real
from port.host import Host
from port.storage import Record

FORMAT_866 = "(/10X,'P FORW  RIDGE  BAYES1  BAYES2',/12X,F5.1,2X,F5.1,5X,F5.1,6X,F5.1//)"
_ROWS = "/14X,'FWD',3X,5(F9.3,1X)/14X,'RIDG',2X,5(F9.3,1X)/14X,'BAYES',1X,5(F9.3,1X))"
# Defect rss-headings: the RSS columns hold adjusted R squared.
FORMAT_2100 = "(20X,'      RSS       MSE      COST        I1        I2'" + _ROWS
FORMAT_2101 = "(20X,'      RSS       MSE     COST2        I1        I2'" + _ROWS


def print_averages(s: Record, sigm: Reals, n2: int, r: real, host: Host) -> list[real]:
    """Returns the 26 cells that the population gives to Tables 5-11."""
    znor = s.nor  # MAIN0307
    avrssf = s.arssf / znor  # MAIN0308
    avmse = s.amse / znor  # MAIN0309
    avcost = s.acost / znor  # MAIN0310
    avcvc = s.acvc / znor / r  # MAIN0311
    avmsc = s.amsc / znor  # MAIN0312
    avmsc = sigm[n2] * (real(1) - r) / avmsc  # MAIN0313
    avrssr = s.arssr / znor  # MAIN0314
    avrmse = s.armse / znor  # MAIN0315
    avrcos = s.arcost / znor  # MAIN0316
    avrcvc = s.arcvc / znor / r  # MAIN0317
    avrmsc = s.armsc / znor  # MAIN0318
    amscr = sigm[n2] * (real(1) - r) / avrmsc  # MAIN0319
    avbrss = s.abrss / znor  # MAIN0320
    avbmse = s.abmse / znor  # MAIN0321
    avbcos = s.abcost / znor  # MAIN0322
    avbcvc = s.abcvc / znor / r  # MAIN0323
    avbmsc = s.abmsc / znor  # MAIN0324
    amscb = sigm[n2] * (real(1) - r) / avbmsc  # MAIN0325
    yvbrss = s.abrsy / znor  # MAIN0326
    yvbmse = s.abmsy / znor  # MAIN0327
    yvbcos = s.abcosy / znor  # MAIN0328
    avbcvy = s.abcvy / znor / r  # MAIN0329
    yvbmsc = s.abmsy / znor  # MAIN0330
    ymscb = sigm[n2] * (real(1) - r) / yvbmsc  # MAIN0331
    fac = s.facos / znor  # MAIN0332
    rac = s.racos / znor  # MAIN0333
    _bac = s.bacos / znor  # MAIN0334
    fvar = s.qif / znor  # MAIN0335
    rvar = s.qir / znor  # MAIN0336
    bvar = s.qib / znor  # MAIN0337
    bvar2 = s.qiy / znor  # MAIN0338
    host.write(FORMAT_866, fvar, rvar, bvar, bvar2)  # MAIN0339
    sfif = s.fif / znor  # MAIN0340
    srir = s.rir / znor  # MAIN0341
    scib = s.cib / znor  # MAIN0342
    saib = s.aib / znor  # MAIN0343
    host.write(FORMAT_866, sfif, srir, scib, saib)  # MAIN0344
    # fmt: off
    host.write(FORMAT_2100, avrssf, avmse, avcost, avcvc, avmsc, avrssr, avrmse,  # MAIN0346
               avrcos, avrcvc, amscr, avbrss, avbmse, avbcos, avbcvc, amscb)
    host.write(FORMAT_2101, avrssf, avmse, fac, avcvc, avmsc, avrssr, avrmse, rac,  # MAIN0348
               avrcvc, amscr, yvbrss, yvbmse, yvbcos, avbcvy, ymscb)
    return [avrssf, avmse, avcost, fac, avcvc, avmsc, fvar,
            avrssr, avrmse, avrcos, rac, avrcvc, amscr, rvar,
            avbrss, avbmse, avbcos, avbcvc, amscb, bvar,
            yvbrss, yvbmse, yvbcos, avbcvy, ymscb, bvar2]
    # fmt: on
