"""`audit` and `tables` as users call them, and what the default bank must achieve."""

import io
import json
import re
import shutil

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import baskin77
from baskin77.findings import gather
from baskin77.programs import other_listing
from baskin77.reporting.audit import TABLES, load
from baskin77.reporting.paper.csv_files import alternatives
from baskin77.study.design import DEFAULT_SEED, KEYS, REPLAYS
from baskin77.study.printed import suspect_cells
from legacy import listing
from tests.helpers import ROOT, cli, edit, refusal
from tests.test_latex import typeset
from tests.validate_bank import validate


@pytest.fixture(scope="module")
def loaded():
    return load(None, REPLAYS, DEFAULT_SEED, None, False)


@pytest.mark.parametrize("prior", ["the bank's own", "factor-structured"])
def test_the_bank_is_calibrated_on_fresh_studies(loaded, prior):
    """A study's 27 leads move together, so 30 studies cannot hold their coverage tightly."""
    found = validate(loaded[1], prior, 30, seed=2)
    assert found.filter(like="ells inside").between(0.92, 0.98).all()
    assert found["Corrected leads inside"] > 0.87 and found["Half-width of a lead in I1"] < 0.01
    assert found["Median error of a cell, in last digits"] < 1
    expected, planted = (
        30 * found.filter(like=f"Slips {w}").values for w in ("expected", "planted")
    )
    assert (abs(planted - expected) < 3 * np.sqrt(expected)).all()
    assert found["Studies said not to"] == 0


def test_the_errata_are_the_suspects(audit):
    both = suspect_cells().merge(audit.suspects, on=KEYS, how="outer", suffixes=("", "_found"))
    assert (abs(both["reading"] - both["reading_found"]) < 2 * both["reading_se"]).all()


def test_one_comparison_has_one_verdict(audit):
    parts = audit.claim_parts.query("method == 'ridge' and scope.str.isdigit() and higher")
    parts = parts.query("metric != 'mse'").assign(n=parts["scope"].astype(int))
    for table in (audit.ridge_leads, audit.ridge_verdicts):
        both = parts.merge(table, on=["metric", "n", "rival"])
        assert len(both) > 20 and (both["verdict_x"] == both["verdict_y"]).all()


def test_the_readmes_findings_are_the_audits(audit):
    readme = (ROOT / "README.md").read_text("utf-8")
    bullets = re.findall(r"^- \*\*(.*?)\*\*(.*?)(?=^- |^$)", readme, re.M | re.S)
    said = {" ".join(bold.split()): " ".join(rest.split()) for bold, rest in bullets}
    assert list(said) == list(audit.summary)
    figures = set(re.findall(r"[\w-]*\d[\d.]*\b", " ".join(audit.summary.values())))
    assert set(re.findall(r"[\w-]*\d[\d.]*\b", " ".join(said.values()))) <= figures
    assert "`ridge-raw-scale`" in readme and "is ridge-raw-scale." in str(audit)
    for row in audit.claims.query("main").itertuples():
        assert f"`{row.claim}` | {row.label.capitalize()}" in readme


def test_the_places_that_the_readme_gives_for_each_conclusion(audit):
    parts = audit.claim_parts.set_index(["claim", "method", "scope"]).sort_index()["verdict"]
    assert set(parts["r2-forward"][["bayes1", "bayes2"]]) == {"yes"}
    assert set(parts["i1-ridge", "ridge", "25"]) == {"yes"}
    for claim, scope in (
        ("r2-forward", "100"),
        ("mse-ridge", "100"),
        ("i2-ridge", "100"),
        ("i2-ridge", "H"),
    ):
        assert "no" in set(parts.loc[[(claim, "ridge", scope)]])
    unshown = audit.claim_parts.query("claim == 'i1-ridge' and rival == 'bayes1'").set_index(
        "scope"
    )
    assert unshown.loc["100", "outer_low"] < unshown.loc["100", "readings_high"] < 0.005
    assert unshown.loc["100", "verdict"] == "depends on reading"


def test_it_prints_one_screen(audit):
    lines = cli("audit").stdout.splitlines()
    assert len(lines) <= 45 and max(map(len, lines)) <= 100
    assert all(
        verdict in " ".join(" ".join(lines).split()) for verdict in audit.conclusions.values()
    )


def test_every_name_has_its_page(audit):
    for name in [*audit.claims["claim"], *audit.defects["name"]]:
        assert audit.about(name).startswith(f"{name}: ") and "nan" not in audit.about(name).split()
    shown = cli("audit", "I2-25-BAYES2", "10c:m6:Forward", "ridge", "claims").stdout
    assert all(
        s in shown
        for s in ("bayes2-alias", "200%", "Table 10c (page 88)", "probable slip", "matches")
    )
    assert "did you mean ridge-k-cap" in refusal("audit", "ridge-kcap")
    found = json.loads(cli("audit", "9c:M1:forward", "--json").stdout)
    assert [len(found[name]) for name in ("cells", "corrected", "claims")] == [1, 1, 0]


def test_a_transcription_with_a_typo_gets_the_same_verdicts(audit, tmp_path):
    text = cli("tables", "--csv").stdout.replace("cost1,13.19", "cost1,18.19")
    (file := tmp_path / "tables.csv").write_text(text, "utf-16")
    found = json.loads(cli("audit", "--tables", file, "--json").stdout)
    assert set(found) >= set(TABLES) and (found["edited_cells"], found["reproduces"]) == (1, "yes")
    (typo,) = (row for row in found["suspects"] if row["printed"] == 18.19)
    assert typo["reading"] == approx(13.19, abs=3 * typo["reading_se"])
    assert [row["label"] for row in found["claims"]] == audit.claims["label"].tolist()


def test_a_small_bank_is_less_sure_and_never_contradicts(audit):
    small = baskin77.audit(replays=40)
    assert small.reproduces == "cannot tell" and "raise --replays" in " ".join(str(small).split())
    assert (small.ridge_leads.eval("high - low") > audit.ridge_leads.eval("high - low")).all()
    assert set(small.defects["tables"]) <= {"", "favoured", "cannot tell"}
    ours, theirs = (each.ridge_verdicts["verdict"] for each in (audit, small))
    assert (theirs == ours)[theirs.isin(["yes", "no"])].all()


def test_tables_from_no_such_program_do_not_reproduce():
    tables = baskin77.tables()
    found = baskin77.audit(tables.assign(value=tables["value"].to_numpy()[::-1]), replays=40)
    assert found.reproduces == "no" and "nothing more is inferred" in str(found)
    assert "ridge is" not in " ".join(found.summary)
    assert all(found.about(name) for name in ["ridge", "9c:M1:ridge", *found.claims["claim"]])


@pytest.mark.usefixtures("fortran")
@pytest.mark.parametrize("name", ["entry-at-10", "ik-for-iik"])
def test_a_misread_listing_is_rejected(loaded, tmp_path, monkeypatch, name):
    (reading,) = (row for row in listing.alternatives() if row["name"] == name)
    edit(
        tmp_path / shutil.copy(ROOT / "legacy" / reading["file"], tmp_path),
        reading["old"],
        reading["new"],
    )
    monkeypatch.setattr(gather, "LISTING_STUDIES", 12)
    found = gather.try_listing(tmp_path, *loaded, False)
    assert found.tables == "disfavoured" and found.power > 0.9
    assert found.tables == alternatives().set_index("name")["tables"][name]  # as the report says


@pytest.mark.usefixtures("fortran")
@pytest.mark.parametrize(
    ("new", "message"),
    [
        ("ZAP=.15", "gives the same tables as ours"),
        ("ZAP=(.15", "did not compile"),
        ("STOP", "crashed or stopped"),
        ("ZAP=.15\n 7777 GO TO 7777\nC", "does not finish"),
    ],
)
def test_any_listing_gets_an_answer(loaded, tmp_path, monkeypatch, new, message):
    edit(shutil.copytree(ROOT / "legacy", tmp_path / "mine") / "appendix_e/main.f", "ZAP=.15", new)
    monkeypatch.setattr(gather, "LISTING_STUDIES", 2)
    monkeypatch.setattr(other_listing, "PATIENCE", 3 if "GO TO" in new else 60)
    result = cli("audit", "--listing", tmp_path / "mine")
    assert message in " ".join(result.output.split()) and result.exit_code == 2 * (
        "same" not in message
    )


def test_a_folder_with_no_listing_is_refused(tmp_path):
    assert "holds none of the Fortran's files" in refusal("audit", "--listing", tmp_path)
    assert "not a folder" in refusal("audit", "--listing", tmp_path / "absent")


def test_a_corrected_table_under_each_reading(audit):
    def corrected(*options):
        text = cli("tables", "9C", "--corrected", "--csv", *options).stdout
        return pd.read_csv(io.StringIO(text))

    both = corrected().merge(audit.corrected, on=KEYS)
    assert len(both) == 60 and both["value"].tolist() == approx(both["corrected"].tolist())
    reading = "--ridge-threshold-at", "ALL", "--ridge-k-weights", "ridge", "--forward-df", "n-2"
    means = corrected(*reading).groupby("method")["value"].mean()
    leads = audit.ridge_readings.set_index(
        ["threshold_at", "k_weights", "forward_df", "metric", "n"]
    )
    assert means["ridge"] - means["bayes1"] == approx(
        leads["lead"]["all", "ridge", "n-2", "i1", 100]
    )
    assert means["forward"] != approx(both.query("method == 'forward'")["value"].mean())
    assert "read as all/ridge" in cli("tables", "9c", "--corrected", *reading).stdout
    assert "add --corrected" in refusal("tables", *reading)
    assert "unknown k 'some'" in refusal("tables", "--corrected", "--ridge-threshold-at", "some")


def test_the_findings_on_ridge_in_each_format(audit, tmp_path):
    leads = pd.read_csv(io.StringIO(cli("audit", "ridge", "--csv").stdout))
    assert leads["lead"].tolist() == approx(audit.ridge_readings["lead"].tolist())
    assert "| Error validity | 100 |" in cli("audit", "Ridge", "--format", "markdown").stdout
    assert "only `audit ridge`" in refusal("audit", "claims", "--format", "latex")
    assert "zero/ridge" in typeset(cli("audit", "ridge", "--format", "latex").stdout, tmp_path)
