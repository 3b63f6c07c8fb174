"""His tables laid out, and the numbers and grids that every page is made of."""

import math

import pandas as pd
import pytest

import baskin77
from baskin77.reporting import labels, tables
from baskin77.reporting.grids import Grid, wrapped, written

CELLS = pd.DataFrame(
    {"population": ["L1", "L2"], "n": 25, "method": "ridge", "metric": "i1", "value": 0.8264}
).assign(se=[0.0101, 0.00001])


def test_a_corrected_table_has_the_digits_that_its_errors_allow():
    assert tables.laid_out(CELLS, "text", "A note.").splitlines() == [
        "Table 9a, corrected: Weight validity I1, N = 25",
        "          L1      L2",
        "Ridge    .83    .826",
        "       (.02)  (.001)",
        "",
        "A note.",
    ]
    latex = tables.laid_out(CELLS, "latex", "A note.")
    assert "N = 25 (Baskin, 1977, Table 9a, corrected)." in latex
    assert r"L1 & .83 (.02) \\" in latex and latex.count("A note.") == 1
    assert "Ridge is read as zero/ridge, and forward's degrees of freedom as n-2" in (
        tables.corrected_note("zero", "ridge", "n-2")
    )


def test_a_printed_table_with_and_without_its_errata():
    printed, mended = (baskin77.tables(errata, table="Table5A") for errata in (False, True))
    assert tables.laid_out(printed, "markdown").startswith("**Table 5a: Adjusted R², N = 25**")
    assert "Forward, H1: we read the printed .723 as .773." in tables.laid_out(printed, "latex")
    assert "H1: .773 is our reading of the printed .723." in tables.laid_out(mended, "latex")
    heading, line = tables.errata_listed(mended).splitlines()
    assert heading.startswith("Errata") and line.startswith(
        "- Table 5a, Forward, H1: 0.723 read as 0.773"
    )
    clean = baskin77.tables(table="6a")
    assert tables.errata_listed(clean) == "" and "Errata" not in tables.laid_out(clean, "latex")


def test_which_tables_are_given():
    assert [len(baskin77.tables(table=t)) for t in ((), 9, ["5", "10c"])] == [1170, 180, 240]
    assert baskin77.tables(table="9c").index.tolist() == list(range(60))
    for arguments, message in (
        ({"table": "12a"}, "unknown table '12a'"),
        ({"errata": True, "corrected": True}, "choose --errata or --corrected"),
        ({"forward_df": "n-2"}, "add --corrected"),
        ({"ridge_threshold_at": "all"}, "add --corrected"),
    ):
        with pytest.raises(baskin77.InputError, match=message):
            baskin77.tables(**arguments)


def test_a_grid_in_each_form():
    grid = Grid("Title", [["", "a", "b"], ["row", "10", ""]], ["Note."])
    text = "Title\n      a  b\nrow  10\nNote.\n"
    assert written([grid, grid], "text") == f"{text}\n{text}"
    assert written([grid], "markdown") == (
        "**Title**\n\n|  | a | b |\n| --- | --: | --: |\n| row | 10 |  |\n\nNote.\n"
    )
    latex = written([grid], "latex")
    assert latex.count(r" & a & b \\") == latex.count(r"row & 10 &  \\") == 1


def test_a_paragraph_breaks_neither_a_name_nor_a_size():
    assert wrapped("") == "" and wrapped("x" * 98 + " y") == "x" * 98 + " y\n"
    assert wrapped("x" * 92 + " N = 25", indent=2) == f"  {'x' * 92}\n  N = 25\n"
    assert wrapped("x" * 90 + " ridge-raw-scale") == "x" * 90 + "\nridge-raw-scale\n"


def test_numbers_in_words():
    values = [0.126, -0.126, -0.001, 0.004, 12.3, math.nan]
    assert [labels.signed(value) for value in values] == [
        "+.13",
        "-.13",
        ".00",
        ".00",
        "+12.30",
        "-",
    ]
    assert labels.as_printed(1234, -1) == "1230" and labels.as_printed(10.5, 1) == "10.5"
    errors = [30, 0.04, 0.03, 1e-9, 0, math.nan]
    assert [labels.sound_decimals(error) for error in errors] == [-1, 1, 2, 3, 3, 3]
    assert [labels.counted(count, "cell") for count in (0, 1, 2)] == [
        "0 cells",
        "1 cell",
        "2 cells",
    ]


def test_scopes_in_words():
    assert labels.scopes(["25 L", "25 M1", "100 H", "50", "M", "H3", ""]) == (
        "overall, and at N = 50, and with medium intercorrelations, and at N = 25 in L and M1, and "
        "at N = 100 in H, and in H3"
    )
