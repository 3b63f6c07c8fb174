"""What a user can vary in the study, and the kernel's rules that follow from it."""

import functools
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from scipy.special import betainccinv

from baskin77.arrays import Matrix
from baskin77.engine.rules.kernel import Rules
from baskin77.engine.rules.ridge import TRACE_STEPS, Ridge
from baskin77.engine.rules.scoring import Scoring
from baskin77.engine.rules.stepwise import Walk
from baskin77.errors import InputError, number, one_of
from baskin77.study.design import DEFECTS

REMOVAL_1977 = 0.5
# Where the threshold applies: the first and last steps of the trace, and how many must be small.
THRESHOLD_AT = {
    "any": (0, TRACE_STEPS, 1),
    "zero": (0, 0, 1),
    "one": (TRACE_STEPS, TRACE_STEPS, 1),
    "all": (0, TRACE_STEPS, TRACE_STEPS + 1),
}
K_WEIGHTS = ("least-squares", "ridge")


@dataclass(frozen=True)
class Options:
    defects: str | Iterable[str] = "none"  # "none", "all", or names, listed or comma-separated
    entry: float = 0.05  # forward's level to enter
    cost1: float = 1.0  # a subset of p costs cost1 (p/K) sqrt(RSS) ...
    cost2: float = 1 / 3  # ... or cost2 (p/K) RSS
    ridge_threshold: float = 0.05
    ridge_threshold_at: str = "any"
    ridge_k_weights: str = "least-squares"
    ridge_refit: bool = True

    def __post_init__(self) -> None:
        checked = {
            "defects": _defects(self.defects),
            "entry": number("the entry level", self.entry, 0, 1),
            "cost1": number("cost1", self.cost1, 0, 1e6),
            "cost2": number("cost2", self.cost2, 0, 1e6),
            "ridge_threshold": number("the ridge threshold", self.ridge_threshold, 0, 1e6),
            "ridge_threshold_at": one_of("k", self.ridge_threshold_at, THRESHOLD_AT),
            "ridge_k_weights": one_of("weights", self.ridge_k_weights, K_WEIGHTS),
        }
        for name, value in checked.items():
            object.__setattr__(self, name, value)

    def ridge(self) -> Ridge:
        return Ridge(
            self.ridge_threshold,
            *THRESHOLD_AT[self.ridge_threshold_at],
            refit=bool(self.ridge_refit),
            k_from_ridge_weights=self.ridge_k_weights == "ridge",
            raw_scale="ridge-raw-scale" in self.defects,
            k_from_spread="ridge-k-from-weights" in self.defects,
            k_cap="ridge-k-cap" in self.defects,
        )

    def rules(self, n: int, p: int) -> Rules:
        removes = "forward-removes" in self.defects
        levels = (
            partial_limits(self.entry, n, p),
            partial_limits(max(self.entry, REMOVAL_1977), n, p),
        )
        return Rules(
            n,
            # RLSTEP gives up after 2p tests, which is p + 1 entries.
            Walk(*levels, entries=p + removes, removals=int(removes)),
            self.ridge(),
            "ridge-uncentred" in self.defects,
            self.cost1,
            self.cost2,
            smallest_subset=int("no-empty-subset" in self.defects),
            scoring=Scoring(*(f.replace("_", "-") in self.defects for f in Scoring._fields)),
        )


@functools.lru_cache
def partial_limits(level: float, n: int, p: int) -> Matrix:
    """The squared partial correlation whose F test has this p-value, for 0 to p - 1 already in."""
    return betainccinv(0.5, (n - 2 - np.arange(p)) / 2, level)


def _defects(given: str | Iterable[str]) -> frozenset[str]:
    words = given.split(",") if isinstance(given, str) else given
    choices = ("none", "all", *DEFECTS)
    names = {one_of("defect", word.replace("_", "-"), choices) for word in words}
    if len(names) > 1 and names & {"none", "all"}:
        raise InputError("defects are `none`, `all`, or a list of names, but not a mix of those")
    return frozenset(DEFECTS if "all" in names else names - {"none"})


AS_PROGRAMMED = Options("all")
