"""Times each command cold and warm, and its Python function. Run it on an idle machine.

Cold means that every cache is empty. Arguments narrow it to the jobs that they start.
"""

import os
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


def observations(rows: int, predictors: int) -> pd.DataFrame:
    rng = np.random.default_rng([rows, predictors])
    x = rng.normal(size=(rows, predictors)) + rng.normal(size=(rows, 1))
    y = x @ rng.normal(size=predictors) + 3 * rng.normal(size=rows)
    return pd.DataFrame(x).add_prefix("x").assign(y=y).round(5)


def seconds(job: Callable[[], Any]) -> float:
    """The median of up to five runs, or of as many as fit in ten seconds."""
    times: list[float] = []
    while len(times) < 5 and sum(times) < 10:
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def command(words: str, cold: bool = False) -> None:
    with tempfile.TemporaryDirectory() as empty:
        caches = {"NUMBA_CACHE_DIR": empty, "BASKIN77_CACHE": empty} if cold else {}
        arguments = [sys.executable, "-m", "baskin77", *words.split()]
        subprocess.run(arguments, env=os.environ | caches, capture_output=True, check=True)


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

with tempfile.TemporaryDirectory() as scratch:
    os.chdir(scratch)
    for shape in ((50, 5), (200, 20), (2000, 500), (1_000_000, 20)):
        observations(*shape).to_csv("{}x{}.csv".format(*shape), index=False)
    observations(200, 20).corr().to_csv("p20.csv")
    print("| Command | Cold | Warm | Function, warm |\n|---|--:|--:|--:|")
    for words, function, with_cold in JOBS:
        if words.startswith(tuple(sys.argv[1:]) or ""):
            cold = f"{seconds(partial(command, words, True)):.1f}" if with_cold else ""
            warm = seconds(partial(command, words))
            inside = f"{seconds(function):.3f}" if function else ""
            print(f"| `{words}` | {cold} | {warm:.2f} | {inside} |", flush=True)
    print(f"pandas.read_csv: {seconds(partial(pd.read_csv, Path('1000000x20.csv'))):.2f}")
