import numpy as np
from pytest import approx

from baskin77.inference.implied import linearised
from baskin77.inference.regression import Regression


def test_it_is_ridge_on_a_populations_own_cells_and_their_means():
    rng = np.random.default_rng(0)
    tables, targets = rng.uniform(1, 2, (61, 3, 2, 26)), rng.normal(5, 1, (60, 3, 2, 4))
    tables[..., 0] = 1  # a cell that never varies
    cells = linearised(tables).reshape(61, 3, 52)
    z = (cells - cells[:60].mean(axis=0)) / np.maximum(cells[:60].std(axis=0), 1e-3)
    x, y = np.hstack([z[:, 1], z.mean(axis=1)]), targets[:, 1, 1, 2]
    padded = np.vstack([x[:60], 8**0.5 * np.eye(104)]), np.r_[y - y.mean(), np.zeros(104)]
    expected = y.mean() + x[60] @ np.linalg.lstsq(*padded)[0]
    found = Regression.learn(tables[:60], targets).predict(tables[60:])
    assert found.shape == (1, 3, 2, 4) and found[0, 1, 1, 2] == approx(expected, abs=1e-5)
