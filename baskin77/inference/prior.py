"""What the dissertation states about its populations, and random matrices that agree with it."""

import numpy as np

from baskin77.arrays import Matrix
from baskin77.study.bands import EIGENVALUES, PAIRS, correlation_sd, mean_correlation, outside_band
from baskin77.study.design import PREDICTORS


def predictor_matrices(rng: np.random.Generator) -> dict[str, Matrix]:
    """One matrix for each level, with Appendix F's eigenvalues, rounded as a deck holds it.

    The eigenvalues differ between levels as they would if a constant were added to one pattern
    of correlations, so all three start from one. The low and medium bands hold. The high floor
    of .68 is let go: it is within .015 of the mean, and the SD is near .046, so only a very
    lopsided matrix could keep to it.
    """
    while True:
        pattern: Matrix = np.zeros((PREDICTORS, PREDICTORS))
        pattern[PAIRS] = pattern.T[PAIRS] = rng.normal(0, correlation_sd("L"), len(PAIRS[0]))
        matrices = {}
        for level, eigenvalues in EIGENVALUES.items():
            matrices[level] = _with_eigenvalues(pattern + mean_correlation(level), eigenvalues)
            pattern = matrices["L"] - mean_correlation("L")
        if not any(outside_band(matrices[level][PAIRS], level).any() for level in "LM"):
            return matrices


def _with_eigenvalues(matrix: Matrix, printed: tuple[float, ...]) -> Matrix:
    """Alternate between the wanted eigenvalues and a unit diagonal until both hold."""
    eigenvalues = np.sort(printed) + 1 - np.mean(printed)  # as printed, they may sum to 10.01
    while abs(np.diag(matrix) - 1).max() > 1e-9:
        np.fill_diagonal(matrix, 1)
        vectors = np.linalg.eigh(matrix)[1]
        matrix = (vectors * eigenvalues) @ vectors.T
    return ((matrix + matrix.T) / 2).round(4)
