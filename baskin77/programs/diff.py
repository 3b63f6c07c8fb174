"""`baskin77 diff`: the port against the Fortran, with no tolerance."""

import contextlib
import functools
import itertools
import logging
import shlex
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict, dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import legacy
from baskin77.errors import InputError, valid_seed, whole_number
from baskin77.inputs import populations
from baskin77.output import data_frame, progress_bar
from baskin77.programs import goldens
from baskin77.programs.cases import random_job
from baskin77.programs.child import in_child
from baskin77.programs.job import Job, Output
from baskin77.programs.run import load_cards, refuse_if_stopped
from baskin77.study.design import CELLS, DEFAULT_SEED, SIZES

DEFAULT_CASES = 200
MAX_CASES = 1_000_000
_REAL = 4  # bytes


class Check(NamedTuple):
    label: str
    replay: str  # the command that runs it again
    job: Job
    fortran: Output


@dataclass(frozen=True, repr=False)
class Comparison:
    """The port beside the Fortran.

    Attributes
    ----------
    against : str
        "live Fortran" or "stored goldens".
    compiler : dict
        The version and flags of the compiler behind the Fortran's output.
    runs, samples, values : int
        How much was compared.
    difference : str or None
        The first one, with the command that replays it.
    compiled : bool
        Whether the port ran compiled by numba, or as plain Python.
    """

    against: str
    compiler: dict[str, str]
    runs: int
    samples: int
    values: int
    difference: str | None
    compiled: bool = True

    @property
    def identical(self) -> bool:
        return self.difference is None

    def __repr__(self) -> str:
        verdict = "identical to" if self.identical else "differs from"
        return f"<Comparison: {verdict} {self.against}, {self.samples:,} samples>"

    def _repr_html_(self) -> str:
        fields = {"identical": self.identical} | asdict(self)
        return data_frame(fields.items(), ["field", "value"]).to_html(header=False, index=False)


def diff(
    deck: populations.Source = None,
    *,
    cases: int | None = None,
    seed: int = DEFAULT_SEED,
    case: int | None = None,
    stored: bool = False,
    compiled: bool = False,
    progress: bool = False,
) -> Comparison:
    """Compare the port with the Fortran, bit for bit, and stop at the first difference.

    Parameters
    ----------
    deck : path, 11 x 11 matrix, or several of them, optional
        Populations to compare at N = 25, 50 and 100. By default, the 15 bundled ones.
    cases : int, optional
        How many random cases to compare after the deck. By default 200.
    seed : int
        The seed of the random cases.
    case : int, optional
        Compare this one random case, and nothing else.
    stored : bool
        Compare with stored output of the Fortran. This needs no compiler, and runs the port as
        plain Python, so that it answers at once after an edit.
    compiled : bool
        With `stored`, run the port compiled by numba, as every other comparison does.
    progress : bool
        Show a bar on stderr.

    Returns
    -------
    Comparison
        With `identical`, `difference`, and counts of what was compared.

    Raises
    ------
    OSError
        If the Fortran is needed and cannot be built.

    Examples
    --------
    >>> import baskin77
    >>> baskin77.diff(stored=True).identical
    True
    """
    seed = valid_seed(seed)
    if stored:
        if any(given is not None for given in (deck, cases, case)):
            raise InputError("--stored has a frozen deck of its own, and takes no DECK or cases")
        return diff_stored(compiled)
    if case is None:
        _, cards = load_cards(deck)
        count = whole_number("cases", DEFAULT_CASES if cases is None else cases, 0, MAX_CASES)
        jobs = [Job(cards, n) for n in SIZES]
        numbers = range(1, count + 1)
    else:
        case = whole_number("the case", case, 1, MAX_CASES)
        jobs = []
        numbers = range(case, case + 1)
    compiler = legacy.compiler()
    checks = itertools.chain(_deck_checks(deck, jobs), _random_checks(seed, numbers))
    with progress_bar("Comparing", len(jobs) + len(numbers), progress, checks) as bar:
        return _compare(bar, "live Fortran", compiler, compiled=True)


def diff_stored(compiled: bool = False) -> Comparison:
    replay = "baskin77 diff --stored --compiled" if compiled else "baskin77 diff --stored"
    checks = (
        Check(f"golden {number}", replay, job, fortran)
        for number, (job, fortran) in enumerate(goldens.stored(), 1)
    )
    return _compare(checks, "stored goldens", goldens.written_on(), compiled)


def diff_live_or_stored(seed: int, progress: bool) -> Comparison:
    """The compiled port against the live Fortran or, if that cannot run, the stored goldens."""
    try:
        return diff(seed=seed, progress=progress)
    except OSError as error:
        message = "%s\nChecking the port against the stored goldens instead."
        logging.getLogger("baskin77").info(message, error)
        return diff_stored(compiled=True)


@contextlib.contextmanager
def diff_meanwhile(seed: int, progress: bool) -> Iterator[Callable[[], Comparison]]:
    """Start `diff_live_or_stored` on another core, and yield a function that waits for it."""
    work = functools.partial(diff_live_or_stored, valid_seed(seed), progress=False)
    with in_child(work) as result:

        def comparison() -> Comparison:
            try:
                return result()
            except ChildProcessError:  # here the cause will show
                return diff_live_or_stored(seed, progress)

        yield comparison


def _deck_checks(deck: populations.Source, jobs: list[Job]) -> Iterator[Check]:
    argument = f" {shlex.quote(str(deck))}" if populations.is_path(deck) else ""
    for job in jobs:
        fortran = job.run(legacy.run)
        refuse_if_stopped(fortran, deck)
        yield Check("the deck", f"baskin77 diff{argument} --cases 0", job, fortran)


def _random_checks(seed: int, numbers: Iterable[int]) -> Iterator[Check]:
    for case in numbers:
        job = random_job(seed, case)
        replay = f"baskin77 diff --seed {seed} --case {case}"
        yield Check(f"case {case}", replay, job, job.run(legacy.run))


def _compare(
    checks: Iterable[Check], against: str, compiler: dict[str, str], compiled: bool
) -> Comparison:
    import numba

    import port

    compiled = bool(compiled) and not numba.config.DISABLE_JIT
    program = functools.partial(port.run, compiled=compiled)
    runs = samples = values = 0
    difference = None
    for label, replay, job, fortran in checks:
        finished = fortran.trace[: fortran.stopped_at - 1] if fortran.stopped_at else fortran.trace
        runs += 1
        samples += finished.size
        values += finished.nbytes // _REAL
        if found := first_difference(fortran, job.run(program)):
            difference = f"{label}, N={job.n}, {found}\nReplay it with: {replay}"
            break
    return Comparison(
        against=against,
        compiler=compiler,
        runs=runs,
        samples=samples,
        values=values,
        difference=difference,
        compiled=compiled,
    )


def first_difference(fortran: Output, python: Output) -> str | None:
    """Where two outputs first differ. NaN matches NaN; 0 does not match -0."""
    if fortran.stopped_at != python.stopped_at:
        return f"stopped at population: Fortran {fortran.stopped_at}, port {python.stopped_at}"
    one = fortran.trace[..., None].view(np.float32)  # population, sample, value
    other = python.trace[..., None].view(np.float32)
    if at := _first_unequal(one, other):
        variable = _variable(fortran.trace.dtype, _REAL * int(at[2]))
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


def _first_unequal(one: NDArray, other: NDArray) -> tuple[np.intp, ...]:
    unequal = one.view(np.uint32) != other.view(np.uint32)
    unequal &= ~(np.isnan(one) & np.isnan(other))
    return np.unravel_index(unequal.argmax(), one.shape) if unequal.any() else ()


def _both(one: NDArray, other: NDArray, at: tuple[np.intp, ...]) -> str:
    return f"Fortran {one[at]:.9g}, port {other[at]:.9g}"


def _variable(layout: np.dtype, offset: int) -> str:
    """The stage and variable that a byte of a trace record belongs to."""
    names = []
    while fields := layout.fields:
        names.append([name for name, field in fields.items() if field[1] <= offset][-1])
        layout, start = fields[names[-1]][:2]
        offset -= start
    index = [int(i) + 1 for i in np.unravel_index(offset // _REAL, layout.shape)]
    return f"stage {names[0]}, variable {names[1]}{index or ''}"
