"""What `calibrate` refuses before it fits, and what it says of a planted fit."""

import pandas as pd
import pytest
from pytest import approx

import baskin77
from baskin77.inputs.populations import study_deck
from baskin77.reporting import calibrate
from baskin77.study.population import Population

ONE = baskin77.tables().query("population == 'L1' and n == 50")
LEAK = ONE.eval("method == 'bayes2' and metric in ['mse', 'i2', 'cost2']")


class Accepted(Exception):
    pass


@pytest.fixture(autouse=True)
def no_fit(monkeypatch):
    def fit(*arguments, **keywords):
        raise Accepted

    monkeypatch.setattr(calibrate, "fit", fit)


def with_value(metric, value):
    chosen = ONE.eval(f"method == 'bayes2' and metric == '{metric}'")
    return ONE.assign(value=ONE["value"].mask(chosen, value))


def only(count):
    return pd.concat([ONE[LEAK], ONE[~LEAK][: count - 3]])


@pytest.mark.parametrize(
    ("tables", "sizes", "message"),
    [
        (only(13), 50, None),
        (only(12), 50, "has 12 of its 26 cells; it needs half"),
        (with_value("cost2", 0.5), 50, None),
        (with_value("cost2", 0), 50, "needs bayes2's mse, i2 and cost2 above 0"),
        (with_value("mse", -1), 50, "above 0"),
        (with_value("i1", 50_000), 50, None),
        (with_value("i1", -50_001), 50, "has a cell of 50001, which no run could give"),
        (ONE, [20, 21, 22, 23, 10_000], "no cells for N=20; it has N = 50"),
        (ONE, range(20, 26), "at most 5 sample sizes"),
        (ONE, 19, "from 20 to 10,000"),
    ],
)
def test_the_limits_of_what_can_be_fitted(tables, sizes, message):
    with pytest.raises(baskin77.InputError if message else Accepted, match=message):
        baskin77.calibrate(tables, fit_n=sizes)


def test_a_fits_summary_and_cautions():
    matrix = study_deck()[0].matrix.copy()
    matrix[-1, :-1] = matrix[:-1, -1] = [0.43, *[0.2] * 9]
    cells = ONE[:5].assign(population=["L1"] * 3 + ["M2"] * 2, z=[2.4, -2.4, 9, 2.6, 2.6])
    found = calibrate.Calibration(
        [Population(name, matrix) for name in ("L1", "M2")], cells.assign(used=cells["z"] < 9)
    )
    assert found.summary["rms_z"].tolist() == approx([2.4, 2.6])
    assert found.summary["beyond_band"].tolist() == approx([0.1, 0.1])
    misprint, poor = found.cautions
    assert misprint.startswith("Set aside as a likely misprint: L1, N=50,")
    assert poor.startswith("Poor fit for M2:")
    assert repr(found) == "<Calibration: 2 population(s), 5 cells>"
