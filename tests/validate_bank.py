"""Tries the default bank on fresh made-up studies, whose answers are known.

Run it as `python -m tests.validate_bank [STUDIES [SEED]]`. 100 studies a prior take a few minutes.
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
from baskin77.findings import corrected, ridge
from baskin77.findings.columns import Answer
from baskin77.findings.comparisons import under_each_reading
from baskin77.findings.gather import on_fit
from baskin77.findings.in_print import as_scores
from baskin77.inference import studies
from baskin77.inference.bank import Bank
from baskin77.inference.slips import POSSIBLE, PROBABLE, SLIP_RATE, screen
from baskin77.reporting.audit import load
from baskin77.study.cells import UNITS, rounded, table_cells
from baskin77.study.design import CELLS, DEFAULT_SEED, PREDICTORS, REPLAYS, SIZES
from tests.other_priors import PRIORS
from tests.planted import mistyped

TRUTH_SAMPLES = 4096
BINS = {"unlikely": 0, "possible": POSSIBLE, "probable": PROBABLE}


def trial(bank: Bank, matrices: Matrix, key: list[int]) -> dict[str, float]:
    rng = np.random.default_rng(key)
    tables = rounded(studies.tables(rng, matrices, bool(key[-1] % 2), [AS_PROGRAMMED])[0])
    fit = on_fit(tables, screened := screen(bank.cells, tables), bank)
    cells, answer = pd.DataFrame(fit["cells"]), fit["reproduces"]

    plan, populations = Plan.of_study(studies.AS_MEANT), Populations.of(matrices)
    drawn = {n: bartlett(rng, PREDICTORS + 1, n, TRUTH_SAMPLES) for n in SIZES}
    runs = [plan.values(draws, n, TRUTH_SAMPLES, populations) for n, draws in drawn.items()]
    truth = table_cells(np.stack(runs, axis=1))
    scores = bank.long_run.scores(screened.amended)
    found = pd.DataFrame(corrected.cells(scores, tables))
    true = as_scores(truth)
    leads = pd.DataFrame(ridge.leads(under_each_reading(scores), printed=true, programmed=true))

    slipped = mistyped(rng, tables, SLIP_RATE)
    probability = screen(bank.cells, slipped).probability
    bins = np.digitize(probability, list(BINS.values())) - 1
    planted = (slipped != tables).ravel()
    units = np.tile(UNITS, tables.size // len(CELLS))
    return {
        "Cells inside, given the rest": cells["inside"].mean(),
        "Cells inside, from N = 50 alone": (cells["expected_z"].dropna().abs() <= 1.96).mean(),
        "Corrected cells inside": pd.Series(truth.ravel()).between(found.low, found.high).mean(),
        "Corrected leads inside": leads["printed"].between(leads.low, leads.high).mean(),
        "Median error of a cell, in last digits": (cells["implied_se"] / units).median(),
        "Half-width of a lead in I1": (leads.high - leads.low)[leads.metric == "i1"].mean() / 2,
        **{f"Slips expected, {name}": probability[bins == i].sum() for i, name in enumerate(BINS)},
        **{f"Slips planted, {name}": planted[bins == i].sum() for i, name in enumerate(BINS)},
        "Studies with a false suspect": float(screened.implied.aside.any()),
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
    count, seed = [*map(int, sys.argv[1:]), *(100, 1)[len(sys.argv) - 1 :]]
    default = load(None, REPLAYS, DEFAULT_SEED, None, progress=True)[1]
    results = pd.DataFrame({name: validate(default, name, count, seed) for name in PRIORS})
    print(results.round(3).to_string())
