"""Each label, on a study where it is the right one by construction."""

import numpy as np
import pytest
from pytest import approx

from baskin77.findings import labels
from baskin77.findings.claims import ledger
from baskin77.study.design import CELLS, METHODS
from tests.planted import PRINTED, READINGS, T, by_population, claim, study


def tables(ridge, metric="i1"):
    """Every cell is 1 but ridge's, which is a number or broadcasts to population and size."""
    cells = np.ones(PRINTED.shape)
    cells[..., CELLS.index(("ridge", metric))] = np.broadcast_to(ridge, (15, 4))[:, :3]
    return cells


def judged(stated, corrected, his=1.2, error=0.001, without=None, printed=None, metric="i1"):
    """His tables and program give ridge `his`; with the defect `bug` off, it gets `without`."""
    values = (corrected if isinstance(corrected, dict) else {"ridge": corrected}).copy()
    values["ridge as programmed"] = his
    off = {"other": tables(his, metric), "bug": tables(his if without is None else without, metric)}
    transcribed, amended = (tables(v, metric) for v in printed or (his, his))
    return labels.judge(stated, labels.Evidence(transcribed, amended, study(values, error), off))


TWENTY = claim("percent", stated=20)


@pytest.mark.parametrize(
    ("corrected", "options", "label", "defect"),
    [
        (1.2, {}, "holds", ""),
        (1.14, {"without": 1.14}, "holds", ""),
        (1.29, {}, "holds", ""),
        (1.13, {}, "different size", ""),
        (1.31, {"without": 1.31}, "different size", "bug"),  # the defect hid part of the effect
        (1.02, {"without": 1.12}, "different size", ""),  # under half of the change
        (1.02, {"without": 1.10}, "artefact", "bug"),
        (0.9, {"without": 0.9}, "artefact", "bug"),
        (0.9, {}, "reversed", ""),
        ({"ridge": 1.2, READINGS[3]: 0.9}, {}, "depends on reading", ""),
        ({"ridge": 1.2, READINGS[3]: 1.05}, {}, "depends on reading", ""),
        ({"ridge": 0.9, READINGS[3]: 1.05}, {"without": 0.9}, "artefact", "bug"),  # 20% it is not
        ({"ridge": 1.02, READINGS[3]: 1.5}, {"without": 1.02}, "different size", "bug"),
        ({"ridge": 0.99, READINGS[3]: 1.13}, {"error": 0.002}, "depends on reading", ""),
        (1.2, {"error": 0.15}, "undecided", ""),
        (1.2, {"error": 0.04}, "undecided", ""),  # its direction is sure, but not its size
        (1.19, {"error": 0.04, "without": 1.19}, "undecided", ""),  # too small a change to blame
        (1.2, {"printed": (1.1, 1.1)}, "misreported", ""),
        (1.2, {"printed": (1.1, 1.2)}, "holds", ""),  # a slip in a table is not his error
        (1.2, {"printed": (1.2, 1.1)}, "holds", ""),
    ],
)
def test_a_stated_percentage(corrected, options, label, defect):
    row, _ = judged(TWENTY, corrected, **options)
    assert (row.label, row.defect, row.misworded) == (label, defect, False)


def test_a_defect_that_hid_a_little_is_no_artefact():
    two = claim("percent", stated=2)
    found = judged(two, {"ridge": 1.05, READINGS[1]: 1.0325}, 1.024, 1e-5, without=1.05)[0]
    assert found[-2:] == ("bug", "different size")
    found = judged(
        claim("percent", stated=20),
        {"ridge": 1.02, READINGS[1]: 1.31},
        1.304,
        1e-5,
        1.02,
        (1.2, 1.2),
    )
    assert found[0][-2:] == ("bug", "different size")


def test_a_small_percentage_may_be_out_by_a_point():
    small = claim("percent", stated=1)
    found = [judged(small, c, 1.01, 1e-5)[0].label for c in (1.001, 1.019, 1.021)]
    assert found == ["holds", "holds", "different size"]
    assert judged(claim("percent", stated=30, within=[20, 40]), 1.55)[0].label == "holds"


def test_the_four_figures():
    values = {"ridge": 1.1, READINGS[2]: 1.25, READINGS[4]: 1.05}
    row, (figure,) = judged(TWENTY, values, 1.21, 1e-4, printed=(1.5, 1.2))
    ends = 5 - 0.01 * T, 25 + 0.01 * T
    assert figure == approx(("test", "mean", 20, 20, 21, 10, 5, 25, *ends), abs=1e-4)
    assert row[:9] == (
        "test",
        "Topic",
        False,
        "Results",
        "68-90",
        "9a 9b 9c",
        "Text",
        "percent",
        True,
    )
    assert (row.follows, row.direction, row.size) == ("yes", "yes", "depends on reading")


def test_a_percentage_on_another_base_is_misworded():
    for stated in (17, 120):
        row, _ = judged(claim("percent", stated=stated), 1.2)
        assert (row.label, row.misworded) == ("misreported", True)


def test_a_claim_on_aliased_cells_names_the_alias():
    aliased = claim("percent", "ridge > bayes2: i2", stated=200)
    row, _ = judged(aliased, 1.08, 2.0, metric="i2")
    assert (row.label, row.defect, row.follows) == ("artefact", "bayes2-alias", "no")
    assert judged(aliased, 3.0, 3.0, metric="i2")[0].label == "holds"
    mixed = claim("percent", "ridge > bayes1,bayes2: i2", stated=20)
    assert judged(mixed, 1.02, metric="i2")[0][-2:] == ("", "different size")


FALLING, ONE_BEHIND = np.array([1.3, 1.2, 1.1, 1]), by_population(0.9, 1.2)


@pytest.mark.parametrize(
    ("kind", "corrected", "error", "label"),
    [
        ("average", 1.1, 0.01, "holds"),
        ("average", np.array([1.1, 1.1, 0.9, 1]), 0.01, "reversed"),
        ("average", 1.1, 0.1, "undecided"),
        ("every", 1.1, 0.01, "holds"),
        ("every", ONE_BEHIND, 0.01, "reversed"),
        ("every", ONE_BEHIND, 0.0295, "undecided"),  # 3.4 errors, as one in 45 may be by chance
        ("every", ONE_BEHIND, 0.028, "reversed"),
        ("sometimes", 2.1 - ONE_BEHIND, 0.01, "holds"),
        ("sometimes", 0.9, 0.01, "reversed"),
        ("shrinks", FALLING, 0.01, "holds"),
        ("shrinks", FALLING[::-1], 0.01, "reversed"),
        ("shrinks", np.array([1.3, 1.4, 1.1, 1]), 0.01, "depends on reading"),
    ],
)
def test_a_claim_with_no_percentage(kind, corrected, error, label):
    row, (figure,) = judged(claim(kind, scope=["25", "50", "100"]), corrected, FALLING, error)
    assert (row.label, row.size) == (label, "") and np.isnan(figure.stated)


def test_closeness_can_fail_but_is_no_artefact():
    close = claim("close", stated=5)
    assert judged(close, 1.03, 1.04)[0].label == "holds"
    assert judged(close, 1.2, 1.04, without=1.2)[0][-2:] == ("bug", "reversed")


@pytest.mark.parametrize(
    ("stated", "least", "label"),
    [
        (-10, 0.9, "holds"),
        (-10, 0.5, "different size"),
        (-10, 1.1, "artefact"),
        (0, 0.995, "holds"),
        (0, 0.9, "different size"),
    ],
)
def test_an_extreme(stated, least, label):
    his, corrected = by_population(1 + stated / 100, 1.2), by_population(least, 1.2)
    row, figures = judged(claim("range", stated=[stated, 20]), corrected, his, without=corrected)
    assert row.label == label and row.direction == ("no" if least > 1 else "yes")
    assert [figure.corrected for figure in figures] == approx([100 * (least - 1), 20])


def test_an_expectation_that_he_saw_fail_is_not_misreported():
    assert judged(claim("average"), 0.9, 0.9)[0].label == "misreported"
    assert judged(claim("average", asserted=False), 0.9, 0.9)[0].label == "reversed"


def test_what_is_true_by_construction_holds_however_noisy():
    row, (figure,) = judged(claim("every", by_construction=True), 1.0, error=0.1)
    assert (row.label, figure.low) == ("holds", 0) and figure.high > 10


def test_a_sentence_with_two_readings_is_judged_on_both():
    (every,) = (each for each in ledger() if each.id == "i1-every")
    assert judged(every, ONE_BEHIND + 0.05, ONE_BEHIND)[0].label == "depends on reading"
    assert judged(every, 0.9, ONE_BEHIND)[0].label == "reversed"
    assert judged(every, 1.2, 0.9)[0].label == "misreported"
    assert judged(every, 1.2)[0].label == "holds"
    assert judged(every, 1.2, ONE_BEHIND, error=0.2)[0].label == "depends on reading"
    assert judged(every, 1.2, error=0.2)[0].label == "undecided"


def test_a_claim_fails_if_some_part_does_under_each_summary():
    """The mean refutes it at one size, and the median at another."""
    low_mean, low_median = by_population(0.1, 0.1, 1.02), by_population(3, 3, 0.98)
    corrected = np.hstack([low_mean, low_median, low_mean, low_mean])
    row, _ = judged(claim("average", scope=["25", "50"]), corrected)
    assert (row.label, row.by_mean) == ("reversed", "no")
    row, _ = judged(claim("average", scope=["50"]), corrected)
    assert (row.label, row.by_mean) == ("depends on reading", "yes")


def test_each_comparison_of_a_claim_is_listed():
    lower = claim("average", f"ridge < {','.join(METHODS[2:])}: mse", scope=["H"])
    rows = [row for row, _ in labels.parts(lower, study({"ridge": 0.9, "bayes2": 0.8}))]
    assert rows == [
        ("test", "ridge", "bayes1", "mse", "H", False, "yes", "yes"),
        ("test", "ridge", "bayes2", "mse", "H", False, "no", "no"),
    ]
    assert next(labels.parts(TWENTY, study()))[0].higher
    assert not list(labels.parts(claim("every"), study()))
