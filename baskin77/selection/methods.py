"""Runs the engine's methods on a user's sample and its folds, one to a lane."""

import functools
import itertools
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from baskin77.arrays import Matrix
from baskin77.engine.options import Options
from baskin77.engine.plan import fit_given
from baskin77.engine.rules import sample as engine
from baskin77.engine.rules.lanes import WIDTH
from baskin77.engine.rules.linear import NONE, REDUNDANT, TIE
from baskin77.engine.rules.methods import METHODS
from baskin77.engine.rules.ridge import CHANGES_SIGN
from baskin77.engine.rules.subsets import CODES
from baskin77.selection.coding import Coded, Term, each_level, whole_factors
from baskin77.selection.folds import Folds
from baskin77.selection.sample import Sample
from baskin77.study.design import PREDICTORS

_MOST_WORK = 5e9  # multiplications in a search of subsets: some ten seconds


class Settings(NamedTuple):
    terms: list[Term]
    options: Options
    adapts_threshold: bool  # ridge's, when the user gave none
    costs: dict[str, float]  # by term, in units of R^2

    @property
    def forced(self) -> int:
        return sum(term.is_forced for term in self.terms)


class Choice(NamedTuple):
    """What a method made of the whole sample."""

    kept: list[int]  # predictors
    weights: Matrix  # standardised
    terms: list[int]  # those kept
    df: int
    tuning: float  # what its rule returned
    moves: list[int]  # each term that entered or left, in order
    changes_sign: Matrix  # by term, in the ridge trace
    codes: Matrix  # of the best subset of each size, if they were searched


def why_not(name: str, sample: Sample, settings: Settings) -> str | None:
    """Why a method cannot run on a sample, if it cannot."""
    method = METHODS[name]
    widths = np.array([len(term.predictors) for term in settings.terms])
    free = widths[settings.forced :]
    if method.steps == "subsets":
        if len(free) > engine.MAX_SEARCHED:
            limit = f"a search of all subsets takes at most {engine.MAX_SEARCHED} predictors"
            return f"{limit}, and there are {len(free)}"
        later = np.cumsum(free[::-1])[::-1]
        if (2.0 ** np.arange(len(free)) * free * later**2 / 4).sum() > _MOST_WORK:
            return "a search of all subsets would take too long with so many levels of factors"
    p = sample.p if method.needs_full_model else widths[: settings.forced].sum()
    if name == "best":
        p += np.sort(free)[::-1][: (settings.options.size or 0) - settings.forced].sum()
    if sample.n < p + 2:
        needs = f"fitting {p} predictors takes at least {p + 2} complete rows"
        return f"{needs}, but there are {sample.n}"
    return None


def run(
    methods: Sequence[str], sample: Sample, folds: Folds | None, settings: Settings
) -> tuple[dict[str, Choice], dict[str, float]]:
    """Each method's choice; and its cross-validated error, if it can run on every fold."""
    waiting = folds.each() if folds else iter(())
    choices: dict[str, Choice] = {}
    squares = dict.fromkeys(methods if folds else (), 0.0)
    while (some := list(itertools.islice(waiting, WIDTH - 1))) or not choices:
        samples = [sample, *(fold.training for fold in some)]
        batch_for = functools.cache(functools.partial(_Batch, samples, settings))
        for name in methods:
            has_levels = len(settings.terms) < sample.p and not METHODS[name].whole_factors
            batch = batch_for(each_level if has_levels else whole_factors)
            weights, choices[name] = batch.fit(name)
            if any(why_not(name, fold.training, settings) for fold in some):
                squares.pop(name, None)
            if name in squares:
                pairs = zip(some, weights[1:], strict=True)
                squares[name] += sum(fold.squared_error(own) for fold, own in pairs)
    scale = folds.scales[-1] if folds else 1
    errors = {name: float(scale * np.sqrt(total / sample.n)) for name, total in squares.items()}
    return choices, errors


class _Batch:
    """Up to WIDTH samples as the engine reads them. Their criterion has unit variance."""

    def __init__(
        self, samples: list[Sample], settings: Settings, code: Callable[[Sample, list[Term]], Coded]
    ) -> None:
        terms, options = settings.terms, settings.options
        whole = [whole_factors(sample, terms) for sample in samples]
        self.coded = whole if code is whole_factors else [code(sample, terms) for sample in samples]
        self.settings, starts = settings, self.coded[0].starts
        p, widest = int(starts[-1]), int(np.diff(starts).max())
        full_models = [coded.least_squares(range(len(terms))) for coded in whole]
        weights, r2, df = zip(*full_models, strict=True)
        n = _in_lanes([sample.n for sample in samples])
        unexplained = 1 - _in_lanes(r2)
        shares = [threshold_share(coded, settings) for coded in whole]
        costs = [min(settings.costs.get(term.name, -1), 2) for term in terms]  # 1 never pays
        self.sample = engine.Sample.blank(0, p)._replace(
            n=n,
            error_df=n - 1 - _in_lanes(df),
            starts=starts,
            forced=settings.forced,
            costs=_in_lanes([costs]),
            threshold_share=_in_lanes(shares),
            drawn=False,
        )
        self.sample.cross[:] = _in_lanes([coded.correlations for coded in self.coded]) * (n - 1)
        self.sample.scales[:] = (n - 1) ** -0.5
        self.sample.full[: len(weights[0])] = _in_lanes(weights)
        self.sample.full[p] = np.where(unexplained > TIE, unexplained * (n - 1), 0)
        limits = _in_lanes([[options.limits(sample.n, p, widest)] for sample in samples])
        room = engine.Fit.blank(p, free_terms=len(terms) - settings.forced)
        self.room = room._replace(limits=limits, moves=engine.aligned(100 * p))

    def fit(self, method: str) -> tuple[list[Matrix], Choice]:
        """Each sample's standardised weights, and the first one's whole choice."""
        room, first = self.room, self.coded[0]
        room.moves[:] = NONE
        fit_given(method, self.settings.options, self.sample, room)
        weights = [c.to_predictors @ room.weights[:-1, lane] for lane, c in enumerate(self.coded)]
        is_kept = (room.kept[:-1, 0] == 1) & (np.diag(first.correlations)[:-1] > 0)
        if METHODS[method].steps == "drops":  # beside a perfect predictor, others have no weight
            is_kept &= abs(room.weights[:-1, 0]) > REDUNDANT
        is_in = np.logical_or.reduceat(is_kept, first.starts[:-1])
        is_in[: self.settings.forced] = True
        moves = [int(term) for term in room.moves[:, 0] if term != NONE]
        terms = self._in_order(np.flatnonzero(is_in).tolist(), moves)
        return weights, Choice(
            kept=[j for term in terms for j in self.settings.terms[term].predictors],
            weights=weights[0],
            terms=terms,
            df=int(is_kept.sum()),
            tuning=float(room.weights[-1, 0]),
            moves=moves,
            changes_sign=room.traces[0, CHANGES_SIGN, :, 0].copy(),
            codes=room.by_size[CODES, :, 0].copy(),
        )

    def _in_order(self, kept: list[int], moves: list[int]) -> list[int]:
        """In the order of entry, or else of their names."""
        entered = {term: step for step, term in enumerate(moves)}
        terms = self.settings.terms
        return sorted(kept, key=lambda term: (entered.get(term, -1), terms[term].predictors))


def _in_lanes(each: Sequence) -> Matrix:
    """Arrays or numbers side by side, on a last axis. Spare lanes repeat the last."""
    lanes = np.minimum(np.arange(WIDTH), len(each) - 1)
    return np.moveaxis(np.array(each, float), 0, -1).take(lanes, axis=-1)


def threshold_share(coded: Coded, settings: Settings) -> float:
    """Baskin's threshold suits his ten predictors. More of them, or weaker, get smaller weights."""
    if not settings.adapts_threshold:
        return 1.0
    among, validities = coded.correlations[:-1, :-1], coded.correlations[-1, :-1]
    at_one = np.linalg.solve(among + np.eye(len(among)), validities)
    squares = np.add.reduceat(at_one**2, coded.starts[:-1]) / np.diff(coded.starts)
    for_weak = np.sqrt(squares.max()) / 4 / settings.options.ridge_threshold
    return float(min(1, PREDICTORS / len(among), max(for_weak, 1e-4)))


def ridge_trace(
    correlations: Matrix, predictors: list[str] | None = None, steps: int = 100
) -> pd.DataFrame:
    """Standardised weights by k, from 0 to 1, and predictor: the curves that a reader looks at."""
    k = np.arange(steps + 1) / steps
    variances, axes = np.linalg.eigh(correlations[:-1, :-1])
    shrunk = correlations[-1, :-1] @ axes / (np.where(variances > TIE, variances, 1) + k[:, None])
    return pd.DataFrame(shrunk @ axes.T, pd.Index(k, name="k"), predictors)
