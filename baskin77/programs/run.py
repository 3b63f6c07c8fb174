"""`baskin77 run`: the 1977 program on a deck."""

import importlib
from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Real
from typing import Any

import pandas as pd

from baskin77.errors import InputError, one_of, whole_number, whole_numbers
from baskin77.inputs import populations
from baskin77.inputs.deck import punch
from baskin77.output import progress_bar
from baskin77.programs.job import STATUSES, Job, Output, Program
from baskin77.programs.trace import Trace, last_sample
from baskin77.study.design import CELLS, KEYS, LISTING_SEED, PREDICTORS, SAMPLES, SIZES

MIN_N, MAX_N = 12, 1000
MAX_SAMPLES = 100_000  # past this, sums in single precision lose the third decimal


@dataclass(frozen=True, repr=False, eq=False)
class Run:
    """What the 1977 program gave.

    Attributes
    ----------
    printout : str
        Its line-printer output.
    cells : DataFrame
        Its averages, unrounded: population, n, method, metric, value.
    flagged : DataFrame
        How many samples went astray, and how: population, n, status, samples.
    """

    printout: str
    cells: pd.DataFrame
    flagged: pd.DataFrame

    def __repr__(self) -> str:
        return f"<Run: {len(self.cells):,} cells, {self.flagged['samples'].sum():,} flags>"

    def _repr_html_(self) -> str:
        grid = self.cells.set_index(KEYS)["value"].unstack("metric", sort=False)
        return str(grid.to_html(float_format="{:.3f}".format, na_rep="", max_rows=60))


def run(
    deck: populations.Source = None,
    *,
    program: str = "port",
    n: int | Iterable[int] | None = None,
    samples: int = SAMPLES,
    seed: float = LISTING_SEED,
    population: str | int | None = None,
    trace: int | None = None,
    progress: bool = False,
) -> Any:
    """Run the 1977 program, defects and all.

    Parameters
    ----------
    deck : path, 11 x 11 matrix, or several of them, optional
        The populations. By default, the 15 bundled ones, which are inferred.
    program : {"port", "legacy"}
        The Python port, or the Fortran, which needs gfortran.
    n : int or several, optional
        Sample sizes, from 12 to 1,000. By default 25, 50 and 100; with `trace`, 25.
    samples : int
        Samples from each population.
    seed : float
        The program's own seed, a fraction between 0 and 1.
    population : str, optional
        Run this population alone: "M3", say, or "2" for the second of a deck.
    trace : int, optional
        Return this one sample step by step, as `baskin77.trace` does.
    progress : bool
        Show a bar on stderr.

    Returns
    -------
    Run
        With `printout`, `cells` and `flagged`; or a Trace, if `trace` is given.

    Examples
    --------
    >>> import baskin77
    >>> baskin77.run(population="M1", n=25, samples=10)
    <Run: 26 cells, 0 flags>
    """
    usual = SIZES if trace is None else SIZES[0]
    sizes = whole_numbers("N", usual if n is None else n, MIN_N, MAX_N)
    samples = whole_number("samples", samples, 1, MAX_SAMPLES)
    if not isinstance(seed, Real) or not 1 <= float(seed) * 2**31 < 2**31 - 1:
        raise InputError(
            f"the seed {seed} gives the generator no valid state: it must be a fraction "
            "from 2^-31 to just under 1 - 2^-31, such as 0.25"
        )
    program = one_of("program", program, ("port", "legacy"))
    names, cards = load_cards(deck)
    first = 0 if population is None else _position(population, names)
    if population is not None or trace is not None:
        names, cards = [names[first]], cards[6 * first : 6 * first + 6]
    if trace is not None:
        if len(sizes) > 1:
            raise InputError("a trace is of one sample, so give one N")
        last = whole_number("the sample to trace (see --samples)", trace, 1, samples)
        output = Job(cards, sizes[0], last, float(seed)).run(_runner(program), trace="last")
        refuse_if_stopped(output, deck, first)
        return last_sample(output, program, names[0], float(seed))
    printout, cells, flagged = "", [], []
    for size in progress_bar("Running", len(sizes), progress, sizes):
        output = Job(cards, size, samples, float(seed)).run(_runner(program), trace=False)
        refuse_if_stopped(output, deck, first)
        printout += output.printout
        for name, values, statuses in zip(names, output.averages, output.statuses, strict=True):
            cells += [(name, size, *c, v) for c, v in zip(CELLS, values.tolist(), strict=True)]
            for bit, meaning in STATUSES.items():
                if count := int((statuses & bit > 0).sum()):
                    flagged.append((name, size, meaning, count))
    return Run(
        printout,
        pd.DataFrame(cells, columns=[*KEYS, "value"]),
        pd.DataFrame(flagged, columns=["population", "n", "status", "samples"]),
    )


def trace(
    deck: populations.Source = None,
    *,
    sample: int = 1,
    population: str | int | None = None,
    program: str = "port",
    n: int = SIZES[0],
    seed: float = LISTING_SEED,
) -> Trace:
    """Follow one sample through the 1977 program.

    Parameters
    ----------
    deck : path, 11 x 11 matrix, or several of them, optional
        The populations. By default, the 15 bundled ones, which are inferred.
    sample : int
        Which of the population's samples, counting from 1.
    population : str, optional
        Its name: "M3", say, or "2" for the second of a deck. By default, the first.
    program : {"port", "legacy"}
        The Python port, or the Fortran, which needs gfortran.
    n : int
        The sample size, from 12 to 1,000.
    seed : float
        The program's own seed, a fraction between 0 and 1.

    Returns
    -------
    Trace
        With the sample's `data`, each method's subset, weights and scores in `fits`, the
        `ridge_trace`, and why ridge `dropped` what it did. `baskin77.reporting.trace.describe`
        turns it into the text that `baskin77 run --trace` prints.

    Examples
    --------
    >>> import baskin77
    >>> step = baskin77.trace(sample=3, population="H1")
    >>> step
    <Trace of port: H1, N=25, sample 3>
    >>> len(step.dropped) + int(step.fits.loc["ridge", "predictors"])
    10
    """
    last = whole_number("the sample", sample, 1, MAX_SAMPLES)
    found: Trace = run(
        deck, program=program, n=n, samples=last, seed=seed, population=population, trace=last
    )
    return found


def _runner(program: str) -> Program:
    runner: Program = importlib.import_module(program).run
    return runner


def _position(population: str | int, names: list[str]) -> int:
    for fold in (str, str.casefold):  # files named a.csv and A.csv are two populations
        if (wanted := fold(str(population).strip())) in (known := [fold(n) for n in names]):
            return known.index(wanted)
    choices = ", ".join(names if len(names) <= 20 else [names[0], "...", names[-1]])
    raise InputError(f"unknown population {population!r}; choose from {choices}")


def load_cards(deck: populations.Source) -> tuple[list[str], list[str]]:
    """The populations' names, and their cards."""
    found = populations.load(deck)
    for population in found:
        if population.predictors != PREDICTORS:
            raise InputError(
                f"population {population.name} has {population.predictors} predictors; the 1977 "
                f"program takes exactly {PREDICTORS} (`simulate` takes 2 to 20)"
            )
    return [p.name for p in found], punch(p.matrix for p in found)


def refuse_if_stopped(output: Output, deck: populations.Source, skipped: int = 0) -> None:
    if output.stopped_at:
        number = skipped + output.stopped_at
        raise InputError(
            f"{deck if populations.is_path(deck) else 'the deck'}: population {number} "
            f"(cards {6 * number - 5}-{6 * number}) is too near singular for the program's "
            "single-precision Cholesky factor; `simulate` works in double"
        )
