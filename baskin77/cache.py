"""Where work that can be done again is kept between runs."""

import atexit
import functools
import logging
import os
import shutil
import tempfile
from pathlib import Path

import platformdirs

from baskin77.output import check_can_write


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
