"""The engine's kernel against the port, brute force and closed forms."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import baskin77
import port
from baskin77.engine import draws
from baskin77.engine.metrics import METRICS
from baskin77.engine.options import THRESHOLD_AT, Options
from baskin77.engine.plan import Plan, Populations
from baskin77.engine.rules import scores as scoring
from baskin77.engine.rules.lanes import WIDTH
from baskin77.engine.rules.methods import METHODS as FITS
from baskin77.inputs.populations import study_deck
from baskin77.programs.job import Job
from baskin77.programs.run import load_cards
from baskin77.study.design import DEFECTS, METHODS, SIZES
from baskin77.study.population import Population
from tests import reference
from tests.helpers import python

SCORES = list(scoring.SCORES)


def on_rows(rows, population, options, methods):
    """Scores and weights by sample and method, for rows drawn from the population."""
    samples, n, variables = rows.shape
    drawn = draws.from_rows(rows @ np.linalg.inv(population.root).T)
    plan = Plan(tuple((method, options) for method in methods), tuple(METRICS))
    blocks = np.zeros((1, len(methods), len(drawn), variables, WIDTH))
    scores = plan.scores(drawn, n, samples, Populations.of([population]), blocks)[0].T
    weights = blocks[0].transpose(1, 3, 0, 2).reshape(-1, len(methods), variables)
    return scores, weights[:samples, :, :-1]


def random_population(rng, p):
    loadings = rng.normal(size=(p + 1, p + 3)) + rng.normal(size=(1, p + 3)) * rng.uniform(0, 2)
    return Population("random", np.corrcoef(loadings))


@pytest.mark.parametrize("n", SIZES)
def test_with_every_defect_it_is_the_port(n):
    traces = Job(load_cards(None)[1], n).run(port.run).trace
    flips = []
    for population, trace in zip(study_deck(), traces, strict=True):
        rows = trace["sample"]["columns"].astype(float).transpose(0, 2, 1)
        scores, weights = on_rows(rows, population, Options("all"), METHODS)
        subsets = weights != 0
        # Single precision leaves a solution a relative error of about eps times the condition
        # number. The sums before it and the scores after it add roundings of their own, so
        # each is allowed the root of the number of terms in a cross-product.
        centred = rows - rows.mean(axis=1, keepdims=True)
        condition = np.linalg.cond(centred.transpose(0, 2, 1) @ centred)
        accuracy = np.finfo(np.float32).eps * np.sqrt(n) * condition
        for m, method in enumerate(METHODS):
            fit = trace[method]
            same = (subsets[:, m] == fit["subset"]).all(axis=1)
            flips += [(population.name, method, int(i) + 1) for i in np.flatnonzero(~same)]
            assert (abs(weights[:, m] - fit["weights"]).max(axis=1) <= accuracy)[same].all()
            for s, name in enumerate(SCORES[:7]):
                # The alias doubles a sum; the port's trace has each sample before that.
                aliased = method == "bayes2" and name in ("mse", "d2")
                expected = fit[name] * (1 + aliased)
                error = abs(scores[:, m, s] - expected) / np.maximum(1, abs(expected))
                assert (error <= accuracy)[same].all(), (population.name, method, name)
    assert flips == []


@given(seed=st.integers(0, 10**6), p=st.integers(2, 7), spare=st.sampled_from([2, 10, 60]))
def test_with_no_defect_each_score_is_its_definition(seed, p, spare):
    rng, n = np.random.default_rng(seed), p + spare
    population = random_population(rng, p)
    rows = rng.standard_normal((3, n, p + 1)) @ population.root.T
    scores, weights = on_rows(rows, population, Options(cost1=4, cost2=0.05), METHODS)
    sigma = population.matrix
    for i, (x, y) in enumerate(zip(rows[..., :p], rows[..., p], strict=True)):
        full = reference.rss(x, y, range(p))
        prices = 4 * np.sqrt(full) / p, 0.05 * full / p
        for m, b in enumerate(weights[i]):
            constant, size = y.mean() - x.mean(axis=0) @ b, np.count_nonzero(b)
            rss = ((y - constant - x @ b) ** 2).sum()
            d2 = np.r_[-b, 1] @ sigma @ np.r_[-b, 1] + constant**2
            expected = [
                1 - (rss / (n - size)) / y.var(ddof=1),
                ((b - population.weights) ** 2).sum(),
                *(rss + size * price for price in prices),
                (b @ sigma[p, :p]) ** 2 / (b @ sigma[:p, :p] @ b) if size else 0,
                d2,
                size,
                *(n * d2 + size * price for price in prices),
            ]
            assert scores[i, m] == pytest.approx(expected, rel=1e-6, abs=1e-9)


@pytest.mark.parametrize(("p", "n", "samples"), [(2, 12, 10**5), (10, 10**9, 10**4), (20, 40, 320)])
def test_the_full_model_has_its_closed_forms(p, n, samples):
    population = random_population(np.random.default_rng(p), p)
    result = baskin77.simulate(population, n=n, samples=samples, baselines=True, cost2=0)
    cells = result.cells.query("method == 'full'").set_index("metric")
    noise, inverse = 1 - population.rho2, np.linalg.inv(population.matrix[:p, :p])
    expected = {
        "mse": noise * np.trace(inverse) / (n - p - 2),
        "cost2": noise * (n - p - 1),
        "i2": 1 / ((1 + 1 / n) * (n - 2) / (n - p - 2)),
    }
    for metric, value in expected.items():  # nine checks at 4 errors: 1 false alarm in 1,700
        assert abs(cells.loc[metric, "value"] - value) < 4 * cells.loc[metric, "mcse"], metric


@pytest.mark.parametrize(
    ("defect", "methods", "scores"),
    [
        ("bayes2-alias", {"bayes2"}, {"mse", "d2"}),
        ("ridge-raw-scale", {"ridge", "ridge_ls"}, None),
        ("ridge-uncentred", {"ridge", "ridge_ls"}, None),
        ("ridge-k-from-weights", {"ridge"}, None),
        ("ridge-k-cap", {"ridge"}, None),
        ("r2-mixed-scale", {*METHODS, "full", "ridge_ls"}, {"adj_r2"}),
        ("forward-removes", {"forward"}, None),
        ("no-empty-subset", {"bayes1", "bayes2"}, None),
        ("no-intercept-error", {*METHODS, "full", "ridge_ls"}, {"d2", "new_cost1", "new_cost2"}),
    ],
    ids=DEFECTS,
)
def test_each_switch_changes_only_its_own_part(defect, methods, scores):
    populations = [study_deck()[1], study_deck()[13], np.eye(3)]
    off, on = (
        baskin77.simulate_samples(populations, n=25, samples=999, baselines=True, defects=defects)
        for defects in ("none", defect)
    )
    changed = off[list(SCORES)] != on[list(SCORES)]
    assert set(off["method"][changed.any(axis=1)]) == methods
    assert scores is None or set(changed.columns[changed.any()]) == scores


def test_fits_that_share_their_work_are_those_made_alone():
    readings = [
        Options(defects, ridge_threshold_at=at, cost1=place, size=place)
        for defects in ("all", *DEFECTS)
        for place, at in enumerate(THRESHOLD_AT)
    ]
    fits = tuple((method, options) for options in readings for method in FITS)
    drawn = draws.bartlett(np.random.default_rng(0), 11, 25, 20)
    run = drawn, 25, 20, Populations.of(study_deck()[::7])
    alone = np.concatenate([Plan((fit,)).scores(*run) for fit in fits], axis=2)
    assert (Plan(fits).scores(*run) == alone).all()


def test_the_rules_as_plain_numpy_agree_with_the_compiled_ones(tmp_path):
    script = """
import sys, pandas as pd, baskin77
from baskin77.engine.rules.methods import USUAL
from baskin77.inputs.populations import study_deck
asked = {"n": 25, "samples": 32, "method": USUAL, "baselines": True}
runs = [baskin77.simulate_samples(study_deck()[13], defects=d, **asked) for d in ("none", "all")]
pd.concat(runs).set_index("method").select_dtypes("number").to_pickle(sys.argv[1])
print(any("compiled_lanes" in name for name in sys.modules))"""
    for jit_off in (0, 1):
        done = python("-c", script, tmp_path / str(jit_off), NUMBA_DISABLE_JIT=jit_off)
        assert done.stdout.split() == [str(not jit_off)], done.stderr
    compiled, plain = (pd.read_pickle(tmp_path / name) for name in "01")
    is_flat = plain.index == "ridge_gcv"  # at its minimum, so rounding moves its k
    assert plain[~is_flat].to_numpy() == pytest.approx(compiled[~is_flat].to_numpy(), rel=1e-9)
    assert plain[is_flat].to_numpy() == pytest.approx(compiled[is_flat].to_numpy(), abs=1e-5)
