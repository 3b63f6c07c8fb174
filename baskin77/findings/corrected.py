"""The corrected study, and whether ridge's advantage is left in it."""

import itertools
import math
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from baskin77.arrays import Matrix
from baskin77.engine.options import AS_PROGRAMMED, Options
from baskin77.findings.effects import BETTER
from baskin77.findings.intervals import estimate, mean_and_error, over_ensemble, reach
from baskin77.findings.runs import (
    CORRECTED,
    LENIENT,
    MIXES,
    READINGS,
    RIDGE_DEFECTS,
    Runs,
    column,
    widened,
)
from baskin77.reporting.labels import LABELS
from baskin77.study.cells import as_frame, table_cells
from baskin77.study.design import POPULATIONS, SIZES

RIVALS = ("forward", "bayes1", "bayes2")
JUDGED_ON = ("i1", "i2", "mse")
BASELINE_METRICS = (*JUDGED_ON, "predictors", "new_cost1", "new_cost2")


def corrected_cells(runs: Runs) -> pd.DataFrame:
    """Every cell on the bundled populations, with its range over the ensemble."""
    value, error = mean_and_error(table_cells(runs.variants[CORRECTED]))
    members = table_cells(runs.ensemble).mean(axis=0)
    columns = {
        "programmed": table_cells(runs.variants[AS_PROGRAMMED]).mean(axis=0),
        "corrected": value,
        "mcse": error,
        "ensemble_low": members.min(axis=0),
        "ensemble_high": members.max(axis=0),
    }
    return as_frame(columns)


def ridge_leads(runs: Runs) -> pd.DataFrame:
    """Ridge's mean lead over each rival (positive if better), and the verdict on it."""
    printed, rows = widened(runs.with_errata), []
    for metric, rival in itertools.product(JUDGED_ON, RIVALS):
        lead, error = mean_and_error(
            _lead(runs.ensemble, metric, rival).mean(axis=-2)
        )  # member by size
        half = reach(error, len(runs.ensemble))
        before, before_error = mean_and_error(_lead(runs.programmed, metric, rival).mean(axis=-2))
        for j, n in enumerate(SIZES):
            ahead, behind = lead[:, j] > half[:, j], lead[:, j] < -half[:, j]
            rows.append(
                {
                    "metric": metric,
                    "n": n,
                    "rival": rival,
                    "printed": _lead(printed, metric, rival)[:, j].mean(),
                    "programmed": before[j],
                    "programmed_mcse": before_error[j],
                    "corrected": np.median(lead[:, j]),
                    "mcse": np.median(error[:, j]),
                    "ensemble_low": lead[:, j].min(),
                    "ensemble_high": lead[:, j].max(),
                    "sets_ahead": ahead.sum(),
                    "sets_behind": behind.sum(),
                    "ridge_ahead": over_ensemble(ahead, behind),
                }
            )
    return pd.DataFrame(rows)


def ridge_wins(runs: Runs) -> pd.DataFrame:
    """In how many populations ridge beats all three rivals; corrected, in which, in most sets."""
    rows = []
    for metric in JUDGED_ON:
        before, after = (_wins(values, metric) for values in (runs.programmed, runs.ensemble))
        for j, n in enumerate(SIZES):
            counts = np.quantile(after[..., j].sum(axis=1), [0.5, 0, 1], method="lower")
            won = " ".join(np.array(POPULATIONS)[after[..., j].mean(axis=0) > 0.5])
            rows.append((metric, n, before[:, j].sum(), *counts, won))
    names = ["metric", "n", "programmed", "corrected", "ensemble_low", "ensemble_high", "where"]
    return pd.DataFrame(rows, columns=names)


def ridge_mixes(runs: Runs) -> pd.DataFrame:
    """The 16 mixes of the ridge defects, with the other five corrected."""
    return pd.DataFrame(
        {defect: defect in options.defects for defect in RIDGE_DEFECTS} | row
        for options in MIXES
        for row in _standing(runs.variants[options])
    )


def ridge_shares(runs: Runs) -> pd.DataFrame:
    """What each ridge defect adds to ridge's score, averaged over every order of adding them."""
    rows, count = [], len(RIDGE_DEFECTS)
    for metric, defect in itertools.product(JUDGED_ON, RIDGE_DEFECTS):
        gain = 0.0 * column(runs.variants[CORRECTED], "ridge", metric)
        for without in (mix for mix in MIXES if defect not in mix.defects):
            on = runs.variants[Options([*without.defects, defect])] - runs.variants[without]
            orders = count * math.comb(count - 1, len([*without.defects]))
            gain += BETTER[metric] * column(on, "ridge", metric) / orders
        value, error = mean_and_error(gain.mean(axis=-2))
        rows += [(metric, n, defect, value[j], error[j]) for j, n in enumerate(SIZES)]
    return pd.DataFrame(rows, columns=["metric", "n", "defect", "gain", "mcse"])


def ridge_readings(runs: Runs) -> pd.DataFrame:
    """The corrected study under each reading of the Method's ridge rule."""
    return pd.DataFrame(
        {
            "threshold_at": o.ridge_threshold_at,
            "k_weights": o.ridge_k_weights,
            "refit": o.ridge_refit,
        }
        | row
        for o in READINGS
        for row in _standing(runs.variants[o])
    )


def baselines(runs: Runs) -> pd.DataFrame:
    """Corrected means over the populations, with each one's paired difference from ridge."""
    study = runs.variants[CORRECTED]
    entries = [(LABELS[m], study, m) for m in ("ridge", *RIVALS, "ridge_ls", "full")]
    entries += [(f"Forward at {o.entry:.2f}", runs.variants[o], "forward") for o in LENIENT]
    rows = []
    for (name, values, method), metric in itertools.product(entries, BASELINE_METRICS):
        own = column(values, method, metric).mean(axis=-2)
        both = (
            *mean_and_error(own),
            *mean_and_error(own - column(study, "ridge", metric).mean(axis=-2)),
        )
        rows += [(name, metric, n, *(part[j] for part in both)) for j, n in enumerate(SIZES)]
    names = ["method", "metric", "n", "value", "mcse", "minus_ridge", "minus_ridge_mcse"]
    return pd.DataFrame(rows, columns=names)


def _standing(replays: Matrix) -> Iterator[dict[str, Any]]:
    """Ridge's mean lead over whichever rival has the best mean."""
    kept = column(replays, "ridge", "predictors").mean(axis=(0, 1))
    for metric in JUDGED_ON:
        leads = np.stack([_lead(replays, metric, rival).mean(axis=-2) for rival in RIVALS], axis=-1)
        lead, error = estimate(lambda mean: mean.min(axis=-1), leads)
        wins = _wins(replays, metric).sum(axis=0)
        for j, n in enumerate(SIZES):
            yield {
                "metric": metric,
                "n": n,
                "lead": lead[j],
                "mcse": error[j],
                "wins": wins[j],
                "predictors": kept[j],
            }


def _lead(values: Matrix, metric: str, rival: str) -> Matrix:
    return BETTER[metric] * (column(values, "ridge", metric) - column(values, rival, metric))


def _wins(replays: Matrix, metric: str) -> np.ndarray:
    mean = replays.mean(axis=0)
    return np.logical_and.reduce([_lead(mean, metric, rival) > 0 for rival in RIVALS])
