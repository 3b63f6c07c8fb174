"""His Fortran, cut into sections, with each statement beside the Python that translates it."""

import re
import textwrap
from pathlib import Path
from typing import NamedTuple

import port
from legacy import listing

# By the statement that starts each
SECTIONS = {
    "MAIN0001": "Storage, and the loop over populations",
    "MAIN0020": "Setting the sums to zero",
    "MAIN0057": "The population’s true weights",
    "MAIN0076": "Drawing the samples",
    "MAIN0081": "Least squares on all the predictors",
    "MAIN0111": "Forward selection",
    "MAIN0129": "Ridge selection",
    "MAIN0243": "Bayesian selection",
    "MAIN0304": "Averaging and printing",
    "SEMI0001": "SEMI and GAUSS: adding a predictor to a subset",
    "MESS0001": "MESS: scoring a fit",
}
# A line that ends in a statement's number, and the unnumbered lines that hang from it
_TRANSLATION = re.compile(
    r"^(?P<first>(?P<indent> *)\S.*)  # (?P<number>[A-Z]{4}\d{4})$"
    r"(?P<rest>(?:\n(?P=indent)[ )](?!.*# ).*)*)",
    re.MULTILINE,
)


class Row(NamedTuple):
    number: str
    comments: list[str]  # his, which are those in upper case
    fortran: str
    python: str  # empty for a declaration or a format
    defects: list[str]
    repairs: list[dict[str, str]]


def sections() -> dict[str, list[Row]]:
    """By heading."""
    python, defects, repairs = translations(), listing.defects(), listing.repairs()
    found: dict[str, list[Row]] = {}
    heading = SECTIONS["MAIN0001"]
    for number, text, comments in listing.statements():
        heading = SECTIONS.get(number, heading)
        row = Row(
            number=number,
            comments=[line for line in comments if line.isupper()],
            fortran=text,
            python=python.get(number, ""),
            defects=[each["name"] for each in defects if number in each["statements"]],
            repairs=[each for each in repairs if each["statement"] == number],
        )
        found.setdefault(heading, []).append(row)
    return found


def translations() -> dict[str, str]:
    """The port's lines for each statement."""
    return {
        match["number"]: textwrap.dedent(match["first"] + match["rest"])
        for path in Path(port.__file__).parent.glob("*.py")
        for match in _TRANSLATION.finditer(path.read_text("utf-8"))
    }
