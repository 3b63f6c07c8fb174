"""Fills the templates. They lay findings out and format them, and compute none."""

import re
from typing import Any

import jinja2
from markupsafe import Markup, escape

from baskin77.errors import listed
from baskin77.findings import replication
from baskin77.findings.claims import ledger
from baskin77.findings.columns import Answer
from baskin77.findings.comparisons import READ_AS
from baskin77.findings.gather import Findings
from baskin77.programs.diff import Comparison
from baskin77.reporting import claims, labels, summary
from baskin77.reporting.audit import Audit
from baskin77.reporting.paper import appendices, listing, plots, prose
from baskin77.study import bands, design
from legacy.listing import repairs

_CLAIMS = {claim.id for claim in ledger()}
_HYPHENATED = re.compile(r"\w+(?:-\w+)+")


class Typesetter:
    """Sets sentences as HTML. Names become links, and a defect is explained when first met."""

    def __init__(self) -> None:
        self.explained: set[str] = set()

    def __call__(self, text: str) -> Markup:
        text = re.sub(r"(?<![\w-])-(?=\.?\d)|(?<= )-(?= )", "−", text)
        text = re.sub(r"(?<![\w-])(\d+|i|[LMH]\d)-(\d+|iv|[LMH]\d)\b", r"\1–\2", text)
        html = str(escape(text.replace("'", "’").replace("rho^2", "ρ²")))
        return Markup(_HYPHENATED.sub(self._link, re.sub(r"`(.+?)`", r"<code>\1</code>", html)))

    def _link(self, match: re.Match[str]) -> str:
        if (name := match[0]) in _CLAIMS:
            return f'<a href="#claim-{name}"><code>{name}</code></a>'
        if name not in prose.DEFECTS:
            return name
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
        "signed": _signed,
        "commas": lambda number: f"{int(number):,}",
        "label": lambda name: re.sub(r" (?=I?\d)", "\N{NO-BREAK SPACE}", labels.LABELS[name]),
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


def _signed(share: float) -> str:
    return f"{share:+.1%}".replace("-", "−") if round(share, 3) else "under 0.1%"


def _lookups(found: Findings) -> dict[str, Any]:
    return {
        "inferred": found.reproduces != Answer.NO,
        "conclusions": prose.conclusions(found),
        "claim_named": {row.claim: row for row in found.claims},
        "validation": dict(found.validation),
        "read_as": READ_AS,
        "repairs": repairs(),
        "size_heads": [f"N = {n}" for n in design.SIZES],
    }
