"""Settings for a process of our own. A program that imports baskin77 keeps its own."""

import atexit
import gc
import logging
import os
from pathlib import Path


def prepare(log_file: Path | None = None) -> None:
    """Call before importing NumPy. Notes go to standard error, unless there is a `log_file`."""
    # Our matrices are small, and idle BLAS threads would spin on the engine's cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(100_000)  # importing the libraries makes many objects, and little garbage
    atexit.register(gc.freeze)  # or Python would search them all for garbage as it exits
    log = logging.getLogger("baskin77")
    log.setLevel(logging.INFO)
    if log_file:
        log.handlers = [logging.FileHandler(log_file, encoding="utf-8")]
    else:
        log.handlers = [logging.StreamHandler()]
