"""Ridge's leads, where it wins, and why, on planted scores."""

import numpy as np
from pytest import approx

from baskin77.engine.metrics import METRICS
from baskin77.findings import modern, ridge_causes
from baskin77.findings.gather import on_ridge
from baskin77.inference.long_run import Estimate
from baskin77.inference.studies import FITS
from baskin77.inference.variants import SUPPRESSOR_FACTORS
from baskin77.study.design import CELLS
from tests.planted import PRINTED, READINGS, T, by_population, scores, table

RHO2 = np.linspace(0.2, 0.9, 15)
HALF = 0.01 * T


def found(name, values, *index):
    return table(on_ridge(scores(values, 0.01), PRINTED, RHO2)[name], *index)


def test_the_lead_is_over_the_closest_rival():
    values = {"ridge": 1.3, READINGS[2]: 1.4, "bayes2": [1.2, 1.3, 1.5], "ridge as programmed": 3}
    leads = found("ridge_leads", values, "metric", "rival", "n")
    printed = (
        PRINTED[:, 0, CELLS.index(("ridge", "i1"))] - PRINTED[:, 0, CELLS.index(("bayes2", "i1"))]
    )
    assert leads.loc["i1", "every rival", 25].tolist() == approx(
        [printed.mean(), 2, 0.1, 0.1 - HALF, 0.1 + HALF, 0.1, 0.2, 0.1 - HALF, 0.2 + HALF, "yes"]
    )
    verdicts = leads["verdict"]
    assert verdicts["i2", "every rival"].tolist() == ["yes", "depends on reading", "no"]
    assert set(verdicts["i2", "forward"]) == {"yes"} and set(verdicts["mse", "forward"]) == {"no"}


def test_each_reading_has_its_own_lead():
    values = {"ridge": 1.1, "one/ridge": 0.9, "all/ridge": 1.3, "forward n-2": 1.2}
    row = found("ridge_verdicts", values, "metric", "n", "rival").loc["i1", 50, "forward"]
    assert row.tolist() == ["depends on reading", "all/ridge", "one/ridge"]
    leads = found("ridge_readings", values, "metric", "n", "threshold_at", "k_weights")
    assert leads.loc["i1", 50, "all", "ridge"]["lead"].tolist() == approx([0.3, 0.1])
    assert leads.loc["i1", 50, "all", "ridge"]["forward_df"].tolist() == ["n-p-1", "n-2"]


def test_each_population_has_its_own_best_rival():
    values = {"ridge": 1.1, "bayes1": by_population(1.2, 1), "forward": by_population(1, 1.1, 1)}
    rows = found("ridge_populations", values, "metric", "n", "population").loc["i1", 100]
    assert rows.loc[["L1", "L2", "L3"], "lead"].tolist() == approx([-0.1, 0, 0.1])
    assert rows.loc[["L1", "L3"], "verdict"].tolist() == ["no", "yes"]
    assert rows.loc["L1", ["rho2", "signal"]].tolist() == approx([0.2, 25])


def test_a_lead_that_falls_with_the_signal_is_found():
    signal = np.outer(RHO2 / (1 - RHO2), [25, 50, 100])
    rows = found("ridge_signal", {"ridge": 1 / signal, READINGS[1]: signal}, "metric", "scope")
    assert rows.loc["i1", ""].tolist() == approx([-1, -1, 1], abs=0.01)
    assert rows.loc["mse", "50"].tolist() == approx([1, -1, 1])


def test_the_steps_and_the_baselines():
    values = {"full": 1.1, "no dropping": 1.5, "sign rule only": 1.4, "ridge": 1.2}
    values |= {"ridge as programmed": 1.15, "bayes1": 1.05, ("full", "predictors"): 10}
    gains = found("ridge_steps", values, "metric", "n", "step", "reading")["gain"]
    assert gains["i2", 50].groupby("step").mean().to_dict() == approx(
        {"as programmed": 0.05, "shrinking": 0.4, "sign rule": -0.1, "dropping": -0.3}
    )
    rows = found("baselines", values, "metric", "n", "method").loc["i1", 25]
    assert rows.loc["full"].tolist() == approx([1.1, 10, 0.05, 0.05, 0.05, "yes"])
    assert rows.loc[["bayes1", "bayes2"], "lead"].tolist() == approx([0.05, -0.05])


def test_where_a_lead_ends():
    rows = found("ridge_crossings", {"ridge": [1.2, 1.1, 0.9]}, "metric", "reading")
    n, low, high = rows.loc["i1", READINGS[0]]
    assert n == approx(50 * 2**0.5) and low < n < high
    assert rows.loc["mse", READINGS[0]]["n"] == approx(25)
    assert np.isnan(ridge_causes.first_zero(np.ones(3)))


def test_the_lead_with_suppressors_changed():
    variants = {name: np.ones((4, 15, 3, len(FITS), len(METRICS))) for name in SUPPRESSOR_FACTORS}
    variants["no suppressors"][..., list(FITS).index("no dropping"), :] = 1.25
    rows = table(ridge_causes.suppressors(variants), "factor", "method", "n", "metric")["lead"]
    assert rows[0, "no dropping", 25].to_dict() == approx({"i1": 0.25, "i2": -0.2, "mse": -0.25})
    assert not rows[1].any()


def test_another_method_is_set_against_the_best_of_his():
    values = {READINGS[5]: 1.2, "bayes2": [1, 1, 1.5], "lasso": 1.3, "ridge_gcv": 1.4}
    values["lasso", "predictors"] = 7
    rows = modern.compared("his", scores(values, 0.01), Estimate.of)
    rows = table(rows, "metric", "method", "n").loc["i1"]
    assert rows.loc["lasso", 25].tolist() == approx(
        ["his", 1.3, 7, READINGS[5], 1.2, 0.1, 0.1 - HALF, 0.1 + HALF, "yes", "no"]
    )
    assert rows.loc["ridge_gcv"]["best"].tolist() == ["yes", "yes", "no"]
    assert rows.loc["ridge_gcv", 100][["his_best", "verdict"]].tolist() == ["bayes2", "no"]
