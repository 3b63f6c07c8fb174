"""Times the Fortran, the port and the engine side by side. Run it on an idle machine."""

import functools
import statistics
import time
from collections.abc import Callable
from dataclasses import replace

import numpy as np

import baskin77
import legacy
import port
from baskin77.engine.draws import bartlett
from baskin77.engine.options import AS_PROGRAMMED, THRESHOLD_AT
from baskin77.engine.plan import Plan, Populations
from baskin77.inputs.populations import study_deck
from baskin77.programs.job import Job, Program
from baskin77.programs.run import load_cards
from baskin77.study.design import PREDICTORS, SIZES

ROUNDS = 9
CARDS = load_cards(None)[1]


def program(run: Program) -> int:
    return sum(Job(CARDS, n).run(run, trace=False).statuses.size for n in SIZES)


def engine(samples: int, workers: int, count: int = 15, n: tuple[int, ...] = SIZES) -> int:
    populations = study_deck()[:count] if count < 15 else None
    result = baskin77.simulate(populations, n=n, samples=samples, workers=workers, defects="all")
    return samples * len(result.conditions)


def readings(count: int) -> int:
    """His four methods, and `count` further readings of ridge on the same samples."""
    further = [("ridge", replace(AS_PROGRAMMED, ridge_threshold_at=at)) for at in THRESHOLD_AT]
    plan = Plan((*Plan.of_study(AS_PROGRAMMED).fits, *further[:count]))
    rng, populations = np.random.default_rng(0), Populations.of(study_deck())
    for n in SIZES * 10:
        plan.values(bartlett(rng, PREDICTORS + 1, n, 512), n, 512, populations)
    return len(SIZES) * 10 * 512 * len(populations.rho2)


def replays(count: int) -> int:
    return 200 * baskin77.replay(replays=count, workers=2, defects="all").values[..., 0, 0].size


part = functools.partial
JOBS: dict[str, Callable[[], int]] = {
    "Fortran -O2": part(program, legacy.run),
    "port": part(program, port.run),
    "engine, 2 cores": part(engine, 10_000, 2),
    "engine, 1 core": part(engine, 10_000, 1),
    "engine, 1 core, means only": part(readings, 0),
    "  with 4 more readings of ridge": part(readings, 4),
    "engine, 2 cores, whole replays": part(replays, 50),
    "engine, 2 cores, only 200 samples": part(engine, 200, 2),
    "engine, 2 cores, only one population": part(engine, 100_000, 2, 1),
    "engine, 2 cores, N = 25": part(engine, 20_000, 2, n=(25,)),
    "engine, 2 cores, N = 1,000,000": part(engine, 20_000, 2, n=(1_000_000,)),
}

rates: dict[str, list[float]] = {name: [] for name in JOBS}
for _ in range(1 + ROUNDS):  # interleaved, so that a slow moment hits every job alike
    for name, job in JOBS.items():
        start = time.perf_counter()
        rates[name].append(job() / (time.perf_counter() - start))

print(f"{legacy.compiler()}\nMedian of {ROUNDS} rounds, after one to warm up")
for name, measured in rates.items():
    ratios = [a / b for a, b in zip(measured[1:], rates["Fortran -O2"][1:], strict=True)]
    print(
        f"{name:38}{statistics.median(measured[1:]):>10,.0f} samples/s"
        f"{statistics.median(ratios):8.2f}x  ({min(ratios):.2f} to {max(ratios):.2f})"
    )
