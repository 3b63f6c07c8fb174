"""Seeded random jobs that reach what the study's own deck does not."""

import numpy as np

from baskin77.arrays import Matrix
from baskin77.inputs.deck import punch
from baskin77.programs.job import Job
from baskin77.programs.run import MAX_N, MIN_N


def random_job(seed: int, case: int) -> Job:
    """The same job for the same seed and case, whatever other cases are run."""
    rng = np.random.default_rng([seed, case])
    spread = round(MIN_N * (MAX_N / MIN_N) ** rng.random())
    n = int(rng.choice([MIN_N, MAX_N, spread], p=[0.15, 0.05, 0.8]))
    matrices = [_random_matrix(rng) for _ in range(rng.integers(1, 3))]
    samples = int(rng.integers(2, 6))
    return Job(punch(matrices), n=n, samples=samples, seed=rng.uniform(1e-6, 1 - 1e-6))


def _random_matrix(rng: np.random.Generator) -> Matrix:
    """From near-orthogonal to near-singular, and from no signal to almost no noise."""
    loadings = rng.normal(size=(10, rng.integers(1, 6)))
    covariance = loadings @ loadings.T + 10 ** rng.uniform(-2.5, 2) * np.eye(10)
    weights = rng.normal(size=10) * (rng.random(10) < rng.choice([0, 0.3, 0.5, 0.7, 0.9, 1]))
    cross = covariance @ weights
    signal = weights @ cross
    variance = signal * (1 + 10 ** rng.uniform(-2.5, 1)) if signal else 1.0
    full = np.block([[covariance, cross[:, None]], [cross, variance]])
    scale = np.sqrt(np.diag(full))
    return full / np.outer(scale, scale)
