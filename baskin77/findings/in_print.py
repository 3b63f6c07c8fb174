"""Does a claim follow from his own tables? Rounding, his and the tables', is allowed for."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

import numpy as np

from baskin77.arrays import Matrix
from baskin77.findings.claims import AS_WORDED, OTHER_BASE, RATIO, STATED, Claim, Study
from baskin77.findings.columns import Answer
from baskin77.findings.comparisons import summarised, within
from baskin77.study.cells import UNITS
from baskin77.study.design import CELLS

_AVERAGES = {"mean of ratios": False, "ratio of means": True}


class ClaimReading(NamedTuple):
    """One way in which he might have worked a stated percentage out from his tables."""

    claim: Annotated[str, "The claim's name"]
    figure: Annotated[str, "mean, least or greatest"]
    base: Annotated[str, "as worded; on the other base; or a ratio read as a change"]
    average: Annotated[str, "For a mean: mean of ratios, or ratio of means"]
    value: Annotated[float, "The percentage"]
    rounding: Annotated[float, "The most that the tables' rounding could move it"]
    matches: Annotated[bool, "Whether it is his figure, within that and his own rounding"]


def as_study(tables: Matrix) -> Study:
    """Tables by (anything,) population, size and cell. What they do not print is NaN."""

    def values(method: str, metric: str, term: str) -> Matrix:
        printed = (method, metric) in CELLS
        cells = tables[..., CELLS.index((method, metric))] if printed else tables[..., 0] * np.nan
        return within(cells, term)

    return values


def readings(claim: Claim, tables: Matrix) -> Iterator[ClaimReading]:
    stated, study = np.atleast_1d(claim.stated), as_study(_unrounded(claim, tables))
    bounds = [claim.within] if claim.within else np.add.outer(stated, [-0.5, 0.5]).tolist()
    for base in (AS_WORDED, OTHER_BASE, RATIO):
        for average in _AVERAGES if claim.kind == "percent" else [""]:
            figures = claim.figures(study, base, _AVERAGES.get(average, False)).T.tolist()
            for name, (least, value, most), (low, high) in zip(
                STATED[claim.kind], figures, bounds, strict=True
            ):
                matches, rounding = most >= low and least <= high, max(most - value, value - least)
                yield ClaimReading(claim.id, name, base, average, value, rounding, matches)


def follows(claim: Claim, tables: Matrix, base: str = AS_WORDED) -> Answer:
    """No only if no rounding, and no way of averaging, gives what he says."""
    kindest = as_study(_unrounded(claim, tables)[-1])
    if np.isnan(claim.figures(kindest)).any():
        return Answer.CANNOT_TELL
    if claim.kind in STATED:
        found = [reading for reading in readings(claim, tables) if reading.base == base]
        holds = {r.average for r in found} != {r.average for r in found if not r.matches}
    elif claim.kind == "average":
        holds = all(
            (sign * summarised(kindest(a, metric, term), kindest(b, metric, term))[:3] > 0).any()
            for a, b, metric, sign in claim.pooled_pairs
            for term in claim.scope
        )
    else:
        study = kindest if claim.kind in ("every", "sometimes") else as_study(tables)
        holds = bool((claim.margins(study) > 0).all(axis=-1).any())
    return Answer.YES if holds else Answer.NO


def _unrounded(claim: Claim, tables: Matrix) -> Matrix:
    """The tables as least kind to the claim that their rounding allows, as printed, and kindest."""
    kind = np.zeros(len(CELLS))
    for method, rival, metric, sign in claim.pairs:
        kind += [sign * ((cell == (method, metric)) - (cell == (rival, metric))) for cell in CELLS]
    nudge = np.sign(kind) * UNITS * 0.499
    return np.array([tables - nudge, tables, tables + nudge])
