"""`baskin77 report`."""

import os
from dataclasses import dataclass
from pathlib import Path

from baskin77.output import to_csv
from baskin77.programs.diff import Comparison, diff_live_or_stored
from baskin77.reporting.audit import TABLE_NAMES, Audit, audit
from baskin77.reporting.folder import check_folder, manifest, write_folder
from baskin77.reporting.page import render
from baskin77.study.design import DEFAULT_SEED, REPLAYS

FILES = ("index.html", *(f"{name}.csv" for name in TABLE_NAMES))


@dataclass(frozen=True)
class Report:
    index: Path
    audit: Audit
    comparison: Comparison  # of the port with the Fortran


def report(
    output: str | os.PathLike[str] = "report",
    *,
    replays: int = REPLAYS,
    seed: int = DEFAULT_SEED,
    workers: int | None = None,
    force: bool = False,
    progress: bool = False,
) -> Report:
    """Write index.html, its data as CSV, and a manifest into a folder."""
    check_folder(Path(output), FILES, force)
    findings = audit(replays=replays, seed=seed, workers=workers, progress=progress)
    comparison = diff_live_or_stored(seed, progress)
    return write_report(Path(output), findings, comparison, force)


def write_report(folder: Path, findings: Audit, comparison: Comparison, force: bool) -> Report:
    about = manifest(findings, comparison)
    texts = render(findings, comparison, about), *map(to_csv, findings.tables.values())
    check_folder(folder, FILES, force)
    write_folder(folder, dict(zip(FILES, texts, strict=True)), about)
    return Report(folder / FILES[0], findings, comparison)
