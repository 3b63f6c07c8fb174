"""`baskin77 tables`: Tables 5-11, as printed or corrected, in his layout."""

import math
from collections.abc import Iterable
from typing import Any

import pandas as pd

from baskin77.errors import InputError, names, one_of
from baskin77.reporting.grids import Grid, written
from baskin77.reporting.labels import LABELS, as_printed, sound_decimals
from baskin77.study import printed
from baskin77.study.design import DECIMALS, DEFAULT_SEED, KEYS, REPLAYS, table_number
from baskin77.study.pages import TABLES

_HIS_READING = ("any", "least-squares", "n-p-1")
_ERRATA = "Errata (ours; the slip may be the typist's or the scan's):"


def tables(
    errata: bool = False,
    *,
    table: str | int | Iterable[str] = (),
    corrected: bool = False,
    ridge_threshold_at: str = "any",
    ridge_k_weights: str = "least-squares",
    forward_df: str = "n-p-1",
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
    ridge_threshold_at, ridge_k_weights, forward_df : str
        With `corrected`, the reading of his text, as in `simulate`. By default, his program's.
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
    reading = (ridge_threshold_at, ridge_k_weights, forward_df)
    if reading != _HIS_READING and not corrected:
        raise InputError("a reading of his text changes only the corrected tables; add --corrected")
    cells = printed.tables(bool(errata))
    if corrected:
        rows = _corrected(reading, replays=replays, seed=seed, workers=workers, progress=progress)
        cells = cells[KEYS].merge(rows.rename(columns={"corrected": "value"}))
    chosen = [number in wanted for number in map(table_number, cells["metric"], cells["n"])]
    return cells[chosen].reset_index(drop=True)


def _corrected(reading: tuple[str, str, str], **bank_options: Any) -> pd.DataFrame:
    from baskin77.engine.options import Options  # the engine is slow to import
    from baskin77.findings.comparisons import TEXT_READINGS
    from baskin77.findings.gather import corrected_cells
    from baskin77.reporting.audit import load

    threshold_at, k_weights, df = reading
    read = Options(ridge_threshold_at=threshold_at, ridge_k_weights=k_weights, forward_df=df)
    ridge = f"{read.ridge_threshold_at}/{read.ridge_k_weights}"
    values, bank = load(None, **bank_options)
    rows = corrected_cells(values, bank, TEXT_READINGS.index((ridge, read.forward_df)))
    return pd.DataFrame(rows).drop(columns=["table", "printed", "programmed"])


def _numbers(typed: list[str]) -> set[str]:
    choices = [*dict.fromkeys(number[:-1] for number in TABLES), *TABLES]
    found = {one_of("table", name.lower().removeprefix("table"), choices) for name in typed}
    return {number for number in TABLES if not found or found & {number, number[:-1]}}


def corrected_note(ridge_threshold_at: str, ridge_k_weights: str, forward_df: str) -> str:
    return (
        "Long-run values inferred from his tables, with the program's defects corrected. Ridge is "
        f"read as {ridge_threshold_at}/{ridge_k_weights}, and forward's degrees of freedom as "
        f"{forward_df}. Standard errors are in brackets, and allow for his lost populations."
    )


def laid_out(cells: pd.DataFrame, form: str, note: str = "") -> str:
    """As text, Markdown or LaTeX. In LaTeX the 15 populations run down the page, to fit it."""
    tables = [table for _, table in cells.groupby(["metric", "n"], sort=False)]
    if form == "latex":
        return written([_turned(table, note) for table in tables], form)
    text = written([_in_his_layout(table) for table in tables], form)
    return f"{text}\n{note}\n" if note else text


def errata_listed(cells: pd.DataFrame) -> str:
    lines = [_ERRATA]
    for cell in printed.suspect_cells().merge(cells).itertuples():
        place = f"Table {cell.table}, {LABELS[cell.method]}, {cell.population}"
        lines.append(f"- {place}: {cell.printed:.3f} read as {cell.reading:.3f}. {cell.evidence}")
    return "\n".join(lines) + "\n" if lines[1:] else ""


def _in_his_layout(table: pd.DataFrame) -> Grid:
    rows = [["", *table["population"].unique()]]
    for method, row in table.groupby("method", sort=False):
        values, *errors = zip(*map(_texts, row.itertuples()), strict=True)
        rows.append([LABELS[method], *values])
        rows += [["", *line] for line in errors]
    number, heading = _names(table)
    return Grid(f"{number}: {heading}", rows)


def _turned(table: pd.DataFrame, note: str) -> Grid:
    rows = [["Population", *(LABELS[method] for method in table["method"].unique())]]
    for population, row in table.groupby("population", sort=False):
        rows.append([population, *(" ".join(_texts(cell)) for cell in row.itertuples())])
    number, heading = _names(table)
    notes = [note] if note else _errata_notes(table)
    return Grid(f"{heading} (Baskin, 1977, {number}).", rows, notes)


def _names(table: pd.DataFrame) -> tuple[str, str]:
    metric, n = table.iloc[0][["metric", "n"]]
    number = f"Table {table_number(metric, n)}"
    return f"{number}, corrected" if "se" in table else number, f"{LABELS[metric]}, N = {n}"


def _texts(cell: Any) -> list[str]:
    """A value, and its standard error if it has one, rounded up so that none reads as 0."""
    decimals = DECIMALS[cell.metric]
    if not hasattr(cell, "se"):
        return [as_printed(cell.value, decimals)]
    decimals = sound_decimals(cell.se, most=decimals)
    error = math.ceil(cell.se * 10**decimals) / 10**decimals
    return [as_printed(cell.value, decimals), f"({as_printed(error, decimals)})"]


def _errata_notes(table: pd.DataFrame) -> list[str]:
    notes = []
    for cell in printed.suspect_cells().merge(table).itertuples():
        decimals = DECIMALS[cell.metric]
        was, reading = as_printed(cell.printed, decimals), as_printed(cell.reading, decimals)
        change = f"{reading} is our reading of the printed {was}"
        if cell.value == cell.printed:
            change = f"we read the printed {was} as {reading}"
        notes.append(f"{LABELS[cell.method]}, {cell.population}: {change}.")
    return [_ERRATA, *notes] if notes else []
