"""Looks rows up in the tables of findings."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any


def rows(table: Iterable[Any], **wanted: Any) -> list[Any]:
    """Those with the given values. A tuple stands for any of its values."""
    for column, value in wanted.items():
        allowed = value if isinstance(value, tuple) else (value,)
        table = [row for row in table if getattr(row, column) in allowed]
    return list(table)


def one(table: Iterable[Any], **wanted: Any) -> Any:
    (row,) = rows(table, **wanted)
    return row


def grouped(table: Iterable[Any], column: str) -> dict[Any, list[Any]]:
    """In their order of appearance."""
    groups = defaultdict(list)
    for row in table:
        groups[getattr(row, column)].append(row)
    return dict(groups)
