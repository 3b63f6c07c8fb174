"""Running means of the scores, with the co-moments between methods that paired errors need."""

from dataclasses import dataclass

import numpy as np

from baskin77.arrays import Matrix


@dataclass(frozen=True)
class Moments:
    count: int
    mean: Matrix  # by score and method
    products: Matrix  # centred sums, by score, method and method

    @classmethod
    def of(cls, blocks: Matrix, count: int) -> "Moments":
        """From scores by block, method, score and lane, of which `count` samples are wanted."""
        scores = blocks.transpose(2, 1, 0, 3).copy()
        scores = scores.reshape(*scores.shape[:2], -1)[..., :count]
        mean = scores.mean(axis=-1)
        scores -= mean[..., None]
        return cls(count, mean, scores @ scores.transpose(0, 2, 1))

    def __add__(self, other: "Moments") -> "Moments":
        """Chan, Golub and LeVeque's update, which loses no digits to large means."""
        count, gap = self.count + other.count, other.mean - self.mean
        between = gap[:, :, None] * gap[:, None, :] * (self.count * other.count / count)
        mean = self.mean + gap * (other.count / count)
        return Moments(count, mean, self.products + other.products + between)

    def covariance_of_means(self) -> Matrix:
        return self.products / (self.count * (self.count - 1) or np.nan)
