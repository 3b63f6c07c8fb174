"""Fortran's number kinds. Every conversion is spelled out: NumPy and numba promote differently."""

import numpy as np
from numpy.typing import NDArray

real = np.float32
double = np.float64
Reals = NDArray[np.float32]
Integers = NDArray[np.int64]
