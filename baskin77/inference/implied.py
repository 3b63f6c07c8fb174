"""What all the other cells imply for each one."""

from typing import NamedTuple

import numpy as np
from scipy.special import ndtr, stdtrit

from baskin77.arrays import Mask, Matrix
from baskin77.study.cells import UNITS
from baskin77.study.design import CELLS, POPULATIONS, SIZES

SHAPE = len(POPULATIONS), len(SIZES), len(CELLS)
MOST_FACTORS, STUDIES_PER_FACTOR = 60, 16  # chosen by the errors on made-up studies
_LOGGED = np.array([metric in ("mse", "cost1", "cost2", "i2") for _, metric in CELLS])


def linearised(tables: Matrix) -> Matrix:
    """Cells on a scale where they are nearly linear in each other: logs, for sums of squares."""
    return np.where(_LOGGED, np.log(np.maximum(tables, 0) + UNITS), tables)


def restored(values: Matrix, errors: Matrix | float = 0) -> tuple[Matrix, Matrix]:
    """Linearised cells and their standard errors, on the printed scale again."""
    slope = np.exp(np.where(_LOGGED, np.minimum(values, 50), 0))
    return np.where(_LOGGED, slope - UNITS, values), slope * errors


def flat(tables: Matrix) -> Matrix:
    """Linearised, with each study's 1,170 cells on the last axis."""
    return linearised(tables).reshape(*tables.shape[:-3], -1)


def student(z: float, studies: int) -> float:
    """As rare as a normal z, when the spread is known only from so many studies."""
    return float(-stdtrit(studies - 1, ndtr(-z)))


def spread_and_z(errors: Matrix, rounding: Matrix) -> tuple[Matrix, Matrix]:
    """Standard errors from held-out studies; and each study's z-scores, by the others' errors."""
    count = len(errors)
    total = (errors**2).sum(axis=0)
    widening = student(1.96, count) / 1.96
    spread = widening * np.sqrt(np.maximum(total / count, rounding))
    of_others = widening * np.sqrt(np.maximum((total - errors**2) / (count - 1), rounding))
    return spread, errors / of_others


class Implied(NamedTuple):
    """Each is flat and linearised. A cell set aside has no say in any other's value."""

    value: Matrix
    error: Matrix
    z: Matrix
    aside: Mask


class CellModel(NamedTuple):
    """The 1,170 linearised cells as jointly normal, with errors measured on held-out studies."""

    mean: Matrix
    rounding: Matrix  # its variance
    precision: Matrix
    stretch: Matrix  # each cell's measured standard error, over the one that `precision` gives
    held_out: int

    @classmethod
    def learn(cls, unrounded: Matrix, held_out: Matrix) -> "CellModel":
        usual = unrounded.mean(axis=0)
        rounding = (flat(usual + UNITS / 2) - flat(usual - UNITS / 2)) ** 2 / 12
        cells = flat(unrounded)
        precision = np.linalg.inv(_factor_covariance(cells, rounding))
        model = cls(
            mean=cells.mean(axis=0),
            rounding=rounding,
            precision=precision,
            stretch=np.ones_like(rounding),
            held_out=len(held_out),
        )
        spread, _ = spread_and_z(model.residuals(held_out), rounding)
        return model._replace(stretch=spread * np.sqrt(np.diag(precision)))

    def residuals(self, tables: Matrix) -> Matrix:
        """Each cell less what all the others imply, for many studies at once."""
        return (flat(tables) - self.mean) @ self.precision / np.diag(self.precision)

    def z(self, tables: Matrix) -> Matrix:
        """The same in standard errors."""
        return self.residuals(tables) * np.sqrt(np.diag(self.precision)) / self.stretch

    def implied(self, tables: Matrix, aside: Mask) -> Implied:
        cells = flat(tables)
        centred = np.where(aside, 0, cells - self.mean)
        rows = self.precision[aside]
        covariance = np.linalg.inv(rows[:, aside])  # of the cells set aside, given the rest
        centred[aside] = -covariance @ rows @ centred
        diagonal = np.diag(self.precision) - np.vecdot(rows.T @ covariance, rows.T)
        diagonal[aside] = 1 / np.diag(covariance)
        value = self.mean + centred - self.precision @ centred / diagonal
        error = self.stretch / np.sqrt(diagonal)
        return Implied(value, error, (cells - value) / error, aside.copy())

    def discriminant(self, shifts: Matrix, aside: Mask) -> Matrix:
        """The weights on the cells kept that best show each shift of the cells."""
        weights = shifts @ self.precision
        rows = self.precision[aside]
        return weights - weights[..., aside] @ np.linalg.solve(rows[:, aside], rows)


def _factor_covariance(cells: Matrix, rounding: Matrix) -> Matrix:
    """Populations covary only through a few common factors: chiefly, their shared stream."""
    count = len(cells)
    covariance = np.cov(cells, rowvar=False)
    too_few_studies = (4 / count) ** 2 * np.diag(covariance)
    covariance += np.diag(rounding + too_few_studies)
    same_population = np.kron(np.eye(SHAPE[0]), np.ones((SHAPE[1] * SHAPE[2],) * 2))
    root = np.linalg.cholesky(same_population * covariance)
    whitening = np.linalg.inv(root)
    values, vectors = np.linalg.eigh(whitening @ covariance @ whitening.T)
    factors = min(count // STUDIES_PER_FACTOR, MOST_FACTORS)
    loadings = root @ vectors[:, -factors:] * np.sqrt(values[-factors:])
    return np.where(same_population, covariance, loadings @ loadings.T)
