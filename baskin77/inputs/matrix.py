"""A correlation matrix from a table: full or either triangle, with or without labels."""

from pathlib import Path

import numpy as np
import pandas as pd

from baskin77.errors import InputError
from baskin77.inputs.observations import why_unusable
from baskin77.inputs.table import find_column, only_numbers, read_table


def read_matrix(path: Path) -> pd.DataFrame:
    return as_matrix(read_table(path), str(path))


def as_matrix(table: pd.DataFrame, place: str) -> pd.DataFrame:
    """The whole matrix, with rows in the order of its columns. Its values are not yet checked."""
    labels = None
    if len(table) <= table.shape[1]:
        text = np.array([why_unusable(column) == "text" for _, column in table.items()])
        if not text.any():
            text[0] = table.shape[1] == len(table) + 1  # the labels may be numbers
        if text.any():  # any other column of text is a remark
            labels, table = table.iloc[:, text.argmax()], table.loc[:, ~text]
    if table.shape[1] != len(table):
        raise InputError(
            f"{place}: a correlation matrix is square, but this has {len(table):,} rows "
            f"and {table.shape[1]:,} columns of values"
        )
    if not any(table.columns):
        heads = range(1, len(table) + 1) if labels is None else labels
        table = table.set_axis([_label(head) for head in heads], axis=1)
    names = [find_column(name, table.columns, place) for name in table.columns]
    values = np.column_stack([only_numbers(table[name], place) for name in names])
    if labels is not None:
        rows = [find_column(_label(label), names, f"{place}, row labels") for label in labels]
        if absent := [name for name in names if name not in rows]:
            raise InputError(f"{place}: there is a column for {absent[0]}, but no row")
        values = values[[rows.index(name) for name in names]]
    values = np.where(np.isnan(values), values.T, values)
    np.fill_diagonal(values, np.nan_to_num(np.diag(values), nan=1))
    return pd.DataFrame(values, names, names)


def looks_like_matrix(table: pd.DataFrame) -> bool:
    if not 0 <= table.shape[1] - len(table) <= 1:
        return False
    try:
        return bool((abs(as_matrix(table, "")) <= 1).all(axis=None))
    except InputError:
        return False


def _label(cell: object) -> str:
    return f"{cell:g}" if isinstance(cell, float) else str(cell)
