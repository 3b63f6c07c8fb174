"""A checked request for a simulation, cut into batches for the workers."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

import numpy as np

from baskin77.arrays import Matrix
from baskin77.engine import draws, user_methods
from baskin77.engine.draws import Stream, generator
from baskin77.engine.keywords import take_for, with_keywords_of
from baskin77.engine.options import Options
from baskin77.engine.plan import Plan, Populations
from baskin77.engine.rules.lanes import WIDTH
from baskin77.engine.rules.methods import METHODS, USUAL
from baskin77.engine.user_population import estimate
from baskin77.engine.workers import in_order, worker_count
from baskin77.errors import InputError, names, one_of, valid_seed, whole_number, whole_numbers
from baskin77.inputs.populations import Source, load
from baskin77.inputs.table import checked_dialect
from baskin77.inputs.variables import read_variables
from baskin77.output import progress_bar
from baskin77.study import design
from baskin77.study.population import Population

MAX_N = MAX_SAMPLES = 1_000_000_000
MAX_SIZES = 100
_SAMPLES_TO_RANK = 2000
_AT_ONCE = 4096  # samples, over all populations, whose scores stay in the processor's cache

Summary = TypeVar("Summary")


class Batch(NamedTuple):
    """Samples of one size for every population with p predictors. They share one set of draws."""

    n: int
    p: int
    start: int
    samples: int


class Part(NamedTuple):
    """Some of a batch's populations."""

    populations: Populations
    scores: Matrix  # population, metric, method, sample
    weights: Matrix | None  # population, method, block, predictor (the constant last), lane


@dataclass(frozen=True)
class Request:
    populations: list[Population]
    sizes: list[int]
    samples: int
    seed: int
    methods: tuple[str, ...]  # the user's own come last
    extra_methods: dict[str, Any]
    plan: Plan
    workers: int
    progress: bool
    notes: list[str]

    def with_predictors(self, p: int) -> list[Population]:
        return [population for population in self.populations if population.predictors == p]

    def run(
        self, summarise: Callable[[Iterator[Part]], Summary], keep_weights: bool = False
    ) -> Iterator[tuple[Batch, Summary]]:
        widths = sorted({population.predictors for population in self.populations})
        stacks = {p: Populations.of(self.with_predictors(p)) for p in widths}
        total = self.samples * len(self.populations) * len(self.sizes)

        def work(batch: Batch) -> tuple[Batch, Summary]:
            return batch, summarise(self._parts(batch, stacks[batch.p], keep_weights))

        with progress_bar("Simulating", total, self.progress) as bar:
            for batch, summary in in_order(work, self._batches(widths), self.workers):
                bar.update(batch.samples * len(stacks[batch.p].rho2))
                yield batch, summary

    def _batches(self, widths: list[int]) -> Iterator[Batch]:
        for p in widths:
            step = min(max(2 ** (21 - p), 16), _AT_ONCE)  # a few milliseconds of searching
            for start in range(0, self.samples, step):
                for n in self.sizes:
                    yield Batch(n, p, start, min(step, self.samples - start))

    def _parts(self, batch: Batch, stack: Populations, keep_weights: bool) -> Iterator[Part]:
        n, p, start, count = batch
        rng = generator(self.seed, Stream.SIMULATION, n, p, start)
        drawn = draws.bartlett(rng, p + 1, n, count)  # block, element, lane
        step = _AT_ONCE // count
        for first in range(0, len(stack.rho2), step):
            which = slice(first, first + step)
            some = stack.part(which)
            weights = None
            if keep_weights or self.extra_methods:
                weights = np.zeros((len(some.rho2), len(self.methods), len(drawn), p + 1, WIDTH))
            if weights is not None and self.extra_methods:
                theirs = weights[:, -len(self.extra_methods) :]
                self._fit_extra_methods(batch, drawn, self.with_predictors(p)[which], theirs)
            yield Part(some, self.plan.scores(drawn, n, count, some, weights), weights)

    def _fit_extra_methods(
        self, batch: Batch, drawn: Matrix, populations: list[Population], weights: Matrix
    ) -> None:
        n, p, start, count = batch
        rng = generator(self.seed, Stream.ROWS, n, p, start)
        seeds = rng.spawn(1)[0].integers(2**32, size=count).tolist()
        with user_methods.random_state_restored():
            for sample, seed in enumerate(seeds):
                block, lane = divmod(sample, WIDTH)
                standard = draws.to_rows(drawn[block, :, lane], p + 1, n, rng)
                for i, population in enumerate(populations):
                    rows = standard @ population.root.T
                    place = f"sample {start + sample + 1} of population {population.name}, N={n}"
                    found = user_methods.equations(self.extra_methods, rows, seed, place)
                    weights[i, :, block, :, lane] = found


@with_keywords_of(Options, read_variables, checked_dialect)
def checked(
    populations: Source,
    metrics: list[str],
    *,
    n: int | Iterable[int] | None = None,
    samples: int | None = None,
    method: str | Iterable[str] = (),
    extra_methods: Mapping[str, Any] | None = None,
    baselines: bool = False,
    criterion: str | None = None,
    observed_n: int | None = None,
    seed: int = design.DEFAULT_SEED,
    workers: int | None = None,
    progress: bool = False,
    **keywords: Any,
) -> Request:
    """`simulate` explains the keywords."""
    options = Options(**take_for(Options, keywords))
    extra = user_methods.checked(extra_methods)
    usual = _defaults(populations, criterion, observed_n=observed_n, **keywords)

    most = max(population.predictors for population in usual.populations)
    largest = user_methods.MAX_N if extra else MAX_N
    n = usual.sizes if n is None else n
    sizes = whole_numbers(f"N, with {most} predictors,", n, most + 2, largest)
    if len(sizes) > MAX_SIZES:
        raise InputError(f"at most {MAX_SIZES} sample sizes can be run at once")
    samples = usual.samples if samples is None else samples

    named = names("method", method) or list(usual.methods)
    if options.size is not None:
        named.append("best")
    if baselines:
        named += ["full", "ridge_ls"]
        metrics = [*metrics, "new_cost1", "new_cost2"]
    known = [one_of("method", name, METHODS) for name in named if name not in extra]
    built_in = [name for name in dict.fromkeys(known) if name not in extra]
    # The plan takes any name that is not in METHODS for a user's.
    fits = tuple((name, options) for name in built_in + [f"own {name}" for name in extra])
    workers = worker_count(workers)
    return Request(
        populations=usual.populations,
        sizes=sizes,
        samples=whole_number("samples", samples, 1, MAX_SAMPLES),
        seed=valid_seed(seed),
        methods=(*built_in, *extra),
        extra_methods=extra,
        plan=Plan(fits, tuple(dict.fromkeys(metrics))),
        workers=1 if extra else workers,  # a user's code need not be safe in threads
        progress=progress,
        notes=usual.notes,
    )


class _Defaults(NamedTuple):
    populations: list[Population]
    notes: list[str]
    sizes: int | Iterable[int] = design.SIZES
    samples: int = design.SAMPLES
    methods: Iterable[str] = design.METHODS


def _defaults(source: Source, criterion: str | None, **reading: Any) -> _Defaults:
    """The populations, and what to run on them unless told otherwise."""
    if criterion is None:
        if given := [name for name, value in reading.items() if value]:
            raise InputError(f"--{given[0].replace('_', '-')} needs a file and its --criterion")
        return _Defaults(load(source), notes=[])
    population, n, notes = estimate(source, criterion, **reading)
    return _Defaults([population], notes, n or design.SIZES, _SAMPLES_TO_RANK, USUAL)
