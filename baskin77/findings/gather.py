"""Gathers every finding about one set of tables, from one bank."""

from collections import defaultdict
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from baskin77.arrays import Matrix
from baskin77.engine.draws import Stream, generator
from baskin77.findings import (
    cells,
    claim_numbers,
    corrected,
    defects,
    examples,
    in_print,
    labels,
    modern,
    replication,
    ridge,
    ridge_causes,
    ridge_places,
    theory,
)
from baskin77.findings.claims import ledger
from baskin77.findings.columns import Answer
from baskin77.findings.comparisons import under_each_reading
from baskin77.findings.identities import Identity, identities
from baskin77.inference.bank import OURS, Bank
from baskin77.inference.long_run import Estimate, Scores, scores_of
from baskin77.inference.prior import draw_studies
from baskin77.inference.slips import MOST_SLIPS, Screened, screen
from baskin77.inference.studies import AS_MEANT
from baskin77.inference.variants import HALF_ZERO
from baskin77.programs import other_listing
from baskin77.study import printed
from baskin77.study.cells import as_array
from baskin77.study.design import DEFECTS, SIZES

LISTING_STUDIES = 32


class Findings(NamedTuple):
    """Each list is a table, whose row type documents its columns."""

    seed: int
    replays: dict[str, int]
    edited_cells: int  # that differ from our transcription
    reproduces: Answer
    replication: list[replication.Replication]
    cells: list[cells.Cell]
    suspects: list[cells.Suspect]
    patterns: list[cells.Pattern]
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
    ridge_populations: list[ridge_places.RidgePopulation]
    ridge_signal: list[ridge_places.RidgeSignal]
    baselines: list[ridge_causes.Baseline]
    ridge_steps: list[ridge_causes.RidgeStep]
    ridge_crossings: list[ridge_causes.RidgeCrossing]
    suppressors: list[ridge_causes.Suppressors]
    modern: list[modern.Modern]
    claims: list[labels.Judgement]
    claim_figures: list[claim_numbers.ClaimFigure]
    claim_parts: list[claim_numbers.ClaimPart]
    claim_readings: list[in_print.ClaimReading]
    theory: list[theory.TheoryFigure]
    examples: list[examples.Example]


@threadpool_limits.wrap(1)
def corrected_cells(tables: Matrix, bank: Bank, reading: int) -> list[corrected.CorrectedCell]:
    scores = bank.long_run.scores(screen(bank.cells, tables).amended)
    return corrected.cells(scores, tables, reading)


def try_listing(folder: Path, tables: Matrix, bank: Bank, progress: bool) -> defects.Listing:
    rng = generator(bank.seed, Stream.LISTING)
    count = min(LISTING_STUDIES, len(bank.programs[OURS]))
    studies = draw_studies(rng, bank.rho2, count)
    seeds = rng.uniform(0.01, 0.99, (count, len(SIZES)))
    ours, other = other_listing.run_both(folder, studies, seeds, progress)
    aside = screen(bank.cells, tables).implied.aside
    weighing = defects.weigh(bank, tables, aside, ours=ours, other=other)
    return defects.other_listing(str(folder), weighing, ours, other)


@threadpool_limits.wrap(1)  # so that no last digit depends on the number of threads
def gather(tables: Matrix, bank: Bank, listing: list[defects.Listing]) -> Findings:
    screened = screen(bank.cells, tables)
    fit = on_fit(tables, screened, bank)
    misfit = fit["reproduces"] == Answer.NO
    amended = tables if misfit else screened.amended
    # The bank knows nothing about the populations behind another program's tables.
    scores = bank.long_run.scores(np.full_like(tables, np.nan) if misfit else amended)
    long_run = corrected.programmed_tables(scores)
    mended = [name for name in DEFECTS if name not in AS_MEANT.defects]
    evidence = labels.Evidence(
        transcribed=tables,
        amended=amended,
        programmed=corrected.as_programmed(scores),
        corrected=under_each_reading(scores),
        without={name: defects.without(bank, name, long_run) for name in mended},
    )
    return Findings(
        seed=bank.seed,
        replays={"studies": bank.size, "held_out": len(bank.held_out)},
        edited_cells=int((tables != as_array(printed.tables())).sum()),
        validation=replication.validation(bank),
        populations=corrected.populations(bank.rho2),
        effects=list(defects.effects(bank)),
        listing=listing,
        corrected=corrected.cells(scores, tables),
        readings=list(examples.readings()),
        examples=examples.worked_examples(),
        suppressors=list(ridge_causes.suppressors(bank.variants)),
        modern=[
            *modern.compared(modern.HIS_WEIGHTS, scores, Estimate.of),
            *modern.compared(HALF_ZERO, scores_of(bank.variants[HALF_ZERO]), Estimate.of_studies),
        ],
        **fit,
        **on_ridge(scores, amended, bank.rho2),
        **on_claims(evidence, bank.rho2, bank.seed),
    )


def on_fit(tables: Matrix, screened: Screened, bank: Bank) -> dict[str, Any]:
    """The findings on whether our program made the tables."""
    tests, aside = list(replication.tests(bank, screened)), screened.implied.aside
    patterns = list(cells.patterns(bank, screened))
    answer = replication.reproduces(tests, held_out=len(bank.held_out))
    misfit = answer == Answer.NO or bool(patterns) or aside.sum() > MOST_SLIPS
    if misfit:  # setting another program's cells aside would hide which program it is
        answer, aside = Answer.NO, np.zeros_like(aside)
    weighed = list(defects.defects(bank, tables, aside, misfit))
    if not misfit and any(row.tables == defects.Support.DISFAVOURED for row in weighed):
        answer = Answer.CANNOT_TELL
    each_cell, broken = cells.cells(bank, tables, screened, misfit), identities(tables)
    return {
        "reproduces": answer,
        "replication": tests,
        "cells": each_cell,
        "suspects": list(cells.suspects(each_cell, broken)),
        "patterns": patterns,
        "identities": broken,
        "defects": weighed,
    }


def on_ridge(scores: Scores, tables: Matrix, rho2: Matrix) -> dict[str, Any]:
    study, programmed = under_each_reading(scores), corrected.as_programmed(scores)
    standings = list(ridge_causes.baselines(study))
    return {
        "ridge_verdicts": list(ridge.verdicts(study)),
        "ridge_leads": list(ridge.leads(study, in_print.as_scores(tables), programmed)),
        "ridge_readings": list(ridge.readings(study)),
        "ridge_populations": list(ridge_places.populations(study, rho2)),
        "ridge_signal": list(ridge_places.by_signal(study, rho2)),
        "baselines": standings,
        "ridge_steps": list(ridge_causes.steps(scores)),
        "ridge_crossings": list(ridge_causes.crossings(standings)),
    }


@np.errstate(divide="ignore", invalid="ignore")  # a slip may make a percentage's base 0
def on_claims(evidence: labels.Evidence, rho2: Matrix, seed: int) -> dict[str, Any]:
    found: dict[str, list[Any]] = defaultdict(list)
    for claim in ledger():
        if claim.kind == "theory":
            row, figures = theory.judge(claim, rho2, seed)
            found["theory"] += figures
        else:
            trial = labels.Trial(claim, evidence)
            row = labels.judge(trial)
            if not claim.by_construction:
                found["claim_figures"] += claim_numbers.figures(trial)
                found["claim_parts"] += claim_numbers.parts(trial)
            found["claim_readings"] += in_print.readings(claim, evidence.amended)
        found["claims"].append(row)
    return found
