"""Fills the templates. They look figures up and format them; they compute none."""

import base64
import math
from typing import Any

import jinja2
import pandas as pd

from baskin77.findings import cell_checks, corrected, runs, summary
from baskin77.inference.compare import BAND
from baskin77.programs.diff import Comparison
from baskin77.reporting.audit import Audit
from baskin77.reporting.labels import LABELS
from baskin77.reporting.listing import side_by_side
from baskin77.reporting.plots import pictures
from baskin77.study import design as study
from baskin77.study.printed import as_printed, suspect_cells
from legacy import listing


def render(audit: Audit, comparison: Comparison, manifest: dict[str, Any]) -> str:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("baskin77.reporting"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {
        "rows": lambda table, /, **keys: summary.rows(table, **keys).to_dict("records"),
        "row": summary.row,
        "by": _by,
        "fixed": _fixed,
        "signed": lambda value, decimals=3: (
            "+" * (round(value, decimals) > 0) + _fixed(value, decimals)
        ),
        "percent": lambda share, decimals=0: f"{share:.{decimals}%}",
        "count": lambda number: f"{int(number):,}",
        "unbroken": lambda text: text.replace(" = ", "\N{NO-BREAK SPACE}=\N{NO-BREAK SPACE}"),
        "shade": _shade,
        "label": LABELS.__getitem__,
        "data_url": lambda svg: (
            f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"
        ),
    }
    templates.globals |= audit.tables | {
        "audit": audit,
        "comparison": comparison,
        "manifest": manifest,
        "study": study,
        "pictures": pictures(audit),
        "statements": side_by_side(),
        "repairs": pd.DataFrame(listing.repairs()),
        "errata": suspect_cells(),
        "rules": cell_checks.RULES,
        "judged_on": corrected.JUDGED_ON,
        "ridge_defects": runs.RIDGE_DEFECTS,
    }
    return templates.get_template("index.html").render()


def _by(table: pd.DataFrame, *names: str) -> list[tuple[Any, pd.DataFrame]]:
    """Groups in their order of appearance."""
    return list(table.groupby(list(names) if names[1:] else names[0], sort=False))


def _fixed(value: float, decimals: int = 3) -> str:
    if math.isnan(value):
        return ""
    return as_printed(round(value, decimals) + 0.0, decimals).replace("-", "−")


def _shade(z: float) -> str:
    """A CSS class: none inside the band, then deeper at 3 and 4 standard errors."""
    depth = sum(abs(z) > limit for limit in (BAND, 3, 4))
    return f"{'above' if z > 0 else 'below'}{depth}" if depth else ""
