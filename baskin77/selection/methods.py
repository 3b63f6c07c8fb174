"""Each method's choice on one sample, made by the engine's rules, with the steps that it took."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from baskin77.arrays import Matrix
from baskin77.engine.options import Options, partial_limits
from baskin77.engine.rules import single
from baskin77.engine.rules.linear import TIE
from baskin77.engine.rules.ridge import TRACE_STEPS
from baskin77.engine.rules.stepwise import NONE, Walk
from baskin77.selection.estimates import f_test
from baskin77.selection.results import Step
from baskin77.selection.sample import Sample


@dataclass(frozen=True)
class Settings:
    options: Options
    removal: float
    stop_at_f1: bool
    size: int | None
    costs: dict[str, float]  # in units of R^2


class Choice(NamedTuple):
    kept: list[int]
    weights: Matrix  # standardised
    steps: list[Step]
    details: dict[str, float]


def full(method: str, sample: Sample, settings: Settings) -> Choice:
    everything = list(range(len(sample.predictors)))
    return Choice(everything, sample.least_squares(everything), [], {})


def walk(method: str, sample: Sample, settings: Settings) -> Choice:
    n, p = sample.n, len(sample.predictors)
    enter = partial_limits(settings.options.entry, n, p)
    if method == "forward" and settings.stop_at_f1:
        enter = 1 / (n - 1.0 - np.arange(p))
    # Stepwise cannot cycle while entry is the stricter test; its limit is never reached.
    entries, removals = {"forward": (p, 0), "backward": (0, p), "stepwise": (50 * p, p)}[method]
    rule = Walk(enter, partial_limits(settings.removal, n, p), entries, removals)
    moves = single.walk_one(sample.correlations, rule)
    kept, steps = list(range(0 if entries else p)), []
    r2, full_r2 = sample.r2_of(kept), sample.r2_of(range(p))

    def rest() -> dict[str, float]:
        """Summerfield and Lubin's second F: do the predictors left out add anything together?"""
        if len(kept) == p:
            return {}
        test = f_test(full_r2, p, r2, len(kept), n)
        return dict(zip(("left_out_f", "left_out_p"), test, strict=True))

    for j in moves[moves != NONE].astype(int).tolist():
        before = r2, len(kept)
        kept = [i for i in kept if i != j] if j in kept else [*kept, j]
        r2 = sample.r2_of(kept)
        models = (r2, len(kept), *before) if j in kept else (*before, r2, len(kept))
        statistics = dict(zip(("r2", "f", "p"), (r2, *f_test(*models, n)), strict=True))
        action = "enter" if j in kept else "remove"
        steps.append(Step(action, [sample.predictors[j]], statistics | rest()))
    return Choice(kept, sample.least_squares(kept), steps, rest())


def ridge(method: str, sample: Sample, settings: Settings) -> Choice:
    kept, weights, k = single.ridge_one(sample.correlations, sample.n, settings.options.ridge())
    trace = ridge_trace(sample.correlations, sample.predictors, TRACE_STEPS).to_numpy()
    flips = (trace * trace[0] < -TIE).any(axis=0)
    steps = [
        Step(f"drop ({'changes sign' if flips[j] else 'small weight'})", [sample.predictors[j]])
        for j in np.flatnonzero(kept == 0).tolist()
    ]
    return Choice(np.flatnonzero(kept).tolist(), weights, steps, {"k": k})


def ridge_trace(correlations: Matrix, predictors: list[str], steps: int = 100) -> pd.DataFrame:
    """Standardised weights by k, from 0 to 1, and predictor."""
    k = np.arange(steps + 1) / steps
    return pd.DataFrame(single.trace_one(correlations, k).T, pd.Index(k, name="k"), predictors)


def search(method: str, sample: Sample, settings: Settings) -> Choice:
    """Costs are shares of the total sum of squares, which is N - 1 at unit variance."""
    n, p, options = sample.n, len(sample.predictors), settings.options
    unexplained = 1 - sample.r2_of(range(p))
    unexplained *= unexplained > TIE
    variance = unexplained / (n - p - 1)
    lindley = single.prices_one((n - 1) * unexplained, p, options.cost1, options.cost2) / (n - 1)
    price = {"bayes1": lindley[0], "bayes2": lindley[1], "cp": 2 * variance, "best": 0.0}[method]
    own = settings.costs if method.startswith("bayes") else {}
    costs = np.array([own.get(name, price) for name in sample.predictors])
    subsets = _subsets(sample.correlations, np.minimum(costs, 2))  # over 1, it can never pay

    def statistics(kept: list[int]) -> dict[str, float]:
        r2 = sample.r2_of(kept)
        if method == "cp" and variance:
            return {"r2": r2, "cp": (1 - r2) / variance - n + 2 * (len(kept) + 1)}
        cost = {"cost": float(1 - r2 + costs[kept].sum())} if method.startswith("bayes") else {}
        return {"r2": r2} | cost

    steps = [
        Step("best of its size", [sample.predictors[j] for j in kept], statistics(kept))
        for kept in subsets[:-1]
    ]
    kept = subsets[settings.size if method == "best" and settings.size is not None else -1]
    details = {name: value for name, value in statistics(kept).items() if name != "r2"}
    if method.startswith("bayes"):
        details["price"] = float(price)
    return Choice(kept, sample.least_squares(kept), steps, details)


def _subsets(correlations: Matrix, costs: Matrix) -> list[list[int]]:
    return [np.flatnonzero(row).tolist() for row in single.search_one(correlations, costs)]


METHODS = {
    "forward": walk,
    "backward": walk,
    "stepwise": walk,
    "ridge": ridge,
    "bayes1": search,
    "bayes2": search,
    "cp": search,
    "best": search,
    "full": full,
}
