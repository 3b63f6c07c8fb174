"""Populations: correlation matrices with the criterion last, bundled or brought by a user."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from baskin77.arrays import Matrix
from baskin77.errors import InputError
from baskin77.inputs.correlations import SINGULAR, check_correlations
from baskin77.inputs.deck import read_deck
from baskin77.study.design import DATA, POPULATIONS
from baskin77.study.population import Population

MAX_POPULATIONS = 1000
MAX_PREDICTORS = 20
BUNDLED_DECK = DATA / "populations.deck"

# None for the bundled 15; or a path, a matrix or a Population; or several of those.
Source = Any


def study_deck(path: Path = BUNDLED_DECK) -> list[Population]:
    """A set of the study's 15 populations. They are inferred: the originals were never printed."""
    return [Population(*pair) for pair in zip(POPULATIONS, read_deck(path), strict=True)]


def is_path(source: Source) -> bool:
    return isinstance(source, str | os.PathLike)


def load(source: Source) -> list[Population]:
    """Checked populations. Those with no name of their own are numbered from 1."""
    if source is None:
        return study_deck()
    found: dict[str, Population] = {}
    numbered = 0
    for name, matrix, labels, place in _matrices(source):
        if len(found) == MAX_POPULATIONS:
            raise InputError(f"{place}: more than the limit of {MAX_POPULATIONS:,} populations")
        if name is None:
            numbered += 1
            name = str(numbered)
        if name in found:
            raise InputError(f"{place}: two populations would be named {name!r}; rename one")
        found[name] = Population(name, _checked(matrix, labels, place))
    if not found:
        raise InputError("no populations were given")
    return list(found.values())


def _matrices(source: Source) -> Iterator[tuple[str | None, Matrix, list[str] | None, str]]:
    """Each matrix, with its name and its variables' names where it has them, and its place."""
    if isinstance(source, Population):
        yield source.name, source.matrix, None, f"population {source.name}"
    elif is_path(source):
        path = Path(source)
        if path.suffix.lower() in {".csv", ".tsv"}:
            from baskin77.inputs.matrix import read_matrix

            frame = read_matrix(path)
            yield path.stem, frame.to_numpy(), list(frame.columns), str(path)
        else:
            for i, matrix in enumerate(read_deck(path)):
                place = f"{path}: population {i + 1} (cards {6 * i + 1}-{6 * i + 6})"
                yield None, matrix, None, place
    elif (array := _as_matrix(source)) is not None:
        yield None, array, None, "the matrix"
    elif isinstance(source, Iterable):
        for part in source:
            yield from _matrices(part)
    else:
        raise InputError(f"expected a file or a square correlation matrix, not {source!r}")


def _as_matrix(source: Source) -> Matrix | None:
    try:
        array = np.array(source, dtype=float)
    except (TypeError, ValueError):
        return None
    return array if array.ndim == 2 else None


def _checked(matrix: Matrix, labels: list[str] | None, place: str) -> Matrix:
    rows, columns = matrix.shape
    if rows != columns or not 2 <= rows - 1 <= MAX_PREDICTORS:
        raise InputError(
            f"{place}: a population is a square matrix of 2 to {MAX_PREDICTORS} predictors and "
            f"a criterion, but this is {rows} by {columns}"
        )
    check_correlations(matrix, labels or [*map(str, range(1, rows)), "the criterion"], place)
    if np.linalg.eigvalsh(matrix)[0] < SINGULAR:
        raise InputError(f"{place}: the predictors give the criterion exactly, leaving no error")
    return (matrix + matrix.T) / 2
