"""Where corrected ridge wins and loses, and how that follows the signal."""

import itertools
from collections.abc import Iterator
from typing import Annotated, NamedTuple

import numpy as np

from baskin77.arrays import Matrix
from baskin77.findings import columns as c
from baskin77.findings.comparisons import (
    HIGHER_IS_BETTER,
    RIVALS,
    gain,
    least,
    over_readings,
    within,
)
from baskin77.findings.ridge import Ahead
from baskin77.inference.long_run import Estimate, Scores
from baskin77.study.design import POPULATIONS, SIZES


class RidgePopulation(NamedTuple):
    """Corrected ridge's lead over the best other method in one population."""

    population: c.Population
    metric: c.Metric
    n: c.N
    rho2: Annotated[float, "The population's squared multiple correlation"]
    signal: Annotated[float, "N ρ² / (1 - ρ²)"]
    lead: Annotated[float, "Positive if ridge is better, reading his text as his program does"]
    low: c.Low
    high: c.High
    readings_low: c.ReadingsLow
    readings_high: c.ReadingsHigh
    outer_low: c.OuterLow
    outer_high: c.OuterHigh
    verdict: Ahead


class RidgeSignal(NamedTuple):
    """How that lead follows the signal. We found this after looking, so it only describes."""

    metric: c.Metric
    scope: Annotated[str, "A size; empty for all 45 conditions"]
    correlation: Annotated[float, "Spearman's, reading his text as his program does"]
    readings_low: c.ReadingsLow
    readings_high: c.ReadingsHigh


def _lead(study: Scores, metric: str) -> Estimate:
    """By reading, population and size."""
    return least(Estimate.of(gain(study, "ridge", rival, metric)) for rival in RIVALS)


def _signal(rho2: Matrix) -> Matrix:
    return np.outer(rho2 / (1 - rho2), SIZES)


def populations(study: Scores, rho2: Matrix) -> Iterator[RidgePopulation]:
    signal = _signal(rho2)
    for metric in HIGHER_IS_BETTER:
        lead = _lead(study, metric)
        for i, j in np.ndindex(signal.shape):
            yield RidgePopulation(
                population=POPULATIONS[i],
                metric=metric,
                n=SIZES[j],
                rho2=float(rho2[i]),
                signal=float(signal[i, j]),
                lead=lead.value[0, i, j],
                **over_readings(lead.at(i, j)),
            )


def by_signal(study: Scores, rho2: Matrix) -> Iterator[RidgeSignal]:
    leads = {metric: _lead(study, metric).value for metric in HIGHER_IS_BETTER}
    for metric, term in itertools.product(leads, ["", *map(str, SIZES)]):
        signal = _ranks(within(_signal(rho2), term))
        each = [np.corrcoef(signal, _ranks(lead))[0, 1] for lead in within(leads[metric], term)]
        yield RidgeSignal(metric, term, each[0], min(each), max(each))


def _ranks(values: Matrix) -> Matrix:
    flat = values.ravel()
    return np.where(np.isnan(flat), np.nan, flat.argsort().argsort())
