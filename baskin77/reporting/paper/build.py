"""`baskin77 report`."""

import os
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from baskin77.errors import InputError
from baskin77.output import to_csv
from baskin77.programs.diff import Comparison, diff_live_or_stored
from baskin77.reporting.audit import Audit, audit
from baskin77.reporting.paper.appendices import CSVS
from baskin77.reporting.paper.folder import check_folder, manifest, write_folder
from baskin77.reporting.paper.page import render
from baskin77.study.design import DEFAULT_SEED, REPLAYS

FILES = ("index.html", *(f"{name}.csv" for name in CSVS))


@dataclass(frozen=True, repr=False)
class Report:
    """A report that has been written.

    Attributes
    ----------
    index : Path
        The page to open.
    audit : Audit
        The findings that it lays out.
    comparison : Comparison
        The check of the port against the Fortran.
    """

    index: Path
    audit: Audit
    comparison: Comparison

    def __repr__(self) -> str:
        return f"<Report: {self.index}>"

    def _repr_html_(self) -> str:
        fields = {
            "index": self.index,
            "tables reproduce": self.audit.reproduces,
            "port identical": self.comparison.identical,
        }
        return str(pd.Series(fields).astype(str).to_frame().to_html(header=False))


def report(
    output: str | os.PathLike[str] = "report",
    *,
    replays: int = REPLAYS,
    seed: int = DEFAULT_SEED,
    workers: int | None = None,
    force: bool = False,
    progress: bool = False,
) -> Report:
    """Write the reproducibility report: index.html, its data as CSV, and a manifest.

    Parameters
    ----------
    output : path
        The folder to write into. An earlier report's unedited files are replaced.
    replays, seed, workers, progress
        As for `audit`.
    force : bool
        Replace files that were edited, or are not from a report.

    Returns
    -------
    Report
        With `.index`, the page's path; `.audit`; and `.comparison`, of the port with the Fortran.

    Examples
    --------
    >>> import tempfile, baskin77
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     result = baskin77.report(folder)
    >>> result.index.name, result.comparison.identical
    ('index.html', True)
    """
    if not isinstance(output, str | os.PathLike):
        raise InputError(f"the output must be a folder, not {output!r}")
    check_folder(Path(output), FILES, force)
    findings = audit(replays=replays, seed=seed, workers=workers, progress=progress)
    comparison = diff_live_or_stored(seed, progress)
    return write_report(Path(output), findings, comparison, force)


def write_report(folder: Path, findings: Audit, comparison: Comparison, force: bool) -> Report:
    about = manifest(findings, comparison)
    texts = render(findings, comparison, about), *(to_csv(findings.tables[name]) for name in CSVS)
    check_folder(folder, FILES, force)
    write_folder(folder, dict(zip(FILES, texts, strict=True)), about)
    return Report(folder / FILES[0], findings, comparison)
