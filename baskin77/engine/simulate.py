"""`baskin77 simulate`: the study on the engine, with a Monte Carlo error for every mean."""

import functools
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np

from baskin77.arrays import Mask, Matrix
from baskin77.engine.keywords import with_keywords_of
from baskin77.engine.metrics import HEAVY_TAILED, METRICS, from_means
from baskin77.engine.moments import Moments
from baskin77.engine.request import Part, Request, checked
from baskin77.engine.results import Simulation
from baskin77.errors import names, one_of
from baskin77.inputs.populations import Source
from baskin77.study import design

POOLED = "pooled"
_FOR_OWN_DATA = ("i2", "i1", "mse", "predictors")


class _Means(NamedTuple):
    values: Matrix  # metric, method
    covariance: Matrix  # metric, method, method


@with_keywords_of(checked)
def simulate(
    populations: Source = None,
    *,
    metric: str | Iterable[str] = (),
    pooled: bool = False,
    **keywords: Any,
) -> Simulation:
    """Compare the methods on samples from known populations, or from one like your own data.

    Parameters
    ----------
    populations : path, correlation matrix, or a list of them
        With the criterion last. By default, the 15 inferred populations.
    criterion : str
        Take `populations` for one sample of yours, in a file or a DataFrame, and predict this
        column. The population is estimated from it, and by default all the usual methods are run
        on 2,000 samples of your own N.
    observed_n : int
        With `criterion`, the size of the sample behind a matrix that does not state it.
    predictor, exclude, sep, decimal, names, missing, category, keep_rows
        With `criterion`, how to read your data, as in `select`.
    n : int or list of int
        The sample sizes. By default 25, 50 and 100.
    samples : int
        How many of each size to draw from each population. By default 200.
    method : str or list of str
        Run only these. By default, Baskin's four.
    extra_methods : dict
        Your own, by name: a function `f(X, y)` that returns a weight for each predictor (0 for one
        left out), or a scikit-learn linear model. They are fitted to the same samples.
    metric : str or list of str
        Compute only these, and rank by the first. By default, his seven, ranked by i2.
    baselines : bool
        Add the methods `full` and `ridge_ls`, and the costs on new data.
    pooled : bool
        Give means over the populations, as one population named "pooled".
    defects : "none", "all", or names
        The defects of the 1977 program to keep.
    entry, removal : float
        The levels of the F tests to enter and to leave. `removal` is .10, or `entry` if larger.
    forward_df, stop : "n-p-1" or "n-2"; "level" or "f1"
        The degrees of freedom of forward's test; and whether it stops at `entry`, or when F < 1.
    size : int
        Add the method `best`, which finds the best subset of this many predictors.
    cost1, cost2 : float
        C in the two costs of p predictors out of K: C (p/K) sqrt(RSS), and C (p/K) RSS.
    ridge_threshold, ridge_threshold_at : float; "any", "zero", "one" or "all"
        Ridge drops a predictor whose weight is below the threshold at these values of k.
    ridge_sign_rule : bool
        Whether it also drops one whose weight changes sign.
    ridge_k_weights, ridge_refit : "least-squares" or "ridge"; bool
        The weights from which k is estimated, and whether the kept predictors are fitted anew.
    ridge_trace_scale, ridge_refit_scale : "standardised" or "raw"
        The scale of each stage. By default, raw only under the defect `ridge-raw-scale`.
    seed, workers, progress : int; int; bool
        The random seed, the number of threads, and whether to show a progress bar.

    Returns
    -------
    Simulation
        `.cells` has each mean and its Monte Carlo error, `.ranking` the methods in order,
        `.differences` the paired differences between them, and `.cautions` any notes.

    Examples
    --------
    >>> import baskin77
    >>> study = baskin77.simulate(n=100, method="forward,full", metric="i1", pooled=True)
    >>> study.ranking["method"].tolist()
    ['full', 'forward']
    """
    asked = [one_of("metric", name, METRICS) for name in names("metric", metric)]
    usual = design.METRICS if keywords.get("criterion") is None else _FOR_OWN_DATA
    request = checked(populations, asked or list(usual), **keywords)
    totals: dict[int, dict[int, Moments]] = {n: {} for n in request.sizes}  # by N, then predictors
    for batch, found in request.run(functools.partial(_moments, request.plan.metrics, pooled)):
        so_far = totals[batch.n].get(batch.p)
        totals[batch.n][batch.p] = so_far + found if so_far else found

    conditions: dict[tuple[str, int], _Means] = {}
    for n, by_predictors in totals.items():
        means = _each_population(request, n, by_predictors)
        if pooled:
            means = {POOLED: _pooled(means, by_predictors)}
        conditions |= {(name, n): each for name, each in means.items()}
    return Simulation(
        conditions=list(conditions),
        methods=request.methods,
        metrics=request.plan.metrics,
        values=np.array([each.values.T for each in conditions.values()]),
        covariance=np.array([each.covariance.transpose(1, 2, 0) for each in conditions.values()]),
        ranked_by=asked[0] if asked else "i2",
        cautions=request.notes + list(dict.fromkeys(_cautions(request))),
    )


def _moments(metrics: tuple[str, ...], pooled: bool, parts: Iterator[Part]) -> Moments:
    """Each population's moments; and last, if pooled, those of their sum in each sample."""
    found = []
    summed = np.zeros(())  # metric, method, sample
    for some, scores, _ in parts:
        found.append(Moments.of(scores))  # which centres the scores
        if pooled:
            values, slopes = from_means(found[-1].mean, metrics, some.rho2)
            summed = summed + np.einsum("pmf,pmfs->mfs", slopes, scores) + values.sum(0)[..., None]
    if pooled:
        found.append(Moments.of(summed[None]))
    means = np.concatenate([each.mean for each in found])
    products = np.concatenate([each.products for each in found])
    return Moments(found[0].count, means, products)


def _each_population(request: Request, n: int, totals: dict[int, Moments]) -> dict[str, _Means]:
    means = {}
    for p, moments in totals.items():
        alike = request.with_predictors(p)
        rho2 = [population.rho2 for population in alike]
        values, slopes = from_means(moments.mean[: len(alike)], request.plan.metrics, rho2)
        if n == p + 2:
            values[:, _infinite_at_least_n(request)] = np.nan
        covariance = moments.covariance_of_means()[: len(alike)]
        covariance *= slopes[..., None] * slopes[..., None, :]
        for i, population in enumerate(alike):
            means[population.name] = _Means(values[i], covariance[i])
    return {population.name: means[population.name] for population in request.populations}


def _pooled(means: dict[str, _Means], totals: dict[int, Moments]) -> _Means:
    # Populations with different numbers of predictors share no random numbers.
    of_sum = np.sum([moments.covariance_of_means()[-1] for moments in totals.values()], axis=0)
    values = np.mean([each.values for each in means.values()], axis=0)
    return _Means(values, of_sum / len(means) ** 2)


def _infinite_at_least_n(request: Request) -> Mask:
    """At N = K + 2, a fit that may use all K predictors and a constant has infinite mean error."""
    has_constant = [
        not options.settings(method)["no_constant"] for method, options in request.plan.fits
    ]
    return np.outer(np.isin(request.plan.metrics, HEAVY_TAILED), has_constant)  # metric, method


def _cautions(request: Request) -> Iterator[str]:
    for population in request.populations:
        name = population.name
        p = population.predictors
        if population.criterion:
            yield f"Population {name}: the criterion is its last variable, {population.criterion}."
        if population.rho2 == 0:
            yield f"Population {name}: rho^2 is 0, so I1 is undefined (NaN)."
        for n in request.sizes:
            start = f"At N={n} with {p} predictors, least squares' squared error has no finite"
            if n == p + 2:
                yield f"{start} mean, so mse, i2 and the new costs are undefined (NaN)."
            elif n <= p + 4:
                yield f"{start} variance, so the errors of mse, i2 and new costs may understate."
