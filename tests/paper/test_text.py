"""The main text: its numbers come from the findings, and it stays true of other tables."""

import dataclasses
import re

import pytest

from baskin77.findings.cells import Pattern
from baskin77.reporting.paper.page import fixed, last_digits, prose, signed
from tests.paper.pages import AGREEMENT, DISAGREEMENT, both, plant, set_to, source, text, words
from tests.planted import row

# What no finding can change: his study, our rules, and how to read a figure or a table
EXPLANATIONS = [
    "Does ridge regression choose predictors best? A reproducibility report on Baskin (1977)",
    "5. Where ridge wins, and why",
    "forward (add the best, one at a time), Bayesian (keep those that help by more than a set",
    "drop any that get small or change sign). He recommended ridge, above all for large samples.",
    "Above zero, ridge predicts new cases best; below zero, another of his methods beats it.",
    "The lead is ridge’s score less the best of the other methods’ scores",
    "Each test costs money to give",
    "Which way of choosing works best?",
    "It follows each weight as k goes from 0 to 1",
    "Fit | Adjusted R² in the sample itself | higher | 5a, 5b, 5c |",
    "(his M.S.E.) | lower | 6a, 6b, 6c |",
    "at Bayesian 2’s | lower | 7a, 7b, 7c, 8a, 8b, 8c |",
    "(his I1) | higher | 9a, 9b, 9c |",
    "(his I2) | higher | 10a, 10b, 10c |",
    "Measure | What it is | Better |",
    "Forward selection fits worst. Bayesian selection costs least. Ridge has the highest weight "
    "validity; and, when the sample is large or the intercorrelations are high, it also has the "
    "least error in the weights and the highest error validity",
    "see how far it misses",
    "a wrong program a wider one",
    "which is about N times as large. So k has about 1/N of its intended effect, and the larger "
    "the sample, the less ridge shrinks.",
    "without the 8 defects that go against his text",
    "A rise is good in the validities, and bad in the error in the weights.",
    "The strict readings drop a weight that is that small anywhere on the trace",
    "It holds if its 95% intervals go his way under every reading. It fails if, under every "
    "reading, some case that it covers goes against him",
    "Fit | Forward selection fits the sample worst |",
    "Error in the weights | Ridge has the least, if N is large or the intercorrelations are high |",
    "Cost | Each Bayesian method costs less than forward and ridge |",
    "Ridge’s lead is how far its mean score is better than that of its closest rival",
    "A negative lead means that ridge is behind.",
    "the difference is too small to see; an entry near that line may change",
    "so above zero ridge is the best. The signal is higher with more cases or stronger predictors.",
    "The lead on the best of forward and Bayesian selection",
    "A number in bold is clearly above or below zero. Predictors kept are counted at N = 25. The",
    "A number in bold is clearly above or below zero. Predictors kept are counted at N = 25. Data",
    "This section is our extension, and no part of the replication.",
    "with the smaller half of the true weights set to zero",
    "may rightly accept a little less validity for a shorter list",
    "We have the scan’s text, and no page images.",
    "it leaves out the error in the intercept",
    "loops over 17 populations, and he reports 15.",
    "they are no further evidence",
]


@pytest.mark.parametrize("sentence", EXPLANATIONS, ids=lambda sentence: sentence[:30])
def test_an_explanation_points_the_right_way(published, sentence):
    assert sentence in published


def test_the_main_text_has_no_internal_name(published, found):
    names = [row.claim for row in found.claims] + [row.name for row in found.defects]
    assert [name for name in [*names, "MAIN0", "docs/", "bayes1"] if name in published] == []


def test_the_numbers_of_the_test_come_from_the_findings(found):
    change = both(
        plant("replication", {"test": "given the rest"}, rms_z=0.74),
        plant("cells", {"table": "10c", "population": "L1"}, printed=0.123, implied=0.456),
        set_to(suspects=found.suspects[:1], replays={"studies": 2400, "held_out": 400}, seed=5),
    )
    page = text(change(found))
    assert "In his tables the typical miss is .7. That leaves out 1 probable slip." in page
    assert "Table 10c gives ridge .123 in population L1, and we predict .456." in page
    assert "simulated 2,400 whole studies" in page and "We kept 400 studies aside" in page
    assert "baskin77 report --replays 2400 --seed 5." in page
    assert "agree in every digit on 12,345 samples" in page
    assert "project (2031)." in page and "Version 9.8, 2031-02-03." in page and "abc123" in page


def test_the_numbers_of_the_defect_and_the_leads_come_from_the_findings(found):
    closest = {"rival": "every rival", "metric": "i2", "n": 100}
    ends = {"readings_low": -0.4, "readings_high": -0.3, "outer_low": -0.5, "outer_high": -0.2}
    change = both(
        plant("effects", {"metric": "i2", "n": 25}, change=0.11),
        plant("effects", {"metric": "i2", "n": 50}, change=-0.22),
        plant("effects", {"metric": "i2", "n": 100}, change=-0.33),
        plant("ridge_leads", closest, printed=0.07, **ends),
    )
    page = text(change(found))
    assert "by .11 at N = 25, but lowers it by .22 at N = 50 and by .33 at N = 100." in page
    assert "Error validity | +.11 | −.22 | −.33 |" in page
    assert "a lead of +.07. Corrected, the lead is −.40 to −.30 (limits −.50 to −.20)." in page


@pytest.mark.parametrize(
    ("label", "borderline", "shown"),
    [
        ("holds", False, "Holds"),
        ("reversed", False, "Fails: reversed"),
        ("misreported", True, "Fails: misreported (borderline)"),
        ("undecided", False, "Undecided"),
    ],
)
def test_the_table_of_verdicts_follows_the_labels(found, label, borderline, shown):
    change = plant("claims", {"claim": "i1-ridge"}, label=label, borderline=borderline)
    assert f"at every N and level of intercorrelation | {shown} |" in text(change(found))


def test_the_table_of_populations_says_best_and_beaten(found):
    change = both(
        plant("ridge_populations", {"population": "H4"}, verdict="undecided", rho2=0.01),
        plant("ridge_populations", {"population": "H4", "metric": "i1", "n": 25}, verdict="yes"),
        plant("ridge_populations", {"population": "H4", "metric": "i2", "n": 50}, verdict="no"),
    )
    page = source(change(found))
    assert "100 | H4 (.01) | best | – | – | – | beaten | – |" in words(page)
    assert '<td class="clear">best</td>' in page and "<td>beaten</td>" in page


@pytest.mark.parametrize(("table", "row"), [("baselines", "Hybrid"), ("modern", "Lasso")])
def test_only_a_clear_lead_or_loss_is_in_bold(found, table, row):
    change = both(
        plant(table, lead=0.55, verdict="undecided", predictors=4.32),
        plant(table, {"metric": "i1", "n": 25}, lead=0.66, verdict="yes"),
        plant(table, {"metric": "i2", "n": 100}, lead=-0.77, verdict="no"),
        plant(table, {"metric": "i2", "n": 50}, lead=-0.004, verdict="no"),
    )
    cells = re.search(rf'"row">{row}.*?</tr>', source(change(found)), re.S)[0]
    assert words(cells).endswith("(keeps 4.3) | +.66 | +.55 | +.55 | +.55 | .00 | −.77 |")
    assert re.findall(r'"clear">(.*?)<', cells) == ["+.66", "−.77"]


def test_an_edited_copy_is_never_called_his_tables(found, published):
    page = text(found._replace(edited_cells=1), "claims", "evidence", "tables")
    assert "an edited copy of his tables, with 1 number changed." in page
    assert "These tables reproduce" in page and "In these tables" in page
    assert not re.findall(r"[Hh]is tables (?:reproduce|give|held|told|bear|resemble|it is)", page)
    assert "Here “his tables” are the edited copy." in page
    assert "In his tables" not in page.partition("1. His question")[0] and "--tables FILE" in page
    assert "They say nothing of the edited copy." in page and "his 21 tables as edited" in page
    assert "edited" not in published and "--tables" not in published


def test_tables_that_may_not_reproduce_are_not_said_to(found):
    page = text(found._replace(reproduces="cannot tell"))
    assert "We cannot tell whether his tables came from the program. What follows supposes" in page
    assert "We cannot tell whether the tables reproduce." in page and "do not reproduce" not in page


def test_tables_that_do_not_reproduce_get_no_corrected_result(found):
    page = text(found._replace(reproduces="no", suspects=[]), "tables")
    assert "His tables do not reproduce: they are unlike what the program would print" in page
    assert "The tables do not reproduce. Appendix C" in page and "Appendix B gives the" in page
    assert "That leaves out any cell that is very far from its prediction." in page
    assert page.count("so we infer nothing from them about this.") == 3
    for absent in (
        "so we inferred",
        "With the defects corrected",
        "Corrected |",
        "margin",
        "GCV (",
    ):
        assert absent not in page


def test_errors_that_line_up_are_given_as_the_reason(found):
    page = text(found._replace(reproduces="no", patterns=[row(Pattern)]))
    assert "The tables do not reproduce. Their errors line up along a row or a method" in page


def test_a_port_that_differs_is_in_the_abstract_and_shown_as_text(found, published):
    page = source(found, comparison=DISAGREEMENT)
    assert "translation of his program differs from the Fortran" in words(page.split("<nav")[0])
    assert "&lt;b&gt;sample 3" in page and "agree in every digit" not in page
    assert "differs from" not in published


def test_stored_output_is_not_passed_off_as_a_live_run(found, published):
    stored = dataclasses.replace(AGREEMENT, against="stored goldens")
    assert "could not be compiled here" in text(found, comparison=stored)
    assert "could not be compiled" not in published


@pytest.mark.parametrize(
    "change", [set_to(seed=5), set_to(edited_cells=2), set_to(suspects=[])], ids=range(3)
)
def test_only_the_default_report_gives_page_numbers(found, change):
    assert 'class="page"' in source(found) and 'class="page"' not in source(change(found))


def test_plain_text_is_typeset_and_stays_text():
    assert prose("<b> `k` -4.3, N - p, i-iv, 63-67, L1-L5, r2-25-range, his' -.5") == (
        "&lt;b&gt; <code>k</code> −4.3, N − p, i–iv, 63–67, L1–L5, r2-25-range, his’ −.5"
    )


def test_numbers_are_written_as_he_wrote_them():
    assert [fixed(-0.126), fixed(1.26, 1), signed(0.126), signed(-0.001)] == [
        "−.13",
        "1.3",
        "+.13",
        ".00",
    ]
    assert [last_digits(0.0123, 3), last_digits(0.00001, 3), last_digits(0, 3)] == [13, 1, 1]
