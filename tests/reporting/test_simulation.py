"""What `simulate` prints, for planted results."""

import math
from types import SimpleNamespace

import pandas as pd
import pytest

from baskin77.reporting.simulation import describe
from tests.reporting.test_evidence import words

KEYS = ["population", "n", "method"]


def said(*ranks, metric="i2", value=0.5, error=0.012, differences=False):
    """Each is a population, a method, its rank, and whether it is tied with the first."""
    ranking = pd.DataFrame(ranks, columns=["population", "method", "rank", "tied"])
    ranking = ranking.assign(n=1000, behind=0.25, behind_mcse=0.05)
    metrics = pd.DataFrame(
        {"metric": [metric, "predictors"], "value": [value, 3], "mcse": [error, 0]}
    )
    cells = ranking[KEYS].merge(metrics, how="cross")
    result = SimpleNamespace(
        cells=cells,
        pairs=cells[:2],
        ranking=ranking,
        metrics=[metric, "predictors"],
        methods=ranking["method"].unique(),
        ranked_by=metric,
    )
    return words(describe(result, differences))


def test_a_clear_winner():
    ranks = ("P", "a", 3, False), ("P", "b", 1, True), ("P", "c", 2, False)
    assert said(*ranks) == [
        "Means, with Monte Carlo errors in brackets",
        "population n method rank i2 predictors",
        "P 1000 b 1 0.500 (0.012) 3.000 (0.000)",
        "P 1000 c 2 0.500 (0.012) 3.000 (0.000)",
        "P 1000 a 3 0.500 (0.012) 3.000 (0.000)",
        "Ranked by i2 (the true weights' squared error on new data, over the method's), where "
        "higher is better.",
        "At N = 1,000, b is best: it leads c by 0.250 (0.050).",
    ]
    assert said(*ranks, metric="mse")[-2] == "Ranked by mse, where lower is better."
    assert said(*ranks, differences=True)[:3] == [
        "Paired differences (method minus versus), with Monte Carlo errors in brackets",
        "population n method i2 predictors",
        "P 1000 a 0.500 (0.012) 3.000 (0.000)",
    ]


def test_a_lead_within_its_error():
    ranks = ("P", "a", 1, True), ("P", "b", 2, True), ("P", "c", 3, True), ("P", "d", 4, False)
    assert said(*ranks)[-1].endswith("a comes first, but its lead on b and c is within its error.")


def test_several_populations():
    clear = [(name, "a", 2, False) for name in "PQ"], [(name, "b", 1, True) for name in "PQ"]
    ranks = [rank for pair in zip(*clear, strict=True) for rank in pair]
    lines = said(*ranks)
    assert [line[:10] for line in lines[2:6]] == [
        "P 1000 b 1",
        "P 1000 a 2",
        "Q 1000 b 1",
        "Q 1000 a 2",
    ]
    assert lines[-1] == "At N = 1,000, of 2 populations, b is best in 2."
    assert said(*ranks, ("R", "a", 1, True), ("R", "b", 2, True))[-1].endswith(
        "of 3 populations, b is best in 2 and the lead is within its error in 1."
    )


def test_nothing_to_rank():
    assert len(said(("P", "a", 1, True))) == 3
    lines = said(("P", "a", math.nan, False), ("P", "b", math.nan, False), value=math.nan)
    assert lines[2] == "P 1000 a undefined 3.000 (0.000)"
    assert lines[-1].endswith("it is undefined, so no method is best.")


@pytest.mark.parametrize(
    ("error", "text"),
    [
        (0.5, "123.46 (0.50)"),
        (250, "123 (250)"),
        (2e-10, "123.4567000 (0.0000000)"),
        (5e-11, "123.457 (0.000)"),
        (math.inf, "123.457 (inf)"),
    ],
)
def test_a_mean_is_given_to_its_errors_second_digit(error, text):
    assert f"a 1 {text} " in said(("P", "a", 1, True), value=123.4567, error=error)[2]
