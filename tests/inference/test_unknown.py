"""The point that `calibrate` moves about, and its prior."""

import numpy as np
import pytest
from pytest import approx

from baskin77.inference.calibration.unknown import Guess
from baskin77.study import bands

PREDICTORS = np.full((10, 10), 0.2) + 0.8 * np.eye(10)
SIGNAL = np.array([1.2, 1.6, *[0] * 8])  # of length 2, so rho^2 is .8
GUESS = Guess("L3", PREDICTORS, SIGNAL)


def rho2(guess):
    return guess.validities @ np.linalg.solve(guess.predictors, guess.validities)


def test_the_signals_length_gives_rho2():
    assert rho2(GUESS) == approx(0.8)
    assert GUESS.population.matrix[-1, :-1] == approx(GUESS.validities)
    assert Guess("L3", np.eye(10), SIGNAL).validities == approx(SIGNAL / np.sqrt(5))


def test_the_prior_pulls_to_the_bands_mean_and_harder_into_the_band():
    validities = np.array([0.35, 0.1, 0, -0.03, 0.2, 0.3, *[0.34] * 4])
    guess = Guess("L3", np.eye(10), validities / np.sqrt(1 - validities @ validities))
    means = np.repeat([bands.mean_correlation("L"), bands.mean_correlation("M")], 5)
    assert guess.surprise[:10] == approx(10 * (validities - means))
    assert guess.surprise[10:] == approx([2, 0, 0, -3, 0, -4, 0, 0, 0, 0], abs=1e-9)


def test_a_sideways_step_keeps_rho2():
    moved = GUESS.moved(1.5 * np.eye(10)[2])
    assert moved.signal[:3] == approx([0.96, 1.28, 1.2]) and rho2(moved) == approx(0.8)


@pytest.mark.parametrize(("share", "growth"), [(0, 0), (0.5, 0.5), (3, 1), (-0.5, -0.5), (-3, -1)])
def test_a_step_outwards_stretches_the_signal_by_at_most_e(share, growth):
    assert np.linalg.norm(GUESS.moved(share * SIGNAL).signal) == approx(2 * np.exp(growth))


@pytest.mark.parametrize(("scale", "length"), [(0.001, 0.01), (100, 30)])
def test_rho2_stays_within_what_a_deck_can_hold(scale, length):
    moved = Guess("L3", PREDICTORS, scale * SIGNAL).moved(np.zeros(10))
    assert np.linalg.norm(moved.signal) == approx(length)


def test_random_guesses_have_the_rho2_asked_for_and_keep_near_their_band():
    guesses = Guess.random("L1", PREDICTORS, 0.15, 200, np.random.default_rng(0))
    assert [rho2(guess) for guess in guesses] == approx([0.15] * 200)
    assert abs(bands.outside_band(np.array([g.validities for g in guesses]), "L")).max() < 0.03


def test_random_guesses_are_the_tenth_of_the_priors_draws_nearest_to_rho2():
    rng = np.random.default_rng(1)
    spreads = rng.uniform(0.03, 0.1, (40_000, 1))
    drawn = np.clip(rng.normal(bands.mean_correlation("L"), spreads, (40_000, 10)), 0, 0.33)
    squares = np.vecdot(drawn @ np.linalg.inv(PREDICTORS), drawn)
    for wanted in np.quantile(squares, [0.1, 0.9]):
        misses = abs(np.log(squares / wanted))
        kept = (drawn * np.sqrt(wanted / squares)[:, None])[misses < np.quantile(misses, 0.1)]
        found = np.array([g.validities for g in Guess.random("L1", PREDICTORS, wanted, 2000, rng)])
        assert (found.mean(), found.std()) == approx((kept.mean(), kept.std()), rel=0.03)
