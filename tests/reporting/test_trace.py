"""What `run --trace` prints, for a planted sample."""

import pandas as pd

from baskin77.programs.trace import K_CAP, Drop, Trace
from baskin77.reporting.trace import describe
from tests.reporting.test_evidence import words

SCORES = dict.fromkeys(["rss", "adj_r2", "mse", "cost1", "cost2", "w2", "d2"], 0.5)
FIT = SCORES | {"predictors": 1, "subset": "x2", "x2": 0.25}
FITS = dict.fromkeys(["full", "ridge", "bayes1", "bayes2"], FIT)


def told(k=0.1, dropped=()):
    trace = Trace(
        program="legacy",
        population="M1",
        n=25,
        sample=3,
        seed=0.5,
        data=pd.DataFrame({"x2": [1, 2, 3], "y": [6, 4, 2]}),
        fits=pd.DataFrame(FITS | {"forward": FIT | {"predictors": 0, "subset": ""}}).T,
        ridge_trace=pd.DataFrame({"x2": [0.25]}, [0.1]),
        dropped=dropped,
        k=k,
        statuses=("it rained",),
    )
    return words(describe(trace))


def test_each_stage_in_turn():
    lines = told()
    assert lines[:14] == [
        "Sample 3 of population M1, N = 25, seed 0.5, from the Fortran",
        "In this sample it rained.",
        "Draw the sample (MAIN 0078-0102)",
        *("x2 y", "mean 2.000 4.000", "s.d. 1.000 2.000", "r with y -1.000 1.000"),
        "Least squares on all ten predictors (MAIN 0103-0110)",
        *("x2", "weight 0.250", "residual sum of squares 0.5000"),
        "Forward selection (MAIN 0111-0119)",
        *("Keeps 0 of 10: none", "residual sum of squares 0.5000"),
    ]
    assert lines.count("Keeps 1 of 10: x2") == 3 and "k = 0.1 0.250" in lines
    assert [line for line in lines if "alias" in line] == [lines[-5]]
    assert lines[-5].startswith("M.S.E. of the weights 0.5000 MESS 0014, overwritten by D²")


def test_what_ridge_does():
    lines = told()
    assert lines.count("k = 0.1 (0208)") == lines.count("No predictor is dropped.") == 1
    drops = Drop("x1", "small", "0160", 0.2, 0.04), Drop("x3", "sign", "0165", 0.3, -0.1)
    assert set(told(K_CAP, drops)) - set(lines) == {
        "x1 is dropped: at k = 0.2 its weight, 0.04000, is less than .05 in size (0160).",
        "x3 is dropped: at k = 0.3 its weight, -0.10000, has changed sign since k = 0 (0165).",
        "k = 0.15, the program's upper limit (0211)",
    }
