"""Every simulation that the audit needs. All are whole replays of the 1977 design."""

import itertools
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from baskin77.arrays import Matrix
from baskin77.engine.metrics import METRICS
from baskin77.engine.options import AS_PROGRAMMED, K_WEIGHTS, THRESHOLD_AT, Options
from baskin77.engine.replay import replay
from baskin77.engine.rules.methods import METHODS
from baskin77.inference import stored
from baskin77.study.design import CELLS, DEFECTS, POPULATIONS

CORRECTED = Options()
FITS, ALL_METRICS = list(METHODS), list(METRICS)
RIDGE_DEFECTS = tuple(defect for defect in DEFECTS if defect.startswith("ridge"))
# The variants of the study, all run on the same samples
ONE_OFF = {d: Options([other for other in DEFECTS if other != d]) for d in DEFECTS}
MIXES = [Options(on) for size in range(5) for on in itertools.combinations(RIDGE_DEFECTS, size)]
READINGS = [
    *(Options(ridge_threshold_at=a, ridge_k_weights=b) for b in K_WEIGHTS for a in THRESHOLD_AT),
    replace(CORRECTED, ridge_refit=False),
]
LENIENT = [Options(entry=0.15), Options(entry=0.5)]


@dataclass(frozen=True)
class Runs:
    """Replays are by replay, population, size, method (FITS) and metric (ALL_METRICS)."""

    printed: Matrix  # by population, size and cell
    with_errata: Matrix
    programmed: Matrix
    ensemble: Matrix  # corrected, with the member as the second axis
    variants: dict[Options, Matrix]


def run_all(
    printed: Matrix, with_errata: Matrix, count: int, seed: int, workers: int | None, progress: bool
) -> Runs:
    members = stored.ensemble()
    variants = list(dict.fromkeys([AS_PROGRAMMED, *ONE_OFF.values(), *MIXES, *READINGS, *LENIENT]))
    each_member, each_variant = max(count * 3 // 100, 3), max(count // 50, 3)
    common: dict[str, Any] = {"seed": seed, "workers": workers, "progress": progress}
    programmed = replay(replays=count, defects="all", **common)
    varied = [replay(replays=each_variant, **vars(options), **common) for options in variants]
    everyone = [population.matrix for member in members for population in member]
    ensemble = replay(everyone, replays=each_member, **common)
    shape = each_member, len(members), len(POPULATIONS), *ensemble.values.shape[2:]
    return Runs(
        printed,
        with_errata,
        programmed.values,
        ensemble.values.reshape(shape),
        {options: run.values for options, run in zip(variants, varied, strict=True)},
    )


def widened(cells: Matrix) -> Matrix:
    """The 26 printed cells (the last axis) laid out by method and metric, with NaN for the rest."""
    values = np.full((*cells.shape[:-1], len(FITS), len(ALL_METRICS)), np.nan)
    for at, (method, metric) in enumerate(CELLS):
        values[..., FITS.index(method), ALL_METRICS.index(metric)] = cells[..., at]
    return values


def column(values: Matrix, method: str, metric: str) -> Matrix:
    return values[..., FITS.index(method), ALL_METRICS.index(metric)]
