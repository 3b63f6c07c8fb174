"""The port against the Fortran's stored output. Only one test needs a compiler."""

import shutil

import numpy as np
import pytest

import baskin77
import port
from baskin77.programs import goldens
from baskin77.programs.diff import diff_meanwhile, first_difference
from tests.helpers import ROOT, cli, edit, python, refusal

STORED = list(goldens.stored())


@pytest.mark.parametrize(("job", "stored"), STORED)
def test_the_port_matches(job, stored):
    assert first_difference(stored, job.run(port.run)) is None


def test_stored_is_a_keyword_and_can_run_the_port_either_way():
    plain, compiled = (baskin77.diff(stored=True, compiled=c) for c in (False, True))
    assert plain.identical and compiled.identical and plain.values == compiled.values > 20_000
    assert (plain.compiled, compiled.compiled) == (False, True)
    assert "plain Python" not in cli("diff", "--stored", "--compiled").stdout
    assert "takes no DECK" in refusal("diff", "--stored", "--cases", 0)


def test_an_edit_is_judged_without_compiling(tmp_path):
    shutil.copytree(ROOT / "port", tmp_path / "port", ignore=shutil.ignore_patterns("__pycache__"))
    edit(tmp_path / "port" / "ridge.py", "real(0.15)", "real(0.16)")
    result = python("-m", "baskin77", "diff", "--stored", cwd=tmp_path, PYTHONPATH=ROOT)
    assert (result.returncode, result.stderr) == (1, "")
    assert "stage ridge_trace, variable k: Fortran 0.150000006, port 0.159999996" in result.stdout
    assert not list(tmp_path.rglob("*.nbc"))


def test_the_port_matches_with_numba_switched_off():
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


def test_a_comparison_in_the_background_also_says_that_it_used_the_goldens(monkeypatch, caplog):
    monkeypatch.setenv("PATH", "")
    with caplog.at_level("INFO", "baskin77"), diff_meanwhile(1, progress=False) as comparison:
        result = comparison()
    assert result.identical and result.against == "stored goldens"
    assert "gfortran was not found" in caplog.text
