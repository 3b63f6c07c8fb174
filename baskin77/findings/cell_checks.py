"""Finds suspect cells by rules that any run of the program obeys. Nothing is simulated."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from baskin77.arrays import Mask, Matrix
from baskin77.study.bands import EIGENVALUES
from baskin77.study.cells import UNITS, leaked_error_variance
from baskin77.study.design import (
    CELLS,
    METHODS,
    POPULATIONS,
    PREDICTORS,
    SAMPLES,
    SIZES,
    table_number,
)

RULES = {
    "range": "Each score lies within its possible range.",
    "leak": "Bayesian 2's M.S.E. times its I2 is the same 1 - ρ² at every N.",
    "validities": "I1 is at least (1 - σ²/I2) / ρ².",
    "eigenvalues": "σ²/I2 - σ² lies between the M.S.E. times the extreme eigenvalues.",
    "cheapest": "No method costs less than the Bayesian one that minimises that cost.",
    "two costs": "A method's two costs differ by what its subset size implies (approximate).",
    "fit": "Adjusted R² agrees with the cost as it does for the other methods (approximate).",
}
OUTLIER = 6  # standard deviations, for the two approximate rules
_N = np.array(SIZES)


class _Breach(NamedTuple):
    rule: str
    cells: list[tuple[str, str]]  # any one of them could be the wrong one
    where: Mask  # by population and size


def suspects(cells: Matrix) -> pd.DataFrame:
    """Where several rules that a condition breaks share a cell, only that cell is named."""
    broken: dict[tuple[int, int], list[_Breach]] = {}
    for breach in _breaches(cells):
        for i, j in np.argwhere(breach.where).tolist():
            broken.setdefault((i, j), []).append(breach)
    rows = []
    for (i, j), breaches in broken.items():
        counts = Counter(cell for breach in breaches for cell in breach.cells)
        blamed = {
            c
            for b in breaches
            for c in b.cells
            if counts[c] == max(map(counts.__getitem__, b.cells))
        }
        for method, metric in sorted(blamed):
            rules = ", ".join(b.rule for b in breaches if (method, metric) in b.cells)
            place = table_number(metric, SIZES[j]), POPULATIONS[i], SIZES[j], method, metric
            rows.append((*place, cells[i, j, CELLS.index((method, metric))], rules))
    names = ["table", "population", "n", "method", "metric", "printed", "rules"]
    return pd.DataFrame(rows, columns=names)


def _breaches(cells: Matrix) -> Iterator[_Breach]:
    value, low, high = (
        dict(zip(CELLS, np.moveaxis(cells + side * UNITS / 2, -1, 0), strict=True))
        for side in (0, -1, 1)
    )
    for cell in CELLS:
        top = {"i1": 1, "i2": 1, "predictors": PREDICTORS}.get(cell[1], np.inf)
        if cell[1] != "adj_r2":  # as programmed, it has no bounds
            yield _Breach("range", [cell], (value[cell] < 0) | (value[cell] > top))

    least, most = (leaked_error_variance(cells + side * UNITS / 2) for side in (-1, 1))
    apart = (least[:, :, None] > most[:, None]) | (most[:, :, None] < least[:, None])
    yield _Breach(
        "leak", [("bayes2", "mse"), ("bayes2", "i2")], apart.sum(axis=2) == len(SIZES) - 1
    )
    least, most = np.median(least, axis=1)[:, None], np.median(most, axis=1)[:, None]

    eigenvalues = np.array([EIGENVALUES[name[0]] for name in POPULATIONS])
    for method in METHODS:
        i1, i2, mse = ((method, metric) for metric in ("i1", "i2", "mse"))
        undo = 2 if method == "bayes2" else 1  # `bayes2-alias` halves its I2
        excess = (
            least * (1 / (undo * high[i2]) - 1),
            most * (1 / np.maximum(undo * low[i2], 1e-9) - 1),
        )
        yield _Breach("validities", [i1, i2], high[i1] < 1 - excess[1] / (1 - most))
        if method != "bayes2":
            too_small = excess[1] < (eigenvalues[:, -1:] - 0.005) * low[mse]
            too_large = excess[0] > (eigenvalues[:, :1] + 0.005) * high[mse]
            yield _Breach("eigenvalues", [i2, mse], too_small | too_large)

    for bayes in (("bayes1", "cost1"), ("bayes2", "cost2")):
        for rival in ((method, bayes[1]) for method in ("forward", "ridge")):
            yield _Breach("cheapest", [bayes, rival], high[rival] < low[bayes])
    yield from _approximate(value, (least + most) / 2)


def _approximate(value: dict[tuple[str, str], Matrix], variance: Matrix) -> Iterator[_Breach]:
    df = _N - PREDICTORS - 1
    rss = variance * df  # of the full model, near enough
    price = {"cost1": np.sqrt(rss) / PREDICTORS, "cost2": rss / (3 * PREDICTORS)}
    for method in ("forward", "ridge"):
        cells = [(method, metric) for metric in ("cost1", "cost2", "predictors")]
        cost1, cost2, size = (value[cell] for cell in cells)
        step = price["cost2"] - price["cost1"]
        noise = size * price["cost2"] * np.sqrt(2 / df / SAMPLES)
        allowed = OUTLIER * noise + 0.05 * abs(step) + 0.03
        yield _Breach("two costs", cells, abs(cost2 - cost1 - size * step) > allowed)

    gaps = {}
    for method in METHODS:
        cost, size = "cost2" if method == "bayes2" else "cost1", value[method, "predictors"]
        unexplained = (value[method, cost] - size * price[cost]) / (_N - size)
        gaps[method] = value[method, "adj_r2"] + unexplained
    usual = np.median([gap for method, gap in gaps.items() if method != "ridge"], axis=0)
    for method, gap in gaps.items():
        # A method's own offset, such as ridge's for having no constant, grows with the variance.
        odd = abs(gap - usual - variance * np.median((gap - usual) / variance, axis=0))
        sd = np.maximum(1.483 * np.median(odd, axis=0), (0.05 if "bayes" in method else 0.15) / _N)
        yield _Breach("fit", [(method, "adj_r2")], odd > OUTLIER * sd)
