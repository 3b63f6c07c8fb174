"""Tries the default bank on fresh made-up studies, whose answers are known.

Run it as `python -m tests.validate_bank [STUDIES [SEED]]`. 200 studies a prior take two minutes.
"""

import sys

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from baskin77.arrays import Matrix
from baskin77.engine.draws import bartlett
from baskin77.engine.options import AS_PROGRAMMED
from baskin77.engine.plan import Plan, Populations
from baskin77.engine.workers import in_order
from baskin77.findings import corrected, replication, ridge
from baskin77.findings.columns import Answer
from baskin77.findings.comparisons import Corrected
from baskin77.findings.gather import load
from baskin77.inference import studies
from baskin77.inference.bank import Bank
from baskin77.study.cells import UNITS, rounded, table_cells
from baskin77.study.design import CELLS, DEFAULT_SEED, PREDICTORS, REPLAYS, SIZES
from tests.other_priors import PRIORS

TRUTH_SAMPLES = 4096
SLIPS, SLIP_Z = 5, 10


def trial(bank: Bank, matrices: Matrix, key: list[int]) -> dict[str, float]:
    rng = np.random.default_rng(key)
    tables = rounded(studies.tables(rng, matrices, bool(key[-1] % 2), [AS_PROGRAMMED])[0])
    implied = bank.cells.implied(tables)
    cells = pd.DataFrame(replication.cells(bank, tables, implied))
    tests = list(replication.tests(bank, tables, implied))
    answer = replication.reproduces(tests, int(implied.aside.sum()), len(bank.held_out))

    plan, populations = Plan.of_study(studies.AS_MEANT), Populations.of(matrices)
    drawn = {n: bartlett(rng, PREDICTORS + 1, n, TRUTH_SAMPLES) for n in SIZES}
    runs = [plan.values(draws, n, TRUTH_SAMPLES, populations) for n, draws in drawn.items()]
    truth = table_cells(np.stack(runs, axis=1))
    study = Corrected(bank.long_run.scores(replication.amended(tables, implied)))
    found = pd.DataFrame(corrected.cells(study, tables))
    leads = pd.DataFrame(ridge.leads(study, truth))  # so `printed` is the true lead

    at = rng.choice(tables.size, SLIPS, replace=False)
    slipped = tables.ravel().copy()
    slipped[at] += rng.choice([-SLIP_Z, SLIP_Z], SLIPS) * cells["implied_se"].to_numpy()[at]
    slipped = rounded(slipped.reshape(tables.shape))
    read = pd.DataFrame(replication.cells(bank, slipped, bank.cells.implied(slipped))).iloc[at]
    missed = abs(read["implied"] - tables.ravel()[at]) / read["implied_se"]
    units = np.tile(UNITS, tables.size // len(CELLS))
    return {
        "Cells inside, given the rest": cells["inside"].mean(),
        "Cells inside, from N = 50 alone": (cells["expected_z"].dropna().abs() <= 1.96).mean(),
        "Corrected cells inside": pd.Series(truth.ravel()).between(found.low, found.high).mean(),
        "Corrected leads inside": leads["printed"].between(leads.low, leads.high).mean(),
        "Median error of a cell, in last digits": (cells["implied_se"] / units).median(),
        "Half-width of a lead in I1": (leads.high - leads.low)[leads.metric == "i1"].mean() / 2,
        "Slips of ten errors found": read["suspect"].mean(),
        "... and read within three": (read["suspect"] & (missed < 3)).mean(),
        "Studies with a false suspect": float(implied.aside.any()),
        "Studies said to reproduce": float(answer == Answer.YES),
        "Studies said not to": float(answer == Answer.NO),
    }


def validate(bank: Bank, prior: str, count: int, seed: int) -> pd.Series:
    key = [seed, list(PRIORS).index(prior)]
    drawn = PRIORS[prior](np.random.default_rng(key), bank.rho2, count)
    with threadpool_limits(1):
        trials = list(in_order(lambda i: trial(bank, drawn[i], [*key, 1, i]), range(count), None))
    return pd.DataFrame(trials).mean()


if __name__ == "__main__":
    count, seed = [*map(int, sys.argv[1:]), *(200, 1)[len(sys.argv) - 1 :]]
    default = load(None, REPLAYS, DEFAULT_SEED, None, progress=True)[1]
    print(pd.DataFrame({name: validate(default, name, count, seed) for name in PRIORS}).round(3))
