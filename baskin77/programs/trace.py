"""One sample of the 1977 program, stage by stage, as the program itself recorded it."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from baskin77.programs.job import SCORES, STATUSES, Output
from baskin77.study.design import PREDICTORS

# The statements of MAIN that each stage runs
STAGES = {
    "sample": "0078-0102",
    "full": "0103-0110",
    "forward": "0111-0119",
    "ridge_trace": "0129-0168",
    "ridge": "0169-0236",
    "bayes1": "0243-0286",
    "bayes2": "0243-0285, 0295",
}
NAMES = [f"x{j + 1}" for j in range(PREDICTORS)]
RIDGE_GRID = [i / 10 for i in range(11)]
SMALL_WEIGHT = np.float32(0.05)
K_CAP = np.float32(0.15)


class Drop(NamedTuple):
    """The first test that a predictor failed in the ridge trace."""

    predictor: str
    rule: str  # "small" or "sign"
    statement: str
    k: float
    weight: float  # at that k


@dataclass(frozen=True, repr=False, eq=False)
class Trace:
    """One sample. Predictors are named x1 to x10, and the criterion y.

    Attributes
    ----------
    program, population, n, sample, seed
        Which sample this is.
    data : DataFrame
        Its N rows.
    fits : DataFrame
        A row for least squares on all ten (`full`) and for each method: its `statements`, its
        `subset`, a weight for each predictor, and its scores. As in 1977, Bayesian 2's `mse`
        holds its `d2`.
    ridge_trace : DataFrame
        The weights at each k from 0 to 1.
    dropped : tuple of Drop
        Why ridge dropped each predictor that it did.
    k : float
        The constant of ridge's final fit.
    statuses : tuple of str
        Where the program went astray in this sample, if anywhere.
    """

    program: str
    population: str
    n: int
    sample: int
    seed: float
    data: pd.DataFrame
    fits: pd.DataFrame
    ridge_trace: pd.DataFrame
    dropped: tuple[Drop, ...]
    k: float
    statuses: tuple[str, ...]

    def __repr__(self) -> str:
        return f"<Trace of {self.program}: {self.population}, N={self.n}, sample {self.sample}>"

    def _repr_html_(self) -> str:
        return str(self.fits.to_html(float_format="{:.3f}".format, na_rep=""))


def last_sample(output: Output, program: str, population: str, seed: float) -> Trace:
    """The last sample of a run on one population."""
    record, status = output.trace[0, -1], output.statuses[0, -1]
    columns, weights = record["sample"]["columns"], record["ridge_trace"]["weights"]
    ks = pd.Index(RIDGE_GRID, name="k")
    drops = map(_drop, NAMES, weights.T)
    return Trace(
        program=program,
        population=population,
        n=columns.shape[1],
        sample=output.statuses.shape[1],
        seed=seed,
        data=pd.DataFrame(columns.T, columns=[*NAMES, "y"], dtype=float),
        fits=_fits(record),
        ridge_trace=pd.DataFrame(weights, index=ks, columns=NAMES, dtype=float),
        dropped=tuple(drop for drop in drops if drop),
        k=float(record["ridge_trace"]["k"]),
        statuses=tuple(meaning for bit, meaning in STATUSES.items() if status & bit),
    )


def _fits(record: np.void) -> pd.DataFrame:
    rows = {}
    for stage in ("full", "forward", "ridge", "bayes1", "bayes2"):
        fit = record[stage]
        kept = np.flatnonzero(fit["subset"]) if stage != "full" else range(PREDICTORS)
        row: dict[str, Any] = {
            "statements": STAGES[stage],
            "subset": " ".join(NAMES[j] for j in kept),
        }
        row |= zip(NAMES, fit["weights"].tolist(), strict=True)
        row |= {name: float(fit[name]) for name in SCORES if name in fit.dtype.names}
        rows[stage] = {"predictors": PREDICTORS} | row
    frame = pd.DataFrame.from_dict(rows, "index")[["statements", "subset", *NAMES, *SCORES]]
    return frame.astype({"predictors": int}).rename_axis("method")


def _drop(predictor: str, weights: np.ndarray) -> Drop | None:
    """Statements 0159-0163 again, since the program keeps their outcome but not their reason."""
    for k, weight in zip(RIDGE_GRID, weights, strict=True):
        if abs(weight) < SMALL_WEIGHT:
            return Drop(predictor, "small", "0161", k, float(weight))
        if weights[0] * weight < 0:
            return Drop(predictor, "sign", "0162", k, float(weight))
    return None
