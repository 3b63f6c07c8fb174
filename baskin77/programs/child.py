"""Calls one of our functions in a second Python process, while this one gets on with its work."""

import contextlib
import pickle
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

# multiprocessing would run the caller's script again, unless it has an `if __name__` guard.
_PROGRAM = """
import gc, os, pathlib, pickle, sys
gc.set_threshold(100_000)
os.environ["OPENBLAS_NUM_THREADS"] = "1"
folder, *sys.path = sys.argv[1:]
call = pickle.loads(pathlib.Path(folder, "call").read_bytes())
pathlib.Path(folder, "result").write_bytes(pickle.dumps(call()))
"""


@contextlib.contextmanager
def in_child(call: Callable[[], Any]) -> Iterator[Callable[..., Any]]:
    """Start `call`, and yield a function that waits for its result, with an optional timeout.

    That function raises ChildProcessError if the call failed. Leaving the block ends the process.
    """
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        Path(folder, "call").write_bytes(pickle.dumps(call))
        command = [sys.executable, "-P", "-c", _PROGRAM, folder, *map(str, sys.path)]
        child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)

        def result(timeout: float | None = None) -> Any:
            file = Path(folder, "result")
            if child.wait(timeout) != 0 or not file.exists():
                raise ChildProcessError("the second process failed")
            return pickle.loads(file.read_bytes())

        try:
            yield result
        finally:
            child.kill()
            child.wait()
