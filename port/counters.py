"""MAIN 0020-0051: set up all the counters."""

from imsl_shims.kinds import real
from port.storage import Record


def zero_counters(s: Record) -> None:
    # Defect no-standard-errors: no score's square is summed.
    s.arssf = real(0)  # MAIN0020
    s.arssr = real(0)  # MAIN0021
    s.amse = real(0)  # MAIN0022
    s.acvc = real(0)  # MAIN0023
    s.amsc = real(0)  # MAIN0024
    s.acost = real(0)  # MAIN0025
    s.armse = real(0)  # MAIN0026
    s.arcvc = real(0)  # MAIN0027
    s.armsc = real(0)  # MAIN0028
    s.abrss = real(0)  # MAIN0029
    s.abmse = real(0)  # MAIN0030
    s.abcost = real(0)  # MAIN0031
    s.abcvc = real(0)  # MAIN0032
    s.abmsc = real(0)  # MAIN0033
    s.abrsy = real(0)  # MAIN0034
    s.abmsy = real(0)  # MAIN0035
    s.abcosy = real(0)  # MAIN0036
    s.abcvy = real(0)  # MAIN0037
    s.abmsy = real(0)  # MAIN0038
    s.arcost = real(0)  # MAIN0039
    s.nor = real(0)  # MAIN0040
    s.facos = real(0)  # MAIN0041
    s.racos = real(0)  # MAIN0042
    # Defect bacos-unused: nothing is ever added to it.
    s.bacos = real(0)  # MAIN0043
    s.qif = real(0)  # MAIN0044
    s.qir = real(0)  # MAIN0045
    s.qiy = real(0)  # MAIN0046
    s.qib = real(0)  # MAIN0047
    s.fif = real(0)  # MAIN0048
    s.rir = real(0)  # MAIN0049
    s.cib = real(0)  # MAIN0050
    s.aib = real(0)  # MAIN0051
