"""`baskin77 tables`: Tables 5-11, as printed or corrected, in his layout."""

from collections.abc import Iterable, Iterator

import pandas as pd

from baskin77.errors import InputError, names, one_of
from baskin77.reporting.labels import LABELS, as_printed
from baskin77.reporting.latex import latex_table
from baskin77.study import printed
from baskin77.study.design import DECIMALS, DEFAULT_SEED, KEYS, REPLAYS, table_number
from baskin77.study.pages import TABLES

CORRECTED_NOTE = (
    "Long-run values inferred from his tables, with the program's defects corrected and his text "
    "read as his program reads it. Standard errors are in brackets, and include our ignorance of "
    "his populations. Other readings move the ridge and forward rows; the CSV gives their range."
)
_ERRATA = "Errata (ours; the slip may be the typist's or the scan's):"


def tables(
    errata: bool = False,
    *,
    table: str | int | Iterable[str] = (),
    corrected: bool = False,
    replays: int = REPLAYS,
    seed: int = DEFAULT_SEED,
    workers: int | None = None,
    progress: bool = False,
) -> pd.DataFrame:
    """The cells of Tables 5-11, as transcribed or corrected.

    Parameters
    ----------
    errata : bool
        Replace each suspect cell by its likely reading.
    table : str or list of str, optional
        Only these tables, such as "9c", or "9" for all three sizes.
    corrected : bool
        Give the corrected study instead, as `audit` infers it.
    replays, seed, workers, progress
        With `corrected`, as for `audit`.

    Returns
    -------
    DataFrame
        population, n, method, metric and value. Corrected, also its standard error `se`, its 95%
        interval `low` to `high`, and its range over the readings of his text.

    Examples
    --------
    >>> import baskin77
    >>> baskin77.tables(table="9c").shape
    (60, 5)
    """
    wanted = _numbers(names("table", str(table) if isinstance(table, int) else table))
    if corrected and errata:
        raise InputError("choose --errata or --corrected; the corrected study allows for the slips")
    cells = printed.tables(bool(errata))
    if corrected:
        from baskin77.findings import gather  # the engine is slow to import

        rows = pd.DataFrame(
            gather.corrected_cells(*gather.load(None, replays, seed, workers, progress))
        )
        rows = rows.drop(columns=["table", "printed", "programmed"])
        cells = cells[KEYS].merge(rows.rename(columns={"corrected": "value"}))
    chosen = [number in wanted for number in map(table_number, cells["metric"], cells["n"])]
    return cells[chosen].reset_index(drop=True)


def _numbers(typed: list[str]) -> set[str]:
    choices = [*dict.fromkeys(number[:-1] for number in TABLES), *TABLES]
    found = {one_of("table", name.lower().removeprefix("table"), choices) for name in typed}
    return {number for number in TABLES if not found or found & {number, number[:-1]}}


def laid_out(cells: pd.DataFrame, form: str) -> str:
    """As text, Markdown or LaTeX: a row for each method, and a column for each population."""
    if form == "latex":
        tables = cells.groupby(["metric", "n"], sort=False)
        return "\n".join(_latex(table) for _, table in tables)
    note = CORRECTED_NOTE if "se" in cells else ""
    write = {"text": _text, "markdown": _markdown}[form]
    text = "\n\n".join(write(title, rows, note) for title, rows in _grids(cells))
    return text + (f"\n\n{note}\n" if note else "\n")


def errata_listed(cells: pd.DataFrame) -> str:
    lines = [_ERRATA]
    for cell in printed.suspect_cells().merge(cells).itertuples():
        place = f"Table {cell.table}, {LABELS[cell.method]}, {cell.population}"
        lines.append(f"- {place}: {cell.printed:.3f} read as {cell.reading:.3f}. {cell.evidence}")
    return "\n".join(lines) + "\n" if lines[1:] else ""


def _grids(cells: pd.DataFrame) -> Iterator[tuple[str, list[list[str]]]]:
    for (metric, n), table in cells.groupby(["metric", "n"], sort=False):
        rows, decimals = [["", *table["population"].unique()]], DECIMALS[metric]
        for method, row in table.groupby("method", sort=False):
            rows.append([LABELS[method], *(as_printed(value, decimals) for value in row["value"])])
            if "se" in row:
                errors = (_rounded_up(se, decimals) for se in row["se"])
                rows.append(["", *(f"({error})" for error in errors)])
        name = f"Table {table_number(metric, n)}{', corrected' * ('se' in table)}"
        yield f"{name}: {LABELS[metric]}, N = {n}", rows


def _text(title: str, rows: list[list[str]], note: str) -> str:
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    lines = ([row[0].ljust(first), *map(str.rjust, row[1:], widths)] for row in rows)
    return "\n".join([title, *(("  " if not note else " ").join(line) for line in lines)])


def _markdown(title: str, rows: list[list[str]], note: str) -> str:
    rule = ["---", *["--:"] * (len(rows[0]) - 1)]
    lines = (f"| {' | '.join(row)} |" for row in (rows[0], rule, *rows[1:]))
    return "\n".join([f"**{title}**", "", *lines])


def _latex(table: pd.DataFrame) -> str:
    """One of his tables, turned so that the 15 populations run down the page."""
    metric, n = table.iloc[0][["metric", "n"]]
    decimals = DECIMALS[metric]
    texts = [as_printed(value, decimals) for value in table["value"]]
    source = f"Baskin, 1977, Table {table_number(metric, n)}"
    if "se" in table:
        errors = [_rounded_up(se, decimals) for se in table["se"]]
        texts = [f"{text} ({error})" for text, error in zip(texts, errors, strict=True)]
        source += ", corrected"
        notes = [CORRECTED_NOTE]
    else:
        notes = _errata_notes(table, decimals)
    grid = table.assign(text=texts).pivot(index="population", columns="method", values="text")
    grid = grid.loc[table["population"].unique(), table["method"].unique()]
    grid = grid.rename(columns=LABELS).reset_index(names="Population")
    return latex_table(grid, caption=f"{LABELS[metric]}, N = {n} ({source}).", notes=notes)


def _errata_notes(table: pd.DataFrame, decimals: int) -> list[str]:
    notes = []
    for cell in printed.suspect_cells().merge(table).itertuples():
        was, reading = as_printed(cell.printed, decimals), as_printed(cell.reading, decimals)
        change = f"{reading} is our reading of the printed {was}"
        if cell.value == cell.printed:
            change = f"we read the printed {was} as {reading}"
        notes.append(f"{LABELS[cell.method]}, {cell.population}: {change}.")
    return [_ERRATA, *notes] if notes else []


def _rounded_up(error: float, decimals: int) -> str:
    """So that no error reads as 0."""
    return as_printed(error + 0.4999 * 10**-decimals, decimals)
