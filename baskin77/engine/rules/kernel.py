"""Samples through a plan of fits, and each fit through the scores: the counterpart of MAIN."""

from collections.abc import Callable, Sequence
from typing import Any

from baskin77.arrays import Matrix
from baskin77.engine.rules.lanes import Lanes, as_lanes, empty, entry_point, in_caller
from baskin77.engine.rules.methods import RULES, Fit
from baskin77.engine.rules.sample import draw_sample, new_sample
from baskin77.engine.rules.scores import SCORES, Truth, errors
from baskin77.engine.rules.subsets import lindley_prices


def _by_number(rules: Sequence[Callable[..., Lanes]]) -> Callable[..., Lanes]:
    """A function that calls the rule of a given number, since numba cannot index a list of them."""
    first = rules[0]
    if len(rules) == 1:
        return in_caller(lambda number, arguments: first(*arguments))
    rest = _by_number(rules[1:])
    return in_caller(
        lambda number, arguments: rest(number - 1, arguments) if number else first(*arguments)
    )


_method, _score = _by_number(RULES), _by_number(list(SCORES.values()))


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

    `populations` holds each one's Cholesky factor, correlations, weights and rho^2. `weights` is by
    population, fit, block, predictor (the constant last) and lane. It brings a user's weights in,
    and takes every fit's out; it may be empty.
    """
    roots, correlations, true_weights, rho2 = populations
    p = true_weights.shape[1]
    sample, kept, found = new_sample(n, p), empty((p,)), empty((p,))
    blocks, equations, results = as_lanes(draws), as_lanes(weights), as_lanes(scores)
    for i in range(len(roots)):
        truth = Truth(correlations[i], true_weights[i], rho2[i])
        for block in range(len(blocks)):
            full_rss = draw_sample(blocks[block], roots[i], sample)
            for f in range(len(plan)):
                settings = plan[f]
                equation = equations[i, f, block] if len(equations) else found
                prices = lindley_prices(full_rss, p, settings.cost1, settings.cost2)
                fit = Fit(settings, prices, kept, found, equation)
                constant = _method(settings.method, (sample, fit))
                sums = errors(sample, truth, fit, constant)
                for s in range(len(wanted)):
                    results[i, s, f, block] = _score(wanted[s], (sums,))
                if len(equations):
                    for j in range(p):
                        equation[j] = found[j]
                    equation[p] = constant
