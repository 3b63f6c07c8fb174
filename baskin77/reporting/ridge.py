"""The findings on ridge, in sentences and tables. A sentence appears only where it is true."""

from collections.abc import Iterator
from typing import Any

from baskin77.errors import listed
from baskin77.findings.comparisons import Verdict
from baskin77.findings.gather import Findings
from baskin77.findings.modern import HIS_WEIGHTS
from baskin77.findings.ridge import EVERY_RIVAL
from baskin77.inference.variants import HALF_ZERO
from baskin77.reporting.grids import Grid
from baskin77.reporting.labels import (
    LABELS,
    MEASURES,
    VALIDITIES,
    as_printed,
    at_sizes,
    signed,
    span,
)
from baskin77.reporting.rows import grouped, rows
from baskin77.study.design import SIZES

_LEAD = "Above zero, ridge is better."
_STANDINGS = {Verdict.YES: "best", Verdict.NO: "beaten"}
_FITS = {
    "ridge as programmed": "Ridge as he ran it",
    "raw trace": "Ridge, his milder dropping left in",
    "no dropping": "Ridge, nothing dropped",
    "sign rule only": "Ridge, dropping by sign alone",
    "any/least-squares": "Ridge corrected, any/least-squares",
    "all/ridge": "Ridge corrected, all/ridge",
    "full": "Full least squares",
}


def answers(found: Findings) -> list[tuple[str, str]]:
    """Each is a headline and the sentences that support it."""
    return [standing(found), kindest(found), causes(found), extension(found)]


def standing(found: Findings) -> tuple[str, str]:
    """The headline has only what holds under every reading."""
    leads = rows(found.ridge_leads, rival=EVERY_RIVAL)
    clauses = [
        f"{word} {where}"
        for verdict, word in _STANDINGS.items()
        if (where := _where(rows(leads, verdict=verdict)))
    ]
    headline = (
        f"Corrected, ridge is on average {', but '.join(clauses) or 'neither best nor beaten'}."
    )
    sentences = []
    if any(row.verdict not in _STANDINGS for row in leads):
        sentences.append("Elsewhere the answer depends on how his rule is read, or is too close.")
    large = grouped(rows(found.ridge_populations, metric=VALIDITIES, n=SIZES[-1]), "population")
    places = {
        word: [name for name, own in large.items() if all(row.verdict == verdict for row in own)]
        for verdict, word in _STANDINGS.items()
    }
    if said := [f"{word} in {listed(names)}" for word, names in places.items() if names]:
        sentences.append(
            f"At N = {SIZES[-1]}, in both validities, by population, it is {', and '.join(said)}."
        )
    if all(row.readings_high < 0 for row in rows(found.ridge_signal, scope="")):
        sentences.append(
            "The stronger the predictors and the larger N, the smaller its lead tends to be."
        )
    return headline, " ".join(sentences)


def causes(found: Findings) -> tuple[str, str]:
    steps = rows(found.ridge_steps, metric=VALIDITIES)
    helps = [n for n in SIZES if all(row.low > 0 for row in rows(steps, step="shrinking", n=n))]
    hurts = [n for n in SIZES if all(row.high < 0 for row in rows(steps, step="dropping", n=n))]
    clauses = [f"shrinking the weights helps {at_sizes(helps)}"] if helps else []
    if hurts:
        clauses.append(f"his rule for dropping predictors hurts {at_sizes(hurts)}")
    return f"In both validities, {'; '.join(clauses) or 'neither step has a clear effect'}.", ""


def kindest(found: Findings) -> tuple[str, str]:
    where = _where(rows(found.baselines, method="raw trace", verdict=Verdict.YES))
    outcome = f"best {where}" if where else "nowhere clearly best"
    return (
        f"Kindest to him: mend its shrinking but keep his program's own way of dropping "
        f"predictors, and ridge is {outcome}."
    ), ""


def extension(found: Findings) -> tuple[str, str]:
    own = rows(found.modern, method="ridge_gcv", metric=VALIDITIES)
    where = _where(rows(own, weights=HIS_WEIGHTS, best=Verdict.YES))
    if not where:
        return "Our extension: ordinary ridge is nowhere clearly the best method.", ""
    headline = (
        f"Our extension: on average, ordinary ridge, which selects nothing, beats his methods and "
        f"the lasso {where}."
    )
    sparse = rows(own, weights=HALF_ZERO)
    his_lead = sum(row.lead for row in rows(own, weights=HIS_WEIGHTS))
    if sum(row.lead for row in sparse) < his_lead / 2:
        return headline, "With half of the true weights set to zero, most of that lead goes."
    return headline, "With half of the true weights set to zero, most of that lead stays."


def ran_as_least_squares(found: Findings) -> bool:
    """Whether, in weight validity, his ridge parts from it by under half of what shrinking does."""
    as_run, shrunk = (
        max(abs(row.gain) for row in rows(found.ridge_steps, step=step, metric="i1"))
        for step in ("as programmed", "shrinking")
    )
    return bool(as_run < shrunk / 2)


def _where(some: list[Any]) -> str:
    """The sizes and measures of some rows, in words."""
    sizes: dict[str, list[int]] = {}
    for n in SIZES:
        if measures := [MEASURES[row.metric] for row in rows(some, n=n)]:
            every = len(measures) == len(MEASURES)
            words = "on all three measures" if every else f"in {listed(measures)}"
            sizes.setdefault(words, []).append(n)
    return " and ".join(f"{at_sizes(ns)} {words}" for words, ns in sizes.items())


def grids(found: Findings) -> Iterator[Grid]:
    yield _leads(found)
    for metric in MEASURES:
        yield _by_reading(found, metric)
    yield _by_population(found)
    yield _by_fit(found)
    for weights in (HIS_WEIGHTS, HALF_ZERO):
        yield _modern(found, weights)


def _with_interval(row: Any) -> str:
    return f"{signed(row.lead)} ({signed(row.low)}, {signed(row.high)})"


def _heading(*names: str) -> list[str]:
    return [*names, *(f"N = {n}" for n in SIZES)]


def _leads(found: Findings) -> Grid:
    lines = [["Measure", "N", "His tables", "Corrected, by reading", "Ridge leads"]]
    for row in rows(found.ridge_leads, rival=EVERY_RIVAL):
        corrected = span(row.readings_low, row.readings_high, signed)
        measure = MEASURES[row.metric].capitalize()
        lines.append([measure, str(row.n), signed(row.printed), corrected, row.verdict])
    return Grid("Ridge's mean lead over its closest rival", lines, [_LEAD])


def _by_reading(found: Findings, metric: str) -> Grid:
    lines = [[*_heading("Reading"), "His example"]]
    for reading in found.readings:
        own = rows(
            found.ridge_readings,
            threshold_at=reading.threshold_at,
            k_weights=reading.k_weights,
            forward_df="n-p-1",
            metric=metric,
        )
        example = "matches" if reading.passes else "differs"
        lines.append([reading.reading, *map(_with_interval, own), example])
    note = (
        "A reading says at which k a weight under .05 drops a predictor, and from which weights "
        "the final k is estimated. The first is his program's."
    )
    return Grid(f"Ridge's lead in {MEASURES[metric]}, with its 95% interval", lines, [note])


def _by_population(found: Findings) -> Grid:
    lines = [_heading("Population", "ρ²")]
    for population in found.populations:
        own = rows(found.ridge_populations, population=population.population, metric="i2")
        texts = [
            f"{span(r.readings_low, r.readings_high, signed)}, {_STANDINGS.get(r.verdict, 'open')}"
            for r in own
        ]
        lines.append([population.population, as_printed(population.rho2, 2), *texts])
    title = "Ridge's lead in error validity over the best other method in each population"
    return Grid(title, lines, [f"{_LEAD} The range is over the readings."])


def _by_fit(found: Findings) -> Grid:
    lines = [_heading("Fit", "Kept")]
    for fit, name in _FITS.items():
        own = rows(found.baselines, method=fit, metric="i2")
        lines.append([name, f"{own[0].predictors:.0f}", *map(_with_interval, own)])
    title = "Lead in error validity over the closest of forward and the Bayesian methods"
    return Grid(title, lines, [f"Kept: the mean number of predictors at N = {SIZES[0]}, of 10."])


def _modern(found: Findings, weights: str) -> Grid:
    lines = [_heading("Method")]
    table = rows(found.modern, weights=weights, metric="i1")
    for method, own in grouped(table, "method").items():
        lines.append([LABELS[method], *map(_with_interval, own)])
    where = "in his populations" if weights == HIS_WEIGHTS else "with half of the true weights zero"
    return Grid(f"Our extension: lead in weight validity over the best of his four, {where}", lines)
