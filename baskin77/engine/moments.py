"""Running means of the scores, with the co-moments between methods that paired errors need."""

from dataclasses import dataclass

import numpy as np

from baskin77.arrays import Matrix


@dataclass(frozen=True)
class Moments:
    count: int
    mean: Matrix  # by population, score and method
    products: Matrix  # centred sums, by population, score, method and method

    @classmethod
    def of(cls, scores: Matrix) -> "Moments":
        """From scores by population, score, method and sample. It centres them in place."""
        count = scores.shape[-1]
        mean = scores @ np.full(count, 1 / count)
        scores -= mean[..., None]
        return cls(count, mean, np.vecdot(scores[..., None, :], scores[..., None, :, :]))

    def __add__(self, other: "Moments") -> "Moments":
        """Chan, Golub and LeVeque's update, which loses no digits to large means."""
        count, gap = self.count + other.count, other.mean - self.mean
        between = gap[..., None] * gap[..., None, :] * (self.count * other.count / count)
        mean = self.mean + gap * (other.count / count)
        return Moments(count, mean, self.products + other.products + between)

    def covariance_of_means(self) -> Matrix:
        return self.products / (self.count * (self.count - 1) or np.nan)
