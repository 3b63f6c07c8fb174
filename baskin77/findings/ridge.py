"""Does ridge still lead once the defects are corrected? A lead is positive if ridge is better."""

import itertools
from collections.abc import Iterator
from typing import Annotated, NamedTuple

import numpy as np

from baskin77.arrays import Matrix
from baskin77.findings import columns as c
from baskin77.findings.comparisons import (
    HIGHER_IS_BETTER,
    RIVALS,
    SUMMARIES,
    Corrected,
    Sides,
    Verdict,
    all_of,
    verdict,
)
from baskin77.inference.long_run import Estimate
from baskin77.inference.studies import READINGS
from baskin77.study.design import CELLS, POPULATIONS, SIZES

EVERY_RIVAL, WON = "every rival", "populations won"


class RidgeLead(NamedTuple):
    """Ridge's lead over one rival, as a mean over the populations."""

    metric: c.Metric
    n: c.N
    rival: c.Method
    printed: Annotated[float, "In his tables, with the suspects read"]
    programmed: Annotated[float, "In the long run, with every defect"]
    corrected: Annotated[float, "In the long run, corrected, reading his rule as his program does"]
    low: Annotated[float, "The lower end of its 95% interval, the unknown populations included"]
    high: c.High
    readings_low: c.ReadingsLow
    readings_high: c.ReadingsHigh
    verdict: Annotated[Verdict, "Whether ridge leads, under every reading and summary"]


class RidgeVerdict(NamedTuple):
    """Whether corrected ridge leads, under every reading and summary."""

    metric: c.Metric
    n: c.N
    rival: Annotated[str, "A method, or `every rival`"]
    verdict: Annotated[Verdict, "yes; no; depends on reading (or on the summary); or undecided"]
    ahead: Annotated[str, "The readings of ridge under which it leads by every summary"]
    behind: Annotated[str, "Those under which it trails by every summary"]
    split: Annotated[str, "Those under which it leads by one summary and trails by another"]
    ahead_by_mean: Annotated[str, "Those under which it leads by the plain mean"]
    behind_by_mean: Annotated[str, "Those under which it trails by the plain mean"]


class RidgeReading(NamedTuple):
    """Corrected ridge's lead over its closest rival, under one reading and one summary."""

    threshold_at: c.ThresholdAt
    k_weights: c.KWeights
    metric: c.Metric
    n: c.N
    summary: Annotated[str, "mean, median, mean of ratios (%), populations won, or without L1, ..."]
    lead: Annotated[float, "The lead; for populations won, how many of 15 it leads that rival in"]
    low: c.Low
    high: c.High


def ahead(study: Corrected, rival: str, metric: str, n: int) -> Sides:
    if rival == EVERY_RIVAL:
        return all_of(ahead(study, each, metric, n) for each in RIVALS)
    return HIGHER_IS_BETTER[metric] * study.above("ridge", rival, metric, str(n))


def leads(study: Corrected, tables: Matrix) -> Iterator[RidgeLead]:
    for metric, (j, n), rival in itertools.product(HIGHER_IS_BETTER, enumerate(SIZES), RIVALS):
        pair, sign = ("ridge", rival), HIGHER_IS_BETTER[metric]
        printed = [tables[:, j, CELLS.index((method, metric))] for method in pair]
        programmed = [study.scores(f"{method} as programmed", metric)[0, :, j] for method in pair]
        before = [sign * np.mean(ridge - other) for ridge, other in (printed, programmed)]
        lead, low, high = (part[..., 0] for part in _lead(study, rival, metric, n))
        numbers = *before, lead[0, 0], low[0, 0], high[0, 0], lead.min(), lead.max()
        answer = verdict(ahead(study, rival, metric, n))
        yield RidgeLead._make([metric, n, rival, *map(float, numbers), answer])


def verdicts(study: Corrected) -> Iterator[RidgeVerdict]:
    names = np.array(list(READINGS))
    for metric, n, rival in itertools.product(HIGHER_IS_BETTER, SIZES, (*RIVALS, EVERY_RIVAL)):
        sides = ahead(study, rival, metric, n)
        worst, best, mean = sides.min(axis=(1, 2)), sides.max(axis=(1, 2)), sides[..., 0]
        groups = [worst == 1, best == -1, (worst == -1) & (best == 1)]
        groups += [(mean == side).all(axis=1) for side in (1, -1)]
        yield RidgeVerdict(metric, n, rival, verdict(sides), *(" ".join(names[g]) for g in groups))


def readings(study: Corrected) -> Iterator[RidgeReading]:
    summaries = [*SUMMARIES, *(f"without {name}" for name in POPULATIONS), WON]
    for metric, n in itertools.product(HIGHER_IS_BETTER, SIZES):
        each = (
            np.concatenate([_lead(study, r, metric, n), _won(study, r, metric, n)], axis=-1)
            for r in RIVALS
        )
        for reading, rows in zip(READINGS, _closest(list(each)).transpose(1, 2, 0), strict=True):
            for summary, numbers in zip(summaries, rows.tolist(), strict=True):
                yield RidgeReading._make([*reading.split("/"), metric, n, summary, *numbers])


def _lead(study: Corrected, rival: str, metric: str, n: int) -> Matrix:
    """The estimate and its two bounds, each by the two readings and the summary."""
    value, _, low, high = study.gaps("ridge", rival, metric, str(n))
    return np.array([value, low, high] if HIGHER_IS_BETTER[metric] > 0 else [-value, -high, -low])


def _won(study: Corrected, rival: str, metric: str, n: int) -> Matrix:
    """Ridge wins k populations if its k-th largest lead is above 0, as for the median."""
    ridge, other = (study.values(method, metric, str(n))[..., 0] for method in ("ridge", rival))
    value, _, low, high = Estimate.of(np.sort(HIGHER_IS_BETTER[metric] * (ridge - other)))
    return np.heaviside([value, low, high], 0).sum(axis=-1, keepdims=True)


def _closest(rivals: list[Matrix]) -> Matrix:
    """The least lead, and the least of each bound, over rivals and readings of forward."""
    return np.concatenate(rivals, axis=2).min(axis=2)
