"""Which variables, or which statistic, each cell of a printed matrix belongs to."""

import itertools
import math
import re
from typing import Any, NamedTuple

from baskin77.errors import InputError
from baskin77.inputs import layout
from baskin77.inputs.numbers import NO_NUMBER, as_text, group_name, to_number
from baskin77.inputs.table import Dialect
from baskin77.inputs.text import Text
from baskin77.inputs.workbook import Sheet

_MOST_ROWS, _MOST_CHARACTERS = 2000, 25_000_000
_LABEL_CELLS = 12  # the most that a row's label may take
_NOTE = re.compile(
    r'(?i)[" \t,;]*(tab(le|\.) \w?\d|(notes?|source)[.:] |[*†]+[. pcs]|'
    r"([a-c]\. listwise )?[pn]s? ?[<=])"
)
_DECIMAL = re.compile(r"[-+−–(]? ?(\d*[.,]\d|\d[eE][-+]?\d)")
_TWO_NUMBERS = re.compile(r"[-.\d*]+( +[-.\d*]+)+")
_NUMBERED = re.compile(r"\(?(\d+$|\d\d?)(?:[.):]+ ?(?!\d)| (?:- )?|$)(.*)")
_COEFFICIENT = re.compile(
    r"^CORR\b|(?i:pearson(.s r| correlation)|spearman.s rho|kendall.s tau_b|"
    r"correlation coefficient|korrelation nach pearson|pearson-korrelation)"
)
_STATISTIC = re.compile(
    r"(?i)(?P<both>(m|mean) ?[(±] ?s\.?d\.?\)?)|(?P<mean>m|means?|mw|average)|(?P<n>n|obs\.?)|"
    r"(?P<sd>\(?s\.? ?d\.?s?\)?|std?\.? ?(dev(iation)?)?\.?|standard deviations?)|"
    r"(?P<other>(cronbach.?s )?(α|alpha)|sig\. .*|p.value|min|max|median|skewness|kurtosis)"
)
_KEEP = "keep only the correlations, M, SD and N"


class NotAMatrix(InputError):
    """The table has not even the shape of one."""


class Line(NamedTuple):
    number: int
    label: str
    kind: str | None  # a group of _STATISTIC, or None for a variable's row
    cells: list[Any]  # those after the label
    values: list[Any]  # those of them that are not blank


class Head(NamedTuple):
    name: str
    kind: str | None  # as a Line's


class Cell(NamedTuple):
    line: int
    variable: str
    other: str  # another variable, or a group of _STATISTIC
    content: Any


class Grid(NamedTuple):
    names: list[str]
    correlations: list[Cell]
    statistics: list[Cell]
    is_named_both_ways: bool


def read_grid(source: Any, dialect: Dialect, place: str) -> Grid:
    rows = _rows(source, dialect.sep, place)
    top = _header_line(rows)
    heads = list(dialect.names or map(as_text, rows.get(top, [])))
    lines = _lines({i: row for i, row in rows.items() if i > top}, heads)
    named = {line.label for line in lines if _is_name(line.label)} & set(heads)
    variables, heads = _variables([line for line in lines if not line.kind], heads, place)
    columns, is_named = _columns(variables, heads)
    correlations, statistics = _cells(variables, columns, place)

    # A triangle with no diagonal may lack its first column, or its first row.
    labels = [line.label for line in variables]
    headed = [column.name for column in columns if not column.kind]
    first = [label for label in labels[:1] if label not in headed]
    used = {cell.variable for cell in correlations} | {cell.other for cell in correlations}
    names = [name for name in dict.fromkeys(first + headed + labels) if name in used]
    has_extra = not used <= set(labels) or (is_named and not used <= set(headed))
    if has_extra and len(correlations) > math.comb(len(names), 2):
        raise NotAMatrix(f"{place}: its rows and columns name different variables; {_KEEP}")

    for line in lines:
        if line.kind == "n" or (line.kind and len(line.values) == len(names)):
            pairs = zip(names, line.values, strict=False)
            statistics += [Cell(line.number, name, line.kind, content) for name, content in pairs]
    return Grid(names, correlations, statistics, is_named_both_ways=len(named) > 2)


def _rows(source: Any, separator: str | None, place: str) -> dict[int, list[Any]]:
    """By line, without titles, notes and empty rows."""
    if isinstance(source, Text):
        _check_length(len(source.content), place, most=_MOST_CHARACTERS)
        _check_length(source.content.count("\n"), place)
        lines = ["" if _NOTE.match(line) else line for line in source.lines()]
        separator = separator or _separator(Text("\n".join(lines), place))
        rows = {row.line: row.cells for row in layout.split(lines, separator, place)}
    elif isinstance(source, Sheet):
        _check_length(len(source.rows), place)
        rows = dict(enumerate(source.rows, 1))
    else:
        _check_length(len(source), place, most=3 * len(source.columns) + 10)  # as SPSS's
        has_labels = source.index.dtype.kind not in "iu" or set(source.index) == set(source.columns)
        frame = source.astype(object).where(source.notna(), "")
        heads = ["", *frame.columns] if has_labels else frame.columns
        rows = dict(enumerate(map(list, [heads, *frame.itertuples(index=has_labels)]), 1))
    firsts = {i: next(filter(None, map(as_text, row)), "") for i, row in rows.items()}
    return {i: row for i, row in rows.items() if firsts[i] and not _NOTE.match(firsts[i])}


def _separator(text: Text) -> str:
    """Spaces, if the likeliest leaves several numbers to a cell, as bars and decimal commas can."""
    separator = layout.find_separator(text)
    rows = layout.head_rows(text, separator)
    crowded = sum(any(map(_TWO_NUMBERS.fullmatch, row.cells)) for row in rows)
    return layout.SPACES if crowded > 1 else separator


def _check_length(length: int, place: str, most: int = _MOST_ROWS) -> None:
    if length > most:
        raise NotAMatrix(f"{place}: a correlation matrix is square, but this is far too long")


def _header_line(rows: dict[int, list[Any]]) -> int:
    """Of the rows above any decimals, one that numbers the columns, or else the last of names."""
    found = 0
    for i, row in itertools.islice(rows.items(), 20):
        texts = _before_decimals(row)
        if len(texts) < len(row[:_LABEL_CELLS]):
            break
        if {(1, 2), (2, 3)} & set(itertools.pairwise(map(_serial, texts))):
            return i
        if sum(map(_is_name, texts)) > 1 and "1" not in texts:
            found = i
    return found


def _lines(rows: dict[int, list[Any]], heads: list[str]) -> list[Line]:
    """A label runs to the row's last word. With no words, it may be the row's number."""
    firsts = {as_text(row[0]) for row in rows.values()}
    index_width = 1 if len(firsts) == len(rows) and all(map(str.isdigit, firsts)) else 0
    lines: list[Line] = []
    for i, row in rows.items():
        texts = _before_decimals(row)
        width = max((j for j, text in enumerate(texts, 1) if _is_name(text)), default=index_width)
        words = [word for word in texts[:width] if not _is_blank(word)]
        label = _COEFFICIENT.sub("", " ".join(words)).strip()
        kind = group_name(_STATISTIC, " ".join(word for word in words if word not in heads))
        if not kind and label and label in (line.label for line in lines):
            kind = lines[-1].kind  # SPSS may name it once for a block of rows
        values = [cell for cell in row[width:] if not _is_blank(cell)]
        lines.append(Line(i, label, kind, cells=row[width:], values=values))
    return lines


def _variables(lines: list[Line], heads: list[str], place: str) -> tuple[list[Line], list[str]]:
    """The variables' rows and the columns' heads. Either may take its names from the other."""
    filled = [line for line in lines if line.values]
    widest = max((len(line.values) for line in filled), default=0)
    # Each row may have another of intervals or p-values, and columns such as M and SD.
    if not filled or len(filled) > 2 * widest + 2 or widest > len(filled) + 10:
        raise NotAMatrix(
            f"{place}: a correlation matrix is square, but this has {len(filled):,} rows of up to "
            f"{widest:,} values"
        )
    if 3 * sum(bool(line.label) for line in filled) <= len(filled):
        return _labelled(filled, heads, place)
    lines = _in_order(lines, place)
    return lines, heads or [line.label for line in lines]


def _in_order(lines: list[Line], place: str) -> list[Line]:
    """Numbered rows go by their numbers. Rows with no label hold intervals or p-values."""
    lines = [line for line in lines if line.label]
    by_serial = {_serial(line.label): line for line in lines if line.values or _serial(line.label)}
    if {1, 2} <= by_serial.keys() and 0 not in by_serial:
        serials = range(1, len(by_serial) + 1)
        if by_serial.keys() != set(serials):
            raise NotAMatrix(f"{place}: number every row in turn, and {_KEEP}")
        lines = [by_serial[serial] for serial in serials]
        lines = [line._replace(label=_name(line.label)) for line in lines]
    if len({line.label for line in lines}) < len(lines):
        raise NotAMatrix(f"{place}: each variable of a correlation matrix needs a name of its own")
    return lines


def _labelled(lines: list[Line], heads: list[str], place: str) -> tuple[list[Line], list[str]]:
    """Rows with no labels take the columns' names. Columns with none are numbered."""
    first, last = lines[0].values, lines[-1].values
    has_diagonal = any(abs(to_number(first[0], mark)[0] - 1) < 1e-6 for mark in ".,")
    size = len(lines) if has_diagonal else len(lines) + 1
    heads = heads or [str(i + 1) for i in range(size)]
    names = [head for head in heads if head]
    if not 0 <= len(names) - len(lines) <= 1:
        raise NotAMatrix(f"{place}: {len(lines):,} rows of {len(names):,} columns are no square")
    if len(lines) < len(names) and len(first) <= len(last):
        lines = [lines[0]._replace(cells=[], values=[]), *lines]
    return [line._replace(label=name) for line, name in zip(lines, names, strict=False)], heads


def _columns(lines: list[Line], heads: list[str]) -> tuple[list[Head], bool]:
    """Those after the labels; and whether their heads name the rows, or stand for them in turn."""
    label_of = {_key(line.label): line.label for line in lines}
    kinds = [None if _key(head) in label_of else group_name(_STATISTIC, head) for head in heads]
    width = max(len(line.cells) for line in lines)
    known = [j for j, h in enumerate(heads) if kinds[j] or _serial(h) or _key(h) in label_of]
    start = max(min([*known, len(heads) - width]), 0)  # past the labels' own heads
    is_named = 2 * len(label_of.keys() & map(_key, heads)) >= len(lines)
    label_at = dict(enumerate(label_of.values(), 1))
    columns = []
    turn = 0
    for head, kind in zip(heads[start:], kinds[start:], strict=True):
        if kind or is_named or _is_blank(head):
            columns.append(Head(label_of.get(_key(head), head), kind))
        else:
            turn = _serial(head) or turn + 1
            columns.append(Head(label_at.get(turn, head), kind=None))
    return columns, is_named


def _cells(lines: list[Line], columns: list[Head], place: str) -> tuple[list[Cell], list[Cell]]:
    """The correlations and the statistics. A triangle's short rows get their blanks back."""
    is_upper = len(lines[0].cells) > len(lines[-1].cells)
    places = [j for j, column in enumerate(columns) if not column.kind] or [0]
    leading, trailing = places[0], len(columns) - places[-1] - 1
    correlations: list[Cell] = []
    statistics: list[Cell] = []
    for number, label, _, cells, _ in lines:
        if not all(map(_is_blank, cells[len(columns) :])):
            raise NotAMatrix(f"{place}, line {number}: more values than columns; {_KEEP}")
        gap = leading if is_upper else len(cells) - trailing
        padded = cells[:gap] + [""] * (len(columns) - len(cells)) + cells[gap:]
        for (name, kind), content in zip(columns, padded, strict=False):
            if not _is_blank(content):
                found = statistics if kind else correlations
                found.append(Cell(number, label, kind or name, content))
    return correlations, statistics


def _before_decimals(row: list[Any]) -> list[str]:
    texts = map(as_text, row[:_LABEL_CELLS])
    return list(itertools.takewhile(lambda text: not _DECIMAL.match(text), texts))


def _is_blank(cell: Any) -> bool:
    return isinstance(cell, str) and cell.strip("-—_()|+* ").lower() in NO_NUMBER


def _is_name(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and not _is_blank(cell)


def _serial(label: str) -> int | None:
    """The number of a variable, in such as 3, (3) or "3. Age"."""
    match = _NUMBERED.fullmatch(label)
    return int(match[1]) if match else None


def _name(label: str) -> str:
    return _NUMBERED.sub(r"\2", label, count=1) or label


def _key(label: str) -> str:
    """Alike for "Job satisfaction" and R's Job.satisfaction."""
    return re.sub("[ ._]+", ".", label.casefold())
