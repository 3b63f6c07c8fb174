"""Whole reports, from other tables and other banks. tests/paper/ tests the page's parts."""

import re

import pandas as pd
import pytest

from baskin77.findings import gather
from baskin77.reporting.audit import Audit
from baskin77.reporting.paper import build
from baskin77.reporting.paper.figures import figures
from baskin77.reporting.paper.page import figure_file
from baskin77.study.cells import rounded
from tests.helpers import ROOT, python
from tests.paper.pages import AGREEMENT, faults, read, words


def test_the_readmes_figure_is_the_opening_one(audit):
    """If this fails, run scripts/readme_figure.py. Another processor may move a point a little."""
    stored = (ROOT / "docs" / "ridge.svg").read_text("utf-8")
    live = figure_file(figures(audit.findings)["lead"])
    assert words(stored) == words(live)
    stored_places, live_places = (re.findall(r"\d+\.\d\b", svg) for svg in (stored, live))
    assert list(map(float, stored_places)) == pytest.approx(list(map(float, live_places)), abs=0.5)


def test_tables_of_another_program_get_no_verdict_on_his_methods(bank, tmp_path):
    other = Audit(gather.gather(rounded(bank.programs["entry-at-10"][0]), bank, []))
    report = build.write_report(tmp_path, other, AGREEMENT, force=False)
    assert faults(tmp_path) == []
    page = words(read(report))
    assert "These tables do not reproduce: they are unlike what the program would print" in page
    assert "The tables do not reproduce." in page and "so we give none." in page
    assert page.count("so we infer nothing from them about this.") == 3
    assert "so we inferred" not in page and "Corrected |" not in page
    assert [path.name for path in tmp_path.glob("figures/*.svg")] == ["cells.svg"]
    passed = set(pd.read_csv(tmp_path / "checks.csv").query("passed")["check"])
    needing_no_inference = {"catches_a_wrong_program", "cost_holds", "example_is_lenient"}
    assert passed <= needing_no_inference | {"printed_lead_falls"}


@pytest.mark.usefixtures("fortran")
def test_a_tiny_bank_gives_one_cautious_report_with_or_without_a_compiler(tmp_path):
    command = "-m", "baskin77", "report", "--replays", 40, "--seed", 5, "-o"
    for result in (
        python(*command, tmp_path / "live"),
        python(*command, tmp_path / "stored", PATH=tmp_path),
    ):
        assert result.returncode == 0, result.stderr
    (live, *live_data), (stored, *stored_data) = (
        [(tmp_path / run / file).read_text("utf-8") for file in build.FILES]
        for run in ("live", "stored")
    )
    assert live_data == stored_data
    assert "could not be compiled" in stored and "could not be compiled" not in live
    assert "cannot tell whether the tables reproduce" in live
    assert faults(tmp_path / "live") == []
