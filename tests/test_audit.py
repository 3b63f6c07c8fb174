"""`audit` and `tables` as users call them, and what the default bank must achieve."""

import io
import json
import shutil

import pandas as pd
import pytest
from pytest import approx

import baskin77
from baskin77.findings import gather
from baskin77.programs import other_listing
from baskin77.reporting import claims
from baskin77.reporting.audit import TABLES, load
from baskin77.reporting.labels import scopes
from baskin77.study.design import DEFAULT_SEED, KEYS, REPLAYS
from baskin77.study.printed import suspect_cells
from legacy import listing
from tests.helpers import ROOT, cli, edit, refusal
from tests.validate_bank import validate


@pytest.fixture(scope="module")
def loaded():
    return load(None, REPLAYS, DEFAULT_SEED, None, False)


@pytest.mark.parametrize("prior", ["the bank's own", "lopsided", "factor-structured"])
def test_the_bank_is_calibrated_on_fresh_studies(loaded, prior):
    """A study's 27 leads move together, so 30 studies cannot hold their coverage tightly."""
    found = validate(loaded[1], prior, 30, seed=2)
    assert found.filter(like="ells inside").between(0.92, 0.98).all()
    assert found["Corrected leads inside"] > 0.87 and found["Half-width of a lead in I1"] < 0.01
    assert found["Median error of a cell, in last digits"] < 1
    assert found["... and read within three"] > 0.93 and found["Studies said not to"] == 0


def test_the_errata_are_the_suspects(audit):
    both = suspect_cells().merge(audit.suspects, on=KEYS, how="outer", suffixes=("", "_found"))
    assert (abs(both["reading"] - both["reading_found"]) < 2 * both["reading_se"]).all()


def test_one_comparison_has_one_verdict(audit):
    parts = audit.claim_parts.query("method == 'ridge' and scope.str.isdigit()")
    parts = parts.assign(n=parts["scope"].astype(int))
    for table in (audit.ridge_leads, audit.ridge_verdicts):
        both = parts.merge(table, on=["metric", "n", "rival"])
        assert len(both) > 20 and (both["verdict_x"] == both["verdict_y"]).all()


def test_the_readmes_findings_are_the_audits(audit):
    readme = " ".join((ROOT / "README.md").read_text("utf-8").replace("**", "").split())
    assert [headline for headline in audit.summary if headline not in readme] == []
    for row, sentence in claims.conclusions(audit.findings):
        assert f"`{row.claim}` | {sentence.partition('. ')[0]}" in readme
    rest, unseen = audit.replication["inside"][:2]
    assert f"only {audit.replication['share_worse'][0]:.0%} of made-up" in readme
    assert f"{rest:.0%} of the cells" in readme and f"{unseen:.0%} of those" in readme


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
        s in shown for s in ("bayes2-alias", "200%", "Table 10c (page 88)", "slip", "passes")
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
@pytest.mark.parametrize("name", ["entry-at-10", "ik-for-iik", "bms2-not-aliased", "ni-for-n1"])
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


def test_a_corrected_table_in_each_format(audit):
    cells = pd.read_csv(io.StringIO(cli("tables", "9C", "--corrected", "--format", "csv").stdout))
    both = cells.merge(audit.corrected, on=KEYS)
    assert len(both) == 60 and both["value"].tolist() == approx(both["corrected"].tolist())
    row = [f"{value:.3f}".lstrip("0") for value in cells.query("method == 'ridge'")["value"]]
    for form, between in {"text": " ", "markdown": " | "}.items():
        shown = " ".join(cli("tables", "9c", "--corrected", "--format", form).stdout.split())
        assert between.join(["Ridge", *row]) in shown and "(.000)" not in shown
    assert cli("tables", 5, "10c").stdout.count("Table") == 4
    assert "unknown table '12a'" in refusal("tables", "12a")


def test_scopes_in_words():
    terms = ["25 L", "25 M", "25 H", "50", "100 H", "M"]
    expected = "at N = 25 and 50, at N = 100 with high intercorrelations and with medium inter"
    assert scopes(terms).startswith(expected) and scopes([""]) == "overall"
