"""The figures that each kind of claim takes from tables, against pandas."""

import numpy as np
import pytest
from pytest import approx

import baskin77
from baskin77.findings.claims import ledger
from baskin77.findings.in_print import as_study
from baskin77.study.design import KEYS
from baskin77.study.pages import SECTIONS
from tests.planted import PRINTED, claim

GRID = baskin77.tables().set_index(KEYS)["value"].unstack(["metric", "method"])
STUDY = as_study(PRINTED)
LEAD = (100 * (GRID["i1", "ridge"] / GRID["i1", "forward"] - 1)).unstack("n")
MEANS = GRID["i1"].groupby("n").mean()


@pytest.mark.parametrize(
    ("kind", "scope", "figures"),
    [
        ("percent", ["25"], [LEAD[25].mean()]),
        ("least", ["25", "50"], [LEAD[25].min()]),
        ("greatest", ["100 L", "100 M"], [LEAD[100]["L1":].max()]),
        ("range", ["50"], [LEAD[50].min(), LEAD[50].max()]),
        ("average", ["25", "100"], [100 * (MEANS["ridge"] / MEANS["forward"] - 1)[100]]),
        ("every", ["H"], [LEAD[:"H4"].min(axis=None)]),
        ("sometimes", ["H"], [LEAD[:"H4"].max(axis=None)]),
        ("grows", ["25", "50", "100"], [LEAD.mean().diff().min()]),
        ("shrinks", ["25", "50", "100"], [-LEAD.mean().diff().max()]),
        ("close", [""], [LEAD.abs().mean(axis=None)]),
    ],
)
def test_each_kinds_figure(kind, scope, figures):
    assert claim(kind, scope=scope, stated=5).figures(STUDY) == approx(figures)


def test_the_other_fair_readings_of_a_trend_and_of_closeness():
    steps = -np.diff([LEAD.mean(), LEAD.median()])
    ends = [[steps[0].sum()] * 2, [steps[1].sum()] * 2]
    assert claim("shrinks", scope=["25", "50", "100"]).margins(STUDY) == approx(np.r_[steps, ends])
    gaps = LEAD[25]
    ways = np.array([[gaps.abs().mean()], [gaps.abs().median()], [gaps.mean()]])
    assert claim("close", scope=["25"], stated=5).margins(STUDY) == approx(5 - ways)


def test_agreement_is_a_correlation():
    other = 100 * (1 - GRID["mse", "ridge"] / GRID["mse", "forward"])
    expected = np.arcsinh(other).corr(np.arcsinh(LEAD.stack()))
    both = claim("agree", "ridge < forward: mse; ridge > forward: i1")
    assert both.figures(STUDY) == approx([expected])


def test_aliased_cells_stay_out_of_a_pooled_figure():
    def figure(compare):
        return claim("percent", compare).figures(STUDY)

    for metric in ("mse", "i2"):
        assert figure(f"ridge > bayes1,bayes2: {metric}") == figure(f"ridge > bayes1: {metric}")
        assert figure(f"bayes2,bayes1 > ridge: {metric}") == figure(f"bayes1 > ridge: {metric}")
    assert figure("ridge > bayes1,bayes2: i1") != figure("ridge > bayes1: i1")
    assert figure("ridge > bayes2: i2") > 100


def test_a_claim_knows_its_tables():
    both = claim("average", "ridge > forward: i2; ridge < forward: mse", scope=["100", "25 H"])
    assert both.tables == ["6a", "6c", "10a", "10c"]


@pytest.mark.parametrize("fields", [{"kind": "avarage"}, {"kind": "every", "scope": ["100 h"]}])
def test_a_mistyped_claim_is_an_error(fields):
    with pytest.raises(ValueError):
        claim(**fields)


def test_the_ledger_has_five_conclusions_and_every_claim_a_page():
    claims = ledger()
    assert [c.topic for c in claims if c.main] == list(dict.fromkeys(c.topic for c in claims))
    assert sum(c.main for c in claims) == 5
    assert {section for c in claims for section in c.where.split("; ")} <= set(SECTIONS)
    assert {c.other_reading_of for c in claims} <= {"", *(c.id for c in claims)}
