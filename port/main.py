"""MAIN: the loop over populations. Its sections are the other modules."""

from imsl_shims.jit import plain
from port import samples
from port.averages import print_averages
from port.counters import zero_counters
from port.host import Host
from port.storage import CHOICES, COUNTERS, Sizes, record, vector

FORMAT_1000 = "(11F5.0)"
FORMAT_950 = "(10X,'SAMPLE SIZE IS',I4/)"
FORMAT_1001 = "(10X,'SIGM MATRIX'//6(10X,11(F5.3,1X)/))"


def main(npop: int, nrows: int, nsamp: int, seed0: float, host: Host, compiled: bool) -> int:
    """Returns the population that stopped the run, or 0."""
    run_samples = samples.run_samples if compiled else plain(samples.run_samples)
    sigm, s, best = vector(66), record(COUNTERS), record(CHOICES)
    for i6 in range(1, npop + 1):  # MAIN0010
        host.read(FORMAT_1000, sigm[1:])  # MAIN0011
        nun = nsamp  # MAIN0013
        # Defect shared-stream: every population gets the same numbers.
        seed = seed0  # MAIN0014
        nr = nrows  # MAIN0015
        ni = 10  # MAIN0016
        nv = 11  # MAIN0017
        n1 = (ni + 1) * ni // 2  # MAIN0018
        n2 = n1 + nv  # MAIN0019
        zero_counters(s)
        _aseed = seed  # MAIN0052
        host.write(FORMAT_950, nr)  # MAIN0053
        host.write(FORMAT_1001, *sigm[1 : n2 + 1])  # MAIN0055
        r, ier = run_samples(seed, nun, Sizes(nr, ni, nv, n1, n2), sigm, s, best, host.trace)
        if ier != 0:
            return i6
        host.averages[i6 - 1] = print_averages(s, sigm, n2, r, host)
        continue  # MAIN0350
    return 0  # MAIN0351
