"""What each defect does to the tables, and to the order of the methods."""

import numpy as np
import pandas as pd

import legacy.listing
from baskin77.arrays import Matrix
from baskin77.engine.options import AS_PROGRAMMED
from baskin77.findings.intervals import mean_and_error
from baskin77.findings.runs import CORRECTED, ONE_OFF, Runs
from baskin77.inference import stored
from baskin77.study.cells import table_cells
from baskin77.study.design import CELLS, METRICS, SIZES, table_number

SWITCHED_OFF = ONE_OFF | {"all": CORRECTED}
BETTER = {"adj_r2": 1, "mse": -1, "cost1": -1, "cost2": -1, "i1": 1, "i2": 1, "predictors": -1}


def defects() -> pd.DataFrame:
    """The ledger, with what the printed tables say of each switch (stored)."""
    evidence = stored.record("evidence")["results"]
    rows = [
        {
            "name": name,
            "tables": found["verdict"],
            "separation": found["separation"],
            "worst_fit_with": max(found["with"]),
            "best_fit_without": min(found["without"], default=np.nan),
        }
        for name, found in evidence.items()
    ]
    return pd.DataFrame(legacy.listing.defects()).merge(pd.DataFrame(rows), "left", "name")


def effects(runs: Runs) -> pd.DataFrame:
    """Each table's rows, averaged over the populations, before and after a defect goes."""
    before, rows = table_cells(runs.variants[AS_PROGRAMMED]).mean(axis=1), []
    for name, options in SWITCHED_OFF.items():
        after = table_cells(runs.variants[options]).mean(axis=1)
        change, error = mean_and_error(after - before)
        for j, k in np.ndindex(change.shape):
            (method, metric), n, base = CELLS[k], SIZES[j], before[:, j, k].mean()
            row = name, table_number(metric, n), n, method, metric
            rows.append((*row, base, base + change[j, k], change[j, k], error[j, k]))
    names = ["off", "table", "n", "method", "metric", "programmed", "after", "change", "mcse"]
    return pd.DataFrame(rows, columns=names)


def rankings(runs: Runs) -> pd.DataFrame:
    """In how many populations each method comes first, and in how many the order changes."""
    before, rows = table_cells(runs.variants[AS_PROGRAMMED]).mean(axis=0), []
    for name, options in ({"none": AS_PROGRAMMED} | SWITCHED_OFF).items():
        after = table_cells(runs.variants[options]).mean(axis=0)
        for metric in METRICS:
            methods = [method for method, own in CELLS if own == metric]
            old, new = _order(before, metric), _order(after, metric)
            for j, n in enumerate(SIZES):
                firsts = {m: int((new[:, j, 0] == i).sum()) for i, m in enumerate(methods)}
                changed = int((old[:, j] != new[:, j]).any(axis=-1).sum())
                rows.append({"off": name, "metric": metric, "n": n, "reordered": changed} | firsts)
    return pd.DataFrame(rows)


def _order(cells: Matrix, metric: str) -> np.ndarray:
    own = [at for at, cell in enumerate(CELLS) if cell[1] == metric]
    return np.argsort(-BETTER[metric] * cells[..., own], axis=-1, kind="stable")
