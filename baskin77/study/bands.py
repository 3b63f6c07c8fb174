"""All that the dissertation states about its populations: bands and eigenvalues."""

import numpy as np

from baskin77.arrays import Matrix
from baskin77.study.design import POPULATIONS, PREDICTORS

# Appendix F
EIGENVALUES = {
    "L": (2.77, 1.03, 0.95, 0.91, 0.89, 0.80, 0.77, 0.68, 0.62, 0.59),
    "M": (5.47, 0.73, 0.65, 0.61, 0.59, 0.50, 0.47, 0.38, 0.32, 0.29),
    "H": (7.25, 0.54, 0.49, 0.40, 0.38, 0.27, 0.25, 0.18, 0.13, 0.11),
}
# The Method's bands, and the band of each population's ten validities
BANDS = {"L": (0.0, 0.33), "M": (0.34, 0.67), "H": (0.68, 1.0)}
VALIDITY_BANDS = {
    name: "L" * low + "M" * medium + "H" * (PREDICTORS - low - medium)
    for name, low, medium in zip(
        POPULATIONS,
        (10, 0, 5, 9, 0, 0, 10, 0, 0, 3, 4, 0, 0, 0, 1),
        (0, 10, 5, 0, 9, 10, 0, 0, 7, 7, 5, 0, 10, 5, 9),
        strict=True,
    )
}
PAIRS = np.tril_indices(PREDICTORS, -1)


def mean_correlation(level: str) -> float:
    """Where all correlations are alike, the first eigenvalue is about 1 + 9 times their mean."""
    return (EIGENVALUES[level][0] - 1) / (PREDICTORS - 1)


def correlation_sd(level: str) -> float:
    """The eigenvalues' variance is 9 times the mean squared correlation."""
    return float(np.sqrt(np.var(EIGENVALUES[level]) / 9 - mean_correlation(level) ** 2))


def outside_band(correlations: Matrix, levels: str) -> Matrix:
    """How far each correlation lies beyond the band of its level, or of the one level given."""
    low, high = np.array([BANDS[level] for level in levels]).T
    return correlations - np.clip(correlations, low, high)
