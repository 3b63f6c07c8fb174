"""`baskin77 diff`: the port against the Fortran, with no tolerance."""

import itertools
import shlex
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

import legacy
import port
from baskin77.errors import valid_seed, whole_number
from baskin77.inputs import populations
from baskin77.output import progress_bar
from baskin77.programs import goldens
from baskin77.programs.cases import random_job
from baskin77.programs.job import Job, Output
from baskin77.programs.run import load_cards, refuse_if_stopped
from baskin77.study.design import CELLS, DEFAULT_SEED, SIZES

DEFAULT_CASES = 200
MAX_CASES = 1_000_000

# What is being run, the command that replays it, the job, and the Fortran's output.
Check = tuple[str, str, Job, Output]


@dataclass(frozen=True)
class Comparison:
    against: str  # "live Fortran" or "stored goldens"
    compiler: dict[str, str]
    runs: int
    samples: int
    values: int
    difference: str | None  # the first one, with the command that replays it

    @property
    def identical(self) -> bool:
        return self.difference is None


def diff(
    deck: populations.Source = None,
    *,
    cases: int = DEFAULT_CASES,
    seed: int = DEFAULT_SEED,
    only_case: int | None = None,
    progress: bool = False,
) -> Comparison:
    """Compare the deck at N = 25, 50 and 100, then `cases` random jobs; or `only_case` alone."""
    seed = valid_seed(seed)
    if only_case is None:
        _, cards = load_cards(deck)
        numbers = range(1, whole_number("cases", cases, 0, MAX_CASES) + 1)
        checks = itertools.chain(_deck_checks(deck, cards), _random_checks(seed, numbers))
        total = len(SIZES) + len(numbers)
    else:
        checks = itertools.chain(
            _random_checks(seed, [whole_number("the case", only_case, 1, MAX_CASES)])
        )
        total = 1
    compiler = legacy.compiler()
    with progress_bar("Comparing", total, progress, checks) as bar:
        return _compare(bar, "live Fortran", compiler)


def diff_stored() -> Comparison:
    """Compare the port with the stored goldens. Needs no compiler."""
    checks = (
        (f"golden {i}", "baskin77 diff --stored", job, output)
        for i, (job, output) in enumerate(goldens.stored(), 1)
    )
    return _compare(checks, "stored goldens", goldens.written_on())


def _deck_checks(deck: populations.Source, cards: list[str]) -> Iterator[Check]:
    argument = f" {shlex.quote(str(deck))}" if populations.is_path(deck) else ""
    for n in SIZES:
        job = Job(cards, n)
        output = job.run(legacy.run)
        refuse_if_stopped(output, deck)
        yield "the deck", f"baskin77 diff{argument} --cases 0", job, output


def _random_checks(seed: int, numbers: Iterable[int]) -> Iterator[Check]:
    for case in numbers:
        job = random_job(seed, case)
        yield f"case {case}", f"baskin77 diff --seed {seed} --case {case}", job, job.run(legacy.run)


def _compare(checks: Iterable[Check], against: str, compiler: dict[str, str]) -> Comparison:
    runs = samples = values = 0
    difference = None
    for label, replay, job, fortran in checks:
        finished = fortran.trace[: fortran.stopped_at - 1] if fortran.stopped_at else fortran.trace
        runs, samples, values = runs + 1, samples + finished.size, values + finished.nbytes // 4
        if found := first_difference(fortran, job.run(port.run)):
            difference = f"{label}, N={job.n}, {found}\nReplay it with: {replay}"
            break
    return Comparison(against, compiler, runs, samples, values, difference)


def first_difference(fortran: Output, python: Output) -> str | None:
    """Where two outputs first differ. NaN matches NaN; 0 does not match -0."""
    if fortran.stopped_at != python.stopped_at:
        return f"stopped at population: Fortran {fortran.stopped_at}, port {python.stopped_at}"
    one, other = (o.trace[..., None].view(np.float32) for o in (fortran, python))
    if at := _first_unequal(one, other):
        variable = _variable(fortran.trace.dtype, 4 * at[2])
        return f"population {at[0] + 1}, sample {at[1] + 1}, {variable}: {_both(one, other, at)}"
    if at := _first_unequal(fortran.statuses, python.statuses):
        both = _both(fortran.statuses, python.statuses, at)
        return f"population {at[0] + 1}, sample {at[1] + 1}, status: {both}"
    if at := _first_unequal(fortran.averages, python.averages):
        both = _both(fortran.averages, python.averages, at)
        return f"population {at[0] + 1}, average of {' '.join(CELLS[at[1]])}: {both}"
    lines = itertools.zip_longest(fortran.printout.split("\n"), python.printout.split("\n"))
    for number, (left, right) in enumerate(lines, 1):
        if left != right:
            return f"printout line {number}: Fortran {left!r}, port {right!r}"
    return None


def _first_unequal(one: NDArray, other: NDArray) -> tuple[int, ...]:
    unequal = (one.view(np.uint32) != other.view(np.uint32)) & ~(np.isnan(one) & np.isnan(other))
    return tuple(map(int, np.unravel_index(unequal.argmax(), one.shape))) if unequal.any() else ()


def _both(one: NDArray, other: NDArray, at: tuple[int, ...]) -> str:
    return f"Fortran {one[at]:.9g}, port {other[at]:.9g}"


def _variable(layout: np.dtype, offset: int) -> str:
    """The stage and variable that a byte of a trace record belongs to."""
    names = []
    while fields := layout.fields:
        name = [name for name, field in fields.items() if field[1] <= offset][-1]
        names.append(name)
        layout, offset = fields[name][0], offset - fields[name][1]
    index = [int(i) + 1 for i in np.unravel_index(offset // 4, layout.shape)]
    return f"stage {names[0]}, variable {names[1]}{index or ''}"
