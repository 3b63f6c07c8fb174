"""LaTeX tables, as pdflatex sets them in `article`."""

import re
import subprocess

import pandas as pd
import pytest

from baskin77.reporting import ridge
from baskin77.reporting.grids import written
from baskin77.reporting.latex import latex_table
from tests.conftest import require
from tests.helpers import cli


def typeset(source, folder):
    """The text of the PDF. Anything that overflows the page fails the test."""
    document = f"\\documentclass{{article}}\\begin{{document}}\n{source}\\end{{document}}\n"
    (folder / "paper.tex").write_text(document, "utf-8")
    command = [require("pdflatex"), "-interaction=nonstopmode", "-halt-on-error", "paper.tex"]
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    assert run.returncode == 0, run.stdout
    assert not re.findall(r"Overfull.*|Float too large.*", run.stdout)
    command = [require("pdftotext"), "-layout", "paper.pdf", "-"]
    text = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8").stdout
    return " ".join(text.split())


def test_every_printed_table_fits_with_one_number_and_its_errata(tmp_path):
    text = typeset(cli("tables", "--format", "latex").stdout, tmp_path)
    assert re.findall(r"Table (\d+):", text) == [str(number) for number in range(1, 22)]
    assert "Table 1: Adjusted R2 , N = 25 (Baskin, 1977, Table 5a)." in text
    assert "Population Forward Ridge Bayesian 1 Bayesian 2 L1 .281 .311" in text
    assert "Forward, H1: we read the printed .723 as .773." in text


def test_a_mended_cell_says_what_was_printed(tmp_path):
    text = typeset(cli("tables", "5a", "--errata", "--format", "latex").stdout, tmp_path)
    assert "H1 .773" in text and "Forward, H1: .773 is our reading of the printed .723." in text


@pytest.mark.usefixtures("audit")
def test_every_corrected_table_fits_with_its_standard_errors(tmp_path):
    text = typeset(cli("tables", "--corrected", "--format", "latex").stdout, tmp_path)
    assert re.findall(r"Table (\d+):", text) == [str(number) for number in range(1, 22)]
    assert text.count(", corrected).") == 21
    assert re.search(r"L1 \.\d+ \(\.\d+\) \.\d+ \(\.\d+\)", text)


def test_the_tables_on_ridge_fit(audit, tmp_path):
    tables = list(ridge.grids(audit.findings))
    text = typeset(written(tables, "latex"), tmp_path)
    assert len(re.findall(r"Table \d+:", text)) == len(tables) > 0


def test_text_stays_text(tmp_path):
    cells = ["[a] 5% & $3 #1", r"*\input{x}_~^", "ρ² ≥ σ² ± 1 < 2", "-.5 to N-1"]
    source = latex_table(pd.DataFrame({"a_b": cells}), caption="50% & more", notes=["#1\n\n$"])
    text = typeset(source, tmp_path)
    for shown in ("Table 1: 50% & more", "[a] 5% & $3 #1", r"*\input{x}", "−.5 to N-1", "#1 $"):
        assert shown in text


def test_numbers_go_right_and_words_left():
    frame = pd.DataFrame({"a": ["L1", "2"], "b": ["-.5", "-"], "c": ["+1 (2)", "3"]})
    assert r"\begin{tabular}{lrr}" in latex_table(frame, caption="")


@pytest.mark.parametrize("columns", [3, 5, 6])
def test_a_wide_and_long_table_fits(tmp_path, columns):
    heads = [f"The lead of ridge on its rival, number {i}" for i in range(columns)]
    frame = pd.DataFrame([[f"-.{row:03} to +.999"] * columns for row in range(80)], columns=heads)
    text = typeset(latex_table(frame, caption="Leads", notes=["A note."]), tmp_path)
    assert text.count("Table 1:") == text.count("A note.") == 1
    assert text.count("Table 1, continued") == 2
    assert text.count("+.999") == 80 * columns
