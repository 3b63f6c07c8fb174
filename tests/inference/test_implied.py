"""Each cell given the rest, against the textbook formulas for a joint normal."""

import numpy as np
from pytest import approx
from scipy import stats

from baskin77.inference import implied
from baskin77.inference.implied import SHAPE, CellModel, linearised, restored
from baskin77.study.cells import UNITS, rounded
from tests.planted import PRINTED

rng = np.random.default_rng(0)
LOADINGS = rng.normal(0, 0.01, (4, 1170))


def normal_tables(count):
    """Four common factors, and a little noise of each cell's own."""
    noise = rng.normal(size=(count, 4)) @ LOADINGS + rng.normal(0, 0.004, (count, 1170))
    return restored(linearised(PRINTED) + noise.reshape(count, *SHAPE))[0]


LEARNED, HELD_OUT = normal_tables(2000), rounded(normal_tables(300))
MODEL, (CLEAN,) = CellModel.learn(LEARNED, HELD_OUT), rounded(normal_tables(1))


def test_the_scale_is_undone_with_its_errors():
    values, errors = restored(linearised(PRINTED), 0.01)
    assert values == approx(PRINTED)
    assert errors == approx((restored(linearised(PRINTED) + 1e-8)[0] - values) * 1e6, rel=1e-5)
    assert linearised(-np.ones(26))[:5] == approx([-1, *np.log([0.001, 0.01, 0.01]), -1])


def test_errors_allow_for_how_few_studies_measured_them():
    errors = rng.normal(size=(8, 3)) * [1, 2, 0]
    spread, z = implied.spread_and_z(errors, np.array([0, 0, 4]))
    widening = stats.t.isf(stats.norm.sf(1.96), 7) / 1.96
    assert spread == approx(widening * np.array([*(errors[:, :2] ** 2).mean(axis=0) ** 0.5, 2]))
    assert z[0, 1] == approx(errors[0, 1] / widening / (errors[1:, 1] ** 2).mean() ** 0.5)


def test_populations_covary_only_through_the_common_factors():
    found = np.linalg.inv(MODEL.precision)
    sample = np.cov(linearised(LEARNED).reshape(len(LEARNED), -1), rowvar=False)
    assert found[4, :78] == approx(sample[4, :78], abs=1e-7)
    assert found[4, 78:] == approx(LOADINGS[:, 4] @ LOADINGS[:, 78:], abs=1e-4)


def test_every_cell_is_conditioned_on_those_that_are_kept():
    at, tables = [4, 30, 1000], CLEAN
    found = MODEL.implied(tables, aside=np.isin(np.arange(1170), at))
    covariance = np.linalg.inv(MODEL.precision)
    centred = linearised(tables).ravel() - MODEL.mean
    for cell in (4, 5):
        rest = np.setdiff1d(np.arange(1170), [*at, cell])
        weights = np.linalg.solve(covariance[np.ix_(rest, rest)], covariance[rest, cell])
        error = (
            MODEL.stretch[cell] * (covariance[cell, cell] - weights @ covariance[rest, cell]) ** 0.5
        )
        missed = centred[cell] - weights @ centred[rest]
        expected = MODEL.mean[cell] + weights @ centred[rest], error, missed / error
        assert [part[cell] for part in found[:3]] == approx(expected)
    shift, kept = rng.normal(size=1170), ~found.aside
    weights = MODEL.discriminant(shift, found.aside)
    assert weights[kept] == approx(np.linalg.solve(covariance[np.ix_(kept, kept)], shift[kept]))
    assert weights[at] == approx([0] * 3, abs=1e-6)


def test_fresh_studies_have_standard_z_scores():
    z = MODEL.z(rounded(normal_tables(10)))
    varied = np.resize(UNITS, 1170) < 0.005  # the others are mostly rounding
    assert z[:, varied].std() == approx(1, abs=0.03)
