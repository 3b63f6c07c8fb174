"""Why ridge leads or trails: its two steps, the sample size, and the populations' suppressors."""

import itertools
from collections.abc import Iterator
from typing import Annotated, NamedTuple

import numpy as np

from baskin77.arrays import Matrix
from baskin77.findings import columns as c
from baskin77.findings.comparisons import (
    HIGHER_IS_BETTER,
    RIVALS,
    Verdict,
    least,
    mean_gain,
    sides,
    verdict,
)
from baskin77.inference.long_run import Estimate, Scores, scores_of
from baskin77.inference.studies import READINGS
from baskin77.inference.variants import SUPPRESSOR_FACTORS
from baskin77.study.design import SIZES

AS_RUN = "ridge as programmed"
BASELINES = (*READINGS, AS_RUN, "raw trace", "sign rule only", "no dropping", "full", *RIVALS)
STEPS = {  # by step and reading: the fit after it, and the fit before
    ("as programmed", ""): (AS_RUN, "full"),
    ("shrinking", ""): ("no dropping", "full"),
    ("sign rule", ""): ("sign rule only", "no dropping"),
    **{("dropping", reading): (reading, "no dropping") for reading in READINGS},
}
Fit = Annotated[
    str,
    "A method; a reading of ridge; ridge with `no dropping`, or by the `sign rule only`; or with "
    "his `raw trace` to choose the predictors, and only the final fit corrected",
]
Lead = Annotated[float, "Its mean lead over the closest of forward and the Bayesian methods"]


class Baseline(NamedTuple):
    """A fit's standing, as a mean over the populations."""

    method: Fit
    metric: c.Metric
    n: c.N
    value: Annotated[float, "Its score"]
    predictors: Annotated[float, "How many it keeps"]
    lead: Lead
    low: c.Low
    high: c.High
    verdict: Annotated[Verdict, "Whether it leads, however forward is read"]


class RidgeStep(NamedTuple):
    """What a step of ridge selection gains (or, if negative, costs), as a mean over populations."""

    step: Annotated[
        str,
        "From full least squares, `shrinking` or ridge `as programmed`; after shrinking, the "
        "`sign rule` or all his `dropping`",
    ]
    reading: Annotated[str, "For dropping, the reading of ridge"]
    metric: c.Metric
    n: c.N
    gain: Annotated[float, "Positive if the step improves the score"]
    low: c.Low
    high: c.High


class RidgeCrossing(NamedTuple):
    """The N at which ridge's mean lead over its closest rival first falls to zero."""

    reading: Annotated[str, "The reading of ridge"]
    metric: c.Metric
    n: Annotated[float, "Interpolated in log N; 25 if it has no lead there, and NaN if past 100"]
    low: Annotated[float, "The same for the lower end of the lead's 95% interval"]
    high: Annotated[float, "The same for the upper end"]


class Suppressors(NamedTuple):
    """The lead in populations like his, with their negative weights changed and ρ² held."""

    factor: Annotated[float, "What each negative weight is multiplied by"]
    method: Fit
    metric: c.Metric
    n: c.N
    lead: Lead
    low: Annotated[float, "The lower end of a 95% interval for one set of such populations"]
    high: c.High


def baselines(study: Scores) -> Iterator[Baseline]:
    for fit, metric in itertools.product(BASELINES, HIGHER_IS_BETTER):
        gains = [mean_gain(study, fit, rival, metric) for rival in RIVALS if rival != fit]
        lead = least(map(Estimate.of, gains))  # by reading and size
        for j, n in enumerate(SIZES):
            yield Baseline(
                method=fit,
                metric=metric,
                n=n,
                value=study(fit, metric)[0, 0, :, j].mean(),
                predictors=study(fit, "predictors")[0, 0, :, j].mean(),
                verdict=verdict(sides(lead.low[:, j], lead.high[:, j])),
                **lead.at(0, j).columns("lead"),
            )


def steps(scores: Scores) -> Iterator[RidgeStep]:
    for (step, reading), metric in itertools.product(STEPS, HIGHER_IS_BETTER):
        after, before = STEPS[step, reading]
        gain = Estimate.of(mean_gain(scores, after, before, metric))
        for j, n in enumerate(SIZES):
            yield RidgeStep(step, reading, metric, n, **gain.at(j).columns("gain"))


def crossings(standings: list[Baseline]) -> Iterator[RidgeCrossing]:
    for reading, metric in itertools.product(READINGS, HIGHER_IS_BETTER):
        rows = [row for row in standings if (row.method, row.metric) == (reading, metric)]
        curves = np.array([(row.lead, row.low, row.high) for row in rows])
        n, low, high = map(first_zero, curves.T)
        yield RidgeCrossing(reading, metric, n, low, high)


def first_zero(leads: Matrix) -> float:
    if not (leads <= 0).any():
        return np.nan
    at = int(np.argmax(leads <= 0))
    around = [at, max(at - 1, 0)]
    return np.exp(np.interp(0, leads[around], np.log(SIZES)[around]))


def suppressors(variants: dict[str, Matrix]) -> Iterator[Suppressors]:
    fits = (*READINGS, "no dropping")
    for variant, fit, metric in itertools.product(SUPPRESSOR_FACTORS, fits, HIGHER_IS_BETTER):
        scores = scores_of(variants[variant])
        lead = least(Estimate.of_studies(mean_gain(scores, fit, each, metric)) for each in RIVALS)
        for j, n in enumerate(SIZES):
            factor = SUPPRESSOR_FACTORS[variant]
            yield Suppressors(factor, fit, metric, n, **lead.at(j).columns("lead"))
