"""The search behind `calibrate`, on cells that are a known linear function of the validities."""

from dataclasses import dataclass

import numpy as np
import pytest
from pytest import approx
from scipy import optimize

from baskin77.inference.calibration import fit
from baskin77.inference.calibration.unknown import Guess

RNG = np.random.default_rng(0)
PREDICTORS = np.full((10, 10), 0.2) + 0.8 * np.eye(10)
TRUTH, START = Guess.random("L1", PREDICTORS, 0.15, 2, RNG)
LOADINGS = 3 * RNG.normal(size=(26, 10))  # gentle enough that no cell looks like a misprint
TARGET = LOADINGS @ TRUTH.validities


@dataclass
class Linear:
    sign: int = 1
    bias: float = 0
    calls: int = 0

    def cells(self, population):
        self.calls += 1
        return self.sign * LOADINGS @ population.matrix[-1, :-1] + self.bias


def residuals(step):
    guess = START.moved(step)
    return np.append(TARGET - LOADINGS @ guess.validities, guess.surprise)


def descend(error, rounds, models=None, target=TARGET):
    models = models or (Linear(), Linear(bias=9))  # only the second's slopes may be used
    return fit._descend([START], target, np.eye(26), models=models, error=error, rounds=rounds)


def test_the_search_reaches_the_least_squares_optimum():
    best, state = optimize.least_squares(residuals, np.zeros(10)), descend(0.05, 10)
    assert state.misfit == approx(2 * best.cost, rel=0.002)
    assert state.guesses[0].validities == approx(START.moved(best.x).validities, abs=0.002)


@pytest.mark.parametrize("rounds", [1, 2, 3])
def test_heavy_damping_makes_each_step_downhill_and_twice_the_last(rounds):
    error = 1e-4
    gradient = optimize.approx_fprime(np.zeros(10), lambda x: residuals(x) @ residuals(x) / 2)
    step = descend(error, rounds).guesses[0].signal - START.signal
    expected = -gradient * (fit.LONGEST_STEP * error) ** 2 * (2**rounds - 1)
    assert step == approx(expected, rel=0.01)


def test_a_step_uphill_is_tried_three_times_ever_shorter_and_refused(monkeypatch):
    steps, moved = [], Guess.moved
    monkeypatch.setattr(Guess, "moved", lambda self, step: steps.append(step) or moved(self, step))
    judge = Linear()
    state = descend(1e-4, 1, (judge, Linear(sign=-1)))
    assert state.guesses == [START] and judge.calls == 4
    lengths = np.linalg.norm(steps[-3:], axis=1)
    assert lengths[:-1] / lengths[1:] == approx(6, rel=0.001)


def test_a_missing_cell_is_left_out_as_if_never_there():
    covariance, cells = np.cov(RNG.normal(size=(5, 30))), np.array([1, np.nan, -1, 0.5, 2])
    misfit, used, _ = fit._misfit([START], cells, np.linalg.inv(covariance))
    assert used.tolist() == [True, False, True, True, True]
    expected = cells[used] @ np.linalg.solve(covariance[np.ix_(used, used)], cells[used])
    assert misfit == approx(expected + START.surprise @ START.surprise)


@pytest.mark.parametrize(
    ("count", "z", "aside", "cost"),
    [
        (39, [4.9], [], 4.9**2),
        (39, [5.1], [0], 25),
        (39, [6, -8], [1], 25 + 36),
        (40, [6, -8], [0, 1], 50),
        (79, [9, 6, 7], [0, 2], 50 + 36),
        (80, [9, 6, 7, 8], [0, 2, 3], 75 + 36),
    ],
)
def test_a_misprint_has_a_fixed_cost_and_one_in_forty_is_allowed(count, z, aside, cost):
    misfit, used, _ = fit._misfit(
        [], np.pad(3.0 * np.array(z), (0, count - len(z))), np.eye(count) / 9
    )
    assert (np.flatnonzero(~used).tolist(), misfit) == (aside, approx(cost))
