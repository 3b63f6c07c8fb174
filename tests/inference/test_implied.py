"""Each cell given the rest, against the textbook formulas for a joint normal."""

import numpy as np
import pytest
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


@pytest.mark.parametrize("count", [20, 100])
def test_what_is_learned_from_few_studies_is_shrunk(count):
    model = CellModel.learn(LEARNED[:count], HELD_OUT[:10])
    found = np.linalg.inv(model.precision)
    sample = np.cov(linearised(LEARNED[:count]).reshape(count, -1), rowvar=False)
    own = sample[4, 4] * (1 + 100 / count**2) + 0.001**2 / 12
    expected = own, sample[4, 77], sample[4, 78] * max(1 - 25 / count, 0)
    assert found[4, [4, 77, 78]] == approx(expected, abs=1e-12)
    assert model.limit == approx(stats.t.isf(stats.norm.sf(5.5), 9))


def test_heavy_tails_raise_the_limit():
    wild = HELD_OUT.copy()
    wild.reshape(300, -1)[np.arange(15), 26 * np.arange(15)] += 0.2
    assert CellModel.learn(LEARNED, wild).limit > 20 > 6 > MODEL.limit


def test_slips_are_set_aside_and_every_cell_is_conditioned_on_the_rest():
    at, tables = [4, 30, 1000], CLEAN.copy()
    tables.flat[at] += (
        10 * restored(linearised(CLEAN), MODEL.implied(CLEAN).error.reshape(SHAPE))[1].flat[at]
    )
    found, covariance = MODEL.implied(tables), np.linalg.inv(MODEL.precision)
    assert np.flatnonzero(found.aside).tolist() == at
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
    z = np.array([MODEL.implied(tables).z for tables in rounded(normal_tables(10))])
    varied = np.resize(UNITS, 1170) < 0.005  # the others are mostly rounding
    assert z[:, varied].std() == approx(1, abs=0.03)


def test_a_cell_that_was_blamed_for_others_is_taken_back():
    """Cell 0 is nearly half the sum of three others, and those all slip."""
    covariance, slipped = np.eye(1170), [4, 7, 11]
    covariance[0, 0], covariance[0, slipped], covariance[slipped, 0] = 0.85, 0.5, 0.5
    model = CellModel(linearised(PRINTED).ravel(), 0, np.linalg.inv(covariance), np.ones(1170), 5)
    tables = PRINTED.copy()
    tables.flat[slipped] += 6
    assert abs(model._given(linearised(tables).ravel(), np.zeros(1170, bool)).z).argmax() == 0
    assert np.flatnonzero(model.implied(tables).aside).tolist() == slipped


def test_no_more_than_a_few_cells_are_set_aside():
    assert MODEL.implied(CLEAN[::-1]).aside.sum() == 31
