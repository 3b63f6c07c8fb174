"""Each label, on a study that is planted to deserve it."""

import numpy as np
import pytest
from pytest import approx

from baskin77.findings import claim_numbers, labels
from baskin77.findings.in_print import as_scores
from baskin77.study.design import CELLS
from tests.planted import PRINTED, READINGS, T, by_population, claim, study, table

AVERAGE = claim("average", scope=["25", "100"])
PERCENT = claim("percent", stated=20)


def tables(ridge):
    """Every other method scores 1."""
    cells = np.ones(PRINTED.shape)
    cells[..., [method == "ridge" for method, _ in CELLS]] = np.expand_dims(ridge, -1)
    return cells


def trial(asked, corrected, error=0.001, **ridge):
    """`ridge` has its scores elsewhere: printed, amended, programmed, or with one defect off."""
    ridge = {"printed": 1.2, "amended": 1.2, "programmed": 1.2, "mended": 1.2} | ridge
    evidence = labels.Evidence(
        transcribed=tables(ridge["printed"]),
        amended=tables(ridge["amended"]),
        programmed=as_scores(tables(ridge["programmed"])),
        corrected=study(corrected if isinstance(corrected, dict) else {"ridge": corrected}, error),
        without={"idle": tables(ridge["programmed"]), "culprit": tables(ridge["mended"])},
    )
    return labels.Trial(asked, evidence)


@pytest.mark.parametrize(
    ("asked", "corrected", "others", "label", "defect"),
    [
        (AVERAGE, 1.01, {"mended": 1}, "holds", ""),
        (AVERAGE, by_population(3, 0.9), {}, "holds", ""),
        (AVERAGE, 0.9, {}, "reversed", ""),
        (AVERAGE, [1.2, 1.2, 0.9], {}, "reversed", ""),
        (AVERAGE, [1.2, 0.9, 1.2], {}, "holds", ""),
        (AVERAGE, 0.9, {"mended": 1.04}, "artefact", "culprit"),
        (AVERAGE, 0.9, {"mended": 1.06}, "reversed", ""),
        (AVERAGE, 0.9, {"programmed": 0.99, "mended": 0.9}, "reversed", ""),  # his luck, no defect
        (AVERAGE, 1.0, {}, "undecided", ""),
        (AVERAGE, {"ridge": 0.9, READINGS[7]: 1.1}, {}, "depends on reading", ""),
        (AVERAGE, {"ridge": 1.1, "forward n-2": 1.1}, {}, "depends on reading", ""),
        # Each reading fails somewhere, though no case fails under them all.
        (AVERAGE, {"ridge": [0.9, 1, 1.1], READINGS[7]: [1.1, 1, 0.9]}, {}, "reversed", ""),
        (AVERAGE, 1.2, {"printed": 0.9, "amended": 0.9}, "misreported", ""),
        (AVERAGE, 1.2, {"printed": 0.9}, "holds", ""),
        (AVERAGE, 1.2, {"amended": 0.9}, "holds", ""),
        (claim("average", asserted=False), 0.9, {"printed": 0.9}, "not asserted", ""),
        (claim("every", by_construction=True), 1.0, {}, "holds", ""),
        (PERCENT, 1.29, {}, "holds", ""),
        (PERCENT, 1.31, {}, "different size", ""),
        (PERCENT, 1.14, {}, "holds", ""),
        (PERCENT, 1.13, {"mended": 1.13}, "different size", "culprit"),
        (PERCENT, {"ridge": 1.5, READINGS[7]: 1.2}, {}, "holds", ""),
        (PERCENT, 1.2, {"error": 0.08}, "holds", ""),  # doubt about its size blocks nothing
        (PERCENT, 1.0, {"mended": 1.0}, "artefact", "culprit"),  # his 20% is gone
        (PERCENT, 1.0, {"mended": 1.0, "error": 0.08}, "undecided", "culprit"),
        (claim("percent", stated=1), 1.019, {"printed": 1.01}, "holds", ""),
        (claim("percent", stated=1), 1.021, {"printed": 1.01}, "different size", ""),
        (claim("percent", stated=20, within=[19, 40]), 1.59, {}, "holds", ""),
        (claim("range", stated=[20, 20]), by_population(1.5, 1.2), {}, "different size", ""),
    ],
)
def test_the_label(asked, corrected, others, label, defect):
    row = labels.judge(trial(asked, corrected, **others))
    assert (row.label, row.defect) == (label, defect)


def test_the_defect_is_the_one_behind_most_failing_cases():
    three = claim("average", scope=["25", "50", "100"])
    evidence = trial(three, 0.9, mended=[1.2, 0.9, 0.9]).evidence
    evidence.without["idle"] = tables([0.5, 1.2, 1.2])
    assert labels.Trial(three, evidence).defect() == "culprit"


@pytest.mark.parametrize(
    ("asked", "corrected", "others", "borderline"),
    [
        (AVERAGE, 1 + 0.01 * (T + 0.8), {}, False),
        (AVERAGE, 1 + 0.01 * (T + 0.7), {}, True),
        (AVERAGE, 1 + 0.01 * (T - 0.7), {}, True),
        (AVERAGE, 1 + 0.01 * (T - 0.8), {}, False),
        (AVERAGE, 0.9, {"mended": 1.04}, True),
        (AVERAGE, 0.9, {"mended": 1.03}, False),
        (PERCENT, 1.286, {}, True),
        (PERCENT, 1.284, {}, False),
        (PERCENT, 1.2, {"printed": 1.2095, "amended": 2}, True),
    ],
)
def test_a_label_near_a_threshold_is_borderline(asked, corrected, others, borderline):
    assert labels.judge(trial(asked, corrected, 0.01, **others)).borderline == borderline


@pytest.mark.parametrize("asked", [AVERAGE, claim("percent", stated=0.5)])
def test_an_undecided_claim_says_why(asked):
    doubts = [labels.judge(trial(asked, 1.0, error)).doubt for error in (0.009, 0.011)]
    assert doubts == ["too small to matter", "too poorly known"]
    assert labels.judge(trial(asked, 1.2)).doubt == ""


def test_the_kindest_and_harshest_readings_are_told_apart():
    row = labels.judge(trial(PERCENT, {"ridge": 1.0, READINGS[2]: 1.2}))
    assert (row.kindest, row.harshest) == ("yes", "undecided")
    assert row.direction == row.size == "depends on reading"


def test_a_percentage_on_the_other_base_is_misworded():
    rows = [labels.judge(trial(claim("percent", stated=s), 1.2)) for s in (20, 16.7, 120, 50)]
    assert [row.misworded for row in rows] == [False, True, True, False]
    assert [row.follows for row in rows] == ["yes", "no", "no", "no"]


def test_a_claims_numbers():
    corrected = {"ridge": [1.1, 1, 0.9], READINGS[3]: [1.3, 1, 0.8]}
    tried = trial(AVERAGE, corrected, 0.01, printed=9, amended=1.4, programmed=1.5)
    (figure,) = claim_numbers.figures(tried)
    half = 0.01 * T
    assert figure[3:] == approx((0.4, 0.5, -0.1, -0.2, -0.1, -0.2 - half, -0.1 + half))
    parts = table(claim_numbers.parts(tried), "scope")
    assert parts.loc["25"].tolist()[4:] == approx(
        [True, 0.4, 0.1, 0.1 - half, 0.1 + half, 0.1, 0.3, 0.1 - half, 0.3 + half, "yes"]
    )
    assert parts.loc["100", "verdict"] == "no"
    (figure,) = claim_numbers.figures(trial(PERCENT, 1.3, 0.01))
    assert (figure.stated, figure.corrected, figure.high) == approx((20, 30, 30 + T), abs=0.05)
