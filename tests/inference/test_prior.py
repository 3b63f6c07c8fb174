"""The made-up populations keep to what he states and leaks, and vary in the rest."""

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from baskin77.engine.plan import Populations
from baskin77.inference import prior
from baskin77.study import bands
from baskin77.study.cells import leaked_error_variance
from baskin77.study.design import POPULATIONS
from tests.planted import PRINTED, edited

RHO2 = prior.leaked_rho2(PRINTED)
DRAWN = prior.draw_studies(np.random.default_rng(0), RHO2, 400)


def test_rho2_is_the_leak_whatever_one_cell_says():
    assert approx(1 - leaked_error_variance(PRINTED)[:, 0], abs=0.002) == RHO2
    for metric in ("mse", "cost2"):
        slipped = edited(PRINTED, ("M1", 50, "bayes2", metric, 99))
        assert prior.leaked_rho2(slipped) == approx(RHO2, abs=0.002)


@pytest.mark.parametrize(
    ("factor", "leak"), [(0.69, False), (0.71, True), (1.39, True), (1.41, False)]
)
def test_tables_with_no_leak_give_rho2_by_their_costs(factor, leak):
    cells = {"cost2": 0.5 * 1.3 * 39, "mse": factor, "i2": 0.5}
    tables = edited(PRINTED, *(("L1", 50, "bayes2", m, value) for m, value in cells.items()))
    assert prior.leaked_rho2(tables[0, 1:2], [50]) == approx(1 - 0.5 * (factor if leak else 1))
    assert [prior.leaked_rho2(np.full((3, 26), v)) for v in (0, 99)] == approx([0.998, 0.02])


@pytest.mark.parametrize("i", range(15))
def test_each_population_keeps_to_his_statements(i):
    name, matrices = POPULATIONS[i], DRAWN[:, i]
    predictors, validities = matrices[:, :-1, :-1], np.sort(matrices[:, -1, :-1])
    missed = np.linalg.eigvalsh(predictors)[:, ::-1] - bands.EIGENVALUES[name[0]]
    assert abs(missed).max() < 0.01 and missed.std(axis=0) == approx(0.0027, rel=0.15)
    assert name[0] == "H" or not bands.outside_band(predictors[:, *bands.PAIRS], name[0]).any()
    beyond = abs(bands.outside_band(validities, bands.VALIDITY_BANDS[name])).max(axis=1)
    assert np.median(beyond) < 0.03 and np.quantile(beyond, 0.99) < 0.12
    jitter = np.log((1 - Populations.of(matrices).rho2) / (1 - RHO2[i]))
    assert stats.kstest(jitter / np.hypot(0.003, 0.0002 / (1 - RHO2[i])), "norm").pvalue > 1e-4


def test_the_studies_vary_in_what_is_unknown():
    low, high = (DRAWN[:, i][:, *bands.PAIRS] for i in (0, 14))
    alike = np.vecdot(stats.zscore(low, axis=1), stats.zscore(high, axis=1)) / 45 > 0.8
    in_order = (np.diff(DRAWN[:, 3, -1, :-1].argsort()[:, -1:], prepend=9) == 0).mean()
    assert (alike.mean(), in_order) == approx((0.5, 1 / 3 + 2 / 30), abs=0.07)
    assert np.quantile(stats.skew(low, axis=1), [0.05, 0.95]) == approx([-0.8, 0.8], abs=0.35)
    validities = DRAWN[:, 12, -1, :-1]
    assert (
        validities.mean() == approx(0.5, abs=0.02) and 0.03 < validities.mean(axis=1).std() < 0.06
    )
    beyond = bands.outside_band(np.sort(DRAWN[:, 13, -1, :-1]), bands.VALIDITY_BANDS["H3"])
    assert 0.2 < beyond.any(axis=1).mean() < 0.8
