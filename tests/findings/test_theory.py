"""The trials of his statements of theory."""

import numpy as np
from pytest import approx
from scipy import stats

import baskin77
from baskin77.findings import theory
from baskin77.findings.claims import ledger
from baskin77.findings.examples import gorman_toman
from baskin77.inference.prior import leaked_rho2
from baskin77.study.bands import EIGENVALUES
from baskin77.study.population import bordered
from tests import reference
from tests.planted import PRINTED


def test_forward_is_best_for_uncorrelated_predictors_but_not_for_a_suppressed_pair():
    assert theory.forward_is_best(bordered(np.eye(3), np.array([0.1, 0.5, 0.3])))[0] == [True]
    predictors = np.array([[1, 0.9, 0], [0.9, 1, 0], [0, 0, 1]])
    holds, figures = theory.forward_is_best(bordered(predictors, np.array([0.15, -0.15, 0.3])))
    assert holds == [False] and figures == approx({"size": 2, "forward": 0.1125, "best": 0.45})


def test_what_forward_leaves_out_is_significant_only_if_something_hides_there():
    hidden = np.eye(11)
    hidden[0, 1] = hidden[1, 0] = 0.99
    hidden[10, :2] = hidden[:2, 10] = 0.068, -0.068
    assert theory.stopping_leaves_nothing(np.array([hidden]), 1)[0] == [True, False]
    assert theory.stopping_leaves_nothing(np.array([np.eye(11)]), 1, n=1000)[0] == [True, True]

    def p_value(rows):
        x, y = rows[:, :10], rows[:, 10]
        kept, full = reference.forward(x, y), reference.rss(x, y, range(10))
        left = 10 - len(kept)
        return stats.f.sf((reference.rss(x, y, kept) - full) / left / (full / 14), left, 14)

    hidden[10, :2] = hidden[:2, 10] = 0.055, -0.055
    seen = []  # a user's method is shown the same samples
    spy = {"spy": lambda x, y: seen.append(p_value(np.c_[x, y])) or np.zeros(10)}
    baskin77.simulate(hidden, n=25, seed=1, method="spy", extra_methods=spy)
    share = theory.stopping_leaves_nothing(np.array([hidden]), 1)[1]["share"]
    assert 0.1 < share == approx(np.mean(np.less(seen, 0.05)))


def test_the_figures_of_the_other_trials():
    assert theory.no_high_validities_with_low() == ([True], approx({"rho2": 4.624 / 3.97}))
    holds, figures = theory.no_low_validities_with_high()
    assert holds == [False] and figures["rho2"] == approx(10 * (1.77 / 9) ** 2 / 7.25)
    r = gorman_toman()
    ends = (np.linalg.solve(r[:10, :10] + k * np.eye(10), r[10, :10]) for k in (0, 1))
    holds, figures = theory.ridge_is_shorter()
    assert holds == [True] and list(figures.values()) == approx([*map(np.linalg.norm, ends)])


def test_ridges_error_is_variance_plus_bias():
    r = np.diag(EIGENVALUES["L"])
    weights = np.eye(10)[0] * np.sqrt(0.9 / r[0, 0])

    def error(k):
        shrink = np.linalg.solve(r + k * np.eye(10), r)
        variance = 0.1 / 100 * np.trace(shrink @ np.linalg.inv(r) @ shrink)
        return variance + np.sum((shrink @ weights - weights) ** 2)

    holds, figures = theory.ridge_has_less_error()
    assert holds == [False]
    assert [figures[name] for name in ("start", "least", "end")] == approx(
        [*map(error, (0, 0.1, 1))]
    )


def test_populations_are_untypical_only_if_one_is_beyond_any_reliability():
    assert theory.populations_are_typical(np.array([0.3, 0.7, 0.95]))[0] == [True]
    holds, figures = theory.populations_are_typical(np.array([0.65, 0.7, 0.96]))
    assert holds == [False]
    assert figures == approx({"most": 0.96, "beyond": 1, "strong": 2, "real": 0.6062**2})


def test_a_counterexample_refutes_and_two_readings_may_differ():
    rows = {c.id: theory.judge(c, leaked_rho2(PRINTED), 1)[0] for c in ledger() if c.check}
    names = "theory-shorter", "theory-not-significant", "theory-smaller-error"
    assert [(rows[name].kindest, rows[name].harshest, rows[name].label) for name in names] == [
        ("yes", "yes", "holds"),
        ("yes", "no", "depends on reading"),
        ("no", "no", "refuted"),
    ]
