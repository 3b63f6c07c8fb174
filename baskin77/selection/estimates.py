"""Lord and Novick's statistics for a regression on p predictors that were chosen beforehand."""

import numpy as np
from scipy.special import fdtrc

from baskin77.arrays import Matrix
from baskin77.engine.rules.linear import TIE


def wherry(r2: float, n: int, p: int) -> float:
    """Their 13.2.4."""
    return 1 - (1 - r2) * (n - 1) / (n - p - 1)


def olkin_pratt(r2: float, n: int, p: int) -> float:
    """Their 13.2.1, which approximates the unbiased estimate of rho^2. None exists at N = 3."""
    if p and n <= 3:
        return np.nan
    rest, df = 1 - r2, n - p - 1
    return r2 - (p - 2) / df * rest - 2 * (n - 3) / (df * (df + 2)) * rest**2 if p else 0.0


def f_test(r2: float, p: int, smaller_r2: float, smaller_p: int, n: int) -> tuple[float, float]:
    """Their 13.2.5, and its p-value. F is infinite for predictors that make the fit perfect."""
    gain, rest, df = r2 - smaller_r2, 1 - r2, (p - smaller_p, n - p - 1)
    f = 0.0 if gain < TIE else np.inf if rest < TIE else gain / df[0] / (rest / df[1])
    return f, float(fdtrc(*df, f))


def composite_correlation(weights: Matrix, covariances: Matrix) -> float:
    """Of the weighted predictors with the criterion, which is last."""
    variance = weights @ covariances[:-1, :-1] @ weights
    if not variance > 0:
        return np.nan
    r = weights @ covariances[-1, :-1] / np.sqrt(variance) / np.sqrt(covariances[-1, -1])
    return float(np.clip(r, -1, 1))
