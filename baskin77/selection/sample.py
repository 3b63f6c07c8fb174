"""What the methods read of a sample: its size, means, SDs and correlations."""

from dataclasses import dataclass

from baskin77.arrays import Matrix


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

    def r2(self, weights: Matrix) -> float:
        r = self.correlations
        return min(float(2 * weights @ r[-1, :-1] - weights @ r[:-1, :-1] @ weights), 1.0)

    def raw(self, weights: Matrix) -> tuple[Matrix, float]:
        """The raw weights and the intercept of standardised weights."""
        raw = weights * self.sds[-1] / self.sds[:-1]
        return raw, float(self.means[-1] - raw @ self.means[:-1])
