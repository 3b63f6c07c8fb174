"""Each claim's label, and each of his five conclusions, in words."""

import math
import re

from baskin77.errors import listed
from baskin77.findings.claims import AS_WORDED, OTHER_BASE, ledger
from baskin77.findings.columns import Answer
from baskin77.findings.comparisons import HIGHER_IS_BETTER, Verdict
from baskin77.findings.gather import Findings
from baskin77.findings.labels import ClaimFigure, ClaimPart, Judgement, Label
from baskin77.findings.ridge import EVERY_RIVAL
from baskin77.reporting.labels import LABELS, scopes
from baskin77.reporting.summary import by_mean, other_summaries

MEANINGS = {
    Label.HOLDS: "His tables give it, and so does the corrected study, under every reading.",
    Label.DIFFERENT_SIZE: "Corrected, his percentage is out by over a factor of 1.5.",
    Label.DEPENDS: "It holds under one fair reading or summary, and fails under another.",
    Label.REVERSED: "Under every reading, at least one case that it covers goes the other way.",
    Label.ARTEFACT: "As stated, it fails under every reading once one named defect is corrected.",
    Label.MISREPORTED: "His own tables do not give it.",
    Label.UNDECIDED: "Under some reading or summary, the interval allows either answer.",
}
FIGURES = {
    "mean": "Mean over the conditions",
    "least": "Least in any condition",
    "greatest": "Greatest in any condition",
    "narrowest mean": "His way by this much on average, where that is least",
    "narrowest": "His way by this much, in the condition where that is least",
    "widest": "His way by this much, in the condition where that is most",
    "least rise": "Points by which the lead rises, at its least step",
    "least fall": "Points by which the lead falls, at its least step",
    "mean gap": "Mean gap, either way",
    "correlation": "Correlation of the two leads",
}
_DIRECTIONS = {
    Verdict.YES: "Corrected, it goes his way under every reading",
    Verdict.NO: "Corrected, it does not go his way throughout, under any reading",
    Verdict.DEPENDS: "Corrected, whether it goes his way depends on the reading or summary",
    Verdict.UNDECIDED: "Corrected, whether it goes his way is undecided",
}
_SIZES = {
    Verdict.YES: "its size is about what he says",
    Verdict.NO: "its size is not what he says",
    Verdict.DEPENDS: "its size depends on the reading",
    Verdict.UNDECIDED: "whether its size is what he says is undecided",
}


def conclusions(found: Findings) -> list[tuple[Judgement, str]]:
    """Each of his five, with our verdict on it."""
    verdicts = []
    for row in (row for row in found.claims if row.main):
        (metric,) = (claim.pairs[0].metric for claim in ledger() if claim.id == row.claim)
        sentence = verdict(found, row)
        if metric in HIGHER_IS_BETTER and row.label == Label.UNDECIDED:
            own = [r for r in found.ridge_verdicts if (r.metric, r.rival) == (metric, EVERY_RIVAL)]
            sentence += f" By the mean over the populations, ridge {by_mean(found, metric, True)}."
            sentence += " Not every summary confirms that." * bool(other_summaries(own))
        verdicts.append((row, sentence))
    return verdicts


def verdict(found: Findings, row: Judgement) -> str:
    """A claim's label, and then why."""
    some_hold = any(p.verdict == Verdict.YES for p in found.claim_parts if p.claim == row.claim)
    in_part = some_hold and row.direction == Verdict.NO and row.label != Label.MISREPORTED
    return f"{row.label.capitalize()}{', in part' * in_part}. {reason(found, row)}"


def reason(found: Findings, row: Judgement) -> str:
    """Why a claim has its label."""
    (claim,) = (claim for claim in ledger() if claim.id == row.claim)
    if row.kind == "theory":
        return claim.evidence.format(
            **{t.quantity: t.value for t in found.theory if t.claim == claim.id}
        )
    said = [_in_print(found, row)] if row.follows != Answer.YES else []
    parts = [part for part in found.claim_parts if part.claim == row.claim]
    if claim.by_construction:
        said.append("It is true by construction, corrected or not.")
    elif len({part.verdict for part in parts}) > 1:
        size = f" Taken together, {_SIZES[Verdict(row.size)]}." if row.size else ""
        said.append(_by_parts(parts) + size)
    elif row.size and not parts:  # an extreme, whose sign says little
        said.append(f"Corrected, {_SIZES[Verdict(row.size)]}.")
    else:
        size = f", and {_SIZES[Verdict(row.size)]}" if row.size else ""
        said.append(f"{_DIRECTIONS[row.direction]}{size}.")
    if all(pair.aliased for pair in claim.pairs):
        said.append("The Bayesian 2 cells that it rests on are wrong, through bayes2-alias.")
    elif row.defect:
        said.append(f"The main cause of the change is {row.defect}.")
    for twin in (twin for twin in found.claims if twin.claim == claim.other_reading_of):
        said.append(f"Read by level, as {twin.claim}, it is labelled {twin.label}.")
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


def _in_print(found: Findings, row: Judgement) -> str:
    if row.follows == Answer.CANNOT_TELL:
        return "His tables do not print this."
    bases = [r.base for r in found.claim_readings if r.claim == row.claim and r.matches]
    if row.misworded and (others := [base for base in bases if base != AS_WORDED]):
        how = (
            "as a percentage of the other method's score"
            if others[0] == OTHER_BASE
            else "as a ratio, not as a change"
        )
        return f"His tables give his figure only {how}."
    return "His own tables do not give it." if row.asserted else "As he reports, his tables say no."


def _by_parts(parts: list[ClaimPart]) -> str:
    clauses = []
    for verdict, verb in ((Verdict.YES, "holds"), (Verdict.NO, "fails")):
        places: dict[str, list[tuple[str, ...]]] = {}
        for pair in dict.fromkeys(part[1:4] for part in parts):
            own = [part for part in parts if part[1:4] == pair]
            if terms := [part.scope for part in own if part.verdict == verdict]:
                where = scopes(terms) if len(terms) < len(own) else "throughout" * (len(own) > 1)
                places.setdefault(where, []).append(pair)
        count = len({part[1:4] for part in parts})
        found = [
            f"{where} {f'for {_named(pairs, parts)}' * (len(pairs) < count)}".strip()
            for where, pairs in places.items()
        ]
        clauses += [f"{verb} {', and '.join(found)}"] if found else []
    rest = {part.verdict for part in parts} - {Verdict.YES, Verdict.NO}
    words = {Verdict.DEPENDS: "depends on the reading", Verdict.UNDECIDED: "is undecided"}
    unsettled = " or ".join(word for verdict, word in words.items() if verdict in rest)
    if clauses:
        return (
            f"Corrected, it {'; it '.join(clauses)}"
            + f"; elsewhere it {unsettled}" * bool(rest)
            + "."
        )
    return "Corrected, no part of it holds or fails under every reading and summary."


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
