"""The whole of the Fortran and of the port, cut into matching sections."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import port
from legacy import listing

# The statement that starts each section, its heading, and the port's files for it
_SECTIONS = {
    "": ("Storage, and the loop over populations", "main storage"),
    "MAIN0020": ("Setting the sums to zero", "counters"),
    "MAIN0057": ("The population’s true weights", "population"),
    "MAIN0076": ("Drawing the samples", "samples"),
    "MAIN0081": ("Least squares on all the predictors", "least_squares"),
    "MAIN0111": ("Forward selection", "forward"),
    "MAIN0129": ("Ridge selection", "ridge"),
    "MAIN0243": ("Bayesian selection", "bayes"),
    "MAIN0304": ("Averaging and printing", "averages"),
    "SEMI0001": ("SEMI and GAUSS: adding a predictor to a subset", "semi"),
    "MESS0001": ("MESS: scoring a fit", "mess"),
}
_LINE = re.compile(r"^(.*?)(?:  # ([A-Z]{4}\d{4}))?$", re.MULTILINE)


class Section(NamedTuple):
    heading: str
    fortran: list[listing.Statement]
    python: dict[str, list[tuple[str, str]]]  # by file: each line, and its statement's number


def sections() -> Iterator[Section]:
    files = {path.stem: path for path in sorted(Path(port.__file__).parent.glob("*.py"))}
    statements: dict[str, list[listing.Statement]] = {start: [] for start in _SECTIONS}
    current = statements[""]
    for statement in listing.statements():
        current = statements.get(statement.number, current)
        current.append(statement)
    for start, (heading, names) in _SECTIONS.items():
        yield Section(heading, statements[start], _read([*map(files.pop, names.split())]))
    yield Section("The port’s entry point, card reader and printer", [], _read([*files.values()]))


def _read(paths: list[Path]) -> dict[str, list[tuple[str, str]]]:
    return {path.name: _LINE.findall(path.read_text("utf-8").rstrip()) for path in paths}


def translated(cut: list[Section]) -> set[str]:
    """The statements that have a line in the port. Declarations and formats have none."""
    return {number for each in cut for lines in each.python.values() for _, number in lines}
