"""Runs someone's edited copy of the Fortran beside ours, on the same populations and seeds."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from types import ModuleType

import numpy as np

import legacy
from baskin77.arrays import Matrix
from baskin77.errors import InputError, listed
from baskin77.inputs.deck import punch
from baskin77.output import progress_bar
from baskin77.study.design import SAMPLES, SIZES
from legacy.build import SOURCES

PATIENCE = 30  # seconds that theirs may take beyond ours
_OURS = {path.name: path for path in SOURCES.glob("*/*") if path.suffix in {".f", ".f90", ".pyf"}}


def edited_files(folder: Path) -> dict[str, bytes]:
    """By name. The folder may be a copy of legacy/, or hold only the files that were changed."""
    if not folder.is_dir():
        raise InputError(f"{folder}: not a folder; --listing takes an edited copy of legacy/")
    found: dict[str, bytes] = {}
    for path in (p for depth in ("*", "*/*", "legacy/*/*") for p in folder.glob(depth)):
        if (name := path.name.lower()) in _OURS and path.is_file():
            if name in found:
                raise InputError(f"{folder}: holds two files named {name}; keep one")
            found[name] = path.read_bytes()
    if not found:
        raise InputError(f"{folder}: holds none of the Fortran's files, {listed(sorted(_OURS))}")
    return found


def run_both(folder: Path, studies: Matrix, seeds: Matrix, progress: bool) -> tuple[Matrix, Matrix]:
    """Our tables and theirs, by study, population, size and cell. `seeds` is by study and size."""
    with tempfile.TemporaryDirectory() as name:
        scratch, edited = Path(name), edited_files(folder)
        for file, ours in _OURS.items():
            (scratch / ours.parent.name).mkdir(exist_ok=True)
            shutil.copyfile(ours, copy := scratch / ours.parent.name / file)
            if file in edited:
                copy.write_bytes(edited[file])
        build = legacy.load()
        try:
            legacy.load(sources=scratch)
        except legacy.BuildError as error:
            raise InputError(f"{folder}: {str(error).partition(' Install gfortran')[0]}") from None
        np.savez(scratch / "job.npz", studies=studies, seeds=seeds)
        # Theirs has a process of its own, since a wrong reading can crash or never end.
        command = [sys.executable, "-P", "-c", _CHILD, str(Path(__file__).parents[2]), name]
        with subprocess.Popen(
            command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        ) as child:
            try:
                tables = _tables(build, studies, seeds, progress)
                status = child.wait(PATIENCE)
            except subprocess.TimeoutExpired:
                raise InputError(f"{folder}: the edited program does not finish") from None
            finally:
                child.kill()
        if status or not (scratch / "tables.npy").exists():
            raise InputError(f"{folder}: the edited program crashed or stopped before its tables")
        return tables, np.load(scratch / "tables.npy")


_CHILD = (
    f"import sys; sys.path.insert(0, sys.argv[1]); import {__name__} as m; m.child(sys.argv[2])"
)


def child(scratch: str) -> None:
    with np.load(Path(scratch, "job.npz")) as job:
        tables = _tables(legacy.load(sources=Path(scratch)), job["studies"], job["seeds"], False)
    np.save(Path(scratch, "tables.npy"), tables)


def _tables(build: ModuleType, studies: Matrix, seeds: Matrix, progress: bool) -> Matrix:
    found, no_trace = [], np.zeros(0, np.float32)
    for i in progress_bar("Running both listings", len(studies), progress, range(len(studies))):
        for n, seed in zip(SIZES, seeds[i].tolist(), strict=True):
            _, cells, _, stopped = legacy.run(punch(studies[i]), n, SAMPLES, seed, no_trace, build)
            if stopped:
                raise InputError(f"population {stopped} is too near singular for the Fortran")
            found.append(cells)
    tables = np.reshape(found, (len(studies), len(SIZES), *found[0].shape)).swapaxes(1, 2)
    return np.nan_to_num(tables.astype(float), nan=1e9, posinf=1e9, neginf=-1e9)
