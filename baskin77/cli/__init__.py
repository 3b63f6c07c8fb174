"""The command line. Each command imports its work when it runs, so that --help is quick."""

from typing import Any

import click

from baskin77 import __version__
from baskin77.cli import audit, programs, select, simulate, study
from baskin77.cli.statuses import exit_statuses, prepare_stdout
from baskin77.process import prepare


class _Commands(click.Group):
    def make_context(self, *arguments: Any, **keywords: Any) -> click.Context:
        with exit_statuses():
            prepare_stdout()
            return super().make_context(*arguments, **keywords)

    def invoke(self, ctx: click.Context) -> Any:
        with exit_statuses():
            return super().invoke(ctx)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__)
def main() -> None:
    """Rerun, check and audit David Baskin's 1977 study of predictor selection."""
    prepare()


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
