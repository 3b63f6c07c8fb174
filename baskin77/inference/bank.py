"""The bank: made-up studies to learn from, and others held out to measure every error on."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from baskin77.arrays import Matrix
from baskin77.cache import remembered
from baskin77.engine.draws import Stream, generator
from baskin77.engine.metrics import METRICS
from baskin77.engine.options import AS_PROGRAMMED
from baskin77.engine.workers import in_order
from baskin77.inference import studies
from baskin77.inference.implied import CellModel, linearised
from baskin77.inference.long_run import LongRunModel
from baskin77.inference.prior import draw_studies
from baskin77.inference.regression import Regression
from baskin77.output import progress_bar
from baskin77.study.cells import rounded
from baskin77.study.design import FITTED_N, SIZES

# Samples behind a long-run mean. Learning averages their noise out; held-out studies have two
# independent means each, so that noise can be told from error.
LEARNED_SAMPLES, HELD_OUT_SAMPLES = 32, 96
SUPPRESSOR_FACTORS, SUPPRESSOR_GROUPS = (-1.0, 0.0, 0.5, 1.0, 2.0), 10
NESTING = {"either": slice(None), "independent": slice(0, None, 2), "nested": slice(1, None, 2)}
SEEN = [SIZES.index(FITTED_N)]
_CHUNK = 20


class Bank(NamedTuple):
    """Tables are by study, population, size and cell. In odd studies the sizes are nested."""

    size: int
    seed: int
    rho2: Matrix
    held_out: Matrix  # tables, rounded as printed
    programs: Matrix  # unrounded tables of some of those: ours, then each of OTHER_PROGRAMS
    cells: CellModel
    forecasts: dict[str, Regression]  # of linearised tables from N = 50 alone, by NESTING
    long_run: LongRunModel
    suppressors: Matrix  # long-run means by factor, fit, metric, group of studies, population, size


def bank_for(rho2: Matrix, size: int, seed: int, workers: int | None, progress: bool) -> Bank:
    """From the user's cache, unless anything that it depends on has changed."""
    key = rho2.tolist(), size, seed
    sources = ("engine/**/*.py", "inference/*.py", "study/*.py")
    return remembered("bank", key, sources, lambda: _build(rho2, size, seed, workers, progress))


@threadpool_limits.wrap(1)
def _build(rho2: Matrix, size: int, seed: int, workers: int | None, progress: bool) -> Bank:
    held = max(size // 12, 4) * 2
    paired, varied = max(held // 5, 8), max(size // 400, 1) * SUPPRESSOR_GROUPS
    shape = len(rho2), len(studies.LONG_SIZES), len(studies.FITS), len(METRICS)
    targets = np.empty((size - held, *shape), np.float32)
    others = list(studies.OTHER_PROGRAMS.values())

    def work(first: int) -> dict[str, list[Matrix]]:
        rng, found = generator(seed, Stream.BANK, first), defaultdict(list)
        for i, study in enumerate(draw_studies(rng, rho2, min(_CHUNK, size - first)), first):
            tables = studies.tables(rng, study, i % 2 == 1, [AS_PROGRAMMED, *others * (i < paired)])
            found["tables"].append(tables[0])
            found["programs"] += [tables] * (i < paired)
            if i < held:
                found["truths"] += [studies.long_run(rng, study, HELD_OUT_SAMPLES) for _ in "ab"]
            else:
                targets[i - held] = studies.long_run(rng, study, LEARNED_SAMPLES)
            for factor in SUPPRESSOR_FACTORS * (size - varied <= i):
                changed = studies.with_suppressors(study, factor)
                found["varied"].append(studies.long_run(rng, changed, LEARNED_SAMPLES))
        return found

    parts: dict[str, list[Matrix]] = defaultdict(list)
    with progress_bar("Making up studies", size, progress) as bar:
        for found in in_order(work, range(0, size, _CHUNK), workers):
            bar.update(len(found["tables"]))
            for name, arrays in found.items():
                parts[name] += arrays
    tables = np.array(parts["tables"])
    learned, held_out = rounded(tables[held:]), rounded(tables[:held])
    forecasts = {
        name: Regression.learn(learned[some][:, :, SEEN], linearised(learned[some]))
        for name, some in NESTING.items()
    }
    varied_means = np.reshape(
        parts["varied"], (-1, SUPPRESSOR_GROUPS, len(SUPPRESSOR_FACTORS), *shape)
    )
    return Bank(
        size,
        seed,
        rho2,
        held_out,
        np.array(parts["programs"]).swapaxes(0, 1),
        CellModel.learn(tables[held:], held_out),
        forecasts,
        LongRunModel.learn(learned, targets, held_out, parts["truths"]),
        studies.invert_i2(varied_means.mean(axis=0)).transpose(1, 4, 5, 0, 2, 3),
    )
