"""Does ridge still lead once the defects are corrected? A lead is positive if ridge is better."""

import itertools
from collections.abc import Iterator
from typing import Annotated, NamedTuple

import numpy as np

from baskin77.findings import columns as c
from baskin77.findings.comparisons import (
    HIGHER_IS_BETTER,
    RIVALS,
    TEXT_READINGS,
    Verdict,
    least,
    mean_gain,
    over_readings,
    sides,
    verdict,
)
from baskin77.inference.long_run import Estimate, Scores
from baskin77.inference.studies import READINGS
from baskin77.study.design import SIZES

EVERY_RIVAL = "every rival"
Rival = Annotated[str, "A method; or `every rival`, for the lead over the closest of the three"]
Ahead = Annotated[Verdict, "Whether ridge leads: yes, no, depends on reading, or undecided"]


class RidgeLead(NamedTuple):
    """Ridge's lead over a rival, as a mean over the populations."""

    metric: c.Metric
    n: c.N
    rival: Rival
    printed: Annotated[float, "In his tables, with the slips mended"]
    programmed: Annotated[float, "In the long run, with every defect"]
    corrected: Annotated[float, "In the long run, corrected, reading his text as his program does"]
    low: Annotated[float, "The lower end of its 95% interval, the unknown populations included"]
    high: c.High
    readings_low: c.ReadingsLow
    readings_high: c.ReadingsHigh
    outer_low: c.OuterLow
    outer_high: c.OuterHigh
    verdict: Ahead


class RidgeVerdict(NamedTuple):
    """The readings of ridge under which it leads and trails, however forward is read."""

    metric: c.Metric
    n: c.N
    rival: Rival
    verdict: Ahead
    ahead: Annotated[str, "The readings under which it leads"]
    behind: Annotated[str, "The readings under which it trails"]


class RidgeReading(NamedTuple):
    """Corrected ridge's mean lead over its closest rival, under one reading."""

    threshold_at: c.ThresholdAt
    k_weights: c.KWeights
    forward_df: Annotated[str, "The degrees of freedom of forward's test: `n-p-1` or `n-2`"]
    metric: c.Metric
    n: c.N
    lead: Annotated[float, "Positive if ridge is better"]
    low: c.Low
    high: c.High


def _rivals(rival: str) -> tuple[str, ...]:
    return RIVALS if rival == EVERY_RIVAL else (rival,)


def lead(study: Scores, rival: str, metric: str) -> Estimate:
    """By reading and size."""
    gains = [mean_gain(study, "ridge", each, metric) for each in _rivals(rival)]
    return least(map(Estimate.of, gains))


def leads(study: Scores, printed: Scores, programmed: Scores) -> Iterator[RidgeLead]:
    for metric, rival in itertools.product(HIGHER_IS_BETTER, (*RIVALS, EVERY_RIVAL)):
        corrected = lead(study, rival, metric)
        in_tables, as_run = (
            np.min([mean_gain(scores, "ridge", each, metric) for each in _rivals(rival)], axis=0)
            for scores in (printed, programmed)
        )
        for j, n in enumerate(SIZES):
            yield RidgeLead(
                metric=metric,
                n=n,
                rival=rival,
                printed=in_tables[j],
                programmed=as_run[j],
                corrected=corrected.value[0, j],
                **over_readings(corrected.at(j)),
            )


def verdicts(study: Scores) -> Iterator[RidgeVerdict]:
    names = np.array(list(READINGS))
    for metric, rival in itertools.product(HIGHER_IS_BETTER, (*RIVALS, EVERY_RIVAL)):
        corrected = lead(study, rival, metric)
        for n, by_reading in zip(SIZES, sides(corrected.low, corrected.high).T, strict=True):
            by_ridge = by_reading.reshape(len(names), -1)
            yield RidgeVerdict(
                metric=metric,
                n=n,
                rival=rival,
                verdict=verdict(by_reading),
                ahead=" ".join(names[(by_ridge == 1).all(axis=1)]),
                behind=" ".join(names[(by_ridge == -1).all(axis=1)]),
            )


def readings(study: Scores) -> Iterator[RidgeReading]:
    for metric in HIGHER_IS_BETTER:
        corrected = lead(study, EVERY_RIVAL, metric)
        for i, j in np.ndindex(corrected.value.shape):
            ridge, forward_df = TEXT_READINGS[i]
            yield RidgeReading(
                threshold_at=READINGS[ridge].ridge_threshold_at,
                k_weights=READINGS[ridge].ridge_k_weights,
                forward_df=forward_df,
                metric=metric,
                n=SIZES[j],
                **corrected.at(i, j).columns("lead"),
            )
