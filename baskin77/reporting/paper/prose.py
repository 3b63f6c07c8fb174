"""What the main text says beyond the audit's own sentences. Every result in it is computed."""

import math
from typing import NamedTuple

from baskin77.errors import listed
from baskin77.findings.claims import Pair
from baskin77.findings.comparisons import SUMMARIES
from baskin77.findings.defects import Effect
from baskin77.findings.examples import Reading
from baskin77.findings.gather import Findings
from baskin77.findings.labels import ClaimPart, Judgement, Label
from baskin77.findings.ridge import EVERY_RIVAL, WON, RidgeVerdict
from baskin77.inference.studies import LONG_SIZES
from baskin77.reporting import claims
from baskin77.reporting.labels import LABELS
from baskin77.reporting.paper.appendices import grouped
from baskin77.reporting.summary import MEASURES
from baskin77.study.design import SIZES

DEFECTS = {
    "bayes2-alias": "two of Bayesian 2’s scores share one variable",
    "ridge-raw-scale": "ridge’s k is added to sums of squares, not to correlations",
    "ridge-uncentred": "ridge fits no constant",
    "ridge-k-from-weights": "the formula for k uses the wrong variance",
    "ridge-k-cap": "k is capped, though the text does not say so",
    "r2-mixed-scale": "R² mixes raw weights with correlations",
    "forward-removes": "forward selection can also remove a predictor",
    "no-empty-subset": "the Bayesian search skips the empty subset",
    "no-intercept-error": "D² leaves out the error of the constant",
    "forward-df": "forward’s F test departs from his equations",
    "shared-stream": "all populations share their random numbers",
    "xy-overrun": "a read passes the end of an array",
    "empty-ridge": "the check for an empty subset cannot fire",
    "unchecked-errors": "error codes are ignored",
    "bacos-unused": "one sum is never used",
    "no-standard-errors": "no standard errors are kept",
    "rss-headings": "a column of the printout is mislabelled",
    "adjusted-df": "adjusted R² does not count the constant",
    "cost1-units": "Cost 1 depends on the criterion’s units",
}
# Of one conclusion, and of several
_STANDINGS = {
    Label.HOLDS: ("holds", "hold"),
    Label.DIFFERENT_SIZE: ("has another size than he gave", "have other sizes than he gave"),
    Label.ARTEFACT: ("is{} the product of a defect", "are{} the product of defects"),
    Label.REVERSED: ("is{} reversed", "are{} reversed"),
    Label.MISREPORTED: ("does not follow from his tables", "do not follow from his tables"),
    Label.DEPENDS: ("depends on how his text is read", "depend on how his text is read"),
    Label.UNDECIDED: ("is undecided", "are undecided"),
}
_RARE = 0.05


class Conclusion(NamedTuple):
    claim: Judgement
    verdict: str  # its label, perhaps qualified
    reason: str
    comparisons: list[str]
    parts: dict[str, list[ClaimPart]]  # by scope, in the order of the comparisons


def conclusions(found: Findings) -> dict[str, Conclusion]:
    """By the name of the claim."""
    parts, judged = grouped(found.claim_parts, "claim"), {}
    for row, sentence in claims.conclusions(found):
        own = parts[row.claim]
        comparisons = dict.fromkeys(
            f"{LABELS[p.method]} {'above' if p.higher else 'below'} {LABELS[p.rival]}" for p in own
        )
        verdict, reason = sentence.split(". ", 1)
        judged[row.claim] = Conclusion(row, verdict, reason, [*comparisons], grouped(own, "scope"))
    return judged


def what_stands(found: Findings) -> str:
    """The five verdicts in one sentence."""
    topics: dict[tuple[Label, bool], list[str]] = {}
    order = list(_STANDINGS)
    for each in sorted(conclusions(found).values(), key=lambda c: order.index(c.claim.label)):
        key = each.claim.label, "in part" in each.verdict
        topics.setdefault(key, []).append(each.claim.topic.lower())
    clauses = []
    for (label, in_part), names in topics.items():
        several = len(names) > 1
        standing = _STANDINGS[label][several].format(" in part" * in_part)
        clauses.append(f"{'those' if several else 'that'} on {listed(names)} {standing}")
    return f"Of his five conclusions, {'; '.join(clauses)}."


def numbered_readings(found: Findings) -> dict[int, Reading]:
    """His program's reading is first, and those that fare alike on his example are together."""
    ordered = sorted(found.readings, key=lambda row: row.passes != found.readings[0].passes)
    return dict(enumerate(ordered, 1))


def ridge_standings(found: Findings) -> dict[str, list[tuple[str, str]]]:
    """By measure and size: whether ridge is best; and how the readings divide by the plain mean."""
    standings: dict[str, list[tuple[str, str]]] = {}
    for row in (row for row in found.ridge_verdicts if row.rival == EVERY_RIVAL):
        ahead, behind = len(row.ahead_by_mean.split()), len(row.behind_by_mean.split())
        counts = {"ahead": ahead, "behind": behind, "unclear": len(found.readings) - ahead - behind}
        division = ", ".join(f"{count} {word}" for word, count in counts.items() if count)
        if len(found.readings) in (ahead, behind) and (others := _dissent(found, row)):
            division += f"; not confirmed by {others}"
        standings.setdefault(MEASURES[row.metric], []).append((row.verdict, division))
    return standings


def _dissent(found: Findings, verdict: RidgeVerdict) -> str:
    """The summaries that leave in doubt, under some reading, what the mean says under all."""
    names = dict.fromkeys(
        f"the {row.summary}" if row.summary in SUMMARIES else "leaving a population out"
        for row in found.ridge_readings
        if (row.metric, row.n) == verdict[:2] and row.summary != WON
        if not (row.low > 0 if verdict.ahead_by_mean else row.high < 0)
    )
    return " or ".join(names)


def crossings(found: Findings) -> str:
    def place(n: float) -> str:
        if n == math.inf:
            return f"over {LONG_SIZES[-1]}"
        return f"{n:.0f}" + " or less" * (round(n) <= SIZES[0])

    spans = []
    for metric, rows in grouped(found.ridge_crossings, "metric").items():
        sizes = [math.inf if math.isnan(row.n) else row.n for row in rows]
        ends = dict.fromkeys(map(place, (min(sizes), max(sizes))))
        spans.append(f"{' to '.join(ends)} in {MEASURES[metric]}")
    return (
        "Depending on the reading, our estimate of ridge’s mean lead falls to zero at a sample "
        f"size of {listed(spans)}."
    )


def largest_effects(found: Findings) -> dict[str, tuple[Effect, float]]:
    """For each defect, the row of a table that it moves by the largest share; and that share."""
    largest = {}
    for name, rows in grouped(found.effects, "off").items():
        # The aliased rows hold other scores than their names say, so they come last.
        sound = [row for row in rows if not Pair(row.method, "", row.metric, 1).aliased]
        shares = [(row, row.change / row.programmed) for row in sound or rows]
        largest[name] = max(shares, key=lambda each: abs(each[1]))
    return largest


def culprits(found: Findings) -> str:
    blamed = {row.defect for row in found.claims}
    names = [row.name for row in found.defects if row.name in blamed]
    if not names:
        return "No single defect accounts for most of the change in any claim."
    start = "Wherever one defect accounts for most of the change in a claim, that defect is"
    return f"{start} {' or '.join(names)}."


def nesting(found: Findings) -> str:
    worse = {row.sizes: row.share_worse for row in found.replication}
    independent, nested = worse["independent"], worse["nested"]
    looks = {
        (False, True): "They do not look so",
        (True, False): "They look so",
    }.get((independent < _RARE, nested < _RARE), "The tables do not settle it")
    return (
        f"{looks}: in the test from N = 50, {independent:.0%} of made-up studies with independent "
        f"samples fit worse than his tables do, and {nested:.0%} of those with nested ones."
    )
