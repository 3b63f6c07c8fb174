"""Calls the kernel on a batch of draws, and turns its scores into the study's metrics."""

import numba
import numpy as np

from baskin77.arrays import Matrix
from baskin77.engine.rules.kernel import FITS, Rules, run_blocks
from baskin77.engine.rules.lanes import WIDTH
from baskin77.engine.rules.scoring import D2, SCORES, W2, Truth
from baskin77.errors import InputError
from baskin77.study.design import METRICS
from baskin77.study.population import Population

ALL_METRICS = (*METRICS, "new_cost1", "new_cost2")  # in the order of SCORES


def require_compiler() -> None:
    if numba.config.DISABLE_JIT:
        raise InputError("NUMBA_DISABLE_JIT is set; only `run` and `diff` work without numba")


def run_batch(
    draws: Matrix, population: Population, rules: Rules, keep_fits: bool = False
) -> tuple[Matrix, Matrix]:
    """Scores by block, method, score and lane; and the fits, as `run_blocks` lays them out."""
    require_compiler()
    scores = np.empty((len(draws), len(FITS), len(SCORES), WIDTH))
    fits = np.empty((len(draws) if keep_fits else 1, 2, len(FITS), population.predictors, WIDTH))
    truth = Truth(population.matrix, population.weights, population.rho2)
    run_blocks(draws, population.root, truth, rules, fits, scores)
    return scores, fits


def by_sample(blocks: Matrix, samples: int) -> Matrix:
    """An array indexed by block first and lane last, indexed by sample first instead."""
    return np.moveaxis(blocks, -1, 1).reshape(-1, *blocks.shape[1:-1])[:samples]


def to_metrics(means: Matrix, rho2: Matrix) -> tuple[Matrix, Matrix]:
    """Metrics from mean scores (on the last axis), and their slopes for the delta method."""
    values, slopes = means.copy(), np.ones_like(means)
    slopes[..., W2] = 1 / np.where(rho2 > 0, rho2, np.nan)
    values[..., W2] *= slopes[..., W2]
    values[..., D2] = (1 - rho2) / means[..., D2]
    slopes[..., D2] = -values[..., D2] / means[..., D2]
    return values, slopes
