"""Runs someone's edited copy of the Fortran beside ours, on the same populations and seeds."""

import functools
import subprocess
import tempfile
from pathlib import Path

import numpy as np

import legacy
from baskin77.arrays import Matrix
from baskin77.errors import InputError, listed
from baskin77.inputs.deck import punch
from baskin77.output import progress_bar
from baskin77.programs.child import in_child
from baskin77.programs.job import Job
from baskin77.programs.run import refuse_if_stopped
from baskin77.study.design import CELLS, SIZES
from legacy.build import SOURCES, source_files

PATIENCE = 30  # seconds that theirs may take beyond ours
_OURS = {path.name: path for path in source_files(SOURCES)}


def edited_files(folder: Path) -> dict[str, bytes]:
    """By name. The folder may be a copy of legacy/, or hold only the files that were changed."""
    if not folder.is_dir():
        raise InputError(f"{folder}: not a folder; --listing takes an edited copy of legacy/")
    found: dict[str, bytes] = {}
    for path in [*folder.glob("*"), *folder.glob("*/*"), *folder.glob("legacy/*/*")]:
        name = path.name.lower()
        if name in found:
            raise InputError(f"{folder}: holds two files named {name}; keep one")
        if name in _OURS and path.is_file():
            found[name] = path.read_bytes()
    if not found:
        raise InputError(f"{folder}: holds none of the Fortran's files, {listed(sorted(_OURS))}")
    return found


def run_both(folder: Path, studies: Matrix, seeds: Matrix, progress: bool) -> tuple[Matrix, Matrix]:
    """Our tables and theirs, by study, population, size and cell. `seeds` is by study and size."""
    edited = edited_files(folder)
    legacy.load()  # a missing compiler is no fault of theirs
    with tempfile.TemporaryDirectory() as scratch:
        sources = Path(scratch)
        (sources / "edited").mkdir()
        for name, ours in _OURS.items():
            (sources / "edited" / name).write_bytes(edited.get(name, ours.read_bytes()))
        try:
            legacy.load(sources=sources)
        except legacy.BuildError as error:
            cause = str(error).partition(" Install gfortran")[0]
            raise InputError(f"{folder}: {cause}") from None
        # Theirs has a process of its own, since a wrong reading can crash or never end.
        with in_child(functools.partial(_tables, sources, studies, seeds)) as their_tables:
            our_tables = _tables(SOURCES, studies, seeds, progress)
            try:
                return our_tables, their_tables(PATIENCE)
            except subprocess.TimeoutExpired:
                fault = "does not finish"
            except ChildProcessError:
                fault = "crashed or stopped before its tables"
    raise InputError(f"{folder}: the edited program {fault}")


def _tables(sources: Path, studies: Matrix, seeds: Matrix, progress: bool = False) -> Matrix:
    program = functools.partial(legacy.run, build=legacy.load(sources=sources))
    tables = np.empty((*studies.shape[:2], len(SIZES), len(CELLS)))  # study, population, size, cell
    for i in progress_bar("Running both listings", len(studies), progress, range(len(studies))):
        for at, n in enumerate(SIZES):
            output = Job(punch(studies[i]), n, seed=seeds[i, at]).run(program, trace=False)
            refuse_if_stopped(output, deck=None)
            tables[i, :, at] = output.averages
    return np.nan_to_num(tables, nan=1e9, posinf=1e9, neginf=-1e9)
