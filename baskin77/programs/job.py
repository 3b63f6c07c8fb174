"""One run of the 1977 program, and everything that it leaves behind."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from baskin77.study.design import LISTING_SEED, SAMPLES

# `legacy.run` or `port.run`
Program = Callable[..., tuple[str, NDArray[np.float32], NDArray[np.int32], int]]

# What each bit of a sample's status means
STATUSES = {
    1: "ridge kept no predictor, where the 1977 program divides by zero",
    2: "the full model's RSS rounded below zero, so Bayesian 1 reused the last sample's subset",
    4: "an IMSL routine returned an error code, which the 1977 program ignores",
}

SCORES = ("predictors", "rss", "adj_r2", "mse", "cost1", "cost2", "w2", "d2")
_FIT = [("subset", "f4", 10), ("weights", "f4", 10), *((name, "f4") for name in SCORES)]


def trace_layout(n: int) -> np.dtype[np.void]:
    """What both programs record of a sample, by stage and variable, in the order they write it."""
    stages: list[Any] = [
        ("sample", [("columns", "f4", (11, n)), ("cross_products", "f4", 66)]),
        ("full", [("weights", "f4", 10), ("rss", "f4")]),
        ("forward", _FIT),
        ("ridge_trace", [("weights", "f4", (11, 10)), ("k", "f4")]),
        ("ridge", _FIT),
        ("bayes1", _FIT),
        ("bayes2", _FIT),
    ]
    return np.dtype(stages)


class Output(NamedTuple):
    printout: str
    averages: NDArray[np.float32]  # population by cell, in the order of study.CELLS
    statuses: NDArray[np.int32]  # population by sample
    stopped_at: int  # the population that could not be sampled, or 0
    trace: NDArray[np.void]  # population by sample


@dataclass(frozen=True)
class Job:
    cards: list[str]
    n: int
    samples: int = SAMPLES
    seed: float = LISTING_SEED

    def run(self, program: Program, trace: bool | Literal["last"] = True) -> Output:
        """Run, keeping the trace of every sample, of none, or of the last alone."""
        shape = len(self.cards) // 6, self.samples if trace else 0
        if trace == "last":
            shape = 1, 1
        records = np.zeros(shape, trace_layout(self.n))
        tape = records.reshape(-1).view(np.float32)
        printout, averages, statuses, stopped_at = program(
            self.cards, nr=self.n, nun=self.samples, seed=self.seed, tape=tape
        )
        return Output(printout, averages, statuses, stopped_at, records)
