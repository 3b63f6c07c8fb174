"""The port's card reader, printer and trace, where the goldens do not reach."""

import numpy as np
import pytest

import port
from baskin77.inputs.deck import punch
from baskin77.programs import goldens
from baskin77.programs.job import Job
from port import ridge, samples
from port.host import IMSL_ERROR, Host, flag, keep
from port.least_squares import least_squares
from port.mess import mess
from port.storage import CHOICES, COUNTERS, Sizes, integers, matrix, record, vector

SIZES = Sizes(12, 10, 11, 55, 66)


def host(tape=0):
    return Host([], 1, 2, np.zeros(tape, np.float32))


def source(function):
    """The function before numba compiled it, so that what it calls can be replaced."""
    return getattr(function, "py_func", function)


def test_the_trace_keeps_what_fits_and_starts_again_when_full():
    trace = host(3).trace
    for values in ((1.0, 2.0), (3.0, 4.0), (5.0,), (6.0,)):
        keep(trace, values)
    assert (trace.tape.tolist(), trace.kept[0]) == ([6, 2, 5], 1)


def test_a_status_bit_is_set_once():
    trace = host().trace
    for bit, raised in ((4, True), (4, True), (1, True), (2, False)):
        flag(trace, bit, raised)
    assert trace.statuses.tolist() == [5, 0]


def test_a_deck_has_six_cards_a_population():
    averages = port.run(punch([np.eye(11)] * 5), 12, 1, 0.5, np.zeros(0, np.float32))[1]
    assert averages.shape == (5, 26)


def test_an_imsl_error_becomes_a_status():
    nothing = np.full((13, 12), np.nan, np.float32)
    for stage in (
        lambda trace: least_squares(SIZES, np.zeros(67, np.float32), trace),
        lambda trace: ridge.ridge_trace(SIZES, nothing, nothing.copy(), trace),
    ):
        stage(trace := host().trace)
        assert trace.statuses[0] == IMSL_ERROR


def test_an_rss_that_rounds_below_zero_is_flagged(program):
    cards = (goldens.FOLDER / "frozen.deck").read_text("ascii").splitlines()
    output = Job(cards[42:48], 12, 2, 0.0063).run(program)
    before, after = output.trace[0]
    assert after["full"]["rss"] < 0
    assert output.statuses.tolist() == [[0, 2]]
    assert (after["bayes1"]["weights"] == before["bayes1"]["weights"]).all()
    assert np.isnan(after["bayes1"]["cost1"])


@pytest.mark.parametrize("codes", [(0, 0), (129, 0), (0, 129)])
def test_an_error_in_either_solve_of_ridges_refit_becomes_a_status(monkeypatch, codes):
    # Real data cannot fail the second alone, since adding k only helps.
    left = iter(codes)
    monkeypatch.setattr(ridge, "leqt1p", lambda *_: (1, 0, next(left)))
    trace, xy, icrv = host().trace, vector(11) + 1, integers(11) + 1
    source(ridge.refit)(SIZES, matrix(12, 11), xy, icrv, record(COUNTERS), trace)
    assert trace.statuses[0] == (IMSL_ERROR if any(codes) else 0)


def test_a_population_with_no_weights_is_not_sampled(monkeypatch):
    monkeypatch.setattr(samples, "ggnrm", lambda *_: pytest.fail("it was sampled"))
    sigm, counters, choices = vector(66) + 1, record(COUNTERS), record(CHOICES)
    assert (
        source(samples.run_samples)(0.5, 1, SIZES, sigm, counters, choices, host().trace)[1] == 129
    )


@pytest.mark.parametrize(("variance", "validity"), [(2, 0.125), (-2, -0.125), (0, 250)])
def test_mess_replaces_only_a_variance_of_exactly_zero(variance, validity):
    sigm, weights, one = vector(66), vector(11), np.float32(1)
    sigm[1], sigm[56], sigm[66], weights[1] = variance, 0.5, 1, 1
    scores = mess(vector(11), weights, one, one, 1, 10, 55, 66, sigm, one, 12, matrix(11, 11))
    assert scores[3] == pytest.approx(validity)
