"""`baskin77 simulate`: the study on the engine, with a Monte Carlo error for every mean."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from baskin77.arrays import Matrix
from baskin77.engine.batch import ALL_METRICS, by_sample, to_metrics
from baskin77.engine.design import Condition, Design
from baskin77.engine.moments import Moments
from baskin77.engine.rules.kernel import FITS
from baskin77.engine.rules.scoring import SCORES
from baskin77.errors import InputError
from baskin77.inputs.populations import Source
from baskin77.study.design import DEFAULT_SEED, METHODS, METRICS, SAMPLES, SIZES

MAX_KEPT_SAMPLES = 1_000_000  # over all conditions, where each sample is returned


@dataclass(frozen=True)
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

    def _frame(self, rows: dict[str, Any], values: Matrix, variances: Matrix) -> pd.DataFrame:
        condition, row, metric = np.indices(values.shape).reshape(3, -1)
        names, sizes = zip(*self.conditions, strict=True)
        labels = {key: np.array(column, object)[row] for key, column in rows.items()}
        return pd.DataFrame(
            {"population": np.array(names, object)[condition], "n": np.array(sizes)[condition]}
            | labels
            | {"metric": np.array(self.metrics, object)[metric], "value": values.ravel()}
            | {"mcse": np.sqrt(variances.ravel())}
        )


def simulate(
    populations: Source = None,
    *,
    n: int | Iterable[int] = SIZES,
    samples: int = SAMPLES,
    seed: int = DEFAULT_SEED,
    baselines: bool = False,
    workers: int | None = None,
    progress: bool = False,
    **options: Any,
) -> Simulation:
    """Run the study: corrected by default, as programmed with `defects="all"`.

    `options` are the fields of `engine.options.Options`. `baselines` adds the methods `full`
    and `ridge_ls`, and the costs on new data.
    """
    design = Design.checked(populations, n, samples, seed, options)
    totals: dict[Condition, Moments] = {}
    for condition, moments in design.run(
        lambda scores, _, count: Moments.of(scores, count), False, workers, progress
    ):
        totals[condition] = totals[condition] + moments if condition in totals else moments
    ordered = [totals[condition] for condition in design.conditions]
    rho2 = np.array([[population.rho2] for population, _ in design.conditions])
    values, slopes = to_metrics(np.array([moments.mean.T for moments in ordered]), rho2)
    covariance = np.array([m.covariance_of_means() for m in ordered]).transpose(0, 2, 3, 1)
    covariance = covariance * slopes[:, :, None] * slopes[:, None, :]
    methods, metrics = (FITS, ALL_METRICS) if baselines else (METHODS, METRICS)
    return Simulation(
        [(population.name, size) for population, size in design.conditions],
        methods,
        metrics,
        values[:, : len(methods), : len(metrics)],
        covariance[:, : len(methods), : len(methods), : len(metrics)],
        list(dict.fromkeys(_cautions(design.conditions))),
    )


def _cautions(conditions: list[Condition]) -> Iterator[str]:
    for population, n in conditions:
        if population.rho2 == 0:
            yield f"Population {population.name}: rho^2 is 0, so I1 is undefined (NaN)."
        if n <= population.predictors + 4:
            yield (
                f"At N={n} with {population.predictors} predictors, least squares' squared error "
                "has no finite variance, so the errors of mse, i2 and new costs may understate."
            )


def simulate_samples(
    populations: Source = None,
    *,
    n: int | Iterable[int] = SIZES,
    samples: int = SAMPLES,
    seed: int = DEFAULT_SEED,
    baselines: bool = False,
    workers: int | None = None,
    progress: bool = False,
    **options: Any,
) -> pd.DataFrame:
    """The samples behind `simulate`: a row for each sample and method.

    It has the scores (w2 and d2 are what I1 and I2 average), and the raw weights b1, b2, ...,
    which are 0 for a predictor left out.
    """
    design = Design.checked(populations, n, samples, seed, options)
    if design.samples * len(design.conditions) > MAX_KEPT_SAMPLES:
        raise InputError(f"at most {MAX_KEPT_SAMPLES:,} samples in all can be returned one by one")
    methods = FITS if baselines else METHODS

    def rows(scores: Matrix, fits: Matrix, count: int) -> Matrix:
        return by_sample(np.concatenate([scores, fits[:, 1]], axis=2), count)[:, : len(methods)]

    batches: dict[Condition, list[Matrix]] = {condition: [] for condition in design.conditions}
    for condition, batch in design.run(rows, True, workers, progress):
        batches[condition].append(batch)
    frames = []
    for population, size in design.conditions:
        table = np.concatenate(batches.pop((population, size)))
        levels = [population.name], [size], range(1, design.samples + 1), methods
        index = pd.MultiIndex.from_product(levels, names=["population", "n", "sample", "method"])
        columns = [*SCORES, *(f"b{j + 1}" for j in range(population.predictors))]
        frames.append(pd.DataFrame(table.reshape(len(index), -1), index, columns))
    return pd.concat(frames).reset_index()
