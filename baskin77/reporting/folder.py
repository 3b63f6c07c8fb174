"""The report's folder and its manifest. Only a report's own, unedited files are replaced."""

import hashlib
import json
import platform
import tempfile
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path
from typing import Any

from baskin77 import __version__
from baskin77.errors import InputError
from baskin77.findings.audit import Audit
from baskin77.inference import stored
from baskin77.output import to_json
from baskin77.programs.diff import Comparison
from baskin77.study.design import DATA, LISTING_SEED

MANIFEST = "manifest.json"
_LIBRARIES = ("numpy", "scipy", "pandas", "numba", "matplotlib", "fortranformat")
_SOURCES = ("legacy/*/*.f*", "legacy/*.csv", "port/*.py", "imsl_shims/*.py", "baskin77/data/**/*.*")


def manifest(audit: Audit, comparison: Comparison) -> dict[str, Any]:
    root = DATA.parent.parent
    inputs = sorted(path for pattern in _SOURCES for path in root.glob(pattern))
    return {
        "versions": {"baskin77": __version__, "python": platform.python_version()}
        | {name: metadata.version(name) for name in _LIBRARIES},
        "platform": f"{platform.system()} {platform.machine()}",
        "fortran": {"compared_with": comparison.against} | comparison.compiler,
        "seeds": {"replays and random cases": audit.seed, "the 1977 program": LISTING_SEED},
        "replays": audit.replays,
        "stored": {
            name: {key: stored.record(name)[key] for key in ("command", "seed")}
            for name in stored.NAMES
        },
        "inputs": {
            path.relative_to(root).as_posix(): _digest(path.read_bytes()) for path in inputs
        },
    }


def check_folder(folder: Path, names: Iterable[str], force: bool) -> None:
    """Call before the work starts too, so that a refusal costs nothing."""
    nearest = next(path for path in (folder, *folder.absolute().parents) if path.exists())
    if not nearest.is_dir():
        raise InputError(f"{nearest}: is a file; the report needs a folder")
    tempfile.TemporaryDirectory(dir=nearest, prefix=".baskin77").cleanup()  # is it writable?
    try:
        ours = dict(json.loads((folder / MANIFEST).read_bytes())["files"])
    except (OSError, ValueError, KeyError, TypeError):
        ours = {}
    for name in (*names, MANIFEST):
        if (path := folder / name).is_dir():
            raise InputError(f"{path}: is a folder, and the report has a file of that name")
        if force or not path.exists() or (name == MANIFEST and "index.html" in ours):
            continue
        if ours.get(name) != _digest(path.read_bytes()):
            raise InputError(
                f"{path}: was edited, or is not from a report; use another folder, or add --force"
            )


def write_folder(folder: Path, files: dict[str, str], about: dict[str, Any]) -> None:
    """Everything is written aside first, so that a full disk leaves the old report whole."""
    contents = {name: text.encode() for name, text in files.items()}
    digests = {name: _digest(content) for name, content in contents.items()}
    contents[MANIFEST] = to_json(about | {"files": digests}).encode()
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder, prefix=".baskin77") as scratch:
        for name, content in contents.items():
            Path(scratch, name).write_bytes(content)
        for name in contents:
            Path(scratch, name).replace(folder / name)


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
