"""`run` and `diff`: the commands on the 1977 program."""

import signal
from pathlib import Path

import click

from baskin77.cli.shared import PATH, csv_option, note, print_csv, seed_option, sizes_option
from baskin77.errors import InputError
from baskin77.study.design import LISTING_SEED, SAMPLES


@click.command()
@click.argument("deck", type=PATH, required=False)
@click.option("--program", type=click.Choice(["port", "legacy"], False), default="port")
@sizes_option
@click.option("--samples", default=SAMPLES, show_default=True, help="Samples a population.")
@click.option("--seed", default=LISTING_SEED, help="A fraction in (0, 1).  [default: 1/3]")
@csv_option
def run(
    deck: Path | None, program: str, n: tuple[int, ...], samples: int, seed: float, csv: bool
) -> None:
    """Run the 1977 program, defects and all.

    With no DECK it runs the 15 bundled populations, which are inferred: Baskin's own were
    never printed. The column headed RSS holds adjusted R squared, as it did in 1977.
    """
    from baskin77.programs.run import run

    # Compiled code cannot see Python's handler, and there is nothing to clean up.
    handler = signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        result = run(deck, program=program, n=n, samples=samples, seed=seed, progress=True)
    finally:
        signal.signal(signal.SIGINT, handler)
    if csv:
        print_csv(result.cells)
    else:
        click.echo(result.printout, nl=False)
    for name, size, status, count in result.flagged.itertuples(index=False):
        note(f"Population {name}, N={size}: in {count} of {samples} samples {status}.")
    for name in result.cells.query("metric == 'i1' and value != value")["population"].unique():
        note(f"Population {name}: rho^2 is 0, so I1 is undefined (NaN).")


@click.command()
@click.argument("deck", type=PATH, required=False)
@click.option("--cases", type=int, help="Random cases to add.  [default: 200]")
@seed_option
@click.option("--case", type=int, help="Replay this one random case, and nothing else.")
@click.option("--stored", is_flag=True, help="Use the stored goldens; needs no compiler.")
def diff(deck: Path | None, cases: int | None, seed: int, case: int | None, stored: bool) -> None:
    """Compare the port with the Fortran, bit for bit.

    Exits 1 at the first difference. With no compiler and no arguments it says so, and checks
    the port against the stored goldens instead.
    """
    from baskin77.programs.diff import DEFAULT_CASES, diff, diff_stored
    from legacy import BuildError

    needs_fortran = (deck, cases, case) != (None, None, None)
    if stored and needs_fortran:
        raise InputError("--stored has a frozen deck of its own, and takes no DECK or cases")
    try:
        count = DEFAULT_CASES if cases is None else cases
        result = (
            diff_stored()
            if stored
            else diff(deck, cases=count, seed=seed, only_case=case, progress=True)
        )
    except BuildError as error:
        if needs_fortran:
            raise
        note(f"{error}\nChecking the port against the stored goldens instead.")
        result = diff_stored()
    against = f"{result.against} ({result.compiler['version']}, {result.compiler['flags']})"
    if result.difference:
        click.echo(f"The port differs from {against}:\n{result.difference}")
        raise SystemExit(1)
    click.echo(
        f"The port is identical to {against}:\n{result.samples:,} samples, "
        f"{result.values:,} traced values and {result.runs:,} printouts, with no tolerance."
    )
