"""Populations: correlation matrices with the criterion last, bundled or brought by a user."""

import functools
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from baskin77.arrays import Matrix
from baskin77.errors import InputError
from baskin77.inputs.correlations import SINGULAR, check_correlations
from baskin77.inputs.deck import deck_in_text
from baskin77.inputs.text import Text, read_file
from baskin77.study.design import DATA, POPULATIONS
from baskin77.study.population import Population

MAX_POPULATIONS = 1000
MAX_PREDICTORS = 20
BUNDLED_DECK = DATA / "populations.deck"

# None for the bundled 15; or a path, a matrix or a Population; or several of those.
Source = Any
# Each matrix, with its name and its variables' names where it has them, and its place.
_Found = Iterator[tuple[str | None, Matrix, list[str], str]]


@functools.cache
def study_deck() -> tuple[Population, ...]:
    """The bundled set of 15 populations. They are inferred: the originals were never printed."""
    text = Text(BUNDLED_DECK.read_text("ascii"), str(BUNDLED_DECK))
    return tuple(map(Population, POPULATIONS, deck_in_text(text)))


def is_path(source: Source) -> bool:
    return isinstance(source, str | os.PathLike)


def load(source: Source) -> list[Population]:
    """Checked populations. Those with no name of their own are numbered from 1."""
    if source is None:
        return list(study_deck())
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
        criterion = labels[-1] if labels and labels[-1] != str(len(labels)) else None
        found[name] = Population(name, _checked(matrix, labels, place), criterion)
    if not found:
        raise InputError("no populations were given")
    return list(found.values())


def _matrices(source: Source) -> _Found:
    if isinstance(source, Population):
        numbers = map(str, range(1, len(source.matrix)))
        labels = [*numbers, source.criterion] if source.criterion else []
        yield source.name, source.matrix, labels, f"population {source.name}"
    elif is_path(source):
        yield from _in_file(Path(source))
    elif (array := _as_matrix(source)) is not None:
        heads = getattr(source, "columns", [])
        labels = list(heads) if all(isinstance(head, str) for head in heads) else []
        yield None, array, labels, "the matrix"
    elif isinstance(source, Iterable):
        for part in source:
            yield from _matrices(part)
    else:
        raise InputError(f"expected a file or a square correlation matrix, not {source!r}")


def _in_file(path: Path) -> _Found:
    """A deck; or a table of one matrix, which is named after its file."""
    source = read_file(path)
    file = Path(path.stem if path.suffix.lower() == ".gz" else path.name)
    as_deck = None
    if isinstance(source, Text) and file.suffix.lower() not in {".csv", ".tsv"}:
        try:
            for i, matrix in enumerate(deck_in_text(source), 1):
                cards = f"cards {6 * i - 5}-{6 * i}"
                yield None, matrix, [], f"{source.place}: population {i} ({cards})"
            return
        except InputError as error:
            as_deck = error
    # These import pandas, which a run of a deck does without.
    from baskin77.inputs.matrix import read_matrix
    from baskin77.inputs.matrix_layout import NotAMatrix
    from baskin77.inputs.table import Dialect

    try:
        frame = read_matrix(source, Dialect(), source.place).matrix
    except NotAMatrix as error:
        hint = f"{error}. If it holds observations, give simulate --criterion NAME"
        raise InputError(str(as_deck or hint)) from None
    yield None if file.name == "-" else file.stem, frame.to_numpy(), list(frame), source.place


def _as_matrix(source: Source) -> Matrix | None:
    try:
        array = np.array(source, dtype=float)
    except (TypeError, ValueError):
        return None
    return array if array.ndim == 2 else None


def _checked(matrix: Matrix, labels: list[str], place: str) -> Matrix:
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
