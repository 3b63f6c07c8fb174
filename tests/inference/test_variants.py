"""Populations whose true weights are changed."""

import numpy as np
import pytest
from pytest import approx

from baskin77.engine.plan import Populations
from baskin77.inference.variants import varied
from tests.inference.test_studies import MATRICES

WEIGHTS = Populations.of(MATRICES).weights


@pytest.mark.parametrize(
    ("variant", "factors"),
    [
        ("no suppressors", np.where(WEIGHTS < 0, 0, 1)),
        ("double suppressors", np.where(WEIGHTS < 0, 2, 1)),
        ("half zero", abs(WEIGHTS).argsort().argsort() >= 5),
    ],
)
def test_the_weights_change_and_nothing_else(variant, factors):
    before, after = Populations.of(MATRICES), Populations.of(varied(MATRICES, variant))
    assert after.rho2 == approx(before.rho2) and (factors != 1).any()
    assert (after.correlations[:, :10, :10] == MATRICES[:, :10, :10]).all()
    scale = np.linalg.norm(after.weights, axis=1) / np.linalg.norm(factors * WEIGHTS, axis=1)
    assert after.weights == approx(scale[:, None] * factors * WEIGHTS, abs=1e-9)
