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
    seed_option,
    workers_option,
)
from baskin77.output import check_writable, write_whole
from baskin77.reporting.labels import LABELS
from baskin77.study.design import DECIMALS, FITTED_N, table_number


@click.command()
@click.option("--errata", is_flag=True, help="Apply our errata, and list them.")
@csv_option
def tables(errata: bool, csv: bool) -> None:
    """Show Tables 5-11 of the dissertation, as transcribed."""
    from baskin77.study import printed

    cells = printed.tables(errata)
    if csv:
        print_csv(cells)
        return
    for (metric, n), table in cells.groupby(["metric", "n"], sort=False):
        grid = table.pivot_table("value", "method", "population", sort=False)
        grid = grid.map(printed.as_printed, decimals=DECIMALS[metric]).rename(LABELS)
        click.echo(f"Table {table_number(metric, n)}: {LABELS[metric]}, N = {n}")
        click.echo(grid.rename_axis(index=None, columns=None).to_string() + "\n")
    if errata:
        click.echo("Errata (ours; the slip may be the typist's or the OCR's):")
        for cell in printed.suspect_cells().itertuples():
            change = f"read as {cell.reading:.3f}" if cell.reading > 0 else "suspect, left as it is"
            place = f"Table {cell.table}, {LABELS[cell.method]}, {cell.population}"
            click.echo(f"  {place}: {cell.printed:.3f} {change}. {cell.evidence}")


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
    from baskin77.inference.calibration.calibrate import calibrate

    check_writable(output, force)
    result = calibrate(progress=True, **rest)
    write_whole(output, result.deck)
    click.echo(result.summary.to_string(index=False, float_format="{:.4f}".format))
    for caution in result.cautions:
        note(caution)
    note(f"Wrote {len(result.populations)} inferred populations to {output}, in the order above.")
