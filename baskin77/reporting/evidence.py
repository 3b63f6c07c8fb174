"""`audit NAME`: all the evidence on one claim, defect or cell."""

import textwrap
from collections.abc import Iterator, Sequence

from baskin77.findings.cells import Cell
from baskin77.findings.claim_numbers import ClaimPart
from baskin77.findings.columns import Answer
from baskin77.findings.defects import Defect, Support
from baskin77.findings.gather import Findings
from baskin77.findings.labels import Judgement
from baskin77.inference.slips import POSSIBLE
from baskin77.reporting import claims, ridge, summary
from baskin77.reporting.grids import Grid, wrapped, written
from baskin77.reporting.labels import (
    IDENTITIES,
    LABELS,
    as_printed,
    cell_name,
    in_text,
    signed,
    sound_decimals,
    span,
)
from baskin77.reporting.rows import rows
from baskin77.study.design import DECIMALS
from baskin77.study.pages import TABLES


def about(found: Findings, name: str) -> str:
    if name in OVERVIEWS:
        parts = OVERVIEWS[name](found)
    elif claim := rows(found.claims, claim=name):
        parts = _claim(found, claim[0])
    elif defect := rows(found.defects, name=name):
        parts = _defect(found, defect[0])
    else:
        parts = _cell(found, next(cell for cell in found.cells if cell_name(cell) == name))
    return "".join(parts)


def _table(title: str, heading: list[str], lines: Sequence[Sequence[str]]) -> str:
    return "\n" + written([Grid(title, [heading, *lines])], "text") if lines else ""


def _ridge(found: Findings) -> Iterator[str]:
    if found.reproduces == Answer.NO:
        yield wrapped(summary.reproduction(found)[0])
        return
    for headline, support in ridge.answers(found):
        yield wrapped(headline) + wrapped(support, indent=2)
    yield "\n" + written(ridge.grids(found), "text")


def _slips(found: Findings) -> Iterator[str]:
    yield wrapped(" ".join(summary.reproduction(found)))
    lines = [
        [
            cell_name(cell),
            as_printed(cell.printed, DECIMALS[cell.metric]),
            as_printed(cell.implied, sound_decimals(cell.implied_se, most=DECIMALS[cell.metric])),
            "probable" if cell.suspect else "only possible",
        ]
        for cell in found.cells
        if cell.slip_probability >= POSSIBLE
    ]
    heading = ["Table:population:method", "Printed", "Implied", "Slip"]
    yield _table("Cells that do not fit the others", heading, lines)


def _index(found: Findings) -> Iterator[str]:
    for label, meaning in claims.MEANINGS.items():
        yield f"{label:20}{meaning}\n"
    yield "A * marks a borderline label, which another seed or a last digit could change.\n"
    for topic in dict.fromkeys(row.topic for row in found.claims):
        yield f"\n{topic}\n"
        for row in rows(found.claims, topic=topic):
            marked = f"{row.label}*" if row.borderline else row.label
            start = textwrap.shorten(row.text, 53, placeholder=" ...")
            yield f"  {row.claim:24}{marked:21}{start}\n"
    yield "\nDefects\n"
    for defect in found.defects:
        yield f"  {defect.name:24}{defect.kind:28}{defect.tables}".rstrip() + "\n"


def _claim(found: Findings, row: Judgement) -> Iterator[str]:
    yield wrapped(f"{row.claim}: {row.text}")
    tables = f"; Tables {row.tables}" if row.tables else ""
    yield wrapped(f"{row.where} (pages {row.page}){tables}")
    yield "\n" + wrapped(f"{claims.label(row).capitalize()}. {claims.MEANINGS[row.label]}")
    for heading, text in claims.facts(found, row):
        yield wrapped(f"{heading}: {text}.", indent=2)
    names = ("He stated", "His tables give", "His program gives", "Corrected", "  95% interval")
    for figure in rows(found.claim_figures, claim=row.claim):
        yield f"\n{claims.FIGURES[figure.figure]}\n"
        for name, text in zip(names, claims.four_figures(figure), strict=True):
            yield f"  {name:20}{text}\n"
    readings = [
        [f"{r.average or r.figure}, {r.base}", f"{r.value:,.1f}%", "yes" if r.matches else "no"]
        for r in rows(found.claim_readings, claim=row.claim)
    ]
    yield _table("Ways to work it out from his tables", ["", "", "His figure"], readings)
    yield _table(
        "Mean differences; above zero is his way. (A percentage is judged by his mean of ratios.)",
        ["", "His tables", "Corrected", "His way"],
        [_part(part) for part in rows(found.claim_parts, claim=row.claim)],
    )


def _part(part: ClaimPart) -> list[str]:
    decimals = sound_decimals((part.high - part.low) / 4)
    corrected = span(part.readings_low, part.readings_high, lambda end: signed(end, decimals))
    side = "above" if part.higher else "below"
    name = (
        f"{part.metric}: {in_text(part.method)} {side} {in_text(part.rival)}, {part.scope or 'all'}"
    )
    return [name, signed(part.printed, 3), corrected, part.verdict]


def _defect(found: Findings, row: Defect) -> Iterator[str]:
    yield f"{row.name}: {row.kind} (pages {row.page}; {row.statements})\n\n"
    yield wrapped(f"As programmed: {row.as_programmed}")
    yield wrapped(f"In the engine: {row.in_the_engine}")
    if row.tables:
        verdict = {
            Support.FAVOURED: "show that it ran",
            Support.DISFAVOURED: "say that it did not run",
            Support.CANNOT_TELL: "cannot tell whether it ran",
        }[Support(row.tables)]
        distances = summary.weighing(row.z_ours, row.z_other, "the program without it")
        yield "\n" + wrapped(f"The tables {verdict}. {distances}")
    effects = [
        [
            f"{LABELS[e.metric]}, {in_text(e.method)}, N = {e.n}",
            as_printed(e.programmed, 2),
            signed(e.change, sound_decimals(e.mcse)),
        ]
        for e in sorted(rows(found.effects, off=row.name), key=lambda e: (e.metric, e.method))
    ]
    yield _table(
        "Means over populations like his", ["", "As programmed", "Change if mended"], effects
    )
    blamed = [[claim.claim, claim.label] for claim in rows(found.claims, defect=row.name)]
    yield _table("Claims that it changes", ["", "Label"], blamed)


def _cell(found: Findings, row: Cell) -> Iterator[str]:
    (fixed,) = (cell for cell in found.corrected if cell[:5] == row[:5])

    def shown(value: float, error: float) -> str:
        return as_printed(value, sound_decimals(error, most=DECIMALS[row.metric] + 1))

    def line(name: str, value: float, error: float) -> list[str]:
        return [name, shown(value, error), shown(error, error / 3)]

    yield f"Table {row.table} (page {TABLES[row.table]}): {LABELS[row.metric]}, N = {row.n}\n"
    readings = span(fixed.readings_low, fixed.readings_high, lambda end: shown(end, fixed.se))
    lines = [
        ["As transcribed", as_printed(row.printed, DECIMALS[row.metric]), ""],
        line("Implied by the other cells", row.implied, row.implied_se),
        line("From N = 50 alone", row.expected, row.expected_se),
        ["His program, in the long run", shown(fixed.programmed, fixed.se), ""],
        line("Corrected", fixed.corrected, fixed.se),
        ["  over the readings", readings, ""],
    ]
    title = f"{LABELS[row.method]}, population {row.population}"
    yield _table(title, ["", "Value", "Standard error"], lines)
    yield "\n" + wrapped(_as_slip(row))
    for broken in found.identities:
        if broken[:5] == row[:5]:
            for rule in broken.rules.split(", "):
                yield wrapped(f"It is part of a broken rule: {IDENTITIES[rule]}")


def _as_slip(row: Cell) -> str:
    if row.suspect:
        return "It is a probable slip, the typist's or the scan's, and is set aside."
    if row.slip_probability >= POSSIBLE:
        return "It is only possibly a slip, and is kept."
    if row.slip_probability >= 0:
        return "It is unlikely to be a slip."
    return "The tables do not reproduce, so we cannot say whether it is a slip."


OVERVIEWS = {"ridge": _ridge, "slips": _slips, "claims": _index}
