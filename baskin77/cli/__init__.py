"""The command line. Each command imports its work when it runs, so that --help is quick."""

import logging
import os
from typing import Any

import click

from baskin77 import __version__
from baskin77.cli import audit, programs, select, simulate, study
from baskin77.errors import InputError


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except (KeyboardInterrupt, click.Abort):
            click.echo("\nInterrupted.", err=True)
            ctx.exit(130)
        except OSError as error:  # includes a Fortran that cannot be built
            cause = f"{error.filename}: {error.strerror}" if error.filename else str(error)
        except InputError as error:
            cause = str(error)
        click.echo(f"Error: {cause}", err=True)
        ctx.exit(2)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__)
def main() -> None:
    """Rerun, check and audit David Baskin's 1977 study of predictor selection."""
    # Our matrices are small, and idle BLAS threads would spin on the engine's cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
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
