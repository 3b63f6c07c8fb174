"""Made-up populations of kinds that the bank does not hold, to try it on."""

from collections.abc import Callable

import numpy as np

from baskin77.arrays import Matrix
from baskin77.inference.prior import draw_studies, with_eigenvalues
from baskin77.study import bands
from baskin77.study.design import POPULATIONS, PREDICTORS
from baskin77.study.population import bordered

PAIRS, _TRIES = bands.PAIRS, 500


def lopsided(rng: np.random.Generator, rho2: Matrix, count: int) -> Matrix:
    """Most correlations sit at a floor, and the high matrix keeps to the stated .68."""
    patterns = 0.05 * rng.random((count, len(PAIRS[0])))
    for pattern in patterns:
        couples = rng.permutation(PREDICTORS).reshape(-1, 2)
        partner = np.zeros(PREDICTORS, int)
        partner[couples] = couples[:, ::-1]
        pattern += (partner[PAIRS[0]] == PAIRS[1]) * rng.uniform(0.3, 1.2, len(pattern))
    predictors = {level: with_eigenvalues(level, patterns) for level in bands.BANDS}
    predictors["H"] = np.maximum(predictors["H"], bands.BANDS["H"][0])
    return _with_normal_validities(rng, predictors, rho2)


def factor_structured(rng: np.random.Generator, rho2: Matrix, count: int) -> Matrix:
    """A general factor with uneven loadings, and two lesser ones."""
    predictors = {}
    for level in bands.BANDS:
        loadings = rng.normal([1, 0, 0], [0.08, 0.4, 0.3], (count, PREDICTORS, 3))
        predictors[level] = with_eigenvalues(level, (loadings @ loadings.mT)[:, *PAIRS])
    return _with_normal_validities(rng, predictors, rho2)


def banded(rng: np.random.Generator, rho2: Matrix, count: int) -> Matrix:
    """Correlations fall off away from the diagonal, and validities step down evenly in a band."""
    patterns = rng.uniform(0.3, 0.9, (count, 1)) ** (PAIRS[0] - PAIRS[1])
    patterns += rng.normal(0, 0.03, patterns.shape)
    predictors = {level: with_eigenvalues(level, patterns) for level in bands.BANDS}

    def stepped(levels: str) -> Matrix:
        low, high = np.array([bands.BANDS[level] for level in levels]).T
        ends = rng.random((2, count, _TRIES, 3))[..., ["LMH".index(level) for level in levels]]
        along = np.linspace(0, 1, PREDICTORS)
        return (low + (high - low) * (ends[0] * along + ends[1] * (1 - along))).round(2)

    return _nearest(predictors, rho2, stepped)


def _with_normal_validities(
    rng: np.random.Generator, predictors: dict[str, Matrix], rho2: Matrix
) -> Matrix:
    def about_the_means(levels: str) -> Matrix:
        centre = [bands.mean_correlation(level) for level in levels]
        drawn = rng.normal(centre, rng.uniform(0.02, 0.12, (len(predictors["L"]), _TRIES, 1)))
        return rng.permuted(drawn - bands.outside_band(drawn, levels), axis=-1)

    return _nearest(predictors, rho2, about_the_means)


def _nearest(predictors: dict[str, Matrix], rho2: Matrix, draw: Callable[[str], Matrix]) -> Matrix:
    """Of many sets of validities drawn for a population's bands, the nearest to rho^2, scaled."""
    populations = []
    for name, wanted in zip(POPULATIONS, rho2, strict=True):
        drawn = draw(bands.VALIDITY_BANDS[name])
        found = np.vecdot(drawn @ np.linalg.inv(predictors[name[0]]), drawn)
        best = np.arange(len(drawn)), abs(found - wanted).argmin(axis=1)
        validities = drawn[best] * np.sqrt(wanted / found[best])[:, None]
        populations.append(bordered(predictors[name[0]], validities))
    return np.stack(populations, axis=1)


PRIORS: dict[str, Callable[[np.random.Generator, Matrix, int], Matrix]] = {
    "the bank's own": draw_studies,
    "lopsided": lopsided,
    "factor-structured": factor_structured,
    "banded": banded,
}
