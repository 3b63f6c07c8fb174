"""MAIN 0076-0080 and 0304-0306: draw a population's samples and pass each through the methods."""

from imsl_shims import ggnrm, ggnrm1
from imsl_shims.jit import entry_point
from imsl_shims.kinds import Reals, real
from port.bayes import bayes_regression
from port.forward import forward_selection
from port.host import Trace
from port.least_squares import cross_products, least_squares
from port.population import population_weights
from port.ridge import ridge_regression
from port.storage import Record, Sizes, matrix, vector


@entry_point
def run_samples(
    seed: float, nun: int, sizes: Sizes, sigm: Reals, s: Record, best: Record, trace: Trace
) -> tuple[real, int]:
    """Returns the population's R squared, and an IMSL error code if it cannot be sampled."""
    nr, _, nv, _, n2 = sizes
    sgmxx1, rvec, wkvec = vector(66), matrix(nr, 11), vector(11)
    beta, r, ier = population_weights(sizes, sigm)
    if ier != 0:
        return r, ier
    for i in range(1, n2 + 1):  # MAIN0076
        sgmxx1[i] = sigm[i]  # MAIN0077
    seed, ier2 = ggnrm(seed, nr, nv, sgmxx1[1:], nr, rvec[1:, 1:], wkvec[1:])  # MAIN0078
    if ier2 != 0:
        return r, ier2
    label = 1  # MAIN0079
    while True:
        if label == 2:
            seed, ier2 = ggnrm1(seed, nr, nv, sgmxx1[1:], nr, rvec[1:, 1:], wkvec[1:])  # MAIN0080
        raa, c, va, vas = cross_products(sizes, rvec, trace)
        ebeta, rssal = least_squares(sizes, va, trace)
        forward_selection(sizes, vas, rssal, beta, sigm, r, raa, s, trace)
        ridge_regression(sizes, rvec, ebeta, rssal, beta, sigm, r, raa, s, trace)
        bayes_regression(sizes, c, rssal, beta, sigm, r, raa, s, best, trace)
        s.nor = s.nor + real(1)  # MAIN0304
        trace.samples[0] += 1
        if s.nor >= nun:  # MAIN0305
            return r, 0
        if s.nor >= 1:  # MAIN0306
            label = 2
