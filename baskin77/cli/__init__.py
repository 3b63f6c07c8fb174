"""The command line. Each command imports its work when it runs, so that --help is quick."""

import contextlib
import gc
import io
import logging
import os
import sys
import traceback
from collections.abc import Iterator
from typing import Any

import click

from baskin77 import __version__
from baskin77.cli import audit, programs, select, simulate, study
from baskin77.errors import InputError

# Status 1 says that the port differs, so no failure may end with it, as most do by default.
BAD_INPUT, UNEXPECTED, INTERRUPTED, CLOSED_PIPE = 2, 3, 130, 141


@contextlib.contextmanager
def _exit_statuses() -> Iterator[None]:
    try:
        try:
            yield
        finally:
            print(end="", flush=True)
    except click.exceptions.Exit:
        raise
    except BrokenPipeError:
        status, message = CLOSED_PIPE, ""
    except click.ClickException as error:
        error.show(usage := io.StringIO())
        status, message = BAD_INPUT, usage.getvalue()
    except (KeyboardInterrupt, click.Abort):
        status, message = INTERRUPTED, "\nInterrupted.\n"
    except OSError as error:  # includes a Fortran that cannot be built
        cause = f"{error.filename}: {error.strerror}" if error.filename else error
        status, message = BAD_INPUT, f"Error: {cause}\n"
    except InputError as error:
        status, message = BAD_INPUT, f"Error: {error}\n"
    except Exception:
        status, message = UNEXPECTED, f"{traceback.format_exc()}baskin77 failed unexpectedly.\n"
    else:
        return
    with contextlib.suppress(OSError):
        click.echo(message, err=True, nl=False)
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:  # Python would try again as it exits, and change the status
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    sys.exit(status)


class _Commands(click.Group):
    def make_context(self, *arguments: Any, **keywords: Any) -> click.Context:
        if isinstance(sys.stdout, io.TextIOWrapper):  # redirected on Windows, it has no √ or ρ
            sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape")
        with _exit_statuses():
            return super().make_context(*arguments, **keywords)

    def invoke(self, ctx: click.Context) -> Any:
        with _exit_statuses():
            return super().invoke(ctx)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__)
def main() -> None:
    """Rerun, check and audit David Baskin's 1977 study of predictor selection."""
    # Our matrices are small, and idle BLAS threads would spin on the engine's cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(100_000)  # importing the libraries makes many objects, and little garbage
    log = logging.getLogger("baskin77")
    log.handlers = [logging.StreamHandler()]
    log.setLevel(logging.INFO)


for _command in (
    programs.run,
    programs.diff,
    study.tables,
    study.calibrate,
    simulate.simulate,
    audit.audit,
    audit.report,
    select.select,
):
    main.add_command(_command)
