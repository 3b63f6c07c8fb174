"""The audit's sentences. Each test plants a finding, and states the words that it must give."""

import numpy as np
import pytest

from baskin77.findings import modern
from baskin77.findings.cells import Cell, Pattern
from baskin77.findings.corrected import populations
from baskin77.findings.defects import Defect, Effect, Listing
from baskin77.findings.examples import Reading
from baskin77.findings.gather import on_ridge
from baskin77.findings.labels import Judgement
from baskin77.findings.replication import Replication
from baskin77.inference.long_run import Estimate
from baskin77.reporting import summary
from tests.planted import PRINTED, READINGS, findings, row, scores

RHO2 = np.linspace(0.2, 0.9, 15)
MISSES = (
    "We predicted each printed number from the others. The errors are 1.1 times those for a true "
    "rerun of his program. A slightly misread program would not pass."
)


def planted(values=None, half_zero=None, **tables):
    """Findings on scores in which a higher number is better on every measure."""

    def turned(some):
        plain = scores(some, 0.001)
        return lambda fit, metric: 2 - plain(fit, metric) if metric == "mse" else plain(fit, metric)

    others = [*modern.compared("his", turned(values), Estimate.of)]
    others += modern.compared("half zero", turned(half_zero), Estimate.of)
    usual = {
        "replication": [row(Replication, rms_z=1.06, power=0.9), row(Replication)],
        "modern": others,
        "populations": populations(RHO2),
        "readings": [Reading(name, *name.split("/"), "", "zero" in name) for name in READINGS],
    }
    return findings(**on_ridge(turned(values), PRINTED, RHO2) | usual | tables)


def test_tables_that_reproduce():
    assert summary.reproduction(planted()) == ("The tables reproduce.", MISSES)
    slipped = planted(suspects=[row(Cell)], replays={"held_out": 200})
    assert summary.reproduction(slipped) == (
        "The tables reproduce, but for 1 probable slip.",
        MISSES,
    )


def test_a_blunt_test_claims_no_sharpness():
    blunt = planted(replication=[row(Replication, rms_z=1, power=0.89)])
    assert summary.reproduction(blunt)[1].endswith(
        "1.0 times those for a true rerun of his program."
    )


def test_tables_that_may_not_reproduce():
    unsure = planted(reproduces="cannot tell", replays={"held_out": 99}, suspects=[row(Cell)])
    headline, text = summary.reproduction(unsure)
    assert headline == "We cannot tell whether the tables reproduce."
    assert text.endswith("The bank of made-up studies is too small to decide; raise --replays.")


def test_tables_that_do_not_reproduce():
    def said(*lines):
        patterns = [row(Pattern, method=method, table=table) for method, table in lines]
        answers = summary.summary(planted(reproduces="no", patterns=patterns))
        assert len(answers) == 2  # nothing on ridge
        return answers["The tables do not reproduce, so nothing more is inferred from them."]

    assert said() == f"Too many cells are far out for them to be slips. {MISSES}"
    assert said(("ridge", "9c"), ("bayes1", "")) == (
        "The errors line up along ridge in Table 9c and all of Bayesian 1. That is another "
        "program's work, and no slip."
    )
    assert "Table 9c. That" in said(*[("ridge", "9c")] * 8)
    assert "along 9 rows and methods." in said(*[("ridge", "9c")] * 9)


def test_which_defects_ran():
    supports = ["favoured", "disfavoured", "favoured", "cannot tell", ""]
    defects = [row(Defect, name=name, tables=s) for name, s in zip("abcde", supports, strict=True)]
    assert summary.defects(planted(defects=defects)) == (
        "The tables show that 2 of the 4 defects that we can switch off really ran.",
        "They speak against b. For 1 they cannot tell.",
    )


def mattered(defect, changes, as_run=1.04):
    claims = [row(Judgement, defect=name) for name in ("other", "", "", "", defect, defect)]
    effects = [
        Effect(defect, n, "ridge", metric, 0.5, sign * change, mcse=0.01)
        for n, change in zip((25, 50, 100), changes, strict=True)
        for metric, sign in (("i2", 1), ("i1", -1))
    ]
    values = {"no dropping": [1.1, 1, 1], "ridge as programmed": as_run}
    return summary.defects(planted(values, claims=claims, effects=effects))[1]


def test_the_defect_that_mattered_and_which_way():
    assert mattered("ridge-raw-scale", [0.021, -0.021, -0.1]) == (
        "The one that mattered most is ridge-raw-scale. It left his ridge nearly plain least "
        "squares: it hardly shrank, and dropped little. With it mended, ridge's error validity "
        "rises at N = 25, and falls at N = 50 and 100."
    )
    assert mattered("x", [0.019, -0.019, 0.1]) == (
        "The one that mattered most is x. With it mended, ridge's error validity rises at N = 100."
    )
    for unlike in (1.06, 0.94):
        said = mattered("ridge-raw-scale", [0] * 3, as_run=unlike)
        assert said == "The one that mattered most is ridge-raw-scale."


@pytest.mark.parametrize(
    ("support", "words"),
    [
        ("favoured", "favour it"),
        ("disfavoured", "reject it"),
        ("cannot tell", "cannot choose between the two"),
    ],
)
def test_another_listing(support, words):
    other = row(Listing, folder="mine", tables=support, cells_changed=1200, z_ours=2, z_other=9)
    shown = " ".join(summary.screen(planted(listing=[other])).split())
    assert (
        f"The listing in mine changes 1,200 cells. The tables {words}. In standard errors, they "
        "lie 2 from our program, and 9 from it."
    ) in shown
    same = other._replace(cells_changed=0)
    assert "mine gives the same tables as ours." in summary.screen(planted(listing=[same]))


def test_the_screen():
    claims = [
        row(Judgement, claim=name, main=main, text="It is so. (An aside.)", follows="yes")
        for name, main in (("cost-every", True), ("expect-bayes", False))
    ]
    claims = [each._replace(label="holds") for each in claims]
    lines = summary.screen(planted(claims=claims, edited_cells=1)).splitlines()
    assert "(how well it predicts new cases)" in " ".join(lines)
    assert lines[3:6] == ["Your tables differ from ours in 1 cell.", "", "The tables reproduce."]
    assert lines[6].startswith("  We predicted")
    assert lines[-6:-1] == [
        "",
        "His five conclusions, corrected, under every fair reading of his text",
        "  It is so. [cost-every]",
        "    Holds. Corrected or not: true by construction.",
        "",
    ]
    assert lines[-1].startswith("More: `audit ridge`")
    assert "Your tables" not in summary.screen(planted())
