"""Each claim's label and its reasons, in one fixed layout."""

import math
from collections.abc import Iterator

from baskin77.errors import listed
from baskin77.findings.claim_numbers import ClaimFigure, ClaimPart
from baskin77.findings.claims import OTHER_BASE, ledger
from baskin77.findings.columns import Answer
from baskin77.findings.comparisons import Verdict
from baskin77.findings.gather import Findings
from baskin77.findings.labels import Judgement, Label
from baskin77.reporting.labels import LABELS, as_printed, in_text, scopes, sound_decimals, span
from baskin77.reporting.rows import grouped, one, rows

MEANINGS = {
    Label.HOLDS: "Corrected, it goes his way under every reading of his text.",
    Label.DIFFERENT_SIZE: "It goes his way, but his percentage is out by over a factor of 1.5.",
    Label.DEPENDS: "Fair readings of his text give different answers.",
    Label.UNDECIDED: "No reading decides it.",
    Label.REVERSED: "Under every reading, some case that it covers goes against him.",
    Label.ARTEFACT: "One named defect made his result, which is gone under every reading.",
    Label.MISREPORTED: "His own tables do not give it.",
    Label.REFUTED: "A statement of theory or of fact that has a counterexample.",
    Label.NOT_ASSERTED: "An aim, an expectation that he gave up, or stricter than he need mean.",
}
FIGURES = {
    "mean": "Mean over the conditions",
    "least": "Least in any condition",
    "greatest": "Greatest in any condition",
    "narrowest mean": "Smallest mean difference in his favour",
    "narrowest": "Smallest difference in his favour, in any condition",
    "widest": "Largest difference in his favour, in any condition",
    "rise": "Rise in the mean lead, from first to last",
    "fall": "Fall in the mean lead, from first to last",
    "mean gap": "Mean gap, either way",
    "correlation": "Correlation of the two leads",
}
_NOT_PERCENTAGES = ("narrowest mean", "narrowest", "widest", "correlation")
_OUTCOMES = {Verdict.YES: "holds", Verdict.NO: "fails", Verdict.UNDECIDED: "too close to call"}
_SIZES = {
    Verdict.YES: "near his figure under every reading",
    Verdict.NO: "far from his figure under every reading",
    Verdict.DEPENDS: "near his figure under some readings only",
}
Fact = tuple[str, str]  # a heading and its text


def verdict(found: Findings, row: Judgement) -> str:
    """A claim's label, and then its main facts as sentences."""
    said = dict(facts(found, row))
    said.pop("Open", "")
    defect = said.pop("Defect", "")
    cause = f" of {defect}" if row.label == Label.ARTEFACT else ""
    sentences = [f"{heading}: {text}." for heading, text in said.items()]
    mark = " (borderline)" if row.borderline else ""
    return " ".join([f"{row.label.capitalize()}{cause}{mark}.", *sentences])


def label(row: Judgement) -> str:
    return f"{row.label} (borderline)" if row.borderline else row.label


def facts(found: Findings, row: Judgement) -> Iterator[Fact]:
    """Why a claim has its label."""
    claim = one(ledger(), id=row.claim)
    if claim.kind == "theory":
        figures = {each.quantity: each.value for each in rows(found.theory, claim=claim.id)}
        yield "Evidence", claim.evidence.format_map(figures).removesuffix(".")
        return
    if row.follows != Answer.YES:
        yield "In his tables", _in_print(found, row)
    if claim.by_construction:
        yield "Corrected or not", "true by construction"
    elif found.reproduces == Answer.NO:
        yield "Corrected", "unknown, since the tables do not reproduce"
    else:
        yield from _corrected(row, rows(found.claim_parts, claim=claim.id))


def four_figures(row: ClaimFigure) -> tuple[str, str, str, str, str]:
    """Stated, in his tables, by his program, corrected over the readings, and its interval."""
    error = max(row.high - row.readings_high, row.readings_low - row.low) / 2
    percent = row.figure not in _NOT_PERCENTAGES
    most = 1 if percent else 3

    def write(value: float, decimals: int = sound_decimals(error, most)) -> str:
        if not percent or math.isnan(value):
            return as_printed(value, decimals)
        if value < -100:  # a ratio to a tiny base, which tells a reader nothing
            return "under -100%"
        kept = max(decimals, -1 if abs(value) >= 20 else 0)
        return f"{round(value, kept):z,.{max(kept, 0)}f}%"

    stated = "-" if math.isnan(row.stated) else f"{row.stated:,g}%"
    corrected = span(row.readings_low, row.readings_high, write)
    interval = span(row.low, row.high, write)
    return stated, write(row.printed, most), write(row.programmed), corrected, interval


def _in_print(found: Findings, row: Judgement) -> str:
    if row.follows == Answer.CANNOT_TELL:
        return "not printed"
    bases = {each.base for each in rows(found.claim_readings, claim=row.claim, matches=True)}
    if not row.misworded:
        figures = rows(found.claim_figures, claim=row.claim)
        known = [each.printed for each in figures if math.isfinite(each.stated + each.printed)]
        values = [f"{value:z,.0f}%" for value in known]
        return f"it is {' to '.join(values)}" if values else "it fails"
    how = "a percentage of the other method's score" if OTHER_BASE in bases else "a ratio"
    return f"his figure comes out only as {how}, not as he words it"


def _corrected(row: Judgement, parts: list[ClaimPart]) -> Iterator[Fact]:
    by_place = len(parts) > 1 and row.kind != "percent" and row.direction != Verdict.YES
    if by_place:
        yield from _places(parts)
    if row.label == Label.ARTEFACT and row.direction != Verdict.NO:
        yield "Corrected", "every reading rules his percentage out, and none shows any in its place"
    elif row.direction == Verdict.DEPENDS:
        yield "Corrected, under the kindest reading", _OUTCOMES[row.kindest]
        yield "Under the harshest", _OUTCOMES[row.harshest]
    elif row.direction == Verdict.UNDECIDED:
        yield "The difference", row.doubt
    elif not by_place:
        yield "Corrected", f"its direction {_OUTCOMES[row.direction]} under every reading"
    if row.size in _SIZES:
        yield "Size", _SIZES[Verdict(row.size)]
    if row.defect:
        yield "Defect", row.defect


def _places(parts: list[ClaimPart]) -> Iterator[Fact]:
    """Where a claim over several cases holds, and where it fails, under every reading."""
    terms = list(dict.fromkeys(part.scope for part in parts))
    unproved = [part for part in parts if part.verdict != Verdict.YES]
    failing = rows(parts, verdict=Verdict.NO)
    holds = [term for term in terms if term not in {part.scope for part in unproved}]
    fails: dict[str, list[str]] = {}  # the terms in which the same comparisons fail
    for term, own in grouped(failing, "scope").items():
        fails.setdefault(_pairs(own, parts), []).append(term)
    if fails:
        yield "Fails", "; ".join(f"for {pairs}, {scopes(own)}" for pairs, own in fails.items())
    phrases = [scopes(holds)] if holds else []
    if always := [part for part in parts if _pair(part) not in set(map(_pair, unproved))]:
        phrases.append(f"for {_pairs(always, parts)}")
    if phrases:
        yield "Holds", "; ".join(phrases)
    if rest := [term for term in terms if term not in holds and not rows(failing, scope=term)]:
        yield "Open", scopes(rest)


def _pair(part: ClaimPart) -> tuple[str, str, str]:
    return part.method, part.rival, part.metric


def _pairs(some: list[ClaimPart], parts: list[ClaimPart]) -> str:
    """Methods against their rivals, with the measure if the claim has several."""
    several = len({part.metric for part in parts}) > 1
    phrases: dict[tuple[str, str], list[str]] = {}
    for method, metric in dict.fromkeys((part.method, part.metric) for part in some):
        own = [part.rival for part in rows(some, method=method, metric=metric)]
        measure = f" in {LABELS[metric]}" if several else ""
        phrases.setdefault((listed(map(in_text, dict.fromkeys(own))), measure), []).append(method)
    return ", ".join(
        f"{listed(map(in_text, methods))} against {rivals}{measure}"
        for (rivals, measure), methods in phrases.items()
    )
