"""The corrected cells, on planted scores."""

import numpy as np
from pytest import approx

from baskin77.findings import corrected
from baskin77.findings.comparisons import TEXT_READINGS
from tests.planted import PRINTED, READINGS, T, scores, table


def test_each_cell_has_its_own_numbers():
    own = np.arange(60).reshape(15, 4)[:, :3] / 100
    values = {"ridge": own, READINGS[3]: own + 0.1, READINGS[4]: own - 0.2, "forward n-2": 0.5}
    planted = scores(values | {"ridge as programmed": 2 * own}, 0.01)
    cells = table(corrected.cells(planted, PRINTED), "population", "n", "method", "metric")
    assert cells.loc["M1", 100, "ridge", "i1"].tolist() == approx(
        ["9c", PRINTED[5, 2, 11], 0.44, 0.22, 0.01, 0.22 - 0.01 * T, 0.22 + 0.01 * T, 0.02, 0.32],
        abs=1e-9,
    )
    assert cells.loc["L1", 25, "forward", "mse"].tolist()[3:] == approx([1, 0, 1, 1, 0.5, 1])


def test_the_programmed_cells_are_the_estimate_itself():
    found = corrected.programmed_tables(
        lambda fit, metric: np.arange(3.0)[:, None, None] * np.ones((15, 3))
    )
    assert found.shape == PRINTED.shape and not found.any()


def test_no_score_passes_its_limit():
    cells = table(corrected.cells(scores({"ridge": 12}), PRINTED), "method", "metric").loc["ridge"]
    limits = {"adj_r2": 1, "i1": 1, "i2": 1, "predictors": 10, "mse": 12, "cost1": 12, "cost2": 12}
    assert cells.groupby("metric")["high"].max().to_dict() == approx(limits)


def test_the_cells_can_be_had_under_any_reading():
    planted = scores({READINGS[3]: 0.3, "forward n-2": 0.5})
    reading = TEXT_READINGS.index((READINGS[3], "n-2"))
    cells = table(corrected.cells(planted, PRINTED, reading), "method")["corrected"]
    means = cells.groupby("method").mean()
    assert means.to_dict() == approx({"ridge": 0.3, "forward": 0.5, "bayes1": 1, "bayes2": 1})
