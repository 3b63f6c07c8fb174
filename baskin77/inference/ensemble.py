"""Many sets of populations that fit the N = 50 tables, and one set at their centre."""

from collections.abc import Sequence

import numpy as np

from baskin77.engine.options import AS_PROGRAMMED
from baskin77.engine.workers import in_order
from baskin77.inference.fit import FINE, fit
from baskin77.inference.model import Model
from baskin77.study.design import POPULATIONS, SIZES
from baskin77.study.population import Population


def central_set(members: Sequence[list[Population]], key: tuple[int, ...]) -> list[Population]:
    """The set fitted to the members' mean expected tables. It reads no printed cell."""
    model = Model(AS_PROGRAMMED, SIZES, FINE, (*key, 0))
    expected = np.mean([list(in_order(model.cells, member, None)) for member in members], axis=0)
    tables = expected.reshape(len(POPULATIONS), len(SIZES), -1)
    return fit(POPULATIONS, SIZES, tables, (*key, 1)).populations
