"""One correlation matrix, in the forms in which programs save it and journals print it."""

import gzip
import io

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import baskin77
from baskin77.inputs.deck import punch
from baskin77.inputs.populations import load, study_deck
from tests.helpers import DATA, refusal

NAMES = ["a", "b", "c", "y"]
R = np.array([[1, -0.1, 0.2, 0.4], [-0.1, 1, 0.3, 0.5], [0.2, 0.3, 1, 0.25], [0.4, 0.5, 0.25, 1]])
MATRIX = pd.DataFrame(R, NAMES, NAMES)
LOWER = MATRIX.where(np.tri(4, dtype=bool))
MEANS, SDS = np.array([5.1, 3, 12.5, 7.4]), np.array([1.2, 0.9, 4, 2])
WEIGHTS = np.linalg.solve(R[:3, :3], R[3, :3])

WITHOUT_UNITS = [
    MATRIX.to_csv(),
    MATRIX.to_csv(index=False),
    MATRIX.to_csv(header=False),
    MATRIX.to_csv(sep=" ", index_label=False),
    MATRIX.to_csv(sep=";", decimal=",", index_label=False),
    MATRIX.iloc[[2, 0, 3, 1]].to_csv(),
    MATRIX.to_string(),
    MATRIX.to_csv(sep=" ", index=False, float_format="%.18e"),
    LOWER.to_csv(),
    LOWER.T.to_csv(),
    LOWER.to_string(na_rep=""),
    LOWER.T.to_string(na_rep=""),
    LOWER.to_csv(na_rep="-"),
    LOWER.iloc[::-1].to_csv(),
    "a b c y\n-.1\n.2 .3\n.4 .5 .25",
    "a,b,c,y\n-.1,.2,.4\n.3,.5\n.25",
    "a,b,c,y\n1,-.1,.2,.4\n1,.3,.5\n1,.25\n1",
    ",a,b,c\nb,-.1\nc,.2,.3\ny,.4,.5,.25",
    "a b c\nb -.1\nc .2 .3\ny .4 .5 .25",
    ",b,c,y\na,-.1,.2,.4\nb,,.3,.5\nc,,,.25",
    "Variable,1,2,3\na,,,\nb,-.1,,\nc,.2,.3,\ny,.4,.5,.25",
    ",AA,BB,CC,YY\na,1\nb,-.1,1\nc,.2,.3,1\ny,.4,.5,.25,1",
    ",(1),(2),(3),(4)\n(1) a,(.81)\n(2) b,-.1,—\n(3) c,.2,.3,[.77]\n(4) y,.4,.5,.25,1",
    "    | a b c y\n----+----\n a | 1.0000\n b | -0.1000 1.0000\n c | 0.2000* 0.3000* 1.0000\n"
    " y | 0.4000* 0.5000* 0.2500 1.0000",
    "Variable,2,3,4\n1. a,-.1,.2,.4\n2. b,,.3,.5\n3. c,,,.25\n4. y,,,",
    "Correlations\n\t\ta\tb\tc\ty\n"
    + "".join(
        f"{name}\tPearson Correlation\t"
        + "\t".join(f"{r:g}{'**' * (0.3 < r < 1)}" for r in row)
        + "\n\tSig. (2-tailed)\t<.001\t.040\t\t.000\n\tN\t100\t100\t100\t100\n"
        for name, row in zip(NAMES, R.tolist(), strict=True)
    )
    + "**. Correlation is significant at the 0.01 level (2-tailed).",
    ",,a,b,c,y\nPearson Correlation"
    + "".join(f",{line}\n" for line in MATRIX.to_csv(header=False).splitlines())
    + "Sig. (1-tailed),a,.,.2,.1,0\n,b,.2,.,0,0\nN,a,100,100,100,100\n,b,100,100,100,100",
]
WITH_UNITS = [
    "Variable,M,SD,α,1,2,3\n1. a,5.1,1.2,.8\n2. b,3,.9,,-.10 (.32)\n"
    "3. c,12.5,4,.6,.20,.30\n4. y,7.4,2,.9,.40,.50,.25",
    "Table 1\nMeans, SDs and correlations\nVariable,M,SD,1,2,3,4\n1. a,5.1,1.2,—\n"
    "2. b,3.0,0.9,−.10,—\n3. c,12.5,4.0,.20*,.30**,—\n4. y,7.4,2.0,.40***,.50**,.25†,—\n"
    "Note. N = 100. *p < .05",
    "Variable M SD 1 2 3\n1. a 5.1 1.2\n2. b 3.0 0.9 –.10\n3. c 12.5 4.0 .20* .30**\n"
    "4. y 7.4 2.0 .40** .50** .25\nNote. *p < .05",
    "Variable M SD 1 2 3 4\n1. a 5.1 1.2 — -.10 .20 .40\n2. b 3.0 0.9 — .30 .50\n"
    "3. c 12.5 4.0 — .25\n4. y 7.4 2.0 —",
    "Variable 1 2 3 M SD\n1. a 5.1 1.2\n2. b -.10 3.0 0.9\n3. c .20 .30 12.5 4.0\n"
    "4. y .40 .50 .25 7.4 2.0",
    "Measure 1. 2. 3. 4. M SD\n1. a (.81) -.10 .20* .40** 5.1 1.2\n2. b (.90) .30 .50 3.0 0.9\n"
    "3. c (.77) .25 12.5 4.0\n4. y (.85) 7.4 2.0",
    ";;Mean;Std. Dev.;α;1;2;3;4\n1;a;5,1;1,2;0,8;1\n2;b;3;0,9;0,7;-0,10;1\nOutcomes\n"
    "3;c;12,5;4;0,9;0,20;0,30;1\n4;y;7,4;2;0,8;0,40;0,50;0,25;1",
    "\t1\t2\t3\t4\n1. a\t–\n2. b\t− .10\t–\n3. c\t.20a\t.30\t–\n4. y\t.40\t.50\t.25\t–\n"
    "M\t5.1\t3.0\t12.5\t7.4\nSD\t1.2\t0.9\t4.0\t2.0",
    "| Variable | M (SD) | 1 | 2 | 3 |\n|---|---|---|---|---|\n| 1. a | 5.1 (1.2) | | | |\n"
    "| 2. b | 3.0 (0.9) | -.10 | | |\n| | | [-.29, .10] | | |\n"
    "| 3. c | 12.5 (4.0) | .20 | .30 | |\n"
    "| 4. y | 7.4 (2.0) | .40 | .50 | .25 |",
    "ROWTYPE_,VARNAME_,a,b,c,y\nMEAN,,5.1,3,12.5,7.4\nSTDDEV,,1.2,.9,4,2\nN,,100,100,100,100\n"
    + "".join(f"CORR,{line}\n" for line in MATRIX.to_csv(header=False).splitlines()),
    "ROWTYPE_ VARNAME_ a b c y\nMEAN 5.1 3 12.5 7.4\nSTDDEV 1.2 .9 4 2\nN 100 100 100 100\n"
    + "".join(f"CORR {line}\n" for line in MATRIX.to_csv(header=False, sep=" ").splitlines()),
]


def saved(folder, text, name="matrix.txt"):
    (folder / name).write_bytes(text.encode() if isinstance(text, str) else text)
    return folder / name


@pytest.mark.parametrize("text", WITHOUT_UNITS + WITH_UNITS, ids=lambda _: "")
def test_each_form_gives_the_same_equation(tmp_path, text):
    full = baskin77.select(file := saved(tmp_path, text), "y", n=100)["full"]
    raw = WEIGHTS * SDS[3] / SDS[:3] if text in WITH_UNITS else WEIGHTS
    assert full.weights == approx(dict(zip(NAMES, raw, strict=False)))
    assert full.intercept == approx(MEANS[3] - raw @ MEANS[:3] if text in WITH_UNITS else 0)
    if "Pearson" in text or "ROWTYPE_" in text:
        assert baskin77.select(file, "y").n == 100
    else:
        assert "--n" in refusal("select", file, "--criterion", "y")
    (population,) = load(file)
    assert (population.criterion, population.matrix) == ("y", approx(R))


def test_labels_of_several_words_between_spaces(tmp_path):
    text = "Study variable M SD 1 2\n1. Job stress 5 2 —\n2. Pay at T1 3 1 .2 —\n3. Y 7 4 .5** .3"
    result = baskin77.select(saved(tmp_path, text), "y", n=100)
    assert result.candidates == ["Job stress", "Pay at T1"] and result["full"].r2 == approx(7 / 24)


@pytest.mark.parametrize("names", [["N", "M", "SD", "y"], ["1a", "2019 pay", "2020 pay", "y"]])
def test_variables_may_be_named_like_statistics_or_numbers(names):
    result = baskin77.select(pd.DataFrame(R, names, names), "y", n=100)
    assert result["full"].weights == approx(dict(zip(names, WEIGHTS, strict=False)))


def test_a_matrix_with_units_predicts_and_validates(tmp_path):
    file = saved(tmp_path, WITH_UNITS[0])
    full = baskin77.select(file, "y", n=100, validate=file)["full"]
    assert full.predict(pd.DataFrame([MEANS], columns=NAMES))[0] == approx(MEANS[3])
    assert full.validation_rmse == approx(SDS[3] * (1 - full.r2) ** 0.5)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ((DATA / "asymmetric.csv").read_text("utf-8"), "correlation of a with b"),
        ((MATRIX * 0.8).to_csv(), "must be 1"),
        (LOWER.to_csv().replace("0.3", ""), "correlation of b with c is missing"),
        (LOWER.to_csv().replace("0.3", "0.3o"), "line 4: '0.3o'"),
        ("a b c y\n-.1\n.2\n.4 .5 .25 .1", "not a square"),
        ("Variable,a,b,y\na,.81\nb,.2,.9\ny,.5,.3,.77", "line 2: '.81' cannot stand there"),
        (",1,2,3\n1. a,.81\n2. b,.2,.9\n3. y,.5,.3,.77", "reliability in brackets"),
        (",Loading,1,2\n1. a,.8\n2. b,.7,.2\n3. y,.9,.5,.3", "line 2: '.8' cannot stand there"),
        ("M SD 1 2 3\n1. a 5.1 1.2\n2. Test 2 3.0 .8 .45\n3. y 7.4 2.0 .5 .3", "line 3"),
        (",1,2,3\na,1\ny,.2,1\nN,.5,.3,1", "'.5' is no mean, SD or N"),
        (",1,2\n1. a,1\n2. y,.2,1\nLoading,.5,.3", "number every row in turn"),
        (WITH_UNITS[2].replace("5.1 ", ""), "a has only one of a mean and an SD"),
        (",b,c,y\na,-.1,.1,.2,.4\nb,,.3,.5\nc,,,.25", "not a square"),
        (MATRIX.assign(loading=0.3).to_csv(), "name different variables"),
        (WITH_UNITS[1].replace(",0.9,", ",0,"), "SD of b"),
    ],
    ids=lambda _: "",
)
def test_a_damaged_matrix_is_refused(tmp_path, text, message):
    assert message in refusal("select", saved(tmp_path, text), "--criterion", "y", "--n", 100)


def test_a_damaged_matrix_is_not_fitted_as_observations(tmp_path):
    file = saved(tmp_path, (MATRIX * 100 + np.tri(4)).to_csv())
    assert "line 2: '101.0' cannot stand there" in refusal("select", file, "--criterion", "y")


def test_a_tie_goes_to_the_first_name():
    tie = pd.read_csv(DATA / "tie.csv", index_col=0)
    for matrix in (tie, tie.iloc[::-1, ::-1]):
        result = baskin77.select(matrix, "y", n=50, size=1)
        assert (result["best"].predictors, result["forward"].predictors) == (["a"], ["a", "b"])


def test_a_population_may_be_a_workbook_gzipped_or_bare(tmp_path):
    LOWER.to_excel(book := io.BytesIO())
    files = {
        "mine.xlsx": book.getvalue(),
        "mine.csv.gz": gzip.compress(MATRIX.to_csv().encode()),
        "mine.csv": MATRIX.to_csv(header=False, index=False),
        "mine.out": (MATRIX * (1 - 1e-16)).to_csv(header=False, index=False, float_format="%.18e"),
        "mine.tsv": pd.DataFrame(R).to_csv(sep="\t"),
        "mine.txt": "-.1\n.2 .3\n.4 .5 .25",
        "mine.dat": "-.1 .2 .4\n.3 .5\n.25",
    }
    for name, content in files.items():
        (population,) = load(saved(tmp_path, content, name))
        assert (population.name, population.matrix) == ("mine", approx(R)), name
    assert load(load(tmp_path / "mine.xlsx"))[0].criterion == load(MATRIX)[0].criterion == "y"
    assert load(tmp_path / "mine.csv")[0].criterion is None


def test_a_deck_may_be_utf_16_and_have_short_titles(tmp_path):
    cards = punch(population.matrix for population in study_deck()[:2])
    text = "\n".join(["L1", *cards[:6], "2nd set, r = .2", *cards[6:]])
    assert punch(p.matrix for p in load(saved(tmp_path, text.encode("utf-16")))) == cards
    assert "card 1" in refusal("run", saved(tmp_path, "\n".join(["l" + cards[0][1:], *cards[1:]])))
