"""Columns that several tables of findings share. Each column's note travels with its type."""

from enum import StrEnum
from typing import Annotated, get_type_hints


class Answer(StrEnum):
    YES = "yes"
    NO = "no"
    CANNOT_TELL = "cannot tell"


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
ThresholdAt = Annotated[
    str, "Ridge drops a weight under .05 at `any` k, k = `zero`, `one` or `all` k"
]
KWeights = Annotated[str, "Ridge's k is estimated from `least-squares` or from `ridge` weights"]


def notes(row: type) -> dict[str, str]:
    """What each column of a table holds."""
    hints = get_type_hints(row, include_extras=True)
    return {name: hint.__metadata__[0] for name, hint in hints.items()}
