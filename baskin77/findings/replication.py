"""Are the tables, as a whole, like a run of the program?"""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

import numpy as np

from baskin77.arrays import Mask, Matrix
from baskin77.findings.columns import Answer
from baskin77.inference.bank import NESTING, SEEN, Bank
from baskin77.inference.implied import SHAPE, flat, restored, spread_and_z
from baskin77.inference.slips import Screened
from baskin77.inference.studies import MISREADING
from baskin77.study.cells import UNITS, cell_keys, rounded
from baskin77.study.design import FITTED_N

BAND = 1.96
# Tables pass a test if they miss by no more than 99% of true reruns do, or by no more than 1.2
# times a usual rerun. They fail if they miss by a quarter more than that.
USUAL, EQUIVALENT, FAR = 0.99, 1.2, 1.25
LARGEST_Z = 5  # so that no one cell decides
# To say yes, the bank must hold enough studies to place that share, and must catch a misreading.
LEAST_HELD_OUT, LEAST_POWER = 100, 0.9
GIVEN_THE_REST, UNSEEN_SIZES = "given the rest", "unseen sizes"
UNSEEN = np.array([n != FITTED_N for _, n, _, _ in cell_keys()])


class Replication(NamedTuple):
    """A test of the tables as a whole, against made-up studies that the bank did not learn from."""

    test: Annotated[str, "Each cell `given the rest`; or `unseen sizes`, N = 25 and 100 from 50"]
    sizes: Annotated[str, "Whether those studies' sizes are `nested`, `independent` or `either`"]
    cells: Annotated[int, "How many cells are tested"]
    inside: Annotated[float, "The share inside their 95% intervals; a slip counts as outside"]
    rms_z: Annotated[float, "The root mean square z-score, slips apart; about 1 for a true rerun"]
    low: Annotated[float, "2.5% of made-up studies have a smaller RMS z"]
    high: Annotated[float, "2.5% of made-up studies have a larger RMS z"]
    share_worse: Annotated[float, "The share of them with as large an RMS z; it varies by seed"]
    misread_rms_z: Annotated[float, "The RMS z of a program whose forward selection enters at .10"]
    power: Annotated[float, "How often that program does not pass"]
    passed: Annotated[Answer, "yes, no or cannot tell"]


class Validation(NamedTuple):
    """How the inference does on the made-up studies that it did not learn from."""

    measure: Annotated[str, "studies; inside, the share of cells; median_se, in last digits"]
    value: Annotated[float, "A count, a share, or a number of digits"]


class _ZScores(NamedTuple):
    own: Matrix  # by cell
    reruns: Matrix  # by study and cell
    misread: Matrix  # likewise


def tests(bank: Bank, screened: Screened) -> Iterator[Replication]:
    """The first two rows decide. The others show the second under each view of the sizes."""
    misread, aside = rounded(bank.programs[MISREADING]), screened.implied.aside
    z = _ZScores(screened.implied.z, _held_out_z(bank), bank.cells.z(misread))
    yield _test(GIVEN_THE_REST, "either", z, tested=np.ones_like(aside), aside=aside)
    both = np.concatenate([screened.amended[None], misread])
    for sizes in NESTING:
        expected, spread, reruns = forecast(bank, sizes, both)
        scores = (flat(both) - expected) / spread
        z = _ZScores(own=scores[0], reruns=reruns, misread=scores[1:])
        yield _test(UNSEEN_SIZES, sizes, z, tested=UNSEEN, aside=aside)


def reproduces(found: list[Replication], held_out: int) -> Answer:
    deciding = [test for test in found if test.sizes == "either"]
    answers = {test.passed for test in deciding}
    if Answer.NO in answers:
        return Answer.NO
    sharp = held_out >= LEAST_HELD_OUT and max(test.power for test in deciding) >= LEAST_POWER
    return Answer.YES if sharp and answers == {Answer.YES} else Answer.CANNOT_TELL


def validation(bank: Bank) -> list[Validation]:
    z = _held_out_z(bank)
    usual = bank.cells.implied(bank.held_out[0], aside=np.zeros(z.shape[1], bool))
    _, errors = restored(usual.value.reshape(SHAPE), usual.error.reshape(SHAPE))
    return [
        Validation("studies", len(z)),
        Validation("inside", float(np.mean(abs(z) <= BAND))),
        Validation("median_se", float(np.median(errors / UNITS))),
    ]


def forecast(bank: Bank, sizes: str, tables: Matrix) -> tuple[Matrix, Matrix, Matrix]:
    """Flat, linearised forecasts from N = 50; their errors; and the held-out studies' z-scores."""

    def predicted(studies: Matrix) -> Matrix:
        return bank.forecasts[sizes].predict(studies[:, :, SEEN]).reshape(len(studies), -1)

    held_out = bank.held_out[NESTING[sizes]]
    spread, z = spread_and_z(flat(held_out) - predicted(held_out), bank.cells.rounding)
    return predicted(tables), spread, z


def _held_out_z(bank: Bank) -> Matrix:
    return spread_and_z(bank.cells.residuals(bank.held_out), bank.cells.rounding)[1]


def _test(name: str, sizes: str, z: _ZScores, *, tested: Mask, aside: Mask) -> Replication:
    kept = tested & ~aside
    own, reruns, misread = (
        np.sqrt(np.mean(np.minimum(abs(scores[..., kept]), LARGEST_Z) ** 2, axis=-1))
        for scores in z
    )
    low, high, usual = np.quantile(reruns, [0.025, 0.975, USUAL]).tolist()
    bar = max(usual, EQUIVALENT)
    passed = Answer.YES if own <= bar else Answer.CANNOT_TELL
    return Replication(
        test=name,
        sizes=sizes,
        cells=int(tested.sum()),
        inside=float(np.sum(abs(z.own[kept]) <= BAND) / tested.sum()),
        rms_z=float(own),
        low=low,
        high=high,
        share_worse=float(np.mean(reruns >= own)),
        misread_rms_z=float(np.median(misread)),
        power=float(np.mean(misread > bar)),
        passed=Answer.NO if own > FAR * bar else passed,
    )
