"""Every method, for `simulate` and `select` alike. A new one takes a rule and an entry in METHODS.

A rule sets `fit.kept` and the raw `fit.weights`. It returns the number that tuned it, such as
ridge's k, or else 0.
"""

from collections.abc import Callable
from typing import Literal, NamedTuple

from baskin77.engine.rules.lanes import Lanes, Settings, in_caller, lanewise, spread, sqrt, where
from baskin77.engine.rules.lasso import least_cp_lasso
from baskin77.engine.rules.linear import copy, fill, solve
from baskin77.engine.rules.ridge import drop_by_trace, shrink
from baskin77.engine.rules.sample import Fit, Sample
from baskin77.engine.rules.stepwise import walk
from baskin77.engine.rules.subsets import best_of_size, cheapest
from baskin77.engine.rules.trace import gcv_k

_FORWARD_TESTS, _STEPWISE_TESTS = 0, 1  # as `Options.limits` orders them


@in_caller
def forward(sample: Sample, settings: Settings, fit: Fit) -> Lanes:
    p = len(sample.cross) - 1
    removals = int(settings.forward_removes)
    limits = fit.limits[settings.limits, _FORWARD_TESTS]
    walk(sample, fit, limits, entries=p + removals, removals=removals)  # RLSTEP's 2p tests
    copy(fit.work[p], fit.weights)
    _unstandardise(sample, fit)
    return spread(0)


@in_caller
def backward(sample: Sample, settings: Settings, fit: Fit) -> Lanes:
    limits = fit.limits[settings.limits, _STEPWISE_TESTS]
    walk(sample, fit, limits, entries=0, removals=len(sample.cross))
    _refit(sample, fit)
    return spread(0)


@in_caller
def stepwise(sample: Sample, settings: Settings, fit: Fit) -> Lanes:
    p = len(sample.cross) - 1
    walk(sample, fit, fit.limits[settings.limits, _STEPWISE_TESTS], entries=50 * p, removals=p)
    _refit(sample, fit)
    return spread(0)


@in_caller
def ridge(sample: Sample, settings: Settings, fit: Fit) -> Lanes:
    drop_by_trace(sample, settings, fit)
    return shrink(sample, settings, fit)


@in_caller
def ridge_ls(sample: Sample, settings: Settings, fit: Fit) -> Lanes:
    drop_by_trace(sample, settings, fit)
    _refit(sample, fit)
    return spread(0)


@in_caller
def bayes1(sample: Sample, settings: Settings, fit: Fit) -> Lanes:
    return _lindley(sample, settings, fit, 0)


@in_caller
def bayes2(sample: Sample, settings: Settings, fit: Fit) -> Lanes:
    return _lindley(sample, settings, fit, 1)


@in_caller
def cp(sample: Sample, settings: Settings, fit: Fit) -> Lanes:
    p = len(sample.cross) - 1
    price = 2 * sample.full[p] / sample.error_df
    cheapest(sample, fit, (price, price), which=0, may_be_empty=True, costs=False)
    _refit(sample, fit)
    return price


@in_caller
def best(sample: Sample, settings: Settings, fit: Fit) -> Lanes:
    best_of_size(sample, fit, settings.subset_size)
    _refit(sample, fit)
    return spread(0)


@in_caller
def lasso(sample: Sample, settings: Settings, fit: Fit) -> Lanes:
    p = len(sample.cross) - 1
    price = 2 * sample.full[p] / sample.error_df / sample.cross[p, p]
    penalty = least_cp_lasso(sample, fit, price)
    keep_weighted(fit)
    _unstandardise(sample, fit)
    return penalty


@in_caller
def ridge_gcv(sample: Sample, settings: Settings, fit: Fit) -> Lanes:
    k = gcv_k(sample, fit)
    fill(fit.kept, 1.0)
    solve(sample.cross, fit.kept, fit.weights, fit.work, k=k, raw=False)
    return k


@in_caller
def full(sample: Sample, settings: Settings, fit: Fit) -> Lanes:
    fill(fit.kept, 1.0)
    copy(sample.full, fit.weights)
    return spread(0)


class Method(NamedTuple):
    rule: Callable[[Sample, Settings, Fit], Lanes]
    usual: bool = True  # whether `select` and `simulate --criterion` run it without being told
    # The rest is for `select`
    tuning: str | None = None  # the name of what the rule returns
    steps: Literal["moves", "drops", "subsets"] | None = None  # how it accounts for its choice
    needs_full_model: bool = True  # and so more rows than predictors
    whole_factors: bool = True  # if not, each level is a predictor


METHODS = {
    "forward": Method(forward, steps="moves", needs_full_model=False),
    "backward": Method(backward, steps="moves"),
    "stepwise": Method(stepwise, steps="moves", needs_full_model=False),
    "ridge": Method(ridge, tuning="k", steps="drops"),
    "bayes1": Method(bayes1, tuning="price", steps="subsets"),
    "bayes2": Method(bayes2, tuning="price", steps="subsets"),
    "cp": Method(cp, steps="subsets"),
    "best": Method(best, steps="subsets", needs_full_model=False, usual=False),
    "lasso": Method(lasso, tuning="penalty", whole_factors=False),
    "ridge_gcv": Method(ridge_gcv, tuning="k"),
    "full": Method(full),
    "ridge_ls": Method(ridge_ls, steps="drops", usual=False),
}
USUAL = tuple(name for name, method in METHODS.items() if method.usual)


@in_caller
def lindley_prices(sample: Sample, settings: Settings) -> tuple[Lanes, Lanes]:
    """What a predictor costs under Baskin's two cost functions."""
    rss = sample.full[len(sample.cross) - 1]
    candidates = sample.n - 1 - sample.error_df
    # The first is not proportional to the RSS, so it is meant for a criterion of unit variance.
    return settings.cost1 / candidates * sqrt(rss), settings.cost2 / candidates * rss


@lanewise
def _lindley(sample: Sample, settings: Settings, fit: Fit, which: int) -> Lanes:
    prices = lindley_prices(sample, settings)
    cheapest(sample, fit, prices, which=which, may_be_empty=settings.may_be_empty, costs=True)
    _refit(sample, fit)
    return prices[which]


@in_caller
def keep_weighted(fit: Fit) -> None:
    for j in range(len(fit.kept)):
        fit.kept[j] = where(fit.weights[j] == 0, 0, 1)


@in_caller
def _refit(sample: Sample, fit: Fit) -> None:
    solve(sample.cross, fit.kept, fit.weights, fit.work, k=spread(0), raw=False)


@lanewise
def _unstandardise(sample: Sample, fit: Fit) -> None:
    p = len(sample.cross) - 1
    length = 1 / sample.scales[p]
    for j in range(p):
        fit.weights[j] *= fit.kept[j] * sample.scales[j] * length
