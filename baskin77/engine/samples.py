"""The samples behind `simulate`, one by one."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from baskin77.arrays import Matrix
from baskin77.engine.keywords import with_keywords_of
from baskin77.engine.metrics import METRICS
from baskin77.engine.request import Part, checked
from baskin77.engine.rules.scores import SCORES
from baskin77.errors import InputError
from baskin77.inputs.populations import Source

MAX_SAMPLES = 1_000_000  # over all conditions
_KEYS = ["n", "population", "sample", "method"]


@with_keywords_of(checked)
def simulate_samples(populations: Source = None, **keywords: Any) -> pd.DataFrame:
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
    request = checked(populations, list(METRICS), **keywords)
    if request.samples * len(request.populations) * len(request.sizes) > MAX_SAMPLES:
        raise InputError(f"at most {MAX_SAMPLES:,} samples in all can be returned one by one")
    names = [population.name for population in request.populations]
    widths = np.array([population.predictors for population in request.populations])
    columns = [*SCORES, *(f"b{j + 1}" for j in range(widths.max()))]
    levels: list[Any] = [request.sizes, names, range(1, request.samples + 1), request.methods]
    table = np.full([*map(len, levels), len(columns)], np.nan)  # by _KEYS, then column
    for batch, rows in request.run(_rows, keep_weights=True):
        samples = slice(batch.start, batch.start + batch.samples)
        table[request.sizes.index(batch.n)][widths == batch.p, samples, :, : rows.shape[-1]] = rows
    index = pd.MultiIndex.from_product(levels, names=_KEYS).swaplevel(0, 1)
    frame = pd.DataFrame(table.reshape(len(index), -1), index=index, columns=columns, copy=False)
    return frame.reset_index()


def _rows(parts: Iterator[Part]) -> Matrix:
    """By population, sample, method, and then score or weight."""
    tables = []
    for _, scores, blocks in parts:
        assert blocks is not None
        populations, _, methods, samples = scores.shape
        # population, predictor, method, block, lane
        weights = blocks.transpose(0, 3, 1, 2, 4)[:, :-1]
        weights = weights.reshape(populations, weights.shape[1], methods, -1)[..., :samples]
        both = np.concatenate([scores, weights], axis=1)
        tables.append(both.swapaxes(1, 3))
    return np.concatenate(tables)
