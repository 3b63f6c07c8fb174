"""The CSV files that lie beside the page."""

import inspect

import pandas as pd

from baskin77.findings.columns import notes
from baskin77.reporting.audit import TABLES, Audit
from baskin77.reporting.paper.checks import CHECKS
from baskin77.study.design import DATA
from legacy import listing

# A report tries no other listing, so that table would be empty.
_FINDINGS = {name: row for name, row in TABLES.items() if name != "listing"}
NAMES = (*_FINDINGS, "alternatives", "repairs", "checks", "columns")
_OTHER_COLUMNS = {
    "alternatives": {
        "name": "Another reading of the scanned listing",
        "statement": "The statement that it changes",
        "reading": "What it would mean (model-labelled)",
        "tables": "What his published tables say of it: favoured, disfavoured or cannot tell",
        "z_ours": "How far his tables lie from our reading, in standard errors",
        "z_other": "How far they lie from this one",
        "replays": "The verdict is stored. It was made with a bank of this many studies",
        "seed": "And with this seed",
    },
    "repairs": {
        "statement": "The statement where our Fortran departs from the scan",
        "scanned": "What the scan has",
        "reading": "What we have (model-labelled)",
        "kind": "scan damage; lost line; or hosting, so that Python can call the program",
        "evidence": "Why",
        "confidence": "certain, high, medium or low",
        "page": "The dissertation's pages",
    },
    "checks": {
        "check": "The name of a check on the findings",
        "statement": "What it requires",
        "passed": "If False, the sentences that rest on it were left out of the paper",
    },
}


def frames(audit: Audit) -> dict[str, pd.DataFrame]:
    checks = [
        (name, " ".join(str(check.__doc__).split()), check(audit.findings))
        for name, check in CHECKS.items()
    ]
    return {name: audit.tables[name] for name in _FINDINGS} | {
        "alternatives": alternatives(),
        "repairs": pd.DataFrame(listing.repairs()),
        "checks": pd.DataFrame(checks, columns=list(_OTHER_COLUMNS["checks"])),
        "columns": _columns(),
    }


def alternatives() -> pd.DataFrame:
    """With the verdicts that scripts/try_readings.py stored."""
    verdicts = pd.read_csv(DATA / "alternative_verdicts.csv")
    readings = pd.DataFrame(listing.alternatives()).merge(verdicts, on="name")
    return readings[list(_OTHER_COLUMNS["alternatives"])]


def _columns() -> pd.DataFrame:
    meanings = {
        name: {"(a row)": inspect.getdoc(row)} | notes(row) for name, row in _FINDINGS.items()
    }
    records = [
        (f"{name}.csv", column, meaning)
        for name, columns in (meanings | _OTHER_COLUMNS).items()
        for column, meaning in columns.items()
    ]
    return pd.DataFrame(records, columns=["file", "column", "meaning"])
