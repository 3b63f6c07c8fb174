"""`tables` and `calibrate`: the commands on the printed numbers."""

from pathlib import Path
from typing import Any

import click

from baskin77.cli.shared import (
    PATH,
    chosen_format,
    csv_option,
    force_option,
    format_option,
    note,
    print_csv,
    replays_option,
    seed_option,
    tables_option,
    workers_option,
)
from baskin77.output import check_writable, write_whole
from baskin77.study.design import FITTED_N


@click.command()
@click.argument("table", nargs=-1)
@click.option("--errata", is_flag=True, help="Apply our errata, and list them.")
@click.option("--corrected", is_flag=True, help="Show the corrected study, with its errors.")
@click.option("--ridge-threshold-at", default="any", help="any, zero, one or all.  [default: any]")
@click.option(
    "--ridge-k-weights", default="least-squares", help="Or ridge.  [default: least-squares]"
)
@click.option("--forward-df", default="n-p-1", help="Or n-2.  [default: n-p-1]")
@format_option
@csv_option
@replays_option
@seed_option
@workers_option
def tables(form: str | None, csv: bool, **rest: Any) -> None:
    """Show Tables 5-11 of the dissertation, as transcribed or corrected.

    A TABLE is a number such as 9c, or 9 for all three sample sizes. With --corrected, the
    --ridge and --forward options choose a reading of his text, as in `simulate`.
    """
    from baskin77.reporting.tables import corrected_note, errata_listed, laid_out, tables

    form = chosen_format(form, csv)
    cells = tables(progress=True, **rest)
    if form == "csv":
        print_csv(cells)
        return
    reading = {
        name: rest[name].lower() for name in ("ridge_threshold_at", "ridge_k_weights", "forward_df")
    }
    footnote = corrected_note(**reading) if rest["corrected"] else ""
    click.echo(laid_out(cells, form, footnote), nl=False)
    if rest["errata"] and form != "latex":  # where each table has its own
        click.echo("\n" + errata_listed(cells), nl=False)


@click.command()
@tables_option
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
