"""A checked request for a simulation, cut into batches for the workers."""

import itertools
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

from baskin77.arrays import Matrix
from baskin77.engine import draws
from baskin77.engine.batch import run_batch
from baskin77.engine.options import Options
from baskin77.engine.rules.lanes import WIDTH
from baskin77.engine.workers import in_order
from baskin77.errors import InputError, valid_seed, whole_number, whole_numbers
from baskin77.inputs.populations import Source, load
from baskin77.output import progress_bar
from baskin77.study.population import Population

MAX_N = MAX_SAMPLES = 1_000_000_000
MAX_SIZES = 100
_SHARING = 8  # populations to a task; they share one batch of draws

Summary = TypeVar("Summary")
Condition = tuple[Population, int]


@dataclass(frozen=True)
class Design:
    conditions: list[Condition]
    samples: int
    seed: int
    options: Options

    @classmethod
    def checked(
        cls, source: Source, n: int | Iterable[int], samples: int, seed: int, options: Any
    ) -> "Design":
        samples = whole_number("samples", samples, 1, MAX_SAMPLES)
        populations = load(source)
        most = max(population.predictors for population in populations)
        sizes = whole_numbers(f"N, with {most} predictors,", n, most + 2, MAX_N)
        if len(sizes) > MAX_SIZES:
            raise InputError(f"at most {MAX_SIZES} sample sizes can be run at once")
        conditions = [(population, size) for size in sizes for population in populations]
        return cls(conditions, samples, valid_seed(seed), Options(**options))

    def run(
        self,
        summarise: Callable[[Matrix, Matrix, int], Summary],
        keep_fits: bool,
        workers: int | None,
        progress: bool,
    ) -> Iterator[tuple[Condition, Summary]]:
        def work(task: tuple[list[Condition], int, int]) -> tuple[int, list[Any]]:
            group, start, count = task
            n, p = group[0][1], group[0][0].predictors
            batch = draws.bartlett(draws.generator(self.seed, n, p, start), p + 1, n, count)
            rules = self.options.rules(n, p)
            return count * len(group), [
                (c, summarise(*run_batch(batch, c[0], rules, keep_fits), count)) for c in group
            ]

        with progress_bar("Simulating", self.samples * len(self.conditions), progress) as bar:
            for done, summaries in in_order(work, self._tasks(), workers):
                bar.update(done)
                yield from summaries

    def _tasks(self) -> Iterator[tuple[list[Condition], int, int]]:
        for (_, p), alike in itertools.groupby(self.conditions, lambda c: (c[1], c[0].predictors)):
            conditions = list(alike)
            step = min(max(2 ** (20 - p), WIDTH), 4096)  # a few milliseconds of searching
            for start in range(0, self.samples, step):
                for first in range(0, len(conditions), _SHARING):
                    count = min(step, self.samples - start)
                    yield conditions[first : first + _SHARING], start, count
