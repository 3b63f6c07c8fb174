"""Fitting one set of populations to tables."""

import numpy as np
import pytest
from pytest import approx

import baskin77
from baskin77.inference.calibration.model import Model
from baskin77.inputs.cells import read_cells
from baskin77.inputs.populations import load, study_deck
from baskin77.study.bands import EIGENVALUES, PAIRS, VALIDITY_BANDS, outside_band
from baskin77.study.cells import (
    UNITS,
    as_array,
    as_frame,
    leaked_error_variance,
    rounded,
)
from baskin77.study.design import KEYS, POPULATIONS
from tests.helpers import cli, refusal

TWO = baskin77.tables().query("population in ['L1', 'M3']")


@pytest.fixture(scope="module")
def two():
    return baskin77.calibrate(TWO, seed=1)


def test_the_bundled_deck_and_a_new_fit_are_admissible(two):
    leak = 1 - leaked_error_variance(as_array(baskin77.tables()))[:, 1]
    for p in [*study_deck(), *two.populations]:
        assert p.rho2 == approx(leak[POPULATIONS.index(p.name)], abs=0.002)  # twice its rounding
        level, predictors = p.name[0], p.matrix[:-1, :-1]
        assert np.linalg.eigvalsh(predictors)[::-1] == approx(EIGENVALUES[level], abs=0.005)
        assert level == "H" or not outside_band(predictors[PAIRS], level).any()
        assert abs(outside_band(p.matrix[-1, :-1], VALIDITY_BANDS[p.name])).max() < 0.04


def test_a_made_up_study_is_recovered():
    truth, levels = study_deck()[:5], {"defects": "all", "nested": False}
    tables = rounded(baskin77.replay(truth, **levels).table_cells[0])
    found = baskin77.calibrate(as_frame({"value": tables}, POPULATIONS[:5])).populations
    assert [p.rho2 for p in found] == approx([p.rho2 for p in truth], abs=0.002)
    replays = baskin77.replay(found, replays=60, seed=2, **levels).table_cells
    z = (tables - replays.mean(axis=0)) / np.sqrt(replays.var(axis=0) + UNITS**2 / 12)
    # One more run's error, as the golden test allows, would give an RMS z of root 2.
    assert np.sqrt(np.mean(z[:, [0, 2]] ** 2)) < 2


def test_nothing_from_another_n_enters_the_fit(two):
    spoiled = TWO.assign(value=TWO["value"].where(TWO["n"] == 50, 0.123))
    assert baskin77.calibrate(spoiled, seed=1, workers=1).deck == two.deck
    assert baskin77.calibrate(TWO, seed=2).deck != two.deck


def test_misprints_are_set_aside(two):
    assert ("M3", 50, "bayes1", "adj_r2") in two.cells.query("not used").set_index(KEYS).index
    assert any("= 0.997" in caution for caution in two.cautions)


def test_tables_from_elsewhere_are_called_a_poor_fit():
    swapped = TWO.assign(population=TWO["population"].map({"L1": "M3", "M3": "L1"}))
    assert "Poor fit for L1 and M3" in baskin77.calibrate(swapped).cautions[-1]


def test_the_command_writes_a_deck_and_overwrites_nothing(tmp_path, two):
    TWO.to_csv(tables := tmp_path / "tables.csv", sep=";", decimal=",", index=False)
    command = "calibrate", "--tables", tables, "--seed", 1, "-o", (deck := tmp_path / "two.deck")
    assert cli(*command).exit_code == 0
    assert deck.read_text("utf-8") == two.deck and len(load(deck)) == 2
    assert "already exists" in refusal(*command)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("L1,50,ridge,mse", "L9,50,ridge,mse", "population 'L9' is not one of"),
        ("L1,50,ridge,mse", "L1,50,forward,mse", "a second value"),
        ("L1,50,bayes2,mse,2.021", "L1,50,bayes2,mse,", "L1 at N=50 needs bayes2's mse"),
        ("2.021", "2.O21", "column value: '2.O21'"),
        ("metric", "measure", "no column is named 'metric'"),
        (",50,", ",60,", "no cells for N=50; it has N = 25, 60 and 100"),
    ],
)
def test_bad_tables_are_refused(tmp_path, old, new, message):
    (tables := tmp_path / "tables.csv").write_text(TWO.to_csv(index=False).replace(old, new))
    assert message in refusal("calibrate", "--tables", tables, "-o", tmp_path / "out.deck")
    assert list(tmp_path.iterdir()) == [tables]


def test_a_run_of_a_numbered_deck_is_read_as_the_studys():
    numbered = baskin77.tables().replace({name: i for i, name in enumerate(POPULATIONS, 1)})
    assert (as_array(read_cells(numbered)[0]) == as_array(baskin77.tables())).all()


def test_the_models_covariance_is_that_of_replays():
    populations = study_deck()[:2]
    replays = baskin77.replay(populations, replays=400, n=50, defects="all").table_cells
    variances = np.diag(Model([50], 16384, 4).covariance(populations))
    # An SD from 400 replays has a relative error of 3.5%; allow four of those, and the model's.
    assert replays.std(axis=0).ravel() == approx(np.sqrt(variances), rel=0.17)
