"""Paragraphs and small tables of text, for the terminal, Markdown or LaTeX."""

import textwrap
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import pandas as pd

from baskin77.reporting.latex import latex_table

WIDTH = 100


class Grid(NamedTuple):
    title: str
    rows: Sequence[Sequence[str]]  # the first is the heading
    notes: Sequence[str] = ()


def written(grids: Iterable[Grid], form: str) -> str:
    write = {"text": _text, "markdown": _markdown, "latex": _latex}[form]
    return "\n".join(map(write, grids))


def wrapped(text: str, indent: int = 0) -> str:
    """A paragraph, with its line end; or nothing, if there is no text."""
    unbroken, margin = text.replace("N = ", "N\0=\0"), " " * indent
    lines = textwrap.wrap(
        unbroken, WIDTH, initial_indent=margin, subsequent_indent=margin, break_on_hyphens=False
    )
    return "".join(line.replace("\0", " ") + "\n" for line in lines)


def _text(grid: Grid) -> str:
    first, *widths = (max(map(len, column)) for column in zip(*grid.rows, strict=True))
    lines = [wrapped(grid.title)]
    for name, *cells in grid.rows:
        line = "  ".join([name.ljust(first), *map(str.rjust, cells, widths)])
        lines.append(line.rstrip() + "\n")
    return "".join([*lines, *map(wrapped, grid.notes)])


def _markdown(grid: Grid) -> str:
    heading, *rows = grid.rows
    rule = ["---", *("--:" for _ in heading[1:])]
    lines = [f"| {' | '.join(row)} |\n" for row in (heading, rule, *rows)]
    return "".join([f"**{grid.title}**\n\n", *lines, *(f"\n{note}\n" for note in grid.notes)])


def _latex(grid: Grid) -> str:
    frame = pd.DataFrame(grid.rows[1:], columns=grid.rows[0])
    return latex_table(frame, caption=grid.title, notes=grid.notes)
