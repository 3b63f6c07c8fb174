"""The numbers behind a claim's label: its figures, and each comparison that it makes."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

import numpy as np

from baskin77.findings import columns as c
from baskin77.findings.claims import STATED, UNSTATED
from baskin77.findings.comparisons import Verdict, over_readings
from baskin77.findings.in_print import as_scores
from baskin77.findings.labels import Trial
from baskin77.inference.long_run import Estimate

Printed = Annotated[float, "What his tables give, with the slips mended"]
Programmed = Annotated[float, "What his program gives in the long run"]
Corrected = Annotated[float, "Corrected, reading his text as his program does"]


class ClaimFigure(NamedTuple):
    """A claim's figure: a percentage, a difference in the measure's units, or a correlation."""

    claim: c.Claim
    figure: Annotated[str, "What it is; above 0 is his way, except for a mean gap or an extreme"]
    stated: Annotated[float, "What he stated, if he gave a number"]
    printed: Printed
    programmed: Programmed
    corrected: Corrected
    readings_low: c.ReadingsLow
    readings_high: c.ReadingsHigh
    low: c.OuterLow
    high: c.OuterHigh


class ClaimPart(NamedTuple):
    """One comparison in a claim, as a mean difference that is above 0 if it goes his way."""

    claim: c.Claim
    method: c.Method
    rival: c.Method
    metric: c.Metric
    scope: Annotated[str, "A size, a level of intercorrelation or a population; empty for all"]
    higher: Annotated[bool, "Whether he says that the method scores higher than the rival"]
    printed: Printed
    corrected: Corrected
    low: c.Low
    high: c.High
    readings_low: c.ReadingsLow
    readings_high: c.ReadingsHigh
    outer_low: c.OuterLow
    outer_high: c.OuterHigh
    verdict: Annotated[Verdict, "Corrected, whether it goes his way"]


def figures(trial: Trial) -> Iterator[ClaimFigure]:
    claim, evidence = trial.claim, trial.evidence
    stated = np.atleast_1d(claim.stated if claim.kind in STATED else np.nan)
    printed = claim.figures(as_scores(evidence.amended))
    programmed = claim.figures(evidence.programmed)
    for at, name in enumerate(STATED.get(claim.kind) or [UNSTATED[claim.kind]]):
        corrected = trial.figures.at(at)
        yield ClaimFigure(
            claim=claim.id,
            figure=name,
            stated=float(stated[at]),
            printed=printed[at],
            programmed=programmed[at],
            corrected=corrected.value[0],
            readings_low=corrected.value.min(),
            readings_high=corrected.value.max(),
            low=corrected.low.min(),
            high=corrected.high.max(),
        )


def parts(trial: Trial) -> Iterator[ClaimPart]:
    claim = trial.claim
    if claim.kind not in ("average", "every", "percent"):
        return
    printed = claim.differences(as_scores(trial.evidence.amended))
    corrected = Estimate.of(claim.differences(trial.evidence.corrected))
    for at, (pair, term) in enumerate(claim.cases):
        yield ClaimPart(
            claim=claim.id,
            method=pair.method,
            rival=pair.rival,
            metric=pair.metric,
            scope=term,
            higher=pair.sign > 0,
            printed=printed[at],
            corrected=corrected.value[0, at],
            **over_readings(corrected.at(at)),
        )
