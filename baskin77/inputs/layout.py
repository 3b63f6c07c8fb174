"""Where a table stands in a file: its separator, its header, and the lines that are its rows."""

import csv
import re
import statistics
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from baskin77.errors import InputError, numbered
from baskin77.inputs.numbers import as_text, is_number, is_word
from baskin77.inputs.text import Text

SPACES = " "  # as a separator: any run of spaces and tabs
HEAD_LINES = 120
HEAD_CHARACTERS = 500_000
_FOOTNOTE = re.compile(r"[*#†]|\D*:|(\S+ ){2}")


class Row(NamedTuple):
    line: int  # on which it starts, from 1
    end: int  # later, if a quoted cell holds a line break
    cells: list[str]


class Header(NamedTuple):
    names: list[str]  # "" for a column that has none
    start: int  # the first line below it
    notes: list[str]


def split(lines: Iterable[str], separator: str, place: str) -> Iterator[Row]:
    if separator == SPACES:
        lines = (line.replace("\t", " ").strip(" ") for line in lines)
    reader = csv.reader((line + "\n" for line in lines), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            yield Row(line, reader.line_num, cells)
            line = reader.line_num + 1
    except csv.Error:
        raise InputError(f"{place}, line {line}: a quotation mark is never closed") from None


def filled_rows(rows: Iterable[Row]) -> list[Row]:
    """Those that are not empty, with their cells as tidy text."""
    tidied = (row._replace(cells=list(map(as_text, row.cells))) for row in rows)
    return [row for row in tidied if any(row.cells)]


def head_rows(text: Text, separator: str) -> list[Row]:
    return filled_rows(split(_head(text), separator, text.place))


def _head(text: Text) -> list[str]:
    lines = text.lines(HEAD_CHARACTERS)
    if len(text.content) > HEAD_CHARACTERS:
        lines.pop()  # it was cut short
        if len(lines) < 2:
            raise InputError(
                f"{text.place}: its lines are over the limit of {HEAD_CHARACTERS // 2:,} characters"
            )
    return lines[:HEAD_LINES]


def with_blanks_quoted(text: Text) -> Text:
    """pandas and R part cells by single spaces, so that two together stand for an empty cell."""
    lines = (re.sub('"[^"]*"', "text", line) for line in _head(text) if line)
    header, *rows = [line.split(" ") for line in lines] or [[]]
    is_even = all(len(row) == len(header) for row in rows)
    if is_even and all(header[1:]) and not all(map(all, rows)):
        return Text(re.sub(r"(?m)^(?= )|(?<= )(?=[ \r\n]|$)", '""', text.content), text.place)
    return text


def holds(row: Row, names: Collection[str]) -> bool:
    return not {name.casefold() for name in names}.isdisjoint(map(str.casefold, row.cells))


def find_separator(text: Text, wanted: Collection[str] = ()) -> str:
    """The first that splits most lines with digits, and if possible frees a `wanted` name."""
    lines = [line for line in _head(text) if re.search(r"\d", line)]
    common = [s for s in "\t;|, " if 2 * sum(s in line.strip(" ") for line in lines) >= len(lines)]
    for separator in common:
        if any(row.cells[1:] and holds(row, wanted) for row in head_rows(text, separator)):
            return separator
    return common[0] if common else ","


def find_header(
    head: list[Row], wanted: Collection[str], given: Collection[str], place: str
) -> Header:
    """It is the row that holds a `wanted` name, unless the user has `given` the names."""
    body = [row for row in head if any(map(is_number, row.cells))] or head[1:]
    if not body:
        raise InputError(f"{place}: no table of numbers was found")
    width = max(statistics.multimode(len(row.cells) for row in body))
    body = [row for row in body if len(row.cells) == width]
    top = start = body[0].line

    def merit(row: Row) -> tuple[bool, bool, int]:
        is_wide = 0 <= width - len(row.cells) <= 1
        return holds(row, wanted), is_wide, len(set(filter(is_word, row.cells)))

    if given:
        if len(given) != width:
            raise InputError(f"{place}: --names gives {len(given)} names for {width} columns")
        names = list(given)
    elif candidates := [row for row in head if row.line < top or holds(row, wanted)]:
        header = max(candidates, key=merit)
        if top < header.line and 2 * sum(map(is_number, body[0].cells)) > width:
            raise InputError(
                f"{place}, line {top}: a row of values stands above the header, which is on "
                f"line {header.line}; move it, or delete it"
            )
        top, start = header.line, header.end + 1
        names = _widened(header, [row.cells for row in body if row.line >= start], width, place)
    else:
        raise InputError(f"{place}: there is no header row; give --names A,B,...")
    titles = [row.line for row in head if row.line < top]
    notes = [f"{place}: skipped {numbered('line', titles)}, above the table."] if titles else []
    return Header(names, start, notes)


def _widened(header: Row, rows: list[list[str]], width: int, place: str) -> list[str]:
    """A name for each cell of the rows."""
    names = header.cells
    if not any(names[width:]) and not any(any(cells[len(names) :]) for cells in rows):
        return (names + [""] * width)[:width]
    # R gives no heading to its row names: distinct words, or numbers such as 7 and (again) 7.1.
    firsts = {cells[0] for cells in rows}
    labels = [cell for cell in firsts if cell.isdigit() or is_word(cell)]
    if width == len(names) + 1 and len(firsts) == len(rows) < 2 * len(labels):
        return ["", *names]
    raise InputError(
        f"{place}, line {header.line}: the header has {len(names)} names, but the rows have "
        f"{width} cells; mend it, or give --names A,B,... or --sep"
    )


def whole_rows(text: Text, header: Header, separator: str) -> tuple[dict[int, str], list[int]]:
    """The rows below the header, by line number, and the lines of text that are left out."""
    lines, width = text.lines(), len(header.names)
    kept = {}
    misfits = []
    for row in split(lines, separator, text.place):
        if row.end > row.line >= header.start and _swallows_rows(row, separator, width):
            raise InputError(
                f"{text.place}, line {row.line}: a quotation mark opens a cell that runs on to "
                f"line {row.end}, swallowing the rows between; remove the mark"
            )
        if row.line < header.start:
            continue
        if len(row.cells) == width:
            kept[row.line] = "\n".join(lines[row.line - 1 : row.end])
        else:
            misfits.append(row)
    misfits = filled_rows(misfits)
    last = max(kept, default=0)
    for row in misfits:
        if any(map(is_number, row.cells)) and not _is_footnote(row, last):
            cause = "too many" if len(row.cells) > width else "too few"
            raise InputError(
                f"{text.place}, line {row.line}: {cause} cells, {len(row.cells)} where the header "
                f"has {width}; write NA for a missing value, and quote a cell that holds the "
                "separator"
            )
    return kept, [row.line for row in misfits]


def _swallows_rows(row: Row, separator: str, width: int) -> bool:
    """A quoted cell may hold line breaks, but not whole rows' worth of separators."""
    step = 1 if separator == SPACES else max(width - 1, 1)
    counts = [cell.count(separator) for cell in row.cells if re.search(r"\d.*\n|\n.*\d", cell)]
    return len(row.cells) != width or any(n >= width - 1 and n % step == 0 for n in counts)


def _is_footnote(row: Row, last_row: int) -> bool:
    first = row.cells[0]
    is_apart = row.line > last_row + 1
    return row.line > last_row and is_word(first) and (is_apart or bool(_FOOTNOTE.match(first)))
