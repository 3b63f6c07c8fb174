"""What `simulate` returns."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from baskin77.arrays import Mask, Matrix

HIGHER_IS_BETTER = ("adj_r2", "i1", "i2")
_ROUNDING = 1e-12  # between two methods that always make the same fit


@dataclass(frozen=True, repr=False, eq=False)
class Simulation:
    conditions: list[tuple[str, int]]  # population and n
    methods: tuple[str, ...]
    metrics: tuple[str, ...]
    values: Matrix  # by condition, method and metric
    covariance: Matrix  # of those values, by condition, method, method and metric
    ranked_by: str  # one of the metrics
    cautions: list[str]

    @cached_property
    def cells(self) -> pd.DataFrame:
        """population, n, method, metric, value, mcse"""
        variances = np.einsum("ciim->cim", self.covariance)
        return self._frame({"method": self.methods}, self.values, variances)

    @cached_property
    def differences(self) -> pd.DataFrame:
        """population, n, method, versus, metric, value, mcse: method minus versus, paired."""
        return self._differences(~np.eye(len(self.methods), dtype=bool))

    @cached_property
    def pairs(self) -> pd.DataFrame:
        """The same, with each pair once."""
        return self._differences(~np.tri(len(self.methods), dtype=bool))

    @cached_property
    def ranking(self) -> pd.DataFrame:
        """The cells of the metric `ranked_by` that are defined, with each condition's best first.

        It adds `rank`; how far each is `behind` the best, with `behind_mcse`; and whether it is
        `tied` with the best, being within two of those errors.
        """
        metric = self.metrics.index(self.ranked_by)
        sign = -1 if self.ranked_by in HIGHER_IS_BETTER else 1
        losses = sign * self.values[..., metric]  # condition, method
        order = np.argsort(losses, axis=1, kind="stable")
        condition = np.arange(len(order))[:, None]
        best = order[:, :1]
        behind = losses[condition, order] - losses[condition, best]
        errors = np.sqrt(self._variances_of_gaps(condition, best, order)[..., metric])
        cells = self.cells[self.cells["metric"] == self.ranked_by]
        ranked = cells.iloc[(condition * len(self.methods) + order).ravel()].assign(
            rank=np.indices(order.shape)[1].ravel() + 1,
            behind=behind.ravel(),
            behind_mcse=errors.ravel(),
            tied=~(behind > 2 * errors + _ROUNDING).ravel(),
        )
        return ranked.dropna(subset="value").reset_index(drop=True)

    def __repr__(self) -> str:
        return f"<Simulation of {', '.join(self.methods)} in {len(self.conditions)} conditions>"

    def _repr_html_(self) -> str:
        return str(self.cells._repr_html_())

    def _differences(self, wanted: Mask) -> pd.DataFrame:
        """`wanted` is by method and versus."""
        one, other = np.nonzero(wanted)
        names = np.array(self.methods)
        gaps = self.values[:, one] - self.values[:, other]
        variances = self._variances_of_gaps(slice(None), one, other)
        return self._frame({"method": names[one], "versus": names[other]}, gaps, variances)

    def _variances_of_gaps(self, condition: Any, one: Any, other: Any) -> Matrix:
        apart = self.covariance[condition, one, one] + self.covariance[condition, other, other]
        return np.maximum(apart - 2 * self.covariance[condition, one, other], 0)

    def _frame(self, rows: dict[str, Any], values: Matrix, variances: Matrix) -> pd.DataFrame:
        condition, row, metric = np.indices(values.shape).reshape(3, -1)
        names, sizes = zip(*self.conditions, strict=True)
        columns = {
            "population": np.array(names, object)[condition],
            "n": np.array(sizes)[condition],
            **{key: np.array(labels, object)[row] for key, labels in rows.items()},
            "metric": np.array(self.metrics, object)[metric],
            "value": values.ravel(),
            "mcse": np.where(np.isnan(values), np.nan, np.sqrt(variances)).ravel(),
        }
        return pd.DataFrame(columns)
