"""Observations and matrices as people save them."""

import json
import re

import pandas as pd
import pytest
from pytest import approx

import baskin77
from tests.helpers import DATA, cli, refusal

CLEAN = (DATA / "clean.csv").read_text()
HEADER, *ROWS = CLEAN.splitlines()
TRIANGLE = (DATA / "triangle.csv").read_text()


def saved(folder, text):
    (folder / "data.csv").write_text(text, newline="")
    return folder / "data.csv"


def weights(file, criterion="gpa", **options):
    table = baskin77.select(file, criterion, **options).weights
    return table.set_index(["method", table["predictor"].str.lower()])["weight"].to_dict()


def with_column(name, cells):
    return "\n".join(f"{a},{b}" for a, b in zip([name, *cells], [HEADER, *ROWS], strict=False))


@pytest.mark.parametrize(
    "text",
    [
        (DATA / "semicolons.csv").read_text(),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", "   "),
        CLEAN.replace(",", " , "),
        CLEAN.upper(),
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", ",,\n"),
        CLEAN.replace("\n", "\n\n,,,\n"),
        re.sub(r"[^,\n]+", r'"\g<0>"', CLEAN),
        "Admissions study, 1977\n\n" + CLEAN + "\nSource: the registry\n",
        with_column("", range(1, 15)),
        with_column("pupil", [f"P{i:03}" for i in range(14)]),
        with_column("tested", [f"{i + 1:02}.01.2020" for i in range(14)]),
        with_column("unused", [""] * 14),
    ],
    ids=range(14),
)
def test_a_saved_form_gives_the_clean_result(tmp_path, text):
    assert weights(saved(tmp_path, text)) == approx(weights(DATA / "clean.csv"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ((DATA / "constant.csv").read_text(), "same value of site"),
        ((DATA / "redundant.csv").read_text(), "maths, total and verbal"),
        ((DATA / "too-few-rows.csv").read_text(), "at least 5 complete rows"),
        (CLEAN.replace("24.4", "2A.4"), "line 5, column maths: '2A.4'"),
        (CLEAN.replace("24.4", "inf"), "line 5, column maths"),
        (with_column("share", [f"{i}%" for i in range(14)]), "column share: '0%'"),
        (with_column("verbal", range(14)), "2 columns are named 'verbal'"),
        (with_column("pupil", ["A"] * 14) + "\nMean,50,20,5,4", "line 16: this looks like"),
        (CLEAN + ",".join(map(str, pd.read_csv(DATA / "clean.csv").sum())), "row of totals"),
        ("\n".join(ROWS), "no header row"),
        (HEADER, "no table of numbers"),
        (TRIANGLE.replace("y", "gpa"), "--n"),
    ],
    ids=range(12),
)
def test_a_bad_file_gets_its_cause(tmp_path, text, message):
    assert message in refusal("select", saved(tmp_path, text), "--criterion", "gpa")


def test_what_is_left_out_is_named(tmp_path):
    result = cli("select", DATA / "missing.csv", "--criterion", "gpa")
    assert "12 complete rows of 14" in result.stderr and "N = 12" in result.stdout
    file = saved(tmp_path, with_column("school", "AB" * 7))
    assert "text: column school" in cli("select", file, "--criterion", "gpa").stderr
    assert "school is text" in refusal("select", file, "--criterion=gpa", "--predictor=school")


def test_a_row_counter_is_pointed_out(tmp_path):
    (note,) = baskin77.select(saved(tmp_path, with_column("id", range(14))), "gpa").notes
    assert "id counts up by 1" in note


def test_a_perfect_fit():
    result = cli("select", DATA / "perfect-fit.csv", "--criterion", "gpa", "--json")
    for method, equation in json.loads(result.stdout).items():
        assert equation["r2"] == approx(1) and equation["weights"]["verbal"] == approx(2)
        assert equation["predictors"] == ["verbal"] or method == "full"
    assert "nan" not in cli("select", DATA / "perfect-fit.csv", "--criterion", "gpa").stdout


def test_a_tie_goes_to_the_first_name():
    tie = pd.read_csv(DATA / "tie.csv", index_col=0)
    for matrix in (tie, tie.iloc[::-1, ::-1]):
        result = baskin77.select(matrix, "y", n=50, size=1)
        assert (result["best"].predictors, result["forward"].predictors) == (["a"], ["a", "b"])


def test_either_triangle_is_the_full_matrix(tmp_path):
    lower = pd.read_csv(DATA / "triangle.csv", index_col=0)
    expected = approx(weights(lower.fillna(lower.T), "y", n=50))
    moved = lower.reset_index().iloc[:, ::-1].assign(remark="see text").to_csv(index=False)
    for text in (TRIANGLE, re.sub(",+\n", "\n", TRIANGLE), lower.T.to_csv(), moved):
        assert weights(saved(tmp_path, text), "y", n=50) == expected
    message = refusal("select", DATA / "asymmetric.csv", "--criterion", "y", "--n", 50)
    assert "correlation of a with b" in message


def test_a_frame_of_text_is_refused():
    with pytest.raises(baskin77.InputError, match="gpa is text"):
        baskin77.select(pd.DataFrame({"gpa": ["good", "poor"]}), "gpa")


def test_the_callers_frame_is_left_alone():
    frame = pd.read_csv(DATA / "clean.csv")
    baskin77.select(frame, "gpa")
    assert frame.equals(pd.read_csv(DATA / "clean.csv"))
