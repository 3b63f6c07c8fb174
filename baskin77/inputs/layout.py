"""Works out how a table was saved: its separator, its header row and its decimal mark."""

import contextlib
import csv
import itertools
import re
from pathlib import Path
from typing import NamedTuple

from baskin77.errors import InputError

MISSING = {"", ".", "-", "--", "–", "—", "?", "na", "n/a", "n.a.", "#n/a", "nan", "null", "none"}
NUMBER = re.compile(r"[-+−]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?")
# A comma that cannot be a thousands mark
_DECIMAL_COMMA = re.compile(r"[-+−]?(?![1-9]\d{0,2},\d{3}$)\d*,\d+([eE][-+]?\d+)?")
_SEPARATORS = "\t;|, "
_HEAD_LINES, _LONGEST_LINE = 300, 100_000


class Layout(NamedTuple):
    separator: str
    decimal: str
    skipped: int  # lines above the first row of values
    names: list[str]  # one for each column; "" where the header has none


def find_layout(path: Path) -> Layout:
    with path.open(encoding="utf-8-sig") as file:
        lines = list(itertools.islice(iter(lambda: file.readline(_LONGEST_LINE), ""), _HEAD_LINES))
    if any(len(line) == _LONGEST_LINE or "\0" in line for line in lines):
        raise InputError(f"{path}: not a table in UTF-8 text, or a line of over 100,000 characters")
    # The right separator is the one that sets the most numbers free.
    splits = {separator: _split(lines, separator) for separator in _SEPARATORS}
    separator = max(splits, key=lambda s: sum(_numbers(r) for r in splits[s].values() if r[1:]))
    rows = {end: row for end, row in splits[separator].items() if any(row)}
    if not any(map(_numbers, rows.values())):
        raise InputError(f"{path}: no table of numbers was found")
    # The header is the first row with the most words; a title has fewer.
    wide = [end for end, row in rows.items() if sum(map(bool, row)) > 1] or list(rows)
    first_values = next((end for end in wide if _numbers(rows[end]) > _words(rows[end])), wide[-1])
    header = max((end for end in wide if end <= first_values), key=lambda end: _words(rows[end]))
    if _words(rows[header]) or not rows[header][0]:
        skipped, names = header, rows[header]
    else:
        titles = [end for end in rows if _words(rows[end]) and end < header]
        skipped, names = max(titles, default=0), []
    body = [row for end, row in rows.items() if end > skipped]
    if body and all(len(row) == len(names) + 1 and row[-1] for row in body) and _labelled(body):
        names = ["", *names]  # R leaves out the heading of its row names
    width = max(map(len, [names, *body]))
    comma = any(_DECIMAL_COMMA.fullmatch(cell) for row in body for cell in row)
    return Layout(separator, "," if comma else ".", skipped, names + [""] * (width - len(names)))


def _split(lines: list[str], separator: str) -> dict[int, list[str]]:
    """Each row's cells, by the number of the line on which it ends."""
    if separator == " ":
        lines = [line.strip() for line in lines]
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    rows = {}
    with contextlib.suppress(csv.Error):  # a quote that never closes
        for row in reader:
            rows[reader.line_num] = [" ".join(cell.split()) for cell in row]
    return rows


def _numbers(row: list[str]) -> int:
    return sum(bool(NUMBER.fullmatch(cell)) for cell in row)


def _words(row: list[str]) -> int:
    return sum(cell.lower() not in MISSING for cell in row) - _numbers(row)


def _labelled(body: list[list[str]]) -> bool:
    return all(row[0] == str(i) or _words(row[:1]) for i, row in enumerate(body, 1))
