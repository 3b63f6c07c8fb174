"""Whole replays of the 1977 design, in which every cell has its 1977 dependence on the others."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from baskin77.arrays import Matrix
from baskin77.engine import draws
from baskin77.engine.batch import ALL_METRICS, run_batch, to_metrics
from baskin77.engine.options import Options
from baskin77.engine.rules.kernel import FITS
from baskin77.engine.rules.scoring import SCORES
from baskin77.engine.workers import in_order
from baskin77.errors import InputError, valid_seed, whole_number, whole_numbers
from baskin77.inputs.populations import Source, load
from baskin77.output import progress_bar
from baskin77.study.design import CELLS, DEFAULT_SEED, KEYS, SAMPLES, SIZES
from baskin77.study.population import Population

MAX_N = 1000
MAX_CONDITIONS = 450_000  # replays times populations times sizes
_METHOD, _METRIC = np.array([(FITS.index(a), ALL_METRICS.index(b)) for a, b in CELLS]).T


@dataclass(frozen=True)
class Replays:
    populations: list[str]
    sizes: list[int]
    values: Matrix  # by replay, population, size, method (FITS) and metric (ALL_METRICS)
    fingerprints: Matrix  # by replay and size: the mean of the full model's RSS / (1 - rho^2)

    @property
    def table_cells(self) -> Matrix:
        """By replay, population, size and the 26 cells that the tables print."""
        return table_cells(self.values)

    @property
    def cells(self) -> pd.DataFrame:
        """replay, population, n, method, metric, value"""
        levels = range(1, len(self.values) + 1), self.populations, self.sizes, FITS, ALL_METRICS
        index = pd.MultiIndex.from_product(levels, names=["replay", *KEYS])
        return pd.DataFrame({"value": self.values.ravel()}, index).reset_index()


def table_cells(values: Matrix) -> Matrix:
    return values[..., _METHOD, _METRIC]


def replay(
    populations: Source = None,
    *,
    replays: int = 1,
    n: int | Iterable[int] = SIZES,
    seed: int = DEFAULT_SEED,
    workers: int | None = None,
    progress: bool = False,
    **options: Any,
) -> Replays:
    """Repeat the design: 200 samples a condition, all cut from one stream of rows.

    Populations share the stream, and a smaller N uses the start of a larger one's rows.
    `options` are those of `simulate`; give `defects="all"` for the study as programmed.
    """
    found = load(populations)
    if len({population.predictors for population in found}) > 1:
        raise InputError("populations that share a stream must have as many predictors each")
    sizes = whole_numbers("N", n, found[0].predictors + 2, MAX_N)
    count = whole_number("replays", replays, 1, MAX_CONDITIONS // (len(found) * len(sizes)))
    with progress_bar("Replaying", count, progress) as bar:
        variants = [Options(**options)]
        return replay_variants(found, variants, count, (valid_seed(seed),), sizes, workers, bar)[0]


def replay_variants(
    populations: Sequence[Population],
    variants: Sequence[Options],
    count: int,
    key: tuple[int, ...],
    sizes: Sequence[int] = SIZES,
    workers: int | None = None,
    bar: Any = None,
) -> list[Replays]:
    """The same replays under each set of options. `key` is a seed, then numbers for a purpose."""
    p = populations[0].predictors
    rho2 = np.array([[population.rho2] for population in populations])
    values = np.empty((len(variants), count, len(populations), len(sizes), len(FITS), len(SCORES)))
    fingerprints = np.empty((count, len(sizes)))

    def work(number: int) -> None:
        stream = draws.generator(*key, number).standard_normal((SAMPLES * max(sizes), p + 1))
        for at, n in enumerate(sizes):
            batch = draws.from_rows(stream[: SAMPLES * n].reshape(SAMPLES, n, p + 1))
            fingerprints[number, at] = draws.residual_squares(batch, p + 1, SAMPLES).mean()
            for v, options in enumerate(variants):
                means = mean_scores(batch, SAMPLES, populations, options, n)
                values[v, number, :, at] = to_metrics(means, rho2)[0]

    for _ in in_order(work, range(count), workers):
        if bar is not None:
            bar.update(len(variants))
    names = [population.name for population in populations]
    return [Replays(names, list(sizes), variant, fingerprints) for variant in values]


def mean_scores(
    batch: Matrix, samples: int, populations: Sequence[Population], options: Options, n: int
) -> Matrix:
    """By population, method and score."""
    rules = options.rules(n, populations[0].predictors)
    share = (np.arange(batch[:, 0].size) < samples).reshape(len(batch), -1, 1) / samples
    return np.array(
        [(run_batch(batch, p, rules)[0] @ share[:, None]).sum(axis=0)[..., 0] for p in populations]
    )
