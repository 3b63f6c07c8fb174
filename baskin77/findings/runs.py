"""Every simulation that the audit needs. All are whole replays of the 1977 design."""

import itertools
from dataclasses import dataclass, replace

import numpy as np

from baskin77.arrays import Matrix
from baskin77.engine.batch import ALL_METRICS
from baskin77.engine.options import AS_PROGRAMMED, K_WEIGHTS, THRESHOLD_AT, Options
from baskin77.engine.replay import replay_variants
from baskin77.engine.rules.kernel import FITS
from baskin77.inference import stored
from baskin77.inputs.populations import study_deck
from baskin77.output import progress_bar
from baskin77.study.design import CELLS, DEFECTS, POPULATIONS

CORRECTED = Options()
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
    deck, members = study_deck(), stored.ensemble()
    variants = list(dict.fromkeys([AS_PROGRAMMED, *ONE_OFF.values(), *MIXES, *READINGS, *LENIENT]))
    each_member, each_variant = max(count * 3 // 100, 3), max(count // 50, 3)
    with progress_bar("Replaying the study", count + each_variant * len(variants), progress) as bar:
        (programmed,) = replay_variants(
            deck, [AS_PROGRAMMED], count, (seed, 5), bar=bar, workers=workers
        )
        varied = replay_variants(deck, variants, each_variant, (seed, 6), bar=bar, workers=workers)
    with progress_bar("Correcting it over the ensemble", each_member, progress) as bar:
        everyone = [population for member in members for population in member]
        (ensemble,) = replay_variants(
            everyone, [CORRECTED], each_member, (seed, 7), bar=bar, workers=workers
        )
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
