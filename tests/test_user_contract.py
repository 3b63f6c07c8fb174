"""What is certain is done, what is doubtful is refused, and everything else is data."""

import io
import itertools
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from pytest import approx

import baskin77
from baskin77.inputs import table as tables
from baskin77.inputs.variables import Columns, read_variables
from baskin77.selection.data import load
from tests.helpers import cli, least_squares, refusal

SEEDS = st.integers(0, 10**6)


def firms(n=30, seed=0):
    rng = np.random.default_rng(seed)
    data = pd.DataFrame({"growth": rng.normal(0, 3, n), "size": rng.normal(18, 2, n)}).round(1)
    return data.assign(y=(data["growth"] + data["size"] / 2 + rng.normal(5, 1, n)).round(2))


def r2_of(data):
    x = pd.get_dummies(data.drop(columns="y"), dtype=float)
    return approx(1 - least_squares(x, data["y"])[2] / (len(data) * data["y"].var(ddof=0)))


def full(source, **options):
    return baskin77.select(source, "y", method="full", **options)["full"]


def refused(file, *options):
    return refusal("select", file, "--criterion", "y", *options)


@pytest.fixture
def save(tmp_path):
    def save(content):
        file = tmp_path / "data"
        if isinstance(content, openpyxl.Workbook):
            content.save(file)
        else:
            text = content if isinstance(content, str) else content.to_csv(index=False)
            file.write_text(text, "utf-8")
        return file

    return save


def book_of(*sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for data in sheets:
        sheet = book.create_sheet(f"Part {len(book.worksheets) + 1}")
        for row in [data.columns, *data.itertuples(index=False)]:
            sheet.append(list(row))
    return book


def test_values_alone_never_make_a_counter(save):
    data = firms().assign(dose=range(1, 31), y=lambda d: d["y"] + d["dose"])
    assert full(save(data)).r2 == r2_of(data)
    assert full(save(data.sample(frac=1, random_state=0))).r2 == r2_of(data)


def test_a_designs_centre_run_is_an_observation(save):
    runs = [*itertools.product([150, 170], [10, 30], [1, 3]), (160, 20, 2)]
    data = pd.DataFrame(runs, columns=["temp", "time", "conc"])
    data["y"] = [50, 54, 57, 63, 59, 66, 67, 72, 61]  # the last is their mean
    assert baskin77.select(save(data), "y").n == 9


@pytest.mark.parametrize("shift", [0, -20])
def test_negatives_in_brackets_are_refused(save, shift):
    cells = [f"({-x:.1f})" if x < 0 else x for x in firms()["growth"] + shift]
    assert "column growth: '(" in refused(save(firms().assign(growth=cells)))


@pytest.mark.parametrize("form", ["{}%", "{} %", "${}", "{} €", "{} kg"])
def test_one_unit_on_every_cell_is_read(save, form):
    file = save(firms().assign(growth=lambda d: d["growth"].map(form.format)))
    assert full(file).weights == approx(full(firms()).weights)
    assert "Read as numbers: growth in" in baskin77.select(file, "y").notes[0]


@pytest.mark.parametrize("forms", [["${}", "€{}", "£{}"], ["{} kg", "{} lb"], ["{}%", "{}"]])
def test_several_units_in_a_column_are_refused(save, forms):
    cells = list(map(str.format, itertools.cycle(forms), firms()["size"]))
    assert "line 3, column size" in refused(save(firms().assign(size=cells)))


def test_new_rows_must_be_in_the_first_samples_unit(save):
    equation = full(firms().assign(size=lambda d: d["size"].map("${}".format)))
    with pytest.raises(baskin77.InputError, match="size is not in the first sample's unit"):
        equation.predict(save("growth,size\n1.5,€20"))


@pytest.mark.parametrize("code", [-200, -32768, 5000])
def test_a_code_far_outside_its_column_is_refused(save, code):
    data = firms()
    data.loc[[3, 11], "growth"] = code
    assert f"line 5, column growth: {code} is far" in refused(save(data))
    assert full(save(data), missing=code).r2 == r2_of(data.drop([3, 11]))


def test_na_among_categories_must_be_settled(save):
    data = firms().assign(region=["NA", "EU", "APAC"] * 10)
    assert "line 2, column region: 'NA'" in refused(save(data))
    assert full(save(data), missing="none").r2 == r2_of(data)
    assert full(save(data), missing="NA").r2 == r2_of(data[data["region"] != "NA"])
    assert full(data).r2 == r2_of(data)


def test_a_bare_na_among_quoted_text_is_missing_as_in_r(save):
    data = firms().assign(region=["NA", "EU", "APAC"] * 10)
    text = data.to_csv(index=False).replace("EU", '"EU"').replace("APAC", '"APAC"')
    assert full(save(text)).r2 == r2_of(data[data["region"] != "NA"])


def test_the_user_may_say_that_numbers_are_categories(save):
    data = firms().assign(site=["1", "01", "7"] * 10)
    assert full(save(data), category="Site").r2 == r2_of(data)
    assert "no column is named 'place'" in refused(save(data), "--category", "place")


def test_remarks_are_no_categories(save):
    remarks = [f"see note {letter}" for letter in "abcdefghijklm"] + ["ok"] * 17
    assert full(save(firms().assign(remark=remarks))).r2 == r2_of(firms())


def test_a_repeated_name_may_be_excluded(save):
    file = save(pd.concat([firms().assign(note="ok"), pd.Series(range(30), name="note")], axis=1))
    assert "2 columns are named 'note'" in refused(file)
    assert full(file, exclude="note").r2 == r2_of(firms())


@pytest.mark.parametrize("state", ["hidden", "veryHidden"])
def test_a_hidden_sheet_is_skipped_and_the_sheet_read_is_named(save, state):
    book = book_of(firms(seed=1), firms())
    book["Part 1"].sheet_state = state
    book.active = 1
    result = baskin77.select(save(book), "y")
    assert result["full"].r2 == r2_of(firms())
    assert "read the sheet Part 2" in result.notes[0]


@pytest.mark.parametrize("decimal", [None, ","])
def test_a_typed_cell_is_never_parsed_again(save, decimal):
    data = firms().assign(y=lambda d: (d["y"] / 3).round(2) + 0.001)
    book = book_of(data)
    book["Part 1"]["C32"] = "Source: the registry"
    assert full(save(book), decimal=decimal).intercept == approx(full(data).intercept)


def test_a_merged_cell_is_on_each_of_its_rows(save):
    data = firms().assign(batch=np.repeat(["a", "b", "c"], 10))
    book = book_of(data)
    for top in (2, 12, 22):
        book["Part 1"].merge_cells(f"D{top}:D{top + 9}")
    assert full(save(book)).r2 == r2_of(data)


def test_formulas_with_no_stored_values_are_refused_on_the_sheet_read_alone(save):
    formulas = firms().assign(growth="=B2-18")
    assert "cell A2: its formula has no stored value" in refused(save(book_of(formulas)))
    assert full(save(book_of(firms(), formulas))).r2 == r2_of(firms())


def test_a_workbook_may_be_strict_open_xml(save):
    file = save(book_of(firms()))
    usual = zipfile.ZipFile(io.BytesIO(file.read_bytes()))
    old, new = b"http://schemas.openxmlformats.org/", b"http://purl.oclc.org/ooxml/"
    with zipfile.ZipFile(file, "w") as strict:
        for name in usual.namelist():
            part = usual.read(name)
            for kind in (b"spreadsheetml/", b"officeDocument/"):
                part = part.replace(old + kind + b"2006/", new + kind)
            strict.writestr(name, part)
    assert full(file).r2 == r2_of(firms())


def test_a_matrix_in_a_workbook_may_mix_numbers_and_text(save):
    rows = [["1. a", 1.234, 2, "—", ""], ["2. y", 5, 4, "0,50**", "—"]]
    book = book_of(pd.DataFrame(rows, columns=["Variable", "M", "SD", 1, 2]))
    assert full(save(book), n=50).intercept == approx(5 - 1.234)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (",a,b,y\na,1.00,,\nb,0.10,1.00,\ny,0.40,(0.25),1.00", "line 4: '(0.25)'"),
        (",a,b,y\na,.49,,\nb,-.07,.81,\ny,.21,-.18,.64", "covariances are not read"),
        (",a,b,y\na,4,,\nb,-1.5,9,\ny,2.5,3.1,16", "covariances are not read"),
    ],
)
def test_a_matrix_in_doubt_is_refused(save, text, cause):
    assert cause in refused(save(text), "--n", 100)
    assert cause in refused(save(text))


@pytest.mark.parametrize("named", [False, True])
def test_gaps_that_would_cost_most_rows_are_refused(named):
    rng = np.random.default_rng(0)
    data = pd.DataFrame(rng.normal(size=(500, 50))).add_prefix("x")
    data = data.mask(rng.random(data.shape) < 0.1).assign(y=rng.normal(size=500))
    with pytest.raises(baskin77.InputError, match="complete rows of 500; values are missing"):
        baskin77.select(data, "y", predictor=list(data)[:-1] if named else None)


def test_too_many_columns_are_refused_before_the_file_is_parsed(save, monkeypatch):
    data = pd.DataFrame(np.arange(50_000).reshape(10, -1) % 97).rename(columns={0: "y"})
    monkeypatch.setattr(tables, "_parse", None)
    assert "4,999 predictors, over the limit of 500" in refused(save(data))


def test_long_numbers_keep_their_digits(save):
    data = firms().assign(growth=lambda d: d["growth"] * np.pi * 1e-16)
    file = save(data.assign(growth=data["growth"].map("{:.35f}".format)))
    assert full(file).weights == approx(full(data).weights, rel=1e-12)


def with_factors(seed):
    """Balanced, and with few values of the criterion, so that many rows and levels are alike."""
    rng = np.random.default_rng(seed)
    cells = list(itertools.product("abcd", "pqr")) * 4
    data = pd.DataFrame(cells, columns=["site", "kind"]).assign(y=rng.integers(0, 2, 48))
    respelled = data.replace(dict(zip("abcdpqr", rng.permutation(list("stuvwxz")), strict=True)))
    return data, respelled.sample(frac=1, random_state=rng).iloc[:, ::-1]


@given(SEEDS)
@example(233)  # three levels with the same totals, of which only two are alike
def test_no_fold_depends_on_the_order_of_rows_or_the_spelling_of_a_level(seed):
    data, changed = with_factors(seed)
    assert full(changed).cv_rmse == approx(full(data).cv_rmse)


def test_the_correlations_for_a_simulation_depend_on_no_spelling():
    data = firms().assign(site=["a", "b", "c"] * 10)
    first = read_variables(data, "y")
    second = read_variables(data.replace("a", "z")[::-1], "y")
    assert (first.factors, first.n) == (["site"], 30)
    assert first.correlations == approx(second.correlations)


def with_a_total(data):
    return pd.concat([data, data[:1]]).set_axis([*map("firm {}".format, range(30)), "Total"])


@pytest.mark.parametrize(
    ("text", "option"),
    [
        (firms().replace(firms()["growth"][0], -999).to_csv(), ["--missing", "-999"]),
        (firms().assign(region=["NA", "EU"] * 15).to_csv(), ["--missing", "none"]),
        (firms().assign(gene=["Aa", "AA"] * 15).to_csv(), ["--category", "gene"]),
        (firms().assign(twin=firms()["size"].map("({})".format)).to_csv(), ["--exclude", "twin"]),
        (firms().to_csv(header=False, index=False), ["--names", "growth,size,y"]),
        (with_a_total(firms()).to_csv(), ["--keep-rows"]),
        (
            (firms() / 100 + 2).map("{:.3f}".format).to_csv(sep=";", index=False),
            ["--decimal", "."],
        ),
    ],
    ids=lambda _: "",
)
@pytest.mark.parametrize("command", [["select"], ["simulate", "--samples", 16]])
def test_the_option_that_a_refusal_names_settles_it(save, command, text, option):
    command = [*command, save(text), "--criterion", "y", "--method", "full"]
    assert option[0] in refusal(*command)
    assert cli(*command, *option).exit_code == 0


def test_simulate_says_how_to_give_it_observations(save):
    file = save(firms())
    assert "--criterion" in refusal("simulate", file.rename(file.with_suffix(".csv")))


def test_bytes_that_windows_lacks_keep_two_levels_apart(tmp_path):
    data = firms().assign(site=["\x81\xe0", "\x81\xe8"] * 15)
    (file := tmp_path / "data").write_bytes(data.to_csv(index=False).encode("latin-1"))
    assert full(file).r2 == r2_of(data)


def awkward(seed, kind):
    rng = np.random.default_rng(seed)
    n = int(rng.integers(25, 120))
    x, noise = rng.normal(size=(n, 3)), rng.normal(size=n)
    y = x @ rng.normal(size=3) + noise
    if kind == "twins":  # such as the start and the end of a trip, in seconds since 1970
        start = 1.7e9 + 8e6 * x[:, 0]
        x[:, 0], x[:, 1] = start, start + 300 * x[:, 1]
    elif kind == "scales":
        x = (x + 10.0 ** rng.integers(0, 7, 3)) * 10.0 ** rng.integers(-100, 100, 3)
    elif kind == "wild predictor":
        x[0, 0] = 1.2345 * 10.0 ** rng.integers(3, 10)
    elif kind == "wild criterion":
        y[0] = 1.2345 * 10.0 ** rng.integers(3, 10)
    else:  # far out, but on the line
        x[0, 0] = 1.2345 * 10.0 ** rng.integers(3, 8)
        y = x.sum(axis=1) + noise
    return pd.DataFrame(x, columns=["a", "b", "c"]).assign(y=y)


@settings(max_examples=100)
@given(
    SEEDS,
    st.sampled_from(["twins", "scales", "wild predictor", "wild criterion", "leverage"]),
    st.sampled_from([2, 5, 10]),
)
def test_cv_rmse_is_that_of_least_squares_on_the_same_folds(seed, kind, count):
    data = awkward(seed, kind)
    folds = load(data, Columns("y"), n=None, dialect=tables.Dialect(), folds=count).folds
    x, y = data.to_numpy()[:, :-1], data["y"].to_numpy()
    errors = []
    for fold in range(count):
        out = folds.fold_of_row == fold
        z = (x - x[~out].mean(axis=0)) / x[~out].std(axis=0)
        slopes, intercept, _ = least_squares(z[~out], y[~out])
        errors.extend(y[out] - z[out] @ slopes - intercept)
    assert full(data, folds=count).cv_rmse == approx(np.mean(np.square(errors)) ** 0.5, rel=1e-5)
