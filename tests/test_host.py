"""The port's card reader, printer and trace, where the goldens do not reach."""

import numpy as np

import port
from baskin77.inputs.deck import punch
from baskin77.programs import goldens
from baskin77.programs.job import Job
from port.host import IMSL_ERROR, Host, flag, keep
from port.least_squares import least_squares
from port.ridge import ridge_trace
from port.storage import Sizes


def host(tape=0):
    return Host([], 1, 2, np.zeros(tape, np.float32))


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
    sizes, nothing = Sizes(12, 10, 11, 55, 66), np.full((13, 12), np.nan, np.float32)
    for stage in (
        lambda trace: least_squares(sizes, np.zeros(67, np.float32), trace),
        lambda trace: ridge_trace(sizes, nothing, nothing.copy(), trace),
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
