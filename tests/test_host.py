"""The port's card reader, printer and trace, where the goldens do not reach."""

import numpy as np

from port.host import Host, flag, keep


def host(tape=0):
    return Host([], 1, 2, np.zeros(tape, np.float32))


def test_the_trace_keeps_only_what_fits():
    trace = host(3).trace
    for values in ((1.0, 2.0), (3.0, 4.0), (5.0,), (6.0,)):
        keep(trace, values)
    assert (trace.tape.tolist(), trace.kept[0]) == ([1, 2, 5], 3)


def test_a_status_bit_is_set_once():
    trace = host().trace
    for bit, raised in ((4, True), (4, True), (1, True), (2, False)):
        flag(trace, bit, raised)
    assert trace.statuses.tolist() == [5, 0]
