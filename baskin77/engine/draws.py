"""Samples from the standard normal, reduced to what the methods read.

A draw is the Cholesky factor of a sample's centred cross-products, packed by rows, and then its
means. Draws come in blocks, indexed by block, element and lane. Any population with as many
variables can use them, so populations share their random numbers, as they did in 1977.
"""

import numpy as np

from baskin77.arrays import Matrix
from baskin77.engine.rules.lanes import WIDTH


def generator(*key: int) -> np.random.Generator:
    """A stream for a seed and a piece of work, whichever thread takes it up."""
    return np.random.Generator(np.random.SFC64(np.random.SeedSequence(key[0], spawn_key=key[1:])))


def bartlett(rng: np.random.Generator, variables: int, n: int, samples: int) -> Matrix:
    """Draws whose cost does not depend on N, by Bartlett's decomposition."""
    blocks, triangle = -(-samples // WIDTH), variables * (variables + 1) // 2
    draws = rng.standard_normal((blocks, triangle + variables, WIDTH))
    for i in range(variables):
        draws[:, i * (i + 3) // 2] = np.sqrt(rng.chisquare(n - 1 - i, (blocks, WIDTH)))
    draws[:, triangle:] /= np.sqrt(n)
    return draws


def from_rows(rows: Matrix) -> Matrix:
    """Draws for observations indexed by sample, row and variable."""
    samples, n, variables = rows.shape
    means = np.full(n, 1 / n) @ rows
    cross = rows.transpose(0, 2, 1) @ rows - n * means[:, :, None] * means[:, None, :]
    draws = np.hstack([np.linalg.cholesky(cross)[:, *np.tril_indices(variables)], means])
    blocks = -(-samples // WIDTH)
    whole = np.resize(draws, (blocks, WIDTH, draws.shape[1]))  # spare lanes repeat samples
    return np.ascontiguousarray(whole.transpose(0, 2, 1))


def residual_squares(draws: Matrix, variables: int, samples: int) -> Matrix:
    """The full model's RSS / (1 - rho^2) in each sample, which is the same in any population."""
    return draws[:, variables * (variables + 1) // 2 - 1].ravel()[:samples] ** 2
