"""The tests of the tables as a whole, on made-up studies."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from baskin77.engine.options import Options
from baskin77.findings import replication
from baskin77.findings.identities import identities
from baskin77.findings.replication import Replication
from baskin77.study.cells import UNITS, cell_keys
from baskin77.study.design import KEYS
from tests.planted import edited, made_up


def tried(bank, tables):
    implied = bank.cells.implied(tables)
    return replication.cells(bank, tables, implied), list(replication.tests(bank, tables, implied))


def test_a_clean_study_passes_and_its_rows_agree_with_each_other(bank):
    cells, tests = tried(bank, tables := made_up(bank, 1)[1])
    assert replication.reproduces(tests, 0, len(bank.held_out)) == "yes"
    frame = pd.DataFrame(cells)
    assert frame["printed"].tolist() == tables.ravel().tolist() and not frame["suspect"].any()
    assert (frame["inside"] == (frame["z"].abs() <= 1.96)).all()
    assert ((frame["n"] == 50) == frame[["expected", "expected_se", "expected_z"]].isna().T).all(
        axis=None
    )
    linear = frame.query("metric == 'i1'")
    assert linear.eval("(printed - implied) / implied_se").tolist() == approx(linear["z"].tolist())
    z = linear.eval("(printed - expected) / expected_se").tolist()
    assert z == approx(linear["expected_z"].tolist(), nan_ok=True)
    for test, z in zip(tests, (frame["z"], frame["expected_z"].dropna()), strict=False):
        assert test[2:5] == approx((len(z), (z.abs() <= 1.96).mean(), (z**2).mean() ** 0.5))
        assert test.low < 1 < test.high
    assert [test.sizes for test in tests] == ["either", "either", "independent", "nested"]
    assert [test.power for test in tests[:2]] == approx([1, 1], abs=0.15)


def test_a_misreading_that_changed_nothing_would_not_be_caught(bank):
    same = bank._replace(programs=bank.programs[[0] * len(bank.programs)])
    tables = made_up(bank, 1, Options("all", entry=0.1))[1]  # the power is not of these
    assert all(test.power <= 0.1 for test in tried(same, tables)[1][:2])


def test_a_slip_is_set_aside_and_read_and_changes_no_verdict(bank):
    clean, key = made_up(bank, 1)[1], ("M4", 50, "ridge", "i2")
    tables = edited(clean, (*key, 0.999), ("L1", 25, "ridge", "adj_r2", 0.9))
    cells, tests = tried(bank, tables)
    found = pd.DataFrame(replication.suspects(cells, identities(tables))).set_index(KEYS)
    assert found["rules"].tolist() == ["", "validities, eigenvalues"]
    row = found.loc[key]
    assert row["reading"] == approx(clean.flat[cell_keys().index(key)], abs=3 * row["reading_se"])
    assert [test.cells for test in tests[:2]] == [1168, 779]
    before = tried(bank, clean)[1]
    assert [test.rms_z for test in tests] == approx([test.rms_z for test in before], rel=0.01)


def test_another_program_fails(bank):
    tests = tried(bank, made_up(bank, 1, Options("all", entry=0.1))[1])[1]
    assert (tests[0].passed, tests[0].share_worse) == ("no", 0)


def test_nested_sizes_fit_the_nested_studies_better(bank):
    for nested in (False, True):
        tests = [tried(bank, made_up(bank, seed, nested=nested)[1])[1] for seed in range(8)]
        apart, together = np.mean([[t.rms_z for t in each[2:]] for each in tests], axis=0)
        assert together / apart < 1.05 if nested else together / apart > 1.05


@pytest.mark.parametrize(
    ("own", "passed", "worse"),
    [
        (1.0, "yes", 0.5),
        (1.097, "yes", 0.015),
        (1.099, "cannot tell", 0.005),
        (1.3, "cannot tell", 0),
        (1.35, "no", 0),
    ],
)
def test_the_three_zones_of_a_test(own, passed, worse):
    usual = np.linspace(0.9, 1.1, 200)[:, None] * [1, -1, 50, 99]  # the last two are left out
    wrong, used = np.array([[1.2] * 4, [1.0] * 4]), np.array([True, True, True, False])
    row = replication._test("", "", np.array([own, -own, own, 9]), usual, wrong, used, 6)
    assert row[2:] == approx((3, 1, own, 0.905, 1.095, worse, 0.5, passed))


@pytest.mark.parametrize(
    ("passed", "power", "suspects", "held_out", "answer"),
    [
        (("yes", "yes", "no"), 0.9, 30, 100, "yes"),
        (("yes", "yes", "yes"), 0.89, 0, 100, "cannot tell"),
        (("yes", "yes", "yes"), 1, 0, 99, "cannot tell"),
        (("yes", "cannot tell", "yes"), 1, 0, 500, "cannot tell"),
        (("yes", "no", "yes"), 0, 0, 8, "no"),
        (("yes", "yes", "yes"), 1, 31, 500, "no"),
    ],
)
def test_yes_needs_both_tests_and_a_bank_that_could_have_said_no(
    passed, power, suspects, held_out, answer
):
    rows = zip(("either", "either", "nested"), (power, 0, 1), passed, strict=True)
    tests = [Replication("", sizes, *[0] * 6, *rest) for sizes, *rest in rows]
    assert replication.reproduces(tests, suspects, held_out) == answer


def test_the_bank_reports_on_itself(bank):
    found = dict(replication.validation(bank))
    errors = pd.DataFrame(tried(bank, bank.held_out[0])[0])["implied_se"] / np.resize(UNITS, 1170)
    assert (found["studies"], found["median_se"]) == approx((100, errors.median()))
    assert 0.93 < found["inside"] < 0.97 and found["false_suspect"] <= 0.05
