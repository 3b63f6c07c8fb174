"""What a user can vary in the study, and the settings of the rules that follow from it."""

import functools
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import betainccinv

from baskin77.arrays import Matrix
from baskin77.engine.rules.ridge import TRACE_STEPS, Ridge
from baskin77.engine.rules.stepwise import Walk
from baskin77.engine.rules.subsets import MAX_PREDICTORS
from baskin77.errors import InputError, names, number, one_of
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
SCALES = ("standardised", "raw")
FORWARD_DF = ("n-p-1", "n-2")


@dataclass(frozen=True)
class Options:
    """`simulate` documents each field."""

    defects: Any = "none"  # "none", "all", or names; a frozenset of names once checked
    entry: float = 0.05
    forward_df: str = "n-p-1"
    cost1: float = 1.0
    cost2: float = 1 / 3
    ridge_threshold: float = 0.05
    ridge_threshold_at: str = "any"
    ridge_sign_rule: bool = True
    ridge_k_weights: str = "least-squares"
    ridge_refit: bool = True
    ridge_trace_scale: str | None = None  # by default, as `ridge-raw-scale` says
    ridge_refit_scale: str | None = None

    def __post_init__(self) -> None:
        checked = {
            "defects": _defects(self.defects),
            "entry": number("the entry level", self.entry, 0, 1),
            "forward_df": one_of("degrees of freedom", self.forward_df, FORWARD_DF),
            "cost1": number("cost1", self.cost1, 0, 1e6),
            "cost2": number("cost2", self.cost2, 0, 1e6),
            "ridge_threshold": number("the ridge threshold", self.ridge_threshold, 0, 1e6),
            "ridge_threshold_at": one_of("k", self.ridge_threshold_at, THRESHOLD_AT),
            "ridge_k_weights": one_of("weights", self.ridge_k_weights, K_WEIGHTS),
        }
        for name in ("ridge_trace_scale", "ridge_refit_scale"):
            checked[name] = getattr(self, name) and one_of("scale", getattr(self, name), SCALES)
        for name, value in checked.items():
            object.__setattr__(self, name, value)

    def ridge(self) -> Ridge:
        scale = "raw" if "ridge-raw-scale" in self.defects else "standardised"
        return Ridge(
            self.ridge_threshold,
            *THRESHOLD_AT[self.ridge_threshold_at],
            sign_rule=bool(self.ridge_sign_rule),
            refit=bool(self.ridge_refit),
            k_from_ridge_weights=self.ridge_k_weights == "ridge",
            raw_trace=(self.ridge_trace_scale or scale) == "raw",
            raw_refit=(self.ridge_refit_scale or scale) == "raw",
            uncentred="ridge-uncentred" in self.defects,
            k_from_spread="ridge-k-from-weights" in self.defects,
            k_cap="ridge-k-cap" in self.defects,
        )

    def walk(self, method: str, n: int, p: int) -> Walk:
        if method in ("backward", "stepwise"):
            enter, remove = (
                np.resize(partial_limits(level, n, p), MAX_PREDICTORS)
                for level in (self.entry, max(self.entry, 0.10))
            )
            return Walk(enter, remove, entries=0 if method == "backward" else 50 * p, removals=p)
        removes = "forward-removes" in self.defects
        tested = 1 if self.forward_df == "n-2" else p  # the first test has n - 2 in either case
        enter, remove = (
            np.resize(partial_limits(level, n, tested), MAX_PREDICTORS)  # one length, one compile
            for level in (self.entry, max(self.entry, REMOVAL_1977))
        )
        # RLSTEP gives up after 2p tests, which is p + 1 entries.
        return Walk(enter, remove, entries=p + removes, removals=int(removes))

    def settings(self, method: str, n: int, p: int) -> dict[str, Any]:
        """All that the rules read, as `fit.settings`."""
        return (
            self.walk(method, n, p)._asdict()
            | self.ridge()._asdict()
            | {
                "cost1": self.cost1,
                "cost2": self.cost2,
                "smallest_subset": int("no-empty-subset" in self.defects),
                "aliased": method == "bayes2" and "bayes2-alias" in self.defects,
                "r2_mixed_scale": "r2-mixed-scale" in self.defects,
                "no_intercept_error": "no-intercept-error" in self.defects,
            }
        )


@functools.lru_cache
def partial_limits(level: float, n: int, p: int) -> Matrix:
    """The squared partial correlation whose F test has this p-value, for 0 to p - 1 already in."""
    return betainccinv(0.5, (n - 2 - np.arange(p)) / 2, level)


def _defects(given: str | Iterable[str] | None) -> frozenset[str]:
    choices = ("none", "all", *DEFECTS)
    found = {one_of("defect", word.replace("_", "-"), choices) for word in names("defects", given)}
    if len(found) > 1 and found & {"none", "all"}:
        raise InputError("defects are `none`, `all`, or a list of names, but not a mix of those")
    return frozenset(DEFECTS if "all" in found else found - {"none"})


AS_PROGRAMMED, CORRECTED = Options("all"), Options()
