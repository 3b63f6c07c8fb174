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


def test_a_quarter_of_the_patterns_are_of_each_kind():
    patterns = prior._patterns(np.random.default_rng(1), (1, 8000))[0]
    one_signed = (patterns > 0).all(axis=1) | (patterns < 0).all(axis=1)
    uniform = one_signed & (abs(patterns).max(axis=1) < 1)
    skewed, rest = patterns[one_signed & ~uniform], patterns[~one_signed]
    assert (uniform.mean(), len(skewed) / 8000) == approx((0.25, 0.25), abs=0.02)
    assert (abs(skewed).mean(), np.sign(skewed).mean()) == approx((2, 0), abs=0.07)
    # The rest are standard normal, or 1 within each of 2 to 4 clusters, plus noise of SD .5.
    within = np.mean([1 / 2, 1 / 3, 1 / 4])
    assert (rest.mean(), (rest**2).mean()) == approx((within / 2, (1.25 + within) / 2), abs=0.015)


@pytest.mark.parametrize("level", "LMH")
def test_a_matrix_stays_near_its_pattern_whatever_that_patterns_units(level):
    patterns = np.random.default_rng(3).normal(size=(5, 45))
    matrices = prior.with_eigenvalues(level, patterns)
    assert min(map(np.corrcoef, patterns, matrices[:, *bands.PAIRS]), key=np.min).min() > 0.8
    # The eigenvalues must sum to 10, so an error that they all share is taken out.
    assert prior.with_eigenvalues(level, 7 * patterns + 3, 0.3) == approx(matrices)


@pytest.fixture
def first_try(monkeypatch):
    """Validities for uncorrelated predictors, with no choice among tries, and the bands given."""
    monkeypatch.setattr(prior, "_CANDIDATES", 1)
    identity = dict.fromkeys("LMH", np.tile(np.eye(10), (4000, 1, 1)))

    def draw(low, high):
        monkeypatch.setattr(bands, "BANDS", dict.fromkeys("LMH", (low, high)))
        matrices = prior.with_validities(np.random.default_rng(2), identity, np.full(15, 0.4))
        return matrices[:, :, -1, :-1]

    return draw


def test_a_free_scatter_is_as_wide_as_rho2_calls_for_so_its_centre_stays(monkeypatch, first_try):
    monkeypatch.setattr(prior, "_LEEWAY", 0)
    drawn = first_try(0.1, 0.1)
    free = drawn[np.ptp(drawn[:, 0], axis=1) > 1e-9]  # the rest are clipped to the band
    assert len(free) == approx(2000, abs=130)
    # Had the whole been scaled, the middle of the scatter would have moved.
    assert (free > 0.1).mean() == approx(0.5, abs=0.004)
    assert np.vecdot(free, free).mean() == approx(0.4, abs=0.001)
    # Its sizes are a uniform variable to a power from 1/2 (two-humped) to 2 (peaked).
    rng = np.random.default_rng(4)
    expected = rng.random((30_000, 10)) ** rng.uniform(0.5, 2, (30_000, 1))
    evenness = [x.sum(axis=-1) / np.linalg.norm(x, axis=-1) for x in (abs(free - 0.1), expected)]
    assert stats.ks_2samp(evenness[0].ravel(), evenness[1]).pvalue > 1e-4


def test_half_the_studies_may_break_the_validities_bands(first_try):
    held_to_a_point = np.ptp(first_try(0.1, 0.1), axis=-1).max(axis=1) < 1e-9
    assert held_to_a_point.mean() == approx(1 / 2 * 1 / 2, abs=0.025)  # half of those not free


def test_typical_validities_scatter_about_the_bands_mean(monkeypatch, first_try):
    monkeypatch.setattr(prior, "_LEEWAY", 0)
    monkeypatch.setattr(bands, "mean_correlation", lambda level: 0.3)
    drawn = first_try(0, 1)[:, [0, 1, 5, 6, 7, 11, 12]]  # of one level each
    rng, shape = np.random.default_rng(5), (20_000, 1)
    sizes = rng.random((20_000, 10)) ** rng.uniform(0.5, 2, shape) * rng.uniform(0.025, 0.2, shape)
    expected = rng.uniform(0.27, 0.33, shape) + sizes * rng.choice([-1, 1], sizes.shape)
    # Scaling to rho^2 leaves this ratio. A free scatter is nothing or huge, more often than not.
    ratios, typical = (x.std(axis=-1) / abs(x.mean(axis=-1)) for x in (drawn, expected))
    kept = ratios[((ratios > 0.02) & (ratios < 0.7)).all(axis=1)]
    assert stats.ks_2samp(kept.ravel(), typical).statistic < 0.03
