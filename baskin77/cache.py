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


def remembered(
    name: str, key: object, sources: Iterable[str], make: Callable[[], Result]
) -> Result:
    """What `make` returns, kept under its key, our `sources` and the libraries' versions."""
    files = sorted(path for pattern in sources for path in Path(__file__).parent.glob(pattern))
    versions = [metadata.version(library) for library in ("numba", "numpy", "scipy")]
    inputs = repr([key, versions, *(path.read_bytes() for path in files)]).encode()
    path = cache_folder() / f"{name}-{hashlib.sha256(inputs).hexdigest()[:16]}.pickle"
    with contextlib.suppress(OSError), path.open("rb") as file:
        digest, content = file.read(32), file.read()
        if hashlib.sha256(content).digest() == digest:
            with contextlib.suppress(OSError):
                path.touch()
            return cast(Result, pickle.loads(content))
    result = make()
    content = pickle.dumps(result, pickle.HIGHEST_PROTOCOL)
    with contextlib.suppress(OSError, ValueError):
        write_whole(path, hashlib.sha256(content).digest() + content)
        for old in sorted(path.parent.glob(f"{name}-*.pickle"), key=os.path.getmtime)[:-MOST_KEPT]:
            old.unlink()
    return result
