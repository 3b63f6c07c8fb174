"""The chance of a slip, on slips that are planted in jointly normal tables."""

import numpy as np
from pytest import approx

from baskin77.inference import slips
from baskin77.inference.implied import CellModel, flat
from baskin77.study.cells import rounded
from baskin77.study.design import CELLS
from tests.inference.test_implied import CLEAN, MODEL, normal_tables
from tests.planted import PRINTED, mistyped

I1 = CELLS.index(("ridge", "i1"))


def around_the_printed(covariance):
    return CellModel(flat(PRINTED), 0, np.linalg.inv(covariance), np.ones(1170), held_out=300)


def test_the_probabilities_are_calibrated():
    rng, chances, planted = np.random.default_rng(0), [], []
    for tables in rounded(normal_tables(60)):
        slipped = mistyped(rng, tables, slips.SLIP_RATE)
        chances += slips.screen(MODEL, slipped).probability.tolist()
        planted += (slipped != tables).ravel().tolist()
    bins = np.digitize(chances, [0.02, slips.POSSIBLE, slips.PROBABLE])
    expected, found = np.bincount(bins, chances), np.bincount(bins, planted)
    assert (abs(found - expected) < 3 * np.sqrt(expected)).all()
    assert found[-1] / np.sum(bins == 3) > 0.98 and found[-1] > sum(planted) / 3


def test_a_miss_that_one_digit_explains_is_the_likelier_slip():
    model = around_the_printed(0.002**2 * np.eye(1170))

    def chance(true, printed):
        tables = PRINTED.copy()
        tables[0, 0, I1] = printed
        mean = model.mean.copy()
        mean[I1] = true
        return slips.screen(model._replace(mean=mean), tables).probability[I1]

    assert chance(0.755, 0.757) < 0.01 < chance(0.755, 0.762) < chance(0.755, 0.765) < 0.99
    assert chance(0.795, 0.805) < chance(0.755, 0.765)  # as far, but with two digits wrong
    assert chance(0.755, 0.855) == approx(1)


def test_a_probable_slip_is_read_from_the_rest():
    tables = CLEAN.copy()
    tables[3, 1, I1] -= 0.1
    found = slips.screen(MODEL, tables)
    assert np.argwhere(found.amended != tables).tolist() == [[3, 1, I1]]
    assert found.amended == approx(CLEAN, abs=0.012)


def test_a_cell_that_was_blamed_for_others_is_taken_back():
    """Cell 0 is nearly half the sum of three others, and those all slip."""
    covariance, slipped = np.eye(1170), [4, 7, 11]
    covariance[0, 0], covariance[0, slipped], covariance[slipped, 0] = 0.85, 0.5, 0.5
    model, tables = around_the_printed(0.001**2 * covariance), PRINTED.copy()
    tables.flat[slipped] += 0.02
    assert abs(model.z(tables)).argmax() == 0
    assert np.flatnonzero(slips.screen(model, tables).implied.aside).tolist() == slipped


def test_no_more_than_a_few_cells_are_set_aside():
    assert slips.screen(MODEL, CLEAN[::-1]).implied.aside.sum() == 31
