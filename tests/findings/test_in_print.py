"""Whether a claim follows from tables, with his rounding allowed for and no more."""

import numpy as np
import pytest
from pytest import approx

from baskin77.findings import in_print
from tests.findings.test_claims import GRID
from tests.planted import PRINTED, claim, edited

FLAT = np.full(PRINTED.shape, 0.1)


def with_ridge(*values, metric="i1"):
    return edited(FLAT, *((f"L{i}", 25, "ridge", metric, v) for i, v in enumerate(values, 1)))


def test_the_ways_of_working_a_percentage_out():
    a, b = (GRID["cost2", method].xs(25, level="n") for method in ("bayes2", "forward"))
    ratios = np.array([(a / b).mean(), a.sum() / b.sum(), (b / a).mean(), b.sum() / a.sum()])
    stated = claim("percent", "bayes2 < forward: cost2", scope=["25"], stated=69)
    rows = list(in_print.readings(stated, PRINTED))
    expected = 100 * np.r_[1 - ratios[:2], ratios[2:] - 1, ratios[2:]]
    assert [row.value for row in rows] == approx(expected)
    assert [row.matches for row in rows] == [False, False, True, False, False, False]
    assert in_print.follows(stated, PRINTED) == "no"
    assert in_print.follows(stated, PRINTED, "on the other base") == "yes"


@pytest.mark.parametrize(
    ("fields", "answer"),
    [
        ({"stated": 20.9}, "yes"),
        ({"stated": 21.1}, "no"),  # though the cells' own rounding could explain it
        ({"stated": 19.1}, "yes"),
        ({"stated": 18.9}, "no"),
        ({"stated": 30, "within": [19.9, 40]}, "yes"),
        ({"stated": 30, "within": [20.1, 40]}, "no"),
    ],
)
def test_his_rounding_is_allowed_for(fields, answer):
    stated = claim("percent", scope=["25 L1"], **fields)
    assert in_print.follows(stated, with_ridge(0.12)) == answer
    assert in_print.follows(stated, with_ridge(0.12), slack=0.2) == "yes"
    assert in_print.follows(stated, with_ridge(0.12), slack=-0.2) == "no"


@pytest.mark.parametrize(
    ("kind", "ridge", "answer"),
    [
        ("every", [0.2, 0.099], "no"),
        ("every", [0.2, 0.1], "yes"),
        ("sometimes", [0.05, 0.101], "yes"),
        ("sometimes", [0.05, 0.1], "no"),
        ("average", [0.01, 0.11, 0.11, 0.11], "no"),  # the median has no say
        ("average", [0.3, 0.09, 0.09, 0.09], "yes"),
        ("close", [0.104] * 5, "yes"),
        ("close", [0.106] * 5, "no"),
    ],
)
def test_each_kind_of_claim_can_follow_and_fail(kind, ridge, answer):
    assert in_print.follows(claim(kind, scope=["25 L"], stated=5), with_ridge(*ridge)) == answer


def test_a_lower_score_can_be_the_claim():
    lower = claim("average", "ridge < forward: mse", scope=["25 L1"])
    answers = [in_print.follows(lower, with_ridge(v, metric="mse")) for v in (0.09, 0.1, 0.101)]
    assert answers == ["yes", "yes", "no"]


def test_both_ends_of_a_range_must_match():
    for stated, answer in (([-10, 20], "yes"), ([0, 20], "no"), ([-10, 30], "no")):
        assert in_print.follows(claim("range", stated=stated), with_ridge(0.12, 0.09)) == answer


def test_what_is_not_printed_cannot_be_told():
    assert in_print.follows(claim("average", "bayes1 < ridge: new_cost1"), FLAT) == "cannot tell"
