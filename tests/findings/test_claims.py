"""The figures that each kind of claim takes from tables, against pandas."""

import numpy as np
import pytest
from pytest import approx

import baskin77
from baskin77.findings import claims
from baskin77.findings.claims import ledger
from baskin77.findings.in_print import as_scores
from baskin77.study.design import KEYS
from tests.planted import PRINTED, claim

GRID = baskin77.tables().set_index(KEYS)["value"].unstack(["metric", "method"])
STUDY = as_scores(PRINTED)
LEAD = (100 * (GRID["i1", "ridge"] / GRID["i1", "forward"] - 1)).unstack("n")
GAP = (GRID["i1", "ridge"] - GRID["i1", "forward"]).unstack("n")


@pytest.mark.parametrize(
    ("kind", "scope", "figures"),
    [
        ("percent", ["25"], [LEAD[25].mean()]),
        ("least", ["25", "50"], [LEAD[25].min()]),
        ("greatest", ["100 L", "100 M"], [LEAD[100]["L1":].max()]),
        ("range", ["50"], [LEAD[50].min(), LEAD[50].max()]),
        ("average", ["25", "100"], [GAP[100].mean()]),
        ("every", ["H"], [GAP[:"H4"].min(axis=None)]),
        ("sometimes", ["H"], [GAP[:"H4"].max(axis=None)]),
        ("grows", ["25", "50", "100"], [LEAD[100].mean() - LEAD[25].mean()]),
        ("shrinks", ["25", "50", "100"], [LEAD[25].mean() - LEAD[100].mean()]),
        ("close", [""], [LEAD.mean(axis=None)]),
    ],
)
def test_each_kinds_figure(kind, scope, figures):
    assert claim(kind, scope=scope, stated=5).figures(STUDY) == approx(figures)


def test_an_extreme_must_have_his_sign_and_a_zero_may_be_rounded():
    least, most = LEAD[25].min(), LEAD[25].max()
    for stated, margins in (([-15, 69], [-least, most]), ([0, 69], [least + 1, most])):
        assert claim("range", scope=["25"], stated=stated).margins(STUDY) == approx(margins)


def test_closeness_is_judged_either_way():
    behind = claim("close", "ridge < forward: i1", stated=5)
    assert behind.margins(STUDY) == approx([5 - LEAD.mean(axis=None)])


def test_agreement_is_a_correlation():
    other = 100 * (1 - GRID["mse", "ridge"] / GRID["mse", "forward"])
    expected = np.arcsinh(other).corr(np.arcsinh(LEAD.stack()))
    both = claim("agree", "ridge < forward: mse; ridge > forward: i1")
    assert both.figures(STUDY) == approx([expected])


def test_aliased_cells_stay_out_of_a_pooled_figure():
    def figure(compare):
        return claim("percent", compare, stated=5).figures(STUDY)

    for metric in ("mse", "i2"):
        assert figure(f"ridge > bayes1,bayes2: {metric}") == figure(f"ridge > bayes1: {metric}")
        assert figure(f"bayes2,bayes1 > ridge: {metric}") == figure(f"bayes1 > ridge: {metric}")
    assert figure("ridge > bayes1,bayes2: i1") != figure("ridge > bayes1: i1")
    assert figure("ridge > bayes2: i2") > 100


def test_a_claim_knows_its_tables():
    both = claim("average", "ridge > forward: i2; ridge < forward: mse", scope=["100", "25 H"])
    assert both.tables == ["6a", "6c", "10a", "10c"]


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ('"percent"', '"per cent"', "unknown kind 'per cent'"),
        ("Results", "Result", "unknown section 'Result'"),
        ("100 H", "100 h", "the scope '100 h'"),
        ("ridge >", "rigde >", "unknown method 'rigde'"),
        (": i1", ": i3", "unknown metric 'i3'"),
        ("stated = 5", "", "it needs `stated`"),
        ("stated", "staded", "staded"),
        ('compare = ["ridge > forward: i1"]', "", "it needs `compare`"),
    ],
)
def test_a_mistyped_claim_is_named_with_its_fault(tmp_path, monkeypatch, right, wrong, message):
    entry = """[Fit.mine]
        where = "Results"
        text = "Text"
        kind = "percent"
        compare = ["ridge > forward: i1"]
        scope = ["100 H"]
        stated = 5"""
    (tmp_path / "claims.toml").write_text(entry.replace(right, wrong), "utf-8")
    monkeypatch.setattr(claims, "DATA", tmp_path)
    with pytest.raises(baskin77.InputError, match=f"claim mine: .*{message}"):
        ledger.__wrapped__()


def test_the_ledger_has_one_conclusion_in_each_of_five_topics():
    topics = list(dict.fromkeys(each.topic for each in ledger()))
    assert [each.topic for each in ledger() if each.main] == topics and len(topics) == 5
