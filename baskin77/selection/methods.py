"""Each method's choice, made by the engine's rules on up to WIDTH samples at once."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import pandas as pd

from baskin77.arrays import Matrix
from baskin77.engine.options import Options, partial_limits
from baskin77.engine.rules import batches
from baskin77.engine.rules.batches import in_lanes
from baskin77.engine.rules.linear import TIE
from baskin77.engine.rules.ridge import TRACE_STEPS
from baskin77.engine.rules.stepwise import NONE, REDUNDANT
from baskin77.inputs.populations import MAX_PREDICTORS as MAX_SEARCHED
from baskin77.selection.estimates import f_test
from baskin77.selection.results import Step
from baskin77.selection.sample import Sample, make_inert
from baskin77.study.design import PREDICTORS


@dataclass(frozen=True)
class Settings:
    names: list[str]  # of the predictors
    included: list[int]
    options: Options
    adapts_threshold: bool  # ridge's, when the user gave none
    removal: float
    stop_at_f1: bool
    size: int | None
    costs: dict[str, float]  # in units of R^2
    searched: dict[bytes, Matrix] = field(default_factory=dict)  # by what was searched

    @property
    def free(self) -> list[int]:
        return [j for j in range(len(self.names)) if j not in self.included]


Account = tuple[list[Step], dict[str, float]]


class Choice(NamedTuple):
    kept: list[int]
    weights: Matrix  # standardised
    account: Callable[[], Account]  # its steps and details, which no fold needs


def why_not(method: str, sample: Sample, settings: Settings) -> str | None:
    """Why a method cannot run on a sample, if it cannot."""
    if METHODS[method] is search and (free := len(settings.free)) > MAX_SEARCHED:
        return (
            f"a search of all subsets takes at most {MAX_SEARCHED} predictors, and there are {free}"
        )
    starts = {"forward": len(settings.included), "stepwise": len(settings.included)}
    p = (starts | {"best": settings.size or 0}).get(method, sample.p)
    if sample.n < p + 2:
        return (
            f"fitting {p} predictors takes at least {p + 2} complete rows, but there are {sample.n}"
        )
    return None


def full(method: str, samples: list[Sample], settings: Settings) -> list[Choice]:
    everything = list(range(len(settings.names)))
    return [Choice(everything, s.least_squares(everything), lambda: ([], {})) for s in samples]


def walk(method: str, samples: list[Sample], settings: Settings) -> list[Choice]:
    free, forced = settings.free, len(settings.included)
    if not (p := len(free)):
        return full(method, samples, settings)

    def limits(level: float | None, n: int) -> Matrix:
        """With no level, those of F = 1. No test is left once the error has no freedom."""
        n, tests = n - forced, min(p, n - forced - 2)
        found = (
            1 / (n - 1.0 - np.arange(tests)) if level is None else partial_limits(level, n, tests)
        )
        return np.r_[found, np.full(p - tests, 2.0)]

    entry = None if method == "forward" and settings.stop_at_f1 else settings.options.entry
    # Stepwise cannot cycle while entry is the stricter test; its limit is never reached.
    entries, removals = {"forward": (p, 0), "backward": (0, p), "stepwise": (50 * p, p)}[method]
    lanes = batches.walks(
        in_lanes([_given_included(sample, settings) for sample in samples]),
        in_lanes([limits(entry, sample.n) for sample in samples]),
        in_lanes([limits(settings.removal, sample.n) for sample in samples]),
        entries,
        removals,
    )

    def choice(sample: Sample, moves: Matrix) -> Choice:
        models = [settings.included + ([] if entries else free)]
        for j in (free[int(move)] for move in moves[moves != NONE]):
            models.append(
                [i for i in models[-1] if i != j] if j in models[-1] else [*models[-1], j]
            )
        kept = models[-1] if entries else sorted(models[-1])
        return Choice(kept, sample.least_squares(kept), lambda: _steps(sample, models, settings))

    return list(map(choice, samples, lanes.T))


def _steps(sample: Sample, models: list[list[int]], settings: Settings) -> Account:
    fits = [(sample.r2_of(kept), len(kept)) for kept in models]
    whole = sample.r2_of(range(sample.p)), sample.p

    def rest(fit: tuple[float, int]) -> dict[str, float]:
        """Summerfield and Lubin's second F: do the predictors left out add anything together?"""
        if fit[1] == sample.p or sample.is_wide:
            return {}
        return dict(zip(("left_out_f", "left_out_p"), f_test(*whole, *fit, sample.n), strict=True))

    steps = []
    for i in range(1, len(models)):
        (j,) = set(models[i]) ^ set(models[i - 1])
        entered = j in models[i]
        larger, smaller = (fits[i], fits[i - 1]) if entered else (fits[i - 1], fits[i])
        f, p = f_test(*larger, *smaller, sample.n)
        statistics = {"r2": fits[i][0], "f": f, "p": p} | rest(fits[i])
        steps.append(Step("enter" if entered else "remove", [settings.names[j]], statistics))
    return steps, rest(fits[-1])


def ridge(method: str, samples: list[Sample], settings: Settings) -> list[Choice]:
    rule = settings.options.ridge()
    shares = [
        _threshold_share(s, rule.threshold) if settings.adapts_threshold else 1 for s in samples
    ]
    kept, weights, ks = batches.ridges(
        in_lanes([sample.correlations for sample in samples]),
        in_lanes([[sample.n] for sample in samples]),
        rule,
        in_lanes([[1 / share] for share in shares]),
        np.isin(range(len(settings.names)), settings.included) * 1.0,
    )

    kept[settings.free] *= abs(weights[settings.free]) > REDUNDANT  # as beside a perfect predictor
    weights *= kept

    def choice(lane: int) -> Choice:
        def account() -> Account:
            trace = ridge_trace(samples[lane].correlations, settings.names, TRACE_STEPS).to_numpy()
            flips = (trace * trace[0] < -TIE).any(axis=0) & rule.sign_rule
            steps = [
                Step(
                    f"drop ({'changes sign' if flips[j] else 'small weight'})", [settings.names[j]]
                )
                for j in np.flatnonzero(kept[:, lane] == 0).tolist()
            ]
            return steps, {"k": float(ks[lane]), "threshold": rule.threshold * shares[lane]}

        return Choice(np.flatnonzero(kept[:, lane]).tolist(), weights[:, lane], account)

    return list(map(choice, range(len(samples))))


def _threshold_share(sample: Sample, threshold: float) -> float:
    """Baskin's threshold suits his ten predictors. More of them, or weaker, get smaller weights."""
    r = sample.correlations
    largest = abs(np.linalg.solve(r[:-1, :-1] + np.eye(sample.p), r[-1, :-1])).max()  # at k = 1
    return float(min(1, PREDICTORS / sample.p, max(largest / 4 / threshold, 1e-4)))


def ridge_trace(correlations: Matrix, predictors: list[str], steps: int = 100) -> pd.DataFrame:
    """Standardised weights by k, from 0 to 1, and predictor."""
    k = np.arange(steps + 1) / steps
    weights = batches.traces(in_lanes([correlations]), k)[:, :, 0]
    return pd.DataFrame(weights.T, pd.Index(k, name="k"), predictors)


def search(method: str, samples: list[Sample], settings: Settings) -> list[Choice]:
    """Costs are shares of the total sum of squares, which is N - 1 at unit variance."""
    names, free, forced = settings.names, settings.free, len(settings.included)
    p, options, is_bayes = len(names), settings.options, method.startswith("bayes")
    n = in_lanes([sample.n for sample in samples])
    unexplained = in_lanes([1 - sample.r2_of(range(p)) for sample in samples])
    unexplained *= unexplained > TIE
    variance = unexplained / np.maximum(n - p - 1, 1)
    lindley = batches.prices((n - 1) * unexplained[None], p, options.cost1, options.cost2) / (n - 1)
    price = {"bayes1": lindley[0], "bayes2": lindley[1], "cp": 2 * variance, "best": 0 * n}[method]
    own = settings.costs if is_bayes else {}
    costs = np.array([0 * n + own.get(name, price) for name in names])
    # A little ridge keeps the search finite among subsets too large for the sample.
    cross = [
        _given_included(s, settings) + s.is_wide * 1e-9 * np.eye(len(free) + 1) for s in samples
    ]
    # One search serves every method that has one price for all predictors. Over 1, it never pays.
    charges, flat = np.minimum(costs[free], 2) * bool(own), np.minimum(price, 2) * (not own)
    if (key := in_lanes(cross).tobytes() + charges.tobytes()) not in settings.searched:
        settings.searched[key] = batches.searches(in_lanes(cross), charges)
    lanes = batches.subsets(settings.searched[key], flat[None])

    def choice(lane: int, sample: Sample) -> Choice:
        rows = lanes[:, :, lane]
        subsets = [sorted(settings.included + [free[j] for j in np.flatnonzero(r)]) for r in rows]
        kept = subsets[(settings.size or 0) - forced if method == "best" else -1]

        def statistics(kept: list[int]) -> dict[str, float]:
            r2 = sample.r2_of(kept)
            if method == "cp" and variance[lane]:
                cp = (1 - r2) / variance[lane] - sample.n + 2 * (len(kept) + 1)
                return {"r2": r2, "cp": float(cp)}
            return {"r2": r2} | (
                {"cost": float(1 - r2 + costs[kept, lane].sum())} if is_bayes else {}
            )

        def account() -> Account:
            steps = [
                Step("best of its size", [names[j] for j in subset], statistics(subset))
                for subset in subsets[:-1]
                if len(subset) <= sample.n - 2
            ]
            details = {name: value for name, value in statistics(kept).items() if name != "r2"}
            return steps, details | ({"price": float(price[lane])} if is_bayes else {})

        return Choice(kept, sample.least_squares(kept), account)

    return [choice(*pair) for pair in enumerate(samples)]


def _given_included(sample: Sample, settings: Settings) -> Matrix:
    """The covariances of the other variables, with the included predictors partialled out."""
    r, forced, rest = sample.correlations, settings.included, [*settings.free, sample.p]
    between = r[np.ix_(forced, rest)]
    partial = r[np.ix_(rest, rest)] - between.T @ np.linalg.solve(
        r[np.ix_(forced, forced)], between
    )
    make_inert(partial, np.flatnonzero(np.diag(partial) < REDUNDANT / 100))
    return partial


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
