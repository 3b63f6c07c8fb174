"""A correlation matrix, as programs save it and as journals and SPSS print it.

A row's correlations are read in order. Blanks need not hold their places, since the number of
values in each row shows whether the matrix is square, or which triangle it is.
"""

import itertools
import re
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from baskin77.arrays import Matrix
from baskin77.errors import InputError
from baskin77.inputs import layout
from baskin77.inputs.numbers import NO_NUMBER, as_text, group_name, shown_mark, to_number
from baskin77.inputs.table import Dialect
from baskin77.inputs.text import Text
from baskin77.inputs.workbook import Sheet

_MOST_ROWS, _MOST_CHARACTERS = 2000, 25_000_000
_LABEL_CELLS = 12  # the most that a row's label may take
_NOTE = re.compile(
    r"(?i)tab(le|\.) \w?\d|(notes?|source)[.:] |[*†]+[. pcs]|([a-c]\. listwise )?[pn]s? ?[<=]"
)
# A number with marks of significance, and then perhaps an SD, a p-value or an interval.
_VALUE = re.compile(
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


class Correlations(NamedTuple):
    matrix: pd.DataFrame  # whole, but its values are not yet checked
    means: dict[str, float]
    sds: dict[str, float]
    n: int | None
    place: str
    notes: list[str]

    @property
    def names(self) -> list[str]:
        return list(self.matrix)


class _Line(NamedTuple):
    number: int
    label: str
    kind: str | None  # a group of _STATISTIC, or None for a variable's row
    cells: list[Any]  # those under the variables, unless blank
    statistics: dict[str, Any]  # those under M, SD and N, by kind
    is_bare: bool = False  # it has nothing but a label


def read_matrix(source: Text | Sheet | pd.DataFrame, dialect: Dialect, place: str) -> Correlations:
    """`place` is for a DataFrame."""
    place = place if isinstance(source, pd.DataFrame) else source.place
    rows, is_spaced = _rows(source, dialect.sep, place)
    top = _header_line(rows)
    heads = list(dialect.names or map(as_text, rows.get(top, [])))
    lines = _lines({i: row for i, row in rows.items() if i > top}, heads, is_spaced)
    cells = (_VALUE.fullmatch(c) for line in lines[:30] for c in line.cells if isinstance(c, str))
    mark = dialect.decimal or shown_mark(cell["number"] for cell in cells if cell) or "."
    try:
        variables = _variables(lines, heads, place)
        values = _square(variables, mark, place)
    except NotAMatrix as error:
        shared = {_key(line.label) for line in lines if _is_word(line.label)} & set(
            map(_key, heads)
        )
        if len(shared) > max(2, len(lines) / 4):  # so it is no table of observations either
            raise InputError(f"{error} (its rows are named like its columns)") from None
        raise
    names = [line.label for line in variables]
    means, sds, sizes = _statistics(lines, variables, mark, place)
    notes = list(source.notes) if isinstance(source, Sheet) else []
    if len(sizes) > 1:
        notes.append(f"{place}: N runs from {min(sizes):,}, the default, to {max(sizes):,}.")
    matrix = pd.DataFrame(values, index=names, columns=names)
    return Correlations(matrix, means, sds, min(sizes, default=None), place, notes)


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
        if sum(map(_is_word, row)) > 1 and not any(map(_is_diagonal, row)):
            found = i
    return found


def _lines(rows: dict[int, list[Any]], heads: list[str], is_spaced: bool) -> list[_Line]:
    """A row's label runs to its last word."""
    labels = {}
    firsts = [as_text(row[0]) for row in rows.values()]
    is_indexed = all(map(str.isdigit, firsts)) and len(set(firsts)) == len(firsts)
    for i, row in rows.items():
        texts = list(map(as_text, row[:_LABEL_CELLS]))
        width = max((j for j, t in enumerate(texts, 1) if _is_word(t)), default=int(is_indexed))
        words = [" ".join(texts[:width])] if is_spaced else texts[:width]
        labels[i] = width, [_COEFFICIENT.sub("", word).strip() for word in words]
    known = {word for _, words in labels.values() for word in words if word}
    columns = _statistic_columns(heads, known, is_spaced) if known else {}

    lines: list[_Line] = []
    for i, (width, words) in labels.items():
        label = " ".join(word for word in words if not _is_blank(word))
        kinds = (
            group_name(_STATISTIC, word)
            for word in words
            if word not in heads and not _serial(label)
        )
        kind = next(filter(None, kinds), None)
        if not kind and label and label in (line.label for line in lines):
            kind = lines[-1].kind  # SPSS may name it once for a block of rows
        start = width if is_spaced else 0
        cells = dict(enumerate(rows[i][width:], width - start))
        is_bare = not any(map(as_text, cells.values()))
        places = {} if kind else {k: j if j >= 0 else len(cells) + j for k, j in columns.items()}
        statistics = {k: cells.pop(j, "") for k, j in places.items()}
        filled = [cell for cell in cells.values() if not _is_blank(cell)]
        lines.append(_Line(i, label, kind, filled, statistics, is_bare))
    return lines


def _statistic_columns(heads: list[str], labels: set[str], is_spaced: bool) -> dict[str, int]:
    """By kind. Between spaces they are counted from the label, or back from the row's end."""
    kinds = {j: group_name(_STATISTIC, head) for j, head in enumerate(heads) if head not in labels}
    columns = {kind if kind != "other" else heads[j]: j for j, kind in kinds.items() if kind}
    if not is_spaced:
        return columns
    first = next((j for j, head in enumerate(heads) if head in labels or _serial(head)), len(heads))
    ranks = enumerate(columns.items())
    return {kind: rank if j < first else rank - len(columns) for rank, (kind, j) in ranks}


def _variables(lines: list[_Line], heads: list[str], place: str) -> list[_Line]:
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


def _with_empty_end(found: list[_Line], lines: list[_Line], heads: list[str]) -> list[_Line]:
    """A triangle with no diagonal has a first or last row with no values, if it has it at all."""
    is_lower = len(found[0].cells) == 1
    end = found[0] if is_lower else found[-1]
    if not all(line.cells for line in found) or len(end.cells) > 1 or _is_diagonal(end.cells[0]):
        return found
    if is_lower:
        labels = [line.label for line in lines if line.number < end.number][-1:]
    else:
        labels = [line.label for line in lines if line.number > end.number][:1]
    columns = {_key(head): head for head in heads if head}
    rows = [_key(line.label) for line in found]
    if unmatched := [key for key in rows if key not in columns]:
        # With one row that heads no column, there is one column that has no row.
        if len(unmatched) == 1:
            labels = [columns[key] for key in columns if key not in rows][-1:]
    else:
        labels = [label for label in labels if _key(label) in columns]
    label = "".join(labels)
    if end.label and (not label or bool(_serial(label)) != bool(_serial(end.label))):
        return found
    empty = _Line(end.number, label=label, kind=None, cells=[], statistics={})
    return [empty, *found] if is_lower else [*found, empty]


def _square(lines: list[_Line], mark: str, place: str) -> Matrix:
    size = len(lines)
    below = np.tri(size, k=-1, dtype=bool)
    counts = np.array([len(line.cells) for line in lines])
    # Each shape's cells off the diagonal. A row may also have the one on it.
    apart = max(
        [below, below.T, below | below.T],
        key=lambda shape: np.isin(counts - shape.sum(axis=1), (0, 1)).sum(),
    )
    values = np.where(np.eye(size), 1.0, np.nan)
    strays = {}
    for i, line in enumerate(lines):
        has_diagonal = counts[i] == apart[i].sum() + 1
        columns = np.flatnonzero(apart[i] | (has_diagonal and np.arange(size) == i)).tolist()
        if len(columns) != counts[i] or (not has_diagonal and any(map(_is_one, line.cells))):
            raise NotAMatrix(
                f"{place}, line {line.number}: too many or too few numbers for a square or a "
                "triangle. Keep only the correlations, M, SD and N"
            )
        for j, cell in zip(columns, line.cells, strict=True):
            if i != j or not _is_diagonal(cell):
                values[i, j] = _number(cell, mark)
                if i == j or np.isnan(values[i, j]):
                    strays[line.number] = cell
    values = np.where(apart, values, values.T)
    is_symmetric = np.allclose(values, values.T, equal_nan=True)
    has_diagonal = counts.max() == size
    looks_right = np.mean(abs(values[below]) < 1) >= 0.5 and (values % 1 > 0).any()
    evidence = [
        is_symmetric,
        looks_right or not values[below].any(),
        has_diagonal and (np.diag(values) == 1).all(),
        is_symmetric and counts.min() == size > 2,
    ]
    if sum(evidence) < 2:  # it may be a small table of observations
        raise NotAMatrix(f"{place}: not a square or triangular matrix of correlations")
    if strays:
        raise InputError(
            f"{place}, line {min(strays)}: '{strays[min(strays)]}' cannot stand there. Off the "
            "diagonal, write a plain correlation, with a minus sign if it is negative. The "
            "diagonal must be 1, or a reliability in brackets; covariances are not read"
        )
    return values


def _statistics(
    lines: list[_Line], variables: list[_Line], mark: str, place: str
) -> tuple[dict[str, float], dict[str, float], set[int]]:
    """The means, the SDs and every N."""
    names = [line.label for line in variables]
    given = [(v, v.label, kind, cell) for v in variables for kind, cell in v.statistics.items()]
    for line in lines:
        if line.kind == "n" or (line.kind and len(line.cells) == len(names)):
            cells = zip(names, line.cells, strict=False)
            given += [(line, name, line.kind, cell) for name, cell in cells]
    means, sds, sizes = {}, {}, set()
    for line, name, kind, cell in given:
        if kind not in ("mean", "sd", "both", "n") or _is_blank(cell):
            continue
        value = _number(cell, mark, may_be_bracketed=kind == "sd")
        if not np.isfinite(value):
            raise InputError(f"{place}, line {line.number}: '{cell}' is not a plain number")
        if kind == "n":
            sizes.add(int(value))
        elif kind == "sd":
            sds[name] = value
        else:
            means[name] = value
            if kind == "both" and (match := _VALUE.fullmatch(as_text(cell))):
                sds[name] = to_number(match["second"], mark)[0]
    return means, sds, sizes


def _number(cell: Any, mark: str, may_be_bracketed: bool = False) -> float:
    """NaN if it is none. Brackets could mean a negative number, or an aside."""
    if not isinstance(cell, str):
        return to_number(cell, mark)[0]
    match = _VALUE.fullmatch(as_text(cell))
    if not match or (match["bracket"] and not may_be_bracketed):
        return np.nan
    return to_number(match["number"], mark)[0]


def _is_blank(cell: Any) -> bool:
    return isinstance(cell, str) and cell.strip("-—_()|+* ").lower() in NO_NUMBER


def _is_word(cell: str) -> bool:
    is_value = _DECIMAL.match(cell) or _VALUE.fullmatch(cell) or _is_blank(cell)
    return any(map(str.isalpha, cell)) and not is_value


def _is_one(cell: Any) -> bool:
    return any(abs(_number(cell, mark) - 1) < 1e-6 for mark in ".,")


def _is_diagonal(cell: Any) -> bool:
    return _is_one(cell) or as_text(cell).startswith(("(", "["))


def _serial(label: str) -> int | None:
    """The number of a variable, in such as 3, (3) or "3. Age"."""
    match = _NUMBERED.fullmatch(label)
    return int(match[1]) if match else None


def _name(label: str) -> str:
    return _NUMBERED.sub(r"\2", label, count=1) or label


def _key(label: str) -> str:
    """Alike for "Job satisfaction" and R's Job.satisfaction."""
    return re.sub("[ ._]+", ".", label.casefold())
