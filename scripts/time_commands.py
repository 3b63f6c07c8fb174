"""Times the commands and their Python functions. Run it on an idle machine."""

import argparse
import compileall
import contextlib
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import baskin77

HERE = Path(__file__).resolve().parent.parent


def observations(rows: int, predictors: int) -> pd.DataFrame:
    rng = np.random.default_rng([rows, predictors])
    x = rng.normal(size=(rows, predictors)) + rng.normal(size=(rows, 1))
    y = x @ rng.normal(size=predictors) + 3 * rng.normal(size=rows)
    return pd.DataFrame(x).add_prefix("x").assign(y=y).round(5)


def seconds(job: Callable[[], Any]) -> float:
    """The median of three runs, or of as many as start within five seconds."""
    times: list[float] = []
    while len(times) < 3 and sum(times) < 5:
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def command(words: str, cold: bool = False, checkout: Path = HERE) -> float:
    """Its seconds. A cold run starts with every cache empty."""
    with tempfile.TemporaryDirectory() as empty:
        environment = os.environ | {"PYTHONPATH": str(checkout)}
        if cold:
            environment |= {"NUMBA_CACHE_DIR": empty, "BASKIN77_CACHE": empty}
        arguments = [sys.executable, "-m", "baskin77", *words.split()]
        start = time.perf_counter()
        subprocess.run(arguments, env=environment, capture_output=True, check=True)
        return time.perf_counter() - start


# The command, its function, and whether a cold run would show anything new
JOBS: list[tuple[str, Callable[[], Any] | None, bool]] = [
    ("--help", None, False),
    ("tables", baskin77.tables, False),
    ("run", baskin77.run, True),
    ("run --program legacy", partial(baskin77.run, program="legacy"), True),
    ("run --n 1000", partial(baskin77.run, n=1000), False),
    ("run --trace 3", partial(baskin77.trace, sample=3), False),
    ("diff --stored", partial(baskin77.diff, stored=True), True),
    ("diff", baskin77.diff, True),
    ("simulate", baskin77.simulate, True),
    ("simulate --samples 100000", partial(baskin77.simulate, samples=100_000), False),
    ("simulate p20.csv", partial(baskin77.simulate, "p20.csv"), False),
    (
        "simulate 200x20.csv --criterion y",
        partial(baskin77.simulate, "200x20.csv", criterion="y"),
        False,
    ),
    ("select 50x5.csv --criterion y", partial(baskin77.select, "50x5.csv", "y"), True),
    ("select 200x20.csv --criterion y", partial(baskin77.select, "200x20.csv", "y"), False),
    ("select 2000x500.csv --criterion y", partial(baskin77.select, "2000x500.csv", "y"), False),
    ("select 1000000x20.csv --criterion y", partial(baskin77.select, "1000000x20.csv", "y"), False),
    ("calibrate --force -o set.deck", baskin77.calibrate, False),
    ("audit", baskin77.audit, True),
    ("audit i1-ridge", None, False),
    ("tables 9c --corrected", partial(baskin77.tables, table="9c", corrected=True), False),
    ("report", baskin77.report, True),
]


def every_job(starts: list[str]) -> None:
    for rows, predictors in ((50, 5), (200, 20), (2000, 500), (1_000_000, 20)):
        observations(rows, predictors).to_csv(f"{rows}x{predictors}.csv", index=False)
    observations(200, 20).corr().to_csv("p20.csv")
    print("| Command | Cold | Warm | Function, warm |\n|---|--:|--:|--:|")
    for words, function, with_cold in JOBS:
        if words.startswith(tuple(starts)):
            cold = f"{command(words, cold=True):.1f}" if with_cold else ""
            command(words)  # to fill the caches
            warm = seconds(partial(command, words))
            inside = f"{seconds(function):.3f}" if function else ""
            print(f"| `{words}` | {cold} | {warm:.2f} | {inside} |", flush=True)
    print(f"\npandas.read_csv: {seconds(partial(pd.read_csv, '1000000x20.csv')):.2f}")


def first_runs(starts: list[str], other: Path, rounds: int) -> None:
    """The two checkouts take turns, so that a slow moment hits both alike."""
    for checkout in (HERE, other):  # pip compiles the bytecode as it installs
        compileall.compile_dir(checkout, quiet=2, rx=re.compile(r"[/\\]\.\w"))
    print("| First use of | This checkout | The other | Ratio |\n|---|--:|--:|--:|")
    for words in ("run", "audit", "report"):
        if words.startswith(tuple(starts)):
            times = np.empty((rounds, 2))
            for turn, side in np.ndindex(times.shape):
                shutil.rmtree("report", ignore_errors=True)
                times[turn, side] = command(words, cold=True, checkout=(HERE, other)[side])
            ours, theirs = np.median(times, axis=0)
            print(f"| `{words}` | {ours:.1f} | {theirs:.1f} | {ours / theirs:.2f} |", flush=True)


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("starts", nargs="*", default=[""], help="Only commands that start so.")
parser.add_argument("--beside", type=Path, help="Time first runs, here and in this other checkout.")
parser.add_argument("--rounds", type=int, default=3, help="With --beside: how many of each.")
given = parser.parse_args()
beside = given.beside and given.beside.resolve()
if beside and not (beside / "baskin77" / "__main__.py").exists():
    parser.error(f"{beside} is not a checkout of baskin77")
with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
    if beside:
        first_runs(given.starts, beside, given.rounds)
    else:
        every_job(given.starts)
