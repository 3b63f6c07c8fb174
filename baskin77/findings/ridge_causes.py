"""Why ridge leads or trails: its two steps, the sample size, and the populations' suppressors."""

import itertools
from collections.abc import Iterator
from typing import Annotated, NamedTuple

import numpy as np
from scipy.special import stdtrit

from baskin77.arrays import Matrix
from baskin77.engine.metrics import METRICS
from baskin77.findings import columns as c
from baskin77.findings.comparisons import HIGHER_IS_BETTER, READ_AS
from baskin77.inference.bank import SUPPRESSOR_FACTORS
from baskin77.inference.long_run import Estimate, Scores
from baskin77.inference.studies import FITS, LONG_SIZES, READINGS

RIVAL_FITS = (*READ_AS["forward"], "bayes1", "bayes2")
BASELINES = ("full", "no dropping", "ridge_ls", "raw trace")
Fit = Annotated[
    str,
    "A reading of ridge; `full` least squares; ridge with `no dropping`; `ridge_ls`, least squares "
    "on the first reading's subset; or that reading with his `raw trace`",
]
Lead = Annotated[float, "Its mean lead over the closest of forward and the Bayesian methods"]


class Baseline(NamedTuple):
    """A corrected fit's standing, as a mean over the populations."""

    method: Fit
    metric: c.Metric
    n: c.N
    value: Annotated[float, "Its score"]
    predictors: Annotated[float, "How many it keeps"]
    lead: Lead
    low: c.Low
    high: c.High


class RidgeStep(NamedTuple):
    """What a step of ridge selection gains (or, if negative, costs), as a mean over populations."""

    step: Annotated[str, "`shrinking`, from full least squares; then `dropping`, under a reading"]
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
    n: Annotated[float, "Interpolated in log N; 25 if it has no lead there, and NaN if past 200"]
    low: Annotated[float, "The same for the lower end of the lead's 95% interval"]
    high: Annotated[float, "The same for the upper end"]


class Suppressors(NamedTuple):
    """The lead in populations like his, with their negative weights changed and rho^2 held."""

    factor: Annotated[float, "What each negative weight is multiplied by: 1 leaves it, -1 flips it"]
    method: Fit
    metric: c.Metric
    n: c.N
    lead: Lead
    low: Annotated[float, "The lower end of a 95% interval for the mean over such populations"]
    high: c.High


def baselines(scores: Scores) -> Iterator[Baseline]:
    for fit, metric in itertools.product((*READINGS, *BASELINES), HIGHER_IS_BETTER):
        own, kept = (scores(fit, name)[0].mean(axis=0) for name in (metric, "predictors"))
        rivals = [_gain(scores, fit, rival, metric) for rival in RIVAL_FITS]
        for n, *numbers in zip(LONG_SIZES, own, kept, *np.min(rivals, axis=0), strict=True):
            yield Baseline(fit, metric, n, *map(float, numbers))


def steps(scores: Scores) -> Iterator[RidgeStep]:
    pairs = {("shrinking", ""): ("no dropping", "full")}
    pairs |= {("dropping", reading): (reading, "no dropping") for reading in READINGS}
    for (step, fits), metric in itertools.product(pairs.items(), HIGHER_IS_BETTER):
        for n, numbers in zip(LONG_SIZES, _gain(scores, *fits, metric).T.tolist(), strict=True):
            yield RidgeStep(*step, metric, n, *numbers)


def crossings(standings: list[Baseline]) -> Iterator[RidgeCrossing]:
    for key in itertools.product(READINGS, HIGHER_IS_BETTER):
        curves = np.array([(row.lead, row.low, row.high) for row in standings if row[:2] == key])
        yield RidgeCrossing(*key, *map(first_zero, curves.T))


def first_zero(leads: Matrix) -> float:
    if not (leads <= 0).any():
        return np.nan
    at = int(np.argmax(leads <= 0))
    around = [at, max(at - 1, 0)]
    return float(np.exp(np.interp(0, leads[around], np.log(LONG_SIZES)[around])))


def suppressors(varied: Matrix) -> Iterator[Suppressors]:
    """From long-run means by factor, fit, metric, group of studies, population and size."""
    fits, groups = list(FITS), varied.shape[3]
    for (factor, means), fit, (metric, sign) in itertools.product(
        zip(SUPPRESSOR_FACTORS, varied.mean(axis=-2), strict=True),
        (*READINGS, "no dropping"),
        HIGHER_IS_BETTER.items(),
    ):
        pooled = means[:, list(METRICS).index(metric)]
        gaps = sign * (pooled[fits.index(fit)] - pooled[[*map(fits.index, RIVAL_FITS)]])
        lead = gaps.mean(axis=1)
        half = stdtrit(groups - 1, 0.975) * gaps.std(axis=1, ddof=1) / np.sqrt(groups)
        closest = np.min([lead, lead - half, lead + half], axis=1)
        for n, numbers in zip(LONG_SIZES, closest.T.tolist(), strict=True):
            yield Suppressors(factor, fit, metric, n, *numbers)


def _gain(scores: Scores, fit: str, other: str, metric: str) -> Matrix:
    """The estimate and its two bounds, by size."""
    gaps = HIGHER_IS_BETTER[metric] * (scores(fit, metric) - scores(other, metric))
    value, _, low, high = Estimate.of(gaps.mean(axis=1))
    return np.array([value, low, high])
