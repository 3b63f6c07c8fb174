"""Random sets of 15 populations that agree with what the dissertation states and leaks."""

from collections.abc import Sequence

import numpy as np

from baskin77.arrays import Matrix
from baskin77.study import bands
from baskin77.study.cells import leaked_error_variance
from baskin77.study.design import CELLS, POPULATIONS, PREDICTORS, SIZES
from baskin77.study.population import bordered

_CANDIDATES = 100  # sets of validities tried for each population
_LEEWAY = 0.1
_PROJECTIONS = 12


def leaked_rho2(tables: Matrix, sizes: Sequence[int] = SIZES) -> Matrix:
    """From the leak; or from Cost 2, about (N - 11) 1.3 sigma^2, if the two disagree grossly."""
    leak = np.median(leaked_error_variance(tables), axis=-1)
    costs = tables[..., CELLS.index(("bayes2", "cost2"))]
    rough = np.median(costs / (1.3 * (np.array(sizes) - PREDICTORS - 1)), axis=-1)
    agree = (0.7 * rough < leak) & (leak < 1.4 * rough)
    return 1 - np.clip(np.where(agree, leak, rough), 0.002, 0.98)


def draw_studies(rng: np.random.Generator, rho2: Matrix, count: int) -> Matrix:
    """Correlation matrices, by study and population. Half the studies have one pattern."""
    patterns, shared = _patterns(rng, (3, count)), rng.random(count) < 0.5
    patterns[:, shared] = patterns[0, shared]
    rounding = rng.uniform(-0.005, 0.005, (3, count, PREDICTORS))  # of the printed eigenvalues
    predictors = map(with_eigenvalues, bands.BANDS, patterns, rounding)
    return with_validities(rng, dict(zip(bands.BANDS, predictors, strict=True)), rho2)


def _patterns(rng: np.random.Generator, shape: tuple[int, int]) -> Matrix:
    """How the 45 intercorrelations vary: normal, uniform, skewed either way, or clustered."""
    size, (rows, columns) = (*shape, len(bands.PAIRS[0])), bands.PAIRS
    groups = rng.integers(0, rng.integers(2, 5, (*shape, 1)), (*shape, PREDICTORS))
    clustered = (groups[..., rows] == groups[..., columns]) + rng.normal(0, 0.5, size)
    skewed = rng.gamma(2, size=size) * rng.choice([-1, 1], (*shape, 1))
    kinds = rng.normal(size=size), rng.random(size), skewed, clustered
    return np.choose(rng.integers(0, len(kinds), (*shape, 1)), kinds)


def with_eigenvalues(level: str, patterns: Matrix, rounding: Matrix | float = 0) -> Matrix:
    """The matrices near some patterns that have Appendix F's eigenvalues, by alternate projection.

    The high band's floor is let go, since only a very lopsided matrix could keep to it.
    """
    wanted = np.sort(bands.EIGENVALUES[level]) + np.zeros(PREDICTORS) + rounding
    wanted = (wanted + 1 - wanted.mean(axis=-1, keepdims=True))[..., None, :]
    pairs = patterns - patterns.mean(axis=-1, keepdims=True)
    pairs *= bands.correlation_sd(level) / pairs.std(axis=-1, keepdims=True)
    pairs += bands.mean_correlation(level)
    matrices = np.ones((len(patterns), PREDICTORS, PREDICTORS))
    for step in range(_PROJECTIONS + 1):
        if step:
            vectors = np.linalg.eigh(matrices)[1]
            pairs = ((vectors * wanted) @ vectors.mT)[:, *bands.PAIRS]
        pairs = pairs if level == "H" else np.clip(pairs, *bands.BANDS[level])
        matrices[:, *bands.PAIRS] = matrices[:, *bands.PAIRS[::-1]] = pairs
    return matrices


def with_validities(
    rng: np.random.Generator, predictors: dict[str, Matrix], rho2: Matrix
) -> Matrix:
    """Validities scatter about a centre in each band. Of many tries, the least out of band is kept.

    In half the studies the centre is anywhere, and the scatter as wide as rho^2 calls for. In the
    rest the centre is near the band's mean intercorrelation, and the whole is scaled to rho^2.
    """
    count, populations = len(predictors["L"]), []
    in_order = rng.random((count, 1)) < 1 / 3  # as he lists them; the rest are shuffled
    typical = rng.random((count, 1, 1)) < 0.5
    # His high intercorrelations all but break their band, so half the studies may break these.
    leeway = np.maximum(rng.uniform(-_LEEWAY, _LEEWAY, (count, 1, 1)), 0)
    for name, leaked in zip(POPULATIONS, rho2, strict=True):
        # Arrays are by study, try and predictor.
        levels = np.tile(["LMH".index(level) for level in bands.VALIDITY_BANDS[name]], (count, 1))
        levels = np.where(in_order, levels, rng.permuted(levels, axis=1))[:, None]
        low, high = np.array([*bands.BANDS.values()]).T[:, levels] + [-leeway, leeway]
        within = np.take_along_axis(rng.random((count, _CANDIDATES, 3)), levels, axis=2)
        usual = np.array([*map(bands.mean_correlation, "LMH")])[levels] + 0.06 * (within - 0.5)
        centre = np.where(typical, usual, low + (high - low) * within)
        scatter = rng.random(centre.shape) - 0.5
        scatter *= abs(2 * scatter) ** rng.uniform(-0.5, 1, (count, 1, 1))  # two-humped to peaked

        # The leak is the product of two cells of three decimals, the smaller about 2 (1 - rho^2).
        jitter = np.hypot(0.003, 0.0002 / (1 - leaked)) * rng.normal(size=(count, 1))
        target = 1 - (1 - leaked) * np.exp(jitter)
        inverse = np.linalg.inv(predictors[name[0]])
        width = _width(centre, scatter, inverse, target)
        free = np.clip(centre + rng.uniform(0.05, 0.4, width.shape) * scatter, low, high)
        found = np.where(typical, free, centre + width * scatter)
        scale = np.sqrt(target / np.vecdot(found @ inverse, found))
        found *= scale[..., None]

        beyond = np.maximum(np.maximum(low - found, found - high).max(axis=-1), 0)
        best = (beyond + abs(scale - 1).round(3)).argmin(axis=1)
        populations.append(bordered(predictors[name[0]], found[np.arange(count), best]))
    return np.stack(populations, axis=1)


def _width(centre: Matrix, scatter: Matrix, inverse: Matrix, rho2: Matrix) -> Matrix:
    """The multiple of the scatter that gives this rho^2, which is a quadratic in it."""
    square, cross = np.vecdot(scatter @ inverse, np.array([scatter, centre]))
    gap = rho2 - np.vecdot(centre @ inverse, centre)
    root = np.sqrt(np.maximum(cross * cross + square * gap, 0))
    return ((root - cross) / square)[..., None]
