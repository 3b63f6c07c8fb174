"""One label for each claim, from his tables, his program, and the corrected study."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, NamedTuple

import numpy as np

from baskin77.arrays import Matrix
from baskin77.findings import columns as c
from baskin77.findings import in_print
from baskin77.findings.claims import AS_WORDED, OTHER_BASE, RATIO, STATED, UNSTATED, Claim
from baskin77.findings.columns import Answer
from baskin77.findings.comparisons import (
    Corrected,
    Sides,
    Verdict,
    above_zero,
    all_of,
    verdict,
    within,
)
from baskin77.inference.long_run import Estimate
from baskin77.study.pages import SECTIONS

# A percentage is the same size as his within this factor, or within this many points.
SAME_FACTOR, SAME_POINTS = 1.5, 1.0
_PERCENT_SCALE = 50
BLAME = 0.5  # a defect is named if removing it alone makes this share of the correction


class Label(StrEnum):
    HOLDS = "holds"
    DIFFERENT_SIZE = "different size"
    DEPENDS = "depends on reading"
    REVERSED = "reversed"
    ARTEFACT = "artefact"
    MISREPORTED = "misreported"
    UNDECIDED = "undecided"


Name = Annotated[str, "The claim's name"]


class Judgement(NamedTuple):
    """A claim, in our paraphrase, with its label. The claims overlap, so counts are no score."""

    claim: Name
    topic: Annotated[str, "Which of his five conclusions it belongs to"]
    main: Annotated[bool, "Whether it is that conclusion itself"]
    where: Annotated[str, "The sections that make it"]
    page: Annotated[str, "Their pages"]
    tables: Annotated[str, "The tables that bear on it"]
    text: Annotated[str, "Our paraphrase (model-labelled)"]
    kind: Annotated[str, "What it asserts; docs/audit.md lists the kinds"]
    asserted: Annotated[bool, "False for a failed expectation that he reports, or a mere aim"]
    follows: Annotated[Answer, "Whether his own tables give it"]
    misworded: Annotated[bool, "Whether they give his percentage only on another base"]
    direction: Annotated[Verdict, "Corrected, whether it goes his way under every reading"]
    by_mean: Annotated[Verdict, "The same by the first summary alone, which its figure shows"]
    size: Annotated[str, "Likewise, whether a stated percentage keeps its size"]
    defect: Annotated[str, "The defect behind most of the change, if the claim does not hold"]
    label: Annotated[Label, "docs/audit.md gives the rule"]


class ClaimFigure(NamedTuple):
    """A claim's figure four ways. It is a percentage unless it is a correlation."""

    claim: Name
    figure: Annotated[str, "What it is; above 0 is his way, except for a mean gap or an extreme"]
    stated: Annotated[float, "What he stated, if he gave a number"]
    printed: Annotated[float, "What his tables give, with the suspects read"]
    programmed: Annotated[float, "What his program gives in the long run"]
    corrected: Annotated[float, "Corrected, reading his text as his program does"]
    readings_low: c.ReadingsLow
    readings_high: c.ReadingsHigh
    low: Annotated[float, "The lowest end of any reading's 95% interval"]
    high: Annotated[float, "The highest end"]


class ClaimPart(NamedTuple):
    """One comparison of averages that a claim makes."""

    claim: Name
    method: c.Method
    rival: c.Method
    metric: c.Metric
    scope: Annotated[str, "A size, a level of intercorrelation, or both; empty for all"]
    higher: Annotated[bool, "Whether he says that the method scores higher than the rival"]
    verdict: Annotated[Verdict, "Corrected, whether it does so under every reading and summary"]
    by_mean: Annotated[Verdict, "The same by the mean over the populations alone"]


@dataclass(frozen=True)
class Evidence:
    """Tables are by population, size and cell."""

    transcribed: Matrix
    amended: Matrix
    corrected: Corrected
    without: dict[str, Matrix]  # his program's long-run tables with one defect off

    def programmed(self, method: str, metric: str, term: str) -> Matrix:
        return within(self.corrected.scores(f"{method} as programmed", metric)[0], term)


def label(
    misreported: bool, direction: Verdict, whole: Verdict, aliased: bool, blamed: bool
) -> Label:
    """`whole` judges direction and size together. `blamed`: one defect made his effect."""
    if whole == Verdict.NO and (aliased or (blamed and not misreported)):
        return Label.ARTEFACT
    if misreported:
        return Label.MISREPORTED
    if whole == Verdict.NO:
        return Label.REVERSED if direction == Verdict.NO else Label.DIFFERENT_SIZE
    if Verdict.DEPENDS in (direction, whole):
        return Label.DEPENDS
    return Label.HOLDS if whole == Verdict.YES else Label.UNDECIDED


def judge(claim: Claim, evidence: Evidence) -> tuple[Judgement, list[ClaimFigure]]:
    estimate = _corrected(claim, evidence.corrected)
    sides = _direction(claim, evidence.corrected, estimate)
    size = [_same_size(claim, estimate)] if claim.kind in STATED else []
    follows = _follows(claim, evidence)
    other_ways = (_follows(claim, evidence, base) for base in (OTHER_BASE, RATIO))
    misworded = bool(size) and follows == Answer.NO and Answer.YES in other_ways
    # If his sentence can be read in other ways, the label must be fair to those too.
    twins = claim.other_readings()
    others = [_direction(twin, evidence.corrected, estimate) for twin in twins]
    whole = verdict(all_of([sides, *size]), *others)
    answers = {follows, *(_follows(twin, evidence) for twin in twins)}
    misreported = claim.asserted and answers == {Answer.NO}
    if follows == Answer.NO and Answer.YES in answers and whole == Verdict.UNDECIDED:
        whole = Verdict.DEPENDS  # in his own tables, if not in the corrected study
    defect, blamed = ("", False) if whole == Verdict.YES else _culprit(claim, evidence, estimate)
    if aliased := all(pair.aliased for pair in claim.pairs):
        defect = "bayes2-alias"
    found = label(misreported, verdict(sides), whole, aliased, blamed)
    verdicts = verdict(sides), verdict(sides[..., 0]), verdict(*size) if size else ""
    row = judgement(claim, follows, misworded, *verdicts, defect, found)
    return row, list(_figures(claim, evidence, estimate))


def judgement(claim: Claim, *findings: object) -> Judgement:
    pages = ", ".join(SECTIONS[section] for section in claim.where.split("; "))
    place = claim.id, claim.topic, claim.main, claim.where, pages, " ".join(claim.tables)
    return Judgement._make([*place, claim.text, claim.kind, claim.asserted, *findings])


def parts(claim: Claim, study: Corrected) -> Iterator[tuple[ClaimPart, Sides]]:
    for term in claim.scope if claim.kind in ("average", "percent") else ():
        for method, rival, metric, sign in claim.pairs:
            sides = sign * study.above(method, rival, metric, term)
            verdicts = verdict(sides), verdict(sides[..., 0])
            yield ClaimPart(claim.id, method, rival, metric, term, sign > 0, *verdicts), sides


def _follows(claim: Claim, evidence: Evidence, base: str = AS_WORDED) -> Answer:
    """He may have worked from the tables with or without their slips."""
    answers = [in_print.follows(claim, t, base) for t in (evidence.transcribed, evidence.amended)]
    return Answer.YES if Answer.YES in answers else answers[-1]


def _corrected(claim: Claim, study: Corrected) -> Estimate:
    """A percentage of a small number has a long tail, so the interval is on a gentler scale."""
    scaled = Estimate.of(np.arcsinh(claim.figures(study.values) / _PERCENT_SCALE))
    limits = 0 if claim.by_construction else -np.inf, 1 if claim.kind == "agree" else np.inf
    return Estimate._make(np.clip(_PERCENT_SCALE * np.sinh(part), *limits) for part in scaled)


def _direction(claim: Claim, study: Corrected, figures: Estimate) -> Sides:
    if claim.by_construction:
        return np.ones((1, 1, 1), int)
    if compared := [sides for _, sides in parts(claim, study)]:
        return all_of(compared)
    if claim.kind in STATED:  # an extreme must have his sign; 0% has none
        signs = np.sign(np.atleast_1d(claim.stated))
        ends = np.sort([figures.low * signs, figures.high * signs], axis=0) + (signs == 0)
        return above_zero(*ends.min(axis=-1, keepdims=True))
    if claim.id not in study.judged:  # each reading of a sentence asks again
        margins = claim.margins(study.values)
        # Every margin must be above 0, but one below refutes it, so that needs Bonferroni's bound.
        against = Estimate.of(margins, 1 - 0.05 / margins.shape[-1]).high.min(axis=-1)
        study.judged[claim.id] = above_zero(Estimate.of(margins).low.min(axis=-1), against)
    return study.judged[claim.id]


def _same_size(claim: Claim, figures: Estimate) -> Sides:
    stated = np.array([claim.within] if claim.within else np.atleast_1d(claim.stated)[:, None])
    near = [stated / SAME_FACTOR, stated * SAME_FACTOR, stated - SAME_POINTS, stated + SAME_POINTS]
    least, most = np.min(near, axis=(0, 2)), np.max(near, axis=(0, 2))
    inside = np.minimum(figures.low - least, most - figures.high)
    overlap = np.minimum(figures.high - least, most - figures.low)
    return above_zero(inside.min(axis=-1, keepdims=True), overlap.min(axis=-1, keepdims=True))


def _culprit(claim: Claim, evidence: Evidence, corrected: Estimate) -> tuple[str, bool]:
    """The defect behind most of the change; and whether it made the effect that he saw."""
    before = claim.figures(evidence.programmed)
    changes = corrected.value - before
    at = int(np.argmax(abs(changes[0, 0])))
    shares = {
        name: (claim.figures(in_print.as_study(tables)) - before)[at]
        / (changes[0, 0, at] or np.nan)
        for name, tables in evidence.without.items()
    }
    name = max(shares, key=shares.__getitem__)
    material = abs(changes[0, 0, at]) > max(SAME_POINTS, abs(before[at]) * (1 - 1 / SAME_FACTOR))
    if not (material and shares[name] >= BLAME):
        return "", False
    his_way = np.sign(np.atleast_1d(claim.stated)[at]) if claim.kind in STATED else 1
    made = his_way * before[at] > 0 and (his_way * changes[..., at] < 0).all()
    return name, bool(made) and claim.kind != "close"


def _figures(claim: Claim, evidence: Evidence, corrected: Estimate) -> Iterator[ClaimFigure]:
    names = list(STATED.get(claim.kind) or [UNSTATED[claim.kind]])
    columns = (
        np.atleast_1d(claim.stated if claim.kind in STATED else np.nan),
        claim.figures(in_print.as_study(evidence.amended)),
        claim.figures(evidence.programmed),
        corrected.value[0, 0],
        corrected.value.min(axis=(0, 1)),
        corrected.value.max(axis=(0, 1)),
        corrected.low.min(axis=(0, 1)),
        corrected.high.max(axis=(0, 1)),
    )
    for name, numbers in zip(names, np.transpose(columns).tolist(), strict=True):
        yield ClaimFigure(claim.id, name, *numbers)
