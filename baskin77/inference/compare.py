"""Sets tables beside whole replays of the 1977 design."""

from typing import NamedTuple

import numpy as np

from baskin77.arrays import Matrix
from baskin77.study.cells import UNITS, rounded
from baskin77.study.design import FITTED_N, SIZES

BAND = 1.96
FITTED = [SIZES.index(FITTED_N)]
UNFITTED = [i for i, n in enumerate(SIZES) if n != FITTED_N]


class Yardstick(NamedTuple):
    """Each by population, size and cell."""

    expected: Matrix
    error: Matrix  # of one run: Monte Carlo error and rounding

    @classmethod
    def of(cls, replays: Matrix) -> "Yardstick":
        return cls(replays.mean(axis=0), np.sqrt(replays.var(axis=0, ddof=1) + UNITS**2 / 12))

    def z(self, tables: Matrix) -> Matrix:
        return (rounded(tables) - self.expected) / self.error


def measures(z: Matrix) -> dict[str, Matrix]:
    """Overall measures of the z-scores on the last axis."""
    return {
        "inside": (abs(z) <= BAND).mean(axis=-1),
        "rms_z": np.sqrt((z**2).mean(axis=-1)),
        "largest_z": abs(z).max(axis=-1),
    }
