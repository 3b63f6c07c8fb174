"""Our extension, and no part of the replication: methods that he did not try, beside his."""

import itertools
from collections.abc import Callable, Iterator
from typing import Annotated, NamedTuple

import numpy as np

from baskin77.arrays import Matrix
from baskin77.findings import columns as c
from baskin77.findings.comparisons import (
    FORWARD_FITS,
    HIGHER_IS_BETTER,
    Verdict,
    least,
    mean_gain,
    sides,
    verdict,
)
from baskin77.inference.long_run import Estimate, Scores
from baskin77.inference.studies import OTHER_METHODS, READINGS
from baskin77.study.design import SIZES

HIS_WEIGHTS = "his"
_HIS_FITS = (*READINGS, *FORWARD_FITS.values(), "bayes1", "bayes2")


class Modern(NamedTuple):
    """Our extension: a method against the best of his four, corrected and read most kindly."""

    weights: Annotated[str, "The true weights: `his`; or `half zero`, in populations like his"]
    method: Annotated[str, "ridge_gcv, lasso, cp, backward, stepwise or full"]
    metric: c.Metric
    n: c.N
    value: Annotated[float, "Its mean score over the populations"]
    predictors: Annotated[float, "How many it keeps"]
    his_best: Annotated[str, "The best of his: a method, or a reading of ridge"]
    his_value: Annotated[float, "The mean score of that"]
    lead: Annotated[float, "Positive if it is better than the best of his"]
    low: Annotated[float, "The lower end of its 95% interval, the unknown populations included"]
    high: c.High
    verdict: Annotated[Verdict, "Whether it leads all of his: yes, no or undecided"]
    best: Annotated[Verdict, "Whether it leads every other method, his and ours"]


def compared(
    weights: str, scores: Scores, estimate: Callable[[Matrix], Estimate]
) -> Iterator[Modern]:
    """`estimate` takes the first axis of the scores to a value and its interval."""

    def mean(fit: str, metric: str) -> Matrix:
        return estimate(scores(fit, metric).mean(axis=-2)).value

    for metric, method in itertools.product(HIGHER_IS_BETTER, OTHER_METHODS):
        rivals = [fit for fit in (*_HIS_FITS, *OTHER_METHODS) if fit != method]
        leads = {fit: estimate(mean_gain(scores, method, fit, metric)) for fit in rivals}
        over_his, over_all = least(leads[fit] for fit in _HIS_FITS), least(leads.values())
        for j, n in enumerate(SIZES):
            his_best = _HIS_FITS[np.argmin([leads[fit].value[j] for fit in _HIS_FITS])]
            yield Modern(
                weights=weights,
                method=method,
                metric=metric,
                n=n,
                value=mean(method, metric)[j],
                predictors=mean(method, "predictors")[j],
                his_best=his_best,
                his_value=mean(his_best, metric)[j],
                verdict=verdict(sides(over_his.low[j], over_his.high[j])),
                best=verdict(sides(over_all.low[j], over_all.high[j])),
                **over_his.at(j).columns("lead"),
            )
