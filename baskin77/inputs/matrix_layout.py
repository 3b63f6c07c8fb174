"""Which variable, or which statistic, each row and column of a printed matrix belongs to."""

import itertools
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from baskin77.errors import InputError
from baskin77.inputs.numbers import NO_NUMBER

# A number, perhaps with its sign set apart, marks of significance, and a p-value or interval.
VALUE = re.compile(
    r"[(\[]?([-+]?) ?(\d[\d,.]*|[.,]\d+)([eE][-+]?\d+)?"
    r"(?: ?\(?[*∗⁎†‡+ᵃᵇᶜ]+\)?| ?n\.?s\.?|(?:(?<=[.,]\d\d)|(?<=[.,]\d{3})|(?<=\*),?)[a-c])*+"
    r"[)\]]?"
    r"(?: ?[(\[][-<=p.,;\d ]+[)\]])?"
)
MEAN_AND_SD = re.compile(r"([-\d.,]+) ?[(±] ?([\d.,]+)\)?")
_NUMBERED = re.compile(r"\(?(\d+$|\d\d?)(?:[.):]+ ?(?!\d)| (?:- )?|$)(.*)")
_CORNER = re.compile(r"(var|variable|measure|scale|construct|item|name)s?|\w+_", re.IGNORECASE)
_COEFFICIENT = re.compile(r"corr|.*pearson.*|[ck]orrelation.?[ck]oeffi.*", re.IGNORECASE)
_STATISTICS = {
    "mean": r"m|means?|mw|average",
    "sd": r"\(?s\.? ?d\.?s?\)?|std\.? ?(dev(iation)?)?\.?|st\.? ?dev\.?|standard deviations?",
    "mean and sd": r"(m|mean) ?[(±] ?s\.?d\.?\)?",
    "n": r"n|obs\.?|observations",
    "other": r"(cronbach.?s )?(α|alpha)|ω|omega|reliability|rel\.?|cr|ave|icc|vif|items|range|"
    r"min\.?|max\.?|minimum|maximum|median|mdn|skew(ness)?|kurt(osis)?|se|no\.?|#|sig\. .*",
}


class NotAMatrix(InputError):
    """The table has not even the shape of one."""


class Role(NamedTuple):
    variable: str | None = None
    statistic: str | None = None  # a key of _STATISTICS


class Cell(NamedTuple):
    line: int
    row: Role
    column: Role
    text: str


class _Line(NamedTuple):
    number: int
    label: str
    statistic: str | None  # where a column of its own says what the row holds, as in SPSS
    cells: list[str]


def is_blank(cell: str) -> bool:
    return cell.lower() in NO_NUMBER or not cell.strip("-—_()")


def arrange(
    rows: dict[int, list[str]], spaced: bool, given: Sequence[str], place: str
) -> tuple[list[str], list[Cell]]:
    """The variables' names, and every filled cell. `rows` are by line number."""
    rows = {i: row for i, row in rows.items() if any(row)}
    top = _header_line(rows, spaced)
    body = {i: _joined_label(row) if spaced else row for i, row in rows.items() if i > top}
    heads, lines = _split_labels(rows.get(top, []), body, spaced)
    heads = heads if any(heads) and not given else list(given)
    lines = list(_classified(lines, heads))
    variables = [line for line in lines if not line.statistic]
    labels = {_key(line.label) for line in variables}
    if spaced:
        heads = _without_corner(heads, labels, variables)
    statistics = [_statistic(h) if _key(h) not in labels else None for h in heads]
    if _are_numbered(heads) and not set(map(_key, heads)) <= labels:
        statistics = [None if _serial(h) is not None else _statistic(h) or "other" for h in heads]
    if not heads:
        width = max((len(_trimmed(line.cells)) for line in variables), default=0)
        statistics = [None] * width
    columns = [j for j, statistic in enumerate(statistics) if not statistic]
    if len(columns) < 2 or len(variables) < 2 or abs(len(variables) - len(columns)) > 1:
        raise NotAMatrix(
            f"{place}: a correlation matrix is square, but this has {len(variables):,} rows "
            f"and {len(columns):,} columns of values"
        )
    lines, is_upper = _justified(lines, statistics, spaced, place)
    variables = [line for line in lines if not line.statistic]
    row_names, column_names = _names([heads[j] for j in columns if heads], variables, is_upper)
    for names in (row_names, column_names):
        if twice := [name for name in names if names.count(name) > 1]:
            raise NotAMatrix(f"{place}: two variables are named {twice[0]!r}; rename one")

    of_line = dict(zip((line.number for line in variables), row_names, strict=True))
    of_column = dict(zip(columns, column_names, strict=False))
    cells = [
        Cell(
            line.number,
            Role(of_line.get(line.number), line.statistic),
            Role(of_column.get(j), kind),
            text,
        )
        for line in lines
        for j, (kind, text) in enumerate(zip(statistics, line.cells, strict=False))
        if not is_blank(text)
    ]
    first, second = (
        (row_names, column_names) if row_names[0] not in column_names else (column_names, row_names)
    )
    return list(dict.fromkeys(first + second)), cells


def _is_value(cell: str) -> bool:
    return bool(VALUE.fullmatch(cell) or MEAN_AND_SD.fullmatch(cell))


def _is_label(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and not is_blank(cell) and not _is_value(cell)


def _is_diagonal(cell: str) -> bool:
    return bool(re.fullmatch(r"1([.,]0*)?\**|[-—]+|[(\[].*", cell))


def _statistic(label: str) -> str | None:
    return next((k for k, words in _STATISTICS.items() if re.fullmatch(words, label.lower())), None)


def _serial(label: str) -> int | None:
    """The number of a variable, in such as 3, (3) or "3. Age"."""
    match = _NUMBERED.fullmatch(label)
    return int(match[1]) if match else None


def _are_numbered(heads: list[str]) -> bool:
    return sum(_serial(head) is not None for head in heads) > 1


def _name(label: str) -> str:
    match = _NUMBERED.fullmatch(label)
    return match[2] or match[1] if match else label


def _key(label: str) -> str:
    """Alike for "Job satisfaction" and R's Job.satisfaction."""
    return re.sub("[ ._]+", ".", _name(label).casefold())


def _trimmed(cells: list[str]) -> list[str]:
    return cells[: max((j + 1 for j, cell in enumerate(cells) if cell), default=0)]


def _header_line(rows: dict[int, list[str]], spaced: bool) -> int:
    """Of the rows above any decimals, the one that names most of those below; 0 if none does."""
    above: list[int] = []
    for i, row in rows.items():
        values = [c for c in (_joined_label(row)[1:] if spaced else row) if _is_value(c)]
        if any(re.search(r"[.,]\d", value) for value in values) or len(above) > 20:
            break
        serials = [_serial(value) or 0 for value in values]
        counts_up = len(values) > 1 and all(b == a + 1 for a, b in itertools.pairwise(serials))
        is_row = values and (max(serials) <= 1 or not (counts_up or i == min(rows)))
        if is_row and above and len(values) > 1:
            break
        if len(set(row) - {""}) > 1 and not is_row:
            above.append(i)

    def merit(i: int) -> tuple[int, int]:
        below = {_key(cell) for j, row in rows.items() if j > i for cell in row[:3]}
        known = {c for c in rows[i] if c and (_key(c) in below or _serial(c) is not None)}
        names = sum(not is_blank(cell) for cell in set(rows[i]))
        return len(known) if len(known) > 1 else 0, i if spaced else names

    return max(above, key=merit, default=0)


def _joined_label(words: list[str]) -> list[str]:
    last = max((j for j, word in enumerate(words) if _is_label(word)), default=-1)
    label = " ".join(words[: last + 1])
    return [
        label.removeprefix("CORR ").removesuffix(" Pearson Correlation"),
        *(word for word in words[last + 1 :] if word.strip("|*†")),
    ]


def _split_labels(
    heads: list[str], body: dict[int, list[str]], spaced: bool
) -> tuple[list[str], list[_Line]]:
    """Takes out the columns of text, and one that numbers the rows."""
    width = max(map(len, body.values()), default=0)
    rows = {i: row + [""] * (width - len(row)) for i, row in body.items()}
    columns = list(zip(*(row for row in rows.values() if any(map(_is_value, row))), strict=True))
    text = [j for j, c in enumerate(columns) if sum(map(_is_label, c)) >= sum(map(_is_value, c))]
    filled = [j for j in text if any(map(_is_label, columns[j]))]
    kinds = next((j for j in filled if any(map(_COEFFICIENT.fullmatch, columns[j]))), None)
    keys = set(map(_key, heads)) - {""}
    label = max(
        (j for j in filled if j != kinds),
        key=lambda j: (len(keys & set(map(_key, columns[j]))), len(set(columns[j]))),
        default=None,
    )
    first = next((j for j, cells in enumerate(columns) if any(cells)), 0)
    serials = [_serial(cell) for cell in (columns[first] if columns else ()) if _is_value(cell)]
    serial = first if None not in serials and len(set(serials)) == len(serials) > 1 else None

    taken = {*filled, serial, *(j for j in text if j < first)}
    if not spaced:
        if 0 in taken and len(heads) < width and heads[:1] != [""] and len(heads) > 1:
            heads = ["", *heads]  # R leaves out the heading of its row names
        heads = heads + [""] * (width - len(heads))
        taken |= {j for j in text if not heads[j]}
        heads = _trimmed([head for j, head in enumerate(heads) if j not in taken])
    lines, kind = [], ""
    for i, row in rows.items():
        words = " ".join(row[j] for j in (serial, label) if j is not None and not is_blank(row[j]))
        if kinds is not None and row[kinds]:  # it may be given once for a block of rows
            kind = "" if _COEFFICIENT.fullmatch(row[kinds]) else row[kinds]
        cells = [cell for j, cell in enumerate(row) if j not in taken]
        lines.append(_Line(i, words, (_statistic(kind) or "other") if kind else None, cells))
    return heads, lines


def _classified(lines: list[_Line], heads: list[str]) -> Iterator[_Line]:
    """Marks rows of statistics, and drops headings and unlabelled rows of intervals or p-values."""
    keys, numbered = set(map(_key, heads)), _are_numbered(heads)
    labelled = any(line.label for line in lines if any(map(_is_value, line.cells)))
    for line in lines:
        if line.statistic:
            yield line
        elif not labelled:
            yield from [line] * any(_is_value(c) or _is_diagonal(c) for c in line.cells)
        elif _statistic(line.label) and (
            _key(line.label) not in keys if not numbered else not _ends_on_diagonal(line)
        ):
            yield line._replace(statistic=_statistic(line.label))
        elif line.label and (
            any(_is_value(cell) or _is_diagonal(cell) for cell in line.cells)
            or _key(line.label) in keys
            or _serial(line.label) is not None
            or (numbered and line is lines[0] and _serial(lines[-1].label) is None)
        ):
            yield line


def _ends_on_diagonal(line: _Line) -> bool:
    """As a variable named M does, and a row of means does not."""
    *cells, last = _trimmed(line.cells) or [""]
    return _is_diagonal(last) and all(re.match(r"-?0?[.,]", cell) for cell in cells)


def _without_corner(heads: list[str], labels: set[str], variables: list[_Line]) -> list[str]:
    """Between spaces, nothing but the words themselves shows which of them head the labels."""
    text = "\t".join(heads).replace("|", "")
    heads = list(filter(None, re.sub(r"(?i)\b(std?\.?|standard)\tdev\S*", "SD", text).split("\t")))
    longest = max((_trimmed(line.cells) for line in variables), key=len, default=[])
    while len(heads) > len(longest) and not (
        _key(heads[0]) in labels or _statistic(heads[0]) or _serial(heads[0]) is not None
    ):
        numbered = _serial(heads[-1]) is not None
        if not (numbered or _CORNER.fullmatch(heads[0]) or any(map(_is_diagonal, longest))):
            break
        heads = heads[1:]
    return heads


def _justified(
    lines: list[_Line], statistics: list[str | None], spaced: bool, place: str
) -> tuple[list[_Line], bool]:
    """Puts each cell under its head where the blanks of a triangle were left out."""
    start = statistics.index(None)
    after = statistics[::-1].index(None) if spaced else 0
    width = len(statistics) - start - statistics[::-1].index(None)

    def middle(line: _Line) -> list[str]:
        cells = _trimmed(line.cells)
        return cells[start : len(cells) - after] if spaced else cells[start : start + width]

    variables = [line for line in lines if not line.statistic]
    counts = [sum(map(_is_value, middle(line))) for line in variables]
    is_upper = counts[0] > counts[-1]
    is_ragged = spaced or (is_upper and all(middle(line)[:1] != [""] for line in variables))
    if is_ragged:
        _check_steps(variables, [_trimmed(middle(line)) for line in variables], place)
    result = []
    for line in lines:
        cells, inner = _trimmed(line.cells), middle(line)
        if any(map(_is_value, cells[len(statistics) :])):
            raise NotAMatrix(f"{place}, line {line.number}: more cells than the header has names")
        if line.statistic:
            cells = [""] * start + cells if spaced and len(cells) <= width else cells
        elif is_ragged:
            inner = _trimmed(inner)
            gap = [""] * (width - len(inner))
            rest = cells[len(cells) - after :] if spaced else cells[start + width :]
            cells = cells[:start] + (gap + inner if is_upper else inner + gap) + rest
        result.append(line._replace(cells=cells))
    return result, is_upper


def _check_steps(lines: list[_Line], rows: list[list[str]], place: str) -> None:
    """With no blanks to hold their places, the rows must grow or shrink by one, or stay alike."""
    faults = []
    for counts in ([len(r) for r in rows], [sum(not _is_diagonal(c) for c in r) for r in rows]):
        steps = [after - before for before, after in itertools.pairwise(counts)]
        usual = max((1, -1, 0), key=steps.count)
        # The diagonal's last cell, or an upper triangle's first, may be left out.
        spare = len(steps) - 1 if usual > 0 else 0
        faults.append([i for i, step in enumerate(steps) if step != usual and (step or i != spare)])
    if all(faults):
        raise NotAMatrix(
            f"{place}, line {lines[faults[0][0] + 1].number}: too many or too few numbers for a "
            "square or a triangle; put commas or tabs between the columns"
        )


def _names(heads: list[str], lines: list[_Line], is_upper: bool) -> tuple[list[str], list[str]]:
    """Of the rows and of the columns. A triangle with no diagonal may lack one of each."""
    labels = [line.label for line in lines]
    rows = list(map(_name, labels))
    if any(labels) and heads:
        serials = [_serial(label) for label in labels]
        numbers = serials if None not in serials else range(1, len(rows) + 1)
        known: dict[object, str] = dict(zip(numbers, rows, strict=True))
        known |= {_key(label): _name(label) for label in labels} | {row: row for row in rows}
        found = [known.get(_name(h), known.get(_key(h), known.get(_serial(h)))) for h in heads]
        if sum(name is None for name in found) <= 1:
            return rows, [name or _name(head) for name, head in zip(found, heads, strict=True)]
    if any(labels) and (not heads or any(map(_is_label, labels))) and _has_diagonal(lines):
        return rows, rows  # the heads are abbreviations, or there are none
    size = len(heads) or len(lines) + (not _has_diagonal(lines))
    names = [_name(head) for head in heads] or [str(i + 1) for i in range(size)]
    if size == len(lines) + 1:
        return (names[:-1], names[not heads :]) if is_upper else (names[1:], names)
    return names + [f"row {len(lines)}"] * (len(lines) - size), names


def _has_diagonal(lines: list[_Line]) -> bool:
    return all(any(map(_is_diagonal, line.cells)) or not any(line.cells) for line in lines)
