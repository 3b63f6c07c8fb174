"""The methods that the engine can run. A new one takes a rule here, and an entry in METHODS.

A rule sets `fit.kept` and `fit.weights`, and returns the equation's constant.
"""

from typing import Any, NamedTuple

from baskin77.engine.rules.gcv import gcv_k
from baskin77.engine.rules.lanes import LaneArray, Lanes, empty, in_caller, lanewise, spread, where
from baskin77.engine.rules.lasso import lasso_fit
from baskin77.engine.rules.linear import copy, diagonal, fill, least_squares, ridge_weights
from baskin77.engine.rules.ridge import ridge_fit, ridge_subset, units
from baskin77.engine.rules.sample import Sample, shared_search, shared_trace
from baskin77.engine.rules.stepwise import walk
from baskin77.engine.rules.subsets import cheapest


class Fit(NamedTuple):
    settings: Any  # a record with the fields of `Options.settings`
    prices: tuple[Lanes, Lanes]  # of a predictor, under the two costs
    variance: Lanes  # of the full model's error
    kept: LaneArray
    weights: LaneArray
    given: LaneArray  # a user's weights and constant


@in_caller
def forward(sample: Sample, fit: Fit) -> Lanes:
    walk(sample.cross, fit.settings, fit.kept, empty((0,)))
    return _refitted(sample, fit)


@in_caller
def ridge(sample: Sample, fit: Fit) -> Lanes:
    cross = _drop_by_trace(sample, fit)
    ridge_fit(cross, sample.n, fit.kept, fit.settings, fit.weights)
    return spread(0) if fit.settings.uncentred else constant(sample.means, fit.weights)


@in_caller
def bayes1(sample: Sample, fit: Fit) -> Lanes:
    return _lindley(sample, fit, fit.prices[0])


@in_caller
def bayes2(sample: Sample, fit: Fit) -> Lanes:
    return _lindley(sample, fit, fit.prices[1])


@in_caller
def full(sample: Sample, fit: Fit) -> Lanes:
    fill(fit.kept, 1.0)
    copy(sample.full, fit.weights)
    return constant(sample.means, fit.weights)


@in_caller
def ridge_ls(sample: Sample, fit: Fit) -> Lanes:
    """Least squares on ridge's subset."""
    _drop_by_trace(sample, fit)
    return _refitted(sample, fit)


@in_caller
def cp(sample: Sample, fit: Fit) -> Lanes:
    p = len(fit.kept)
    cheapest(shared_search(sample), 2 * fit.variance, 0, p, fit.kept)
    return _refitted(sample, fit)


@in_caller
def lasso(sample: Sample, fit: Fit) -> Lanes:
    lasso_fit(sample.cross, fit.variance, fit.weights)
    for j in range(len(fit.kept)):
        fit.kept[j] = where(fit.weights[j] == 0, 0, 1)
    return constant(sample.means, fit.weights)


@in_caller
def ridge_gcv(sample: Sample, fit: Fit) -> Lanes:
    fill(fit.kept, 1.0)
    k = gcv_k(sample.cross, spread(sample.n))
    ridge_weights(sample.cross, fit.kept, k, diagonal(sample.cross), fit.weights)
    return constant(sample.means, fit.weights)


@in_caller
def given(sample: Sample, fit: Fit) -> Lanes:
    """Weights that a user's own method has already found."""
    for j in range(len(fit.kept)):
        fit.kept[j], fit.weights[j] = where(fit.given[j] == 0, 0, 1), fit.given[j]
    return fit.given[len(fit.kept)]


METHODS = {
    "forward": forward,
    "ridge": ridge,
    "bayes1": bayes1,
    "bayes2": bayes2,
    "full": full,
    "ridge_ls": ridge_ls,
    "backward": forward,
    "stepwise": forward,
    "cp": cp,
    "lasso": lasso,
    "ridge_gcv": ridge_gcv,
}
RULES = (*dict.fromkeys(METHODS.values()), given)


@lanewise
def constant(means: LaneArray, weights: LaneArray) -> Lanes:
    """The constant that puts an equation through the sample's means."""
    value = means[len(weights)]
    for j in range(len(weights)):
        value -= weights[j] * means[j]
    return value


@in_caller
def _refitted(sample: Sample, fit: Fit) -> Lanes:
    least_squares(sample.cross, fit.kept, fit.weights)
    return constant(sample.means, fit.weights)


@in_caller
def _lindley(sample: Sample, fit: Fit, price: Lanes) -> Lanes:
    cheapest(shared_search(sample), price, fit.settings.smallest_subset, len(fit.kept), fit.kept)
    return _refitted(sample, fit)


@in_caller
def _drop_by_trace(sample: Sample, fit: Fit) -> LaneArray:
    """Returns the cross-products that ridge works on."""
    rule = fit.settings
    cross = sample.uncentred if rule.uncentred else sample.cross
    unit = units(cross, rule.raw_trace)
    trace = shared_trace(sample, rule.uncentred, rule.raw_trace, unit)
    ridge_subset(sample.full, trace, unit, rule, fit.kept)
    return cross
