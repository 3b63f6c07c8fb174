"""`audit` and `report`: the commands that judge the study."""

from pathlib import Path
from typing import Any

import click

from baskin77.cli.shared import (
    PATH,
    chosen_format,
    csv_option,
    force_option,
    format_option,
    json_option,
    note,
    print_csv,
    replays_option,
    seed_option,
    tables_option,
    workers_option,
)
from baskin77.errors import InputError
from baskin77.output import to_json


@click.command()
@click.argument("name", nargs=-1)
@tables_option
@click.option("--listing", type=PATH, metavar="DIR", help="An edited copy of the Fortran to test.")
@replays_option
@seed_option
@workers_option
@json_option
@format_option
@csv_option
def audit(as_json: bool, form: str | None, csv: bool, **rest: Any) -> None:
    """Say whether the tables reproduce, and what stands.

    With a NAME, give all the evidence on a claim, a defect or a cell (such as 9c:M1:forward).
    `audit claims` lists the names, `audit slips` the doubtful cells, and `audit ridge` weighs the
    main conclusion; its tables can be had in any --format.
    """
    from baskin77.reporting.audit import audit
    from baskin77.reporting.grids import written
    from baskin77.reporting.ridge import grids

    form = chosen_format(form, csv)
    if form != "text" and (as_json or [name.lower() for name in rest["name"]] != ["ridge"]):
        raise InputError(f"only `audit ridge` can be had as {form}; for the rest, use --json alone")
    result = audit(progress=True, **rest)
    if as_json:
        click.echo(to_json(result.as_dict()), nl=False)
    elif form == "text":
        click.echo(str(result), nl=False)
    elif form == "csv":
        print_csv(result.ridge_readings)
    else:
        click.echo(written(grids(result.findings), form), nl=False)


@click.command()
@click.option(
    "-o", "--output", type=PATH, default="report", metavar="DIR", help="[default: report]"
)
@tables_option
@replays_option
@seed_option
@workers_option
@force_option
def report(output: Path, **rest: Any) -> None:
    """Write the reproducibility report.

    It is one HTML file, with its figures, its data as CSV and a manifest. Exits 1 if the
    port differs from the Fortran.
    """
    from baskin77.reporting.paper.build import report

    result = report(output, progress=True, **rest)
    click.echo(result.index)
    if not result.comparison.identical:
        note(f"The port differs from the Fortran: {result.comparison.difference}")
        raise SystemExit(1)
