"""A table as people save it. pandas parses it; this checks that every row came through whole."""

import io
import re
import warnings
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from baskin77.arrays import Mask, Matrix
from baskin77.errors import InputError, listed
from baskin77.inputs import layout
from baskin77.inputs.layout import SPACES, Row
from baskin77.inputs.numbers import (
    MISSING,
    Marks,
    Numbers,
    is_number,
    is_word,
    lists_choices,
    read_numbers,
    shown_mark,
)
from baskin77.inputs.text import Text
from baskin77.inputs.widths import Body, whole_rows

_LISTS = "lists"  # in place of a decimal mark
_MISSING = sorted({case(word) for word in MISSING for case in (str.lower, str.upper)} | {"NaN"})


class Dialect(NamedTuple):
    """What the user says about how to read a file."""

    sep: str | None = None
    decimal: str | None = None
    names: tuple[str, ...] = ()
    missing: tuple[str, ...] = ()
    names_if_no_header: bool = False  # for a second file, which may have a header of its own


@dataclass
class Table:
    frame: pd.DataFrame  # a file's index is the line number, and a column with no name is ""
    place: str
    marks: Marks = Marks()
    missing: tuple[str, ...] = ()
    notes: list[str] = field(default_factory=list)

    @property
    def names(self) -> list[str]:
        return list(self.frame.columns)

    def column(self, name: str) -> pd.Series:
        return self.frame.iloc[:, self.names.index(find_column(name, self.names, self.place))]

    def rows(self, positions: Iterable[int]) -> str:
        """Such as "lines 3 and 4"."""
        labels = self.frame.index[list(positions)]
        return _numbered("line" if self.frame.index.name == "line" else "row", list(labels))

    def at(self, position: int, name: str) -> str:
        return f"{self.place}, {self.rows([position])}, column {name}"

    def numbers(self, column: pd.Series) -> Numbers:
        return read_numbers(column, self.marks, self.missing)

    def check(
        self, name: str, numbers: Numbers, used: Mask | bool = True, hint: str = ""
    ) -> Matrix:
        """The column's values, unless one in the rows `used` is in doubt."""
        if numbers.ambiguous:
            raise InputError(
                f"{self.place}, column {name}: in '{numbers.ambiguous}' the mark could be for "
                "decimals or for thousands; give the decimal mark, as --decimal . or --decimal ,"
            )
        for row in np.flatnonzero(numbers.stray & used)[:1]:
            raise InputError(
                f"{self.at(row, name)}: '{self.column(name).iloc[row]}' is not a plain number, "
                f"written like the others and with no unit{hint}"
            )
        return numbers.values


def from_frame(frame: pd.DataFrame, place: str, missing: tuple[str, ...] = ()) -> Table:
    names = layout.tidy(map(str, frame.columns))
    return Table(frame.set_axis(names, axis=1), place, missing=missing)


def read_table(text: Text, wanted: Collection[str], dialect: Dialect) -> Table:
    """The header is known by its holding one of the `wanted` names."""
    separator = dialect.sep or layout.find_separator(text, wanted)
    if separator in " \t" and text.data.find(b'\\"', 0) >= 0:  # as R's write.table escapes a quote
        text = text._replace(data=text.data[:].replace(b'\\"', b'""'), file=None)
    runs = separator == SPACES and not _single_spaced(text)
    head = layout.head_rows(text, separator, runs)
    has_own = dialect.names_if_no_header and any(layout.holds(row, wanted) for row in head)
    names, start, notes = _names(head, wanted, () if has_own else dialect.names, text.place)
    body = whole_rows(text, start, separator, runs, len(names))
    if not (count := len(body.lines)):
        raise InputError(f"{text.place}: no table of numbers was found")

    rows = [row.cells for row in head if row.line >= start and len(row.cells) == len(names)]
    columns = list(zip(*rows, strict=True)) or [()] * len(names)
    shown = list(map(_column_mark, columns))
    marks = _marks(dialect.decimal, separator, {mark for mark in ".," if mark in shown})
    frame = _parse(body, r"\s+" if runs else separator, marks, shown).set_axis(names, axis=1)
    if len(frame) < count or frame.iloc[count:].notna().any(axis=None):
        raise InputError(
            f"{text.place}: stray quotation marks or line ends leave its rows in doubt"
        )
    frame = frame.iloc[:count].set_axis(pd.Index(body.lines, name="line"))
    used = [j for j, name in enumerate(names) if name or frame.iloc[:, j].notna().any()]
    frame = frame if len(used) == len(names) else frame.iloc[:, used]
    if body.skipped:
        notes.append(f"{text.place}: skipped the text on {_numbered('line', body.skipped)}.")
    return Table(frame, text.place, marks, dialect.missing, notes)


def _single_spaced(text: Text) -> bool:
    """Whether two spaces stand for an empty cell, as when pandas or R wrote the file."""
    header, *rows = [row.cells for row in layout.head_rows(text, SPACES, runs=False)] or [[]]
    if len({len(cells) for cells in rows}) != 1 or b"\t" in text.data[:100_000]:
        return False
    extra = len(rows[0]) - len(header)  # 1 for R's row names
    return all(header[1:]) and (extra == 0 or (extra == 1 and any(map(all, rows))))


def _names(
    head: list[Row], wanted: Collection[str], given: tuple[str, ...], place: str
) -> tuple[list[str], int, list[str]]:
    """A name for each column, the first line below the header, and notes."""
    if not head:
        raise InputError(f"{place}: no table of numbers was found")
    header, start = layout.find_header(head, [] if given else wanted)
    width = layout.usual_width([row for row in head if not header or row.line > header.line])
    if given:
        if len(given) != width:
            raise InputError(f"{place}: --names gives {len(given)} names for {width} columns")
        above = [row.line for row in head if row.line < start]
        notes = [f"{place}: skipped {_numbered('line', above)}, above the values."] if above else []
        return list(given), start, notes
    if header is None:
        raise InputError(f"{place}: there is no header row; name the columns with --names A,B,...")
    names = header.cells
    for row in (row for row in head if row.line < header.line and len(row.cells) == width):
        if sum(map(is_number, row.cells)) > max(1, width / 2):
            raise InputError(
                f"{place}, line {row.line}: a row of values stands above the header, which is on "
                f"line {header.line}; move it, or delete it"
            )
    titles = [row.line for row in head if row.line < header.line]
    notes = [f"{place}: skipped {_numbered('line', titles)}, above the header."] if titles else []
    rows = [row.cells for row in head if row.line > header.line and len(row.cells) == width]
    if width > len(names) and any(any(cells[len(names) :]) for cells in rows):
        if width > len(names) + 1 or not _are_row_names([cells[0] for cells in rows]):
            raise InputError(
                f"{place}, line {header.line}: the header has {len(names)} names, but the rows "
                f"have {width} cells; mend it, or give --names A,B,... or --sep"
            )
        names = ["", *names]  # R leaves out the heading of its row names
    while rows and len(names) > width and not names[-1]:
        names = names[:-1]
    return names + [""] * (width - len(names)), header.end + 1, notes


def _are_row_names(cells: list[str]) -> bool:
    """R's are all different: words, or the rows' numbers before any filtering or sorting."""
    if len(set(cells)) < len(cells):
        return False
    if any(map(is_word, cells)):
        return True
    # A row drawn twice is named like 7 and 7.1.
    return all(re.fullmatch(r"\d+(\.[1-9])?", c) for c in cells) and (
        2 * sum(map(str.isdigit, cells)) > len(cells)
    )


def _column_mark(cells: Collection[str]) -> str | None:
    if lists_choices(cells):
        return _LISTS
    return shown_mark(cells) if sum(map(is_number, cells)) > sum(map(is_word, cells)) else None


def _marks(given: str | None, separator: str, shown: set[str]) -> Marks:
    """Only a mark that both the separator and the other columns suggest is certain."""
    usual = {",": ".", SPACES: ".", ";": ","}.get(separator)
    if not shown and usual == ".":
        return Marks(given, usual, certain=False)
    likely = shown.pop() if len(shown) == 1 else ""
    return Marks(given, likely, certain=likely == usual)


def _parse(body: Body, separator: str, marks: Marks, shown: list[str | None]) -> pd.DataFrame:
    """Columns that are plain numbers come as such, and all others as their text."""
    mark = marks.given or max(".,", key=shown.count)

    def parse(columns: list[int] | None, dtype: Any) -> pd.DataFrame:
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            return pd.read_csv(
                io.BytesIO(body.source) if isinstance(body.source, bytes) else body.source,
                skiprows=body.above,
                compression=None,
                sep=separator,
                decimal=mark,
                header=None,
                names=range(len(shown)),
                usecols=columns,
                dtype=dtype,
                na_values=_MISSING,
                keep_default_na=False,
                skip_blank_lines=False,
                skipinitialspace=separator != SPACES,
            )

    def is_settled(column: pd.Series, own: str | None) -> bool:
        if column.dtype.kind == "f":
            is_usual = own != _LISTS and marks.certain and marks.likely == mark
            return bool(marks.given or own == mark or is_usual)
        return column.dtype.kind in "iu" or isinstance(column.dtype, pd.StringDtype)

    try:
        frame = parse(None, None)
        if again := [j for j, own in enumerate(shown) if not is_settled(frame[j], own)]:
            frame[again] = parse(again, object)
    except pd.errors.ParserError:  # the caller finds that rows are lost
        return pd.DataFrame(columns=range(len(shown)))
    return frame


def _numbered(noun: str, labels: list[int]) -> str:
    more = [f"{len(labels) - 8:,} more"] if len(labels) > 9 else []
    return f"{noun}{'s' * (len(labels) > 1)} {listed([*labels[: 8 if more else 9], *more])}"


def find_columns(given: Iterable[str], names: list[str], place: str) -> list[str]:
    """Several names, listed or with commas between them, without repeats."""
    whole = {name.casefold() for name in names}
    parts = [
        p for typed in given for p in ([typed] if typed.casefold() in whole else typed.split(","))
    ]
    return list(dict.fromkeys(find_column(part, names, place) for part in parts))


def find_column(name: str, names: Iterable[str], place: str) -> str:
    """The name as the table spells it, in whatever letter case it was typed."""
    names, wanted = [n for n in names if n], " ".join(str(name).split())
    matches = [n for n in names if n == wanted] or [
        n for n in names if n.casefold() == wanted.casefold()
    ]
    if len(matches) > 1:
        raise InputError(f"{place}: {len(matches)} columns are named {name!r}; rename one")
    if not matches:
        found = f"the columns are {listed(names[:30])}" if names else "there is no header row"
        raise InputError(f"{place}: no column is named {name!r}; {found}")
    return matches[0]
