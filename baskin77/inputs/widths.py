"""Checks that every row of a table is as wide as its header, before pandas pads or merges any."""

import itertools
import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numpy as np

from baskin77.errors import InputError
from baskin77.inputs import layout
from baskin77.inputs.layout import SPACES, Row
from baskin77.inputs.numbers import is_number, is_word
from baskin77.inputs.text import Text

_BLOCK = 1 << 19  # bytes that are handled together, in the processor's cache


class Body(NamedTuple):
    """The rows of a table, for pandas to parse."""

    source: Path | bytes
    above: int  # the source's lines before the first row
    lines: Sequence[int]  # in the user's file, of each row
    skipped: list[int]  # the lines of text that were not rows


def whole_rows(text: Text, start: int, separator: str, runs: bool, width: int) -> Body:
    """From line `start` on. Most large files are regular, and need no parsing to show it."""
    above = text.data[:_BLOCK].splitlines(keepends=True)[: start - 1]
    offset = sum(map(len, above))
    if runs or width < 2 or not (count := _regular_lines(text, offset, separator, width)):
        return _parsed_rows(text, start, separator, runs, width)
    # pandas reads a file on several cores, but a quote could derail its skipping of lines.
    if text.file and not any(line.count(b'"') % 2 for line in above):
        return Body(text.file, start - 1, range(start, start + count), [])
    return Body(text.data[offset:], 0, range(start, start + count), [])


def _regular_lines(text: Text, offset: int, separator: str, width: int) -> int:
    """The number of lines if each is one whole row, and otherwise 0."""
    data, tail = text.data, text.data[-100:]
    end = len(data) - len(tail) + len(tail.rstrip(b"\r\n"))
    starts = [offset]
    while cut := data.find(b"\n", starts[-1] + _BLOCK, end) + 1:
        starts.append(cut)

    def count(span: tuple[int, int]) -> int:
        block = np.frombuffer(data, np.uint8)[slice(*span)]
        marks, lines = block == ord(separator), np.r_[0, np.flatnonzero(block[:-1] == 10) + 1]
        if data.find(b'"', *span) >= 0:
            quoted = np.logical_xor.accumulate(block == ord('"'))
            if quoted[lines - 1].any():
                return 0
            marks &= ~quoted
        each = np.add.reduceat(marks.view(np.uint8), lines, dtype=np.uint8)  # modulo 256
        is_even = (each == (width - 1) % 256).all()
        return len(lines) * bool(is_even and np.count_nonzero(marks) == len(lines) * (width - 1))

    with ThreadPoolExecutor(2) as pool:
        counts = list(pool.map(count, itertools.pairwise([*starts, end]))) if offset < end else []
    return sum(counts) * all(counts)


def _parsed_rows(text: Text, start: int, separator: str, runs: bool, width: int) -> Body:
    place = text.place
    lines = text.lines()[start - 1 :]
    kept, numbers, skipped, misfits = [], [], [], []
    for row in layout.split([""] * (start - 1) + lines, separator, place, runs):
        if row.end > row.line:
            _refuse_swallowed_rows(row, separator, width, place)
        if len(row.cells) == width:
            kept += lines[row.line - start : row.end - start + 1]
            numbers.append(row.line)
        elif cells := [cell for cell in layout.tidy(row.cells) if cell]:
            skipped.append(row.line)
            if any(map(is_number, cells)):
                misfits.append(row)
    for row in misfits:
        cells, after = layout.tidy(row.cells), row.line - max(numbers[-1:], default=row.line)
        # A footnote may hold numbers, but it is mostly words or stands apart.
        wordy = sum(map(is_word, cells)) >= sum(map(is_number, cells))
        like_a_row = abs(len(cells) - width) == 1 and after == 1 and ":" not in cells[0]
        if not (after > 0 and is_word(cells[0]) and wordy and not like_a_row):
            _refuse_width(row, width, place)
    return Body("\n".join([*kept, ""]).encode(), 0, numbers, skipped)


def _refuse_width(row: Row, width: int, place: str) -> None:
    cause, remedy = (
        ("too many", "remove it, or quote a cell that holds the separator")
        if len(row.cells) > width
        else ("too few", "write NA for a missing value, and look for a stray quotation mark")
    )
    raise InputError(
        f"{place}, line {row.line}: {cause} cells, {len(row.cells)} where the header has "
        f"{width}; {remedy}"
    )


def _refuse_swallowed_rows(row: Row, separator: str, width: int, place: str) -> None:
    """A quoted cell may hold line breaks, but not a row's worth of values."""
    for cell in row.cells:
        pieces = layout.tidy(re.split(f"[\n{re.escape(separator)}]", cell))
        inside = sum(map(is_number, pieces))
        outside = sum(map(is_number, layout.tidy(row.cells)))
        if separator == SPACES:
            is_rows = len(pieces) >= width and inside >= max(outside, 1)
        else:
            is_rows = (
                inside > 0 and separator in cell and not cell.count(separator) % max(width - 1, 1)
            )
        if len(row.cells) != width or (is_rows and "\n" in cell):
            raise InputError(
                f"{place}, line {row.line}: a quotation mark opens a cell that runs on to line "
                f"{row.end}, swallowing the rows between; remove the mark"
            )
