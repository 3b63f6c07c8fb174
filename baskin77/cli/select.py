"""`select`: the command on a user's own data."""

from pathlib import Path
from typing import Any

import click

from baskin77.cli.shared import (
    PATH,
    csv_option,
    force_option,
    json_option,
    method_options,
    note,
    print_csv,
    together,
)
from baskin77.errors import InputError, one_of
from baskin77.output import check_writable, to_json, write_whole

reading_options = together(
    click.option("--sep", help="The separator: a character, `tab` or `space`."),
    click.option("--decimal", type=click.Choice([".", ","]), help="The decimal mark."),
    click.option("--names", metavar="A,B,...", help="The columns' names, if there is no header."),
    click.option(
        "--missing",
        multiple=True,
        metavar="CODE",
        help="A code for a missing value, or `none` if 999, NA and the like are real; repeatable.",
    ),
    click.option("--category", multiple=True, help="This column holds categories; repeatable."),
    click.option("--keep-rows", is_flag=True, help="Keep rows that look like totals or means."),
)


@click.command()
@click.argument("file", type=PATH)
@click.option("--criterion", required=True, help="The column to predict.")
@click.option("--method", multiple=True, help="Repeatable.  [default: all the usual]")
@click.option("--n", type=int, help="The sample size, if FILE is a correlation matrix.")
@click.option("--predictor", multiple=True, help="Use only these; repeatable.")
@click.option("--include", multiple=True, help="Force this into every method; repeatable.")
@click.option("--exclude", multiple=True, help="Leave this column out; repeatable.")
@click.option(
    "--cost",
    multiple=True,
    metavar="NAME=VALUE",
    help="What a predictor must add to R² to pay its way in bayes1 and bayes2; repeatable.",
)
@method_options(ridge_threshold=None)
@click.option("--folds", default=10, show_default=True, help="For cross-validation; 0 for none.")
@click.option("--validate", type=PATH, help="A second sample, of the same kind as FILE.")
@click.option("--predict", type=PATH, help="Predict the criterion for this file's rows.")
@reading_options
@click.option("--trace-plot", type=PATH, help="Draw the ridge trace to a .png, .svg or .pdf file.")
@force_option
@json_option
@csv_option
def select(
    file: Path,
    *,
    cost: tuple[str, ...],
    trace_plot: Path | None,
    force: bool,
    as_json: bool,
    csv: bool,
    **rest: Any,
) -> None:
    """Select predictors in your own data.

    FILE holds observations, or a correlation matrix with --n: text, .xlsx or .gz, or - for
    standard input. The methods are forward, backward, stepwise, ridge, bayes1, bayes2, cp, lasso,
    ridge_gcv and full; best and ridge_ls run only if named. Ridge's threshold is .05, or less with
    many or weak predictors.
    """
    from baskin77.reporting.selection import describe
    from baskin77.selection.select import select

    if as_json and csv:
        raise InputError("choose --json or --csv, not both")
    if trace_plot:
        from baskin77.reporting.trace_plot import FORMATS, trace_picture

        form = one_of("picture format", trace_plot.suffix[1:], FORMATS)
        check_writable(trace_plot, force)
    result = select(file, cost=_costs(cost), trace=bool(trace_plot), **rest)
    if trace_plot:
        steps = result["ridge"].steps if "ridge" in result else []
        dropped = [name for step in steps for name in step.predictors]
        write_whole(trace_plot, trace_picture(result.ridge_trace, dropped, form))
    for text in result.notes:
        note(text)
    if as_json:
        equations = {name: e.to_dict() | {"n": result.n} for name, e in result.items()}
        if result.predictions is not None:
            for name, column in result.predictions.items():
                equations[name]["predictions"] = column.tolist()
        click.echo(to_json(equations), nl=False)
    elif csv and result.predictions is not None:
        print_csv(result.predictions.reset_index())
    elif csv:
        print_csv(result.weights)
    else:
        click.echo(describe(result))


def _costs(given: tuple[str, ...]) -> dict[str, float]:
    costs = {}
    for text in given:
        name, _, value = text.rpartition("=")
        if name in costs:
            raise InputError(f"--cost names {name} twice")
        try:
            costs[name] = float(value if name else "")
        except ValueError:
            raise InputError(f"--cost {text}: write NAME=VALUE, such as interview=0.02") from None
    return costs
