"""Every cell of the study as programmed and as corrected, in the long run on his populations."""

from typing import Annotated, NamedTuple

import numpy as np

from baskin77.arrays import Matrix
from baskin77.findings import columns as c
from baskin77.findings.comparisons import under_each_reading
from baskin77.inference.long_run import Estimate, Scores
from baskin77.study.bands import VALIDITY_BANDS
from baskin77.study.design import CELLS, POPULATIONS, PREDICTORS

_MOST = {"adj_r2": 1, "i1": 1, "i2": 1, "predictors": PREDICTORS}


class CorrectedCell(NamedTuple):
    """A cell's long-run value. His own 200 samples would have added their Monte Carlo error."""

    table: c.Table
    population: c.Population
    n: c.N
    method: c.Method
    metric: c.Metric
    printed: c.Printed
    programmed: Annotated[float, "With every defect"]
    corrected: Annotated[float, "Corrected, reading his text as his program does"]
    se: Annotated[float, "Its standard error, the unknown populations included"]
    low: c.Low
    high: c.High
    readings_low: c.ReadingsLow
    readings_high: c.ReadingsHigh


class Leak(NamedTuple):
    """A population, as far as it is known."""

    population: c.Population
    validities: Annotated[str, "The stated band of each of its ten validities: L, M or H"]
    rho2: Annotated[float, "Its squared multiple correlation, which the tables leak"]


def as_programmed(scores: Scores) -> Scores:
    """His program's long-run values, by population and size."""
    return lambda method, metric: scores(f"{method} as programmed", metric)[0]


def programmed_tables(scores: Scores) -> Matrix:
    """By population, size and cell."""
    return np.stack([as_programmed(scores)(*cell) for cell in CELLS], axis=-1)


def cells(scores: Scores, tables: Matrix, reading: int = 0) -> list[CorrectedCell]:
    """`reading` is a place in TEXT_READINGS."""
    study, by_cell = under_each_reading(scores), []
    for method, metric in CELLS:
        values = study(method, metric)  # by alternative, reading, population and size
        estimate = Estimate.of(values[:, reading % values.shape[1]])
        columns = [*estimate, values[0].min(axis=0), values[0].max(axis=0)]
        # A straight line, or a symmetric interval, can pass a score's limit.
        by_cell.append(np.minimum(columns, _MOST.get(metric, np.inf)))
    corrected, se, low, high, readings_low, readings_high = np.stack(by_cell, axis=-1)
    return c.for_each_cell(
        CorrectedCell,
        printed=tables,
        programmed=programmed_tables(scores),
        corrected=corrected,
        se=se,
        low=low,
        high=high,
        readings_low=readings_low,
        readings_high=readings_high,
    )


def populations(rho2: Matrix) -> list[Leak]:
    pairs = zip(POPULATIONS, rho2.tolist(), strict=True)
    return [Leak(name, VALIDITY_BANDS[name], value) for name, value in pairs]
