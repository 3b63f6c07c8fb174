"""Long-run estimates, whose errors are measured on noisy truths."""

import numpy as np
from pytest import approx
from scipy import stats

from baskin77.engine.metrics import METRICS
from baskin77.inference.long_run import Estimate, LongRunModel
from baskin77.inference.studies import FITS

FULL = list(FITS).index("full")


def test_noise_in_the_truths_is_not_counted_as_error():
    rng = np.random.default_rng(0)
    errors, noise = rng.normal(0, 0.1, (500, 2000)), rng.normal(0, 0.15, (2, 500, 2000))
    found = Estimate.of(3 + np.vstack([np.zeros(2000), *(errors + noise)]))
    assert found.value == approx(3) and found.error.mean() == approx(0.1, rel=0.01)
    truth = 3 + rng.normal(0, 0.1, 2000)
    assert ((found.low < truth) & (truth < found.high)).mean() == approx(0.95, abs=0.015)


def test_an_error_that_is_roughly_known_widens_the_interval():
    first, second = np.array([[1.0, 2, 3, 1, 2, 3], [3, 1, 1, -1, 2, 0]])
    products = first * second
    freedom = 2 * (products.mean() / stats.sem(products)) ** 2
    half = stats.t.isf(0.025, min(freedom, 6)) * products.mean() ** 0.5
    assert Estimate.of(np.r_[0, first, second])[2:] == approx((-half, half))
    lost = Estimate.of(np.r_[0, first, -second])  # in the noise, but not therefore zero
    assert lost[1::2] == approx(stats.sem(products) ** 0.5 * np.array([1, stats.t.isf(0.025, 2)]))


def test_each_alternative_is_the_estimate_with_a_held_out_studys_error():
    rng, shape = np.random.default_rng(0), (2, 3, len(FITS), len(METRICS))
    tables, base = rng.uniform(1, 2, (300, 2, 1, 26)), rng.uniform(1, 2, shape)
    targets = base * tables[:, :, :, :1, None]  # each is its population's first cell, times its own
    truths = rng.uniform(1, 2, (3, 2, *shape))
    model = LongRunModel.learn(tables[3:], targets[3:], tables[:3], truths)
    predicted = model.regression.predict(tables)[..., FULL, :]
    assert predicted == approx(targets[..., FULL, :], rel=0.05)
    score = model.scores(tables[9])
    for at, metric in enumerate(METRICS):
        own, held, truth = predicted[9, ..., at], predicted[1, ..., at], truths[1, 1, ..., FULL, at]
        expected = np.array(
            [own, own * truth / held if metric in ("mse", "i2") else own + truth - held]
        )
        assert score("full", metric)[[0, 5]] == approx(
            expected ** (-1 if metric == "i2" else 1), rel=1e-4
        )
    floor = model.scores(-tables[9])("full", "cost1")[0]
    assert floor == approx(0.1 * model.regression.mean[..., FULL, 2])


def test_an_interval_from_several_studies_is_for_one_more():
    studies = np.random.default_rng(0).normal(size=(6, 4000))
    found = Estimate.of_studies(studies[:5])
    inside = (found.low < studies[5]) & (studies[5] < found.high)
    assert inside.mean() == approx(0.95, abs=0.01)
