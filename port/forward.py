"""MAIN 0111-0128: forward selection."""

from imsl_shims import rlstep
from imsl_shims.jit import compiled
from imsl_shims.kinds import Reals, real
from port.host import IMSL_ERROR, Trace, flag, keep, keep_fit
from port.mess import mess
from port.storage import Record, Sizes, integers, vector


@compiled
def forward_selection(
    sizes: Sizes,
    vas: Reals,
    rssal: real,
    beta: Reals,
    sigm: Reals,
    r: real,
    raa: Reals,
    s: Record,
    trace: Trace,
) -> None:
    nr, ni, _, n1, n2 = sizes
    iih, fb = integers(11), vector(11)
    iih[1] = 0  # MAIN0111
    iopt = 0  # MAIN0112
    # Defect forward-removes: rlstep can also remove, at .50.
    # Defect forward-df: its F tests do not keep the text's n - 2.
    iopt, ier = rlstep(vas[1:], ni, nr, real(0.05), real(0.50), iih[1:], fb[1:], iopt)  # MAIN0113
    flag(trace, IMSL_ERROR, ier != 0)
    rssfw = vas[n2]  # MAIN0114
    ip = 0  # MAIN0115
    for i in range(1, ni + 1):  # MAIN0116
        ip = ip + iih[i] + 1  # MAIN0117
    kp = ip // 2  # MAIN0118
    keep_fit(trace, iih, -1, fb, kp, rssfw)
    rssfw, zmse, cost, cvc, zmsc, fcos = mess(  # MAIN0119
        beta, fb, rssal, rssfw, kp, ni, n1, n2, sigm, r, nr, raa
    )
    keep(trace, (rssfw, zmse, cost, fcos, cvc, zmsc))
    qp = real(kp)  # MAIN0120
    s.qif = s.qif + qp  # MAIN0121
    s.fif = s.fif + qp * qp  # MAIN0122
    s.arssf = s.arssf + rssfw  # MAIN0123
    s.amse = s.amse + zmse  # MAIN0124
    s.acost = s.acost + cost  # MAIN0125
    s.acvc = s.acvc + cvc  # MAIN0126
    s.amsc = s.amsc + zmsc  # MAIN0127
    s.facos = s.facos + fcos  # MAIN0128
