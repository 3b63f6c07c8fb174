"""Tables in the form of `baskin77 tables --csv`."""

import os
from pathlib import Path
from typing import Any

import pandas as pd

from baskin77.errors import InputError
from baskin77.inputs.table import Dialect, read_table
from baskin77.inputs.text import read_file
from baskin77.study.design import KEYS, METHODS, METRICS, POPULATIONS


def read_cells(source: Any) -> tuple[pd.DataFrame, str]:
    """Checked cells from a file or a DataFrame, and the place to name in messages."""
    if isinstance(source, str | os.PathLike):
        source = read_file(Path(source), wanted=["population"])
    elif not isinstance(source, pd.DataFrame):
        raise InputError(f"the tables must be a DataFrame or a file, not {type(source).__name__}")
    table = read_table(source, ["population"], Dialect(), "the tables")
    table.frame = table.frame[table.frame.notna().sum(axis=1) > 1]  # not empty rows, nor notes
    raw = {key: table.series(key) for key in [*KEYS, "value"]}
    numbered = pd.to_numeric(raw["population"], errors="coerce")
    if set(numbered) == set(range(1, len(POPULATIONS) + 1)):  # as a run of a deck names them
        raw["population"] = numbered.map(dict(enumerate(POPULATIONS, 1)))
    cells = pd.DataFrame(index=table.frame.index)

    def refuse(wrong: pd.Series, key: str, cause: str) -> None:
        if wrong.any():
            row = int(wrong.argmax())
            raise InputError(f"{table.where([row])}: {key} '{raw[key].iloc[row]}' {cause}")

    for key in ("n", "value"):
        column = table.column(key)
        table.check_numbers(column, column.stray)
        cells[key] = column.values.astype(float)
        if column.unit:
            refuse(cells[key].notna(), key, "is not a plain number")
    refuse(cells["n"] % 1 != 0, "n", "is not a whole number")
    for key, names in {"population": POPULATIONS, "method": METHODS, "metric": METRICS}.items():
        cells[key] = raw[key].astype(str).str.strip().str.lower().map({n.lower(): n for n in names})
        refuse(cells[key].isna(), key, f"is not one of {', '.join(names)}")
    refuse(cells.duplicated(KEYS), "value", "is a second value for a cell above")
    return cells.astype({"n": int})[[*KEYS, "value"]], table.place
