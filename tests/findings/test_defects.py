"""Which program ran: on made-up studies, and on normal numbers with a planted shift."""

import types

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import stats

from baskin77.findings import defects
from baskin77.inference.implied import SHAPE
from baskin77.inference.studies import OTHER_PROGRAMS
from baskin77.study.design import CELLS
from tests.planted import PRINTED, made_up

NONE_ASIDE = np.zeros(1170, bool)
CELL = 0, 0, CELLS.index(("ridge", "i1"))


def one_cell(values):
    tables = np.ones((len(values), *SHAPE))
    tables[:, *CELL] = values
    return tables


def weighed(position, gap, stretch=1.0):
    """One cell varies, with a mean of 3 and an SD of 1. The other program moves it by `gap`."""
    usual = stats.zscore(np.linspace(-1, 1, 101), ddof=1)
    model = types.SimpleNamespace(
        discriminant=lambda shifts, aside: 2 * np.sign(np.mean(gap)) * (shifts != 0)
    )
    bank = types.SimpleNamespace(held_out=one_cell(3 + usual), cells=model)
    ours, other = one_cell(3 + usual), one_cell(3 + gap + stretch * usual)
    weighing = defects.weigh(bank, one_cell([3 + position])[0], NONE_ASIDE, ours=ours, other=other)
    return defects.other_listing("x", weighing, ours, other)


@pytest.mark.parametrize(
    ("position", "gap", "verdict"),
    [
        (0, 6, "disfavoured"),
        (0, -6, "disfavoured"),
        (6, 6, "favoured"),
        (0, 2.7, "disfavoured"),
        (0, 2.55, "cannot tell"),
        (2.7, 1, "favoured"),
        (2.55, 1, "cannot tell"),
        (2.9, 6, "disfavoured"),
        (3.1, 6, "favoured"),
        (5.5, 100, "disfavoured"),
        (50, 100, "cannot tell"),  # it is like neither
        (40, 100, "cannot tell"),
        (60, 100, "cannot tell"),
    ],
)
def test_the_nearer_program_wins_if_the_other_is_rejected(position, gap, verdict):
    row = weighed(position, gap)
    assert (row.tables, row.cells_changed, row.z_ours) == (verdict, 1, approx(position, abs=2e-3))
    if abs(gap) < 10:  # on a scale that is still nearly linear
        power = stats.norm.cdf(abs(gap) - stats.t.isf(stats.norm.sf(2.58), 100))
        assert (row.separation, row.power) == approx((abs(gap), power), rel=0.01, abs=0.01)
        assert row.z_other == approx(abs(gap) - position, rel=0.035, abs=0.02)


def test_a_program_whose_shift_varies_is_harder_to_reject():
    assert weighed(0, 6.5, stretch=3).tables == "cannot tell"
    assert weighed(0, 6.5, stretch=3).z_other == approx(6.5 / 3, rel=0.04)
    assert weighed(0, 6.5, stretch=0.2).z_other == approx(6.5, rel=0.04)
    assert weighed(1, 0) == ("x", "cannot tell", 0, 0, 0, 0, 0)


def test_a_gross_shift_is_rejected_however_much_it_varies():
    gaps = np.geomspace(300, 30_000, 101)
    assert gaps.mean() < 2 * gaps.std() and weighed(0, gaps).tables == "disfavoured"


def test_noise_alone_is_no_shift(bank):
    ours, other = np.split(bank.programs["ours"], 2)
    weighing = defects.weigh(bank, bank.held_out[50], NONE_ASIDE, ours=ours, other=other)
    assert weighing.tables == "cannot tell"


def verdicts(bank, tables, misfit=False):
    return {row.name: row.tables for row in defects.defects(bank, tables, NONE_ASIDE, misfit)}


@pytest.mark.parametrize("defect", ["ridge-uncentred", "ridge-k-cap", "no-intercept-error"])
def test_a_defect_that_did_not_run_is_found_out(bank, defect):
    assert verdicts(bank, made_up(bank, 2)[1])[defect] == "favoured"
    found = verdicts(bank, made_up(bank, 2, OTHER_PROGRAMS[defect])[1], misfit=True)
    assert found.pop(defect) == "disfavoured" and set(found.values()) == {"", "cannot tell"}


def test_a_defects_effect_is_confined_to_its_tables(bank):
    effects = pd.DataFrame(defects.effects(bank)).query("off == 'bayes2-alias'")
    assert len(effects) == 6 and set(effects["method"]) == {"bayes2"}
    i2 = effects.query("metric == 'i2'")
    means = bank.programs["ours"][..., CELLS.index(("bayes2", "i2"))].mean(axis=1)
    assert i2["change"].tolist() == approx(means.mean(axis=0)) == i2["programmed"].tolist()
    assert i2["mcse"].tolist() == approx(stats.sem(means))
    ratios = defects.without(bank, "bayes2-alias", PRINTED) / PRINTED
    assert ratios[..., CELLS.index(("bayes2", "i2"))] == approx(np.full((15, 3), 2), abs=0.01)
