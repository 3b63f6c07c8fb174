"""`run` and `tables`, and the decks that users bring."""

import io
import shutil
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import baskin77
import legacy
from baskin77.inputs.deck import punch
from baskin77.inputs.populations import load, study_deck
from baskin77.programs.job import Job
from baskin77.reporting.labels import as_printed
from baskin77.study.design import DATA as BUNDLED
from baskin77.study.design import DECIMALS, KEYS
from baskin77.study.printed import suspect_cells
from tests.helpers import DATA, ROOT, cli, edit, python, refusal

CARDS = (BUNDLED / "goldens" / "frozen.deck").read_text("utf-8").splitlines()[:12]


def test_csv_has_the_cells_of_the_tables():
    rerun, printed = (pd.read_csv(io.StringIO(cli(c, "--csv").stdout)) for c in ("run", "tables"))
    assert list(rerun) == list(printed) == [*KEYS, "value"]
    assert len(rerun.merge(printed, on=KEYS)) == len(rerun) == len(printed) == 1170


def test_the_tables_are_stored_as_printed_and_errata_apart():
    stored = pd.read_csv(BUNDLED / "printed.csv", dtype=str)
    for cell in stored.itertuples():
        assert as_printed(float(cell.value), DECIMALS[cell.metric]) == cell.value
    printed, corrected = (baskin77.tables(e).set_index(KEYS)["value"] for e in (False, True))
    errata = suspect_cells().set_index(KEYS)
    assert (printed[errata.index] == errata["printed"]).all()
    assert corrected[printed != corrected].to_dict() == errata["reading"].to_dict()
    assert ".997" in cli("tables").stdout.split("Table 5b")[1].split("Table 5c")[0]
    assert "0.997 read as 0.977" in cli("tables", "--errata").stdout


@pytest.mark.parametrize("command", ["run", "diff", "simulate"])
@pytest.mark.parametrize(
    ("deck", "cause"),
    [
        ("impossible", "smallest eigenvalue -0.131"),
        ("twin-predictors", "predictors 1 and 2"),
        ("short", "card 6, columns 1-55"),
        ("letter", "card 1 (line 1), columns 6-10"),
        ("absent", "no such file"),
    ],
)
def test_bad_decks_are_refused(command, deck, cause):
    message = refusal(command, DATA / f"{deck}.deck")
    assert cause in message and f"{deck}.deck" in message


@pytest.mark.parametrize(
    ("option", "value", "cause"),
    [
        ("--n", 11, "from 12 to 1,000"),
        ("--n", 1001, "from 12 to 1,000"),
        ("--samples", 0, "samples must be"),
        *(("--seed", seed, "no valid state") for seed in (0, 1, 42, 1e-12, "nan", 1 - 1e-10)),
    ],
)
def test_bad_options_are_refused(option, value, cause):
    assert cause in refusal("run", option, value)


@pytest.mark.parametrize(
    ("function", "keyword"),
    [
        *(("run", name) for name in ("program", "samples", "seed")),
        *(("trace", name) for name in ("program", "sample", "seed")),
        ("diff", "seed"),
    ],
)
def test_none_is_bad_input(function, keyword):
    with pytest.raises(baskin77.InputError):
        getattr(baskin77, function)(**{keyword: None})


def test_one_population_alone_gives_its_cells_of_the_whole_run():
    whole, alone = (baskin77.run(n=25, samples=5, population=p) for p in (None, "m3"))
    assert alone.cells.equals(whole.cells.query("population == 'M3'").reset_index(drop=True))
    assert "choose from L1, L2" in refusal("run", "--population", "M7")


def test_results_are_short_in_a_terminal_and_tables_in_a_notebook():
    for result in (baskin77.run(samples=2), baskin77.trace(), baskin77.diff(stored=True)):
        assert len(repr(result)) < 80 and "<table" in result._repr_html_()


def test_a_deck_that_only_double_precision_can_factor_is_refused(program):
    matrix = np.eye(11)
    matrix[10, :2] = matrix[:2, 10] = 0.6, 0.7999
    matrix[10, 2] = matrix[2, 10] = 0.0126
    with pytest.raises(baskin77.InputError, match=r"population 2 .* single-precision"):
        baskin77.run([np.eye(11), matrix], program=program.__module__, samples=1)
    with pytest.raises(baskin77.InputError, match=r"population 2 \(cards 7-12\)"):
        baskin77.trace([np.eye(11), matrix], program=program.__module__, population=2)


@pytest.mark.usefixtures("fortran")
def test_no_signal_is_reported_alike_by_both_programs():
    port, fortran = (
        cli("run", DATA / "no-signal.deck", "--n", 1000, "--program", name)
        for name in ("port", "legacy")
    )
    assert (port.stdout, port.stderr) == (fortran.stdout, fortran.stderr)
    assert "SAMPLE SIZE IS1000" in port.stdout and "NaN" in port.stdout
    assert "ridge kept no predictor" in port.stderr and "I1 is undefined" in port.stderr


def test_runs_leave_no_state_and_do_not_touch_the_callers_arrays(program):
    a, b = (population.matrix for population in study_deck()[:2])
    original = a.copy()
    first, _, again = (baskin77.run(m, program=program.__module__, n=12) for m in (a, b, a))
    assert first.printout == again.printout and first.cells.equals(again.cells)
    assert (a == original).all()


@pytest.mark.parametrize(
    "text",
    [
        "\r\n".join(CARDS),
        "\ufeff" + "\n".join(CARDS),
        "\n\n".join(CARDS) + "\n \n",
        "\n".join(["My populations, 1977", *CARDS[:6], "# second", *CARDS[6:]]),
        "\n".join(f"{card:72}DECK{i:04d}" for i, card in enumerate(CARDS)),
    ],
    ids=["crlf", "bom", "blank lines", "titles", "sequence numbers"],
)
def test_decks_as_people_save_them(tmp_path, text):
    (tmp_path / "deck").write_bytes(text.encode())
    assert punch(p.matrix for p in load(tmp_path / "deck")) == CARDS


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "the file is empty"),
        (b"\x00\x01\x02", "not text"),
        ("\n".join([CARDS[0][:50], *CARDS[1:]]).encode(), "columns 51-55: blank"),
        ("\n".join([CARDS[0] + ".1000", *CARDS[1:]]).encode(), "columns 56-72"),
        ("\n".join([".9000" + CARDS[0][5:], *CARDS[1:]]).encode(), "is 0.9, but must be 1"),
        ("\n".join(["1.0002500." + CARDS[0][10:], *CARDS[1:]]).encode(), "outside -1 to 1"),
    ],
    ids=range(6),
)
def test_damaged_decks_name_the_cause(tmp_path, content, cause):
    (tmp_path / "deck").write_bytes(content)
    assert cause in refusal("run", tmp_path / "deck")


@given(st.floats(-1, 1))
def test_punching_keeps_what_five_columns_can(value):
    field = punch([np.full((11, 11), value)])[0][:5]
    assert abs(float(field) - value) <= (5e-4 if value < 0 else 5e-5) * (1 + 1e-9)


def test_two_processes_can_build_at_once(tmp_path, fortran):
    def build(_):
        arguments = "run", "--program", "legacy", "--n", 25, "--samples", 1
        return python("-m", "baskin77", *arguments, BASKIN77_CACHE=tmp_path / "é cache")

    with ThreadPoolExecutor() as pool:
        first, second = pool.map(build, range(2))
    assert (first.returncode, second.returncode) == (0, 0), first.stderr + second.stderr
    assert "Compiling the Fortran" in first.stderr + second.stderr
    assert first.stdout == second.stdout != ""


def test_a_compile_error_is_a_message(tmp_path, monkeypatch, fortran):
    monkeypatch.setenv("BASKIN77_CACHE", str(tmp_path))
    sources = shutil.copytree(ROOT / "legacy", tmp_path / "legacy")
    edit(sources / "appendix_e" / "gauss.f", "LB=IP+1", "LB=IP+(")
    with pytest.raises(legacy.BuildError, match="build.log"):
        legacy.load(sources=sources)


def test_an_unreadable_card_is_a_status_in_the_fortran(fortran):
    assert Job([*CARDS[:6], "X" * 55, *CARDS[7:]], 25, 1).run(fortran).stopped_at == 2
