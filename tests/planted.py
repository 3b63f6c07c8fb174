"""Studies whose right answers are known by construction."""

import numpy as np
import pandas as pd
from scipy import stats

import baskin77
from baskin77.engine.options import AS_PROGRAMMED
from baskin77.findings.claims import Claim
from baskin77.findings.comparisons import under_each_reading
from baskin77.findings.gather import Findings
from baskin77.inference import studies
from baskin77.inference.prior import draw_studies
from baskin77.study.cells import as_array, cell_keys, rounded
from baskin77.study.design import DECIMALS

PRINTED = as_array(baskin77.tables())
READINGS = list(studies.READINGS)
HELD_OUT = 40
T = stats.t.isf(0.025, HELD_OUT)  # so an error of e gives an interval of T e either way


def scores(values=None, error=1e-6):
    """Every fit scores 1, but for `values`: by fit, or by fit and metric; "ridge" is any reading.

    A value is a number, or broadcasts to 15 populations by 3 sizes. Only ridge has an error.
    """

    def score(fit, metric):
        names = [fit, "ridge"] if fit in READINGS else [fit]
        keys = [key for name in names for key in ((name, metric), name) if key in (values or {})]
        value = np.broadcast_to(values[keys[0]] if keys else 1.0, (15, 3))
        errors = np.r_[0, np.resize([error, -error], 2 * HELD_OUT)] * (len(names) > 1)
        return value + errors[:, None, None]

    return score


def study(values=None, error=1e-6):
    return under_each_reading(scores(values, error))


def by_population(*values):
    """The last value fills the rest."""
    return np.r_[values, [values[-1]] * (15 - len(values))][:, None]


def claim(kind, compare="ridge > forward: i1", **fields):
    return Claim("Topic", "test", "Results", "Text", kind, compare.split("; "), **fields)


def edited(cells, *changes):
    cells = cells.copy()
    for *cell, value in changes:
        cells.flat[cell_keys().index(tuple(cell))] = value
    return cells


def made_up(bank, seed, options=AS_PROGRAMMED, nested=False):
    """The populations and rounded tables of a study that the bank has not seen."""
    rng = np.random.default_rng(seed)
    (matrices,) = draw_studies(rng, bank.rho2, 1)
    return matrices, rounded(studies.tables(rng, matrices, nested, [options])[0])


def table(rows, *index):
    return pd.DataFrame(rows).set_index(list(index)).sort_index()


def row(row_type, **values):
    """A row of findings, with None in each column that the test has no use for."""
    return row_type(**dict.fromkeys(row_type._fields) | row_type._field_defaults | values)


def findings(**tables):
    """Findings that are empty but for these."""
    empty = {name: [] for name in Findings._fields}
    usual = {"reproduces": "yes", "replays": {"held_out": 100}, "edited_cells": 0}
    return Findings(**empty | usual | tables)


def mistyped(rng, tables, rate):
    """With slips made in the printed text: mostly one digit, else an exchange or any number."""
    slipped = tables.copy()
    for at in np.flatnonzero(rng.random(tables.size) < rate):
        decimals = DECIMALS[cell_keys()[at][-1]]
        digits = list(f"{round(abs(tables.flat[at]) * 10**decimals):0{decimals}d}")
        kind, place = rng.choice(3, p=[0.8, 0.1, 0.1]), rng.integers(len(digits))
        if kind == 0:
            digits[place] = str((int(digits[place]) + rng.integers(1, 10)) % 10)
        elif kind == 1:
            digits[place - 1], digits[place] = digits[place], digits[place - 1]
        else:
            digits = rng.integers(10, size=len(digits)).astype(str)
        if (value := int("".join(digits)) / 10**decimals) != round(tables.flat[at], decimals):
            slipped.flat[at] = value
    return slipped
