"""What the methods read of a sample: its size, means, SDs and correlations."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from baskin77.arrays import Matrix
from baskin77.engine.rules.stepwise import REDUNDANT


@dataclass(frozen=True)
class Sample:
    """Predictors are in the order of their names, so that no result depends on the file's."""

    n: int
    correlations: Matrix  # criterion last, as in the means and SDs
    means: Matrix
    sds: Matrix

    @property
    def p(self) -> int:
        return len(self.correlations) - 1

    @property
    def is_wide(self) -> bool:
        """Whether it has too few rows to fit every predictor and leave an error."""
        return self.n < self.p + 2

    def least_squares(self, kept: Sequence[int]) -> Matrix:
        """Standardised weights."""
        weights, r = np.zeros(self.p), self.correlations
        system = r[np.ix_(kept, kept)], r[-1, list(kept)]
        solved = (
            np.linalg.lstsq(*system, REDUNDANT)[0] if self.is_wide else np.linalg.solve(*system)
        )
        weights[list(kept)] = solved
        return weights

    def r2(self, weights: Matrix) -> float:
        r = self.correlations
        return min(float(2 * weights @ r[-1, :-1] - weights @ r[:-1, :-1] @ weights), 1.0)

    def r2_of(self, kept: Sequence[int]) -> float:
        return self.r2(self.least_squares(kept))

    def raw(self, weights: Matrix) -> tuple[Matrix, float]:
        """The raw weights and the intercept of standardised weights."""
        raw = weights * self.sds[-1] / self.sds[:-1]
        return raw, float(self.means[-1] - raw @ self.means[:-1])


def dependent(correlations: Matrix, order: Sequence[int], rank: int) -> list[int]:
    """The variables that follow exactly from those before them, until `rank` others are found."""
    rest = correlations[np.ix_(order, order)]
    found: list[int] = []
    for i, j in enumerate(order):
        if i - len(found) == rank:
            break
        if rest[i, i] < 10 * REDUNDANT:
            found.append(j)
        else:
            rest[i + 1 :, i + 1 :] -= np.outer(rest[i + 1 :, i], rest[i, i + 1 :] / rest[i, i])
    return found


def make_inert(cross: Matrix, variables: Sequence[int] | np.ndarray) -> None:
    """Puts in their place variables that correlate with nothing, and so get no weight."""
    cross[variables, :] = cross[:, variables] = 0
    cross[variables, variables] = 1
