"""The findings, arranged as the appendices show them."""

import inspect
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from baskin77.findings.columns import notes
from baskin77.findings.gather import Findings
from baskin77.reporting.audit import TABLES
from baskin77.study import pages
from baskin77.study.design import METRICS, SIZES, table_number

# A report tries no other listing, so that table would be empty.
CSVS = {name: row for name, row in TABLES.items() if name != "listing"}


class HisTable(NamedTuple):
    """One of his 21. Its cells are by method, and then in the order of the populations."""

    number: str
    metric: str
    n: int
    page: int
    printed: dict[str, list[Any]]
    corrected: dict[str, list[Any]]


def his_tables(found: Findings) -> dict[str, list[HisTable]]:
    """By metric."""
    printed, corrected = (
        {number: grouped(cells, "method") for number, cells in grouped(rows, "table").items()}
        for rows in (found.cells, found.corrected)
    )

    def table(metric: str, n: int) -> HisTable:
        number = table_number(metric, n)
        return HisTable(number, metric, n, pages.TABLES[number], printed[number], corrected[number])

    return {metric: [table(metric, n) for n in SIZES] for metric in METRICS}


def data_files() -> Iterator[tuple[str, str, dict[str, str]]]:
    """Each CSV's name, what a row is, and what each column holds."""
    for name, row in CSVS.items():
        yield name, inspect.getdoc(row) or "", notes(row)


def grouped(rows: list[Any], field: str) -> dict[Any, list[Any]]:
    """In their order of appearance. A value that no row has gives an empty list."""
    groups = defaultdict(list)
    for row in rows:
        groups[row[field] if isinstance(row, dict) else getattr(row, field)].append(row)
    return groups
