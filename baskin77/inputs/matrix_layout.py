"""Which variable, or which statistic, each row and column of a printed matrix belongs to."""

import itertools
import re
from typing import Any, NamedTuple

import numpy as np

from baskin77.errors import InputError
from baskin77.inputs import layout
from baskin77.inputs.numbers import NO_NUMBER, as_text, group_name, to_number
from baskin77.inputs.table import Dialect
from baskin77.inputs.text import Text
from baskin77.inputs.workbook import Sheet

_MOST_ROWS, _MOST_CHARACTERS = 2000, 25_000_000
_LABEL_CELLS = 12  # the most that a row's label may take
_NOTE = re.compile(
    r"(?i)tab(le|\.) \w?\d|(notes?|source)[.:] |[*†]+[. pcs]|([a-c]\. listwise )?[pn]s? ?[<=]"
)
# A number with marks of significance, and then perhaps an SD, a p-value or an interval.
VALUE = re.compile(
    r"(?P<bracket>[(\[]?)(?P<number>[-+−–]? ?(\d[\d,.]*|[.,]\d+)([eE][-+]?\d+)?)"
    r"( ?\(?[*∗⁎†‡+ᵃᵇᶜ]+| ?n\.?s\.?|(?<=[.,]\d\d)[a-c]|(?<=[.,]\d{3})[a-c]|(?<=\*),?[a-c])*+[)\]]?"
    r"( ?[(\[±] ?(?P<second>[-−<=p.,;\d ]+)[)\]]?)?"
)
_DECIMAL = re.compile(r"[-+−–(]? ?\d*[.,]\d")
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


class NotAMatrix(InputError):
    """The table has not even the shape of one."""


class Line(NamedTuple):
    number: int
    label: str
    kind: str | None  # a group of _STATISTIC, or None for a variable's row
    cells: list[Any]  # those under the variables, unless blank
    statistics: dict[str, Any]  # those under M, SD and N, by kind
    is_bare: bool = False  # it has nothing but a label


def read_lines(source: Any, dialect: Dialect, place: str) -> tuple[list[Line], list[str]]:
    """The lines below the header, and the header's cells."""
    rows, is_spaced = _rows(source, dialect.sep, place)
    top = _header_line(rows)
    heads = list(dialect.names or map(as_text, rows.get(top, [])))
    body = {i: row for i, row in rows.items() if i > top}
    return _lines(body, heads, is_spaced), heads


def _rows(source: Any, separator: str | None, place: str) -> tuple[dict[int, list[Any]], bool]:
    """By line, without titles and notes; and whether spaces part their cells."""
    too_long = NotAMatrix(f"{place}: a correlation matrix is square, but this is far too long")
    if isinstance(source, Text):
        if len(source.content) > _MOST_CHARACTERS or source.content.count("\n") > _MOST_ROWS:
            raise too_long
        lines = ["" if _NOTE.match(line.strip('" \t,;')) else line for line in source.lines()]
        separator = separator or _separator(Text("\n".join(lines), place))
        rows = {row.line: row.cells for row in layout.split(lines, separator, place)}
    elif len(source.rows if isinstance(source, Sheet) else source) > _MOST_ROWS:
        raise too_long
    elif isinstance(source, Sheet):
        rows = dict(enumerate(source.rows, 1))
    else:
        frame = source.astype(object).where(source.notna(), "")
        cells = [list(frame.columns), *frame.to_numpy().tolist()]
        if frame.index.dtype.kind not in "iu" or set(frame.index) == set(frame.columns):
            cells = [[label, *row] for label, row in zip(["", *frame.index], cells, strict=True)]
        rows = dict(enumerate(cells, 1))
    if any(len(row) - row.count("") > 2 * len(rows) + 50 for row in rows.values()):
        raise NotAMatrix(f"{place}: a correlation matrix is square, but this is far too wide")
    firsts = {i: next(filter(None, map(as_text, row)), "") for i, row in rows.items()}
    kept = {i: row for i, row in rows.items() if firsts[i] and not _NOTE.match(firsts[i])}
    return kept, separator == layout.SPACES


def _separator(text: Text) -> str:
    """Spaces, if the likeliest leaves several numbers to a cell, as bars and decimal commas can."""
    separator = layout.find_separator(text)
    rows = layout.head_rows(text, separator)[:10]
    crowded = sum(any(map(_TWO_NUMBERS.fullmatch, row.cells)) for row in rows)
    return layout.SPACES if crowded > 1 else separator


def _header_line(rows: dict[int, list[Any]]) -> int:
    """Of the rows above any decimals, the one that numbers or names those below; 0 if none does."""
    texts = {i: list(map(as_text, rows[i][:_LABEL_CELLS])) for i in list(rows)[:20]}
    found = 0
    for i, row in texts.items():
        if any(map(_DECIMAL.match, row)):
            break
        below = {_key(cell) for j in texts if j > i for cell in texts[j][:3] if _is_word(cell)}
        serials = list(map(_serial, row))
        if (1, 2) in itertools.pairwise(serials) or len(below & set(map(_key, row))) > 1:
            return i
        if sum(map(_is_word, row)) > 1 and not any(map(is_diagonal, row)):
            found = i
    return found


def _lines(rows: dict[int, list[Any]], heads: list[str], is_spaced: bool) -> list[Line]:
    firsts = [as_text(row[0]) for row in rows.values()]
    is_indexed = all(map(str.isdigit, firsts)) and len(set(firsts)) == len(firsts)
    parts = {i: _label_and_rest(row, is_spaced, is_indexed) for i, row in rows.items()}
    names = {_name(word) for words, _ in parts.values() for word in words if word}
    columns = _statistic_columns(heads, names, is_spaced) if names else {}

    lines: list[Line] = []
    for i, (words, rest) in parts.items():
        label = " ".join(word for word in words if not is_blank(word))
        kinds = [group_name(_STATISTIC, word) for word in words if word not in heads]
        kind = None if _serial(label) else next(filter(None, kinds), None)
        if not kind and label and label in (line.label for line in lines):
            kind = lines[-1].kind  # SPSS may name it once for a block of rows
        cells = dict(enumerate(rest, len(words)))
        statistics = {}
        if not kind:
            width = len(words) + len(rest)
            statistics = {k: cells.pop(width + j if j < 0 else j, "") for k, j in columns.items()}
        filled = [cell for cell in cells.values() if not is_blank(cell)]
        lines.append(Line(i, label, kind, filled, statistics, is_bare=not any(map(as_text, rest))))
    return lines


def _label_and_rest(
    row: list[Any], is_spaced: bool, is_indexed: bool
) -> tuple[list[str], list[Any]]:
    """A label runs to the row's last word. Between spaces, it counts as one cell."""
    texts = list(map(as_text, row[:_LABEL_CELLS]))
    width = max((j for j, text in enumerate(texts, 1) if _is_word(text)), default=int(is_indexed))
    words = [" ".join(texts[:width])] if is_spaced else texts[:width]
    return [_COEFFICIENT.sub("", word).strip() for word in words], row[width:]


def _statistic_columns(heads: list[str], labels: set[str], is_spaced: bool) -> dict[str, int]:
    """By kind. Between spaces they are counted from the label, or back from the row's end."""
    kinds = {j: group_name(_STATISTIC, head) for j, head in enumerate(heads) if head not in labels}
    columns = {kind if kind != "other" else heads[j]: j for j, kind in kinds.items() if kind}
    if not is_spaced:
        return columns
    first = next((j for j, head in enumerate(heads) if head in labels or _serial(head)), len(heads))
    ranks = enumerate(columns.items())
    return {kind: 1 + rank if j < first else rank - len(columns) for rank, (kind, j) in ranks}


def is_named_both_ways(lines: list[Line], heads: list[str]) -> bool:
    labels = {_key(line.label) for line in lines if _is_word(line.label)}
    return len(labels.intersection(map(_key, heads))) > max(2, len(lines) / 4)


def variable_lines(lines: list[Line], heads: list[str], place: str) -> list[Line]:
    """A line for each, in the order of the columns, with its name for a label."""
    lines = [line for line in lines if not line.kind]
    is_labelled = any(line.label and line.cells for line in lines)
    # Between labelled rows, others hold intervals or p-values.
    found = [line for line in lines if not line.is_bare and bool(line.label) == is_labelled]
    widest = max((len(line.cells) for line in found), default=0)
    if not 0 < widest <= len(found) + 1 <= widest + 2:
        raise NotAMatrix(
            f"{place}: a correlation matrix is square, but this has {len(found):,} rows of up to "
            f"{widest:,} values"
        )
    found = _with_empty_end(found, lines, heads)
    if len(found) < 2:
        raise NotAMatrix(f"{place}: a correlation matrix needs two variables")
    serials = [_serial(line.label) for line in found]
    numbers = range(1, len(found) + 1)
    if not is_labelled:
        names = [head for head in heads if head] or list(map(str, numbers))
        if len(names) != len(found):
            raise NotAMatrix(f"{place}: {len(names)} names for a square of {len(found)} variables")
        found = [line._replace(label=name) for line, name in zip(found, names, strict=True)]
    elif set(serials) == set(numbers):
        found = [found[serials.index(number)] for number in numbers]
        found = [line._replace(label=_name(line.label)) for line in found]
    elif serials[:2] == [1, 2]:
        raise NotAMatrix(
            f"{place}: number every row in turn, and keep only M, SD and N beside them"
        )
    by_key = {_key(line.label): line for line in found if line.label}
    if len({line.label for line in found} - {""}) < len(found):
        raise NotAMatrix(f"{place}: each variable of a correlation matrix needs a name of its own")
    ordered = [by_key[key] for key in dict.fromkeys(map(_key, heads)) if key in by_key]
    return ordered if len(ordered) == len(found) else found


def _with_empty_end(found: list[Line], lines: list[Line], heads: list[str]) -> list[Line]:
    """A triangle with no diagonal has a first or last row with no values, if it has it at all."""
    is_lower = len(found[0].cells) == 1
    end = found[0] if is_lower else found[-1]
    if not all(line.cells for line in found) or len(end.cells) > 1 or is_diagonal(end.cells[0]):
        return found
    above = [line.label for line in lines if line.number < end.number]
    below = [line.label for line in lines if line.number > end.number]
    label = "".join(above[-1:] if is_lower else below[:1])
    columns = {_key(head): head for head in heads if head}
    rows = {_key(line.label) for line in found}
    if rows <= columns.keys():
        label = columns.get(_key(label), "")
    elif len(rows - columns.keys()) == 1:  # so there is also one column that has no row
        label = next((columns[key] for key in reversed(columns) if key not in rows), "")
    if end.label and (not label or bool(_serial(label)) != bool(_serial(end.label))):
        return found
    empty = Line(end.number, label=label, kind=None, cells=[], statistics={})
    return [empty, *found] if is_lower else [*found, empty]


def number_in(cell: Any, mark: str, may_be_bracketed: bool = False) -> float:
    """NaN if it is none. Brackets could mean a negative number, or an aside."""
    if not isinstance(cell, str):
        return to_number(cell, mark)[0]
    match = VALUE.fullmatch(as_text(cell))
    if not match or (match["bracket"] and not may_be_bracketed):
        return np.nan
    return to_number(match["number"], mark)[0]


def is_blank(cell: Any) -> bool:
    return isinstance(cell, str) and cell.strip("-—_()|+* ").lower() in NO_NUMBER


def _is_word(cell: str) -> bool:
    is_value = _DECIMAL.match(cell) or VALUE.fullmatch(cell) or is_blank(cell)
    return any(map(str.isalpha, cell)) and not is_value


def is_one(cell: Any) -> bool:
    return any(abs(number_in(cell, mark) - 1) < 1e-6 for mark in ".,")


def is_diagonal(cell: Any) -> bool:
    return is_one(cell) or as_text(cell).startswith(("(", "["))


def _serial(label: str) -> int | None:
    """The number of a variable, in such as 3, (3) or "3. Age"."""
    match = _NUMBERED.fullmatch(label)
    return int(match[1]) if match else None


def _name(label: str) -> str:
    return _NUMBERED.sub(r"\2", label, count=1) or label


def _key(label: str) -> str:
    """Alike for "Job satisfaction" and R's Job.satisfaction."""
    return re.sub("[ ._]+", ".", label.casefold())
