"""A table from a file, a sheet or a DataFrame. pandas parses text, once its rows are whole."""

import functools
import io
import re
import warnings
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from baskin77 import errors
from baskin77.arrays import Mask
from baskin77.errors import InputError, numbered
from baskin77.inputs import layout, numbers
from baskin77.inputs.layout import SPACES, Header, Row
from baskin77.inputs.numbers import Column, as_text, is_number, is_word
from baskin77.inputs.text import Text
from baskin77.inputs.workbook import Sheet

_SEPARATORS = {"tab": "\t", r"\t": "\t", "space": " ", r"\s+": " ", "comma": ",", "semicolon": ";"}
_GAPS = ["", ".", "NA", "NaN", "NULL"]  # the commonest, which pandas finds faster
# Before 3.1, pandas by default counts leading zeros among the 17 digits that it reads.
_EXACT = {"float_precision": "round_trip"} if pd.__version__.startswith(("2.", "3.0.")) else {}


class Dialect(NamedTuple):
    """What the user says about how to read a file."""

    sep: str | None = None
    decimal: str | None = None
    names: tuple[str, ...] = ()
    missing: frozenset[str] = frozenset()  # in lower case
    all_real: bool = False  # --missing none: whatever else looks like a code is a value
    categories: tuple[str, ...] = ()
    keep_rows: bool = False
    names_if_no_header: bool = False  # for a second file, which may have a header of its own

    def is_category(self, name: str) -> bool:
        return name.casefold() in map(str.casefold, self.categories)


def checked_dialect(
    *,
    sep: str | None = None,
    decimal: str | None = None,
    names: Any = None,
    missing: Any = None,
    category: Any = None,
    keep_rows: bool = False,
) -> Dialect:
    if sep is not None:
        sep = _SEPARATORS.get(str(sep).lower(), str(sep))
        if not re.fullmatch(r"[\t !#-*,/:-@\\^-`|~]", sep):
            raise InputError(
                f"the separator must be one punctuation mark, `tab` or `space`, not {sep!r}"
            )
    if decimal not in (None, ".", ","):
        raise InputError(f"the decimal mark must be . or , not {decimal!r}")
    codes = frozenset(map(str.lower, errors.names("missing", errors.one_or_several(missing))))
    return Dialect(
        sep=sep,
        decimal=decimal,
        names=tuple(errors.names("names", names)),
        missing=codes - {"none"},
        all_real="none" in codes,
        categories=tuple(errors.names("category", category)),
        keep_rows=keep_rows,
    )


@dataclass
class Table:
    names: list[str]  # "" for a column that has none
    load: Callable[[], pd.DataFrame]  # put off, so that a bad request is refused at once
    place: str
    dialect: Dialect
    notes: list[str]
    is_file: bool = True  # in a DataFrame, only a missing value is missing

    @functools.cached_property
    def frame(self) -> pd.DataFrame:
        """A file's index is the line number."""
        return self.load().set_axis(self.names, axis=1)

    def series(self, typed: str) -> pd.Series:
        name = find_column(typed, self.names, self.place)
        if self.names.count(name) > 1:
            raise InputError(
                f"{self.place}: {self.names.count(name)} columns are named {name!r}; rename one, "
                "or use --exclude"
            )
        return self.frame[name]

    def column(self, typed: str, as_categories: bool = False) -> Column:
        series = self.series(typed)
        if as_categories or self.dialect.is_category(typed):
            series = series.astype("category")
        return self.read(series)

    def read(self, series: pd.Series) -> Column:
        blanks = numbers.NO_NUMBER if self.is_file else {""}
        return numbers.read_column(series, self.dialect.decimal, self.dialect.missing | blanks)

    def where(self, positions: Iterable[int]) -> str:
        """Such as "marks.csv, lines 3 and 4"."""
        labels = list(self.frame.index[list(positions)])
        return f"{self.place}, {numbered('line' if self.is_file else 'row', labels)}"

    def at(self, wrong: Mask, name: str) -> str:
        """The first of these cells."""
        return f"{self.where([int(wrong.argmax())])}, column {name}"

    def check_numbers(self, column: Column, used: Mask, remedy: str = "") -> None:
        if column.ambiguous:
            raise InputError(
                f"{self.place}, column {column.name}: in '{column.ambiguous}' the mark could be "
                "for decimals or thousands; give the decimal mark, as --decimal . or --decimal ,"
            )
        wrong = column.stray & used
        if wrong.any():
            raise InputError(
                f"{self.at(wrong, column.name)}: '{self.frame[column.name].iloc[wrong.argmax()]}' "
                f"is not a plain number, with one unit and one decimal mark throughout{remedy}"
            )


def read_table(
    source: Text | Sheet | pd.DataFrame, wanted: Collection[str], dialect: Dialect, place: str
) -> Table:
    """A file's header is known by its holding a `wanted` name. `place` is for a DataFrame."""
    if isinstance(source, Text):
        return _from_text(source, wanted, dialect)
    if isinstance(source, Sheet):
        return _from_sheet(source, wanted, dialect)
    names = list(map(as_text, source.columns))
    return Table(names, lambda: source, place, dialect, notes=[], is_file=False)


def _header(head: list[Row], wanted: Collection[str], dialect: Dialect, place: str) -> Header:
    has_own = dialect.names_if_no_header and any(layout.holds(row, wanted) for row in head)
    return layout.find_header(head, wanted, () if has_own else dialect.names, place)


def _from_sheet(sheet: Sheet, wanted: Collection[str], dialect: Dialect) -> Table:
    top = enumerate(sheet.rows[: layout.HEAD_LINES], 1)
    head = layout.filled_rows(Row(line, line, cells) for line, cells in top)
    header = _header(head, wanted, dialect, sheet.place)

    def load() -> pd.DataFrame:
        lines = pd.RangeIndex(1, len(sheet.rows) + 1, name="line")
        frame = pd.DataFrame(sheet.rows, lines, dtype=object).loc[header.start :]
        return frame.mask(frame == "").infer_objects()

    return Table(header.names, load, sheet.place, dialect, sheet.notes + header.notes)


def _from_text(text: Text, wanted: Collection[str], dialect: Dialect) -> Table:
    separator = dialect.sep or layout.find_separator(text, wanted)
    if separator in " \t" and '\\"' in text.content:  # as R's write.table escapes a quote
        text = Text(text.content.replace('\\"', '""'), text.place)
    if separator == SPACES:
        text = layout.with_blanks_quoted(text)
    head = layout.head_rows(text, separator)
    header = _header(head, wanted, dialect, text.place)
    rows = [r.cells for r in head if r.line >= header.start and len(r.cells) == len(header.names)]
    cells = {cell for row in rows for cell in row}
    dialect = dialect._replace(sep=separator, decimal=dialect.decimal or _mark(cells, separator))
    if _quotes_all_but_na(text, cells):
        dialect = dialect._replace(missing=dialect.missing | {"na"})
    load = functools.partial(_load, text, header, rows, dialect)
    return Table(header.names, load, text.place, dialect, notes=header.notes)


def _mark(cells: set[str], separator: str) -> str | None:
    """Where commas part the columns, a cell such as 1,3 may be a list, and shows nothing."""
    lists = {cell for cell in cells if separator == "," and re.fullmatch("[1-9],[1-9]", cell)}
    return numbers.shown_mark(cells - lists) or ("." if lists else None)


def _quotes_all_but_na(text: Text, cells: set[str]) -> bool:
    """As R writes text, so that a bare NA is certainly missing."""
    words = {cell for cell in cells if cell.isalpha() and is_word(cell)} - {"TRUE", "FALSE"}
    quoted = set(re.findall(r'"(\w+)"', text.content[: layout.HEAD_CHARACTERS]))
    return bool(quoted) and words <= quoted and '"NA"' not in text.content


def _load(text: Text, header: Header, head: list[list[str]], dialect: Dialect) -> pd.DataFrame:
    """Most large files are regular, and go to pandas as they are. Adds to the header's notes."""
    width, separator = len(header.names), str(dialect.sep)
    above = header.start - 1
    frame = _parse(text, above, header.names, head, dialect)
    count = len(frame)
    if '"' in text.content:  # a quoted cell may have swallowed lines
        count = text.content.count("\n", 0, -1) + 1 - above
    # pandas refuses a long row, but pads a short one.
    if frame.shape == (count, width) and (
        frame[width - 1].notna().all() or _are_even(text, above, separator, width)
    ):
        return frame.set_axis(pd.RangeIndex(header.start, header.start + count, name="line"))

    rows, skipped = layout.whole_rows(text, header, separator)
    if not rows:
        raise InputError(f"{text.place}: no table of numbers was found")
    body = Text("\n".join(rows.values()), text.place)
    frame = _parse(body, 0, header.names, head, dialect)
    if frame.shape != (len(rows), width):
        raise InputError(f"{text.place}, line {max(rows)}: a quotation mark is never closed")
    if skipped:
        header.notes.append(f"{text.place}, {numbered('line', skipped)}: skipped, as text.")
    return frame.set_axis(pd.Index(list(rows), name="line"))


def _are_even(text: Text, above: int, separator: str, width: int) -> bool:
    """Whether the lines have, in all, the right number of separators outside quotes."""
    others = bytes(set(range(256)) - set(f'{separator}"\n'.encode()))
    body = text.content.encode().translate(None, others).split(b"\n", above)[-1].rstrip(b"\n")
    marks = np.frombuffer(body, np.uint8)
    is_quoted = np.logical_xor.accumulate(marks == ord('"'))
    count = np.count_nonzero(marks[~is_quoted] == ord(separator))
    return separator != SPACES and count == (width - 1) * (body.count(b"\n") + 1)


def _parse(
    text: Text, above: int, names: list[str], head: list[list[str]], dialect: Dialect
) -> pd.DataFrame:
    """Columns that are plain numbers come as such, and all others as their text."""
    separator = str(dialect.sep)
    types, gaps = {}, {}
    for j, name in enumerate(names):
        cells = {row[j] for row in head}
        has_words, has_numbers = any(map(is_word, cells)), any(map(is_number, cells))
        gaps[j] = _GAPS if has_numbers and not has_words else [""]
        if dialect.is_category(name):
            types[j], gaps[j] = "str", [""]
        elif has_words and not has_numbers and 2 * len(cells) < len(head):
            types[j] = "category"
    # While the mark is in doubt, pandas is given one that no number has.
    mark = dialect.decimal or ("." if separator in ", " else "\x01")
    try:
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            return pd.read_csv(
                text.file or io.BytesIO(text.content.encode()),
                skiprows=above,
                compression=None,
                sep=r"\s+" if separator == SPACES else separator,
                decimal=mark,
                header=None,
                dtype=types,
                na_values=gaps,
                keep_default_na=False,
                skip_blank_lines=False,
                skipinitialspace=f"{separator} " in text.content[: layout.HEAD_CHARACTERS],  # slow
                **_EXACT,
            )
    except (pd.errors.ParserError, pd.errors.EmptyDataError):  # the caller finds rows lost
        return pd.DataFrame()


def find_columns(typed: Any, names: list[str], place: str) -> list[str]:
    """One name or several, listed or with commas between them, without repeats."""
    whole = {name.casefold() for name in names}
    parts = []
    for each in map(str, errors.one_or_several(typed)):
        parts += [each] if each.casefold() in whole else each.split(",")
    return list(dict.fromkeys(find_column(part, names, place) for part in parts))


def find_column(typed: str, names: Iterable[str], place: str) -> str:
    """The name as the table spells it, in whatever letter case it was typed."""
    typed, names = as_text(typed), [name for name in names if name]
    if typed in names:
        return typed
    matches = {name for name in names if name.casefold() == typed.casefold()}
    if len(matches) != 1:
        found = numbered("column", names, most=30) if names else "no header row"
        raise InputError(f"{place}: no column is named {typed!r}; it has {found}")
    return matches.pop()
