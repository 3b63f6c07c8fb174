"""The corrected study under each reading of his text, and what an interval says about a lead."""

import functools
import itertools
from collections.abc import Iterable
from enum import StrEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from baskin77.arrays import Matrix
from baskin77.inference.long_run import Estimate, Scores
from baskin77.inference.studies import READINGS
from baskin77.study.design import POPULATIONS, SIZES

HIGHER_IS_BETTER = {"i1": 1, "i2": 1, "mse": -1}
RIVALS = ("forward", "bayes1", "bayes2")
FORWARD_FITS = {"n-p-1": "forward", "n-2": "forward n-2"}
# Each is a reading of ridge and one of forward's degrees of freedom. The first is his program's.
TEXT_READINGS = list(itertools.product(READINGS, FORWARD_FITS))
_FITS_BY_READING = {
    "ridge": [ridge for ridge, _ in TEXT_READINGS],
    "forward": [FORWARD_FITS[df] for _, df in TEXT_READINGS],
}


class Verdict(StrEnum):
    YES = "yes"
    NO = "no"
    DEPENDS = "depends on reading"
    UNDECIDED = "undecided"


Sides = NDArray[np.int_]  # 1 for an interval above zero, -1 for one below, 0 for one that covers it
BY_SIDE = {1: Verdict.YES, -1: Verdict.NO, 0: Verdict.UNDECIDED}


def sides(low: Matrix, high: Matrix) -> Sides:
    return (low > 0).astype(int) - (high < 0)


def verdict(by_reading: Sides) -> Verdict:
    least, most = by_reading.min(), by_reading.max()
    return BY_SIDE[least] if least == most else Verdict.DEPENDS


@functools.cache
def conditions(term: str) -> tuple[list[int], list[int]]:
    """The populations and sizes that a term such as "100", "H" or "25 M3" names."""
    words = set(term.split())
    sizes = [j for j, n in enumerate(SIZES) if str(n) in words]
    populations = [i for i, name in enumerate(POPULATIONS) if words & {name, name[0]}]
    if len(words) != bool(sizes) + bool(populations):
        raise ValueError(f"the scope {term!r} must name a size, a level or population, or both")
    return populations or list(range(len(POPULATIONS))), sizes or list(range(len(SIZES)))


def within(values: Matrix, term: str) -> Matrix:
    populations, sizes = conditions(term)
    return values[..., populations[0] : populations[-1] + 1, sizes[0] : sizes[-1] + 1]


def under_each_reading(scores: Scores) -> Scores:
    """With an axis of readings before population and size. Its length is 1 where none matters."""

    @functools.cache
    def values(method: str, metric: str) -> Matrix:
        fits = _FITS_BY_READING.get(method, [method])
        return np.stack([scores(fit, metric) for fit in fits], axis=-3)

    return values


def gain(scores: Scores, method: str, rival: str, metric: str) -> Matrix:
    """Positive where the method is better than its rival."""
    return HIGHER_IS_BETTER[metric] * (scores(method, metric) - scores(rival, metric))


def mean_gain(scores: Scores, method: str, rival: str, metric: str) -> Matrix:
    """Over the populations. A product with their shares is several times as fast as a mean."""
    shares = np.full(len(POPULATIONS), 1 / len(POPULATIONS))
    gap = shares @ scores(method, metric) - shares @ scores(rival, metric)
    return HIGHER_IS_BETTER[metric] * gap


def least(leads: Iterable[Estimate]) -> Estimate:
    """The lead over the closest rival: above zero if every lead is, and below it if any is."""
    return Estimate._make(functools.reduce(np.minimum, part) for part in zip(*leads, strict=True))


def over_readings(lead: Estimate) -> dict[str, Any]:
    """The columns that sum up a lead which has one value for each reading."""
    return {
        "low": lead.low[0],
        "high": lead.high[0],
        "readings_low": lead.value.min(),
        "readings_high": lead.value.max(),
        "outer_low": lead.low.min(),
        "outer_high": lead.high.max(),
        "verdict": verdict(sides(lead.low, lead.high)),
    }
