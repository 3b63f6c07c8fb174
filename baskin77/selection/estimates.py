"""Lord and Novick's statistics for a regression on p predictors that were chosen beforehand."""

import numpy as np
from scipy.special import fdtrc, hyp2f1

from baskin77.arrays import Matrix
from baskin77.engine.rules.linear import TIE


def olkin_pratt(r2: float, n: int, p: int) -> float:
    """The unbiased estimate of rho^2, which their 13.2.1 approximates. None exists at N = 3."""
    if p == 0:
        return 0.0
    rest, df = 1 - r2, n - p - 1
    if df < 100:
        series = hyp2f1(1, 1, df / 2 + 1, rest)
    else:  # here SciPy's can overflow, but the series' own terms fall fast
        k = np.arange(1, 40)
        series = 1 + np.cumprod(k * rest / (df / 2 + k)).sum()
    return float(1 - (n - 3) / df * rest * series) if n > 3 and series < np.inf else np.nan


def f_test(larger: tuple[float, int], smaller: tuple[float, int], n: int) -> tuple[float, float]:
    """Their 13.2.5 and its p-value, from two models' R^2 and degrees of freedom.

    F is infinite for predictors that make the fit perfect.
    """
    gain, df = larger[0] - smaller[0], larger[1] - smaller[1]
    rest, error_df = 1 - larger[0], n - larger[1] - 1
    if gain < TIE:
        return 0.0, 1.0
    f = np.inf if rest < TIE else gain / df / (rest / error_df)
    return f, float(fdtrc(df, error_df, f))


def composite_correlation(weights: Matrix, covariances: Matrix) -> float:
    """Of the weighted predictors with the criterion, which is last."""
    variance = weights @ covariances[:-1, :-1] @ weights
    if not variance > 0:
        return np.nan
    r = weights @ covariances[-1, :-1] / np.sqrt(variance) / np.sqrt(covariances[-1, -1])
    return float(np.clip(r, -1, 1))
