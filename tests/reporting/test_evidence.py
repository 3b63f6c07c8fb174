"""The pages of `audit NAME`, for planted findings."""

import math

import pytest

from baskin77.findings.cells import Cell
from baskin77.findings.claim_numbers import ClaimFigure, ClaimPart
from baskin77.findings.corrected import CorrectedCell
from baskin77.findings.defects import Defect, Effect
from baskin77.findings.identities import Identity
from baskin77.findings.in_print import ClaimReading
from baskin77.reporting.audit import Audit
from baskin77.reporting.evidence import about
from tests.planted import findings, row
from tests.reporting.test_claims import HOLDS
from tests.reporting.test_summary import planted

CLAIM = HOLDS._replace(
    topic="Fit", main=True, where="Results", page="68-90", tables="9a", text="It is so.", defect="x"
)
DEFECT = Defect("x", "unsound", "63", "MAIN1", "yes", "Wrong.", "Right.", "favoured", 9, 1, 1, 8)
PLACE = "9c", "M1", 100, "ridge", "i1"
CELL = Cell(*PLACE, 0.95, 0.84912, 0.0011, 99, False, 1, True, 0.8312, 0.012, 9)
CORRECTED = CorrectedCell(*PLACE, 0.95, 0.852, 0.791, 0.0071, 0.78, 0.8, 0.771, 0.822)
OTHER = "9c", "M1", 100, "ridge", "i2"


def words(page):
    return [" ".join(line.split()) for line in page.splitlines() if line]


def test_a_claim():
    numbers = {"printed": 0.0551, "low": 0.1, "high": 0.14, "readings_low": -0.011}
    part = row(ClaimPart, claim="i1-ridge", method="ridge", rival="bayes1", metric="i1", **numbers)
    found = findings(
        claims=[CLAIM],
        claim_figures=[ClaimFigure("i1-ridge", "mean", 9, 8.6, 7, 6, 5, 14, 3, 16)],
        claim_readings=[
            ClaimReading("i1-ridge", "mean", "as worded", "mean of ratios", 8.61, True),
            ClaimReading("i1-ridge", "least", "on the other base", "", -3, False),
        ],
        claim_parts=[
            part._replace(scope="25", higher=True, readings_high=0.123, verdict="no"),
            part._replace(scope="", higher=False, readings_high=-0.011, verdict="yes"),
        ],
    )
    assert words(about(found, "i1-ridge")) == [
        "i1-ridge: It is so.",
        "Results (pages 68-90); Tables 9a",
        "Holds. Corrected, it goes his way under every reading of his text.",
        "Corrected: its direction holds under every reading.",
        "Defect: x.",
        "Mean over the conditions",
        "He stated 9%",
        "His tables give 8.6%",
        "His program gives 7%",
        "Corrected 5% to 14%",
        "95% interval 3% to 16%",
        "Ways to work it out from his tables",
        "His figure",
        "mean of ratios, as worded 8.6% yes",
        "least, on the other base -3.0% no",
        "Mean differences; above zero is his way. (A percentage is judged by his mean of ratios.)",
        "His tables Corrected His way",
        "i1: ridge above Bayesian 1, 25 +.055 -.01 to +.12 no",
        "i1: ridge below Bayesian 1, all +.055 -.01 yes",
    ]
    bare = about(findings(claims=[CLAIM._replace(tables="")]), "i1-ridge")
    assert "(pages 68-90)\n" in bare and bare.endswith("\n  Defect: x.\n")


@pytest.mark.parametrize(
    ("support", "verdict"),
    [
        ("favoured", "show that it ran"),
        ("disfavoured", "say that it did not run"),
        ("cannot tell", "cannot tell whether it ran"),
    ],
)
def test_a_defect(support, verdict):
    effects = [Effect("x", 25, "ridge", m, 0.712, -0.0191, 0.001) for m in ("mse", "i1")]
    found = findings(defects=[DEFECT._replace(tables=support)], effects=effects, claims=[CLAIM])
    assert " ".join(words(about(found, "x"))) == (
        "x: unsound (pages 63; MAIN1) As programmed: Wrong. In the engine: Right. "
        f"The tables {verdict}. In standard errors, they lie 1 from our program, and 8 from the "
        "program without it. Means over populations like his As programmed Change if mended "
        "Weight validity I1, ridge, N = 25 .71 -.019 M.S.E. of the weights, ridge, N = 25 .71 "
        "-.019 Claims that it changes Label i1-ridge holds"
    )
    assert about(findings(defects=[DEFECT._replace(tables="")]), "x").endswith("Right.\n")


def test_a_cell():
    found = findings(
        cells=[CELL._replace(population="M2"), CELL],
        corrected=[CORRECTED._replace(metric="i2"), CORRECTED],
        identities=[
            Identity(*PLACE, 0.95, "range, validities, cheapest"),
            Identity(*OTHER, 0.95, "leak"),
        ],
    )
    assert words(about(found, "9c:M1:ridge")) == [
        "Table 9c (page 85): Weight validity I1, N = 100",
        "Ridge, population M1",
        "Value Standard error",
        "As transcribed .950",
        "Implied by the other cells .849 .001",
        "From N = 50 alone .83 .01",
        "His program, in the long run .85",
        "Corrected .79 .007",
        "over the readings .77 to .82",
        "It is a probable slip, the typist's or the scan's, and is set aside.",
        "It is part of a broken rule: Each score lies within its possible range.",
        "It is part of a broken rule: I1 is at least (1 - σ²/I2) / ρ², where σ² is 1 - ρ².",
        "It is part of a broken rule: No method costs less than the Bayesian one that minimises "
        "that cost.",
    ]


@pytest.mark.parametrize(
    ("chance", "sentence"),
    [
        (0.25, "It is only possibly a slip, and is kept."),
        (0.24, "It is unlikely to be a slip."),
        (0, "It is unlikely to be a slip."),
        (math.nan, "The tables do not reproduce, so we cannot say whether it is a slip."),
    ],
)
def test_the_chance_of_a_slip_in_words(chance, sentence):
    cell = CELL._replace(suspect=False, slip_probability=chance)
    assert (
        words(about(findings(cells=[cell], corrected=[CORRECTED]), "9c:M1:ridge"))[-1] == sentence
    )


def test_probable_and_possible_slips():
    others = [CELL._replace(suspect=False, slip_probability=chance) for chance in (0.25, 0.24)]
    page = words(about(planted(cells=[CELL, *others]), "slips"))
    assert page[0].startswith("The tables reproduce. We") and page[-3:] == [
        "Table:population:method Printed Implied Slip",
        "9c:M1:ridge .950 .849 probable",
        "9c:M1:ridge .950 .849 only possible",
    ]


def test_the_index():
    long = CLAIM._replace(claim="other", topic="Cost", borderline=True, text="word " * 30)
    page = about(findings(claims=[CLAIM, long], defects=[DEFECT]), "claims")
    assert words(page)[-6:] == [
        "Fit",
        "i1-ridge holds It is so.",
        "Cost",
        f"other holds* {'word ' * 10}...",
        "Defects",
        "x unsound favoured",
    ]
    assert max(map(len, page.splitlines())) <= 100 and page.startswith("holds ")


def test_an_audit_gives_the_rows_and_pages_that_were_asked_for():
    other = CLAIM._replace(claim="r2-forward", main=False, topic="Cost")
    found = findings(claims=[CLAIM, other], cells=[CELL], corrected=[CORRECTED], suspects=[CELL])
    audit = Audit(found, ["r2-forward", "9c:M1:ridge"])
    assert str(audit).startswith("r2-forward: It") and "\n\nTable 9c" in str(audit)
    assert audit.about(" I1_Ridge").startswith("i1-ridge: It")
    assert audit.conclusions == {
        "Fit": "Holds. Corrected: its direction holds under every reading."
    }
    assert audit.claims["claim"].tolist() == ["i1-ridge", "r2-forward"]
    assert repr(audit) == "<Audit: reproduces yes; 1 suspect cells>" and "claims" in dir(audit)
    with pytest.raises(AttributeError, match="an Audit has no 'clams'"):
        _ = audit.clams
