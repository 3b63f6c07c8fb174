"""The samples behind `simulate`, one by one."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd

from baskin77.arrays import Matrix
from baskin77.engine.options import Options
from baskin77.engine.request import Part, Request
from baskin77.engine.rules.scores import SCORES
from baskin77.errors import InputError
from baskin77.inputs.populations import Source
from baskin77.study.design import DEFAULT_SEED, SAMPLES, SIZES

MAX_SAMPLES = 1_000_000  # over all conditions


def simulate_samples(
    populations: Source = None,
    *,
    n: int | Iterable[int] = SIZES,
    samples: int = SAMPLES,
    method: str | Iterable[str] = (),
    methods: str | Iterable[str] = (),
    extra_methods: Mapping[str, Any] | None = None,
    baselines: bool = False,
    defects: str | Iterable[str] | None = "none",
    entry: float = Options.entry,
    forward_df: str = Options.forward_df,
    cost1: float = Options.cost1,
    cost2: float = Options.cost2,
    ridge_threshold: float = Options.ridge_threshold,
    ridge_threshold_at: str = Options.ridge_threshold_at,
    ridge_sign_rule: bool = True,
    ridge_k_weights: str = Options.ridge_k_weights,
    ridge_refit: bool = True,
    ridge_trace_scale: str | None = None,
    ridge_refit_scale: str | None = None,
    seed: int = DEFAULT_SEED,
    workers: int | None = None,
    progress: bool = False,
) -> pd.DataFrame:
    """The samples behind `simulate`: a row for each sample and method.

    Parameters
    ----------
    All are those of `simulate`, and the same values give the same samples.

    Returns
    -------
    DataFrame
        population, n, sample and method; the scores (w2 and d2 are what I1 and I2 average); and
        the raw weights b1, b2, ..., which are 0 for a predictor left out.

    Examples
    --------
    >>> import baskin77
    >>> len(baskin77.simulate_samples(n=25, samples=10, method="ridge"))
    150
    """
    request = Request.checked(locals())
    if request.samples * len(request.populations) * len(request.sizes) > MAX_SAMPLES:
        raise InputError(f"at most {MAX_SAMPLES:,} samples in all can be returned one by one")
    batches: dict[tuple[str, int], list[Matrix]] = {}
    for batch, tables in request.run(_rows, keep_weights=True):
        for population, table in zip(request.with_predictors(batch.p), tables, strict=True):
            batches.setdefault((population.name, batch.n), []).append(table)
    frames = []
    for size in request.sizes:
        for population in request.populations:
            table = np.concatenate(batches.pop((population.name, size)))
            levels = [population.name], [size], range(1, request.samples + 1), request.methods
            index = pd.MultiIndex.from_product(
                levels, names=["population", "n", "sample", "method"]
            )
            columns = [*SCORES, *(f"b{j + 1}" for j in range(population.predictors))]
            frames.append(pd.DataFrame(table.reshape(len(index), -1), index, columns))
    return pd.concat(frames).reset_index()


def _rows(parts: Iterator[Part]) -> Matrix:
    """By population, sample, method, and then score or weight."""
    tables = []
    for _, scores, blocks in parts:
        assert blocks is not None
        weights = np.concatenate(list(np.moveaxis(blocks, 2, 0)), axis=-1).swapaxes(1, 2)
        both = np.concatenate([scores, weights[:, :-1, :, : scores.shape[-1]]], axis=1)
        tables.append(both.swapaxes(1, 3))
    return np.concatenate(tables)
