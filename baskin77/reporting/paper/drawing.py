"""The geometry of a figure. templates/figure.svg draws it, from the very rows of its CSV."""

import functools
import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

import pandas as pd

from baskin77.reporting.rows import grouped

# A panel and its plotting area, in pixels from the top left
WIDTH, HEIGHT = 340, 250
LEFT, RIGHT, TOP, BOTTOM = 56, 330, 42, 206
_INSET = 12  # between the ends of the x axis and the outermost marks
_MOST_STEPS = 6


class Series(NamedTuple):
    """Shape tells every series apart, so colour is never needed."""

    mark: Literal["line", "dashes", "dots", "band", "halo"]  # a halo is a paler band
    colour: Literal["ink", "grey", "accent"]
    marker: Literal["", "circle", "square", "triangle"] = ""


@dataclass(frozen=True)
class Figure:
    """Panels on shared axes.

    `data` has the columns panel, series, x and y. A band has `low` and `high` in place of y.
    """

    title: str
    data: pd.DataFrame
    series: dict[str, Series]
    x_title: str
    y_title: str
    x_ticks: Sequence[float]
    log_x: bool = False
    subtitles: dict[str, str] = field(default_factory=dict)  # by panel

    def panels(self) -> dict[str, list[Any]]:
        """Each panel's rows, with their places in pixels."""
        heights = self._heights.map(self.down)
        placed = self.data.assign(x=self.data["x"].map(self.across), **heights)
        return grouped(placed.itertuples(), "panel")

    def across(self, x: float) -> float:
        scale = math.log if self.log_x else float
        first, last = map(scale, self._x_range)
        share = (scale(x) - first) / (last - first)
        return round(LEFT + _INSET + share * (RIGHT - LEFT - 2 * _INSET), 1)

    def down(self, y: float) -> float:
        share = (y - self.y_ticks[0]) / (self.y_ticks[-1] - self.y_ticks[0])
        return round(BOTTOM - share * (BOTTOM - TOP), 1)

    @functools.cached_property
    def y_ticks(self) -> list[float]:
        return round_ticks(
            min(self._heights.min(axis=None), 0), max(self._heights.max(axis=None), 0)
        )

    @functools.cached_property
    def _x_range(self) -> tuple[float, float]:
        xs = [*self.x_ticks, *self.data["x"]]
        return min(xs), max(xs)

    @property
    def _heights(self) -> pd.DataFrame:
        return self.data.reindex(columns=["y", "low", "high"])


def round_ticks(low: float, high: float) -> list[float]:
    """Multiples of a round step that take in both ends."""
    least_step = (high - low) / _MOST_STEPS or 1
    unit = 10.0 ** math.floor(math.log10(least_step))
    step = next(unit * size for size in (1, 2, 5, 10) if unit * size >= least_step)
    first = math.floor(low / step)
    last = max(math.ceil(high / step), first + 1)
    return [step * i for i in range(first, last + 1)]
