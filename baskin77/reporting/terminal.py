"""The audit as the terminal shows it: one screen, or all the evidence on one thing."""

import difflib
import math
import textwrap
from collections.abc import Callable, Iterator, Sequence

import pandas as pd

from baskin77.errors import InputError
from baskin77.findings.columns import Answer
from baskin77.findings.defects import Defect, Listing, Support
from baskin77.findings.gather import Findings
from baskin77.findings.labels import Judgement
from baskin77.findings.replication import Cell
from baskin77.reporting import claims
from baskin77.reporting.labels import IDENTITIES, LABELS, as_printed, scopes
from baskin77.reporting.summary import causes, defects, reproduction, ridge, what_depends
from baskin77.study.design import DECIMALS
from baskin77.study.pages import TABLES

WIDTH = 100


def screen(found: Findings) -> str:
    lines = _wrapped(
        "Baskin (1977) compared forward, ridge and Bayesian selection of regression predictors on "
        f"simulated samples. We judge his tables by {found.replays['studies']:,} made-up studies "
        "like his."
    )
    if found.edited_cells:
        lines.append(f"Your tables differ from our transcription in {found.edited_cells:,} cells.")
    headline, text = reproduction(found)
    slips = ", ".join(cell_name(cell) for cell in found.suspects[:8])
    more = " ..." * (len(found.suspects) > 8)
    lines += ["", headline, *_wrapped(text + f" Set aside: {slips}{more}." * bool(slips), 2)]
    headline, text = defects(found)
    lines += [headline, *_wrapped(text, 2)]
    for other in found.listing:
        lines += _wrapped(_listing(other))
    if found.reproduces != Answer.NO:
        lines += [*_wrapped(ridge(found)[0]), *_wrapped(what_depends(found), 2)]
    lines += ["", "His five conclusions"]
    for row, verdict in claims.conclusions(found):
        lines += _wrapped(f"{row.text.split(' (')[0]} [{row.claim}]", 2)
        lines += _wrapped(verdict, 6)
    ask = "More: `baskin77 audit ridge`, `audit claims`, or `audit NAME` for any name above."
    return "\n".join([*lines, "", ask]) + "\n"


def cell_name(cell: Sequence[object]) -> str:
    table, population, _, method = cell[:4]
    return f"{table}:{population}:{method}"


def resolve(name: str, names: Sequence[str]) -> str:
    """The claim, defect or cell that a name stands for, in any letter case."""
    known = {each.lower(): each for each in names}
    if (typed := str(name).strip().lower().replace("_", "-")) in known:
        return known[typed]
    near = [known[each] for each in difflib.get_close_matches(typed, known)]
    raise InputError(
        f"no claim, defect or cell is named {name!r}"
        + (f"; did you mean {' or '.join(near)}?" if near else ".")
        + " A cell is TABLE:POPULATION:METHOD, such as 9c:M1:forward; `audit claims` lists the rest"
    )


def about(found: Findings, name: str) -> str:
    pages: dict[str, Callable[[], Iterator[str]]] = {
        "ridge": lambda: _ridge(found),
        "claims": lambda: _index(found),
    }
    lines = pages[name]() if name in pages else _one(found, name)
    return "\n".join(lines) + "\n"


def _one(found: Findings, name: str) -> Iterator[str]:
    for claim in (row for row in found.claims if row.claim == name):
        yield from _claim(found, claim)
    for defect in (row for row in found.defects if row.name == name):
        yield from _defect(found, defect)
    for cell in (row for row in found.cells if cell_name(row) == name):
        yield from _cell(found, cell)


def _index(found: Findings) -> Iterator[str]:
    for label, meaning in claims.MEANINGS.items():
        yield f"{label:20}{meaning}"
    for topic in dict.fromkeys(row.topic for row in found.claims):
        yield f"\n{topic}"
        for row in (row for row in found.claims if row.topic == topic):
            start = textwrap.shorten(row.text, 54, placeholder=" ...")
            yield f"  {row.claim:24}{row.label:20}{start}"
    yield "\nDefects"
    yield from (f"  {row.name:24}{row.kind:28}{row.tables}".rstrip() for row in found.defects)


def _claim(found: Findings, row: Judgement) -> Iterator[str]:
    yield from _wrapped(f"{row.claim}: {row.text}")
    yield from _wrapped(
        f"{row.where} (pages {row.page})" + f"; Tables {row.tables}" * bool(row.tables)
    )
    yield from ["", *_wrapped(claims.verdict(found, row))]
    heads = (
        "He stated",
        "His tables give",
        "His program gives",
        "Corrected, by reading",
        "  95% interval",
    )
    for figure in (figure for figure in found.claim_figures if figure.claim == row.claim):
        yield f"\n{claims.FIGURES[figure.figure]}"
        yield from (f"  {a:24}{b}" for a, b in zip(heads, claims.four_figures(figure), strict=True))
    readings = [
        (
            r.figure,
            r.average,
            r.base,
            f"{r.value:.1f}% ± {r.rounding:.1f}",
            "his figure" * r.matches,
        )
        for r in found.claim_readings
        if r.claim == row.claim
    ]
    yield from _grid("Ways to work it out from his tables, with their rounding", readings)
    parts = [
        (
            f"{LABELS[p.method]} {'above' if p.higher else 'below'} {LABELS[p.rival]}",
            LABELS[p.metric],
            scopes([p.scope]),
            p.verdict,
            f"(by the mean: {p.by_mean})" * (p.by_mean != p.verdict),
        )
        for p in found.claim_parts
        if p.claim == row.claim
    ]
    yield from _grid("Corrected, under every reading and summary", parts)


def _defect(found: Findings, row: Defect) -> Iterator[str]:
    yield f"{row.name}: {row.kind} (pages {row.page}; {row.statements})\n"
    yield from _wrapped(f"As programmed: {row.as_programmed}")
    yield from _wrapped(f"In the engine: {row.in_the_engine}")
    if row.tables:
        said = {
            Support.FAVOURED: "show that it ran",
            Support.DISFAVOURED: "say that it did not run",
        }
        verdict = said.get(Support(row.tables), "cannot tell whether it ran")
        yield from [
            "",
            *_wrapped(f"The tables {verdict}. {_weighing(row, 'the program without it')}"),
        ]
    effects = [
        (
            LABELS[e.metric],
            LABELS[e.method],
            f"N = {e.n}",
            f"{e.programmed:.3f}",
            f"{e.change:+.4f}",
            f"({e.mcse:.4f})",
        )
        for e in sorted(found.effects, key=lambda e: (e.metric, e.method))
        if e.off == row.name
    ]
    yield from _grid("Mean with every defect; change with this one off (and its error)", effects)
    blamed = [(claim.claim, claim.label) for claim in found.claims if claim.defect == row.name]
    yield from _grid("Claims that it changes", blamed)


def _listing(row: Listing) -> str:
    if not row.cells_changed:
        return f"The listing in {row.folder} gives the same tables as ours."
    said = {Support.FAVOURED: "favour", Support.DISFAVOURED: "reject"}
    verdict = f"{said[row.tables]} it" if row.tables in said else "cannot choose between the two"
    start = (
        f"The listing in {row.folder} changes {row.cells_changed:,} cells. The tables {verdict}."
    )
    return f"{start} {_weighing(row, 'it')}"


def _weighing(row: Defect | Listing, other: str) -> str:
    return (
        f"They lie {row.z_ours:,.1f} standard errors from our program, and {row.z_other:,.1f} from "
        f"{other}. If ours ran, the test would say so {row.power:.0%} of the time."
    )


def _cell(found: Findings, row: Cell) -> Iterator[str]:
    def shown(value: float, error: float = math.nan) -> str:
        digits = DECIMALS[row.metric] + 1
        return as_printed(value, digits) + f" ± {as_printed(error, digits)}" * (
            not math.isnan(error)
        )

    yield f"Table {row.table} (page {TABLES[row.table]}): {LABELS[row.metric]}, N = {row.n}"
    yield f"{LABELS[row.method]}, population {row.population}"
    (fixed,) = (cell for cell in found.corrected if cell[:5] == row[:5])
    rows = [
        ("As transcribed", as_printed(row.printed, DECIMALS[row.metric]), ""),
        ("Implied by the other cells", shown(row.implied, row.implied_se), f"z = {row.z:.1f}"),
        ("From N = 50 alone", shown(row.expected, row.expected_se), f"z = {row.expected_z:.1f}"),
        ("His program, in the long run", shown(fixed.programmed), ""),
        ("Corrected", shown(fixed.corrected, fixed.se), ""),
        ("  over the readings", f"{shown(fixed.readings_low)} to {shown(fixed.readings_high)}", ""),
    ]
    yield from _grid("With standard errors", [each for each in rows if each[2] != "z = nan"])
    yield (
        "\nIt is set aside as a slip, the typist's or the scan's."
        if row.suspect
        else "\nIt is no suspect."
    )
    for broken in (each for each in found.identities if each[:5] == row[:5]):
        yield from (
            f"It is part of a broken rule: {IDENTITIES[r]}" for r in broken.rules.split(", ")
        )


def _ridge(found: Findings) -> Iterator[str]:
    for headline, text in [] if found.reproduces == Answer.NO else (ridge(found), causes(found)):
        yield from [*_wrapped(headline), *_wrapped(text, 2), ""]
    yield from _wrapped(
        "A reading says where a weight under .05 drops a predictor (at any k, at k = zero, at "
        "k = one, or at all k), and from which weights the final k is estimated. His program's "
        f"is {found.readings[0].reading}."
    )
    leads = pd.DataFrame(found.ridge_readings).query("summary == 'mean'")
    for metric, rows in leads.groupby("metric", sort=False):
        grid = [("", *(f"N = {n}" for n in rows["n"].unique()), "His example")]
        for reading in found.readings:
            own = rows[
                (rows["threshold_at"] == reading.threshold_at)
                & (rows["k_weights"] == reading.k_weights)
            ]
            numbers = (f"{r.lead:+.3f} ({r.low:+.3f}, {r.high:+.3f})" for r in own.itertuples())
            grid.append((reading.reading, *numbers, "passes" if reading.passes else "fails"))
        yield from _grid(
            f"{LABELS[str(metric)]}: mean lead over the closest rival, with its 95% interval", grid
        )


def _grid(title: str, rows: Sequence[Sequence[str]]) -> Iterator[str]:
    if rows:
        yield f"\n{title}"
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        for row in rows:
            yield (
                "  " + "  ".join(c.ljust(w) for c, w in zip(row, widths, strict=True) if w).rstrip()
            )


def _wrapped(text: str, indent: int = 0) -> list[str]:
    unbroken, margin = text.replace("N = ", "N\0=\0"), " " * indent
    lines = textwrap.wrap(
        unbroken, WIDTH, initial_indent=margin, subsequent_indent=margin, break_on_hyphens=False
    )
    return [line.replace("\0", " ") for line in lines]
