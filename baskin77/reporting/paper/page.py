"""Fills the templates. They look findings up and format them, and compute none."""

import functools
import math
import re
from typing import Any

import jinja2
from markupsafe import Markup, escape

from baskin77.errors import listed
from baskin77.findings import replication
from baskin77.findings.gather import Findings
from baskin77.inference import slips
from baskin77.programs.diff import Comparison
from baskin77.reporting import claims, labels, rows
from baskin77.reporting.paper import checks, csv_files, drawing, figures, listing
from baskin77.study import design, pages

_MINUS = re.compile(r"(?<![\w-])-(?=\.?\d)|(?<= )-(?= )")
_RANGE = re.compile(r"(?<![\w-])(\d+|i|[LMH]\d)-(\d+|iv|[LMH]\d)\b")


def render(found: Findings, comparison: Comparison, manifest: dict[str, Any]) -> str:
    template = _templates().get_template("index.html")
    html = template.render(
        found=found,
        comparison=comparison,
        manifest=manifest,
        holds={name: check(found) for name, check in checks.CHECKS.items()},
        figures=figures.figures(found),
    )
    return html.replace("N = ", "N\N{NO-BREAK SPACE}=\N{NO-BREAK SPACE}")


def figure_file(figure: drawing.Figure) -> str:
    macros: Any = _templates().get_template("figure.svg").module
    return str(macros.file(figure))


@functools.cache
def _templates() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("baskin77.reporting.paper"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {
        "prose": prose,
        "fixed": fixed,
        "signed": signed,
        "last_digits": last_digits,
        "tick": lambda value: prose(re.sub(r"\b0\.", ".", f"{value:g}")),
        "percent": "{:.0%}".format,
        "commas": "{:,.0f}".format,
        "label": (labels.LABELS | figures.TITLES).get,
        "listed": listed,
        "by": rows.grouped,
    }
    templates.globals |= {
        "rows": rows.rows,
        "one": rows.one,
        "claims": claims,
        "checks": checks,
        "counted": labels.counted,
        "span": lambda low, high, decimals=2: labels.span(low, high, lambda x: signed(x, decimals)),
        "design": design,
        "drawing": drawing,
        "listing": listing,
        "pages": pages,
        "replication": replication,
        "slips": slips,
        "csv_files": csv_files,
    }
    return templates


def prose(text: str) -> Markup:
    """Plain text from a ledger, typeset."""
    text = _RANGE.sub(r"\1–\2", _MINUS.sub("−", text)).replace("'", "’")
    return Markup(re.sub(r"`(.+?)`", r"<code>\1</code>", str(escape(text))))


def fixed(value: float, decimals: int = 2) -> str:
    return labels.as_printed(value, decimals).replace("-", "−")


def signed(value: float, decimals: int = 2) -> str:
    return labels.signed(value, decimals).replace("-", "−")


def last_digits(error: float, decimals: int) -> int:
    """A standard error in units of the last digit, rounded up so that it never reads as 0."""
    return max(math.ceil(error * 10**decimals), 1)
