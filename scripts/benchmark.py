"""Times the Fortran, the port and the engine side by side. Run it on an idle machine."""

import argparse
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from sklearn.linear_model import LassoLarsIC

import baskin77
import legacy
import port
from baskin77.inputs.populations import study_deck
from baskin77.programs.job import Job, Program
from baskin77.programs.run import load_cards
from baskin77.study.design import SIZES

ROUNDS = 9
CARDS = load_cards(None)[1]
_ON_REQUEST = """
import sys, baskin77
for _ in sys.stdin:
    baskin77.simulate(samples=10_000, workers=2, defects="all")
    print(10_000 * 45)
"""


def program(run: Program) -> int:
    return sum(Job(CARDS, n).run(run, trace=False).statuses.size for n in SIZES)


def engine(samples: int, *, workers: int = 2, count: int = 15, n: tuple[int, ...] = SIZES) -> int:
    populations = study_deck()[:count] if count < 15 else None
    result = baskin77.simulate(populations, n=n, samples=samples, workers=workers, defects="all")
    return samples * len(result.conditions)


def other_engine(checkout: Path) -> Callable[[], int]:
    """A job in another checkout's engine, whose process waits between rounds."""
    child = subprocess.Popen(
        [sys.executable, "-u", "-c", _ON_REQUEST],
        cwd=checkout,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        bufsize=0,
    )

    def job() -> int:
        assert child.stdin and child.stdout
        child.stdin.write(b"\n")
        return int(child.stdout.readline())

    return job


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
    print("\n| | Samples a second | Times the first row | Least and most |\n|---|--:|--:|--:|")
    for name, (_, *measured) in rates.items():
        ratios = np.divide(measured, yardstick)
        rate = float(f"{statistics.median(measured):.3g}")
        span = f"{_rounded(ratios.min())} to {_rounded(ratios.max())}"
        print(f"| {name} | {rate:,.0f} | {_rounded(np.median(ratios))} | {span} |")


def _rounded(ratio: float) -> str:
    return f"{ratio:.2f}" if ratio < 10 else f"{ratio:,.0f}"


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--beside", type=Path, help="Time this other checkout's engine too.")
beside = parser.parse_args().beside
if beside and not (beside / "baskin77" / "__main__.py").exists():
    parser.error(f"{beside} is not a checkout of baskin77")
his_four = {
    "Fortran at `-O2`": lambda: program(legacy.run),
    "Port": lambda: program(port.run),
    "Engine, one core": lambda: engine(10_000, workers=1),
    "Engine, two cores": lambda: engine(10_000),
    "Two cores, as `replay`": lambda: replays(50),
    "Two cores, only 200 samples a condition": lambda: engine(200),
    "Two cores, only one population": lambda: engine(100_000, count=1),
    "Two cores, N = 25": lambda: engine(20_000, n=(25,)),
    "Two cores, N = 1,000,000": lambda: engine(20_000, n=(1_000_000,)),
}
if beside:
    his_four["The other checkout's engine, two cores"] = other_engine(beside)
print(f"{legacy.compiler()}\nMedian of {ROUNDS} rounds, after one to warm up")
compare(his_four)
compare(
    {
        "`LassoLarsIC` through `extra_methods`": lambda: lasso(4, theirs=True),
        "`lasso`, one core": lambda: lasso(10_000, workers=1),
        "`lasso`, two cores": lambda: lasso(10_000),
    }
)
