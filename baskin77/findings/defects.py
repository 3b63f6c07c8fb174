"""Which program made the tables: ours, or another? And what does each defect do?"""

from collections.abc import Iterator
from enum import StrEnum
from typing import Annotated, NamedTuple

import numpy as np
from scipy.special import ndtr

from baskin77 import programs  # noqa: F401  (first, to keep a user's legacy.py out)
from baskin77.arrays import Mask, Matrix
from baskin77.findings.columns import Method, Metric, N
from baskin77.inference.bank import Bank
from baskin77.inference.implied import SUSPECT_Z, linearised, student
from baskin77.inference.studies import OTHER_PROGRAMS
from baskin77.study.cells import rounded
from baskin77.study.design import CELLS, DEFECTS, SIZES
from legacy import listing

REJECT_Z = 2.58  # one-sided: each program is wrongly rejected once in 200 times
_LINEAR_TO = 20  # standard errors


class Support(StrEnum):
    FAVOURED = "favoured"
    DISFAVOURED = "disfavoured"
    CANNOT_TELL = "cannot tell"


Separation = Annotated[float, "How far apart the two programs' tables lie, in standard errors"]
Power = Annotated[float, "If ours ran, the chance that the test would reject the other"]
ZOurs = Annotated[float, "How far the tables lie from our program, towards the other"]
ZOther = Annotated[float, "How far they lie from the other program, towards ours"]


class Weighing(NamedTuple):
    ours: Support
    separation: float
    power: float
    z_ours: float
    z_other: float


class Defect(NamedTuple):
    """A defect in the ledger. If it has a switch, the program is tested against one without it."""

    name: Annotated[str, "The defect's name"]
    kind: Annotated[str, "against his text; as his text, but unsound; or design or hygiene"]
    page: Annotated[str, "The dissertation's pages for the passage concerned"]
    statements: Annotated[str, "The statements of the listing"]
    switch: Annotated[str, "Whether the engine can turn it off"]
    as_programmed: Annotated[str, "What the program does (model-labelled)"]
    in_the_engine: Annotated[str, "What the engine does without it"]
    tables: Annotated[
        str, "Whether the tables show that it ran: favoured, disfavoured, cannot tell"
    ]
    separation: Separation
    power: Power
    z_ours: ZOurs
    z_other: ZOther


class Listing(NamedTuple):
    """Another reading of the Fortran, given by `--listing`, tested against ours."""

    folder: Annotated[str, "Where it was read from"]
    tables: Annotated[Support, "Whether it is favoured or disfavoured, or the tables cannot tell"]
    cells_changed: Annotated[int, "The cells that it changed in any made-up study"]
    separation: Separation
    power: Power
    z_ours: ZOurs
    z_other: ZOther


class Effect(NamedTuple):
    """What turning one defect off does to a row of a table, over populations like his."""

    off: Annotated[str, "The defect"]
    n: N
    method: Method
    metric: Metric
    programmed: Annotated[float, "The row's mean with every defect on"]
    change: Annotated[float, "The change in that mean"]
    mcse: Annotated[float, "The change's Monte Carlo error"]


def weigh(bank: Bank, tables: Matrix, aside: Mask, ours: Matrix, other: Matrix) -> Weighing:
    """Test two programs, which were run on the same made-up studies, by Fisher's discriminant."""
    ours, other, usual, seen = (
        linearised(each).reshape(len(each), -1)
        for each in (rounded(ours), rounded(other), bank.held_out, tables[None])
    )
    shifts, count = other - ours, len(ours)
    if not shifts.any():
        return Weighing(Support.CANNOT_TELL, 0.0, 0.0, 0.0, 0.0)
    each = bank.cells.discriminant(shifts, aside)
    weights = each.mean(axis=0)
    # A study's own noise must not be scored as its shift, so it is weighed by the others' shifts.
    moved = np.vecdot(shifts, (count * weights - each) / (count - 1))
    null = usual @ weights
    centre, spread = float(null.mean()), max(float(null.std(ddof=1)), 1e-12)
    z_ours = (float(seen[0] @ weights) - centre) / spread
    # A gross shift varies by factors from study to study, so far out it is judged on a log scale.
    theirs = np.arcsinh((ours @ weights + moved - (ours @ weights).mean()) / spread / _LINEAR_TO)
    middle = max(float(theirs.mean()), 0.0)
    spread_other = max(float(theirs.std(ddof=1)), 1 / (_LINEAR_TO * np.cosh(middle)))
    z_other = float((middle - np.arcsinh(z_ours / _LINEAR_TO)) / spread_other)
    limit_ours, limit_other = student(REJECT_Z, len(null)), student(REJECT_Z, count)
    verdict = Support.CANNOT_TELL
    if z_other > max(limit_other, z_ours) and z_ours < student(SUSPECT_Z, len(null)):
        verdict = Support.FAVOURED
    elif z_ours > max(limit_ours, z_other) and z_other < student(SUSPECT_Z, count):
        verdict = Support.DISFAVOURED
    power = float(ndtr(_LINEAR_TO * np.sinh(middle - limit_other * spread_other)))
    return Weighing(verdict, float(_LINEAR_TO * np.sinh(middle)), power, z_ours, z_other)


def defects(bank: Bank, tables: Matrix, aside: Mask, misfit: bool) -> Iterator[Defect]:
    """Tables that `misfit` our program upset every test, so then only the strongest is believed."""
    found = {
        name: weigh(bank, tables, aside, bank.programs[0], _run(bank, name)) for name in DEFECTS
    }
    strongest = max(found, key=lambda name: found[name].z_ours)
    for name, weighing in found.items():
        if misfit and (name, weighing.ours) != (strongest, Support.DISFAVOURED):
            found[name] = weighing._replace(ours=Support.CANNOT_TELL)
    for row in listing.defects():
        tested = found.get(row["name"], ("", np.nan, np.nan, np.nan, np.nan))
        yield Defect._make([*(row[name] for name in Defect._fields[:7]), *tested])


def other_listing(
    folder: str, bank: Bank, tables: Matrix, aside: Mask, ours: Matrix, other: Matrix
) -> Listing:
    verdict, *numbers = weigh(bank, tables, aside, ours, other)
    turned = {Support.FAVOURED: Support.DISFAVOURED, Support.DISFAVOURED: Support.FAVOURED}
    changed = int((rounded(ours) != rounded(other)).any(axis=0).sum())
    return Listing(folder, turned.get(verdict, verdict), changed, *numbers)


def effects(bank: Bank) -> Iterator[Effect]:
    before = bank.programs[0].mean(axis=(0, 1))
    for name in DEFECTS:
        changes = (_run(bank, name) - bank.programs[0]).mean(axis=1)
        mean, error = changes.mean(axis=0), changes.std(axis=0, ddof=1) / np.sqrt(len(changes))
        for j, cell in np.argwhere(abs(mean) > 1e-9).tolist():
            numbers = (float(values[j, cell]) for values in (before, mean, error))
            yield Effect(name, SIZES[j], *CELLS[cell], *numbers)


def shift(bank: Bank, defect: str) -> Matrix:
    """The mean change in the linearised tables when one defect is turned off."""
    return (linearised(_run(bank, defect)) - linearised(bank.programs[0])).mean(axis=0)


def _run(bank: Bank, program: str) -> Matrix:
    return bank.programs[1 + list(OTHER_PROGRAMS).index(program)]
