"""One population's validities as a point that a search can move, with their prior."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from baskin77.arrays import Matrix
from baskin77.study.bands import VALIDITY_BANDS, mean_correlation, outside_band
from baskin77.study.population import Population, with_criterion

# Validities are expected near the mean intercorrelation of their band, and held softly inside it.
PRIOR_SD = 0.1
BAND_SD = 0.01
SIGNAL_RANGE = 0.01, 30  # past rho^2 = .999, a deck's four decimals would not do


@dataclass(frozen=True)
class Guess:
    """`signal` is the criterion's weights on whitened predictors, over the error's SD.

    Any signal gives a valid correlation matrix, and its squared length is rho^2 / (1 - rho^2).
    """

    name: str
    predictors: Matrix
    signal: Matrix

    @classmethod
    def random(
        cls, name: str, predictors: Matrix, rho2: float, count: int, rng: np.random.Generator
    ) -> list["Guess"]:
        """Draws from the prior, near enough, given rho^2."""
        bands, centre = VALIDITY_BANDS[name], _centre(name)
        validities = rng.normal(centre, PRIOR_SD * rng.uniform(0.3, 1, (10 * count, 1)))
        validities -= outside_band(validities, bands)
        signals = np.linalg.solve(np.linalg.cholesky(predictors), validities.T).T
        squares = (signals**2).sum(axis=1)
        nearest = np.argsort(abs(np.log(squares / rho2)))[:count]
        scales = np.sqrt(rho2 / (1 - rho2) / squares)
        return [cls(name, predictors, signals[i] * scales[i]) for i in nearest]

    @cached_property
    def validities(self) -> Matrix:
        root = np.linalg.cholesky(self.predictors)
        return root @ self.signal / np.sqrt(1 + self.signal @ self.signal)

    @cached_property
    def population(self) -> Population:
        return with_criterion(self.name, self.predictors, self.validities)

    @cached_property
    def surprise(self) -> Matrix:
        """The prior, as residuals in standard units."""
        beyond = outside_band(self.validities, VALIDITY_BANDS[self.name])
        return np.append((self.validities - _centre(self.name)) / PRIOR_SD, beyond / BAND_SD)

    def moved(self, step: Matrix) -> "Guess":
        """The tables hold rho^2 tightly, so a sideways step follows the sphere that keeps it."""
        signal, square = self.signal + step, self.signal @ self.signal
        growth = np.exp(np.clip(step @ self.signal / square, -1, 1))
        length = np.clip(np.sqrt(square) * growth, *SIGNAL_RANGE)
        return replace(self, signal=signal * length / np.linalg.norm(signal))


def _centre(name: str) -> Matrix:
    return np.array([mean_correlation(level) for level in VALIDITY_BANDS[name]])
