"""The audit's answers in a few sentences. Their verdicts, like their figures, are computed."""

import numpy as np

from baskin77.errors import listed
from baskin77.findings.columns import Answer
from baskin77.findings.comparisons import HIGHER_IS_BETTER, Verdict
from baskin77.findings.defects import Support
from baskin77.findings.gather import Findings
from baskin77.findings.replication import LEAST_HELD_OUT
from baskin77.findings.ridge import EVERY_RIVAL, RidgeVerdict
from baskin77.inference.implied import MOST_SUSPECTS
from baskin77.reporting.labels import as_printed
from baskin77.study.design import SIZES

MEASURES = {"i1": "weight validity", "i2": "error validity", "mse": "error in the weights"}


def summary(found: Findings) -> dict[str, str]:
    """Each answer, with the sentences that support it."""
    parts = [reproduction, defects]
    parts += [] if found.reproduces == Answer.NO else [ridge, causes]
    return dict(part(found) for part in parts)


def reproduction(found: Findings) -> tuple[str, str]:
    rest, unseen = (test for test in found.replication if test.sizes == "either")
    count = len(found.suspects)
    headline = {
        Answer.YES: "The tables reproduce"
        + (f", but for {_some(count, 'slip')}." if count else "."),
        Answer.NO: "The tables do not reproduce, so nothing more is inferred from them.",
        Answer.CANNOT_TELL: "We cannot tell whether the tables reproduce.",
    }[found.reproduces]
    text = (
        f"Each {'other ' * bool(count)}cell was predicted from all the rest, and {rest.inside:.0%} "
        "lie within their 95% intervals. Predicted from the N = 50 tables alone, so do "
        f"{unseen.inside:.0%} of those for N = 25 and 100. On these two tests, "
        f"{rest.share_worse:.0%} and {unseen.share_worse:.0%} of made-up runs of his program "
        "fit worse."
    )
    if count > MOST_SUSPECTS:
        text += f" Over {MOST_SUSPECTS} cells are far out, too many to be slips."
    if found.reproduces == Answer.CANNOT_TELL and found.replays["held_out"] < LEAST_HELD_OUT:
        text += " The bank of made-up studies is too small to decide; raise --replays."
    return headline, text


def defects(found: Findings) -> tuple[str, str]:
    named = {s: [row.name for row in found.defects if row.tables == s] for s in Support}
    tested, against = sum(map(len, named.values())), named[Support.DISFAVOURED]
    text = [f"They speak against {listed(against)}."] if against else []
    if unknown := named[Support.CANNOT_TELL]:
        text.append(f"They cannot tell for {listed(unknown)}.")
    ran = f"The tables show that {len(named[Support.FAVOURED])} of the {tested} defects"
    return f"{ran} that we can switch off really ran.", " ".join(text)


def ridge(found: Findings) -> tuple[str, str]:
    """The headline has only what holds under every reading and summary."""
    rows = [row for row in found.ridge_verdicts if row.rival == EVERY_RIVAL]
    settled, open_sizes = [], []
    for n in SIZES:
        by = {v: [MEASURES[r.metric] for r in rows if (r.n, r.verdict) == (n, v)] for v in Verdict}
        words = {Verdict.YES: "is still best", Verdict.NO: "is no longer best"}
        said = [f"{words[v]} in {listed(by[v])} at N = {n}" for v in words if by[v]]
        settled += said
        open_sizes += [] if said else [n]
    sentences = [f"With the defects corrected, ridge {listed(settled)}."] if settled else []
    if open_sizes:
        start = "At" if settled else "With the defects corrected, at"
        whose = "its" if settled else "ridge's"
        sentences.append(f"{start} N = {listed(open_sizes)} {whose} lead is not established.")
    text = (
        what_depends(found)
        + f" His rule for dropping predictors has {len(found.readings)} fair readings."
    )
    text += " Take ridge's mean lead, over the populations, on its closest rival."
    text += "".join(f" In {MEASURES[m]} it {_by_mean(found, m)}." for m in HIGHER_IS_BETTER)
    return " ".join(sentences), text.lstrip() + _other_summaries(rows)


def what_depends(found: Findings) -> str:
    """Why no verdict is reached where none is, measure by measure."""
    sentences = []
    for n in SIZES:
        rows = [r for r in found.ridge_verdicts if (r.n, r.rival) == (n, EVERY_RIVAL)]
        varies = [MEASURES[r.metric] for r in rows if r.verdict == Verdict.DEPENDS]
        # If it trails under some reading and the verdict is undecided, it leads under none.
        never = [MEASURES[r.metric] for r in rows if r.verdict == Verdict.UNDECIDED and r.behind]
        which = f" in {listed(varies)}" if 0 < len(varies) < len(rows) else ""
        clauses = [f"the answer{which} depends on the reading or summary"] * bool(varies)
        clauses += [f"in {listed(never)} no reading or summary shows it ahead"] if never else []
        sentences += [f"At N = {n} {'; '.join(clauses)}."] * bool(clauses)
    return " ".join(sentences)


def _by_mean(found: Findings, metric: str) -> str:
    """Where ridge leads and trails by the plain mean."""
    rows = [r for r in found.ridge_verdicts if (r.metric, r.rival) == (metric, EVERY_RIVAL)]
    clauses = []
    for verb, column in (("leads", "ahead_by_mean"), ("trails", "behind_by_mean")):
        sizes: dict[str, list[int]] = {}
        for row in rows:
            if names := getattr(row, column).split():
                sizes.setdefault(_under(found, set(names)), []).append(row.n)
        places = [f"at N = {listed(ns)} {under}" for under, ns in sizes.items()]
        clauses += [f"{verb} {', and '.join(places)}"] if places else []
    return "; it ".join(clauses) or "neither clearly leads nor trails"


def _other_summaries(rows: list[RidgeVerdict]) -> str:
    doubtful = sorted(
        {r.n for r in rows if (r.ahead, r.behind) != (r.ahead_by_mean, r.behind_by_mean)}
    )
    text = " Other summaries, such as the median, do not confirm all of that at N = {}."
    return text.format(listed(doubtful)) if doubtful else ""


def _under(found: Findings, chosen: set[str]) -> str:
    every = {row.reading for row in found.readings}
    passing = {row.reading for row in found.readings if row.passes}
    if chosen == every:
        return "under every reading"
    if chosen in (passing, every - passing):
        verb = "match" if chosen == passing else "fail"
        return f"under the {len(chosen)} that {verb} his worked example"
    return f"under {len(chosen)} of the readings"


def causes(found: Findings) -> tuple[str, str]:
    n = SIZES[-1]
    shrinking, dropping = (
        [row for row in found.ridge_steps if row.step == step and row.metric == "i1"]
        for step in ("shrinking", "dropping")
    )
    helps = [row.n for row in shrinking if row.low > 0 and row.n in SIZES]
    hurts = [size for size in SIZES if all(row.high < 0 for row in dropping if row.n == size)]
    said = [f"shrinking the weights helps at N = {listed(helps)}"] if helps else []
    said += [f"his rule for dropping predictors hurts at N = {listed(hurts)}"] if hurts else []
    effects = "; ".join(said) or "the effects of the two steps are unsettled"
    headline = f"In mean weight validity, {effects}."
    costs = [-row.gain for row in dropping if row.n == n]
    (gain,) = (row.gain for row in shrinking if row.n == n)
    text = (
        f"At N = {n} shrinking adds {as_printed(gain, 3)} to least squares, and dropping costs "
        f"{as_printed(min(costs), 3)} to {as_printed(max(costs), 3)}, by reading."
    )
    readings = {row.reading for row in found.readings}
    leads = {
        factor: [
            (row.lead, row.low)
            for row in found.suppressors
            if (row.factor, row.metric, row.n) == (factor, "i1", n) and row.method in readings
        ]
        for factor in (0, 1)
    }
    without, usual = np.array(leads[0]), np.array(leads[1])
    if (without[:, 1] > np.maximum(usual[:, 0], 0)).all():
        text += (
            " In made-up populations like his but with no suppressors (predictors whose true "
            f"weights are negative), ridge leads at N = {n} under every reading, and by more "
            "than in his. So "
            "the cost is a fact about his rule in his design, not about ridge regression at large."
        )
    return headline, text


def _some(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"
