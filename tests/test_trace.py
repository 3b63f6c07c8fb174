"""`run --trace`: one sample, step by step."""

import io
import re

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import baskin77
import port
from baskin77.programs.job import Job
from baskin77.programs.run import load_cards
from baskin77.programs.trace import NAMES, STAGES, Drop, _drop
from baskin77.reporting.trace import describe
from legacy import listing
from tests.helpers import cli, least_squares, refusal


def test_it_is_that_sample_of_the_whole_run(program):
    record = Job(load_cards(None)[1], 50, 8).run(program).trace[6, 4]
    step = baskin77.trace(sample=5, population="M2", n=50, program=program.__module__)
    assert (step.data.to_numpy() == record["sample"]["columns"].T).all()
    for method in ("forward", "ridge", "bayes1", "bayes2"):
        fit = step.fits.loc[method]
        assert (fit[NAMES] == record[method]["weights"]).all()
        assert fit["subset"].split() == list(np.compress(record[method]["subset"], NAMES))
        assert (fit["cost1"], fit["w2"]) == (record[method]["cost1"], record[method]["w2"])


def test_its_fits_are_those_of_its_data():
    step = baskin77.run(trace=2, population="L3")
    x, y = step.data[NAMES].to_numpy(), step.data["y"].to_numpy()
    slopes, _, rss = least_squares(x, y)
    assert step.fits.loc["full", [*NAMES, "rss"]].tolist() == approx([*slopes, rss], abs=1e-4)
    at_half = np.linalg.solve(x.T @ x + 0.5 * np.eye(10), x.T @ y)
    assert step.ridge_trace.loc[0.5].tolist() == approx(at_half, abs=1e-4)


def test_the_reasons_account_for_all_that_ridge_dropped():
    rules = set()
    for sample in range(1, 31):
        step = baskin77.trace(sample=sample, population="H3", n=12)
        kept = step.fits.loc["ridge", "subset"].split()
        assert [drop.predictor for drop in step.dropped] == [x for x in NAMES if x not in kept]
        rules |= {drop.rule for drop in step.dropped}
    assert rules == {"small", "sign"}


def test_the_first_failed_test_is_the_reason():
    assert _drop("x1", np.array([0.5, 0.25, -0.25, *[0] * 8])) == Drop(
        "x1", "sign", "0162", 0.2, -0.25
    )
    assert _drop("x1", np.array([0.5, -0.04, *[-1] * 9])) == Drop("x1", "small", "0161", 0.1, -0.04)
    assert _drop("x1", np.full(11, -0.05, np.float32)) is None


@pytest.mark.usefixtures("fortran")
def test_both_languages_tell_the_same_story():
    ported, fortran = (
        cli("run", "--trace", 3, "--population", "h1", "--program", name).stdout
        for name in ("port", "legacy")
    )
    assert ported.startswith("Sample 3 of population H1, N = 25")
    assert ported.replace("the port", "the Fortran") == fortran
    dropped = baskin77.trace(sample=3, population="H1").dropped
    assert re.findall(r"(x\d+) is dropped: at k", ported) == [drop.predictor for drop in dropped]


def test_the_statement_numbers_are_those_of_the_listing():
    text = {s.number: s.text for s in listing.statements()}
    scored = re.findall(r"MESS (\d{4})", describe(baskin77.trace()))[:6]
    assigned = [text[f"MESS{number}"].split("=")[0].strip() for number in scored]
    assert assigned == ["RSS2", "ZMSE", "COST", "COS2", "CVC", "ZMSC"]
    for stage, weights in {"forward": "FB", "ridge": "REB", "bayes1": "EB", "bayes2": "EE"}.items():
        assert f"CALL MESS(BETA,{weights}," in text["MAIN" + STAGES[stage][-4:]]


def test_a_sample_that_goes_astray_says_so():
    statuses = Job(load_cards(np.eye(11))[1], 1000, 20).run(port.run).statuses
    story = describe(baskin77.trace(np.eye(11), n=1000, sample=int(statuses.argmax()) + 1))
    assert "ridge kept no predictor" in story and "Keeps 0 of 10: none" in story


def test_csv_has_a_row_for_each_fit():
    fits = pd.read_csv(io.StringIO(cli("run", "--trace", 1, "--csv").stdout), index_col="method")
    assert fits[NAMES].to_numpy() == approx(baskin77.trace().fits[NAMES].to_numpy())


def test_a_sample_that_the_run_lacks_is_refused():
    assert "from 1 to 200" in refusal("run", "--trace", 201)
    assert "from 1 to 200" in refusal("run", "--trace", 0)
    assert "give one N" in refusal("run", "--trace", 1, "--n", 25, "--n", 50)
