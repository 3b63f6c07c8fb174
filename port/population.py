"""MAIN 0057-0075: the population's weights and its R squared."""

from imsl_shims import linv1p
from imsl_shims.jit import compiled
from imsl_shims.kinds import Reals, real
from port.storage import Sizes, matrix, vector


@compiled
def population_weights(sizes: Sizes, sigm: Reals) -> tuple[Reals, real, int]:
    _, ni, _, n1, _ = sizes
    sgmxx, va, isgxx, beta = vector(66), vector(66), matrix(11, 11), vector(11)
    for i in range(1, n1 + 1):  # MAIN0057
        sgmxx[i] = sigm[i]  # MAIN0058
    ki = 6  # MAIN0059
    # Defect unchecked-errors: he tests no ier, here or later. Only the host looks at it.
    _d1, _d2, ier = linv1p(sgmxx[1:], ni, va[1:], ki)  # MAIN0060
    k = 0  # MAIN0061
    for i in range(1, ni + 1):  # MAIN0062
        for j in range(1, i + 1):  # MAIN0063
            k = k + 1  # MAIN0064
            isgxx[i, j] = va[k]  # MAIN0065
            isgxx[j, i] = va[k]  # MAIN0066
    r = real(0)  # MAIN0067
    for i in range(1, ni + 1):  # MAIN0068
        beta[i] = real(0)  # MAIN0069
        for j in range(1, ni + 1):  # MAIN0070
            jd = j + n1  # MAIN0071
            beta[i] = beta[i] + sigm[jd] * isgxx[i, j]  # MAIN0072
    for i in range(1, ni + 1):  # MAIN0073
        ii = n1 + i  # MAIN0074
        r = r + sigm[ii] * beta[i]  # MAIN0075
    return beta, r, ier
