"""The report's folder and its manifest. Only a report's own, unedited files are replaced."""

import contextlib
import datetime
import hashlib
import json
import os
import platform
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path
from typing import Any

from baskin77.errors import InputError
from baskin77.output import check_can_write, reported_as, scratch_folder, to_json
from baskin77.programs.diff import Comparison
from baskin77.reporting.audit import Audit
from baskin77.study.design import DATA, LISTING_SEED
from baskin77.version import __version__

MANIFEST = "manifest.json"
_REMEDY = "use another folder, or add --force"
_LIBRARIES = ("numpy", "scipy", "pandas", "numba", "jinja2")
_SOURCES = (
    *(f"{package}/**/*.py" for package in ("baskin77", "imsl_shims", "legacy", "port")),
    *("baskin77/data/**/*.*", "baskin77/**/templates/**/*.*", "legacy/*.csv"),
    *(f"legacy/*/*.{suffix}" for suffix in ("f", "f90", "pyf")),
)


def manifest(audit: Audit, comparison: Comparison) -> dict[str, Any]:
    root = DATA.parent.parent
    names = {path.relative_to(root).as_posix() for each in _SOURCES for path in root.glob(each)}
    inputs = {name: _digest((root / name).read_bytes()) for name in sorted(names)}
    return {
        "versions": {"baskin77": __version__, "python": platform.python_version()}
        | {name: metadata.version(name) for name in _LIBRARIES},
        "date": datetime.date.today().isoformat(),
        "platform": f"{platform.system()} {platform.machine()}",
        "fortran": {"compared_with": comparison.against} | comparison.compiler,
        "seeds": {"replays and random cases": audit.seed, "the 1977 program": LISTING_SEED},
        "replays": audit.replays,
        "tables_digest": _digest(repr([cell.printed for cell in audit.findings.cells]).encode()),
        "inputs_digest": _digest(json.dumps(inputs).encode()),
        "inputs": inputs,
    }


def check_folder(folder: Path, names: Iterable[str], force: bool) -> None:
    """Call before the work starts too, so that a refusal costs nothing."""
    with reported_as(folder):
        check_can_write(_nearest_folder(folder))
    ours = _recorded(folder)
    if not (force or ours) and (folder / MANIFEST).is_file():
        raise InputError(f"{folder / MANIFEST}: was not written by baskin77; {_REMEDY}")
    for name in (*names, MANIFEST):
        path = folder / name
        _nearest_folder(path.parent)
        if path.is_dir():
            raise InputError(f"{path}: is a folder, and the report has a file of that name")
        if force or name == MANIFEST or not path.exists():
            continue
        if ours.get(name) != _digest(path.read_bytes()):
            raise InputError(f"{path}: was edited, or is not from a report; {_REMEDY}")


def write_folder(folder: Path, files: dict[str, str], about: dict[str, Any]) -> None:
    """Replace the old report with the new one: all of it or, on any failure, none of it.

    Unedited files of the old report that the new one lacks are removed.
    """
    contents = {name: text.encode() for name, text in files.items()}
    digests = {name: _digest(content) for name, content in contents.items()}
    record = {"versions": {"baskin77": __version__}} | about | {"files": digests}
    contents = {MANIFEST: to_json(record).encode()} | contents
    for name in contents:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
    outdated = [name for name in _unedited(folder) if name not in contents]
    # The manifest leaves last and arrives first. Even if the process is killed, it then vouches
    # for every file in the folder, and the next report may replace them.
    leaving = [name for name in (*outdated, *reversed(contents)) if os.path.lexists(folder / name)]
    with scratch_folder(folder) as scratch, contextlib.ExitStack() as undo:
        drafts = {name: scratch / f"new-{i}" for i, name in enumerate(contents)}
        for name, draft in drafts.items():
            with reported_as(folder / name):
                draft.write_bytes(contents[name])
        moves = [(name, folder / name, scratch / f"old-{i}") for i, name in enumerate(leaving)]
        moves += [(name, draft, folder / name) for name, draft in drafts.items()]
        for name, source, target in moves:
            undo.callback(_move_back, source, target)
            with reported_as(folder / name):  # Windows will not move an open file
                source.replace(target)
        undo.pop_all()


def _nearest_folder(path: Path) -> Path:
    nearest = next(each for each in (path, *path.absolute().parents) if each.exists())
    if not nearest.is_dir():
        raise InputError(f"{nearest}: is a file; the report needs a folder")
    return nearest


def _move_back(source: Path, target: Path) -> None:
    if not os.path.lexists(source):
        target.replace(source)


def _recorded(folder: Path) -> dict[str, str]:
    """The digest of each file of the report that is in the folder, if there is one.

    Other programs write a manifest.json too. Every one of ours gives baskin77's version.
    """
    try:
        record = json.loads((folder / MANIFEST).read_bytes())
        return dict(record["files"]) if record["versions"]["baskin77"] else {}
    except (OSError, ValueError, KeyError, TypeError):
        return {}


def _unedited(folder: Path) -> list[str]:
    """The old report's files. They are found by looking, so no manifest can point elsewhere."""
    ours = _recorded(folder)
    paths = [*folder.glob("*"), *folder.glob("figures/*")]
    found = {path.relative_to(folder).as_posix(): path for path in paths if path.is_file()}
    return [
        name
        for name, path in found.items()
        if name in ours and ours[name] == _digest(path.read_bytes())
    ]


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
