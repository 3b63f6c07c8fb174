"""Times the Fortran, the port and the engine side by side. Run it on an idle machine."""

import statistics
import time
from collections.abc import Callable
from dataclasses import replace

import numpy as np
from sklearn.linear_model import LassoLarsIC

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


def engine(samples: int, *, workers: int = 2, count: int = 15, n: tuple[int, ...] = SIZES) -> int:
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


def lasso(samples: int, *, workers: int = 2, theirs: bool = False) -> int:
    """Ours, or scikit-learn's as a user's own method, which always runs on one core."""
    extra = {"lasso": LassoLarsIC()} if theirs else None
    result = baskin77.simulate(
        samples=samples, method="lasso", extra_methods=extra, workers=workers
    )
    return samples * len(result.conditions)


def compare(jobs: dict[str, Callable[[], int]]) -> None:
    """Each job returns its number of samples. The first is the yardstick."""
    rates: dict[str, list[float]] = {name: [] for name in jobs}
    for _ in range(1 + ROUNDS):  # interleaved, so that a slow moment hits every job alike
        for name, job in jobs.items():
            start = time.perf_counter()
            rates[name].append(job() / (time.perf_counter() - start))
    yardstick = next(iter(rates.values()))[1:]
    for name, (_, *measured) in rates.items():
        ratios = np.divide(measured, yardstick)
        print(
            f"{name:38}{statistics.median(measured):>10,.0f} samples/s"
            f"{np.median(ratios):9.2f}x  ({ratios.min():.2f} to {ratios.max():.2f})"
        )


print(f"{legacy.compiler()}\nMedian of {ROUNDS} rounds, after one to warm up\n\nHis four methods")
compare(
    {
        "Fortran -O2": lambda: program(legacy.run),
        "port": lambda: program(port.run),
        "engine, 2 cores": lambda: engine(10_000),
        "engine, 1 core": lambda: engine(10_000, workers=1),
        "engine, 1 core, means only": lambda: readings(0),
        "  with 4 more readings of ridge": lambda: readings(4),
        "engine, 2 cores, whole replays": lambda: replays(50),
        "engine, 2 cores, only 200 samples": lambda: engine(200),
        "engine, 2 cores, only one population": lambda: engine(100_000, count=1),
        "engine, 2 cores, N = 25": lambda: engine(20_000, n=(25,)),
        "engine, 2 cores, N = 1,000,000": lambda: engine(20_000, n=(1_000_000,)),
    }
)
print("\nThe lasso")
compare(
    {
        "LassoLarsIC through extra_methods": lambda: lasso(4, theirs=True),
        "built in, 2 cores": lambda: lasso(10_000),
        "built in, 1 core": lambda: lasso(10_000, workers=1),
    }
)
