"""Gathers every finding about one set of tables, from one bank."""

from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from baskin77.arrays import Matrix
from baskin77.engine.draws import Stream, generator
from baskin77.engine.workers import worker_count
from baskin77.errors import InputError, valid_seed, whole_number
from baskin77.findings import (
    corrected,
    defects,
    examples,
    in_print,
    labels,
    replication,
    ridge,
    ridge_causes,
    theory,
)
from baskin77.findings.claims import STATED, ledger
from baskin77.findings.columns import Answer
from baskin77.findings.comparisons import Corrected
from baskin77.findings.identities import Identity, identities
from baskin77.inference.bank import Bank, bank_for
from baskin77.inference.implied import MOST_SUSPECTS, linearised, restored
from baskin77.inference.prior import draw_studies, leaked_rho2
from baskin77.inference.studies import AS_MEANT
from baskin77.inputs.cells import read_cells
from baskin77.programs import other_listing
from baskin77.study import printed
from baskin77.study.cells import as_array, cell_keys
from baskin77.study.design import DEFECTS, POPULATIONS, SIZES

MIN_REPLAYS, MAX_REPLAYS = 40, 10_000
LARGEST_CELL = 1e9
LISTING_STUDIES = 32


class Findings(NamedTuple):
    """Each list is a table, whose row type documents its columns."""

    seed: int
    replays: dict[str, int]
    edited_cells: int  # that differ from our transcription
    reproduces: Answer
    replication: list[replication.Replication]
    cells: list[replication.Cell]
    suspects: list[replication.Suspect]
    identities: list[Identity]
    validation: list[replication.Validation]
    populations: list[corrected.Leak]
    defects: list[defects.Defect]
    effects: list[defects.Effect]
    listing: list[defects.Listing]
    corrected: list[corrected.CorrectedCell]
    readings: list[examples.Reading]
    ridge_verdicts: list[ridge.RidgeVerdict]
    ridge_leads: list[ridge.RidgeLead]
    ridge_readings: list[ridge.RidgeReading]
    baselines: list[ridge_causes.Baseline]
    ridge_steps: list[ridge_causes.RidgeStep]
    ridge_crossings: list[ridge_causes.RidgeCrossing]
    suppressors: list[ridge_causes.Suppressors]
    claims: list[labels.Judgement]
    claim_figures: list[labels.ClaimFigure]
    claim_parts: list[labels.ClaimPart]
    claim_readings: list[in_print.ClaimReading]
    theory: list[theory.TheoryFigure]
    examples: list[examples.Example]


def load(
    tables: Any, replays: int, seed: int, workers: int | None, progress: bool
) -> tuple[Matrix, Bank]:
    """The tables as an array, and the bank for their rho^2."""
    size, seed = whole_number("replays", replays, MIN_REPLAYS, MAX_REPLAYS), valid_seed(seed)
    frame, place = (printed.tables(), "the tables") if tables is None else read_cells(tables)
    cells = as_array(frame)
    for at in np.flatnonzero(~(abs(cells) < LARGEST_CELL)).tolist():
        name, n, method, metric = cell_keys()[at]
        raise InputError(
            f"{place}: the cell for {name}, N={n}, {method}, {metric} is missing or impossibly "
            f"large; an audit needs all {cells.size:,}"
        )
    return cells, bank_for(leaked_rho2(cells), size, seed, worker_count(workers), progress)


@threadpool_limits.wrap(1)
def corrected_cells(tables: Matrix, bank: Bank) -> list[corrected.CorrectedCell]:
    amended = replication.amended(tables, bank.cells.implied(tables))
    return corrected.cells(Corrected(bank.long_run.scores(amended)), tables)


def try_listing(folder: Path, tables: Matrix, bank: Bank, progress: bool) -> defects.Listing:
    rng, count = generator(bank.seed, Stream.LISTING), min(LISTING_STUDIES, len(bank.programs[0]))
    studies, seeds = (
        draw_studies(rng, bank.rho2, count),
        rng.uniform(0.01, 0.99, (count, len(SIZES))),
    )
    runs = other_listing.run_both(folder, studies, seeds, progress)
    return defects.other_listing(str(folder), bank, tables, bank.cells.implied(tables).aside, *runs)


@threadpool_limits.wrap(1)  # so that no last digit depends on the number of threads
def gather(tables: Matrix, bank: Bank, listing: list[defects.Listing]) -> Findings:
    implied, broken = bank.cells.implied(tables), identities(tables)
    amended, cells = replication.amended(tables, implied), replication.cells(bank, tables, implied)
    tests, count = list(replication.tests(bank, tables, implied)), int(implied.aside.sum())
    answer = replication.reproduces(tests, count, len(bank.held_out))
    misfit = answer == Answer.NO
    # So many misfits are another program's doing, and setting them aside would hide which.
    weighed = list(defects.defects(bank, tables, implied.aside & (count <= MOST_SUSPECTS), misfit))
    if not misfit and any(row.tables == defects.Support.DISFAVOURED for row in weighed):
        answer = Answer.CANNOT_TELL
    # The bank knows nothing about the populations behind another program's tables.
    study = Corrected(bank.long_run.scores(amended * (np.nan if misfit else 1)))
    standings = list(ridge_causes.baselines(study.scores))
    return Findings(
        bank.seed,
        {"studies": bank.size, "held_out": len(bank.held_out)},
        int((tables != as_array(printed.tables())).sum()),
        answer,
        tests,
        cells,
        replication.suspects(cells, broken),
        broken,
        replication.validation(bank),
        corrected.populations(bank.rho2),
        weighed,
        list(defects.effects(bank)),
        listing,
        corrected.cells(study, tables),
        list(examples.readings()),
        list(ridge.verdicts(study)),
        list(ridge.leads(study, amended)),
        list(ridge.readings(study)),
        standings,
        list(ridge_causes.steps(study.scores)),
        list(ridge_causes.crossings(standings)),
        list(ridge_causes.suppressors(bank.suppressors)),
        *_claims(tables, tables if misfit else amended, study, bank),
        examples.worked_examples(),
    )


@np.errstate(divide="ignore", invalid="ignore")  # a slip may make a percentage's base 0
def _claims(
    tables: Matrix, amended: Matrix, study: Corrected, bank: Bank
) -> tuple[
    list[labels.Judgement],
    list[labels.ClaimFigure],
    list[labels.ClaimPart],
    list[in_print.ClaimReading],
    list[theory.TheoryFigure],
]:
    programmed = linearised(corrected.programmed(study.scores))
    mended = [name for name in DEFECTS if name not in AS_MEANT.defects]
    without = {name: restored(programmed + defects.shift(bank, name))[0] for name in mended}
    evidence = labels.Evidence(tables, amended, study, without)
    drawn = draw_studies(generator(bank.seed, Stream.THEORY), bank.rho2, 8)
    low = np.concatenate(drawn[:, [name[0] == "L" for name in POPULATIONS]])
    rows, figures, parts, readings, trials = [], [], [], [], []
    for claim in ledger():
        if claim.kind == "theory":
            row, tried = theory.judge(claim, low, bank.seed)
            trials += tried
        else:
            row, found = labels.judge(claim, evidence)
            figures += found
            parts += [part for part, _ in labels.parts(claim, study)]
            readings += list(in_print.readings(claim, amended)) if claim.kind in STATED else []
        rows.append(row)
    return rows, figures, parts, readings, trials
