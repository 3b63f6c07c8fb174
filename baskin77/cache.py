"""Where work that can be done again is kept between runs."""

import atexit
import contextlib
import functools
import hashlib
import logging
import os
import pickle
import shutil
import tempfile
from collections.abc import Callable, Iterable
from importlib import metadata
from pathlib import Path
from typing import TypeVar, cast

import platformdirs

from baskin77.output import check_can_write, write_whole

Result = TypeVar("Result")
MOST_KEPT = 6  # results of one name; the least recently used go


def cache_folder() -> Path:
    """BASKIN77_CACHE or the user's cache; a temporary folder if that cannot be written."""
    wanted = os.environ.get("BASKIN77_CACHE") or platformdirs.user_cache_dir("baskin77")
    return _writable(Path(wanted).absolute())


@functools.cache
def temporary_folder() -> Path:
    """A folder that lasts as long as this process. It is private, since code is loaded from it."""
    folder = tempfile.mkdtemp(prefix="baskin77-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(folder)


@functools.cache
def _writable(folder: Path) -> Path:
    if can_write(folder):
        return folder
    message = "Cannot write to the cache %s, so runs are slower. Set BASKIN77_CACHE to move it."
    logging.getLogger("baskin77").info(message, folder)
    return temporary_folder()


def can_write(folder: Path) -> bool:
    """Make the folder if need be, and try it."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        check_can_write(folder)
    except OSError:
        return False
    return True


def digest(inputs: object) -> str:
    return hashlib.sha256(repr(inputs).encode()).hexdigest()[:16]


def fetch(path: Path) -> bytes | None:
    """What `store` put there, unless it is missing or damaged."""
    try:
        with path.open("rb") as file:
            checksum = file.read(32)
            content = file.read()
    except OSError:
        return None
    with contextlib.suppress(OSError):
        path.touch()
    return content if hashlib.sha256(content).digest() == checksum else None


def store(path: Path, content: bytes) -> None:
    """Keep it with a checksum, if possible. The file's name is NAME-DIGEST.SUFFIX."""
    name = path.name.rpartition("-")[0]
    with contextlib.suppress(OSError):
        write_whole(path, hashlib.sha256(content).digest() + content)
        alike = sorted(path.parent.glob(f"{name}-*{path.suffix}"), key=os.path.getmtime)
        for old in alike[:-MOST_KEPT]:
            old.unlink()


def remembered(
    name: str, key: object, sources: Iterable[str], make: Callable[[], Result]
) -> Result:
    """What `make` returns, kept under its key, our `sources` and the libraries' versions."""
    files = sorted(path for pattern in sources for path in Path(__file__).parent.glob(pattern))
    versions = [metadata.version(library) for library in ("numba", "numpy", "scipy")]
    inputs = [key, versions, [file.read_bytes() for file in files]]
    path = cache_folder() / f"{name}-{digest(inputs)}.pickle"
    if content := fetch(path):
        return cast(Result, pickle.loads(content))
    result = make()
    store(path, pickle.dumps(result, pickle.HIGHEST_PROTOCOL))
    return result
