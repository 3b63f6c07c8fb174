"""Which method `simulate` calls best, on planted results and on a user's own data."""

import io

import numpy as np
import pandas as pd
import pytest

import baskin77
from baskin77.engine.results import Simulation
from baskin77.engine.user_population import estimate
from baskin77.inputs.populations import study_deck
from baskin77.reporting.simulation import describe
from baskin77.study.population import Population
from tests.helpers import cli, least_squares, refusal


def planted(*conditions, metric="i2", error=0.01):
    """Three methods with independent errors, so that a gap's error is 1.41 times theirs."""
    return Simulation(
        conditions=[(f"P{i}", 30) for i in range(len(conditions))],
        methods=("a", "b", "c"),
        metrics=(metric,),
        values=np.array(conditions)[..., None],
        covariance=np.array([error**2 * np.eye(3)] * len(conditions))[..., None],
        ranked_by=metric,
        cautions=[],
    )


@pytest.mark.parametrize(
    ("metric", "values", "order", "words"),
    [
        (
            "i2",
            [0.5, 0.7, 0.6],
            "bca",
            "higher is better.\nAt N = 30, b is best: it leads c by 0.100",
        ),
        (
            "mse",
            [0.5, 0.7, 0.6],
            "acb",
            "lower is better.\nAt N = 30, a is best: it leads c by 0.100",
        ),
        ("i1", [0.5, 0.6, 0.629], "cba", "c is best: it leads b by 0.029 (0.014)."),
        ("i1", [0.5, 0.6, 0.628], "cba", "c comes first, but its lead on b is within its error."),
        ("i1", [0.61, 0.6, 0.62], "cab", "its lead on a and b is within its error."),
        ("i2", [np.nan] * 3, "abc", "undefined, so no method is best."),
    ],
)
def test_the_best_is_named_only_if_its_lead_is_clear(metric, values, order, words):
    text = describe(planted(values, metric=metric), differences=False)
    assert "".join(line.split()[2] for line in text.splitlines()[2:5]) == order
    assert words in text


def test_several_populations_are_counted():
    result = planted([0.1, 0.5, 0.3], [0.9, 0.5, 0.3], [0.1, 0.5, 0.3], [0.5, 0.1, 0.5])
    words = "b is best in 2, a is best in 1 and the lead is within its error in 1."
    assert describe(result, differences=False).endswith(words)


def test_the_ranking_has_the_paired_differences():
    result = baskin77.simulate(study_deck()[:2], metric="mse,i1")
    best = result.ranking.query("rank == 1")[["population", "n", "method"]]
    gaps = result.differences.merge(best.rename(columns={"method": "versus"}))
    both = result.ranking.merge(gaps, on=["population", "n", "method", "metric"])
    assert len(both) == 18 and (both["behind"] > 0).all()
    assert both[["behind", "behind_mcse"]].to_numpy() == pytest.approx(both[["value_y", "mcse_y"]])


def test_each_pair_is_printed_once():
    lines = describe(planted([0.5, 0.7, 0.6]), differences=True).splitlines()[2:6]
    assert [line.split()[2:5] for line in lines] == [
        ["a", "b", "-0.200"],
        ["a", "c", "-0.100"],
        ["b", "c", "0.100"],
        [],
    ]


def observations(weights, n, seed=0, shared=0.0):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(n, len(weights))) + shared * rng.normal(size=(n, 1))
    frame = pd.DataFrame(x).add_prefix("x")
    frame.insert(1, "y", 50 + 10 * (x @ weights + rng.normal(size=n)))
    return frame


def test_the_population_has_the_adjusted_r_squared_and_the_samples_pattern():
    data = observations([0.5, 0.3, 0, 0.2], n=40, shared=1)
    x, y = data.drop(columns="y"), data["y"]
    slopes, _, rss = least_squares(x, y)
    population, n, _ = estimate(data, "y", None)
    assert n == 40 and population.rho2 == pytest.approx(1 - rss / 35 / y.var())
    assert population.matrix[:-1, :-1] == pytest.approx(x.corr())
    assert np.ptp(population.weights / (slopes * x.std())) < 1e-12


def test_the_signal_is_not_overstated():
    samples = [observations([0.4] * 6 + [0.2], n=25, seed=seed) for seed in range(60)]
    order = [0, 2, 3, 4, 5, 6, 7, 1]
    found = [estimate(data, "y", None).population.rho2 for data in samples]
    unshrunk = [Population("", data.corr().iloc[order, order].values).rho2 for data in samples]
    error = np.std(found) / 60**0.5
    assert abs(np.mean(found) - 0.5) < 3 * error < np.mean(unshrunk) - 0.5


def test_selection_wins_where_one_predictor_matters_and_ridge_where_all_do():
    def best(data):
        return baskin77.simulate(data, criterion="y", n=30).ranking["method"][0]

    assert best(observations([1] + [0] * 7, n=5000)) in ("forward", "stepwise")
    assert best(observations([0.1] * 8, n=5000, shared=1)) == "ridge_gcv"


def test_observations_and_their_matrix_give_the_same(tmp_path):
    def cells(name, *options):
        result = cli("simulate", tmp_path / name, "--criterion", "Y", "--csv", *options)
        return pd.read_csv(io.StringIO(result.stdout)), result.stderr

    data = observations([0.5, 0.3, 0, 0.2], n=40)
    data.to_csv(tmp_path / "rows.csv", sep=";", decimal=",", index=False)
    data.corr().to_csv(tmp_path / "matrix.csv")
    rows, note = cells("rows.csv", "--exclude", "x3")
    matrix, _ = cells("matrix.csv", "--exclude", "x3", "--observed-n", 40)
    assert rows["value"].to_numpy() == pytest.approx(matrix["value"])
    assert set(rows["n"]) == {40} and "your 3 predictors" in note and "overstates" in note
    assert {"lasso", "ridge_gcv", "cp", "stepwise", "full", "bayes1"} < set(rows["method"])
    assert "taken as the population itself" in cells("matrix.csv")[1]


def test_data_with_no_signal_are_ranked_too():
    data = observations([0, 0, 0], n=30)
    x = data.drop(columns="y")
    data["y"] -= 0.9 * x @ least_squares(x, data["y"])[0]
    result = baskin77.simulate(data, criterion="y")
    assert result.ranking["method"].iloc[-1] == "full" and "rho^2 is 0" in result.cautions[-1]
    assert "least harm" in result.cautions[-2]


def test_the_spelling_of_a_category_does_not_matter():
    data = observations([0.5, 0.3], n=60)
    one, other = (
        baskin77.simulate(data.assign(site=list(levels) * 10), criterion="y", samples=50)
        for levels in ("aaabbc", "zzzyyb")
    )
    assert one.values == pytest.approx(other.values) and "categories of site" in one.cautions[0]


@pytest.mark.parametrize(
    ("shape", "options", "cause"),
    [
        ((21, 50), [], "2 to 20 predictors, not 21; choose them with --predictor"),
        ((3, 50), ["--predictor", "x1"], "2 to 20 predictors, not 1"),
        ((3, 50), ["--n", 4], "from 5 to"),
        ((3, 50), ["--observed-n", 4], "from 5 to"),
        ((3, 50), ["--exclude", "z"], "z"),
        ((3, 50), ["other.csv"], "give one file"),
        ((5, 6), [], "data.csv: the sample's N, with 5 predictors"),
    ],
)
def test_bad_data_are_refused(tmp_path, shape, options, cause):
    observations([1] * shape[0], n=shape[1]).to_csv(tmp_path / "data.csv", index=False)
    assert cause in refusal("simulate", tmp_path / "data.csv", "--criterion", "y", *options)


def test_reading_options_need_a_criterion():
    assert "give one file" in refusal("simulate", "--criterion", "y")
    assert "--exclude needs" in refusal("simulate", "--exclude", "x1")
