"""MAIN's storage. Arrays count from 1, as in Fortran: slot 0 of each axis is never used."""

from typing import Any, NamedTuple

import numpy as np

from imsl_shims.jit import compiled
from imsl_shims.kinds import Integers, Reals, real

# A NumPy record, whose fields both plain Python and numba reach as attributes.
Record = Any

_COUNTERS = """
    arssf amse acost acvc amsc facos qif fif   arssr armse arcost arcvc armsc racos qir rir
    abrss abmse abcost abcvc abmsc bacos qib cib   abrsy abmsy abcosy abcvy qiy aib   nor
"""
COUNTERS = np.dtype([(name, real) for name in _COUNTERS.split()])
# The Bayesian choices outlive a sample, which shows when a search finds nothing.
CHOICES = np.dtype(
    [("eb", real, 12), ("ikp", int), ("brss", real), ("ee", real, 12), ("jkp", int), ("grss", real)]
)


class Sizes(NamedTuple):
    nr: int
    ni: int
    nv: int
    n1: int
    n2: int


def record(fields: np.dtype[np.void]) -> Record:
    """np.record would do, but reaching its fields is slow."""
    attributes = {name: _attribute(name) for name in fields.names or ()}
    kind = type("Record", (np.void,), attributes)
    return np.zeros(1, np.dtype((kind, fields)))[0]


def _attribute(name: str) -> property:
    return property(lambda self: self[name], lambda self, value: self.__setitem__(name, value))


@compiled
def vector(length: int) -> Reals:
    return np.zeros(length + 1, real)


@compiled
def integers(length: int) -> Integers:
    return np.zeros(length + 1, np.int64)


@compiled
def matrix(rows: int, columns: int) -> Reals:
    return np.zeros((rows + 1, columns + 1), real)
