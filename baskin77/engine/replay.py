"""Whole repeats of the 1977 design, in which the populations share their random numbers."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from baskin77.arrays import Matrix
from baskin77.engine import draws
from baskin77.engine.keywords import with_keywords_of
from baskin77.engine.metrics import METRICS
from baskin77.engine.options import Options
from baskin77.engine.plan import Plan, Populations
from baskin77.engine.workers import in_order
from baskin77.errors import InputError, valid_seed, whole_number, whole_numbers
from baskin77.inputs.populations import Source, load
from baskin77.output import progress_bar
from baskin77.study.cells import table_cells
from baskin77.study.design import DEFAULT_SEED, KEYS, SAMPLES, SIZES

METHODS = ("forward", "ridge", "bayes1", "bayes2", "full", "ridge_ls")
MAX_N = 1000
MAX_CONDITIONS = 450_000  # replays times populations times sizes


@dataclass(frozen=True, repr=False, eq=False)
class Replays:
    populations: list[str]
    sizes: list[int]
    values: Matrix  # by replay, population, size, method and metric, in the order of `cells`

    @property
    def table_cells(self) -> Matrix:
        """By replay, population, size and the 26 cells that the tables print."""
        return table_cells(self.values)

    @property
    def cells(self) -> pd.DataFrame:
        """replay, population, n, method, metric, value"""
        numbers = range(1, len(self.values) + 1)
        levels = numbers, self.populations, self.sizes, list(METHODS), list(METRICS)
        index = pd.MultiIndex.from_product(levels, names=["replay", *KEYS])
        return pd.DataFrame({"value": self.values.ravel()}, index).reset_index()

    def __repr__(self) -> str:
        replays, populations, sizes = self.values.shape[:3]
        return f"<{replays} replays of {populations} populations at {sizes} sizes>"

    def _repr_html_(self) -> str:
        return str(self.cells._repr_html_())


@with_keywords_of(Options)
def replay(
    populations: Source = None,
    *,
    replays: int = 1,
    n: int | Iterable[int] = SIZES,
    nested: bool = True,
    seed: int = DEFAULT_SEED,
    workers: int | None = None,
    progress: bool = False,
    **options: Any,
) -> Replays:
    """Repeat the whole design: 200 samples a condition, with his four methods and the baselines.

    Parameters
    ----------
    replays : int
        How many times.
    nested : bool
        Cut each smaller N from the start of a larger one's rows, as `run` does. If false, the
        sizes are independent.
    The others are those of `simulate`.

    Returns
    -------
    Replays
        `.cells` has each replay's means as a DataFrame, and `.values` as an array.

    Examples
    --------
    >>> import baskin77
    >>> baskin77.replay(replays=2, defects="all")
    <2 replays of 15 populations at 3 sizes>
    """
    settings = Options(**options)
    found = load(populations)
    seed = valid_seed(seed)
    if len({population.predictors for population in found}) > 1:
        raise InputError("populations that share a stream must have as many predictors each")
    variables = found[0].predictors + 1
    stack = Populations.of(found)
    sizes = whole_numbers("N", n, variables + 1, MAX_N)
    count = whole_number("replays", replays, 1, MAX_CONDITIONS // (len(found) * len(sizes)))
    plan = Plan(tuple((method, settings) for method in METHODS), tuple(METRICS))
    values = np.empty((count, len(found), len(sizes), len(METHODS), len(METRICS)))

    def work(number: int) -> None:
        rng = draws.generator(seed, draws.Stream.REPLAY, number)
        for at, drawn in enumerate(draws.of_study(rng, variables, sizes, nested)):
            values[number, :, at] = plan.values(drawn, sizes[at], SAMPLES, stack)

    with progress_bar("Replaying", count, progress) as bar:
        for _ in in_order(work, range(count), workers):
            bar.update()
    return Replays([population.name for population in found], sizes, values)
