"""The worked examples. His printed numbers are the known answers."""

import numpy as np
import pandas as pd
from pytest import approx

from baskin77.findings import examples
from baskin77.selection.estimates import composite_correlation

ROWS = pd.DataFrame(examples.worked_examples())


def test_all_agree_but_those_with_a_cause():
    wrong = ROWS[~ROWS["agrees"]]
    assert wrong["printed"].tolist() == [
        *(".085", "2.2", ".55"),
        *("10.07", ".84"),
        *("2.76", "4.01", "10.07", "1"),
    ]
    assert ((ROWS["note"] != "") == ~ROWS["agrees"]).all() and ROWS["example"].nunique() == 6
    # From his own products; from the root of 10; and from his sums of squares, the right way round
    by_hand = [0.0641, 2 / 3 * 10**0.5, 10**0.5 / 6, 0.85, 2.41 + 1.59, 1.16 + 1.59, 2]
    assert wrong["computed"].iloc[[0, 1, 2, 4, 5, 6, 8]].tolist() == approx(by_hand, rel=0.005)
    y = np.array(examples.source("appendix_b")["y"])
    y[1] = -1.4
    assert wrong["computed"].iloc[7] == approx(16 * y.var() - 10.07, abs=0.01)


def test_no_more_is_allowed_than_rounding_explains():
    allowed = ROWS.set_index("quantity")["allowed"]
    named = ["Likelihood, P = 0.01", "Their sum", "Ridge weight at k = .25, 1", "Loss, both"]
    assert allowed[named].tolist() == approx([0.00005, 0.00025, 0.0105, 0.1])
    assert allowed["The eigenvalues' mean, low"] == approx(0.005 + 3 * 0.01 / 120**0.5)


def test_lord_and_novicks_cross_validation_comes_out():
    """Their SDs have one decimal, which can move a raw weight by about .005."""
    table = examples.source("lord_novick")
    halves = np.tril(table["correlations"], -1), np.triu(table["correlations"], 1)
    years = [
        (np.eye(5) + half + half.T) * np.outer(sds, sds)
        for half, sds in zip(halves, table["sds"], strict=True)
    ]
    for names, equations in table["equations"].items():
        kept = [*map(table["variables"].index, names.split()), 4]
        for year, printed in enumerate(equations):
            own, other = (years[at][np.ix_(kept, kept)] for at in (year, 1 - year))
            weights = np.linalg.solve(own[:-1, :-1], own[-1, :-1])
            *his_weights, r, validated = map(float, printed.split())
            assert weights == approx(his_weights, abs=0.005)
            found = [composite_correlation(weights, sample) for sample in (own, other)]
            assert found == approx([r, validated], abs=0.001)


def test_which_readings_drop_5_and_7():
    found = {(row.threshold_at, row.drops, row.passes) for row in examples.readings()}
    assert found == {
        ("any", "4 5 7", False),
        ("zero", "5 7", True),
        ("one", "4 5 7", False),
        ("all", "5 7", True),
    }
