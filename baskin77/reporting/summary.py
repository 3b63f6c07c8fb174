"""The audit's answers in a few sentences, and the screen that shows them."""

import statistics

from baskin77.errors import listed
from baskin77.findings.columns import Answer
from baskin77.findings.defects import Listing, Support
from baskin77.findings.gather import Findings
from baskin77.findings.replication import LEAST_HELD_OUT, LEAST_POWER
from baskin77.reporting import claims, ridge
from baskin77.reporting.grids import wrapped
from baskin77.reporting.labels import at_sizes, counted, in_text
from baskin77.reporting.rows import rows

MOST_NAMED = 8


def summary(found: Findings) -> dict[str, str]:
    """Each answer, with the sentences that support it."""
    answers = [reproduction(found), defects(found)]
    if found.reproduces != Answer.NO:
        answers += ridge.answers(found)
    return dict(answers)


def screen(found: Findings) -> str:
    text = wrapped(
        "Baskin (1977) compared ways to select the predictors of a regression, on samples of size "
        "N from 15 populations. Three measures judge an equation: weight validity and error "
        "validity (how well it predicts new cases), and the error in its weights (M.S.E.)."
    )
    if found.edited_cells:
        text += f"Your tables differ from ours in {counted(found.edited_cells, 'cell')}.\n"
    text += "\n"
    for headline, support in summary(found).items():
        text += wrapped(headline) + wrapped(support, indent=2)
    for other in found.listing:
        text += wrapped(_listing(other))
    text += "\nHis five conclusions, corrected, under every fair reading of his text\n"
    for row in rows(found.claims, main=True):
        text += wrapped(f"{row.text.split(' (')[0]} [{row.claim}]", indent=2)
        text += wrapped(claims.verdict(found, row), indent=4)
    return text + "\nMore: `audit ridge`, `audit slips`, `audit claims`, or `audit NAME`.\n"


def reproduction(found: Findings) -> tuple[str, str]:
    if found.reproduces == Answer.NO:
        return "The tables do not reproduce, so nothing more is inferred from them.", _misfit(found)
    sentences = [_misses(found)]
    if found.replays["held_out"] < LEAST_HELD_OUT:
        sentences.append("The bank of made-up studies is too small to decide; raise --replays.")
    headline = "The tables reproduce."
    if found.reproduces == Answer.CANNOT_TELL:
        headline = "We cannot tell whether the tables reproduce."
    elif found.suspects:
        headline = f"The tables reproduce, but for {counted(len(found.suspects), 'probable slip')}."
    return headline, " ".join(sentences)


def defects(found: Findings) -> tuple[str, str]:
    named = {s: [row.name for row in rows(found.defects, tables=s)] for s in Support}
    ran = (
        f"The tables show that {len(named[Support.FAVOURED])} of the "
        f"{sum(map(len, named.values()))} defects that we can switch off really ran."
    )
    sentences = []
    if against := named[Support.DISFAVOURED]:
        sentences.append(f"They speak against {listed(against)}.")
    if unknown := named[Support.CANNOT_TELL]:
        sentences.append(f"For {len(unknown)} they cannot tell.")
    if blamed := [row.defect for row in found.claims if row.defect]:
        sentences.append(_what_mattered(found, statistics.mode(blamed)))
    return ran, " ".join(sentences)


def weighing(z_ours: float, z_other: float, other: str) -> str:
    return (
        f"In standard errors, they lie {z_ours:z,.0f} from our program, "
        f"and {z_other:z,.0f} from {other}."
    )


def _misses(found: Findings) -> str:
    test = found.replication[0]
    text = (
        f"We predicted each printed number from the others. The errors are {test.rms_z:.1f} times "
        "those for a true rerun of his program."
    )
    return (
        f"{text} A slightly misread program would not pass." if test.power >= LEAST_POWER else text
    )


def _misfit(found: Findings) -> str:
    lines = [
        f"{in_text(row.method)} in Table {row.table}"
        if row.table
        else f"all of {in_text(row.method)}"
        for row in found.patterns
    ]
    if not lines:
        return f"Too many cells are far out for them to be slips. {_misses(found)}"
    where = listed(lines) if len(lines) <= MOST_NAMED else f"{len(lines)} rows and methods"
    return f"The errors line up along {where}. That is another program's work, and no slip."


def _what_mattered(found: Findings, defect: str) -> str:
    sentences = [f"The one that mattered most is {defect}."]
    if defect == "ridge-raw-scale" and ridge.ran_as_least_squares(found):
        sentences.append(
            "It left his ridge nearly plain least squares: it hardly shrank, and dropped little."
        )
    effects = rows(found.effects, off=defect, method="ridge", metric="i2")
    moves = {
        "rises": [row.n for row in effects if row.change > 2 * row.mcse],
        "falls": [row.n for row in effects if row.change < -2 * row.mcse],
    }
    if clauses := [f"{verb} {at_sizes(sizes)}" for verb, sizes in moves.items() if sizes]:
        sentences.append(f"With it mended, ridge's error validity {', and '.join(clauses)}.")
    return " ".join(sentences)


def _listing(row: Listing) -> str:
    if not row.cells_changed:
        return f"The listing in {row.folder} gives the same tables as ours."
    verdict = {
        Support.FAVOURED: "favour it",
        Support.DISFAVOURED: "reject it",
        Support.CANNOT_TELL: "cannot choose between the two",
    }[row.tables]
    return (
        f"The listing in {row.folder} changes {counted(row.cells_changed, 'cell')}. The tables "
        f"{verdict}. {weighing(row.z_ours, row.z_other, 'it')}"
    )
