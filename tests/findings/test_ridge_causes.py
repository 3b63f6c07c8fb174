"""What makes ridge's lead, on planted scores."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import stats

from baskin77.engine.metrics import METRICS
from baskin77.findings import ridge_causes
from baskin77.inference.studies import FITS
from tests.findings.test_ridge import table
from tests.planted import READINGS, T, by_population, scores

HALF = np.array([0, -0.01 * T, 0.01 * T])
FALLING = np.array([1.3, 1.2, 1.0, 0.8])


def test_a_baseline_is_measured_against_its_closest_rival():
    values = {"ridge": FALLING, ("ridge", "predictors"): by_population(22, 7), "forward n-2": 1.1}
    found = table(
        ridge_causes.baselines(scores(values | {"full": 2}, 0.01)), "method", "metric", "n"
    )
    assert len(found) == 12 * 3 * 4
    assert found.loc[READINGS[2], "i1", 50].tolist() == approx([1.2, 8, *(0.1 + HALF)])
    assert found.loc[READINGS[2], "mse", 200].tolist() == approx([0.8, 8, *(0.2 + HALF)])
    assert found.loc["full", "i2", 25]["lead"] == approx(0.9)


def test_the_two_steps_lead_from_least_squares_to_ridge():
    planted = scores({"ridge": FALLING, "no dropping": 1.25, "full": 0.95}, 0.01)
    found = table(ridge_causes.steps(planted), "step", "reading", "metric", "n")
    assert found.loc["shrinking", "", "i1", 100].tolist() == approx([0.3] * 3)
    assert found.loc["shrinking", "", "mse", 100].tolist() == approx([-0.3] * 3)
    assert found.loc["dropping", READINGS[4], "i2", 200].tolist() == approx(-0.45 + HALF)


@pytest.mark.parametrize(
    ("leads", "n"),
    [
        ([1, -1, 1, -1], 25 * 2**0.5),
        ([9, 3, -1, -5], 50 * 2**0.75),
        ([3, 2, 1, 0], 200),
        ([-1, 1, 1, 1], 25),
        ([1, 1, 1, 0.1], np.nan),
    ],
)
def test_where_a_lead_first_reaches_zero(leads, n):
    assert ridge_causes.first_zero(np.array(leads, float)) == approx(n, nan_ok=True)


def test_a_crossing_has_an_interval():
    planted = scores({"ridge": 2, READINGS[3]: FALLING - 0.1}, 0.05 / T)
    found = table(
        ridge_causes.crossings(list(ridge_causes.baselines(planted))), "reading", "metric"
    )
    assert found.loc[READINGS[3], "i1"].tolist() == approx(50 * 2 ** np.array([0.5, 0.25, 0.75]))
    assert found.loc[READINGS[0], "i1"].isna().all()


def test_the_lead_by_strength_of_suppressors():
    varied = np.ones((5, len(FITS), len(METRICS), 10, 15, 4))
    gaps = np.random.default_rng(0).normal(1.3, 0.1, (10, 15))
    varied[3, list(FITS).index(READINGS[1]), :, :, :, 2] += gaps
    varied[3, list(FITS).index("bayes2")] += 0.1
    found = pd.DataFrame(ridge_causes.suppressors(varied))
    rows = table(found, "factor", "method", "n", "metric").loc[1, READINGS[1], 100]
    ends = np.array(stats.ttest_1samp(gaps.mean(axis=1), 0).confidence_interval())
    assert rows.loc["i1"].tolist() == approx([gaps.mean() - 0.1, *(ends - 0.1)])
    assert rows.loc["mse"].tolist() == approx([-gaps.mean(), *-ends[::-1]])
    assert (
        set(found["factor"]) == {-1, 0, 0.5, 1, 2} and not found.query("factor == 0")["lead"].any()
    )
