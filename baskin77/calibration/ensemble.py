"""Many sets of populations that fit the N = 50 tables, and one set at their centre."""

from collections.abc import Sequence

import numpy as np

from baskin77.calibration.fit import AS_PROGRAMMED, FINE, fit
from baskin77.calibration.model import Model
from baskin77.engine.workers import in_order
from baskin77.populations import Population
from baskin77.study import POPULATIONS, SIZES


def central_set(members: Sequence[list[Population]], key: tuple[int, ...]) -> list[Population]:
    """The set fitted to the members' mean expected tables. It reads no printed cell."""
    model = Model(AS_PROGRAMMED, SIZES, FINE, (*key, 0))
    expected = np.mean([list(in_order(model.cells, member, None)) for member in members], axis=0)
    tables = expected.reshape(len(POPULATIONS), len(SIZES), -1)
    return fit(POPULATIONS, SIZES, tables, (*key, 1)).populations
