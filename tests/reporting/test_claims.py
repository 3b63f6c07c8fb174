"""A claim's label and reasons, for planted findings."""

import math

import pytest

from baskin77.findings.claim_numbers import ClaimFigure, ClaimPart
from baskin77.findings.in_print import ClaimReading
from baskin77.findings.labels import Judgement
from baskin77.findings.theory import TheoryFigure
from baskin77.reporting import claims
from tests.planted import findings, row

HOLDS = row(Judgement, claim="i1-ridge", follows="yes", direction="yes", label="holds")
DEPENDS = {"direction": "depends on reading", "label": "depends on reading"}


def said(tables=None, **fields):
    return claims.verdict(findings(**tables or {}), HOLDS._replace(**fields))


def parts(*lines):
    names = "method", "rival", "metric", "scope", "verdict"
    rows = [dict(zip(names, line.split(), strict=True)) for line in lines]
    return {"claim_parts": [row(ClaimPart, claim="i1-ridge", **each) for each in rows]}


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({}, "Holds. Corrected: its direction holds under every reading."),
        (
            {"borderline": True, "size": "yes"},
            "Holds (borderline). Corrected: its direction holds under every reading. Size: near "
            "his figure "
            "under every reading.",
        ),
        (
            {"direction": "no", "label": "artefact", "defect": "x", "size": "no"},
            "Artefact of x. Corrected: its direction fails under every reading. Size: far from "
            "his figure under "
            "every reading.",
        ),
        (
            DEPENDS | {"kindest": "yes", "harshest": "no", "defect": "x"},
            "Depends on reading. Corrected, under the kindest reading: holds. Under the harshest:"
            " fails.",
        ),
        (
            DEPENDS | {"kindest": "undecided", "harshest": "no", "size": "depends on reading"},
            "Depends on reading. Corrected, under the kindest reading: too close to call. Under "
            "the harshest: fails. Size: near "
            "his figure under some readings only.",
        ),
        (
            {"direction": "undecided", "label": "undecided", "doubt": "too poorly known"},
            "Undecided. The difference: too poorly known.",
        ),
        (
            {"follows": "no", "label": "misreported"},
            "Misreported. In his tables: it fails. Corrected: its direction holds under every "
            "reading.",
        ),
        (
            {"follows": "cannot tell", "claim": "cost-every"},
            "Holds. In his tables: not printed. Corrected or not: true by construction.",
        ),
    ],
)
def test_a_verdict(fields, words):
    assert said(**fields) == words


def test_nothing_is_corrected_in_tables_that_do_not_reproduce():
    words = "Undecided. Corrected: unknown, since the tables do not reproduce."
    assert said({"reproduces": "no"}, label="undecided") == words


@pytest.mark.parametrize(
    ("base", "how"),
    [("on the other base", "a percentage of the other method's score"), ("as worded", "a ratio")],
)
def test_a_misworded_percentage(base, how):
    readings = [
        row(ClaimReading, claim="i1-ridge", base=name, matches=matches)
        for name, matches in ((base, True), ("on the other base", False))
    ]
    words = said({"claim_readings": readings}, follows="no", misworded=True)
    assert f"In his tables: his figure comes out only as {how}, not as he words it." in words


def test_a_statement_of_theory_gives_its_evidence():
    tables = {"theory": [TheoryFigure("theory-low-high", "rho2", 1.164)]}
    words = "Refuted. Evidence: Within his bands ρ² would be at least 1.16."
    assert said(tables, claim="theory-low-high", label="refuted") == words


def test_where_a_claim_holds_and_fails():
    tables = parts(
        *(f"ridge forward i1 {scope} yes" for scope in ("25", "50", "100", "H")),
        "ridge bayes1 i1 25 yes",
        "ridge bayes1 i1 50 undecided",
        "ridge bayes1 i1 100 no",
        "ridge bayes2 i1 H no",
    )
    assert said(tables, direction="no", label="reversed") == (
        "Reversed. Fails: for ridge against Bayesian 1, at N = 100; for ridge against Bayesian 2, "
        "with high intercorrelations. Holds: at N = 25; for ridge against forward."
    )
    assert ("Open", "at N = 50") in claims.facts(findings(**tables), HOLDS._replace(direction="no"))
    for fields in ({"kind": "percent", "direction": "no"}, {"direction": "yes"}):
        assert "its direction" in said(tables, **fields) and "Fails" not in said(tables, **fields)
    assert "Corrected: its direction fails" in said(parts("ridge forward i1 25 no"), direction="no")


def test_comparisons_name_their_measure_only_if_there_are_several():
    tables = parts("bayes1 forward i1 L no", "bayes2 forward i1 L no", "bayes2 forward i2 L no")
    assert said(tables, direction="no", label="reversed") == (
        "Reversed. Fails: for Bayesian 1 and Bayesian 2 against forward in Weight validity I1, "
        "Bayesian 2 against forward in Error validity I2, with low intercorrelations."
    )


def test_a_misreported_percentage_is_given_as_his_tables_have_it():
    figures = [
        row(ClaimFigure, claim="i1-ridge", stated=5, printed=value) for value in (-0.2, 21.2)
    ]
    assert "In his tables: it is 0% to 21%." in said({"claim_figures": figures}, follows="no")


def test_a_percentage_of_nothing_is_not_printed():
    figures = [row(ClaimFigure, claim="i1-ridge", stated=5, printed=math.inf)]
    assert "In his tables: it fails." in said({"claim_figures": figures}, follows="no")


def test_a_percentage_that_vanishes():
    assert said(direction="depends on reading", label="artefact", defect="x") == (
        "Artefact of x. Corrected: every reading rules his percentage out, and none shows any in "
        "its place."
    )


@pytest.mark.parametrize(
    ("figure", "numbers", "texts"),
    [
        (
            "mean",
            (1000, 21.24, 20.6, 3.24, 8.6, 1, 9),
            ("1,000%", "21.2%", "21%", "3% to 9%", "1% to 9%"),
        ),
        (
            "mean",
            (2.5, 2, 2.14, 2.14, 2.14, 2.1, 2.4),
            ("2.5%", "2.0%", "2.1%", "2.1%", "2.1% to 2.4%"),
        ),
        (
            "least",
            (-50, -100, 14, -101, -24, -900, 20.1),
            ("-50%", "-100.0%", "14%", "under -100% to -20%", "under -100% to 20%"),
        ),
        (
            "widest",
            (math.nan, 0.1234, math.nan, -0.1234, 0.2, -0.13, 0.22),
            ("-", ".123", "-", "-.12 to .20", "-.13 to .22"),
        ),
    ],
)
def test_a_figure_has_only_the_digits_that_its_error_allows(figure, numbers, texts):
    names = "stated", "printed", "programmed", "readings_low", "readings_high", "low", "high"
    planted = row(ClaimFigure, figure=figure, **dict(zip(names, numbers, strict=True)))
    assert claims.four_figures(planted) == texts


def test_the_meanings_of_the_labels_and_figures():
    phrases = {
        "holds": "goes his way under every reading",
        "different size": "goes his way, but his percentage is out by over",
        "depends on reading": "give different answers",
        "undecided": "No reading decides",
        "reversed": "Under every reading, some case that it covers goes against him",
        "artefact": "is gone under every reading",
        "misreported": "tables do not give it",
        "refuted": "has a counterexample",
        "not asserted": "stricter than he need mean",
        "least": "Least in any",
        "greatest": "Greatest in any",
        "narrowest mean": "Smallest mean difference in his favour",
        "narrowest": "Smallest difference in his favour",
        "widest": "Largest difference in his favour",
        "correlation": "of the two leads",
        "rise": "Rise in the mean lead, from first to last",
        "fall": "Fall in the mean lead, from first to last",
    }
    texts = claims.MEANINGS | claims.FIGURES
    assert [name for name, phrase in phrases.items() if phrase not in texts[name]] == []
