"""How a command ends: with all its output written, or with a message and a status."""

import contextlib
import io
import os
import sys
import traceback
from collections.abc import Iterator

import click

from baskin77.errors import InputError

# Status 1 says that the port differs, so no failure may end with it, as most do by default.
REFUSED, UNEXPECTED, INTERRUPTED, CLOSED_PIPE = 2, 3, 130, 141


def prepare_stdout() -> None:
    """Make it UTF-8, and make any write that falls short raise an error."""
    if sys.stdout is None:
        raise OSError("standard output is closed")
    if not isinstance(sys.stdout, io.TextIOWrapper):
        return
    if isinstance(sys.stdout.buffer, io.RawIOBase):  # under PYTHONUNBUFFERED, which ignores it
        sys.stdout = open(sys.stdout.fileno(), "w", closefd=False)  # noqa: SIM115
    sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape")


@contextlib.contextmanager
def exit_statuses() -> Iterator[None]:
    try:
        try:
            yield
        finally:
            print(end="", flush=True)
    except click.exceptions.Exit:
        raise
    except (Exception, KeyboardInterrupt) as error:
        status, message = _explained(error)
        with contextlib.suppress(OSError):
            click.echo(message, err=True, nl=False)
        _drop_unwritable_output()
        sys.exit(status)


def _explained(error: BaseException) -> tuple[int, str]:
    match error:
        case BrokenPipeError():
            return CLOSED_PIPE, ""
        case KeyboardInterrupt() | click.Abort():
            return INTERRUPTED, "\nInterrupted.\n"
        case click.ClickException():
            usage = io.StringIO()
            error.show(usage)
            return REFUSED, usage.getvalue()
        case MemoryError():
            return REFUSED, "Error: out of memory; close other programs, or ask for a smaller job\n"
        case RuntimeError() if str(error) == "can't start new thread":
            return REFUSED, "Error: out of memory or of threads; try --workers 1\n"
        case OSError() if error.filename:
            return REFUSED, f"Error: {error.filename}: {error.strerror}\n"
        case OSError() | InputError():  # a Fortran that cannot be built is an OSError too
            return REFUSED, f"Error: {error}\n"
    return UNEXPECTED, f"{traceback.format_exc()}baskin77 failed unexpectedly.\n"


def _drop_unwritable_output() -> None:
    """Python would try it again as it exits, and change the status."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
