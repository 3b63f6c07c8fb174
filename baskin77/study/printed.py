"""Tables 5a-11c as transcribed, and our errata to them."""

import pandas as pd

from baskin77.study.design import DATA, KEYS


def tables(errata: bool = False) -> pd.DataFrame:
    """The 1,170 cells: population, n, method, metric, value.

    With `errata`, each suspect cell that has a likely reading takes that reading.
    """
    cells = pd.read_csv(DATA / "printed.csv", index_col=KEYS)[["value"]]
    if errata:
        readings = suspect_cells().set_index(KEYS)["reading"].dropna()
        cells.loc[readings.index, "value"] = readings
    return cells.reset_index()


def suspect_cells() -> pd.DataFrame:
    """The errata, with their evidence. `reading` is empty where the right value is unknown."""
    return pd.read_csv(DATA / "errata.csv")


def unsuspected() -> pd.DataFrame:
    """The cells that have no erratum."""
    return tables().set_index(KEYS).drop(suspect_cells().set_index(KEYS).index).reset_index()


def as_printed(value: float, decimals: int) -> str:
    """A number as the tables write it, with no leading zero."""
    text = f"{value:.{decimals}f}"
    return text.replace("0.", ".", 1) if text.lstrip("-").startswith("0.") else text
