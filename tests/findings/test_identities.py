"""The checks that need no simulation."""

import numpy as np
import pytest

import baskin77
from baskin77.findings.identities import identities
from baskin77.study.cells import as_array, cell_keys, rounded
from tests.planted import edited

MENDED = as_array(baskin77.tables(errata=True))


def cell(*key):
    return MENDED.flat[cell_keys().index(key)]


def test_no_run_of_the_program_breaks_one():
    assert identities(MENDED) == []
    assert not any(map(identities, rounded(baskin77.replay(replays=20, defects="all").table_cells)))


def edge(population, n, method):
    """The limits, by the formulas of docs/audit.md, with every rounding in the cell's favour."""
    half, eigenvalues = 0.0005, {"L": (2.775, 0.585), "H": (7.255, 0.105)}[population[0]]
    pairs = np.array(
        [[cell(population, size, "bayes2", m) for m in ("mse", "i2")] for size in (25, 50, 100)]
    )
    least, most = (np.median((pairs + side).prod(axis=1)) for side in (-half, half))
    i2 = (1 + (method == "bayes2")) * (cell(population, n, method, "i2") + np.array([half, -half]))
    excess = [least, most] * (1 / i2 - 1)
    i1 = 1 - excess[1] / (1 - most) - half
    return i1, excess[0] / eigenvalues[0] - half, excess[1] / eigenvalues[1] + half


@pytest.mark.parametrize(
    ("key", "limit", "side", "rule"),
    [
        (("L3", 50, "bayes1", "predictors"), 10, 1, "range"),
        (("L3", 50, "ridge", "predictors"), 0, -1, "range"),
        (("L3", 50, "ridge", "i1"), 1, 1, "range"),
        (("H1", 50, "ridge", "i1"), edge("H1", 50, "ridge")[0], -1, "validities"),
        (("L3", 25, "bayes2", "i1"), edge("L3", 25, "bayes2")[0], -1, "validities"),
        (("L1", 25, "ridge", "mse"), edge("L1", 25, "ridge")[1], -1, "eigenvalues"),
        (("H2", 25, "bayes1", "mse"), edge("H2", 25, "bayes1")[2], 1, "eigenvalues"),
        (("L4", 100, "ridge", "cost1"), cell("L4", 100, "bayes1", "cost1") - 0.01, -1, "cheapest"),
        (("L4", 50, "forward", "cost2"), cell("L4", 50, "bayes2", "cost2") - 0.01, -1, "cheapest"),
    ],
)
def test_each_rule_fires_just_past_its_limit(key, limit, side, rule):
    assert identities(edited(MENDED, (*key, limit - side * 1e-6))) == []
    found = {row[1:5]: row[5:] for row in identities(edited(MENDED, (*key, limit + side * 1e-6)))}
    assert found[key] == (limit + side * 1e-6, rule) and len(found) == 1 + (rule != "range")


@pytest.mark.parametrize("change", [-0.003, 0.003])
def test_the_leak_must_be_the_same_at_every_size(change):
    key = "M1", 25, "bayes2", "i2"
    found = identities(edited(MENDED, (*key, cell(*key) + change)))
    assert [(row.table, row.population, row.rules) for row in found] == [
        ("10a", "M1", "leak"),
        ("6a", "M1", "leak"),
    ]


def test_the_cell_that_two_broken_rules_share_is_blamed_alone():
    (row,) = identities(edited(MENDED, ("M6", 100, "forward", "i2", 0.95)))
    assert (row.table, row.method, row.rules) == ("10c", "forward", "validities, eigenvalues")
