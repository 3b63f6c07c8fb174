"""What `simulate` returns."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from baskin77.arrays import Matrix


@dataclass(frozen=True, repr=False, eq=False)
class Simulation:
    conditions: list[tuple[str, int]]  # population and n
    methods: tuple[str, ...]
    metrics: tuple[str, ...]
    values: Matrix  # by condition, method and metric
    covariance: Matrix  # of those values, by condition, method, method and metric
    cautions: list[str]

    @cached_property
    def cells(self) -> pd.DataFrame:
        """population, n, method, metric, value, mcse"""
        variances = np.einsum("ciim->cim", self.covariance)
        return self._frame({"method": self.methods}, self.values, variances)

    @cached_property
    def differences(self) -> pd.DataFrame:
        """population, n, method, versus, metric, value, mcse: method minus versus, paired."""
        a, b = np.nonzero(1 - np.eye(len(self.methods)))
        c, names = self.covariance, np.array(self.methods)
        variances = np.maximum(c[:, a, a] + c[:, b, b] - 2 * c[:, a, b], 0)
        gaps = self.values[:, a] - self.values[:, b]
        return self._frame({"method": names[a], "versus": names[b]}, gaps, variances)

    def __repr__(self) -> str:
        return f"<Simulation of {', '.join(self.methods)} in {len(self.conditions)} conditions>"

    def _repr_html_(self) -> str:
        return str(self.cells._repr_html_())

    def _frame(self, rows: dict[str, Any], values: Matrix, variances: Matrix) -> pd.DataFrame:
        condition, row, metric = np.indices(values.shape).reshape(3, -1)
        names, sizes = zip(*self.conditions, strict=True)
        labels = {key: np.array(column, object)[row] for key, column in rows.items()}
        return pd.DataFrame(
            {"population": np.array(names, object)[condition], "n": np.array(sizes)[condition]}
            | labels
            | {"metric": np.array(self.metrics, object)[metric], "value": values.ravel()}
            | {"mcse": np.where(np.isnan(values), np.nan, np.sqrt(variances)).ravel()}
        )
