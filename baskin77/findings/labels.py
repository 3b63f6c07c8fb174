"""One label for each claim, from his tables, his program, and the corrected study."""

import functools
import statistics
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Any, NamedTuple

import numpy as np

from baskin77.arrays import Matrix
from baskin77.findings import columns as c
from baskin77.findings import in_print
from baskin77.findings.claims import AS_WORDED, OTHER_BASE, RATIO, STATED, Claim
from baskin77.findings.columns import Answer
from baskin77.findings.comparisons import BY_SIDE, Sides, Verdict, sides, verdict
from baskin77.inference.long_run import Estimate, Scores

# A percentage is the same size as his within this factor, or within this many points.
SAME_FACTOR, SAME_POINTS = 1.5, 1.0
BLAME = 0.5  # a defect is named if mending it alone makes this share of the change from his tables
NEGLIGIBLE = 2.0  # percent
# A label is borderline if it changes when every threshold leans by this much, either way.
LEAN_POINTS, LEAN_BLAME = 0.1, 0.05
LEAN_MEANS, LEAN_OTHERS = 0.75, 1.5  # standard errors; ratios and extremes vary more by seed
TOO_SMALL, TOO_VAGUE = "too small to matter", "too poorly known"
_PERCENT_SCALE = 50


class Label(StrEnum):
    HOLDS = "holds"
    DIFFERENT_SIZE = "different size"
    DEPENDS = "depends on reading"
    UNDECIDED = "undecided"
    REVERSED = "reversed"
    ARTEFACT = "artefact"
    MISREPORTED = "misreported"
    REFUTED = "refuted"
    NOT_ASSERTED = "not asserted"


class Judgement(NamedTuple):
    """A claim, in our paraphrase, with its label. The claims overlap, so counts are no score."""

    claim: c.Claim
    topic: Annotated[str, "Which of his five conclusions it belongs to"]
    main: Annotated[bool, "Whether it is that conclusion itself"]
    where: Annotated[str, "The sections that make it"]
    page: Annotated[str, "Their pages"]
    tables: Annotated[str, "The tables that bear on it"]
    text: Annotated[str, "Our paraphrase (model-labelled)"]
    kind: Annotated[str, "The form of the claim: a comparison, a percentage, a trend or theory"]
    asserted: Annotated[bool, "False for an aim, a failed expectation, or a too strict reading"]
    follows: Annotated[Answer, "Whether his own tables give it"]
    direction: Annotated[Verdict, "Corrected, whether it goes his way"]
    kindest: Annotated[Verdict, "The same under the reading kindest to him"]
    harshest: Annotated[Verdict, "The same under the harshest reading"]
    label: Annotated[Label, "Our verdict"]
    borderline: Annotated[bool, "Whether another seed or a last digit could change it"] = False
    misworded: Annotated[bool, "Whether his tables give his figure only on another base"] = False
    size: Annotated[str, "Corrected, whether a stated percentage is near his"] = ""
    doubt: Annotated[str, "If undecided: too small to matter, or too poorly known"] = ""
    defect: Annotated[str, "The defect behind most of the change, if the claim does not hold"] = ""


@dataclass(frozen=True)
class Evidence:
    """Tables are by population, size and cell."""

    transcribed: Matrix
    amended: Matrix
    programmed: Scores  # in the long run
    corrected: Scores  # by alternative and reading
    without: dict[str, Matrix]  # his program's long-run tables with one defect off


class Trial:
    """The evidence on one claim. Each question takes a `lean`: 1 for him, -1 against, or 0."""

    def __init__(self, claim: Claim, evidence: Evidence) -> None:
        self.claim, self.evidence = claim, evidence
        self.lean_errors = LEAN_MEANS if claim.kind == "average" else LEAN_OTHERS

    @functools.cached_property
    def figures(self) -> Estimate:
        """By reading and figure."""
        return estimate(self.claim, self.claim.figures(self.evidence.corrected))

    @functools.cached_property
    def margins(self) -> Estimate:
        """By reading and case."""
        return estimate(self.claim, self.claim.margins(self.evidence.corrected))

    @functools.cached_property
    def printed(self) -> Matrix:
        """The margins in his tables, by case."""
        return self.claim.margins(in_print.as_scores(self.evidence.amended))

    @functools.cached_property
    def changes(self) -> Matrix:
        """What mending each defect alone does to the margins, by defect and case."""
        mended = in_print.as_scores(np.array(list(self.evidence.without.values())))
        return self.claim.margins(mended) - self.claim.margins(self.evidence.programmed)

    def label(self, lean: int = 0) -> Label:
        if not self.claim.asserted:
            return Label.NOT_ASSERTED
        if self.follows(lean) == Answer.NO:
            return Label.MISREPORTED
        direction = verdict(self.direction(lean))
        if (direction == Verdict.NO or self.vanishes(lean)) and self.defect(lean):
            return Label.ARTEFACT
        if direction == Verdict.NO:
            return Label.REVERSED
        if direction == Verdict.YES:
            return Label.DIFFERENT_SIZE if self.size(lean) == Verdict.NO else Label.HOLDS
        return Label(direction)

    def follows(self, lean: int = 0, base: str = AS_WORDED) -> Answer:
        """He may have worked from the tables with or without their slips."""
        for tables in (self.evidence.transcribed, self.evidence.amended):
            answer = in_print.follows(self.claim, tables, base, slack=lean * LEAN_POINTS)
            if answer == Answer.YES:
                break
        return answer

    def direction(self, lean: int = 0) -> Sides:
        """By reading."""
        if self.claim.by_construction:
            return np.ones(1, int)
        shift = lean * self.lean_errors * self.margins.error
        return sides(self.margins.low + shift, self.margins.high + shift).min(axis=-1)

    def size(self, lean: int = 0) -> str:
        """Whether each reading's estimate is near his percentage."""
        if self.claim.kind not in STATED:
            return ""
        room = self._room(self.figures.value, self.figures.value, lean)
        return verdict(sides(room, room))

    def vanishes(self, lean: int = 0) -> bool:
        """Whether every reading rules his percentage out, and shows none at all in its place."""
        if self.claim.kind != "percent" or self.direction(lean).max() == 1:
            return False
        return bool((self._room(self.figures.low, self.figures.high, lean) < 0).all())

    def _room(self, low: Matrix, high: Matrix, lean: int) -> Matrix:
        """By reading: how far these ranges reach into the sizes that count as his."""
        stated = np.atleast_1d(self.claim.stated)[:, None]
        ends = np.array([self.claim.within]) if self.claim.within else stated  # by figure and end
        near = np.hstack(
            [ends / SAME_FACTOR, ends * SAME_FACTOR, ends - SAME_POINTS, ends + SAME_POINTS]
        )
        room = np.minimum(high - near.min(axis=1), near.max(axis=1) - low)
        return (room + lean * self.lean_errors * self.figures.error).min(axis=-1)

    def doubt(self) -> str:
        """Why no reading decides."""
        unsettled = self.margins.low <= 0
        reach = np.maximum(-self.margins.low, self.margins.high)
        if self.claim.kind in ("average", "every"):  # from the measure's own units to percent
            bases = [pair.values(self.evidence.programmed, t)[1] for pair, t in self.claim.cases]
            reach = 100 * reach / [base.mean() for base in bases]
        small = unsettled.any() and reach[unsettled].max() < NEGLIGIBLE
        return TOO_SMALL if small else TOO_VAGUE

    def defect(self, lean: int = 0) -> str:
        """The one that made his result in most of the cases that the correction overturns."""
        change = self.margins.value[0] - self.printed
        counted = abs(change) > 2 * self.margins.error[0]
        failing = self.margins.high[0] < 0
        if failing.any():
            counted &= failing
        names = np.array(list(self.evidence.without))
        shares = self.changes[:, counted] / change[counted]
        blamed = names[shares.argmax(axis=0)][shares.max(axis=0) >= BLAME - lean * LEAN_BLAME]
        return str(statistics.mode(blamed)) if len(blamed) else ""


def estimate(claim: Claim, alternatives: Matrix) -> Estimate:
    """A percentage of a small number has a long tail, so its interval is on a gentler scale."""
    if claim.kind in ("average", "every", "sometimes", "agree"):
        return Estimate.of(alternatives)
    scaled = Estimate.of(np.arcsinh(alternatives / _PERCENT_SCALE))
    value, low, high = _PERCENT_SCALE * np.sinh([scaled.value, scaled.low, scaled.high])
    return Estimate(value, _PERCENT_SCALE * np.cosh(scaled.value) * scaled.error, low, high)


def judge(trial: Trial) -> Judgement:
    label, follows, direction = trial.label(), trial.follows(), trial.direction()
    other_bases = (trial.follows(base=base) for base in (OTHER_BASE, RATIO))
    return Judgement(
        **described(trial.claim),
        follows=follows,
        direction=verdict(direction),
        kindest=BY_SIDE[direction.max()],
        harshest=BY_SIDE[direction.min()],
        label=label,
        borderline=any(trial.label(lean) != label for lean in (-1, 1)),
        misworded=follows == Answer.NO and Answer.YES in other_bases,
        size=trial.size(),
        doubt=trial.doubt() if verdict(direction) == Verdict.UNDECIDED else "",
        defect="" if label == Label.HOLDS else trial.defect(),
    )


def described(claim: Claim) -> dict[str, Any]:
    """The columns of a judgement that come from the ledger."""
    return {
        "claim": claim.id,
        "topic": claim.topic,
        "main": claim.main,
        "where": claim.where,
        "page": claim.pages,
        "tables": " ".join(claim.tables),
        "text": claim.text,
        "kind": claim.kind,
        "asserted": claim.asserted,
    }
