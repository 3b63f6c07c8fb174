"""Does a claim follow from his own tables? He worked from the printed cells, and so do we."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

import numpy as np

from baskin77.arrays import Matrix
from baskin77.findings import columns as c
from baskin77.findings.claims import AS_WORDED, HIS_ROUNDING, OTHER_BASE, RATIO, STATED, Claim
from baskin77.findings.columns import Answer
from baskin77.inference.long_run import Scores
from baskin77.study.design import CELLS

_OF_MEANS = {"mean of ratios": False, "ratio of means": True}
_TIE = 1e-9  # cells that print alike contradict no comparison


class ClaimReading(NamedTuple):
    """One way in which he might have worked a stated percentage out from his tables."""

    claim: c.Claim
    figure: Annotated[str, "mean, least or greatest"]
    base: Annotated[str, "as worded; on the other base; or a ratio read as a change"]
    average: Annotated[str, "For a mean: mean of ratios, or ratio of means"]
    value: Annotated[float, "The percentage"]
    matches: Annotated[bool, "Whether it is his figure, within a point"]


def as_scores(tables: Matrix) -> Scores:
    """From tables by population, size and cell. What they do not print is NaN."""

    def values(method: str, metric: str) -> Matrix:
        if (method, metric) in CELLS:
            return tables[..., CELLS.index((method, metric))]
        return np.full(tables.shape[:-1], np.nan)

    return values


def readings(claim: Claim, tables: Matrix) -> Iterator[ClaimReading]:
    if claim.kind in STATED:
        for base in (AS_WORDED, OTHER_BASE, RATIO):
            yield from _on_base(claim, tables, base, slack=0)


def follows(claim: Claim, tables: Matrix, base: str = AS_WORDED, slack: float = 0) -> Answer:
    """A percentage follows if either way of averaging gives it. `slack` is in points."""
    if not all((pair.method, pair.metric) in CELLS for pair in claim.pairs):
        return Answer.CANNOT_TELL
    if claim.kind in STATED:
        tried = list(_on_base(claim, tables, base, slack))
        failed = {reading.average for reading in tried if not reading.matches}
        holds = any(reading.average not in failed for reading in tried)
    else:
        margins = claim.margins(as_scores(tables))
        holds = bool((margins > (_TIE if claim.kind == "sometimes" else -_TIE)).all())
    return Answer.YES if holds else Answer.NO


def _on_base(claim: Claim, tables: Matrix, base: str, slack: float) -> Iterator[ClaimReading]:
    rounding = np.add.outer(np.atleast_1d(claim.stated), [-HIS_ROUNDING, HIS_ROUNDING])
    bounds = [claim.within] if claim.within else rounding.tolist()
    averages = _OF_MEANS if claim.kind == "percent" else {"": False}
    for average, of_means in averages.items():
        values = claim.figures(as_scores(tables), base, of_means).tolist()
        for figure, value, (low, high) in zip(STATED[claim.kind], values, bounds, strict=True):
            matches = low - slack <= value <= high + slack
            yield ClaimReading(claim.id, figure, base, average, value, matches)
