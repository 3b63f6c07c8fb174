"""One test for each entry of legacy/defects.csv, showing the defect in both programs."""

import re
import shutil

import numpy as np
import pytest
from pytest import approx
from scipy import stats

import legacy
from baskin77.inputs.deck import punch
from baskin77.programs import goldens
from baskin77.programs.job import Job
from baskin77.study.design import CELLS
from baskin77.study.population import Population
from legacy import listing
from tests.helpers import ROOT, edit, least_squares, python

FROZEN = (goldens.FOLDER / "frozen.deck").read_text("utf-8").splitlines()
N = 25


def equicorrelated(between, validity):
    matrix = np.full((11, 11), float(between))
    matrix[-1] = matrix[:, -1] = validity
    np.fill_diagonal(matrix, 1)
    return Population("", matrix)


POPULATION = equicorrelated(0.5, 0.6)


@pytest.fixture
def output(program):
    return Job(punch([POPULATION.matrix]), N).run(program)


@pytest.fixture
def trace(output):
    return output.trace[0]


def data(sample):
    rows = sample["sample"]["columns"].T.astype(float)
    return rows[:, :10], rows[:, 10]


def ridge(x, y, k):
    return np.linalg.solve(x.T @ x + k * np.eye(x.shape[1]), x.T @ y)


def spread_k(sample):
    x, y = data(sample)
    weights = ridge(x[:, sample["ridge"]["subset"] == 1], y, 0)
    p = len(weights)
    return p * p * weights.var() / (N - p) / (weights @ weights)


def statements_using(name):
    return [s.number for s in listing.statements() if re.search(rf"\b{name}\b", s.text)]


def test_bayes2_alias(output):
    cells = dict(zip(CELLS, output.averages[0], strict=True))
    assert cells["bayes2", "mse"] == approx(2 * output.trace["bayes2"]["d2"].mean(), rel=1e-5)
    assert cells["bayes2", "mse"] * cells["bayes2", "i2"] == approx(1 - POPULATION.rho2, rel=1e-5)


def test_ridge_raw_scale(trace):
    x, y = data(trace[0])
    at_k_one = trace[0]["ridge_trace"]["weights"][10]
    assert at_k_one == approx(ridge(x, y, 1), abs=1e-5)
    assert np.linalg.norm(at_k_one) > 1.5 * np.linalg.norm(ridge(x, y, N))


def test_ridge_uncentred(trace):
    x, y = data(trace[0])
    residuals = y - x @ trace[0]["ridge"]["weights"]
    assert trace[0]["ridge"]["rss"] == approx(residuals @ residuals, rel=1e-5)
    assert abs(residuals.mean()) > 0.01


def test_ridge_k_from_weights(trace):
    below_cap = [sample for sample in trace if spread_k(sample) < 0.149]
    assert below_cap
    for sample in below_cap:
        assert sample["ridge_trace"]["k"] == approx(spread_k(sample), rel=1e-3)


def test_ridge_k_cap(trace):
    assert max(map(spread_k, trace)) > 0.3
    assert trace["ridge_trace"]["k"].max() == np.float32(0.15)


def test_r2_mixed_scale(program):
    trace = Job(punch([equicorrelated(0, 0.314).matrix]), N).run(program).trace
    assert trace["bayes1"]["adj_r2"].max() > 1


def plain_forward(x, y, printed_df=False):
    chosen = []
    while len(chosen) < 10:
        left = [j for j in range(10) if j not in chosen]
        rss, best = min((least_squares(x[:, [*chosen, j]], y)[2], j) for j in left)
        df = len(y) - 2 - (0 if printed_df else len(chosen))
        if stats.f.sf((least_squares(x[:, chosen], y)[2] / rss - 1) * df, 1, df) > 0.05:
            break
        chosen.append(best)
    return set(chosen)


def test_forward_removes(program):
    trace = Job(FROZEN[6:12], 50, 100).run(program).trace[0]
    assert any(plain_forward(*data(s)) - set(np.flatnonzero(s["forward"]["subset"])) for s in trace)


def test_forward_df(trace):
    chosen = [set(np.flatnonzero(s["forward"]["subset"])) for s in trace[:40]]
    assert chosen == [plain_forward(*data(s)) for s in trace[:40]]
    assert chosen != [plain_forward(*data(s), printed_df=True) for s in trace[:40]]


def test_no_empty_subset(program):
    trace = Job(punch([np.eye(11)]), 200, 20).run(program).trace[0]
    empty_cost = trace["sample"]["cross_products"][:, -1]
    assert (empty_cost < trace["bayes2"]["cost2"]).any()
    assert trace["bayes2"]["predictors"].min() == 1


def test_no_intercept_error(trace):
    x, y = data(trace[0])
    fit = trace[0]["bayes1"]
    error = fit["weights"] - POPULATION.weights
    slopes_only = 1 - POPULATION.rho2 + error @ POPULATION.matrix[:10, :10] @ error
    assert fit["d2"] == approx(slopes_only, abs=1e-5)
    assert (y - x @ fit["weights"]).mean() ** 2 > 1e-4


def test_shared_stream(program):
    first, second = Job(punch([POPULATION.matrix, np.eye(11)]), N, 5).run(program).trace
    assert (first["sample"]["columns"][:, 0] == second["sample"]["columns"][:, 0]).all()


@pytest.mark.usefixtures("fortran")
def test_xy_overrun(tmp_path):
    sources = shutil.copytree(ROOT / "legacy", tmp_path / "legacy")
    edit(sources / "appendix_e" / "main.f", "XY(11),", "XY(10),")
    script = f"""
import numpy, pathlib, legacy
build = legacy.load({legacy.build.CHECKED!r}, pathlib.Path({str(sources)!r}))
legacy.run({FROZEN[:6]}, 25, 1, 0.5, numpy.zeros(0, "f4"), build=build)"""
    result = python("-c", script, BASKIN77_CACHE=tmp_path, TMPDIR=tmp_path)
    assert "array 'xy' above upper bound of 10" in result.stderr


def test_empty_ridge(program):
    output = Job(punch([np.eye(11)]), 1000, 20).run(program)
    empty = output.trace["ridge"]["predictors"] == 0
    assert empty.any()
    assert (empty == (output.statuses == 1)).all()
    # k was 0/0, which is not less than the cap; and the sample was scored, not drawn again.
    assert (output.trace["ridge_trace"]["k"][empty] == np.float32(0.15)).all()


def test_unchecked_errors(program):
    output = Job(FROZEN[36:42], 88, 2, 0.0037).run(program)
    assert output.statuses[0, 0] == 4
    averages = dict(zip(CELLS, output.averages[0], strict=True))
    assert averages["forward", "cost1"] == approx(output.trace["forward"]["cost1"].mean())


def test_bacos_unused():
    assert statements_using("BACOS") == ["MAIN0043", "MAIN0334"]
    assert statements_using("BAC") == ["MAIN0334"]


def test_no_standard_errors(output):
    second_block = output.printout.split("BAYES2\n")[2].split()[0]
    mean_square = (output.trace["forward"]["predictors"] ** 2).mean()
    assert float(second_block) == approx(mean_square, abs=0.051)
    squares = [s.text for s in listing.statements() if re.search(r"\+(\w+)\*\1$", s.text)]
    assert [text.split("=")[0].strip() for text in squares] == ["FIF", "RIR", "CIB", "AIB"]


def test_rss_headings(output):
    heading, forward = output.printout.splitlines()[-4:-2]
    assert heading.split()[0] == "RSS"
    assert float(forward.split()[1]) == approx(output.trace["forward"]["adj_r2"].mean(), abs=6e-4)


def test_adjusted_df(trace):
    x, y = data(trace[0])
    fit = trace[0]["bayes1"]
    r2 = fit["weights"] @ np.corrcoef(x.T, y)[-1, :-1]
    assert fit["adj_r2"] == approx(1 - (1 - r2) * (N - 1) / (N - fit["predictors"]), abs=1e-5)


def test_cost1_units(program):
    # Doubling the criterion: the programs themselves accept any covariance matrix.
    cards = punch([equicorrelated(0, 0.125).matrix])
    doubled = [*cards[:5], ".2500" * 10 + "4.000"]
    small, large = (Job(deck, N, 20).run(program).trace for deck in (cards, doubled))
    assert (small["bayes2"]["subset"] == large["bayes2"]["subset"]).all()
    assert small["bayes1"]["predictors"].sum() < large["bayes1"]["predictors"].sum()
