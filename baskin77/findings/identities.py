"""Finds wrong cells by identities and bounds that any run obeys. Nothing is simulated."""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated, NamedTuple

import numpy as np

from baskin77.arrays import Mask, Matrix
from baskin77.findings.columns import Method, Metric, N, Population, Printed, Table
from baskin77.study.bands import EIGENVALUES
from baskin77.study.cells import UNITS, leaked_error_variance
from baskin77.study.design import CELLS, METHODS, POPULATIONS, PREDICTORS, SIZES, table_number


class Identity(NamedTuple):
    """A cell that breaks an identity or a bound. If two break it together, both are listed."""

    table: Table
    population: Population
    n: N
    method: Method
    metric: Metric
    printed: Printed
    rules: Annotated[str, "Those broken: range, leak, validities, eigenvalues or cheapest"]


class _Breach(NamedTuple):
    rule: str
    cells: list[tuple[str, str]]  # any one of them could be the wrong one
    where: Mask  # by population and size


def identities(cells: Matrix) -> list[Identity]:
    """Where several rules that a condition breaks share a cell, only that cell is named."""
    broken: dict[tuple[int, int], list[_Breach]] = {}
    for breach in _breaches(cells):
        for i, j in np.argwhere(breach.where).tolist():
            broken.setdefault((i, j), []).append(breach)
    rows = []
    for (i, j), breaches in broken.items():
        for method, metric in sorted(_blamed(breaches)):
            row = Identity(
                table=table_number(metric, SIZES[j]),
                population=POPULATIONS[i],
                n=SIZES[j],
                method=method,
                metric=metric,
                printed=cells[i, j, CELLS.index((method, metric))],
                rules=", ".join(each.rule for each in breaches if (method, metric) in each.cells),
            )
            rows.append(row)
    return rows


def _blamed(breaches: list[_Breach]) -> set[tuple[str, str]]:
    counts = Counter(cell for breach in breaches for cell in breach.cells)
    blamed = set()
    for breach in breaches:
        most = max(counts[cell] for cell in breach.cells)
        blamed |= {cell for cell in breach.cells if counts[cell] == most}
    return blamed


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
        # The error that wrong weights add to a prediction, at its least and at its most
        least_excess = least * (1 / (undo * high[i2]) - 1)
        most_excess = most * (1 / np.maximum(undo * low[i2], 1e-9) - 1)
        yield _Breach("validities", [i1, i2], high[i1] < 1 - most_excess / (1 - most))
        if method != "bayes2":
            too_small = most_excess < (eigenvalues[:, -1:] - 0.005) * low[mse]
            too_large = least_excess > (eigenvalues[:, :1] + 0.005) * high[mse]
            yield _Breach("eigenvalues", [i2, mse], too_small | too_large)

    for bayes in (("bayes1", "cost1"), ("bayes2", "cost2")):
        for rival in ((method, bayes[1]) for method in ("forward", "ridge")):
            yield _Breach("cheapest", [bayes, rival], high[rival] < low[bayes])
