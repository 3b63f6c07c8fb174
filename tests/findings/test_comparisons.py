"""The one rule that says whether a method is above another."""

import numpy as np
import pytest

from baskin77.findings.comparisons import conditions, mean_gain, sides, verdict, within
from baskin77.inference.long_run import Estimate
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
        ({"ridge": 0.9, READINGS[5]: 1.0}, 0.01, "depends on reading"),
        ({"ridge": 1.1, "forward n-2": 1.2}, 0.01, "depends on reading"),
        # The mean decides, whatever the median says, and even if one population carries it.
        ({"ridge": by_population(0.1, 0.1, 1.05)}, 0.001, "no"),
        ({"ridge": by_population(2, 0.99)}, 0.001, "yes"),
    ],
)
def test_a_verdict_is_the_means_under_every_reading(values, error, answer):
    def asked(metric):
        lead = Estimate.of(mean_gain(study(values, error), "ridge", "forward", metric))
        return verdict(sides(lead.low, lead.high))

    assert asked("i1") == answer
    assert asked("mse") == {"yes": "no", "no": "yes"}.get(answer, answer)


def test_a_scope_names_its_conditions():
    numbers = np.arange(60).reshape(15, 4)
    assert within(numbers, "50 H").tolist() == [[45], [49], [53], [57]]
    assert within(numbers, "M3").tolist() == [[28, 29, 30]]
    assert (within(numbers, "") == numbers[:, :3]).all()


@pytest.mark.parametrize("term", ["1000", "25 X", "h", "25 50", "L M"])
def test_a_mistyped_scope_is_an_error(term):
    with pytest.raises(ValueError, match="scope"):
        conditions(term)
