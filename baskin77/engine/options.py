"""What a user can vary in the study, and the settings of the rules that follow from it."""

import functools
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import betainccinv

from baskin77.arrays import Matrix
from baskin77.engine.rules.ridge import THRESHOLD_AT as THRESHOLD_AT
from baskin77.errors import InputError, names, number, one_of, whole_number
from baskin77.study.design import DEFECTS

REMOVAL, REMOVAL_1977 = 0.1, 0.5
K_WEIGHTS = ("least-squares", "ridge")
SCALES = ("standardised", "raw")
FORWARD_DF = ("n-p-1", "n-2")
STOPS = ("level", "f1")


@dataclass(frozen=True, kw_only=True)
class Tuning:
    """The methods' options, in `simulate` and `select` alike. `simulate` documents each."""

    entry: float = 0.05
    removal: float | None = None  # by default REMOVAL, or `entry` if that is larger
    stop: str = "level"
    size: int | None = None
    cost1: float = 1.0
    cost2: float = 1 / 3
    ridge_threshold: float = 0.05
    ridge_threshold_at: str = "any"
    ridge_sign_rule: bool = True
    ridge_k_weights: str = "least-squares"
    ridge_refit: bool = True


@dataclass(frozen=True)
class Options(Tuning):
    """With those that only the study has."""

    defects: Any = "none"  # "none", "all", or names; a frozenset of names once checked
    forward_df: str = "n-p-1"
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
            "stop": one_of("stopping rule", self.stop, STOPS),
        }
        if self.removal is not None:
            checked["removal"] = number("the removal level", self.removal, 0, 1)
        if self.size is not None:
            checked["size"] = whole_number("the size", self.size, 0, 10**6)
        for name in ("ridge_trace_scale", "ridge_refit_scale"):
            checked[name] = getattr(self, name) and one_of("scale", getattr(self, name), SCALES)
        for name, value in checked.items():
            object.__setattr__(self, name, value)

    def check(self, method: str, terms: int, forced: int = 0) -> None:
        """Refuse what a method cannot do with so many terms."""
        if method == "stepwise" and self.removal is not None and self.removal < self.entry:
            raise InputError(
                "stepwise could cycle unless the removal level is at least the entry level"
            )
        if method == "best" and self.size is None:
            raise InputError("the method `best` needs --size K: it is the best subset of K")
        if self.size is not None:
            whole_number("the size", self.size, forced, terms)

    def settings(self, method: str) -> dict[str, Any]:
        """All that the rules read of these options, but for the limits."""
        scale = "raw" if "ridge-raw-scale" in self.defects else "standardised"
        uncentred = "ridge-uncentred" in self.defects
        return {
            "cost1": self.cost1,
            "cost2": self.cost2,
            "subset_size": self.size or 0,
            "threshold": self.ridge_threshold,
            "threshold_at": THRESHOLD_AT.index(self.ridge_threshold_at),
            "sign_rule": bool(self.ridge_sign_rule),
            "refit": bool(self.ridge_refit),
            "k_from_ridge_weights": self.ridge_k_weights == "ridge",
            # The 1977 defects
            "raw_trace": (self.ridge_trace_scale or scale) == "raw",
            "raw_refit": (self.ridge_refit_scale or scale) == "raw",
            "uncentred": uncentred,
            "no_constant": uncentred and method == "ridge",
            "k_from_spread": "ridge-k-from-weights" in self.defects,
            "k_cap": "ridge-k-cap" in self.defects,
            "forward_removes": "forward-removes" in self.defects,
            "may_be_empty": "no-empty-subset" not in self.defects,
            "aliased": method == "bayes2" and "bayes2-alias" in self.defects,
            "r2_mixed_scale": "r2-mixed-scale" in self.defects,
            "no_intercept_error": "no-intercept-error" in self.defects,
        }

    def limits(self, n: int, p: int, widest: int = 1) -> Matrix:
        """The squared partial correlations at which the F tests turn.

        They are by rule (forward; backward and stepwise), move (entering; leaving), the term's
        degrees of freedom from 1 to `widest`, and the size of the smaller model.
        """
        removal = max(REMOVAL, self.entry) if self.removal is None else self.removal
        stepwise = [_limits(level, n, p, widest) for level in (self.entry, removal)]
        entry = None if self.stop == "f1" else self.entry
        forward = [_limits(level, n, p, widest) for level in (entry, max(self.entry, REMOVAL_1977))]
        limits = np.array([forward, stepwise])
        if self.forward_df == "n-2":  # which the first test has in either case
            limits[0] = limits[0, :, :, :1]
        return limits


@functools.lru_cache
def _limits(level: float | None, n: int, p: int, widest: int) -> Matrix:
    """With no level, those of F = 1. A test that leaves the error no freedom cannot be passed."""
    df = np.arange(1, widest + 1)[:, None]
    error_df = n - 1 - df - np.arange(p)
    some = np.maximum(error_df, 1)
    limits = df / (df + some) if level is None else betainccinv(df / 2, some / 2, level)
    return np.where(error_df > 0, limits, 2.0)


def _defects(given: str | Iterable[str] | None) -> frozenset[str]:
    choices = ("none", "all", *DEFECTS)
    found = {one_of("defect", word, choices) for word in names("defects", given)}
    if len(found) > 1 and found & {"none", "all"}:
        raise InputError("defects are `none`, `all`, or a list of names, but not a mix of those")
    return frozenset(DEFECTS if "all" in found else found - {"none"})


AS_PROGRAMMED = Options("all")
