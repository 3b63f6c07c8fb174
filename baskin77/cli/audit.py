"""`audit` and `report`: the commands that judge the study."""

from pathlib import Path
from typing import Any

import click

from baskin77.cli.shared import PATH, force_option, json_option, note, seed_option, workers_option
from baskin77.output import to_json
from baskin77.study.design import REPLAYS

replays_option = click.option(
    "--replays", default=REPLAYS, show_default=True, help="Whole replays; fewer is quicker."
)


@click.command()
@click.option("--tables", type=PATH, help="A CSV like `tables --csv`.  [default: as printed]")
@replays_option
@seed_option
@workers_option
@json_option
def audit(as_json: bool, **rest: Any) -> None:
    """Give every finding, with its verdict."""
    from baskin77.findings.audit import audit
    from baskin77.findings.text import describe

    result = audit(progress=True, **rest)
    click.echo(to_json(result.as_dict()) if as_json else describe(result), nl=False)


@click.command()
@click.option(
    "-o", "--output", type=PATH, default="report", metavar="DIR", help="[default: report]"
)
@replays_option
@seed_option
@workers_option
@force_option
def report(output: Path, **rest: Any) -> None:
    """Write the reproducibility report.

    It is one HTML file, with its data as CSV and a manifest. Exits 1 if the port differs from
    the Fortran.
    """
    from baskin77.reporting.build import report

    result = report(output, progress=True, **rest)
    click.echo(result.index)
    if not result.comparison.identical:
        note(f"The port differs from the Fortran: {result.comparison.difference}")
        raise SystemExit(1)
