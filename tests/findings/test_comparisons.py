"""The one rule that says whether a method is above another."""

import numpy as np
import pytest
from pytest import approx

from baskin77.findings.comparisons import conditions, summarised, verdict, within
from tests.planted import READINGS, T, by_population, study


@pytest.mark.parametrize(
    ("values", "error", "answer"),
    [
        ({"ridge": 1.1}, 0.01, "yes"),
        ({"ridge": 0.9}, 0.01, "no"),
        ({"ridge": 1.1}, 0.0999 / T, "yes"),
        ({"ridge": 1.1}, 0.1001 / T, "undecided"),
        ({"ridge": 0.9}, 0.1001 / T, "undecided"),
        ({"ridge": 1.1, READINGS[5]: 0.9}, 0.01, "depends on reading"),
        ({"ridge": 1.1, READINGS[5]: 1.0}, 0.01, "undecided"),
        ({"ridge": 0.9, READINGS[5]: 1.0}, 0.01, "undecided"),
        ({"ridge": 1.1, "forward n-2": 1.2}, 0.01, "depends on reading"),
        # The mean says one thing and the median another; or one population carries the mean.
        ({"ridge": by_population(0.1, 0.1, 1.05)}, 0.001, "depends on reading"),
        ({"ridge": by_population(2, 0.5, 1.02)}, 0.001, "depends on reading"),
    ],
)
def test_a_verdict_must_hold_under_every_reading_and_summary(values, error, answer):
    planted = study(values, error)
    assert verdict(planted.above("ridge", "forward", "i1", "50")) == answer
    opposite = {"yes": "no", "no": "yes"}.get(answer, answer)
    assert verdict(planted.above("forward", "ridge", "i1", "50")) == opposite


def test_each_summary_keeps_its_place_whatever_the_scope():
    planted = study({"ridge": by_population(*[1] * 11, 0.9, 0.9, 3, 0.9)}, 0.001)
    sides = planted.above("ridge", "bayes1", "i1", "H")[0, 0]
    assert sides.tolist() == [1, -1, 1, *[1] * 13, -1, 1]  # the median, and without H3
    assert (planted.above("ridge", "bayes1", "i1", "H3") == 1).all()


def test_a_ratio_has_one_base_however_the_question_is_put():
    planted = study({"ridge": by_population(*[0.5] * 3, 1.2)})  # on its own base, ridge is behind
    assert verdict(planted.above("forward", "ridge", "i1", "25")) == "no"


@pytest.mark.parametrize("count", [1, 2, 4, 15])
def test_the_summaries(count):
    a, b = np.random.default_rng(0).uniform(1, 2, (2, 5, count, 3))
    gaps = (a - b).mean(axis=2)
    expected = [gaps.mean(axis=1), np.median(gaps, axis=1), (100 * (a - b) / b).mean(axis=(1, 2))]
    expected += [np.delete(gaps, i, axis=1).mean(axis=1) for i in range(count) if count > 1]
    assert summarised(a, b) == approx(np.transpose(expected))


def test_a_scope_names_its_conditions():
    numbers = np.arange(60).reshape(15, 4)
    assert within(numbers, "50 H").tolist() == [[45], [49], [53], [57]]
    assert within(numbers, "M3").tolist() == [[28, 29, 30]]
    assert (within(numbers, "") == numbers[:, :3]).all()


@pytest.mark.parametrize("term", ["1000", "25 X", "h", "25 50", "L M"])
def test_a_mistyped_scope_is_an_error(term):
    with pytest.raises(ValueError, match="scope"):
        conditions(term)
