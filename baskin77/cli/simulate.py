"""`simulate`: the command on the engine."""

from pathlib import Path
from typing import Any

import click

from baskin77.cli.select import reading_options
from baskin77.cli.shared import (
    PATH,
    csv_option,
    method_options,
    note,
    print_csv,
    seed_option,
    sizes_option,
    workers_option,
)
from baskin77.errors import InputError
from baskin77.study.design import DEFECTS

_SCALE = click.Choice(["standardised", "raw"], False)


@click.command(epilog="\b\nThe defects:\n  " + "\n  ".join(DEFECTS))
@click.argument("populations", type=PATH, nargs=-1)
@click.option("--criterion", help="Take the population from your data, and predict this column.")
@click.option("--observed-n", type=int, help="The N behind your matrix, if it states none.")
@click.option("--predictor", multiple=True, help="Use only these columns; repeatable.")
@click.option("--exclude", multiple=True, help="Leave this column out; repeatable.")
@reading_options
@sizes_option
@click.option("--samples", type=int, help="How many samples of each size.  [default: 200]")
@click.option("--method", multiple=True, help="Run only this; repeatable.  [default: his four]")
@click.option("--metric", multiple=True, help="Compute only this; repeatable. Ranks by the first.")
@click.option("--defects", default="none", show_default=True, help="none, all, or NAME,NAME,...")
@method_options(ridge_threshold=0.05)
@click.option(
    "--forward-df",
    type=click.Choice(["n-p-1", "n-2"], False),
    default="n-p-1",
    help="The F test's degrees of freedom; his text has n-2.  [default: n-p-1]",
)
@click.option("--ridge-trace-scale", type=_SCALE, help="Set ridge-raw-scale for the trace alone.")
@click.option("--ridge-refit-scale", type=_SCALE, help="Set ridge-raw-scale for the refit alone.")
@click.option("--pooled", is_flag=True, help="Give means over the populations.")
@click.option("--baselines", is_flag=True, help="Add full, ridge_ls and the costs on new data.")
@click.option("--differences", is_flag=True, help="Show paired differences between methods.")
@seed_option
@workers_option
@csv_option
def simulate(populations: tuple[Path, ...], differences: bool, csv: bool, **rest: Any) -> None:
    """Compare the methods by simulation, on his study or on data like yours.

    POPULATIONS are decks, or correlation matrices (.csv or .xlsx) with the criterion last.
    With none it runs the 15 bundled ones, which are inferred.

    With --criterion, give one file of your own observations or correlations. It then runs all
    the usual methods on 2,000 samples of your own N, and ranks them.

    The methods are his forward, ridge, bayes1 and bayes2; and backward, stepwise, cp, lasso,
    ridge_gcv, full and ridge_ls. The metrics are adj_r2, mse, cost1, cost2, i1, i2 and predictors.
    """
    from baskin77.engine.simulate import simulate
    from baskin77.reporting.simulation import describe

    result = simulate(populations or None, progress=True, **rest)
    if differences and len(result.methods) < 2:
        raise InputError("--differences needs at least two methods")
    if csv:
        print_csv(result.pairs if differences else result.cells)
    else:
        click.echo(describe(result, differences))
    for caution in result.cautions:
        note(caution)
