"""The card reader, the line printer and the trace. Nothing here is Baskin's."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from imsl_shims.jit import compiled
from imsl_shims.kinds import Integers, Reals, real
from port import formats

# Bits of a sample's status
EMPTY_RIDGE, NEGATIVE_RSS, IMSL_ERROR = 1, 2, 4


class Trace(NamedTuple):
    tape: Reals
    kept: Integers  # one element: how much of the tape is used
    statuses: NDArray[np.int32]
    samples: Integers  # one element: how many are finished


class Host:
    def __init__(self, cards: list[str], npop: int, nun: int, tape: Reals) -> None:
        self.cards = iter(cards)
        self.paper: list[str] = []
        self.averages = np.zeros((npop, 26), real)
        self.trace = Trace(tape, np.array([0]), np.zeros(npop * nun, np.int32), np.array([0]))

    def read(self, form: str, into: Reals) -> None:
        values: list[float] = []
        while len(values) < len(into):
            values += formats.read(form, next(self.cards))
        into[:] = values

    def write(self, form: str, *values: float | real) -> None:
        self.paper.append(formats.write(form, np.array(values).tolist()))


@compiled
def keep(trace: Trace, values: tuple[real, ...] | Reals) -> None:
    """Append values to the trace, if they fit. A full tape starts again at its beginning."""
    if trace.kept[0] == len(trace.tape):
        trace.kept[0] = 0
    start = trace.kept[0]
    if start + len(values) <= len(trace.tape):
        for i in range(len(values)):
            trace.tape[start + i] = values[i]
        trace.kept[0] += len(values)


@compiled
def keep_columns(trace: Trace, array: Reals) -> None:
    for j in range(1, array.shape[1]):
        keep(trace, array[1:, j])


@compiled
def keep_fit(
    trace: Trace, marks: Integers | Reals, out: int, weights: Reals, kp: int, rss: real
) -> None:
    """A predictor is in the subset unless its mark is `out`."""
    for i in range(1, 11):
        keep(trace, (real(marks[i] != out),))
    keep(trace, weights[1:11])
    keep(trace, (real(kp),))
    keep(trace, (rss,))


@compiled
def flag(trace: Trace, bit: int, raised: bool) -> None:
    if raised:
        trace.statuses[trace.samples[0]] |= bit
