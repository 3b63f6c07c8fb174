"""Samples through a plan of fits, and each fit through the scores: the counterpart of MAIN."""

from typing import Any

from baskin77.arrays import Matrix
from baskin77.engine.rules.lanes import LaneArray, as_lanes, empty, entry_point, lanewise, menu
from baskin77.engine.rules.linear import copy
from baskin77.engine.rules.methods import RULES, Fit
from baskin77.engine.rules.sample import Sample, draw_sample, new_sample
from baskin77.engine.rules.scores import SCORES, Truth, errors
from baskin77.engine.rules.subsets import lindley_prices

_method, _score = menu(RULES), menu(list(SCORES.values()))


@entry_point
def run_blocks(
    draws: Matrix,
    n: int,
    populations: tuple[Matrix, ...],
    plan: Any,
    wanted: Any,
    weights: Matrix,
    scores: Matrix,
) -> None:
    """Fill `scores`, which is by population, wanted score, fit of the plan, block and lane.

    `populations` holds each one's Cholesky factor, correlations and weights. `weights` is by
    population, fit, block, predictor (the constant last) and lane. It brings a user's weights in,
    and takes every fit's out; or it has room for no fits.
    """
    roots, correlations, true_weights = populations
    p = true_weights.shape[1]
    sample, work = new_sample(n, p), empty((2, p))
    for i in range(len(roots)):
        truth = Truth(correlations[i], true_weights[i])
        equations = as_lanes(weights[i])
        _run(
            as_lanes(draws),
            roots[i],
            truth,
            plan,
            wanted,
            sample,
            work,
            equations,
            as_lanes(scores[i]),
        )


@lanewise
def _run(
    draws: LaneArray,
    root: Matrix,
    truth: Truth,
    plan: Any,
    wanted: Any,
    sample: Sample,
    work: LaneArray,
    equations: LaneArray,
    scores: LaneArray,
) -> None:
    p, kept, weights = len(root) - 1, work[0], work[1]
    for block in range(len(draws)):
        full_rss = draw_sample(draws[block], root, sample)
        for f in range(len(plan)):
            settings = plan[f]
            equation = equations[f, block] if len(equations) else weights
            prices = lindley_prices(full_rss, p, settings.cost1, settings.cost2)
            fit = Fit(settings, prices, full_rss / (sample.n - p - 1), kept, weights, equation)
            constant = _method(settings.method, sample, fit)
            sums = errors(sample, truth, fit, constant)
            for s in range(len(wanted)):
                scores[s, f, block] = _score(wanted[s], sums)
            if len(equations):
                copy(weights, equation)
                equation[p] = constant
