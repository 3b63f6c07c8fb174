"""What makes a matrix a usable correlation matrix."""

from collections.abc import Sequence

import numpy as np

from baskin77.arrays import Matrix
from baskin77.errors import InputError, listed

# An eigenvalue this small leaves double precision fewer than six digits of a weight.
SINGULAR = 1e-10


def check_correlations(matrix: Matrix, names: Sequence[str], place: str) -> None:
    """Refuse anything but a correlation matrix, criterion last, with independent predictors."""
    problems = (
        (~np.isfinite(matrix), "is missing"),
        (np.diag(abs(np.diag(matrix) - 1) > 1e-6), "is {:g}, but must be 1"),
        (abs(matrix) > 1 + 1e-6, "is {:g}, outside -1 to 1"),
        (abs(matrix - matrix.T) > 1e-6, "is {:g} on one side of the diagonal and {:g} opposite"),
    )
    for wrong, cause in problems:
        if wrong.any():
            i, j = np.argwhere(wrong)[0]
            cause = cause.format(matrix[i, j], matrix[j, i])
            raise InputError(f"{place}: the correlation of {names[i]} with {names[j]} {cause}")
    values, vectors = np.linalg.eigh(matrix[:-1, :-1])
    if abs(values[0]) < SINGULAR:
        involved = abs(vectors[:, values < SINGULAR]).max(axis=1) > 1e-4
        redundant = listed(names[i] for i in np.flatnonzero(involved).tolist())
        raise InputError(
            f"{place}: predictors {redundant} are redundant: one follows exactly from the rest, "
            "so leave one out"
        )
    smallest = np.linalg.eigvalsh(matrix)[0]
    if smallest < -SINGULAR:
        raise InputError(
            f"{place}: not a correlation matrix: no data could give these correlations together "
            f"(smallest eigenvalue {smallest:.3g})"
        )
