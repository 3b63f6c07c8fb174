"""`baskin77 report`."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from baskin77.errors import InputError
from baskin77.output import to_csv
from baskin77.programs.diff import Comparison, diff_meanwhile
from baskin77.reporting.audit import Audit, audit
from baskin77.reporting.paper import csv_files, figures
from baskin77.reporting.paper.folder import check_folder, manifest, write_folder
from baskin77.reporting.paper.page import figure_file, render
from baskin77.study.design import DEFAULT_SEED, REPLAYS

INDEX = "index.html"
FILES = (
    INDEX,
    *(f"{name}.csv" for name in csv_files.NAMES),
    *(f"figures/{name}.{kind}" for name in figures.NAMES for kind in ("svg", "csv")),
)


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
    tables: Any = None,
    replays: int = REPLAYS,
    seed: int = DEFAULT_SEED,
    workers: int | None = None,
    force: bool = False,
    progress: bool = False,
) -> Report:
    """Write the reproducibility report: index.html, its figures and data, and a manifest.

    Parameters
    ----------
    output : path
        The folder to write into. An earlier report's unedited files are replaced.
    tables, replays, seed, workers, progress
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
    with diff_meanwhile(seed, progress) as compared:
        findings = audit(tables, replays=replays, seed=seed, workers=workers, progress=progress)
        comparison = compared()
    return write_report(Path(output), findings, comparison, force)


def write_report(folder: Path, findings: Audit, comparison: Comparison, force: bool) -> Report:
    about = manifest(findings, comparison)
    files = {INDEX: render(findings.findings, comparison, about)}
    for name, frame in csv_files.frames(findings).items():
        files[f"{name}.csv"] = to_csv(frame)
    for name, figure in figures.figures(findings.findings).items():
        files[f"figures/{name}.svg"] = figure_file(figure)
        files[f"figures/{name}.csv"] = to_csv(figure.data)
    check_folder(folder, FILES, force)
    write_folder(folder, files, about)
    return Report(folder / INDEX, findings, comparison)
