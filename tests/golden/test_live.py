"""The port against the live Fortran, with no tolerance."""

import functools
import shutil

import numpy as np
import pytest

import baskin77
import legacy
from baskin77.programs.cases import random_job
from baskin77.programs.diff import first_difference
from baskin77.programs.job import STATUSES, Job
from baskin77.programs.run import load_cards
from baskin77.study.design import DEFAULT_SEED, SIZES
from legacy.build import CHECKED
from tests.helpers import ROOT, cli, edit, python

pytestmark = pytest.mark.usefixtures("fortran")
CASES = 2000


def test_the_study_and_random_cases_are_identical():
    result = baskin77.diff(cases=CASES)
    assert result.identical, result.difference
    assert result.runs == len(SIZES) + CASES
    assert result.samples > 9000 + 2 * CASES
    assert result.compiler["flags"].startswith("-O2 ")


def test_the_random_cases_reach_the_rare_paths():
    jobs = [random_job(DEFAULT_SEED, case) for case in range(1, CASES + 1)]
    outputs = [job.run(legacy.run) for job in jobs]
    statuses = np.concatenate([output.statuses.ravel() for output in outputs])
    assert all((statuses & bit).any() for bit in STATUSES)
    assert {12, 1000} <= {job.n for job in jobs}
    assert any("-" in card for job in jobs for card in job.cards)
    assert any(output.stopped_at for output in outputs)
    assert any((o.trace["forward"]["predictors"] == 0).any() for o in outputs if not o.stopped_at)


def test_the_fortran_gives_the_same_bits_unoptimised_and_checked():
    build = legacy.load(CHECKED)
    assert {"-O0", "-fcheck=all"} <= set(legacy.compiler(build)["flags"].split())
    jobs = [Job(load_cards(None)[1], n) for n in SIZES]
    for job in jobs + [random_job(DEFAULT_SEED, case) for case in range(1, 501)]:
        checked = job.run(functools.partial(legacy.run, build=build))
        assert first_difference(job.run(legacy.run), checked) is None


def test_one_case_can_be_replayed():
    result = cli("diff", "--seed", 5, "--case", 77)
    assert result.exit_code == 0
    assert "1 printouts" in result.stdout


def test_an_edited_shim_fails_in_a_warm_copy(tmp_path):
    for package in ("baskin77", "imsl_shims", "legacy", "port"):
        shutil.copytree(ROOT / package, tmp_path / package)
    command = ("-m", "baskin77", "diff", "--seed", 3, "--case", 1)
    assert python(*command, cwd=tmp_path).returncode == 0
    assert list((tmp_path / "port" / "__pycache__").glob("*.nbc"))
    edit(tmp_path / "imsl_shims" / "normal.py", "16807", "16808")
    result = python(*command, cwd=tmp_path)
    assert result.returncode == 1
    assert "sample 1, stage sample, variable columns[1, 1]" in result.stdout
    assert "baskin77 diff --seed 3 --case 1" in result.stdout
