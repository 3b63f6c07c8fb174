"""`simulate`, its per-sample results and whole replays, as users call them."""

import functools
import io
import random
import signal
import subprocess
import sys
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import baskin77
from baskin77.inputs.populations import study_deck
from baskin77.study.design import KEYS, METHODS, METRICS
from tests import reference
from tests.helpers import DATA, ROOT, cli, least_squares, refusal

L1, M3, H3 = (study_deck()[i] for i in (0, 7, 13))


def csv(*arguments):
    return pd.read_csv(io.StringIO(cli("simulate", *arguments, "--csv").stdout))


def test_the_default_is_the_corrected_study():
    cells = csv()
    assert list(cells) == [*KEYS, "value", "mcse"] and len(cells) == 45 * 28
    assert set(cells["method"]) == set(METHODS) and set(cells["metric"]) == set(METRICS)
    assert cells.equals(csv("--defects", "NONE")) and not cells.equals(csv("--defects", "all"))
    assert "L1  25 forward" in cli("simulate").stdout
    assert len(csv("--differences")) == 45 * 6 * 7


def test_neither_workers_nor_company_change_a_result():
    alone, *together = (
        baskin77.simulate(populations, n=n, samples=5000, workers=workers).cells
        for populations, n, workers in [
            (L1, 30, 2),
            ([L1, H3], (30, 99), 1),
            ([L1, H3], (30, 99), 5),
        ]
    )
    assert together[0].equals(together[1]) and alone.equals(together[0][:28])
    assert not alone.equals(baskin77.simulate(L1, n=30, samples=5000, seed=1).cells)
    one, three = (baskin77.replay(L1, replays=7, workers=w).values for w in (1, 3))
    assert (one == three).all()


def test_means_errors_and_differences_follow_from_the_samples():
    request = {"n": 25, "samples": 2501, "defects": "all"}
    result, rows = baskin77.simulate(H3, **request), baskin77.simulate_samples(H3, **request)
    cells = result.cells.set_index(["method", "metric"])
    gaps = result.differences.set_index(["method", "versus", "metric"])
    for metric, values in {"mse": rows["mse"], "i1": rows["w2"] / H3.rho2}.items():
        ridge, forward = (values[rows["method"] == m].to_numpy() for m in ("ridge", "forward"))
        for row, sample in [
            (cells.loc["ridge", metric], ridge),
            (gaps.loc["ridge", "forward", metric], ridge - forward),
        ]:
            assert [row["value"], row["mcse"]] == pytest.approx([sample.mean(), stats.sem(sample)])
    assert ((rows.filter(regex=r"^b\d") != 0).sum(axis=1) == rows["predictors"]).all()


def test_errors_match_the_spread_between_replays():
    """Replays draw rows where `simulate` draws Bartlett factors, so this checks both."""
    replays = baskin77.replay(M3, replays=400, n=50).values[:, 0, 0, :4, :7]
    result = baskin77.simulate(M3, n=50, samples=80_000)
    values, errors = (result.cells[c].to_numpy().reshape(4, 7) for c in ("value", "mcse"))
    gap = result.differences.query("method == 'ridge' and versus == 'forward'")["mcse"]
    assert (abs(replays.mean(axis=0) - values) < 4 * np.sqrt(2) * errors).all()
    # A standard deviation from 400 replays has a relative error of 1 / sqrt(800); allow four.
    assert replays.std(axis=0) / 20 == pytest.approx(errors, rel=4 / 800**0.5)
    assert (replays[:, 1] - replays[:, 0]).std(axis=0) / 20 == pytest.approx(gap, rel=4 / 800**0.5)


def test_replays_share_one_stream_across_populations_and_sizes():
    def full_rss(populations, **asked):
        """By replay, population and size."""
        cells = baskin77.replay(populations, replays=300, cost2=0, **asked).cells
        rss = cells.query("method == 'full' and metric == 'cost2'")["value"]
        return rss.to_numpy().reshape(300, -1, 3)

    both = full_rss([L1, H3])
    assert both[:, 0] / (1 - L1.rho2) == pytest.approx(both[:, 1] / (1 - H3.rho2))
    apart = full_rss(L1, nested=False)
    nested, independent = (np.corrcoef(rss[:, 0].T)[1, 2] for rss in (both, apart))
    assert nested > 4 / 300**0.5 > abs(independent)


def test_memory_is_flat():
    def peak(samples):
        tracemalloc.start()
        baskin77.simulate(np.eye(4), n=20, samples=samples, workers=1)
        used = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return used

    peak(1)
    assert peak(1_000_000) < 1.5 * peak(50_000)


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a POSIX signal")
def test_a_long_run_shows_progress_and_stops_on_ctrl_c():
    baskin77.simulate(L1, samples=1)  # so that the child finds compiled code
    command = [sys.executable, "-m", "baskin77", "simulate", "--samples", "1000000000"]
    listen = functools.partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # even under nohup
    with subprocess.Popen(command, cwd=ROOT, stdout=-1, stderr=-1, preexec_fn=listen) as process:
        try:
            assert b"Simulating" in process.stderr.read(20)
            process.send_signal(signal.SIGINT)
            out, err = process.communicate(timeout=60)
        finally:
            process.kill()
    assert (process.returncode, out) == (130, b"") and b"Traceback" not in err


def test_no_signal_scores_the_empty_model():
    result = cli("simulate", DATA / "no-signal.deck", "--n", 1000, "--csv")
    cells = pd.read_csv(io.StringIO(result.stdout))
    assert set(cells["metric"][cells["value"].isna()]) == {"i1"} and "undefined" in result.stderr


def test_a_csv_matrix_is_named_for_its_file():
    assert set(csv(DATA / "triangle.csv", "--n", 5)["population"]) == {"triangle"}
    assert "a with b" in refusal("simulate", DATA / "asymmetric.csv")


@pytest.mark.parametrize(
    ("option", "value", "cause"),
    [
        ("--n", 11, "from 12 to 1,000,000,000"),
        ("--samples", 10**9 + 1, "from 1 to 1,000,000,000"),
        ("--defects", "ridge", "choose from none, all, bayes2-alias"),
        ("--defects", "all,ridge-k-cap", "not a mix"),
        ("--entry", 5, "from 0 to 1"),
        ("--cost1", "nan", "cost1 must be"),
        ("--workers", 0, "workers must be"),
        ("--seed", -1, "the seed must be"),
    ],
)
def test_bad_options_are_refused(option, value, cause):
    assert cause in refusal("simulate", option, value)


def test_limits_of_the_python_api():
    for call in (
        lambda: baskin77.simulate(np.eye(22)),
        lambda: baskin77.simulate_samples(samples=10**6),
        lambda: baskin77.replay(replays=10**6),
        lambda: baskin77.replay([np.eye(3), np.eye(4)]),
    ):
        with pytest.raises(baskin77.InputError):
            call()


def test_only_the_chosen_methods_and_metrics_run_and_give_the_same():
    some = csv("--method", "Ridge", "--method", "full,bayes2", "--metric", "i2")
    every = csv("--baselines").set_index(KEYS)
    assert list(some["method"][:4]) == ["ridge", "full", "bayes2", "ridge"]
    assert some[["value", "mcse"]].to_numpy() == pytest.approx(
        every.loc[some.set_index(KEYS).index]
    )


def test_a_size_adds_the_best_subset_of_that_size():
    kept = csv("--size", 3, "--method=full", "--metric=predictors").groupby("method")["value"]
    assert kept.mean().to_dict() == pytest.approx({"full": 10, "best": 3})


def test_with_no_sign_rule_and_no_threshold_ridge_drops_nothing():
    kept = csv(
        "--no-ridge-sign-rule", "--ridge-threshold", 0, "--method=ridge", "--metric=predictors"
    )
    assert kept["value"].to_numpy() == pytest.approx(10)


def test_a_longer_run_begins_with_a_shorter_one():
    short, longer, longest = (
        baskin77.simulate_samples(H3, n=25, samples=count) for count in (7, 100, 2500)
    )
    assert short.equals(longest[: len(short)]) and longer.equals(longest[: len(longer)])


def test_pooled_errors_are_the_spread_of_pooled_means():
    populations, asked = [L1, M3, H3, study_deck()[12], np.eye(4) * 0.6 + 0.4], {"n": 30}
    runs = [baskin77.simulate(populations, pooled=True, seed=s, **asked) for s in range(300)]
    for table in ("cells", "differences"):
        values, errors = (np.array([getattr(r, table)[c] for r in runs]) for c in ("value", "mcse"))
        # An SD from 300 runs has a relative error of 1 / sqrt(600); allow four.
        assert values.std(axis=0) == pytest.approx(errors.mean(axis=0), rel=4 / 600**0.5)
    apart = baskin77.simulate(populations, seed=0, **asked)
    assert runs[0].values[0] == pytest.approx(apart.values.mean(axis=0))
    assert set(csv("--pooled")["population"]) == {"pooled"}


def test_a_mean_that_does_not_exist_is_no_number():
    cells = csv("--n", 12, "--n", 13, "--baselines")
    missing = cells[cells["value"].isna()]
    assert set(missing["n"]) == {12} and len(missing) == 15 * 6 * 4 and missing["mcse"].isna().all()
    assert set(missing["metric"]) == {"mse", "i2", "new_cost1", "new_cost2"}


class LeastSquares:
    """As much of a scikit-learn model as the engine asks for."""

    def __init__(self, power=1):
        self.power = power

    def fit(self, x, y):
        self.slopes, self.constant, _ = least_squares(x, y)

    def predict(self, x):
        return x**self.power @ self.slopes + self.constant


def test_a_users_method_sees_the_same_samples():
    mine = {
        "function": lambda x, y: reference.weights_of(x, y, reference.forward(x, y)),
        "model": LeastSquares(),
    }
    result = baskin77.simulate([L1, H3], n=25, samples=20, baselines=True, extra_methods=mine)
    gaps = result.differences.set_index(["method", "versus"]).sort_index()[["value", "mcse"]]
    for twins in (("function", "forward"), ("model", "full")):
        assert gaps.loc[twins].to_numpy() == pytest.approx(np.zeros((18, 2)), abs=1e-6)
    assert (gaps.loc["function", "full"]["mcse"] > 1e-4).all()


def test_a_users_rows_are_normal():
    seen = []
    spy = {"spy": lambda x, y: seen.append(y[[0, 11]]) or np.zeros(10)}
    baskin77.simulate(H3, n=12, samples=2000, method="spy", extra_methods=spy)
    assert stats.kstest(np.ravel(seen), "norm").pvalue > 0.001


@pytest.mark.parametrize(
    ("mine", "cause"),
    [
        ({"ridge": LeastSquares()}, "none of Baskin.s four"),
        ({"a": LeastSquares}, "must be a function"),
        ({"a": LeastSquares(2)}, "not linear"),
        ({"a": lambda x, y: [1, 2]}, "10 finite weights"),
        ({"a": lambda x, y: np.full(10, np.inf)}, "finite weights"),
        ({"a": lambda x, y: 1 / 0}, "a failed: ZeroDivisionError"),
        ([len], "must be a dict"),
    ],
)
def test_a_bad_method_is_refused(mine, cause):
    with pytest.raises(baskin77.InputError, match=cause):
        baskin77.simulate(L1, extra_methods=mine)


def test_a_failure_names_the_sample():
    rows = baskin77.simulate_samples([L1, H3], n=25, samples=40, method="full")
    fatal = rows.query("population == 'H3' and sample == 37")["b1"].item()

    def fragile(x, y):
        slopes = least_squares(x, y)[0]
        assert abs(slopes[0] - fatal) > 1e-9
        return slopes

    with pytest.raises(baskin77.InputError, match="sample 37 of population H3, N=25: the method a"):
        baskin77.simulate([L1, H3], n=25, samples=40, extra_methods={"a": fragile})


def test_a_random_method_is_repeatable_and_leaves_the_callers_generators_alone():
    def noisy(x, y):
        return np.random.normal(size=10) + random.random()

    def weights(mine, seed=0):
        rows = baskin77.simulate_samples(L1, n=25, samples=20, extra_methods=mine, seed=seed)
        return rows.query("method == 'a'")["b1"].tolist()

    np.random.seed(5)
    first = weights({"a": noisy})
    assert np.random.random() == np.random.RandomState(5).random()
    assert first == weights({"b": noisy, "a": noisy}) != weights({"a": noisy}, seed=1)
    assert len(set(first)) == 20


def test_a_users_method_has_no_mean_where_least_squares_has_none():
    mine = {"mine": LeastSquares()}
    result = baskin77.simulate(L1, n=12, samples=20, method="full", extra_methods=mine)
    assert np.isnan(result.values[0, 0]).sum() == 2
    assert result.values[0, 1] == pytest.approx(result.values[0, 0], nan_ok=True)


def test_a_users_lasso_takes_the_place_of_ours():
    asked = {"n": 25, "samples": 20, "method": "lasso,full", "metric": "predictors"}
    ours = baskin77.simulate(L1, **asked).cells.set_index("method")["value"]
    theirs = baskin77.simulate(L1, extra_methods={"lasso": LeastSquares()}, **asked).cells
    assert ours["lasso"] < 10 and theirs["value"].tolist() == pytest.approx([10, 10])


def test_a_mistyped_keyword_is_refused():
    for function in (baskin77.simulate, baskin77.simulate_samples, baskin77.replay):
        with pytest.raises(TypeError, match="entri"):
            function(entri=0.1)


def test_a_name_may_have_hyphens_or_underscores():
    study = baskin77.simulate(n=25, samples=2, method="Ridge-GCV", defects="ridge_k_cap")
    assert study.methods == ("ridge_gcv",)


def test_a_plural_keyword_works_but_not_beside_its_singular():
    assert baskin77.simulate(n=25, samples=2, methods="full").methods == ("full",)
    with pytest.raises(TypeError, match="methods"):
        baskin77.simulate(method="full", methods="ridge")
