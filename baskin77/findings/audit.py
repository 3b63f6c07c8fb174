"""`baskin77 audit`: runs the simulations once, and gathers every finding."""

import dataclasses
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from baskin77.arrays import Matrix
from baskin77.engine.workers import worker_count
from baskin77.errors import InputError, valid_seed, whole_number
from baskin77.findings import cell_checks, corrected, effects, replication
from baskin77.findings.examples import worked_examples
from baskin77.findings.runs import Runs, run_all
from baskin77.findings.summary import summarise
from baskin77.findings.verdicts import judge
from baskin77.inputs.cells import read_cells
from baskin77.study import printed
from baskin77.study.cells import as_array, cell_keys
from baskin77.study.design import DEFAULT_SEED, REPLAYS

MIN_REPLAYS, MAX_REPLAYS = 40, 10_000


@dataclass(frozen=True)
class Audit:
    """docs/audit.md describes each table."""

    seed: int
    replays: dict[str, int]
    edited_cells: int  # that differ from the transcription, which stored results still rest on
    claims: pd.DataFrame
    claim_readings: pd.DataFrame
    counterexamples: pd.DataFrame
    cells: pd.DataFrame
    replication: pd.DataFrame
    populations: pd.DataFrame
    validation: pd.DataFrame
    stream: pd.DataFrame
    corrected: pd.DataFrame
    ridge_leads: pd.DataFrame
    ridge_wins: pd.DataFrame
    ridge_mixes: pd.DataFrame
    ridge_shares: pd.DataFrame
    ridge_readings: pd.DataFrame
    baselines: pd.DataFrame
    defects: pd.DataFrame
    effects: pd.DataFrame
    rankings: pd.DataFrame
    suspects: pd.DataFrame
    examples: pd.DataFrame

    @property
    def summary(self) -> dict[str, str]:
        """The verdict in a few sentences, by topic."""
        return summarise(self.tables)

    @property
    def tables(self) -> dict[str, pd.DataFrame]:
        return {name: getattr(self, name) for name in TABLE_NAMES}

    def as_dict(self) -> dict[str, Any]:
        records = {name: table.to_dict("records") for name, table in self.tables.items()}
        return {"summary": self.summary} | vars(self) | records


TABLE_NAMES = [field.name for field in dataclasses.fields(Audit) if field.type is pd.DataFrame]


def audit(
    tables: Any = None,
    *,
    replays: int = REPLAYS,
    seed: int = DEFAULT_SEED,
    workers: int | None = None,
    progress: bool = False,
) -> Audit:
    """Audit the printed tables, or your own transcription of them (a file or a DataFrame)."""
    count, seed = whole_number("replays", replays, MIN_REPLAYS, MAX_REPLAYS), valid_seed(seed)
    threads = worker_count(workers)
    cells, amended = _cells(tables)
    with threadpool_limits(1):
        return findings(run_all(cells, amended, count, seed, threads, progress), seed)


def findings(runs: Runs, seed: int) -> Audit:
    rerun, fingerprints = replication.port_run()
    cells, overall = replication.against_replays(runs, rerun)
    return Audit(
        seed,
        {
            "programmed": len(runs.programmed),
            "each_member": len(runs.ensemble),
            "each_variant": len(next(iter(runs.variants.values()))),
            "members": runs.ensemble.shape[1],
        },
        int((runs.printed != as_array(printed.tables())).sum()),
        *judge(runs),
        cells=cells,
        replication=overall,
        populations=replication.populations(runs.printed),
        validation=replication.validation(),
        stream=replication.stream(fingerprints),
        corrected=corrected.corrected_cells(runs),
        ridge_leads=corrected.ridge_leads(runs),
        ridge_wins=corrected.ridge_wins(runs),
        ridge_mixes=corrected.ridge_mixes(runs),
        ridge_shares=corrected.ridge_shares(runs),
        ridge_readings=corrected.ridge_readings(runs),
        baselines=corrected.baselines(runs),
        defects=effects.defects(),
        effects=effects.effects(runs),
        rankings=effects.rankings(runs),
        suspects=cell_checks.suspects(runs.printed),
        examples=worked_examples(),
    )


def _cells(tables: Any) -> tuple[Matrix, Matrix]:
    """As given, and with the errata applied to those cells that are still as transcribed."""
    transcribed, amended = as_array(printed.tables()), as_array(printed.tables(errata=True))
    if tables is None:
        return transcribed, amended
    frame, place = read_cells(tables)
    cells = as_array(frame)
    for at in np.flatnonzero(~(cells > 0)):
        name, n, method, metric = cell_keys()[at]
        raise InputError(
            f"{place}: the cell for {name}, N={n}, {method}, {metric} is missing or not above 0; "
            f"an audit needs all {cells.size:,}"
        )
    return cells, np.where(cells == transcribed, amended, cells)
