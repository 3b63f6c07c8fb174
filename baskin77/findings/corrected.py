"""Every cell of the study as programmed and as corrected, in the long run on his populations."""

from typing import Annotated, NamedTuple

import numpy as np

from baskin77.arrays import Matrix
from baskin77.findings import columns as c
from baskin77.findings.comparisons import Corrected, within
from baskin77.inference.long_run import Estimate, Scores
from baskin77.study.bands import VALIDITY_BANDS
from baskin77.study.cells import cell_keys
from baskin77.study.design import CELLS, POPULATIONS, PREDICTORS, table_number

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


def programmed(scores: Scores) -> Matrix:
    """By population, size and cell."""
    each = [within(scores(f"{method} as programmed", metric)[0], "") for method, metric in CELLS]
    return np.stack(each, axis=-1)


def cells(study: Corrected, tables: Matrix) -> list[CorrectedCell]:
    found = []
    for method, metric in CELLS:
        values = study.values(method, metric)
        spread = values[0].min(axis=(0, 1)), values[0].max(axis=(0, 1))
        # A straight line, or a symmetric interval, can pass a score's limit.
        found.append(
            np.minimum([*Estimate.of(values[:, 0, 0]), *spread], _MOST.get(metric, np.inf))
        )
    columns = tables, programmed(study.scores), *np.stack(found, axis=-1)
    rows = zip(cell_keys(), *(column.ravel().tolist() for column in columns), strict=True)
    return [CorrectedCell(table_number(key[3], key[1]), *key, *rest) for key, *rest in rows]


def populations(rho2: Matrix) -> list[Leak]:
    pairs = zip(POPULATIONS, rho2.tolist(), strict=True)
    return [Leak(name, VALIDITY_BANDS[name], value) for name, value in pairs]
