"""`baskin77 audit`: the findings as DataFrames, with their sentences."""

import difflib
import functools
import operator
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any, get_args, get_origin

import numpy as np
import pandas as pd

from baskin77.arrays import Matrix
from baskin77.engine.workers import worker_count
from baskin77.errors import InputError, names, valid_seed, whole_number
from baskin77.findings import gather
from baskin77.findings.claims import ledger
from baskin77.findings.gather import Findings
from baskin77.inference.bank import Bank, bank_for
from baskin77.inference.prior import leaked_rho2
from baskin77.inputs.cells import read_cells
from baskin77.programs.other_listing import edited_files
from baskin77.reporting import claims, evidence, summary
from baskin77.reporting.labels import cell_name
from baskin77.reporting.rows import rows
from baskin77.study import printed
from baskin77.study.cells import as_array, cell_keys
from baskin77.study.design import DEFAULT_SEED, REPLAYS, table_number
from legacy import listing as ledgers

MIN_REPLAYS, MAX_REPLAYS = 40, 10_000
LARGEST_CELL = 1e9
# Each table's row type, whose fields are its columns
TABLES = {
    name: get_args(kind)[0]
    for name, kind in Findings.__annotations__.items()
    if get_origin(kind) is list
}


class Audit:
    """Each of `tables` is an attribute too; so are `reproduces`, `seed` and `replays`."""

    def __init__(self, findings: Findings, asked: Iterable[str] = ()) -> None:
        self.findings, self._asked = findings, list(asked)

    @functools.cached_property
    def tables(self) -> dict[str, pd.DataFrame]:
        """docs/audit.md lists them."""
        return {
            name: pd.DataFrame(self._records(name), columns=row._fields)
            for name, row in TABLES.items()
        }

    @property
    def summary(self) -> dict[str, str]:
        """The main answers, each with the sentences that support it."""
        return summary.summary(self.findings)

    @property
    def conclusions(self) -> dict[str, str]:
        """Our verdict on each of his five conclusions."""
        mains = rows(self.findings.claims, main=True)
        return {row.topic: claims.verdict(self.findings, row) for row in mains}

    def about(self, name: str) -> str:
        """All the evidence on a claim, a defect or a cell (such as "9c:M1:forward")."""
        return evidence.about(self.findings, _resolved([name])[0])

    def as_dict(self) -> dict[str, Any]:
        """What `audit --json` prints. If names were given, the tables hold only their rows."""
        scalars = {
            name: getattr(self.findings, name) for name in Findings._fields if name not in TABLES
        }
        words = {"summary": self.summary, "conclusions": self.conclusions}
        return words | scalars | {name: self._records(name, self._asked) for name in TABLES}

    def _records(self, table: str, asked: Iterable[str] = ()) -> list[dict[str, Any]]:
        chosen = getattr(self.findings, table)
        if wanted := set(asked) - set(evidence.OVERVIEWS):
            name_of = cell_name if TABLES[table]._fields[0] == "table" else operator.itemgetter(0)
            chosen = [row for row in chosen if name_of(row) in wanted]
        return [
            {k: str(v) if isinstance(v, str) else v for k, v in row._asdict().items()}
            for row in chosen
        ]

    def __getattr__(self, name: str) -> Any:
        if name not in Findings._fields:
            raise AttributeError(f"an Audit has no {name!r}; its tables are {', '.join(TABLES)}")
        return self.tables[name] if name in TABLES else getattr(self.findings, name)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *Findings._fields]

    def __str__(self) -> str:
        """What the command prints."""
        pages = [evidence.about(self.findings, name) for name in self._asked]
        return "\n".join(pages) or summary.screen(self.findings)

    def __repr__(self) -> str:
        found = self.findings
        return f"<Audit: reproduces {found.reproduces}; {len(found.suspects)} suspect cells>"

    def _repr_html_(self) -> str:
        answers = pd.Series(self.summary | self.conclusions, name="")
        return str(answers.to_frame().to_html())


def audit(
    tables: Any = None,
    *,
    name: str | Iterable[str] = (),
    listing: str | os.PathLike[str] | None = None,
    replays: int = REPLAYS,
    seed: int = DEFAULT_SEED,
    workers: int | None = None,
    progress: bool = False,
) -> Audit:
    """Audit the study: do its tables reproduce, which defects ran, and which claims stand?

    Parameters
    ----------
    tables : path or DataFrame, optional
        Your own transcription, laid out as `tables()` is. By default, ours.
    name : str or list of str, optional
        Claims, defects or cells (such as "9c:M1:forward"), for `print` to show the evidence on.
    listing : path, optional
        A folder with an edited copy of the Fortran, to test against the tables. Needs gfortran.
    replays : int
        The size of the bank of made-up studies. It is built once, and then kept in your cache.
    seed, workers, progress : int; int; bool
        The random seed, the number of threads, and whether to show a progress bar.

    Returns
    -------
    Audit
        `print` it for one screen. It has `.reproduces`, `.summary`, `.conclusions`, `.about(name)`,
        and a DataFrame for each table of findings, such as `.claims` and `.suspects`.

    Examples
    --------
    >>> import baskin77
    >>> result = baskin77.audit()
    >>> result.claims.set_index("claim").loc["i2-50-bayes2", ["label", "defect"]].tolist()
    ['artefact', 'bayes2-alias']
    """
    asked = _resolved(names("name", name))
    if listing is not None:
        if not isinstance(listing, str | os.PathLike):
            raise InputError(f"the listing must be a folder, not {listing!r}")
        edited_files(Path(listing))  # refuse a wrong folder before the work starts
    cells, bank = load(tables, replays, seed, workers, progress)
    tried = [] if listing is None else [gather.try_listing(Path(listing), cells, bank, progress)]
    return Audit(gather.gather(cells, bank, tried), asked)


def load(
    tables: Any, replays: int, seed: int, workers: int | None, progress: bool
) -> tuple[Matrix, Bank]:
    """The tables as an array, and the bank for their rho^2."""
    size, seed = whole_number("replays", replays, MIN_REPLAYS, MAX_REPLAYS), valid_seed(seed)
    frame, place = (printed.tables(), "the tables") if tables is None else read_cells(tables)
    values = as_array(frame)
    unusable = ~(abs(values) < LARGEST_CELL)
    if unusable.any():
        name, n, method, metric = cell_keys()[np.argmax(unusable)]
        raise InputError(
            f"{place}: the cell for {name}, N={n}, {method}, {metric} is missing or impossibly "
            f"large; an audit needs all {values.size:,}"
        )
    return values, bank_for(leaked_rho2(values), size, seed, worker_count(workers), progress)


def _resolved(typed: list[str]) -> list[str]:
    known = [*evidence.OVERVIEWS, *(claim.id for claim in ledger())]
    known += [row["name"] for row in ledgers.defects()]
    known += [cell_name((table_number(key[3], key[1]), *key)) for key in cell_keys()]
    by_spelling = {name.lower(): name for name in known}
    return [_resolve(name, by_spelling) for name in typed]


def _resolve(name: str, known: dict[str, str]) -> str:
    """The claim, defect or cell that a name stands for, in any letter case."""
    typed = str(name).strip().lower().replace("_", "-")
    if typed in known:
        return known[typed]
    near = [known[each] for each in difflib.get_close_matches(typed, known)]
    guess = f"; did you mean {' or '.join(near)}?" if near else "."
    raise InputError(
        f"no claim, defect or cell is named {name!r}{guess} A cell is TABLE:POPULATION:METHOD, "
        "such as 9c:M1:forward; `audit claims` lists the rest"
    )
