"""GGNRM and GGNRM1: multivariate normal rows. This is not the stream that ran in 1977."""

import math

from imsl_shims.jit import compiled, inlined
from imsl_shims.kinds import Reals, double, real
from imsl_shims.linear import factor, packed

_TWO31 = 2147483648
_MODULUS = 2147483647

# The coefficients of Wichura's algorithm AS 241: (numerator, denominator), highest power first.
_CENTRE = (
    (2.5090809287301226727e3, 5.2264952788528545610e3),
    (3.3430575583588128105e4, 2.8729085735721942674e4),
    (6.7265770927008700853e4, 3.9307895800092710610e4),
    (4.5921953931549871457e4, 2.1213794301586595867e4),
    (1.3731693765509461125e4, 5.3941960214247511077e3),
    (1.9715909503065514427e3, 6.8718700749205790830e2),
    (1.3314166789178437745e2, 4.2313330701600911252e1),
    (3.3871328727963666080e0, 1.0),
)
_TAIL = (
    (7.74545014278341407640e-4, 1.05075007164441684324e-9),
    (2.27238449892691845833e-2, 5.47593808499534494600e-4),
    (2.41780725177450611770e-1, 1.51986665636164571966e-2),
    (1.27045825245236838258e0, 1.48103976427480074590e-1),
    (3.64784832476320460504e0, 6.89767334985100004550e-1),
    (5.76949722146069140550e0, 1.67638483018380384940e0),
    (4.63033784615654529590e0, 2.05319162663775882187e0),
    (1.42343711074968357734e0, 1.0),
)


@inlined
def _ratio(coefficients: tuple[tuple[float, float], ...], x: float) -> float:
    top, bottom = coefficients[0]
    for above, below in coefficients[1:]:
        top = top * x + above
        bottom = bottom * x + below
    return top / bottom


@inlined
def quantile(u: float) -> float:
    """The normal quantile of a `u` at least 2**-31 from 0 and 1, short of AS 241's far tail."""
    q = u - 0.5
    if abs(q) <= 0.425:
        return q * _ratio(_CENTRE, 0.180625 - q * q)
    return math.copysign(_ratio(_TAIL, math.sqrt(-math.log(0.5 - abs(q))) - 1.6), q)


@compiled
def ggnrm(
    seed: float, nr: int, k: int, sigma: Reals, ir: int, rvec: Reals, wkvec: Reals
) -> tuple[float, int]:
    """Factor a covariance matrix, then draw as `ggnrm1` does. Returns the new seed and ier.

    sigma  packed covariance of order k; becomes its Cholesky factor; ier is 129 if it has none
    """
    ier = factor(sigma, k)[2]
    if ier != 0:
        return seed, ier
    for i in range(k):
        sigma[packed(i, i)] = real(1) / sigma[packed(i, i)]
    return ggnrm1(seed, nr, k, sigma, ir, rvec, wkvec)


@compiled
def ggnrm1(
    seed: float, nr: int, k: int, sigma: Reals, ir: int, rvec: Reals, wkvec: Reals
) -> tuple[float, int]:
    """Draw normal vectors. Returns the new seed and ier.

    seed   a fraction; floor(seed * 2**31) is the state; ier is 130 unless it is 1 ... 2**31 - 2
    sigma  the factor that `ggnrm` left; read only
    ir     the row dimension of rvec; ignored, since an array knows its own
    rvec   receives nr rows of length k
    wkvec  work space of length k
    """
    if not 1 <= seed * _TWO31 < _MODULUS:
        return seed, 130
    state = int(seed * _TWO31)
    for row in range(nr):
        for i in range(k):
            state = 16807 * state % _MODULUS
            wkvec[i] = real(quantile(state / _TWO31))
        for i in range(k):
            total = double(0)
            for j in range(i + 1):
                total = total + double(sigma[packed(i, j)]) * double(wkvec[j])
            rvec[row, i] = real(total)
    return state / _TWO31, 0
