"""What `select` prints, for a planted selection."""

from types import SimpleNamespace

import pandas as pd
import pytest

from baskin77.reporting.selection import describe
from tests.reporting.test_evidence import words


class Planted(dict):
    criterion, n, candidates, folds, predictions = "y", 1200, ["a", "b"], 5, None
    summary = ["predictors", "r2", "wherry"]


def equation(**fields):
    usual = {
        "predictors": ["a"],
        "weights": {"a": 2.5},
        "standardised_weights": {"a": 0.5},
        "intercept": None,
        "r2": 0.25,
        "wherry": 0.2,
        "cv_rmse": 1.5,
        "caveat": "",
        "details": {},
        "steps": [],
    }
    return SimpleNamespace(**usual | fields)


def step(action, *predictors, **statistics):
    return SimpleNamespace(action=action, predictors=predictors, statistics=statistics)


def test_a_plain_selection():
    assert words(describe(Planted(full=equation()))) == [
        "Criterion y; N = 1,200; 2 candidate(s)",
        *("Raw weights", "full", "a 2.5", "b .", "(intercept) undefined"),
        *("Standardised weights", "full", "a 0.5000", "b ."),
        *("full", "Predictors kept 1", "R² 0.2500", "Wherry 0.2000"),
    ]


def test_steps_caveats_and_prices():
    steps = [step("add", "a", f=4.0), step("best of its size"), step("enter", "a", "b")]
    priced = equation(caveat="selected", details={"price": 0.1}, steps=steps, intercept=3)
    selection = Planted(bayes1=priced, cp=equation(steps=steps[:1]))
    selection.summary = ["wherry", "cv_rmse"]
    assert words(describe(selection))[-11:] == [
        "Predictors kept 1 1",
        "Wherry 0.2000* 0.2000",
        "RMSE, 5-fold CV 1.5000 1.5000",
        "bayes1: price of a predictor = 0.1",
        "add: a; F* = 4",
        "enter: a, b",
        "cp",
        "add: a; F* = 4",
        "Prices and costs are in units of R².",
        "* ignores selection: it assumes predictors chosen beforehand, so is optimistic.",
        "CV repeats the selection in each fold: compare the methods by its RMSE, not by R².",
    ]
    assert "best of its size: (none)" in describe(Planted(bayes1=priced))


@pytest.mark.parametrize(("count", "is_cut"), [(1, False), (60, False), (61, True), (99, True)])
def test_many_predictions_are_cut_short(count, is_cut):
    selection = Planted(full=equation())
    selection.predictions = pd.DataFrame({"full": [1.0] * count})
    text = describe(selection)
    assert "\nPredictions" in text and ("--csv gives them all" in text) == is_cut == ("..." in text)
