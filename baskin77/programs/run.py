"""`baskin77 run`: the 1977 program on a deck."""

import importlib
from collections.abc import Iterable
from dataclasses import dataclass

import pandas as pd

from baskin77.errors import InputError, one_of, whole_number, whole_numbers
from baskin77.inputs import populations
from baskin77.inputs.deck import punch
from baskin77.output import progress_bar
from baskin77.programs.job import STATUSES, Job, Output
from baskin77.study.design import CELLS, KEYS, LISTING_SEED, PREDICTORS, SAMPLES, SIZES

MIN_N, MAX_N = 12, 1000
MAX_SAMPLES = 100_000  # past this, sums in single precision lose the third decimal


@dataclass(frozen=True)
class Run:
    printout: str  # the line-printer output
    cells: pd.DataFrame  # population, n, method, metric, value
    flagged: pd.DataFrame  # population, n, status, samples: where the program went astray


def run(
    deck: populations.Source = None,
    *,
    program: str = "port",
    n: int | Iterable[int] = SIZES,
    samples: int = SAMPLES,
    seed: float = LISTING_SEED,
    progress: bool = False,
) -> Run:
    """Run the port or the Fortran (`legacy`) on a deck, or on 11 x 11 matrices punched as one."""
    sizes = whole_numbers("N", n, MIN_N, MAX_N)
    samples = whole_number("samples", samples, 1, MAX_SAMPLES)
    if not 1 <= seed * 2**31 < 2**31 - 1:
        raise InputError(
            f"the seed {seed} gives the generator no valid state: it must be a fraction "
            "from 2^-31 to just under 1 - 2^-31, such as 0.25"
        )
    names, cards = load_cards(deck)
    runner = importlib.import_module(one_of("program", program, ("port", "legacy"))).run
    printout, cells, flagged = "", [], []
    for size in progress_bar("Running", len(sizes), progress, sizes):
        output = Job(cards, size, samples, float(seed)).run(runner, trace=False)
        refuse_if_stopped(output, deck)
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


def refuse_if_stopped(output: Output, deck: populations.Source) -> None:
    if number := output.stopped_at:
        raise InputError(
            f"{deck if populations.is_path(deck) else 'the deck'}: population {number} "
            f"(cards {6 * number - 5}-{6 * number}) is too near singular for the program's "
            "single-precision Cholesky factor; `simulate` works in double"
        )
