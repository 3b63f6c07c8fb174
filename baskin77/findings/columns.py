"""Columns that several tables of findings share. Each column's note travels with its type."""

from collections.abc import Callable
from enum import StrEnum
from typing import Annotated, TypeVar, get_type_hints

import numpy as np

from baskin77.study.cells import cell_keys
from baskin77.study.design import table_number

Row = TypeVar("Row")


class Answer(StrEnum):
    YES = "yes"
    NO = "no"
    CANNOT_TELL = "cannot tell"


Claim = Annotated[str, "The claim's name"]
Table = Annotated[str, "The dissertation's table, from 5a to 11c"]
Population = Annotated[str, "L1-L5, M1-M6 or H1-H4: low, medium or high intercorrelations"]
N = Annotated[int, "The sample size"]
Method = Annotated[str, "forward, ridge, bayes1 or bayes2"]
Metric = Annotated[str, "adj_r2, mse, cost1, cost2, i1, i2 or predictors"]
Printed = Annotated[float, "The cell as transcribed"]
Low = Annotated[float, "The lower end of its 95% interval"]
High = Annotated[float, "The upper end of its 95% interval"]
ReadingsLow = Annotated[float, "The least estimate under any reading of his text"]
ReadingsHigh = Annotated[float, "The greatest estimate under any reading of his text"]
OuterLow = Annotated[float, "The lowest end of any reading's 95% interval"]
OuterHigh = Annotated[float, "The highest end of any reading's 95% interval"]
ThresholdAt = Annotated[
    str, "Ridge drops a weight under .05 at `any` k, k = `zero`, `one` or `all` k"
]
KWeights = Annotated[str, "Ridge's k is estimated from `least-squares` or from `ridge` weights"]


def notes(row: type) -> dict[str, str]:
    """What each column of a table holds."""
    hints = get_type_hints(row, include_extras=True)
    return {name: hint.__metadata__[0] for name, hint in hints.items()}


def for_each_cell(row: Callable[..., Row], **columns: np.ndarray) -> list[Row]:
    """Rows that begin with a cell's place, from arrays by population, size and cell."""
    values = {name: column.ravel().tolist() for name, column in columns.items()}
    rows = []
    for at, (population, n, method, metric) in enumerate(cell_keys()):
        own = {name: values[name][at] for name in values}
        rows.append(row(table_number(metric, n), population, n, method, metric, **own))
    return rows
