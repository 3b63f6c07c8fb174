"""Fills the templates. They lay findings out and format them, and compute none."""

import re
from typing import Any

import jinja2
from markupsafe import Markup, escape

from baskin77.errors import listed
from baskin77.findings import replication
from baskin77.findings.columns import Answer
from baskin77.findings.comparisons import READ_AS
from baskin77.findings.gather import Findings
from baskin77.programs.diff import Comparison
from baskin77.reporting import claims, labels, summary
from baskin77.reporting.audit import Audit
from baskin77.reporting.paper import appendices, listing, plots, prose
from baskin77.study import bands, design
from legacy.listing import repairs

_DEFECT = re.compile(rf"(?<![\w-])({'|'.join(prose.DEFECTS)})(?![\w-])")


class Typesetter:
    """Sets plain sentences as HTML. Defects become links, and are explained when first met."""

    def __init__(self) -> None:
        self.explained: set[str] = set()

    def __call__(self, text: str) -> Markup:
        text = re.sub(r"(?<![\w-])-(?=\.?\d)|(?<= )-(?= )", "−", text)
        text = re.sub(r"(?<=\d)-(?=\d+\b(?!-))|(?<=\bi)-(?=iv\b)", "–", text)
        html = escape(text.replace("'", "’").replace("rho^2", "ρ²"))
        return Markup(_DEFECT.sub(self._link, re.sub(r"`(.+?)`", r"<code>\1</code>", html)))

    def _link(self, match: re.Match[str]) -> str:
        name = match[0]
        words = "" if name in self.explained else f" ({prose.DEFECTS[name]})"
        self.explained.add(name)
        return f'<a href="#defect-{name}"><code>{name}</code></a>{words}'


def render(audit: Audit, comparison: Comparison, manifest: dict[str, Any]) -> str:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("baskin77.reporting.paper"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {
        "prose": Typesetter(),
        "fixed": lambda value, decimals: labels.as_printed(value, decimals).replace("-", "−"),
        "percent": lambda share, decimals=0: f"{share:.{decimals}%}",
        "commas": lambda number: f"{int(number):,}",
        "label": labels.LABELS.__getitem__,
        "scope": lambda term: labels.scopes([term]),
        "listed": listed,
        "by": appendices.grouped,
    }
    modules = appendices, bands, claims, design, labels, listing, prose, replication, summary
    templates.globals |= {module.__name__.rpartition(".")[2]: module for module in modules}
    templates.globals |= _lookups(audit.findings) | {
        "found": audit.findings,
        "comparison": comparison,
        "manifest": manifest,
        "pictures": plots.pictures(audit),
    }
    html = templates.get_template("index.html").render()
    return re.sub(r"\bN = ", "N\N{NO-BREAK SPACE}=\N{NO-BREAK SPACE}", html)


def _lookups(found: Findings) -> dict[str, Any]:
    return {
        "inferred": found.reproduces != Answer.NO,
        "conclusions": prose.conclusions(found),
        "claim_named": {row.claim: row for row in found.claims},
        "validation": dict(found.validation),
        "read_as": READ_AS,
        "repairs": repairs(),
    }
