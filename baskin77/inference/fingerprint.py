"""Reads a property of the lost 1977 random stream off the tables.

The full model's RSS / (1 - rho^2) is the same in every population, so its mean over a run's 200
samples belongs to the stream alone. Over replays, where it is known, it is regressed on the cells.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from baskin77.arrays import Matrix
from baskin77.engine.replay import Replays
from baskin77.study.cells import rounded

FOLDS = 5
PENALTY = 1e-3  # of the ridge regression, on standardised cells


def fingerprints(members: Sequence[Replays], tables: Sequence[Matrix]) -> list[dict[str, Any]]:
    """For each size, an estimate from each of `tables`; cells that are NaN in any are not used.

    The error is measured on sets of populations that the regression has not seen.
    """
    cells = np.array([rounded(member.table_cells) for member in members])
    known = np.array([member.fingerprints for member in members])
    results = []
    for at, n in enumerate(members[0].sizes):
        wanted = np.array([table[:, at].ravel() for table in tables])
        usable = np.isfinite(wanted).all(axis=0)
        x, y = cells[:, :, :, at].reshape(*known.shape[:2], -1)[..., usable], known[..., at]
        folds = [np.arange(len(members)) % FOLDS == fold for fold in range(FOLDS)]
        errors = np.concatenate([_predict(x[~f], y[~f], x[f]) - y[f] for f in folds])
        results.append(
            {
                "n": n,
                "estimates": _predict(x, y, wanted[:, usable]).tolist(),
                "error": float(np.sqrt(np.mean(errors**2))),
                "stream_sd": float(y.std(ddof=1)),
            }
        )
    return results


def _predict(x: Matrix, y: Matrix, new: Matrix) -> Matrix:
    x, y = x.reshape(y.size, -1), y.ravel()
    centre, scale = x.mean(axis=0), np.maximum(x.std(axis=0), 1e-3)
    z = (x - centre) / scale
    weights = np.linalg.solve(z.T @ z + PENALTY * len(z) * np.eye(z.shape[1]), z.T @ (y - y.mean()))
    return y.mean() + (new - centre) / scale @ weights
