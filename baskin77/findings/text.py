"""An audit as the terminal shows it."""

import textwrap
from collections.abc import Iterator

import pandas as pd

from baskin77.findings.audit import Audit
from baskin77.findings.intervals import NOT_APPLICABLE
from baskin77.findings.summary import STORED, rows


def describe(audit: Audit) -> str:
    return "\n\n".join(_parts(audit)) + "\n"


def _parts(audit: Audit) -> Iterator[str]:
    def table(title: str, frame: pd.DataFrame, columns: str) -> str:
        body = frame[columns.split()].to_string(index=False, float_format="{:.4g}".format)
        return f"{title}\n{'none' if frame.empty else body}"

    if audit.edited_cells:
        yield (
            f"{audit.edited_cells} cell(s) differ from our transcription. The populations and "
            "other stored results still rest on ours."
        )
    for verdict, support in audit.summary.items():
        yield textwrap.fill(f"{verdict} {support}", 96)
    yield table(
        "Ridge's mean lead over each rival (positive is better), and whether it is ahead corrected",
        audit.ridge_leads.round(4),
        "metric n rival programmed corrected mcse ensemble_low ensemble_high ridge_ahead",
    )
    yield table(
        f"Defects, and what the tables say{STORED}",
        rows(audit.defects, switch="yes"),
        "name tables statements",
    )
    yield table("Cells that break a rule", audit.suspects, "table population method printed rules")
    yield table(
        "Unfitted cells farther out than chance allows",
        rows(audit.cells, far=True, fitted=False),
        "table population method printed expected z",
    )
    yield table(
        f"Values that differ, of {len(audit.examples)} in the worked examples",
        rows(audit.examples, agrees=False),
        "example quantity printed computed",
    )
    lines = ["Claims: follows from print / reproduces as programmed / survives correction"]
    for claim in audit.claims.replace(NOT_APPLICABLE, "-").itertuples():
        verdicts = f"{claim.follows} / {claim.reproduces} / {claim.survives}".ljust(42)
        lines += textwrap.wrap(claim.text, 100, initial_indent=verdicts, subsequent_indent=" " * 42)
    yield "\n".join(lines)
    yield f"{STORED} from stored results. `audit --json` and `report` give the evidence."
