"""The port against the Fortran's stored output. Only the last test needs a compiler."""

import numpy as np
import pytest

import port
from baskin77.programs import goldens
from baskin77.programs.diff import first_difference
from tests.helpers import python

STORED = list(goldens.stored())


@pytest.mark.parametrize(("job", "stored"), STORED)
def test_the_port_matches(job, stored):
    assert first_difference(stored, job.run(port.run)) is None


def test_the_port_matches_as_plain_python():
    result = python("-m", "baskin77", "diff", "--stored", NUMBA_DISABLE_JIT=1)
    assert (result.returncode, result.stderr) == (0, ""), result.stdout


def test_without_a_compiler_diff_says_so_and_uses_the_goldens(tmp_path):
    result = python("-m", "baskin77", "diff", PATH=tmp_path)
    assert result.returncode == 0
    assert "apt-get install gfortran" in result.stderr
    assert "identical to stored goldens" in result.stdout
    for arguments in (["diff", "--cases", "5"], ["run", "--program", "legacy"]):
        result = python("-m", "baskin77", *arguments, PATH=tmp_path)
        assert result.returncode == 2
        assert result.stderr.startswith("Error: gfortran was not found")


def test_one_bit_or_one_blank_is_a_difference():
    stored = STORED[0][1]
    trace = stored.trace.copy()
    weights = trace["ridge_trace"]["weights"]
    weights[1, 2, 3, 4] = np.nextafter(weights[1, 2, 3, 4], np.float32(9))
    changes = {
        "population 2, sample 3, stage ridge_trace, variable weights[4, 5]": {"trace": trace},
        "population 1, sample 1, status": {"statuses": stored.statuses + 1},
        "population 1, average of forward adj_r2": {"averages": -stored.averages},
        "printout line 1": {"printout": " " + stored.printout},
        "stopped at": {"stopped_at": 2},
    }
    for place, change in changes.items():
        assert first_difference(stored, stored._replace(**change)).startswith(place)


def test_the_goldens_are_what_the_fortran_writes(fortran):
    for job, stored in STORED:
        assert first_difference(stored, job.run(fortran)) is None
    assert set(goldens.written_on()) == {"version", "flags", "platform"}
