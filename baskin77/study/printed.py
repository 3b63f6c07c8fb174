"""Tables 5a-11c as transcribed, and our errata to them."""

import pandas as pd

from baskin77.study.design import DATA, KEYS


def tables(errata: bool = False) -> pd.DataFrame:
    """The 1,170 cells: population, n, method, metric, value.

    With `errata`, each suspect cell takes its likely reading.
    """
    cells = pd.read_csv(DATA / "printed.csv", index_col=KEYS)[["value"]]
    if errata:
        readings = suspect_cells().set_index(KEYS)["reading"]
        cells.loc[readings.index, "value"] = readings
    return cells.reset_index()


def suspect_cells() -> pd.DataFrame:
    """The errata, with their evidence."""
    return pd.read_csv(DATA / "errata.csv")


def unsuspected() -> pd.DataFrame:
    """The cells that have no erratum."""
    return tables().set_index(KEYS).drop(suspect_cells().set_index(KEYS).index).reset_index()
