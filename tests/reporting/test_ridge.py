"""The sentences and tables on ridge, for planted findings."""

import numpy as np
import pytest

from baskin77.reporting import evidence, ridge
from tests.planted import READINGS, by_population
from tests.reporting.test_summary import RHO2, planted

ELSEWHERE = "Elsewhere the answer depends on how his rule is read, or is too close."


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ({"ridge": 1.1}, "best at N = 25, 50 and 100 on all three measures"),
        (
            {"ridge": [0.9, 1, 1.1]},
            "best at N = 100 on all three measures, but beaten at N = 25 on all three measures",
        ),
        (
            {("ridge", "i2"): [1, 0.9, 0.9], ("ridge", "mse"): [1, 1, 0.9]},
            "beaten at N = 50 in error validity and at N = 100 in error validity and error in the "
            "weights",
        ),
        ({"ridge": 1.1, READINGS[4]: 0.9}, "neither best nor beaten"),
    ],
)
def test_where_ridge_stands(values, words):
    headline, text = ridge.standing(planted(values))
    assert headline == f"Corrected, ridge is on average {words}."
    assert (ELSEWHERE in text) == (values != {"ridge": 1.1})


def test_the_populations_in_which_it_wins_and_loses():
    both = by_population(1.1, 0.9, 1.1, 1.1, 1) ** [-1, -1, 1]
    values = {"ridge": both, ("ridge", "i2"): by_population(1.1, 0.9, 1.1, 0.9, 1)}
    _, text = ridge.standing(planted(values | {("ridge", "mse"): 1}))
    assert (
        "At N = 100, in both validities, by population, it is best in L1 and L3, and beaten in L2."
        in text
    )
    assert ridge.standing(planted())[1] == ELSEWHERE


def test_the_signal_is_named_only_if_every_reading_shows_it():
    signal = np.outer(RHO2 / (1 - RHO2), [25, 50, 100]) / 1000
    falls = "The stronger the predictors and the larger N, the smaller its lead tends to be."
    assert falls in ridge.standing(planted({"ridge": 1 - signal}))[1]
    assert falls not in ridge.standing(planted({"ridge": 1 - signal, READINGS[2]: 1 + signal}))[1]


@pytest.mark.parametrize(
    ("values", "words"),
    [
        (
            {"no dropping": [1.1, 1.1, 0.9], "ridge": [1.2, 1, 0.8]},
            "shrinking the weights helps at N = 25 and 50; his rule for dropping predictors hurts "
            "at N = 50 and 100",
        ),
        ({"ridge": 0.9, READINGS[3]: 1}, "neither step has a clear effect"),
        ({("no dropping", "i1"): 1.1}, "neither step has a clear effect"),
    ],
)
def test_what_each_step_does(values, words):
    assert ridge.causes(planted(values))[0] == f"In both validities, {words}."


@pytest.mark.parametrize(
    ("score", "words"),
    [([0.9, 1.1, 1], "best at N = 50 on all three measures"), (0.9, "nowhere clearly best")],
)
def test_the_result_kindest_to_him(score, words):
    headline, _ = ridge.kindest(planted({"raw trace": score}))
    assert headline == (
        "Kindest to him: mend its shrinking but keep his program's own way of dropping "
        f"predictors, and ridge is {words}."
    )


@pytest.mark.parametrize(("half_zero", "verb"), [(1.049, "goes"), (1.051, "stays")])
def test_our_extension(half_zero, verb):
    found = planted({"ridge_gcv": 1.1, "lasso": [1, 1, 1.2]}, {"ridge_gcv": half_zero})
    assert ridge.extension(found) == (
        "Our extension: on average, ordinary ridge, which selects nothing, beats his methods and "
        "the lasso at N = 25 and 50 in weight validity and error validity.",
        f"With half of the true weights set to zero, most of that lead {verb}.",
    )


def test_an_extension_that_finds_nothing():
    assert ridge.extension(planted({"ridge_gcv": 0.9})) == (
        "Our extension: ordinary ridge is nowhere clearly the best method.",
        "",
    )


def test_each_table_has_its_own_numbers():
    values = {"ridge": [1.1, 0.8, 1], READINGS[1]: [1.3, 0.9, 1.1], ("full", "i2"): 1.4}
    values |= {("full", "predictors"): [9, 8, 7], ("lasso", "i1"): 1.5}
    grids = list(ridge.grids(planted(values, {"lasso": 0.9})))
    leads, i1, _, mse, populations, fits, his, half_zero = grids
    sizes = ["N = 25", "N = 50", "N = 100"]

    assert leads.notes == ["Above zero, ridge is better."] and "closest rival" in leads.title
    assert leads.rows[0] == ["Measure", "N", "His tables", "Corrected, by reading", "Ridge leads"]
    assert leads.rows[4:7] == [
        ["Error validity", "25", "+.05", "+.10 to +.30", "yes"],
        ["Error validity", "50", "+.02", "-.20 to -.10", "no"],
        ["Error validity", "100", "+.01", ".00 to +.10", "depends on reading"],
    ]
    assert mse.title == "Ridge's lead in error in the weights, with its 95% interval"
    assert i1.rows[0] == ["Reading", *sizes, "His example"] and i1.rows[1][-1] == "differs"
    assert i1.rows[2][:2] + i1.rows[2][4:] == [READINGS[1], "+.30 (+.30, +.30)", "matches"]
    assert "a weight under .05 drops a predictor" in i1.notes[0]
    assert "The first is his program's." in i1.notes[0]

    assert "lead in error validity over the best other method" in populations.title
    assert populations.rows[1] == [
        "L1",
        ".20",
        "+.10 to +.30, best",
        "-.20 to -.10, beaten",
        ".00 to +.10, open",
    ]
    assert fits.title.startswith("Lead in error validity over the closest")
    assert fits.rows[-1] == ["Full least squares", "9", *["+.40 (+.40, +.40)"] * 3]
    assert fits.rows[2][0] == "Ridge, his milder dropping left in" and "N = 25," in fits.notes[0]

    assert his.title.endswith(
        "lead in weight validity over the best of his four, in his populations"
    )
    assert his.rows[3][0] == "Best subset by Cp"
    assert half_zero.title.endswith("with half of the true weights zero")
    assert [grid.rows[2][:2] for grid in (his, half_zero)] == [
        ["Lasso", "+.20 (+.20, +.20)"],
        ["Lasso", "-.10 (-.10, -.10)"],
    ]


def test_the_page_on_ridge():
    page = evidence.about(planted({"ridge": 1.1}), "ridge")
    assert page.startswith("Corrected, ridge is on average best at") and "\n  At N = 100" in page
    assert "\n\nRidge's mean lead" in page
    assert evidence.about(planted(reproduces="no"), "ridge") == (
        "The tables do not reproduce, so nothing more is inferred from them.\n"
    )
