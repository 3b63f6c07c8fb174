"""Ridge's standing, on planted leads."""

import numpy as np
import pandas as pd
from pytest import approx

from baskin77.findings import ridge
from baskin77.study.design import CELLS
from tests.planted import PRINTED, READINGS, T, by_population, study

SIZES = np.array([1.3, 1.0, 0.8, 0.5])


def table(rows, *keys):
    return pd.DataFrame(rows).set_index(list(keys)).sort_index()


def test_leads_are_positive_where_ridge_is_better():
    values = {"ridge": SIZES, READINGS[1]: SIZES + 0.02, READINGS[7]: SIZES - 0.03, "bayes2": 0.7}
    values |= {"forward n-2": 1.01, "ridge as programmed": 1.5, "bayes1 as programmed": SIZES}
    leads = table(ridge.leads(study(values, 0.01), PRINTED), "metric", "n", "rival")
    assert len(leads) == 27
    ours, theirs = (PRINTED[:, 2, CELLS.index((m, "mse"))].mean() for m in ("ridge", "bayes1"))
    assert leads.loc["mse", 100, "bayes1"].tolist() == approx(
        [theirs - ours, -0.7, 0.2, 0.2 - 0.01 * T, 0.2 + 0.01 * T, 0.18, 0.23, "yes"]
    )
    assert leads.loc["i2", 25, "forward"].tolist()[1:] == approx(
        [0.5, 0.3, 0.3 - 0.01 * T, 0.3 + 0.01 * T, 0.26, 0.32, "yes"]
    )
    assert leads.loc["i1", :, "bayes1"]["verdict"].tolist() == ["yes", "undecided", "no"]
    assert leads.loc["mse", :, "bayes2"]["verdict"].tolist() == ["no"] * 3


def test_verdicts_say_what_depends_on_what():
    values = {"ridge": 1.2, READINGS[0]: 0.8, READINGS[2]: 1.1, "bayes2": 1.1}
    values |= {READINGS[3]: by_population(0, 0, 1.15), READINGS[4]: by_population(9, 9, 1.05)}
    found = table(ridge.verdicts(study(values, 0.001)), "metric", "n", "rival")
    assert len(found) == 36

    def named(*numbers):
        return " ".join(READINGS[i] for i in numbers)

    assert found.loc["i1", 50, "every rival"].tolist() == [
        "depends on reading",
        *(named(1, 5, 6, 7), named(0), named(3, 4), named(1, 4, 5, 6, 7), named(0, 3)),
    ]
    assert found.loc["i1", 50, "bayes1"]["ahead"] == named(1, 2, 4, 5, 6, 7)
    assert found.loc["i1", 50, "bayes1"]["ahead_by_mean"] == named(1, 2, 4, 5, 6, 7)
    assert found.loc["mse", 25, "every rival"]["ahead"] == named(0)


def test_one_rival_ahead_is_enough_and_noise_decides_nothing():
    for values, error, verdicts in [
        ({"ridge": 1.1, "bayes1": 1.2}, 0.01, ["no", "yes", "no", "yes"]),
        ({"ridge": 1.1}, 0.01, ["yes"] * 4),
        ({"ridge": 1.1}, 0.2, ["undecided"] * 4),
    ]:
        found = table(ridge.verdicts(study(values, error)), "metric", "n", "rival")
        assert found.loc["i2", 100]["verdict"].tolist() == verdicts


def test_a_tie_wins_no_population():
    rows = pd.DataFrame(ridge.readings(study())).query("summary == 'populations won'")
    assert rows[["lead", "low", "high"]].drop_duplicates().values.tolist() == [[0, 0, 15]]


def test_each_reading_and_summary_has_its_row():
    own = by_population(0.6, 1.095, 1.105, 1.3)
    values = {"ridge": 2, READINGS[6]: own, "bayes1": 1.1}
    keys = "threshold_at", "k_weights", "metric", "n", "summary"
    found = table(ridge.readings(study(values, 0.01)), *keys)
    assert len(found) == 8 * 9 * 19
    rows, half = found.loc["one", "ridge", "i1", 25], np.array([0, -0.01 * T, 0.01 * T])
    assert rows.loc["mean"].tolist() == approx(own.mean() - 1.1 + half)
    assert rows.loc["median"].tolist() == approx(0.2 + half)
    assert rows.loc["mean of ratios"].tolist() == approx(100 * (own.mean() - 1.1 + half) / 1.1)
    assert rows.loc["without L1"].tolist() == approx(own[1:].mean() - 1.1 + half)
    assert rows.loc["populations won"].tolist() == [13, 12, 14]
    lower = found.loc["one", "ridge", "mse", 100]
    assert lower.loc["populations won"].tolist() == [1, 1, 1]
    assert lower.loc["mean"].tolist() == approx(1 - own.mean() + half)
