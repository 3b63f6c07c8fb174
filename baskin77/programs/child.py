"""Calls one of our functions in a second Python process, while this one gets on with its work."""

import contextlib
import logging
import pickle
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

# multiprocessing would run the caller's script again, unless it has an `if __name__` guard.
_PROGRAM = """
import pathlib, pickle, sys
folder, *sys.path = sys.argv[1:]
from baskin77.process import prepare
prepare(log_file=pathlib.Path(folder, "log"))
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
            for message in Path(folder, "log").read_text("utf-8").splitlines():
                if not message.startswith("Compiling"):  # that wait is over
                    logging.getLogger("baskin77").info(message)
            return pickle.loads(file.read_bytes())

        try:
            yield result
        finally:
            child.kill()
            child.wait()
