"""A CSV file as people save it, read into a DataFrame whose index is the line number."""

import warnings
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pandas as pd

from baskin77.errors import InputError, listed
from baskin77.inputs.layout import MISSING, find_layout
from baskin77.inputs.text import MAX_BYTES, check_size, not_utf8

_MISSING = sorted({case(word) for word in MISSING for case in (str.lower, str.upper, str.title)})


def read_table(path: Path, limit: int = MAX_BYTES) -> pd.DataFrame:
    """Empty rows and unnamed empty columns are dropped. Other unnamed columns are named ""."""
    check_size(path, limit)
    try:
        layout = find_layout(path)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", pd.errors.DtypeWarning)  # `numbers` finds the cell
            frame = pd.read_csv(
                path,
                sep=r"\s+" if layout.separator == " " else layout.separator,
                decimal=layout.decimal,
                header=None,
                names=range(len(layout.names)),
                skiprows=layout.skipped,
                skip_blank_lines=False,
                skipinitialspace=True,
                na_values=[*_MISSING, "NaN"],
                encoding="utf-8-sig",
                compression=None,
            )
    except UnicodeDecodeError:
        raise not_utf8(path) from None
    except pd.errors.ParserError as error:
        raise InputError(f"{path}: {str(error).split('error: ')[-1].strip()}") from None
    frame.index = pd.RangeIndex(len(frame), name="line") + layout.skipped + 1
    filled = frame.notna()
    used = [i for i, name in enumerate(layout.names) if name or filled[i].any()]
    if not (rows := filled.any(axis=1)).all():
        frame = frame[rows]
    frame = frame[used].set_axis([layout.names[i] for i in used], axis=1)
    frame.attrs["decimal"] = layout.decimal
    return frame


def numbers(column: pd.Series) -> tuple[pd.Series, pd.Series]:
    """A column as floats, with NaN where it is missing; and the cells that are not numbers."""
    if pd.api.types.is_numeric_dtype(column):
        values = column.astype(float)
        return values, column[np.isinf(values)]
    parsed = column.map(type).isin([int, float])  # pandas reads a long file in parts
    text = column.astype("string").str.strip().str.replace("−", "-")
    if column.attrs.get("decimal") == ",":
        text = text.where(parsed, text.str.translate({ord(","): ".", ord("."): ","}))
    text = text.str.lower().replace({"true": "1", "false": "0"})  # as pandas reads a full column
    values = pd.to_numeric(text, errors="coerce").astype(float)
    missing = column.isna() | column.astype("string").str.strip().str.lower().isin(MISSING)
    return values, column[~np.isfinite(values) & ~missing]


def only_numbers(column: pd.Series, place: str) -> pd.Series:
    values, others = numbers(column)
    for row, cell in others.items():
        mark = column.attrs.get("decimal", ".")
        raise InputError(
            f"{place}, {column.index.name or 'row'} {row}, column {column.name}: '{cell}' is not "
            f"a plain number (like 1234{mark}5, with no unit or thousands mark)"
        )
    return values


def find_columns(given: str | Iterable[str], names: list[str], place: str) -> list[str]:
    """Several names, listed or with commas between them, without repeats."""
    whole = {name.casefold() for name in names}
    typed = [given] if isinstance(given, str) else map(str, () if given is None else given)
    parts = [p for t in typed for p in ([t] if t.casefold() in whole else t.split(","))]
    return list(dict.fromkeys(find_column(part, names, place) for part in parts))


def find_column(name: str, names: Iterable[str], place: str) -> str:
    """The name as the table spells it, in whatever letter case it was typed."""
    names, wanted = [n for n in names if n], " ".join(str(name).split())
    matches = [n for n in names if n == wanted] or [
        n for n in names if n.casefold() == wanted.casefold()
    ]
    if len(matches) > 1:
        raise InputError(f"{place}: {len(matches)} columns are named {name!r}; rename one")
    if not matches:
        found = f"the columns are {listed(names[:30])}" if names else "there is no header row"
        raise InputError(f"{place}: no column is named {name!r}; {found}")
    return matches[0]
