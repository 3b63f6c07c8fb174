"""`tables` and `calibrate`: the commands on the printed numbers."""

import click

from baskin77.cli.shared import csv_option, print_csv
from baskin77.study import DECIMALS, LABELS, table_number


@click.command()
@click.option("--errata", is_flag=True, help="Apply our errata, and list them.")
@csv_option
def tables(errata: bool, csv: bool) -> None:
    """Show Tables 5-11 of the dissertation, as transcribed."""
    from baskin77 import printed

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
