"""The rebuilt listing and its ledgers, as data."""

import csv
from typing import NamedTuple

from legacy.build import SOURCES

UNITS = ("main", "semi", "gauss", "mess")


class Statement(NamedTuple):
    number: str  # columns 73-80
    text: str  # columns 1-72, with any continuation lines
    comments: tuple[str, ...]  # the comment lines above it


def statements() -> list[Statement]:
    found: list[Statement] = []
    comments: list[str] = []
    for unit in UNITS:
        for line in (SOURCES / "appendix_e" / f"{unit}.f").read_text("ascii").splitlines():
            if line.startswith("C"):
                comments.append(line)
            elif line[5] != " ":
                found[-1] = found[-1]._replace(text=f"{found[-1].text}\n{line[:72].rstrip()}")
            else:
                found.append(Statement(line[72:], line[:72].rstrip(), tuple(comments)))
                comments = []
    return found


def repairs() -> list[dict[str, str]]:
    """Every departure from the scan. The readings are model-labelled."""
    return _ledger("repairs.csv")


def defects() -> list[dict[str, str]]:
    """The defects of the 1977 program, all of which are kept."""
    return _ledger("defects.csv")


def alternatives() -> list[dict[str, str]]:
    """Other readings of the listing, each as one edit: `new` for `old` in `file` under legacy/."""
    return _ledger("alternatives.csv")


def _ledger(name: str) -> list[dict[str, str]]:
    return list(csv.DictReader((SOURCES / name).read_text("utf-8").splitlines()))
