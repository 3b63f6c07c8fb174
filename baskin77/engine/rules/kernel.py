"""Samples through a plan of fits, and each fit through the scores: the counterpart of MAIN."""

from typing import Any, NamedTuple

from baskin77.arrays import Matrix
from baskin77.engine.rules.lanes import (
    LaneArray,
    Lanes,
    Numbers,
    Settings,
    as_lanes,
    as_numbers,
    entry_point,
    in_caller,
    lanewise,
    menu,
    spread,
)
from baskin77.engine.rules.linear import copy, find_scales
from baskin77.engine.rules.methods import METHODS, keep_weighted
from baskin77.engine.rules.sample import Fit, Sample
from baskin77.engine.rules.scores import SCORES, constant, errors

GIVEN = -1  # in place of a method's number: a user's own method has found the weights already
_method = menu([method.rule for method in METHODS.values()])
_score = menu(list(SCORES.values()))


class Batch(NamedTuple):
    draws: LaneArray  # by block and element (see draws.py)
    wanted: Numbers  # the places of some SCORES
    scores: LaneArray  # by population, wanted score, fit and block
    # By population, fit, block and predictor, with the constant last. It brings a user's weights
    # in, and takes every fit's out; or it has room for no fits.
    equations: LaneArray


@entry_point
def run(plan: Any, sample: Sample, fit: Fit, batch: Batch, populations: Matrix) -> None:
    """Fill the batch's scores, for populations as `Populations.packed` gives them.

    A sample that is not drawn gets the first fit alone, and the last weight is what its rule
    returns. That is for `select`, which thus needs no code compiled for itself.
    """
    _run(plan, as_lanes(sample), as_lanes(fit), as_lanes(batch), as_numbers(populations))


@lanewise
def _run(plan: Any, sample: Sample, fit: Fit, batch: Batch, populations: Numbers) -> None:
    if not sample.drawn:
        fit.weights[len(sample.cross) - 1] = _fit(sample, plan[0], fit)
    for i in range(len(populations)):
        population = populations[i]
        for block in range(len(batch.draws)):
            _draw(batch.draws[block], population[0], sample, fit)
            for f in range(len(plan)):
                settings = plan[f]
                equation = fit.weights
                if len(batch.equations[i]):
                    equation = batch.equations[i, f, block]
                _find_equation(sample, settings, fit, equation)
                sums = errors(sample, settings, fit, population[1], population[2, 0])
                for s in range(len(batch.wanted)):
                    batch.scores[i, s, f, block] = _score(batch.wanted[s], (sums,))


@lanewise
def _fit(sample: Sample, settings: Settings, fit: Fit) -> Lanes:
    return _method(settings.method, (sample, settings, fit))


@in_caller
def _find_equation(sample: Sample, settings: Settings, fit: Fit, equation: LaneArray) -> None:
    if settings.method == GIVEN:
        copy(equation, fit.weights)
        keep_weighted(fit)
        return
    _fit(sample, settings, fit)
    p = len(sample.cross) - 1
    fit.weights[p] = spread(0) if settings.no_constant else constant(sample.means, fit.weights)
    copy(fit.weights, equation)


@lanewise
def _draw(draw: LaneArray, root: Numbers, sample: Sample, fit: Fit) -> None:
    """Fill `sample` from a standard draw, and the Cholesky factor of its population."""
    size = len(root)
    p, factor, means = size - 1, sample.cholesky, sample.means
    for i in range(size):
        mean = spread(0)
        for j in range(i + 1):
            mean += root[i, j] * draw[(size * (size + 1) >> 1) + j]
            entry = spread(0)
            for m in range(j, i + 1):
                entry += root[i, m] * draw[(m * (m + 1) >> 1) + j]
            factor[i, j] = entry
        means[i] = mean
        total = sample.n * mean
        for j in range(i + 1):
            entry = spread(0)
            for m in range(j + 1):
                entry += factor[i, m] * factor[j, m]
            sample.cross[i, j] = entry
            sample.uncentred[i, j] = entry + total * means[j]
    for j in range(p - 1, -1, -1):
        weight = factor[p, j]
        for i in range(p - 1, j, -1):
            weight -= factor[i, j] * sample.full[i]
        sample.full[j] = weight / factor[j, j]
    sample.full[p] = factor[p, p] ** 2
    find_scales(sample.cross, sample.scales)
    for task in range(len(fit.done)):
        fit.done[task] = 0
