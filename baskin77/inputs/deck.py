"""The program's own input: six cards of 11F5.0 a population, the lower triangle by rows."""

import re
from collections.abc import Iterable

import numpy as np

from baskin77.arrays import Matrix
from baskin77.errors import InputError
from baskin77.inputs.text import Text

_LOWER = np.tril_indices(11)
_NUMBER = re.compile(r" *[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([Ee][+-]?[0-9])? *")
# A card with a mistyped digit still has many points, and is no title.
_TITLE = re.compile(r"\s*(#|[^\W\d_]{2}|(?=.*[^\W\d_])(?!(.*?\.){4}))")


def deck_in_text(text: Text) -> list[Matrix]:
    """The deck's matrices. Skips blank lines, titles between populations, and columns 73-80."""
    cards: list[list[float]] = []
    for number, line in enumerate(text.lines(), 1):
        if line.strip() and not (len(cards) % 6 == 0 and _TITLE.match(line)):
            cards.append(_read_card(line, f"{text.place}: card {len(cards) + 1} (line {number})"))
    if not cards or len(cards) % 6:
        raise InputError(
            f"{text.place}: card {len(cards) + 1}, columns 1-55, is missing: "
            f"population {len(cards) // 6 + 1} has {len(cards) % 6} of its 6 cards"
        )
    matrices = np.zeros((len(cards) // 6, 11, 11))
    matrices[:, *_LOWER] = matrices[:, *_LOWER[::-1]] = np.reshape(cards, (-1, 66))
    return list(matrices)


def _read_card(line: str, place: str) -> list[float]:
    fields = [line[start : start + 5] for start in range(0, 55, 5)]
    for i, field in enumerate(fields):
        if not _NUMBER.fullmatch(field):
            cause = f"{field!r} is not a number" if field.strip() else "blank (write 0 for zero)"
            raise InputError(
                f"{place}, columns {5 * i + 1}-{5 * i + 5}: {cause}; "
                "a card holds 11 numbers, 5 columns each"
            )
    if line[55:72].strip():
        raise InputError(f"{place}, columns 56-72: text after the 11 numbers of 5 columns each")
    return [float(field) for field in fields]


def punch(matrices: Iterable[Matrix]) -> list[str]:
    """Cards for 11 x 11 matrices. Five columns hold four decimals, or three after a minus sign."""
    fields = [_field(value) for matrix in matrices for value in matrix[_LOWER].tolist()]
    return ["".join(fields[start : start + 11]) for start in range(0, len(fields), 11)]


def deck_text(matrices: Iterable[Matrix]) -> str:
    return "".join(card + "\n" for card in punch(matrices))


def _field(value: float) -> str:
    text = f"{value:.3f}" if value < 0 else f"{abs(value):.4f}"
    return text.replace("0.", ".")[:5]
