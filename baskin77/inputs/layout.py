"""Where a table stands in a text: its separator, its rows, and which of them is the header."""

import csv
import itertools
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from baskin77.errors import InputError
from baskin77.inputs.numbers import is_number, is_word
from baskin77.inputs.text import Text

SPACES = " "  # as a separator: any run of spaces and tabs
_HEAD_LINES, _HEAD_BYTES = 120, 500_000
_SEVERAL_NUMBERS = re.compile(r"(?!-?\d{1,3}( \d{3})+([.,]\d*)?$)[-+.\d*]+( [-+.\d*]+)+")


class Row(NamedTuple):
    line: int  # on which it starts, from 1
    end: int  # later, if a quoted cell holds a line break
    cells: list[str]


def split(lines: Iterable[str], separator: str, place: str, runs: bool = True) -> Iterator[Row]:
    """Lines, without their ends, as rows. With `runs` off, each single space separates."""
    if separator == SPACES and runs:
        lines = (line.replace("\t", " ").strip(" ") for line in lines)
    reader = csv.reader(
        # The extra line shows whether the last quote was closed.
        (line + "\n" for line in itertools.chain(lines, ["\0"])),
        delimiter=separator,
        skipinitialspace=runs or separator != SPACES,
    )
    line = 1
    try:
        for cells in reader:
            if cells == ["\0"]:
                return
            if cells and "\0" in cells[-1]:
                break
            yield Row(line, reader.line_num, cells)
            line = reader.line_num + 1
    except csv.Error:
        pass
    raise InputError(
        f"{place}, line {line}: a quotation mark opens a cell and none closes it, or the cell is "
        "far too long; remove the mark"
    )


def tidy(cells: Iterable[str]) -> list[str]:
    return [" ".join(cell.split()) for cell in cells]


def head_rows(text: Text, separator: str, runs: bool = True) -> list[Row]:
    """The first rows that are not empty."""
    lines = text.lines(_HEAD_LINES, _HEAD_BYTES)
    rows = []
    try:
        for row in split(lines, separator, text.place, runs):
            if any(cells := tidy(row.cells)):
                rows.append(row._replace(cells=cells))
    except InputError:  # the head may end inside a quoted cell; reading the whole will tell
        pass
    return rows


def usual_width(rows: list[Row]) -> int:
    with_numbers = [row for row in rows if any(map(is_number, row.cells))]
    widths = Counter(len(row.cells) for row in with_numbers or rows)
    return max(widths, key=lambda width: widths[width] * min(width, 5), default=0)


def holds(row: Row, names: Collection[str]) -> bool:
    return not {name.casefold() for name in names}.isdisjoint(map(str.casefold, row.cells))


def find_separator(text: Text, wanted: Collection[str] = ()) -> str:
    """The one that gives a header with a `wanted` name, splits most rows and frees most numbers."""

    def merit(separator: str) -> tuple[bool, bool, float]:
        rows = head_rows(text, separator)
        width = usual_width(rows)
        headers = [row.cells for row in rows if holds(row, wanted)]
        if separator == SPACES:  # these also stand inside cells, so they are the last resort
            return any(0 <= width - len(cells) <= 1 for cells in headers), True, 0.5
        body = [row.cells for row in rows if any(map(str.isdigit, "".join(row.cells)))]
        clean = [c for c in body if c[1:] and not any(map(_SEVERAL_NUMBERS.fullmatch, c))]
        numbers = sum(is_number(cell.rstrip("*")) for cells in clean for cell in cells)
        return any(cells[1:] for cells in headers), 2 * len(clean) >= len(body), numbers

    head = "".join(text.lines(_HEAD_LINES, _HEAD_BYTES))
    return (
        "," if text.from_workbook else max([*(s for s in "\t;|," if s in head), SPACES], key=merit)
    )


def find_header(rows: list[Row], wanted: Collection[str]) -> tuple[Row | None, int]:
    """The header, if there is one, and the line on which the values start."""
    width = usual_width(rows)
    full = [row.cells for row in rows if len(row.cells) == width]
    numeric = [
        j
        for j, cells in enumerate(zip(*full, strict=True))
        if sum(map(is_number, cells[1:])) > sum(map(is_word, cells[1:]))
    ]

    def has_values(row: Row) -> bool:
        cells = [row.cells[j] for j in numeric if j < len(row.cells)]
        numbers = sum(map(is_number, cells))
        is_title = 2 * sum(map(bool, row.cells)) <= width and is_word(row.cells[0])
        return numbers > sum(map(is_word, cells)) and len(row.cells) >= width - 1 and not is_title

    def merit(row: Row) -> tuple[bool, bool, int]:
        names = set(row.cells) - {""}
        return holds(row, wanted) and len(names) > 1, 0 <= width - len(row.cells) <= 1, len(names)

    first = next((row for row in rows if has_values(row)), None)
    # Names may be numbers, such as years, and a title may hold some.
    above = [row for row in rows if first is None or row.line < first.line]
    named = [row for row in rows if holds(row, wanted) and merit(row)[1]]
    header = max(above + named[:1], key=merit, default=None)
    return header, first.line if first else 1
