"""What IBM's System/360 arithmetic changes: the study on the port, with another `real`.

His machine kept six hexadecimal digits and truncated, where IEEE keeps 24 bits and rounds. This
runs both on the same samples. Square roots and constants are truncated too, and double precision
stays IEEE. It needs gfortran, for the IEEE side, and runs in plain Python: about 12 minutes,
unless an argument gives fewer samples than 200.
"""

import math
import os
import sys
import types
from typing import Any

import numpy as np


def truncated(x: float, digits: int = 6, scale: float | None = None) -> float:
    """x, cut toward zero at that many hexadecimal digits of `scale`, or of itself."""
    exponent = -(-math.frexp(scale or x)[1] // 4)
    return x - math.fmod(x, 16.0 ** (exponent - digits))


class Hex(float):
    """A short System/360 number. Products of two are exact in double, so are cut only once."""

    def __new__(cls, x: Any) -> "Hex":
        return float.__new__(cls, truncated(float(x)))

    def __add__(self, other: float) -> "Hex":
        x, y = float(self), float(other)
        larger = max(abs(x), abs(y))  # the smaller is aligned to it, with one guard digit
        return Hex(truncated(x, 7, larger) + truncated(y, 7, larger))

    def __sub__(self, other: float) -> "Hex":
        return self + -other

    def __mul__(self, other: float) -> "Hex":
        return Hex(float(self) * float(other))

    def __truediv__(self, other: float) -> "Hex":
        return Hex(float(self) / float(other) if other else math.nan)

    __radd__, __rmul__ = __add__, __mul__

    def __rsub__(self, other: float) -> "Hex":
        return Hex(other) - self

    def __array_ufunc__(self, function: np.ufunc, _: str, *operands: Any) -> Any:
        result = function(*map(float, operands))
        return Hex(result) if function is np.sqrt else result


def main(samples: int = 200) -> None:
    os.environ["NUMBA_DISABLE_JIT"] = "1"
    kinds = sys.modules["imsl_shims.kinds"] = types.ModuleType("kinds")
    vars(kinds).update(real=Hex, double=np.float64, Reals=np.ndarray, Integers=np.ndarray)

    import legacy
    import port
    from baskin77.programs.job import Job
    from baskin77.programs.run import load_cards
    from baskin77.study.design import CELLS, DECIMALS, METHODS, SIZES

    class HexHost(port.Host):
        def read(self, form: str, into: np.ndarray) -> None:
            super().read(form, into)
            into[:] = [Hex(value) for value in into]

    vars(port)["Host"] = HexHost
    unit = np.array([10.0 ** -DECIMALS[metric] for _, metric in CELLS])
    for n in SIZES:
        job = Job(load_cards(None)[1], n, samples)
        ieee, ibm = job.run(legacy.run), job.run(port.run)
        subsets = np.array([ieee.trace[m]["subset"] != ibm.trace[m]["subset"] for m in METHODS])
        before, after = (np.round(run.averages.astype(float) / unit) for run in (ieee, ibm))
        print(
            f"N = {n}: {subsets.any(-1).sum()} of {subsets[..., 0].size:,} subsets change, and "
            f"{(before != after).sum()} of {before.size} printed cells, by at most "
            f"{np.abs(after - before).max():.0f} in the last digit",
            flush=True,
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
