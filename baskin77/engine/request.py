"""A checked request for a simulation, cut into batches for the workers."""

import dataclasses
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

import numpy as np

from baskin77.arrays import Matrix
from baskin77.engine import draws, user_methods
from baskin77.engine.draws import Stream, generator
from baskin77.engine.metrics import METRICS
from baskin77.engine.options import Options
from baskin77.engine.plan import Plan, Populations
from baskin77.engine.rules.lanes import WIDTH
from baskin77.engine.rules.methods import METHODS
from baskin77.engine.workers import in_order, worker_count
from baskin77.errors import InputError, names, one_of, valid_seed, whole_number, whole_numbers
from baskin77.inputs.populations import load
from baskin77.output import progress_bar
from baskin77.study import design
from baskin77.study.population import Population

MAX_N = MAX_SAMPLES = 1_000_000_000
MAX_SIZES = 100
_AT_ONCE = 4096  # samples, over all populations, whose scores stay in the processor's cache

Summary = TypeVar("Summary")


class Batch(NamedTuple):
    """Samples of one size for every population with p predictors. They share one set of draws."""

    n: int
    p: int
    start: int
    samples: int


# Some populations, their scores as `Plan.scores` gives them, and their weights if asked for
Part = tuple[Populations, Matrix, Matrix | None]


def options_among(keywords: Mapping[str, Any]) -> Options:
    return Options(**{field.name: keywords[field.name] for field in dataclasses.fields(Options)})


@dataclass(frozen=True)
class Request:
    populations: list[Population]
    sizes: list[int]
    samples: int
    seed: int
    plan: Plan
    extra_methods: dict[str, Any]
    workers: int
    progress: bool

    @classmethod
    def checked(cls, given: Mapping[str, Any]) -> "Request":
        """From the keywords of `simulate`."""
        samples = whole_number("samples", given["samples"], 1, MAX_SAMPLES)
        populations, extra = (
            load(given["populations"]),
            user_methods.checked(given["extra_methods"]),
        )
        most = max(population.predictors for population in populations)
        largest = user_methods.MAX_N if extra else MAX_N
        sizes = whole_numbers(f"N, with {most} predictors,", given["n"], most + 2, largest)
        if len(sizes) > MAX_SIZES:
            raise InputError(f"at most {MAX_SIZES} sample sizes can be run at once")
        named = names("method", given["method"]) + names("methods", given["methods"])
        methods = [one_of("method", m, METHODS) for m in named or design.METHODS if m not in extra]
        named = names("metric", given.get("metric", METRICS))
        metrics = [one_of("metric", m, METRICS) for m in named or design.METRICS]
        if given["baselines"]:
            methods += ["full", "ridge_ls"]
            metrics += ["new_cost1", "new_cost2"]
        options, workers = options_among(given), worker_count(given["workers"])
        fits = tuple((method, options) for method in dict.fromkeys(methods))
        fits += tuple((f"own {name}", options) for name in extra)
        plan = Plan(fits, tuple(dict.fromkeys(metrics)))
        workers = 1 if extra else workers  # a user's code need not be safe in threads
        seed = valid_seed(given["seed"])
        return cls(populations, sizes, samples, seed, plan, extra, workers, given["progress"])

    @property
    def methods(self) -> tuple[str, ...]:
        return tuple(method.removeprefix("own ") for method, _ in self.plan.fits)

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
            step = min(max(2 ** (21 - p), WIDTH), _AT_ONCE)  # a few milliseconds of searching
            for start in range(0, self.samples, step):
                yield from (Batch(n, p, start, min(step, self.samples - start)) for n in self.sizes)

    def _parts(self, batch: Batch, stack: Populations, keep_weights: bool) -> Iterator[Part]:
        n, p, start, count = batch
        drawn = draws.bartlett(
            generator(self.seed, Stream.SIMULATION, n, p, start), p + 1, n, count
        )
        for first in range(0, len(stack.rho2), _AT_ONCE // count):
            some, weights = stack.part(slice(first, first + _AT_ONCE // count)), None
            if keep_weights or self.extra_methods:
                weights = np.zeros((len(some.rho2), len(self.methods), len(drawn), p + 1, WIDTH))
                self._fit_extra_methods(batch, drawn, some, weights)
            yield some, self.plan.scores(drawn, n, count, some, weights), weights

    def _fit_extra_methods(
        self, batch: Batch, drawn: Matrix, some: Populations, weights: Matrix
    ) -> None:
        rng = generator(self.seed, Stream.ROWS, batch.n, batch.p, batch.start)
        for sample in range(batch.samples if self.extra_methods else 0):
            block, lane = divmod(sample, WIDTH)
            standard = draws.to_rows(drawn[block, :, lane], batch.p + 1, batch.n, rng)
            for i, root in enumerate(some.roots):
                for name, method in self.extra_methods.items():
                    found = user_methods.equation(name, method, standard @ root.T)
                    weights[i, self.methods.index(name), block, :, lane] = found
