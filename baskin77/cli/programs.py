"""`run` and `diff`: the commands on the 1977 program."""

import signal
from typing import Any

import click

from baskin77.cli.shared import PATH, csv_option, note, seed_option, sizes_option
from baskin77.output import to_csv
from baskin77.study.design import LISTING_SEED, SAMPLES


@click.command()
@click.argument("deck", type=PATH, required=False)
@click.option("--program", type=click.Choice(["port", "legacy"], False), default="port")
@sizes_option
@click.option("--samples", default=SAMPLES, show_default=True, help="Samples a population.")
@click.option("--seed", default=LISTING_SEED, help="A fraction in (0, 1).  [default: 1/3]")
@click.option("--population", metavar="NAME", help="Run this population alone.")
@click.option("--trace", type=int, metavar="SAMPLE", help="Show this one sample step by step.")
@csv_option
def run(csv: bool, **options: Any) -> None:
    """Run the 1977 program, defects and all.

    With no DECK it runs the 15 bundled populations, which are inferred: Baskin's own were
    never printed. The column headed RSS holds adjusted R squared, as it did in 1977.

    --trace takes the first population and N = 25, unless --population and --n say otherwise.
    """
    from baskin77.programs.run import run

    # Compiled code cannot see Python's handler, and there is nothing to clean up.
    handler = signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        result = run(progress=True, **options)
    finally:
        signal.signal(signal.SIGINT, handler)
    if options["trace"] is None:
        click.echo(to_csv(result.cells) if csv else result.printout, nl=False)
        for caution in result.cautions:
            note(caution)
    else:
        from baskin77.reporting.trace import describe

        click.echo(to_csv(result.fits.reset_index()) if csv else describe(result), nl=False)


@click.command()
@click.argument("deck", type=PATH, required=False)
@click.option("--cases", type=int, help="Random cases to add.  [default: 200]")
@seed_option
@click.option("--case", type=int, help="Replay this one random case, and nothing else.")
@click.option("--stored", is_flag=True, help="Use the stored goldens; needs no compiler.")
@click.option("--compiled", is_flag=True, help="With --stored, run the port compiled by numba.")
def diff(seed: int, stored: bool, compiled: bool, **which: Any) -> None:
    """Compare the port with the Fortran, bit for bit.

    Exits 1 at the first difference. With no compiler and no arguments it says so, and checks
    the port against the stored goldens instead.

    --stored runs the port as plain Python, so that it answers at once after an edit.
    """
    from baskin77.programs.diff import diff, diff_live_or_stored

    if stored or any(given is not None for given in which.values()):
        result = diff(seed=seed, stored=stored, compiled=compiled, progress=True, **which)
    else:
        result = diff_live_or_stored(seed, progress=True)
    against = f"{result.against} ({result.compiler['version']}, {result.compiler['flags']})"
    if result.difference:
        click.echo(f"The port differs from {against}:\n{result.difference}")
        raise SystemExit(1)
    click.echo(
        f"The port is identical to {against}:\n{result.samples:,} samples, "
        f"{result.values:,} traced values and {result.runs:,} printouts, with no tolerance."
    )
    if stored and not compiled:
        click.echo("It ran as plain Python; add --compiled to check it as numba compiles it.")
