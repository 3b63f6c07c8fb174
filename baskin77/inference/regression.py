"""Predicts anything about a population from tables, by ridge regression over made-up studies."""

from typing import NamedTuple

import numpy as np

from baskin77.arrays import Matrix
from baskin77.inference.implied import linearised

PENALTY = 8.0


class Regression(NamedTuple):
    """It reads the population's own cells, and their means over all, which show the stream."""

    centre: Matrix
    scale: Matrix
    weights: Matrix  # by population, feature and target
    mean: Matrix  # by population, and then as the targets are laid out

    @classmethod
    def learn(cls, tables: Matrix, targets: Matrix) -> "Regression":
        cells, mean = linearised(tables), targets.mean(axis=0, dtype=float)
        centre, scale = cells.mean(axis=0), np.maximum(cells.std(axis=0), 1e-3)
        weights = []
        for i, x in enumerate(_features(cells, centre, scale)):
            y = (targets[:, i] - mean[i]).reshape(len(x), -1)
            weights.append(np.linalg.solve(x.T @ x + PENALTY * np.eye(x.shape[1]), x.T @ y))
        return cls(centre, scale, np.array(weights, np.float32), mean)

    def predict(self, tables: Matrix) -> Matrix:
        """By study, from tables by study, population, size and cell."""
        features = _features(linearised(tables), self.centre, self.scale).astype(np.float32)
        changes = (features @ self.weights).swapaxes(0, 1)
        return self.mean.astype(np.float32) + changes.reshape(len(tables), *self.mean.shape)


def _features(cells: Matrix, centre: Matrix, scale: Matrix) -> Matrix:
    own = ((cells - centre) / scale).reshape(*cells.shape[:2], -1).swapaxes(0, 1)
    return np.concatenate([own, np.broadcast_to(own.mean(axis=0), own.shape)], axis=-1)
