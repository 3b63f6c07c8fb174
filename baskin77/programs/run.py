"""`baskin77 run`: the 1977 program on a deck."""

import importlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from numbers import Real
from typing import TYPE_CHECKING, Any

import numpy as np

from baskin77.errors import InputError, one_of, whole_number, whole_numbers
from baskin77.inputs import populations
from baskin77.inputs.deck import punch
from baskin77.output import data_frame, progress_bar
from baskin77.programs.job import STATUSES, Job, Output
from baskin77.study.design import CELLS, KEYS, LISTING_SEED, PREDICTORS, SAMPLES, SIZES

if TYPE_CHECKING:
    import pandas as pd

    from baskin77.programs.trace import Trace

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
    cautions : list of str
        The same in words, and any cells that are undefined.
    """

    _names: list[str]
    _outputs: dict[int, Output]  # by N

    @property
    def printout(self) -> str:
        return "".join(output.printout for output in self._outputs.values())

    @cached_property
    def cells(self) -> "pd.DataFrame":
        return data_frame(self._cells(), [*KEYS, "value"])

    @cached_property
    def flagged(self) -> "pd.DataFrame":
        return data_frame(self._flags(), ["population", "n", "status", "samples"])

    @property
    def cautions(self) -> list[str]:
        astray = [
            f"Population {name}, N={n}: in {count} of the samples {status}."
            for name, n, status, count in self._flags()
        ]
        undefined = [
            f"Population {name}: rho^2 is 0, so I1 is undefined (NaN)."
            for name, _, _, metric, value in self._cells()
            if metric == "i1" and np.isnan(value)
        ]
        return astray + list(dict.fromkeys(undefined))

    def _cells(self) -> Iterator[tuple[str, int, str, str, float]]:
        for n, output in self._outputs.items():
            for name, values in zip(self._names, output.averages.tolist(), strict=True):
                for (method, metric), value in zip(CELLS, values, strict=True):
                    yield name, n, method, metric, value

    def _flags(self) -> Iterator[tuple[str, int, str, int]]:
        for n, output in self._outputs.items():
            for name, statuses in zip(self._names, output.statuses, strict=True):
                for bit, meaning in STATUSES.items():
                    if count := np.count_nonzero(statuses & bit):
                        yield name, n, meaning, int(count)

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
        With `printout`, `cells`, `flagged` and `cautions`; or a Trace, if `trace` is given.

    Examples
    --------
    >>> import baskin77
    >>> baskin77.run(population="M1", n=25, samples=10)
    <Run: 26 cells, 0 flags>
    """
    if n is None:
        n = SIZES if trace is None else SIZES[0]
    sizes = whole_numbers("N", n, MIN_N, MAX_N)
    samples = whole_number("samples", samples, 1, MAX_SAMPLES)
    if not isinstance(seed, Real) or not 1 <= float(seed) * 2**31 < 2**31 - 1:
        raise InputError(
            f"the seed {seed} gives the generator no valid state: it must be a fraction "
            "from 2^-31 to just under 1 - 2^-31, such as 0.25"
        )
    if trace is not None:
        if len(sizes) > 1:
            raise InputError("a trace is of one sample, so give one N")
        samples = whole_number("the sample to trace (see --samples)", trace, 1, samples)
    program = one_of("program", program, ("port", "legacy"))
    names, cards = load_cards(deck)
    first = 0 if population is None else _position(population, names)
    if population is not None or trace is not None:
        names, cards = [names[first]], cards[6 * first : 6 * first + 6]

    outputs = {}
    for size in progress_bar("Running", len(sizes), progress, sizes):
        job = Job(cards, n=size, samples=samples, seed=float(seed))
        outputs[size] = job.run(importlib.import_module(program).run, "last" if trace else False)
        refuse_if_stopped(outputs[size], deck, skipped=first)
    if trace is None:
        return Run(names, outputs)
    from baskin77.programs.trace import last_sample

    return last_sample(outputs[sizes[0]], program=program, population=names[0], seed=float(seed))


def trace(
    deck: populations.Source = None,
    *,
    sample: int = 1,
    population: str | int | None = None,
    program: str = "port",
    n: int = SIZES[0],
    seed: float = LISTING_SEED,
) -> "Trace":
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
    return run(
        deck, program=program, n=n, samples=last, seed=seed, population=population, trace=last
    )


def _position(population: str | int, names: list[str]) -> int:
    wanted = str(population).strip()
    if wanted in names:  # files named a.csv and A.csv are two populations
        return names.index(wanted)
    for at, name in enumerate(names):
        if name.casefold() == wanted.casefold():
            return at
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
