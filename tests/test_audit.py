"""The audit's verdicts, on tables and replays whose right answers are known."""

import json

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import baskin77
from baskin77.findings.audit import TABLE_NAMES
from baskin77.findings.cell_checks import suspects
from baskin77.findings.claims import Claim, ledger
from baskin77.findings.intervals import estimate
from baskin77.findings.runs import column, widened
from baskin77.findings.summary import ridge_verdict, row, rows
from baskin77.findings.verdicts import PrintedTables, follows, reproduces, survives
from baskin77.study.cells import as_array, cell_keys, rounded
from baskin77.study.design import KEYS, SIZES
from baskin77.study.printed import suspect_cells
from tests.helpers import cli, refusal

PRINTED = as_array(baskin77.tables())
GRID = baskin77.tables().set_index(KEYS)["value"].unstack("method")


def claim(kind, compare="ridge > forward: i1", **fields):
    return Claim("", "test", "", "", kind, [compare], **fields)


def edited(cell, value, cells=PRINTED):
    cells = cells.copy()
    cells.flat[cell_keys().index(cell)] = value
    return cells


def test_percentages_are_what_pandas_gives(audit):
    cells = GRID.xs((25, "cost2"), level=["n", "metric"])
    a, b = cells["bayes2"], cells["forward"]
    expected = [
        1 - (a / b).mean(),
        1 - a.sum() / b.sum(),
        (b / a).mean() - 1,
        b.sum() / a.sum() - 1,
    ]
    readings = rows(audit.claim_readings, claim="cost2-25-forward")
    assert readings["value"].tolist()[:4] == [f"{value:.1%}" for value in expected]
    assert readings["matches"].tolist() == [False, False, True, False, False, False]
    found = row(audit.claims, claim="cost2-25-forward")
    assert (found["follows"], found["misworded"]) == ("no", True)


def test_every_counterexample_is_listed(audit):
    cells = GRID.xs("predictors", level="metric")
    more = cells.rsub(cells["forward"], axis=0).stack()
    listed = rows(audit.counterexamples, claim="size-forward", study="printed")
    assert len(listed) == (more > 0).sum() > 0
    assert "L2, N=50: Forward against Ridge" in set(listed["case"])


def test_rounding_is_allowed_for_and_no_more():
    printed = PrintedTables(edited(("L1", 25, "ridge", "i1"), 0.263))  # forward's value
    assert follows(claim("every", scope=["25 L1"]), printed)[0]["follows"] == "cannot tell"
    for stated, verdict in ((0.8, "yes"), (1, "no")):  # two roundings reach .38%, and his .5%
        found = follows(claim("percent", scope=["25 L1"], stated=stated), printed)
        assert found[0]["follows"] == verdict


@pytest.mark.parametrize(
    ("kind", "scope", "verdict"),
    [
        ("shrinks", ["25", "50", "100"], "yes"),
        ("grows", ["25", "50", "100"], "no"),
        ("average", ["25", "H"], "yes"),
        ("average", ["25 L4"], "no"),
        ("sometimes", ["L4"], "yes"),
        ("sometimes", ["25 L4"], "no"),
        ("close", ["M3"], "yes"),
        ("close", ["L4"], "no"),  # its gaps are large, though of both signs
    ],
)
def test_each_kind_of_claim_can_hold_and_fail(kind, scope, verdict):
    found = follows(claim(kind, scope=scope, stated=6), PrintedTables(PRINTED))
    assert found[0]["follows"] == verdict


def test_editing_a_cell_changes_the_verdicts_that_depend_on_it_and_no_others():
    before, after = (PrintedTables(c) for c in (PRINTED, edited(("L1", 25, "bayes1", "cost1"), 99)))
    changed = {
        c.id
        for c in ledger()
        if c.kind != "theory"
        and follows(c, before)[0]["follows"] != follows(c, after)[0]["follows"]
    }
    assert changed == {"expect-bayes", "cost-every", "cost1-25-ridge"}


def test_reproducing_needs_unfitted_cells_inside_the_replays():
    printed, rng = widened(PRINTED), np.random.default_rng(0)
    replays = printed + rng.normal(0, 0.002, (200, *printed.shape))
    shifted = replays.copy()
    column(shifted, "ridge", "i1")[...] += 0.01
    cases = (["25"], replays, "yes"), (["25"], shifted, "no"), (["50"], replays, "cannot tell")
    for scope, runs, verdict in cases:
        found = reproduces(claim("percent", scope=scope, stated=9), printed, runs)
        assert found["reproduces"] == verdict


@pytest.mark.parametrize(("behind", "verdict"), [(2, "yes"), (3, "cannot tell"), (18, "no")])
def test_surviving_needs_nine_tenths_of_the_ensemble(behind, verdict):
    ensemble = np.random.default_rng(0).normal(1, 0.001, (10, 20, *widened(PRINTED).shape))
    column(ensemble, "ridge", "i1")[...] += 0.1
    column(ensemble, "ridge", "i1")[:, :behind, 0, 0] -= 0.2
    found, against = survives(claim("every"), ensemble)
    assert found["survives"] == verdict
    assert [a["case"] for a in against] == ["L1, N=25: Ridge against Forward"] * (behind > 10)
    assert survives(claim("average"), ensemble)[0]["survives"] == "yes"


def test_the_jackknife_gives_a_means_standard_error():
    values = np.random.default_rng(0).normal(size=(30, 4))
    assert estimate(lambda mean: mean, values)[1] == approx(values.std(axis=0, ddof=1) / 30**0.5)


def test_the_rules_find_the_errata_and_little_else():
    assert set(suspects(PRINTED).set_index(KEYS).index) == set(
        suspect_cells().set_index(KEYS).index
    )
    assert set(suspects(as_array(baskin77.tables(errata=True)))["rules"]) == {"leak"}
    replays = rounded(baskin77.replay(replays=40, defects="all").table_cells)
    alarms = pd.concat(map(suspects, replays))
    assert set(alarms["rules"]) <= {"fit", "two costs"} and len(alarms) <= 4


@pytest.mark.parametrize(
    ("cell", "value", "rule"),
    [
        (("L3", 50, "bayes1", "predictors"), 17.6, "range"),
        (("M1", 25, "bayes2", "i2"), 0.298, "leak"),
        (("H1", 50, "ridge", "i1"), 0.850, "validities"),
        (("L1", 25, "ridge", "mse"), 0.039, "eigenvalues"),
        (("L4", 100, "bayes1", "cost1"), 48.34, "cheapest"),
        (("M2", 100, "ridge", "predictors"), 1.8, "two costs"),
        (("M4", 100, "bayes1", "adj_r2"), 0.830, "fit"),
    ],
)
def test_each_rule_catches_a_misprint(cell, value, rule):
    assert rule in suspects(edited(cell, value)).set_index(KEYS).loc[cell, "rules"]


def test_the_worked_examples_that_are_wrong(audit):
    wrong = rows(audit.examples, agrees=False)
    assert wrong["printed"].tolist() == [
        *(".085", "2.2", ".55"),
        *("10.07", ".84"),
        *("2.76", "4.01", "10.07", "1"),
    ]
    assert all(wrong["note"]) and audit.examples["example"].nunique() == 7
    assert wrong["computed"].iloc[0] == approx(0.00232 + 0.0246 + 0.0212 + 0.016, abs=2e-4)


def test_the_statements_of_theory(audit):
    verdicts = rows(audit.claims, kind="theory").set_index("claim")["follows"]
    assert set(verdicts.index[verdicts == "yes"]) == {"theory-low-high", "theory-shorter"}


def test_the_ridge_findings_agree_with_an_independent_run(audit):
    run = baskin77.simulate(n=100, samples=4000, seed=5)
    gaps = rows(run.differences, method="ridge", versus="bayes1", metric="i1")
    mix = rows(audit.ridge_mixes, metric="i1", n=100).iloc[0]
    assert mix["lead"] == approx(gaps["value"].mean(), abs=4 * (mix["mcse"] + gaps["mcse"].mean()))
    assert [ridge_verdict(audit.ridge_leads, n) for n in SIZES] == ["yes", "no", "no"]


def test_the_defects_shares_add_up_to_their_joint_effect(audit):
    mixes, shares = (rows(t, metric="i2", n=50) for t in (audit.ridge_mixes, audit.ridge_shares))
    assert len(mixes) == 16
    assert shares["gain"].sum() == approx(mixes["lead"].iloc[-1] - mixes["lead"].iloc[0])


def test_a_defects_effect_is_confined_to_its_tables(audit):
    moved = rows(audit.effects, off="bayes2-alias").query("change != 0")
    assert set(zip(moved["method"], moved["metric"], strict=True)) == {
        ("bayes2", "mse"),
        ("bayes2", "i2"),
    }
    assert rows(moved, metric="i2").eval("after / programmed").tolist() == approx([2, 2, 2])
    assert not rows(audit.rankings, off="none")["reordered"].any()


def test_the_stand_in_is_not_the_1977_stream(audit):
    stream = audit.stream
    assert (abs(stream["stand_in_estimated"] - stream["stand_in"]) < 4 * stream["error"]).all()
    assert (abs(stream["z"]) > 10).all()


def test_the_command_audits_an_edited_transcription(tmp_path):
    text = cli("tables", "--csv").stdout.replace("cost1,13.19", "cost1,18.19")
    (file := tmp_path / "tables.csv").write_text(text)
    command = "audit", "--tables", file, "--replays", 40
    found = json.loads(cli(*command, "--json", "--workers", 1).stdout)
    assert set(found) >= set(TABLE_NAMES) and found["edited_cells"] == 1
    assert row(pd.DataFrame(found["claims"]), claim="cost-every")["follows"] == "no"
    shown = " ".join(cli(*command).stdout.split())
    assert all(f"{verdict} {support}" in shown for verdict, support in found["summary"].items())
    file.write_text(text.replace("cost1,18.19", "cost1,"))
    assert "L1, N=25, bayes1, cost1 is missing" in refusal(*command)
