"""A population like the one that a user's own sample came from."""

from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from baskin77.engine.metrics import wherry
from baskin77.errors import InputError, listed, whole_number
from baskin77.inputs.populations import MAX_PREDICTORS, is_path, load
from baskin77.inputs.variables import read_variables
from baskin77.study.population import Population, with_criterion


class Estimate(NamedTuple):
    population: Population
    n: int | None  # of the sample, if it is known
    notes: list[str]


def estimate(source: Any, criterion: str, observed_n: int | None, **reading: Any) -> Estimate:
    """From observations or their correlation matrix, in a file or a DataFrame.

    A sample's R squared overstates its population's, so the correlations with the criterion are
    all shrunk by one factor, until rho squared is the sample's adjusted R squared.
    """
    if isinstance(source, list | tuple) and len(source) == 1:
        source = source[0]
    if not (is_path(source) or hasattr(source, "columns")):
        raise InputError("--criterion names a column, so give one file or DataFrame that has it")
    found = read_variables(source, criterion, **reading)
    p = len(found.names) - 1
    if not 2 <= p <= MAX_PREDICTORS:
        raise InputError(
            f"{found.place}: simulate takes 2 to {MAX_PREDICTORS} predictors, not {p}; choose "
            "them with --predictor or --exclude"
        )
    n = found.n if observed_n is None else observed_n
    if n is not None:
        n = whole_number(f"{found.place}: the sample's N, with {p} predictors,", n, p + 2, 10**9)
    name = Path(source).name.removesuffix(".gz") if is_path(source) else "data"
    (sample,) = load(Population(Path(name).stem, found.correlations))
    notes = list(found.notes)
    if found.factors:
        notes.append(
            f"The categories of {listed(found.factors)} are simulated as normal variables, which "
            "the methods keep or drop one by one."
        )
    if n is None:
        notes.append(
            f"{found.place} gives no N, so it is taken as the population itself. If it comes from "
            "a sample it overstates the signal: give that sample's size with --observed-n."
        )
        return Estimate(sample, None, notes)

    adjusted = max(wherry(sample.rho2, n, p), 0)
    notes.append(
        f"The population is normal, with the correlations of your {p} predictors. Your R² of "
        f"{sample.rho2:.3f} at N = {n:,} overstates the signal, so it is shrunk to the adjusted "
        f"{adjusted:.3f}. The errors shown leave out the doubt about that population."
    )
    if adjusted:
        factor = np.sqrt(adjusted / sample.rho2)
        notes.append(
            "Its weights keep your sample's noise. If few predictors really matter, the methods "
            "that drop them will do better than shown."
        )
    else:
        factor = 0
        notes.append("With no signal, the ranking shows only which method does least harm.")
    validities = factor * sample.matrix[-1, :-1]
    return Estimate(with_criterion(sample.name, sample.matrix[:-1, :-1], validities), n, notes)
