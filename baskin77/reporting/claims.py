"""Each claim's label, and each of his five conclusions, in words."""

import math
import re

from baskin77.errors import listed
from baskin77.findings.claims import AS_WORDED, OTHER_BASE, ledger
from baskin77.findings.columns import Answer
from baskin77.findings.comparisons import Verdict
from baskin77.findings.gather import Findings
from baskin77.findings.labels import ClaimFigure, ClaimPart, Judgement, Label
from baskin77.reporting.labels import LABELS, scopes

MEANINGS = {
    Label.HOLDS: "His tables give it, and so does the corrected study, under every reading.",
    Label.DIFFERENT_SIZE: "Corrected, his percentage is out by over a factor of 1.5.",
    Label.DEPENDS: "It holds under some fair reading and summary, and fails under another.",
    Label.REVERSED: "Under every reading, at least one case that it covers goes the other way.",
    Label.ARTEFACT: "As stated, it fails under every reading once one named defect is corrected.",
    Label.MISREPORTED: "His own tables do not give it.",
    Label.UNDECIDED: "Under some reading or summary, the interval allows either answer.",
}
FIGURES = {
    "mean": "Mean over the conditions",
    "least": "Least in any condition",
    "greatest": "Greatest in any condition",
    "narrowest mean": "Smallest average margin in his favour",
    "narrowest": "Smallest margin in his favour, in any condition",
    "widest": "Largest margin in his favour, in any condition",
    "least rise": "Points by which the lead rises, at its least step (he may mean first to last)",
    "least fall": "Points by which the lead falls, at its least step (he may mean first to last)",
    "mean gap": "Mean gap, either way",
    "correlation": "Correlation of the two leads",
}
_DIRECTIONS = {
    Verdict.YES: "it goes his way under every reading",
    Verdict.NO: "it fails in at least one case under every reading",
    Verdict.DEPENDS: "whether it goes his way depends on the reading or summary",
    Verdict.UNDECIDED: "it is not established",
}
_BY_MEAN = {Verdict.YES: "it goes his way", Verdict.NO: "it fails"}
_SIZES = {
    Verdict.YES: "its size is about what he says",
    Verdict.NO: "its size is not what he says",
    Verdict.DEPENDS: "its size depends on the reading",
    Verdict.UNDECIDED: "whether its size is what he says is undecided",
}


def conclusions(found: Findings) -> list[tuple[Judgement, str]]:
    """Each of his five, with our verdict on it."""
    return [(row, verdict(found, row)) for row in found.claims if row.main]


def verdict(found: Findings, row: Judgement) -> str:
    """A claim's label, and then why."""
    some_hold = any(p.verdict == Verdict.YES for p in found.claim_parts if p.claim == row.claim)
    in_part = (
        some_hold and row.direction == Verdict.NO and row.label in (Label.ARTEFACT, Label.REVERSED)
    )
    aside = ", in part" * in_part + " (he does not assert it)" * (not row.asserted)
    return f"{row.label.capitalize()}{aside}. {reason(found, row)}"


def reason(found: Findings, row: Judgement) -> str:
    """Why a claim has its label."""
    (claim,) = (claim for claim in ledger() if claim.id == row.claim)
    if row.kind == "theory":
        return claim.evidence.format(
            **{t.quantity: t.value for t in found.theory if t.claim == claim.id}
        )
    said, parts = _in_print(found, row), [p for p in found.claim_parts if p.claim == row.claim]
    if claim.by_construction:
        said.append("It is true by construction, corrected or not.")
    elif row.size and not parts:  # an extreme, whose sign says little
        said.append(f"Corrected, {_SIZES[Verdict(row.size)]}.")
    else:
        said += _corrected(row, parts)
        said += [f"{_SIZES[Verdict(row.size)].capitalize()}."] if row.size else []
    if all(pair.aliased for pair in claim.pairs):
        said.append("The Bayesian 2 cells that it rests on are wrong, through bayes2-alias.")
    elif row.defect:
        said.append(f"The result differs from his mainly through {row.defect}.")
    twins = [twin.id for twin in claim.other_readings()]
    said += [f"The label also weighs his sentence as read in {listed(twins)}."] if twins else []
    return " ".join(said)


def four_figures(row: ClaimFigure) -> tuple[str, str, str, str, str]:
    """Stated, in his tables, by his program, corrected over the readings, and its interval."""

    def shown(*values: float) -> str:
        form = "{:.2f}" if row.figure == "correlation" else "{:,.1f}%"
        texts = dict.fromkeys(re.sub(r"^-(?=[0.]+%?$)", "", form.format(v)) for v in values)
        return "-" if math.isnan(values[0]) else " to ".join(texts)

    stated = "-" if math.isnan(row.stated) else f"{row.stated:,g}%"
    ranges = shown(row.readings_low, row.readings_high), shown(row.low, row.high)
    return stated, shown(row.printed), shown(row.programmed), *ranges


def _in_print(found: Findings, row: Judgement) -> list[str]:
    readings = [r for r in found.claim_readings if r.claim == row.claim]
    bases = [reading.base for reading in readings if reading.matches]
    if row.follows == Answer.YES:
        only = readings and AS_WORDED not in bases
        return ["His figure follows from his tables only with their slips left in."] * bool(only)
    if row.follows == Answer.CANNOT_TELL:
        return ["His tables do not print this."]
    if row.misworded and (others := [base for base in bases if base != AS_WORDED]):
        how = {OTHER_BASE: "a percentage of the other method's score"}.get(others[0], "a ratio")
        return [f"His tables give his figure only as {how}, not as he words it."]
    return [
        "His own tables do not give it." if row.asserted else "As he reports, his tables say no."
    ]


def _corrected(row: Judgement, parts: list[ClaimPart]) -> list[str]:
    """Where a claim's direction is settled, and what the mean alone says where it is not."""
    answers = {part.verdict for part in parts}
    clauses = [
        f"{verb} {_where([p for p in parts if p.verdict == answer], parts)}"
        for answer, verb in ((Verdict.YES, "holds"), (Verdict.NO, "fails"))
        if answer in answers and len(answers) > 1
    ]
    rest = "; elsewhere it is not established" * bool(answers - {Verdict.YES, Verdict.NO})
    said = f"it {'; it '.join(clauses)}{rest}" if clauses else _DIRECTIONS[row.direction]
    if row.by_mean not in _BY_MEAN or row.by_mean == row.direction:
        return [f"Corrected, {said}."]
    failing = [part for part in parts if part.by_mean == Verdict.NO]
    where = f" {_where(failing, parts)}," if 0 < len(failing) < len(parts) else ""
    summary = "figure shown" if row.kind == "close" else "mean"
    other = "is too close to call" if row.direction == Verdict.UNDECIDED else "disagrees"
    return [
        f"Corrected, {said}.",
        f"By the {summary} {_BY_MEAN[row.by_mean]}{where} under every reading, but some other "
        f"summary {other}.",
    ]


def _where(some: list[ClaimPart], parts: list[ClaimPart]) -> str:
    """Some of a claim's comparisons, in few words."""
    terms = {p[1:4]: [x.scope for x in some if x[1:4] == p[1:4]] for p in parts}
    shared = [term for term in terms[parts[0][1:4]] if all(term in own for own in terms.values())]
    places: dict[str, list[tuple[str, ...]]] = {}
    for pair, own in terms.items():
        if len(own) * len(terms) == len(parts):
            places.setdefault("throughout" * (len(own) > 1), []).append(pair)
        elif rest := [term for term in own if term not in shared]:
            places.setdefault(scopes(rest), []).append(pair)
    phrases = [f"for {_named(pairs, parts)} {where}".strip() for where, pairs in places.items()]
    return ", and also ".join([scopes(shared), *phrases] if shared else phrases)


def _named(pairs: list[tuple[str, ...]], parts: list[ClaimPart]) -> str:
    """Only as much as tells these comparisons from the claim's others."""
    methods, rivals, metrics = (len({part[i] for part in parts}) > 1 for i in (1, 2, 3))
    against: dict[tuple[str, str], list[str]] = {}
    for method, rival, metric in pairs:
        against.setdefault((method, metric), []).append(_in_text(rival))
    return listed(
        " ".join(
            [_in_text(method)] * (methods or rivals)
            + [f"against {listed(others)}"] * rivals
            + [f"({LABELS[metric]})" if methods or rivals else LABELS[metric]] * metrics
        )
        for (method, metric), others in against.items()
    )


def _in_text(method: str) -> str:
    return LABELS[method] if method.startswith("bayes") else method
