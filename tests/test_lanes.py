"""Compiled lanes and plain ones have the same operators, and the same results from them."""

import numba
import numpy as np
import pytest

from baskin77.engine.rules import compiled_arrays, compiled_lanes, plain_lanes


def every_operator(lanes, as_lanes):
    where, anywhere, spread = lanes.where, lanes.anywhere, lanes.spread
    sqrt, log, exp, lgamma = lanes.sqrt, lanes.log, lanes.exp, lanes.lgamma

    minimum, maximum = lanes.minimum, lanes.maximum

    def fill(numbers, results):
        a, b, out = as_lanes(numbers)[0], as_lanes(numbers)[1], as_lanes(results)
        out[0], out[1], out[2], out[3] = a + b - 1, 2 * a / b, -a, +a
        out[4], out[5], out[6], out[7] = abs(a), a**2, b**a, 2**a
        out[8], out[9], out[10], out[11] = sqrt(b), log(b), exp(a), lgamma(b)
        out[12] = where(a < b, 1, 0) + where(a <= b, 2, 0) + where(a == b, 4, 0)
        out[13] = where(a > b, 1, 0) + where(a >= b, 2, 0) + where(a != b, 4, 0)
        out[14] = where(~(a < 0) & (b >= 2) | (a == 1), a, b) + where((a > 0) ^ (b > 1), 9, 0)
        c = a
        c += 1
        c *= b
        c -= a
        c /= 2
        c **= 2
        out[15], out[16] = c, a
        out[18], out[19] = minimum(a, b), maximum(a, 2)
        out[17] = spread(anywhere(a > 2)) + 2 * spread(anywhere(a > 99))

    return fill


@pytest.mark.skipif(numba.config.DISABLE_JIT, reason="it compiles")
def test_compiled_lanes_have_the_operators_of_plain_ones():
    numbers = np.array([np.resize(v, plain_lanes.WIDTH) for v in ([-1, 1, np.nan, 2, 3], [1, 2.0])])
    plain, compiled = np.zeros((2, 20, plain_lanes.WIDTH))
    every_operator(plain_lanes, plain_lanes.as_lanes)(numbers, plain)
    numba.njit(every_operator(compiled_lanes, compiled_arrays.as_lanes))(numbers, compiled)
    assert compiled == pytest.approx(plain, nan_ok=True)
    assert plain[16] == pytest.approx(numbers[0], nan_ok=True)  # += made a new value
