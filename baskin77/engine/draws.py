"""Samples from the standard normal, reduced to what the methods read.

A draw is the Cholesky factor of a sample's centred cross-products, packed by rows, and then its
means. Draws come in blocks, indexed by block, element and lane. Any population with as many
variables can use them, so populations share their random numbers, as they did in 1977.
"""

import enum
from collections.abc import Sequence

import numpy as np

from baskin77.arrays import Matrix
from baskin77.engine.rules.lanes import WIDTH, entry_point
from baskin77.study.design import SAMPLES


class Stream(enum.IntEnum):
    """What random numbers are for. Each purpose has its own, so no two share by accident."""

    SIMULATION, ROWS, REPLAY, CALIBRATION, BANK, LISTING, THEORY = range(7)


def generator(seed: int, purpose: Stream, *piece: int) -> np.random.Generator:
    """The random numbers of one piece of work, whichever thread takes it up."""
    sequence = np.random.SeedSequence(seed, spawn_key=(purpose, *piece))
    return np.random.Generator(np.random.SFC64(sequence))


def bartlett(rng: np.random.Generator, variables: int, n: int, samples: int) -> Matrix:
    """Draws whose cost does not depend on N, by Bartlett's decomposition.

    They are made block by block, so more samples begin with the same ones as fewer.
    """
    draws = np.empty((-(-samples // WIDTH), variables * (variables + 3) // 2, WIDTH))
    _fill(rng, variables, n, draws)
    return draws


@entry_point
def _fill(rng: np.random.Generator, variables: int, n: int, draws: Matrix) -> None:
    means = variables * (variables + 1) // 2
    for block in range(len(draws)):
        for i in range(variables):
            diagonal = i * (i + 3) // 2
            for lane in range(draws.shape[2]):
                for at in range(diagonal - i, diagonal):
                    draws[block, at, lane] = rng.standard_normal()
                draws[block, diagonal, lane] = np.sqrt(rng.chisquare(n - 1 - i))
                draws[block, means + i, lane] = rng.standard_normal() / np.sqrt(n)


def from_rows(rows: Matrix) -> Matrix:
    """Draws for observations indexed by sample, row and variable."""
    samples, n, variables = rows.shape
    means = np.full(n, 1 / n) @ rows
    cross = rows.transpose(0, 2, 1) @ rows - n * means[:, :, None] * means[:, None, :]
    draws = np.hstack([np.linalg.cholesky(cross)[:, *np.tril_indices(variables)], means])
    blocks = -(-samples // WIDTH)
    whole = np.resize(draws, (blocks, WIDTH, draws.shape[1]))  # spare lanes repeat samples
    return np.ascontiguousarray(whole.transpose(0, 2, 1))


def to_rows(draw: Matrix, variables: int, n: int, rng: np.random.Generator) -> Matrix:
    """Observations with exactly one sample's means and cross-products, and otherwise random.

    Given those, normal rows are a uniformly random orthonormal frame, centred, times the factor.
    """
    factor = np.zeros((variables, variables))
    factor[np.tril_indices(variables)] = draw[:-variables]
    noise = rng.standard_normal((n, variables))
    frame, triangle = np.linalg.qr(noise - noise.mean(axis=0))
    return (frame * np.sign(np.diag(triangle))) @ factor.T + draw[-variables:]


def of_study(
    rng: np.random.Generator, variables: int, sizes: Sequence[int], nested: bool
) -> list[Matrix]:
    """One study's draws for each size. Nested ones are all cut from one stream of rows."""
    if not nested:
        return [bartlett(rng, variables, n, SAMPLES) for n in sizes]
    rows = rng.standard_normal((SAMPLES * max(sizes), variables))
    return [from_rows(rows[: SAMPLES * n].reshape(SAMPLES, n, variables)) for n in sizes]
