"""What each figure plots."""

import numpy as np
import pandas as pd
from scipy.special import ndtr

from baskin77.findings.gather import Findings
from baskin77.findings.ridge import EVERY_RIVAL
from baskin77.reporting.labels import MEASURES, VALIDITIES
from baskin77.reporting.paper.drawing import Figure, Series
from baskin77.reporting.rows import rows
from baskin77.study.design import FITTED_N, SIZES

NAMES = "lead", "cells", "signal"
TITLES = {metric: name.capitalize() for metric, name in MEASURES.items()}
_SUBTITLES = {
    TITLES["i1"]: "Do predictions correlate with the outcome?",
    TITLES["i2"]: "Are the errors of prediction small?",
}
_FARTHEST_Z = 4


def figures(found: Findings) -> dict[str, Figure]:
    """Nothing is inferred from tables that do not reproduce, so they get only their test."""
    if found.reproduces == "no":
        return {"cells": _cells(found)}
    return {"lead": _lead(found), "cells": _cells(found), "signal": _signal(found)}


def _lead(found: Findings) -> Figure:
    printed = "In these tables" if found.edited_cells else "In his tables"
    corrected, limits = "With the defects corrected", "95% limits of the corrected lead"
    records = []
    for row in rows(found.ridge_leads, rival=EVERY_RIVAL, metric=VALIDITIES):
        place = {"panel": TITLES[row.metric], "x": row.n}
        records += [
            place | {"series": printed, "y": row.printed},
            place | {"series": corrected, "low": row.readings_low, "high": row.readings_high},
            place | {"series": limits, "low": row.outer_low, "high": row.outer_high},
        ]
    return Figure(
        title="Ridge’s lead on its closest rival, as printed and as corrected",
        data=pd.DataFrame(records, columns=["panel", "series", "x", "y", "low", "high"]),
        series={
            printed: Series("line", "ink", "circle"),
            corrected: Series("band", "accent"),
            limits: Series("halo", "accent"),
        },
        x_title="Cases in the sample, N",
        y_title="Ridge’s lead",
        x_ticks=SIZES,
        log_x=True,
        subtitles=_SUBTITLES,
    )


def _cells(found: Findings) -> Figure:
    seen, expected = "Cells that miss by this much", "Expected by chance"
    centres = np.arange(-_FARTHEST_Z, _FARTHEST_Z + 0.5, 0.5)
    edges = np.array([-np.inf, *(centres[1:] - 0.25), np.inf])
    panels = {
        "Predicted from all the other cells": [cell.z for cell in found.cells],
        f"Predicted from N = {FITTED_N} alone": [
            cell.expected_z for cell in found.cells if cell.n != FITTED_N
        ],
    }
    parts = []
    for panel, z in panels.items():
        counts, _ = np.histogram(z, edges)
        for series, cells in {seen: counts, expected: len(z) * np.diff(ndtr(edges))}.items():
            parts.append(pd.DataFrame({"panel": panel, "series": series, "x": centres, "y": cells}))
    return Figure(
        title="How far the printed cells lie from our predictions",
        data=pd.concat(parts, ignore_index=True),
        series={seen: Series("dots", "ink", "circle"), expected: Series("dashes", "grey")},
        x_title="Miss, in standard errors",
        y_title="Number of cells",
        x_ticks=(-4, -2, 0, 2, 4),
    )


def _signal(found: Findings) -> Figure:
    records = [
        (TITLES[row.metric], f"N = {row.n}", row.signal, row.lead, row.population)
        for row in rows(found.ridge_populations, metric=VALIDITIES)
    ]
    return Figure(
        title="Corrected ridge’s margin in each population, against the signal",
        data=pd.DataFrame(records, columns=["panel", "series", "x", "y", "population"]),
        series={
            "N = 25": Series("dots", "grey", "triangle"),
            "N = 50": Series("dots", "ink", "square"),
            "N = 100": Series("dots", "accent", "circle"),
        },
        x_title="Signal (log scale)",
        y_title="Ridge’s margin",
        x_ticks=(10, 100, 1000, 10000),
        log_x=True,
        subtitles=_SUBTITLES,
    )
