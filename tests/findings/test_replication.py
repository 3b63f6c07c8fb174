"""The tests of the tables as a whole, and of each cell, on made-up studies."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from baskin77.engine.options import Options
from baskin77.findings import replication
from baskin77.findings.cells import cells as each_cell
from baskin77.findings.cells import patterns, suspects
from baskin77.findings.identities import identities
from baskin77.findings.replication import Replication
from baskin77.inference.slips import screen
from baskin77.study.cells import UNITS, cell_keys
from baskin77.study.design import CELLS, KEYS
from tests.planted import edited, made_up, row


def tried(bank, tables):
    screened = screen(bank.cells, tables)
    return each_cell(bank, tables, screened, misfit=False), list(replication.tests(bank, screened))


def test_a_clean_study_passes_and_its_rows_agree_with_each_other(bank):
    cells, tests = tried(bank, tables := made_up(bank, 1)[1])
    assert replication.reproduces(tests, len(bank.held_out)) == "yes"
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
    same = bank._replace(programs=dict.fromkeys(bank.programs, bank.programs["ours"]))
    tables = made_up(bank, 1, Options("all", entry=0.1))[1]  # the power is not of these
    assert all(test.power <= 0.1 for test in tried(same, tables)[1][:2])


def test_a_slip_is_set_aside_and_read_and_changes_no_verdict(bank):
    clean, key = made_up(bank, 1)[1], ("M4", 50, "ridge", "i2")
    tables = edited(clean, (*key, 0.999), ("L1", 25, "ridge", "adj_r2", 0.9))
    cells, tests = tried(bank, tables)
    found = pd.DataFrame(suspects(cells, identities(tables))).set_index(KEYS)
    assert found["rules"].tolist() == ["", "validities, eigenvalues"]
    slip = found.loc[key]
    assert slip["reading"] == approx(clean.flat[cell_keys().index(key)], abs=3 * slip["reading_se"])
    assert tests[0].inside == approx(pd.DataFrame(cells)["inside"].mean())  # slips confirm nothing
    before = tried(bank, clean)[1]
    assert [test.rms_z for test in tests] == approx([test.rms_z for test in before], rel=0.01)


def test_another_program_fails(bank):
    tests = tried(bank, made_up(bank, 1, Options("all", entry=0.1))[1])[1]
    assert tests[0].passed != "yes" and tests[0].share_worse == 0


def test_nested_sizes_fit_the_nested_studies_better(bank):
    for nested in (False, True):
        tests = [tried(bank, made_up(bank, seed, nested=nested)[1])[1] for seed in range(8)]
        apart, together = np.mean([[t.rms_z for t in each[2:]] for each in tests], axis=0)
        assert together / apart < 1.05 if nested else together / apart > 1.05


@pytest.mark.parametrize(
    ("spread", "own", "passed"),
    [
        (0.1, 1.199, "yes"),  # worse than every rerun, but by too little to matter
        (0.1, 1.201, "cannot tell"),
        (0.1, 1.499, "cannot tell"),
        (0.1, 1.501, "no"),
        (0.5, 1.489, "yes"),
        (0.5, 1.491, "cannot tell"),
        (0.5, 1.87, "no"),
    ],
)
def test_the_three_zones_of_a_test(spread, own, passed):
    reruns = np.linspace(1 - spread, 1 + spread, 201)
    z = replication._ZScores(
        own=np.array([own, -own, 9, 9]),
        reruns=reruns[:, None] * [1, -1, 50, 99],
        misread=np.array([[3] * 4, [1] * 4, [99] * 4]),
    )
    found = replication._test("", "", z, tested=np.arange(4) < 3, aside=np.arange(4) == 2)
    limits = 1 - 0.95 * spread, 1 + 0.95 * spread
    assert found[2:] == approx((3, 2 / 3, own, *limits, np.mean(reruns >= own), 3, 2 / 3, passed))


@pytest.mark.parametrize(
    ("passed", "power", "held_out", "answer"),
    [
        (("yes", "yes", "no"), 0.9, 100, "yes"),
        (("yes", "yes", "yes"), 0.89, 100, "cannot tell"),
        (("yes", "yes", "yes"), 1, 99, "cannot tell"),
        (("yes", "cannot tell", "yes"), 1, 500, "cannot tell"),
        (("yes", "no", "yes"), 0, 8, "no"),
    ],
)
def test_yes_needs_both_tests_and_a_bank_that_could_have_said_no(passed, power, held_out, answer):
    rows = zip(("either", "either", "nested"), (power, 0, 1), passed, strict=True)
    tests = [row(Replication, sizes=a, power=b, passed=c) for a, b, c in rows]
    assert replication.reproduces(tests, held_out) == answer


def test_slips_line_up_only_if_chance_would_not_put_them_together(bank):
    def lines(*cells):
        tables = made_up(bank, 1)[1]
        for population, size, cell in cells:
            tables[population, size, CELLS.index(cell)] -= 0.2
        return [each[:4] for each in patterns(bank, screen(bank.cells, tables))]

    assert lines() == lines((0, 1, ("ridge", "i1")), (5, 1, ("ridge", "i1"))) == []
    assert lines(*((i, 1, ("ridge", "i1")) for i in range(4))) == [("ridge", "9b", 15, 4)]
    scattered = [(i, i % 3, ("bayes1", ("adj_r2", "i1", "i2")[i // 3 % 3])) for i in range(12)]
    assert lines(*scattered) == [("bayes1", "", 270, 12)]


def test_the_bank_reports_on_itself(bank):
    found = dict(replication.validation(bank))
    errors = pd.DataFrame(tried(bank, bank.held_out[0])[0])["implied_se"] / np.resize(UNITS, 1170)
    assert (found["studies"], found["median_se"]) == approx((150, errors.median()))
    assert 0.93 < found["inside"] < 0.97
