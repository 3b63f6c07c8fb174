"""Which program made the tables: ours, or another? And what does each defect do?"""

from collections.abc import Iterator
from enum import StrEnum
from typing import Annotated, Any, NamedTuple

import numpy as np
from scipy.special import ndtr

from baskin77 import programs  # noqa: F401  (first, to keep a user's legacy.py out)
from baskin77.arrays import Mask, Matrix
from baskin77.findings.columns import Method, Metric, N
from baskin77.inference.bank import OURS, Bank
from baskin77.inference.implied import flat, linearised, restored, student
from baskin77.study.cells import rounded
from baskin77.study.design import CELLS, DEFECTS, SIZES
from legacy import listing

REJECT_Z = 2.58  # one-sided: each program is wrongly rejected once in 200 times
FAR_Z = 5.5  # tables this far from a program do not favour it, whatever the other is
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
    tables: str = ""  # their support for our program; empty if untested
    separation: float = np.nan
    power: float = np.nan
    z_ours: float = np.nan
    z_other: float = np.nan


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


def weigh(bank: Bank, tables: Matrix, aside: Mask, *, ours: Matrix, other: Matrix) -> Weighing:
    """Test two programs, which were run on the same made-up studies, by Fisher's discriminant."""
    ours, count = flat(rounded(ours)), len(ours)
    shifts = flat(rounded(other)) - ours
    if not shifts.any():
        return Weighing(Support.CANNOT_TELL, separation=0.0, power=0.0, z_ours=0.0, z_other=0.0)
    each = bank.cells.discriminant(shifts, aside)
    weights = each.mean(axis=0)
    null = flat(bank.held_out) @ weights
    spread = max(float(null.std(ddof=1)), 1e-12)
    z_ours = float(flat(tables) @ weights - null.mean()) / spread

    # A study's own noise must not be scored as its shift, so it is weighed by the others' shifts.
    moved = np.vecdot(shifts, (count * weights - each) / (count - 1))
    noise = (ours - ours.mean(axis=0)) @ weights
    # A gross shift varies by factors from study to study, so far out it is judged on a log scale.
    theirs = np.arcsinh((noise + moved) / spread / _LINEAR_TO)
    middle = max(float(theirs.mean()), 0.0)
    spread_other = max(float(theirs.std(ddof=1)), 1 / (_LINEAR_TO * np.cosh(middle)))
    z_other = float((middle - np.arcsinh(z_ours / _LINEAR_TO)) / spread_other)

    support = Support.CANNOT_TELL
    if z_other > max(student(REJECT_Z, count), z_ours) and z_ours < student(FAR_Z, len(null)):
        support = Support.FAVOURED
    elif z_ours > max(student(REJECT_Z, len(null)), z_other) and z_other < student(FAR_Z, count):
        support = Support.DISFAVOURED
    bar = _LINEAR_TO * np.sinh(middle - student(REJECT_Z, count) * spread_other)
    return Weighing(
        tables=support,
        separation=float(_LINEAR_TO * np.sinh(middle)),
        power=float(ndtr(bar)),
        z_ours=z_ours,
        z_other=z_other,
    )


def defects(bank: Bank, tables: Matrix, aside: Mask, misfit: bool) -> Iterator[Defect]:
    """Tables that `misfit` our program upset every test, so then only the strongest is believed."""
    ours = bank.programs[OURS]
    found = {n: weigh(bank, tables, aside, ours=ours, other=bank.programs[n]) for n in DEFECTS}
    strongest = max(found, key=lambda name: found[name].z_ours)
    for name, weighing in found.items():
        if misfit and (name, weighing.tables) != (strongest, Support.DISFAVOURED):
            found[name] = weighing._replace(tables=Support.CANNOT_TELL)
    for row in listing.defects():
        columns: dict[str, Any] = row | found.get(row["name"], Weighing())._asdict()
        yield Defect(**columns)


def other_listing(folder: str, weighing: Weighing, ours: Matrix, other: Matrix) -> Listing:
    turned = {Support.FAVOURED: Support.DISFAVOURED, Support.DISFAVOURED: Support.FAVOURED}
    support = turned.get(Support(weighing.tables), Support.CANNOT_TELL)
    changed = int((rounded(ours) != rounded(other)).any(axis=0).sum())
    return Listing(folder, cells_changed=changed, **weighing._replace(tables=support)._asdict())


def effects(bank: Bank) -> Iterator[Effect]:
    ours = bank.programs[OURS]  # by study, population, size and cell
    before = ours.mean(axis=(0, 1))
    for name in DEFECTS:
        changes = (bank.programs[name] - ours).mean(axis=1)
        mean, error = changes.mean(axis=0), changes.std(axis=0, ddof=1) / np.sqrt(len(changes))
        for j, cell in np.argwhere(abs(mean) > 1e-9).tolist():
            method, metric = CELLS[cell]
            yield Effect(
                off=name,
                n=SIZES[j],
                method=method,
                metric=metric,
                programmed=before[j, cell],
                change=mean[j, cell],
                mcse=error[j, cell],
            )


def without(bank: Bank, defect: str, tables: Matrix) -> Matrix:
    """The tables, changed as turning one defect off changes those of the made-up studies."""
    shift = (linearised(bank.programs[defect]) - linearised(bank.programs[OURS])).mean(axis=0)
    return restored(linearised(tables) + shift)[0]
