"""Are the tables like a run of the program? And which cells are not?"""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

import numpy as np

from baskin77.arrays import Mask, Matrix
from baskin77.findings.columns import Answer, Method, Metric, N, Population, Printed, Table
from baskin77.findings.identities import Identity
from baskin77.inference.bank import NESTING, SEEN, Bank
from baskin77.inference.implied import (
    MOST_SUSPECTS,
    SHAPE,
    SUSPECT_Z,
    Implied,
    linearised,
    restored,
    spread_and_z,
    student,
)
from baskin77.inference.studies import OTHER_PROGRAMS
from baskin77.study.cells import UNITS, cell_keys, rounded
from baskin77.study.design import FITTED_N, table_number

BAND = 1.96
USUAL = 0.99  # a test is passed by doing no worse than this share of made-up studies
# To say yes, the bank must hold enough studies to place that share, and must catch a misreading.
LEAST_HELD_OUT, LEAST_POWER, MISREADING = 100, 0.9, "entry-at-10"
GIVEN_THE_REST, UNSEEN_SIZES = "given the rest", "unseen sizes"
UNSEEN = np.array([n != FITTED_N for _, n, _, _ in cell_keys()])


class Cell(NamedTuple):
    """A printed cell, beside what the other cells imply for it."""

    table: Table
    population: Population
    n: N
    method: Method
    metric: Metric
    printed: Printed
    implied: Annotated[float, "What all the other cells, suspects apart, imply for this one"]
    implied_se: Annotated[float, "Its standard error, rounding included"]
    z: Annotated[float, "Printed minus implied, in standard errors"]
    inside: Annotated[bool, "Whether z is within 1.96 of 0"]
    suspect: Annotated[bool, "Whether the cell is set aside as a slip"]
    expected: Annotated[float, "What the N = 50 tables alone predict; NaN at N = 50"]
    expected_se: Annotated[float, "Its standard error"]
    expected_z: Annotated[float, "Printed minus expected, in standard errors"]


class Suspect(NamedTuple):
    """A cell set aside as a slip, which may be the typist's or the scan's."""

    table: Table
    population: Population
    n: N
    method: Method
    metric: Metric
    printed: Printed
    reading: Annotated[float, "Its likely value, from the cells that are kept"]
    reading_se: Annotated[float, "The standard error of that"]
    z: Annotated[float, "Printed minus reading, in standard errors"]
    rules: Annotated[str, "Any identities that it also breaks"]


class Replication(NamedTuple):
    """A test of the tables as a whole, suspects apart, against held-out made-up studies."""

    test: Annotated[str, "Each cell `given the rest`; or `unseen sizes`, N = 25 and 100 from 50"]
    sizes: Annotated[
        str, "Whether the made-up studies' sizes are `nested`, `independent` or `either`"
    ]
    cells: Annotated[int, "How many cells are tested"]
    inside: Annotated[float, "The share of them inside their 95% intervals"]
    rms_z: Annotated[float, "The root mean square of their z-scores; about 1 if all is well"]
    low: Annotated[float, "2.5% of made-up studies have a smaller RMS z"]
    high: Annotated[float, "2.5% of made-up studies have a larger RMS z"]
    share_worse: Annotated[float, "The share of made-up studies with as large an RMS z"]
    power: Annotated[float, "How often it fails a program whose forward selection enters at .10"]
    passed: Annotated[Answer, "yes: as good as 99% of made-up studies; no: far beyond them all"]


class Validation(NamedTuple):
    """How the inference does on the made-up studies that it did not learn from."""

    measure: Annotated[str, "studies; inside; median_se, in last digits; false_suspect, by study"]
    value: Annotated[float, "A count, a share, or a number of digits"]


def amended(tables: Matrix, implied: Implied) -> Matrix:
    """The tables, with each suspect replaced by its reading."""
    readings = restored(implied.value.reshape(SHAPE))[0]
    return np.where(implied.aside.reshape(SHAPE), readings, tables)


def cells(bank: Bank, tables: Matrix, implied: Implied) -> list[Cell]:
    expected, spread, _ = _forecast(bank, "either", amended(tables, implied)[None])
    expected = np.where(UNSEEN, expected[0], np.nan)
    columns = (
        tables,
        *restored(implied.value.reshape(SHAPE), implied.error.reshape(SHAPE)),
        implied.z,
        abs(implied.z) <= BAND,
        implied.aside,
        *restored(expected.reshape(SHAPE), np.where(UNSEEN, spread, np.nan).reshape(SHAPE)),
        (linearised(tables).ravel() - expected) / spread,
    )
    rows = zip(cell_keys(), *(column.ravel().tolist() for column in columns), strict=True)
    return [Cell(table_number(key[3], key[1]), *key, *rest) for key, *rest in rows]


def suspects(found: list[Cell], identities: list[Identity]) -> list[Suspect]:
    rules = {identity[:5]: identity.rules for identity in identities}
    return [Suspect(*cell[:9], rules.get(cell[:5], "")) for cell in found if cell.suspect]


def tests(bank: Bank, tables: Matrix, implied: Implied) -> Iterator[Replication]:
    """The first two rows decide. The others show the second under each view of the sizes."""
    misread = rounded(bank.programs[1 + list(OTHER_PROGRAMS).index(MISREADING)])
    usual, model = _held_out_z(bank), bank.cells
    wrong = model.residuals(misread) * np.sqrt(np.diag(model.precision)) / model.stretch
    yield _test(GIVEN_THE_REST, "either", implied.z, usual, wrong, ~implied.aside, model.limit)
    both = np.concatenate([amended(tables, implied)[None], misread])
    for sizes in NESTING:
        expected, spread, usual = _forecast(bank, sizes, both)
        z = (linearised(both).reshape(len(both), -1) - expected) / spread
        yield _test(UNSEEN_SIZES, sizes, z[0], usual, z[1:], UNSEEN & ~implied.aside, np.inf)


def reproduces(found: list[Replication], suspects: int, held_out: int) -> Answer:
    deciding = [test for test in found if test.sizes == "either"]
    if suspects > MOST_SUSPECTS or any(test.passed == Answer.NO for test in deciding):
        return Answer.NO
    sharp = held_out >= LEAST_HELD_OUT and max(test.power for test in deciding) >= LEAST_POWER
    passed = all(test.passed == Answer.YES for test in deciding)
    return Answer.YES if sharp and passed else Answer.CANNOT_TELL


def validation(bank: Bank) -> list[Validation]:
    z, usual = abs(_held_out_z(bank)), bank.cells.implied(bank.held_out[0])
    errors = restored(usual.value.reshape(SHAPE), usual.error.reshape(SHAPE))[1]
    return [
        Validation("studies", len(z)),
        Validation("inside", float(np.mean(z <= BAND))),
        Validation("median_se", float(np.median(errors / UNITS))),
        Validation("false_suspect", float(np.mean(z.max(axis=1) > bank.cells.limit))),
    ]


def _held_out_z(bank: Bank) -> Matrix:
    return spread_and_z(bank.cells.residuals(bank.held_out), bank.cells.rounding)[1]


def _forecast(bank: Bank, sizes: str, tables: Matrix) -> tuple[Matrix, Matrix, Matrix]:
    """Flat, linearised forecasts from N = 50; their errors; and the held-out studies' z-scores."""
    held_out = bank.held_out[NESTING[sizes]]
    expected, tried = (
        bank.forecasts[sizes].predict(some[:, :, SEEN]).reshape(len(some), -1)
        for some in (tables, held_out)
    )
    errors = linearised(held_out).reshape(tried.shape) - tried
    return expected, *spread_and_z(errors, bank.cells.rounding)


def _test(
    name: str, sizes: str, z: Matrix, usual: Matrix, wrong: Matrix, used: Mask, limit: float
) -> Replication:
    def rms(scores: Matrix) -> Matrix:
        """Made-up studies lose their cells beyond the limit, as the tables lost theirs."""
        return np.sqrt(np.mean(scores**2, axis=-1, where=used & (abs(scores) <= limit)))

    own, others = float(np.sqrt(np.mean(z[used] ** 2))), rms(usual)
    low, high, bar = np.quantile(others, [0.025, 0.975, USUAL]).tolist()
    far = max(others.mean() + student(SUSPECT_Z, len(others)) * others.std(ddof=1), others.max())
    passed = Answer.YES if own <= bar else Answer.NO if own > far else Answer.CANNOT_TELL
    inside, worse, power = np.mean(abs(z[used]) <= BAND), np.mean(others >= own), rms(wrong) > bar
    shares = float(worse), float(power.mean())
    return Replication(name, sizes, int(used.sum()), float(inside), own, low, high, *shares, passed)
