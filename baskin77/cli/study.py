"""`tables` and `calibrate`: the commands on the printed numbers."""

from pathlib import Path
from typing import Any

import click

from baskin77.cli.shared import (
    PATH,
    csv_option,
    force_option,
    note,
    print_csv,
    replays_option,
    seed_option,
    workers_option,
)
from baskin77.errors import InputError
from baskin77.output import check_writable, write_whole
from baskin77.study.design import FITTED_N


@click.command()
@click.argument("table", nargs=-1)
@click.option("--errata", is_flag=True, help="Apply our errata, and list them.")
@click.option("--corrected", is_flag=True, help="Show the corrected study, with its errors.")
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "csv", "markdown", "latex"], False),
    help="[default: text]",
)
@csv_option
@replays_option
@seed_option
@workers_option
def tables(form: str | None, csv: bool, **rest: Any) -> None:
    """Show Tables 5-11 of the dissertation, as transcribed or corrected.

    A TABLE is a number such as 9c, or 9 for all three sample sizes.
    """
    from baskin77.reporting.tables import errata_listed, laid_out, tables

    if csv and form not in (None, "csv"):
        raise InputError(f"choose --csv or --format {form}, not both")
    cells = tables(progress=True, **rest)
    if csv or form == "csv":
        print_csv(cells)
        return
    click.echo(laid_out(cells, form or "text"), nl=False)
    if rest["errata"]:
        click.echo("\n" + errata_listed(cells), nl=False, err=form == "latex")


@click.command()
@click.option("--tables", type=PATH, help="A CSV like `tables --csv`.  [default: as printed]")
@click.option("--fit-n", multiple=True, default=[FITTED_N], show_default=True, help="Repeatable.")
@seed_option
@workers_option
@click.option("-o", "--output", type=PATH, required=True, metavar="DECK", help="The deck to write.")
@force_option
def calibrate(output: Path, force: bool, **rest: Any) -> None:
    """Infer populations from tables.

    Many sets of populations fit, and each seed gives another. Only the cells for the sample
    sizes in --fit-n are read.
    """
    from baskin77.reporting.calibrate import calibrate

    check_writable(output, force)
    result = calibrate(progress=True, **rest)
    write_whole(output, result.deck)
    click.echo(result.summary.to_string(index=False, float_format="{:.4f}".format))
    for caution in result.cautions:
        note(caution)
    note(f"Wrote {len(result.populations)} inferred populations to {output}, in the order above.")
