"""A population: a correlation matrix with the criterion last."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from baskin77.arrays import Matrix


@dataclass(frozen=True, eq=False)
class Population:
    name: str
    matrix: Matrix
    criterion: str | None = None  # the last variable's name, if its file gave one

    @property
    def predictors(self) -> int:
        return len(self.matrix) - 1

    @cached_property
    def weights(self) -> Matrix:
        return np.linalg.solve(self.matrix[:-1, :-1], self.matrix[-1, :-1])

    @cached_property
    def root(self) -> Matrix:
        return np.linalg.cholesky(self.matrix)

    @cached_property
    def rho2(self) -> float:
        return float(self.weights @ self.matrix[-1, :-1])


def bordered(predictors: Matrix, validities: Matrix) -> Matrix:
    """Correlation matrices with the criterion last, for one population or an array of them."""
    size = validities.shape[-1] + 1
    whole = np.ones((*validities.shape[:-1], size, size))
    whole[..., :-1, :-1], whole[..., -1, :-1], whole[..., :-1, -1] = (
        predictors,
        validities,
        validities,
    )
    return whole


def with_criterion(name: str, predictors: Matrix, validities: Matrix) -> Population:
    return Population(name, bordered(predictors, validities))
