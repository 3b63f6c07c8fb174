"""Populations like his in all but their true weights, which are changed with rho^2 held."""

from collections.abc import Callable

import numpy as np

from baskin77.arrays import Matrix
from baskin77.engine.plan import Populations
from baskin77.study.population import bordered

HALF_ZERO = "half zero"
SUPPRESSOR_FACTORS = {"no suppressors": 0, "unchanged": 1, "double suppressors": 2}


def _smaller_half_zero(weights: Matrix) -> Matrix:
    """The weights that are left stand out, which gives selection its best chance."""
    return np.where(abs(weights) < np.median(abs(weights), axis=-1, keepdims=True), 0, weights)


def _suppressors_times(factor: float) -> Callable[[Matrix], Matrix]:
    return lambda weights: np.where(weights < 0, factor * weights, weights)


VARIANTS = {HALF_ZERO: _smaller_half_zero} | {
    name: _suppressors_times(factor) for name, factor in SUPPRESSOR_FACTORS.items()
}


def varied(matrices: Matrix, variant: str) -> Matrix:
    populations = Populations.of(matrices)
    predictors = matrices[:, :-1, :-1]
    weights = VARIANTS[variant](populations.weights)
    validities = (predictors @ weights[..., None])[..., 0]
    scale = np.sqrt(populations.rho2 / np.vecdot(weights, validities))
    return bordered(predictors, validities * scale[:, None])
