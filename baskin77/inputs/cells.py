"""Tables in the form of `baskin77 tables --csv`."""

from pathlib import Path
from typing import Any

import pandas as pd

from baskin77.errors import InputError
from baskin77.inputs.table import find_column, only_numbers, read_table
from baskin77.study.design import KEYS, METHODS, METRICS, POPULATIONS


def read_cells(source: Any) -> tuple[pd.DataFrame, str]:
    """Checked cells from a file or a DataFrame, and the place to name in messages."""
    is_frame = isinstance(source, pd.DataFrame)
    table, place = (source, "the tables") if is_frame else (read_table(Path(source)), str(source))
    heads = list(map(str, table.columns))
    raw = {k: table.iloc[:, heads.index(find_column(k, heads, place))] for k in [*KEYS, "value"]}
    numbered = pd.to_numeric(raw["population"], errors="coerce")
    if set(numbered) == set(range(1, len(POPULATIONS) + 1)):  # as a run of a deck names them
        raw["population"] = numbered.map(dict(enumerate(POPULATIONS, 1)))
    cells = pd.DataFrame({key: only_numbers(raw[key], place) for key in ("n", "value")})

    def refuse(wrong: pd.Series, key: str, cause: str) -> None:
        for row, cell in raw[key][wrong].items():
            raise InputError(f"{place}, {table.index.name or 'row'} {row}: {key} '{cell}' {cause}")

    refuse(~(cells["n"] % 1 == 0), "n", "is not a whole number")
    for key, names in {"population": POPULATIONS, "method": METHODS, "metric": METRICS}.items():
        cells[key] = raw[key].astype(str).str.strip().str.lower().map({n.lower(): n for n in names})
        refuse(cells[key].isna(), key, f"is not one of {', '.join(names)}")
    refuse(cells.duplicated(KEYS), "value", "is a second value for a cell above")
    return cells.astype({"n": int})[[*KEYS, "value"]], place
