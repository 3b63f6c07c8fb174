"""The System/360 numbers behind the figure in docs/reconstruction.md."""

import numpy as np
import pytest

from scripts.ibm_arithmetic import Hex
from tests.helpers import python


def test_results_are_cut_to_six_hexadecimal_digits():
    assert Hex(0.1) == -Hex(-0.1) == 0x199999 / 16**6
    assert Hex(2) / Hex(3) == 0xAAAAAA / 16**6
    assert Hex(1) / Hex(3) * Hex(3) == 3 * (Hex(1) / Hex(3)) == 0xFFFFFF / 16**6
    assert np.sqrt(Hex(2)) == 0x16A09E / 16**5


def test_subtraction_has_one_guard_digit():
    assert 1 - Hex(16.0**-6) == 1 - 16.0**-6
    assert Hex(1) - Hex(16.0**-7) == Hex(1) + Hex(16.0**-6) == 1


@pytest.mark.usefixtures("fortran")
def test_the_port_runs_on_them():
    done = python("-m", "scripts.ibm_arithmetic", 1)
    assert done.stdout.count("of 60 subsets change") == 3, done.stderr
