"""`baskin77 simulate`: the study on the engine, with a Monte Carlo error for every mean."""

import functools
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np

from baskin77.arrays import Matrix
from baskin77.engine.metrics import HEAVY_TAILED, from_means
from baskin77.engine.moments import Moments
from baskin77.engine.options import Options
from baskin77.engine.request import Part, Request
from baskin77.engine.results import Simulation
from baskin77.inputs.populations import Source
from baskin77.study.design import DEFAULT_SEED, SAMPLES, SIZES

POOLED = "pooled"


def simulate(
    populations: Source = None,
    *,
    n: int | Iterable[int] = SIZES,
    samples: int = SAMPLES,
    method: str | Iterable[str] = (),
    methods: str | Iterable[str] = (),
    extra_methods: Mapping[str, Any] | None = None,
    metric: str | Iterable[str] = (),
    baselines: bool = False,
    pooled: bool = False,
    defects: str | Iterable[str] | None = "none",
    entry: float = Options.entry,
    forward_df: str = Options.forward_df,
    cost1: float = Options.cost1,
    cost2: float = Options.cost2,
    ridge_threshold: float = Options.ridge_threshold,
    ridge_threshold_at: str = Options.ridge_threshold_at,
    ridge_sign_rule: bool = True,
    ridge_k_weights: str = Options.ridge_k_weights,
    ridge_refit: bool = True,
    ridge_trace_scale: str | None = None,
    ridge_refit_scale: str | None = None,
    seed: int = DEFAULT_SEED,
    workers: int | None = None,
    progress: bool = False,
) -> Simulation:
    """Run the study: corrected by default, or as programmed with `defects="all"`.

    Parameters
    ----------
    populations : path, correlation matrix, or a list of them
        With the criterion last. By default, the 15 inferred populations.
    n, samples : int or list of int; int
        The sample sizes, and how many samples to draw of each from each population.
    method, methods : str or list of str
        Run only these (the two keywords mean the same). By default, Baskin's four.
    extra_methods : dict
        Your own, by name: a function `f(X, y)` that returns a weight for each predictor (0 for one
        left out), or a scikit-learn linear model. They are fitted to the same samples.
    metric : str or list of str
        Compute only these. By default, the seven of his tables.
    baselines : bool
        Add the methods `full` and `ridge_ls`, and the costs on new data.
    pooled : bool
        Give means over the populations, as one population named "pooled".
    defects : "none", "all", or names
        The defects of the 1977 program to keep.
    entry, forward_df : float; "n-p-1" or "n-2"
        The level of forward's F test, and its degrees of freedom.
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
        `.cells` has each mean and its Monte Carlo error, `.differences` the paired differences
        between methods, and `.cautions` any notes on them.

    Examples
    --------
    >>> import baskin77
    >>> study = baskin77.simulate(n=100, method="ridge,forward", metric="i1", pooled=True)
    >>> study.differences[["method", "versus", "metric"]].values.tolist()
    [['ridge', 'forward', 'i1'], ['forward', 'ridge', 'i1']]
    """
    request = Request.checked(locals())
    metrics = request.plan.metrics
    totals: dict[tuple[int, int], Moments] = {}
    for batch, found in request.run(functools.partial(_moments, metrics, pooled)):
        key = batch.n, batch.p
        totals[key] = totals[key] + found if key in totals else found

    values, covariances, sums = {}, {}, {}
    for (size, p), moments in totals.items():
        alike = request.with_predictors(p)
        means, slopes = from_means(moments.mean[: len(alike)], metrics, [a.rho2 for a in alike])
        _blank_missing_means(means, request, size, p)
        covariance = moments.covariance_of_means()
        covariance[: len(alike)] *= slopes[..., None] * slopes[..., None, :]
        for i, population in enumerate(alike):
            values[population.name, size] = means[i]
            covariances[population.name, size] = covariance[i]
        sums[size, p] = covariance[-1]
    conditions = [(each.name, size) for size in request.sizes for each in request.populations]
    if pooled:  # populations with different numbers of predictors share no random numbers
        names = [each.name for each in request.populations]
        conditions = [(POOLED, size) for size in request.sizes]
        for size in request.sizes:
            values[POOLED, size] = np.mean([values[name, size] for name in names], axis=0)
            of_sum = sum(part for (at, _), part in sums.items() if at == size)
            covariances[POOLED, size] = of_sum / len(names) ** 2
    return Simulation(
        conditions,
        request.methods,
        metrics,
        np.array([values[key] for key in conditions]).swapaxes(1, 2),
        np.array([covariances[key] for key in conditions]).transpose(0, 2, 3, 1),
        list(dict.fromkeys(_cautions(request))),
    )


def _moments(metrics: tuple[str, ...], pooled: bool, parts: Iterator[Part]) -> Moments:
    """Each population's moments; and last, if pooled, those of their sum in each sample."""
    found, summed = [], np.zeros(())
    for some, scores, _ in parts:
        found.append(Moments.of(scores))
        if pooled:
            values, slopes = from_means(found[-1].mean, metrics, some.rho2)
            summed = summed + np.einsum("pmf,pmfs->mfs", slopes, scores) + values.sum(0)[..., None]
    if pooled:
        found.append(Moments.of(summed[None]))
    means, products = (
        np.concatenate(a) for a in zip(*((m.mean, m.products) for m in found), strict=True)
    )
    return Moments(found[0].count, means, products)


def _blank_missing_means(values: Matrix, request: Request, n: int, p: int) -> None:
    """At N = K + 2, a fit that may use all K predictors and a constant has infinite mean error."""
    for f, (method, options) in enumerate(request.plan.fits if n == p + 2 else ()):
        no_constant = method == "ridge" and options.ridge().uncentred
        if method not in request.extra_methods and not no_constant:
            values[:, np.isin(request.plan.metrics, HEAVY_TAILED), f] = np.nan


def _cautions(request: Request) -> Iterator[str]:
    for population in request.populations:
        name, p = population.name, population.predictors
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
