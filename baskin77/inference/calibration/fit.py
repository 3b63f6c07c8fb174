"""Fits validities to tables by generalised least squares, on random predictor matrices.

Each population is first fitted alone, from the best of many draws from its prior. Then all are
fitted together, since they shared their random numbers and so their Monte Carlo errors.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.linalg import block_diag
from threadpoolctl import threadpool_limits

from baskin77.arrays import Mask, Matrix
from baskin77.engine.draws import Stream, generator
from baskin77.engine.workers import in_order
from baskin77.inference.calibration.model import Model, with_slack
from baskin77.inference.calibration.unknown import Guess
from baskin77.inference.prior import leaked_rho2, with_eigenvalues
from baskin77.study.bands import BANDS, PAIRS
from baskin77.study.design import POPULATIONS, PREDICTORS
from baskin77.study.population import Population, with_criterion

# Chosen on synthetic studies alone
DRAWS, STARTS, ROUNDS, JOINT_ROUNDS = 150, 5, 5, 6
ROUGH, MEDIUM, FINE = 512, 2048, 16384  # samples behind a model
SLACK = 0.02
MISPRINT_Z = 5.0
PROBE = 0.35  # a finite-difference step, in standard errors of a weight
LONGEST_STEP = 1.5  # in the same units


class Fit(NamedTuple):
    populations: list[Population]
    used: Mask  # by population, size and cell: not missing, nor set aside as a misprint
    z: Matrix  # likewise: printed minus expected, over one run's standard error


def fit(
    names: Sequence[str],
    sizes: Sequence[int],
    printed: Matrix,
    seed: int,
    *,
    workers: int | None = None,
    tick: Callable[[], Any] = lambda: None,
) -> Fit:
    """`printed` is by population, size and cell, with NaN for a missing cell."""
    rough, medium, fine = (Model(sizes, m, seed) for m in (ROUGH, MEDIUM, FINE))
    # The levels' eigenvalues differ as they would if a constant were added to one pattern.
    pattern = generator(seed, Stream.CALIBRATION).normal(size=(1, len(PAIRS[0])))
    matrices = {level: with_eigenvalues(level, pattern)[0].round(4) for level in BANDS}
    error = 1 / np.sqrt(np.mean(sizes))  # of a whitened weight
    targets = printed.reshape(len(names), -1)

    def alone(i: int) -> Guess:
        name, target = names[i], targets[i]
        rng = generator(seed, Stream.CALIBRATION, 0, POPULATIONS.index(name))
        rho2 = float(leaked_rho2(printed[i], sizes))
        guesses = Guess.random(name, matrices[name[0]], rho2, DRAWS, rng)
        covariance = medium.covariance([guesses[0].population])
        loose = np.linalg.inv(with_slack(covariance, 1))
        guesses.sort(key=lambda g: _misfit([g], target - rough.cells(g.population), loose)[0])
        precision = np.linalg.inv(with_slack(medium.covariance([guesses[0].population]), 3 * SLACK))
        found = [
            _descend([guess], target, precision, models=(medium, rough), error=error, rounds=ROUNDS)
            for guess in guesses[:STARTS]
        ]
        tick()
        return min(found, key=lambda state: state.misfit).guesses[0]

    def threaded(work: Callable[[Any], Any], tasks: Iterable[Any]) -> Iterable[Any]:
        return in_order(work, tasks, workers)

    with threadpool_limits(1):  # the matrices are small, and the cores are the engine's
        guesses = list(threaded(alone, range(len(names))))
        covariance = with_slack(fine.covariance([g.population for g in guesses]), SLACK)
        precision = np.linalg.inv(covariance)
        best = _descend(
            guesses,
            targets.ravel(),
            precision,
            models=(fine, medium),
            error=error,
            rounds=JOINT_ROUNDS,
            each=threaded,
            tick=tick,
        )
    return Fit(
        [with_criterion(g.name, g.predictors, g.validities.round(4)) for g in best.guesses],
        best.used.reshape(printed.shape),
        (best.residuals / np.sqrt(np.diag(covariance))).reshape(printed.shape),
    )


class _State(NamedTuple):
    guesses: list[Guess]
    residuals: Matrix
    misfit: float
    used: Mask
    precision: Matrix  # with zeros for the cells not used


def _descend(
    guesses: list[Guess],
    target: Matrix,
    precision: Matrix,
    *,
    models: tuple[Model, Model],
    error: float,
    rounds: int,
    each: Callable[..., Iterable[Any]] = map,
    tick: Callable[[], Any] = lambda: None,
) -> _State:
    """Damped Gauss-Newton. The first model gives the cells, and the cheaper second their slopes."""

    def judged(guesses: list[Guess]) -> _State:
        cells = each(lambda guess: models[0].cells(guess.population), guesses)
        residuals = target - np.concatenate(list(cells))
        misfit, used, kept_precision = _misfit(guesses, residuals, precision)
        return _State(guesses, residuals, misfit, used, kept_precision)

    def slopes(guess: Guess) -> tuple[Matrix, Matrix]:
        near = [guess, *map(guess.moved, PROBE * error * np.eye(PREDICTORS))]
        cells = np.array([models[1].cells(g.population) for g in near])
        tiny = np.array([guess.moved(step).surprise for step in 1e-6 * np.eye(PREDICTORS)])
        return (cells[1:] - cells[0]).T / (PROBE * error), (tiny - guess.surprise).T / 1e-6

    state, damping = judged(guesses), 1 / (LONGEST_STEP * error) ** 2
    for _ in range(rounds):
        of_cells, of_prior = (
            block_diag(*s) for s in zip(*each(slopes, state.guesses), strict=True)
        )
        weighted = of_cells.T @ state.precision
        curvature = weighted @ of_cells + of_prior.T @ of_prior
        surprise = np.concatenate([guess.surprise for guess in state.guesses])
        downhill = weighted @ np.nan_to_num(state.residuals) - of_prior.T @ surprise
        for _ in range(3):
            steps = np.linalg.solve(curvature + damping * np.eye(len(downhill)), downhill)
            steps = steps.reshape(-1, PREDICTORS)
            trial = judged([g.moved(step) for g, step in zip(state.guesses, steps, strict=True)])
            if trial.misfit < state.misfit:
                state, damping = trial, damping / 2
                break
            damping *= 6
        tick()
    return state


def _misfit(
    guesses: list[Guess], residuals: Matrix, precision: Matrix
) -> tuple[float, Mask, Matrix]:
    """Twice the negative log posterior, in which no one cell can cost more than a misprint."""
    used, filled = np.isfinite(residuals), np.nan_to_num(residuals)
    for missing in np.flatnonzero(~used).tolist():
        precision = _without(precision, missing)
    total = float(sum(guess.surprise @ guess.surprise for guess in guesses))
    # Misprints are rare. More of them would be a bad fit excusing itself.
    for _ in range(1 + len(used) // 40):
        # Each cell's squared z, given all the others
        squares = (precision @ filled) ** 2 / np.where(used, np.diag(precision), np.inf)
        if squares[worst := int(squares.argmax())] < MISPRINT_Z**2:
            break
        used[worst], precision = False, _without(precision, worst)
        total += MISPRINT_Z**2
    return total + float(filled @ precision @ filled), used, precision


def _without(precision: Matrix, cell: int) -> Matrix:
    return precision - np.outer(precision[cell], precision[cell]) / precision[cell, cell]
