"""Which cells are slips? And do the errors line up, as another program's would?"""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

import numpy as np
from scipy.special import bdtrc

from baskin77.arrays import Mask, Matrix
from baskin77.findings import columns as c
from baskin77.findings.identities import Identity
from baskin77.findings.replication import BAND, UNSEEN, forecast
from baskin77.inference.bank import Bank
from baskin77.inference.implied import SHAPE, flat, restored, student
from baskin77.inference.slips import PROBABLE, Screened
from baskin77.study.cells import cell_keys
from baskin77.study.design import table_number

RARE = 0.001  # slips line up if chance would crowd some line so in this share of studies
SHIFT_Z = 5.5


class Cell(NamedTuple):
    """A printed cell, beside what the other cells imply for it."""

    table: c.Table
    population: c.Population
    n: c.N
    method: c.Method
    metric: c.Metric
    printed: c.Printed
    implied: Annotated[float, "What all the other cells, suspects apart, imply for this one"]
    implied_se: Annotated[float, "Its standard error, rounding included"]
    z: Annotated[float, "Printed minus implied, in standard errors"]
    inside: Annotated[bool, "Whether z is within 1.96 of 0"]
    slip_probability: Annotated[float, "The chance that it is a slip; NaN for another program"]
    suspect: Annotated[bool, "Whether it is a probable slip, and so set aside"]
    expected: Annotated[float, "What the N = 50 tables alone predict; NaN at N = 50"]
    expected_se: Annotated[float, "Its standard error"]
    expected_z: Annotated[float, "Printed minus expected, in standard errors"]


class Suspect(NamedTuple):
    """A probable slip, which may be the typist's or the scan's."""

    table: c.Table
    population: c.Population
    n: c.N
    method: c.Method
    metric: c.Metric
    printed: c.Printed
    reading: Annotated[float, "Its likely value, from the cells that are kept"]
    reading_se: Annotated[float, "The standard error of that"]
    z: Annotated[float, "Printed minus reading, in standard errors"]
    rules: Annotated[str, "Any identities that it also breaks"]


class Pattern(NamedTuple):
    """A row or a method whose cells are wrong together. That is no slip, but another program."""

    method: c.Method
    table: Annotated[str, "The table of the row; empty for all of the method's cells"]
    cells: Annotated[int, "How many cells it has"]
    far_out: Annotated[int, "How many of them, taken singly, would be probable slips"]
    shift_z: Annotated[float, "The common shift of its other cells, in standard errors"]


def cells(bank: Bank, tables: Matrix, screened: Screened, misfit: bool) -> list[Cell]:
    """The model of slips presumes our program, so it says nothing of tables that `misfit` it."""
    implied = screened.implied
    value, error = restored(implied.value.reshape(SHAPE), implied.error.reshape(SHAPE))
    (expected,), spread, _ = forecast(bank, "either", screened.amended[None])
    expected, spread = np.where(UNSEEN, [expected, spread], np.nan)
    expected_value, expected_error = restored(expected.reshape(SHAPE), spread.reshape(SHAPE))
    probability = np.where(misfit, np.nan, screened.probability)
    return c.for_each_cell(
        Cell,
        printed=tables,
        implied=value,
        implied_se=error,
        z=implied.z,
        inside=abs(implied.z) <= BAND,
        slip_probability=probability,
        suspect=implied.aside & (probability >= PROBABLE),
        expected=expected_value,
        expected_se=expected_error,
        expected_z=(flat(tables) - expected) / spread,
    )


def suspects(found: list[Cell], identities: list[Identity]) -> Iterator[Suspect]:
    rules = {identity[:5]: identity.rules for identity in identities}
    for cell in found:
        if cell.suspect:
            yield Suspect._make([*cell[:9], rules.get(cell[:5], "")])


def patterns(bank: Bank, screened: Screened) -> Iterator[Pattern]:
    lines, aside = _lines(), screened.implied.aside
    members = np.array(list(lines.values()))  # by line and cell
    far_out = members[:, aside].sum(axis=1)
    crowded = bdtrc(far_out - 1, aside.sum(), members.mean(axis=1)) * len(lines) < RARE
    weights = bank.cells.discriminant(members * ~aside * screened.implied.error, aside)
    usual = flat(bank.held_out) @ weights.T
    shift = flat(screened.amended) @ weights.T - usual.mean(axis=0)
    z = shift / np.maximum(usual.std(axis=0, ddof=1), 1e-9)
    shifted = abs(z) > student(SHIFT_Z, len(usual))
    for at, (method, table) in enumerate(lines):
        if crowded[at] or shifted[at]:
            yield Pattern(method, table, int(members[at].sum()), int(far_out[at]), float(z[at]))


def _lines() -> dict[tuple[str, str], Mask]:
    """By method and table."""
    lines: dict[tuple[str, str], Mask] = {}
    for at, (_, n, method, metric) in enumerate(cell_keys()):
        for line in (method, table_number(metric, n)), (method, ""):
            lines.setdefault(line, np.zeros(np.prod(SHAPE), bool))[at] = True
    return lines
