"""Is one method above another, corrected? One rule answers for the headline and for every claim.

It is asked under each reading of his text, and each way of summarising over the populations. The
answer is yes only if every 95% interval says so.
"""

import functools
from collections.abc import Iterable
from enum import StrEnum

import numpy as np
from numpy.typing import NDArray

from baskin77.arrays import Matrix
from baskin77.inference.long_run import Estimate, Scores
from baskin77.inference.studies import READINGS
from baskin77.study.design import POPULATIONS, SIZES

HIGHER_IS_BETTER = {"i1": 1, "i2": 1, "mse": -1}
RIVALS = ("forward", "bayes1", "bayes2")
# The readings of his text. Arrays over them are by reading of ridge, and then of forward.
READ_AS = {"ridge": list(READINGS), "forward": ["forward", "forward n-2"]}
SUMMARIES = ("mean", "median", "mean of ratios")  # and then the mean without each population
_FIRST = ("ridge", "bayes1", "bayes2", "forward")  # so that a ratio has one base, however asked


class Verdict(StrEnum):
    YES = "yes"
    NO = "no"
    DEPENDS = "depends on reading"
    UNDECIDED = "undecided"


# By reading of ridge, of forward, and summary: 1 for yes, -1 for no, 0 for too close to call
Sides = NDArray[np.int_]


def above_zero(low: Matrix, high: Matrix) -> Sides:
    return (low > 0).astype(int) - (high < 0)


def all_of(parts: Iterable[Sides]) -> Sides:
    return functools.reduce(np.minimum, parts)


def verdict(*readings: Sides) -> Verdict:
    found = {side for sides in readings for side in np.unique(sides).tolist()}
    if found in ({1}, {-1}):
        return Verdict.YES if 1 in found else Verdict.NO
    return Verdict.DEPENDS if found >= {1, -1} else Verdict.UNDECIDED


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


def summarised(a: Matrix, b: Matrix) -> Matrix:
    """The gap between arrays that end in population and size, by summary on the last axis."""
    gaps = (a - b).mean(axis=-1)
    count, total, ordered = gaps.shape[-1], gaps.sum(axis=-1, keepdims=True), np.sort(gaps)
    median = (ordered[..., [(count - 1) // 2]] + ordered[..., [count // 2]]) / 2
    ratios = 100 * (a / b - 1).mean(axis=(-2, -1))[..., None]
    left_out = [(total - gaps) / (count - 1)] if count > 1 else []
    return np.concatenate([total / count, median, ratios, *left_out], axis=-1)


class Corrected:
    """The corrected study under every reading."""

    def __init__(self, scores: Scores) -> None:
        self.scores = scores
        self.judged: dict[str, Sides] = {}  # by claim
        self.values, self.gaps = functools.cache(self._values), functools.cache(self._gaps)

    def _values(self, method: str, metric: str, term: str = "") -> Matrix:
        """By alternative, reading of ridge, reading of forward, population and size."""
        each = [within(self.scores(fit, metric), term) for fit in READ_AS.get(method, [method])]
        return np.expand_dims(np.stack(each, axis=1), 1 if method == "forward" else 2)

    def above(self, method: str, rival: str, metric: str, term: str) -> Sides:
        if _FIRST.index(rival) < _FIRST.index(method):
            return -self.above(rival, method, metric, term)
        gaps = self.gaps(method, rival, metric, term)
        # Leaving out a population that is outside the scope leaves the mean.
        order, populations = np.zeros(len(SUMMARIES) + len(POPULATIONS), int), conditions(term)[0]
        own = [*range(len(SUMMARIES)), *(len(SUMMARIES) + i for i in populations)]
        order[own[: gaps.low.shape[-1]]] = range(gaps.low.shape[-1])
        return above_zero(gaps.low, gaps.high)[..., order]

    def _gaps(self, method: str, rival: str, metric: str, term: str) -> Estimate:
        return Estimate.of(summarised(*(self.values(m, metric, term) for m in (method, rival))))
