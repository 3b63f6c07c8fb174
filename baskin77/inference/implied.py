"""What all the other cells imply for each one, and which cells are too far from that to keep."""

from typing import NamedTuple

import numpy as np
from scipy.special import ndtr, stdtrit

from baskin77.arrays import Mask, Matrix
from baskin77.study.cells import UNITS
from baskin77.study.design import CELLS, POPULATIONS, SIZES

SUSPECT_Z = 5.5
MOST_SUSPECTS = 30  # more than this is another program, not slips
SHAPE = len(POPULATIONS), len(SIZES), len(CELLS)
_LOGGED = np.array([metric in ("mse", "cost1", "cost2", "i2") for _, metric in CELLS])


def linearised(tables: Matrix) -> Matrix:
    """Cells on a scale where they are nearly linear in each other: logs, for sums of squares."""
    return np.where(_LOGGED, np.log(np.maximum(tables, 0) + UNITS), tables)


def restored(values: Matrix, errors: Matrix | float = 0) -> tuple[Matrix, Matrix]:
    """Linearised cells and their standard errors, on the printed scale again."""
    slope = np.exp(np.where(_LOGGED, np.minimum(values, 50), 0))
    return np.where(_LOGGED, slope - UNITS, values), slope * errors


def student(z: float, studies: int) -> float:
    """As rare as a normal z, when the spread is known only from so many studies."""
    return float(-stdtrit(studies - 1, ndtr(-z)))


def spread_and_z(errors: Matrix, rounding: Matrix) -> tuple[Matrix, Matrix]:
    """Standard errors from held-out studies; and each study's z-scores, by the others' errors."""
    count, squares = len(errors), errors**2
    total, widening = squares.sum(axis=0), student(1.96, count) / 1.96
    spread, others = (
        widening * np.sqrt(np.maximum(mean, rounding))
        for mean in (total / count, (total - squares) / (count - 1))
    )
    return spread, errors / others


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
    limit: float  # the z beyond which a cell is set aside

    @classmethod
    def learn(cls, unrounded: Matrix, held_out: Matrix) -> "CellModel":
        count, usual = len(unrounded), unrounded.mean(axis=0)
        cells = linearised(unrounded).reshape(count, -1)
        rounding = (linearised(usual + UNITS / 2) - linearised(usual - UNITS / 2)).ravel() ** 2 / 12
        mean, covariance = cells.mean(axis=0), np.cov(cells, rowvar=False)
        # The fewer the studies, the less is trusted of what they say about pairs of cells.
        apart = 1 - np.kron(np.eye(SHAPE[0]), np.ones((SHAPE[1] * SHAPE[2],) * 2))
        covariance *= 1 - apart * min(25 / count, 1)
        covariance += np.diag(rounding + (10 / count) ** 2 * np.diag(covariance))
        precision = np.linalg.inv(covariance)
        model = cls(mean, rounding, precision, np.ones_like(mean), np.inf)
        spread, z = spread_and_z(model.residuals(held_out), rounding)
        limit = max(student(SUSPECT_Z, len(z)), np.quantile(abs(z).max(axis=1), 0.97))
        return model._replace(stretch=spread * np.sqrt(np.diag(precision)), limit=float(limit))

    def residuals(self, tables: Matrix) -> Matrix:
        """Each cell less what all the others imply, for many studies at once."""
        centred = linearised(tables).reshape(len(tables), -1) - self.mean
        return centred @ self.precision / np.diag(self.precision)

    def implied(self, tables: Matrix) -> Implied:
        """Sets the worst cell aside while it passes the limit, and takes back any that then fit."""
        cells, aside = linearised(tables).ravel(), np.zeros(self.mean.size, bool)
        found = self._given(cells, aside)
        while aside.sum() <= MOST_SUSPECTS and (abs(found.z[~aside]) > self.limit).any():
            # The likeliest culprit need not be the cell with the largest measured z.
            aside[np.argmax(np.where(aside, 0, abs(found.z) * self.stretch))] = True
            found = self._given(cells, aside)
        while aside.any() and abs(found.z[aside]).min() < self.limit:
            aside[np.argmin(np.where(aside, abs(found.z), np.inf))] = False
            found = self._given(cells, aside)
        return found

    def _given(self, cells: Matrix, aside: Mask) -> Implied:
        centred, rows = np.where(aside, 0, cells - self.mean), self.precision[aside]
        covariance = np.linalg.inv(rows[:, aside])  # of the cells set aside, given the rest
        centred[aside] = -covariance @ rows @ centred
        diagonal = np.diag(self.precision) - np.vecdot(rows.T @ covariance, rows.T)
        diagonal[aside] = 1 / np.diag(covariance)
        value = self.mean + centred - self.precision @ centred / diagonal
        error = self.stretch / np.sqrt(diagonal)
        return Implied(value, error, (cells - value) / error, aside.copy())

    def discriminant(self, shifts: Matrix, aside: Mask) -> Matrix:
        """The weights on the cells kept that best show each shift of the cells."""
        weights, rows = shifts @ self.precision, self.precision[aside]
        return weights - weights[..., aside] @ np.linalg.solve(rows[:, aside], rows)
