"""The appendices say what the findings say, and link both ways."""

import re

import pytest

from baskin77.findings.cells import Pattern
from baskin77.reporting.paper import csv_files, listing
from legacy import listing as fortran
from tests.paper.pages import both, plant, set_to, source, text, words
from tests.planted import row


def entry(page, name):
    return re.search(rf'id="{name}">(.*?)</div>', page, re.S)[1]


def test_the_overview_counts_the_claims_and_leads_to_those_that_fail(found):
    change = both(
        plant("claims", label="holds", borderline=False),
        plant("claims", {"claim": "i1-bayes"}, label="reversed", borderline=True),
    )
    page = source(change(found), "claims")
    overview = words(entry(page, "table-labels"))
    counts = re.findall(r"(\w[\w ]+) \| [^|]+\. \| (\d+) \|", overview)
    assert {label: int(count) for label, count in counts if count != "0"} == {
        "Reversed": 1,
        "Holds": len(found.claims) - 1,
    }
    order = r"Fail \| Artefact.*Refuted.*Open \| Depends.*Stand \| Different.*Holds.*Other \| Not"
    assert re.search(order, overview)
    assert re.findall(r'href="#label-(\w+)"', page) == ["reversed", "holds"]
    places = re.findall(r'id="(label-\w+|claim-i1-bayes)"', page)
    assert places == ["label-reversed", "claim-i1-bayes", "label-holds"]
    assert (
        page.count("<b>Borderline.</b>") == entry(page, "claim-i1-bayes").count("Borderline") == 1
    )
    assert "so the counts are no score" in words(page)


def test_a_percentage_is_shown_as_stated_as_printed_and_as_corrected(found):
    ends = {"readings_low": 3, "readings_high": 5, "low": 2, "high": 6}
    change = plant("claim_figures", {"claim": "i1-50-forward"}, stated=9, printed=8.5, **ends)
    shown = words(entry(source(change(found), "claims"), "claim-i1-50-forward"))
    assert "stated 9%, in the tables 8.5%, corrected 3% to 5%." in shown


@pytest.mark.parametrize(
    ("support", "said"),
    [
        ("favoured", "show that it ran"),
        ("disfavoured", "speak against it"),
        ("cannot tell", "cannot tell whether it ran"),
    ],
)
def test_a_defect_has_the_tables_verdict_and_links_to_its_statements(found, support, said):
    change = plant("defects", {"name": "ridge-raw-scale"}, tables=support, z_ours=-3, z_other=7)
    defect = entry(source(change(found), "defects"), "defect-ridge-raw-scale")
    assert f"The tables {said}." in words(defect) and 'href="#MAIN0149"' in defect
    assert "3 from the program with it, and 7 from the program without." in words(defect)
    assert 'href="#claim-i2-ridge"' in defect


def test_the_tests_and_the_slips_are_tabled(found):
    test = {"rms_z": 1.44, "low": 0.5, "high": 0.6, "misread_rms_z": 3, "passed": "no"}
    cell = {"table": "5a", "method": "ridge"}
    change = both(
        plant("replication", {"sizes": "nested"}, **test),
        plant("cells", slip_probability=0.2, suspect=False, printed=0.111, implied=0.222),
        plant("cells", cell | {"population": "L1"}, slip_probability=0.25),
        plant("cells", cell | {"population": "H4"}, slip_probability=1, suspect=True),
        set_to(patterns=[row(Pattern, method="ridge", table="9c")]),
    )
    page = text(change(found), "evidence", "tables")
    assert "N = 50, if nested | 1.44 | .50 to .60 | 3.0 | no |" in page
    assert "Tables pass if they miss by no more than 1.2, or than 99% of those studies." in page
    assert (
        "A slip? | 5a, H4, Ridge | .111 | .222 | probable | 5a, L1, Ridge | .111 | .222 | possible "
        "| We suppose that .5% of numbers are miscopied, most often in one digit. A slip is "
        "probable if its chance is then at least 99%, and possible from 25%."
    ) in page
    assert "Here they line up in: Ridge, Table 9c." in page
    assert "in or near those bands" in page
    assert "whether each smaller sample was the start of a larger one" in page
    assert "† marks a probable slip, and ? a possible one." in page
    assert re.findall(r"(\w\d) \| ([†?])\.111", page) == [("L1", "?"), ("H4", "†")]


def test_a_cell_is_shown_as_printed_as_run_and_corrected(found):
    cell = {"table": "9b", "method": "ridge", "population": "M3"}
    change = both(
        plant("cells", cell, printed=0.111, slip_probability=0, suspect=False),
        plant("corrected", cell, programmed=0.222, corrected=0.333, se=0.00001),
    )
    page = text(change(found), "tables")
    table = page.partition("Weight validity, N = 50")[2].partition("Ridge")[2]
    assert "M3 | .111 | .222 | .333 (1) |" in table.partition("Bayesian 1")[0]
    assert "so it differs from the printed cell by the noise of his 200 samples" in page
    assert "without these defects: bayes2-alias, ridge-raw-scale," in page
    assert "no-intercept-error" not in page


@pytest.mark.parametrize(
    ("support", "shown", "count"),
    [
        ("disfavoured", "Rejected", "all 2"),
        ("favoured", "Preferred to ours", "1 of the 2"),
        ("cannot tell", "Open", "1 of the 2"),
    ],
)
def test_each_other_transcription_has_its_stored_verdict(found, monkeypatch, support, shown, count):
    stored = csv_files.alternatives()[:2].assign(
        reading=["First.", "Second."],
        tables=[support, "disfavoured"],
        z_ours=[-2, 1],
        z_other=[7, 101],
        replays=600,
        seed=3,
    )
    monkeypatch.setattr(csv_files, "alternatives", lambda: stored)
    page = text(found, "evidence")
    assert f"First. | {shown} | 7 | 2 |" in page and "Second. | Rejected | >100 | 1 |" in page
    assert f"In a separate run, the published tables rejected {count} in favour of ours." in page
    assert "These verdicts are stored, and were not computed with this report." in page
    assert "made with --replays 600 --seed 3." in page
    assert "We reject the farther program if chance would put the tables that far from it" in page
    assert "less than once in 200 times" in page


def test_every_other_transcription_has_a_stored_verdict():
    names = [each["name"] for each in fortran.alternatives()]
    assert csv_files.alternatives()["name"].tolist() == names


def test_the_listing_has_every_statement_beside_its_translation():
    sections = listing.sections()
    rows = {each.number: each for section in sections.values() for each in section}
    assert [each.fortran for each in rows.values()] == [s.text for s in fortran.statements()]
    assert list(sections) == list(listing.SECTIONS.values())
    assert sections["Ridge selection"][0].number == "MAIN0129"
    assert rows["MESS0042"].python == "return rss2, zmse, cost, cvc, zmsc, cos2"
    assert rows["MAIN0149"].defects == ["ridge-raw-scale"] and rows["MAIN0001"].python == ""
    assert [each["scanned"] for each in rows["MAIN0010"].repairs] == ["17"]
    assert "FORWARD SELECTION" in "".join(rows["MAIN0111"].comments)


def test_the_listing_links_back_to_a_defect_and_marks_our_changes(found):
    page = source(found, "listing")
    assert 'href="#defect-ridge-raw-scale"' in entry(page, "MAIN0149")
    assert "Our change: NPOP for his 17." in words(entry(page, "MAIN0010"))
    assert "Declarations and formats need no translation." in words(page)
