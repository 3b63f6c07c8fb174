"""Options and output that several commands share."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from baskin77.errors import InputError
from baskin77.output import to_csv
from baskin77.study.design import DEFAULT_SEED, REPLAYS

if TYPE_CHECKING:
    import pandas as pd

Decorator = Callable[[Callable[..., None]], Callable[..., None]]
PATH = click.Path(path_type=Path)

sizes_option = click.option(
    "--n",
    type=int,
    multiple=True,
    callback=lambda context, option, sizes: sizes or None,
    help="Sample size; repeatable.  [default: 25, 50, 100]",
)
seed_option = click.option(
    "--seed", type=int, default=DEFAULT_SEED, show_default=True, help="For the random numbers."
)
replays_option = click.option(
    "--replays", default=REPLAYS, show_default=True, help="Made-up studies in the bank."
)
tables_option = click.option(
    "--tables", type=PATH, help="A CSV like `tables --csv`.  [default: as printed]"
)
workers_option = click.option("--workers", type=int, help="Threads.  [default: every core]")
csv_option = click.option("--csv", is_flag=True, help="Print CSV, unrounded.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
force_option = click.option("--force", is_flag=True, help="Replace files that already exist.")
format_option = click.option(
    "--format",
    "form",
    type=click.Choice(["text", "csv", "markdown", "latex"], case_sensitive=False),
    help="[default: text]",
)


def chosen_format(form: str | None, csv: bool) -> str:
    if csv and form not in (None, "csv"):
        raise InputError(f"choose --csv or --format {form}, not both")
    return "csv" if csv else form or "text"


def note(message: str) -> None:
    click.echo(message, err=True)


def print_csv(frame: "pd.DataFrame") -> None:
    sys.stdout.write(to_csv(frame))


def together(*options: Decorator) -> Decorator:
    """Several options as one decorator, in the order in which --help lists them."""

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def method_options(ridge_threshold: float | None) -> Decorator:
    """Each is named after a field of the engine's Tuning, which checks it."""
    return together(
        click.option("--size", type=int, help="Add `best`: the best subset of so many predictors."),
        click.option("--entry", default=0.05, help="The F test's level to enter.  [default: 0.05]"),
        click.option("--removal", type=float, help="Level to leave.  [default: 0.10, or --entry]"),
        click.option(
            "--stop",
            metavar="[level|f1]",
            default="level",
            help="Stop forward at --entry, or when F falls below 1.  [default: level]",
        ),
        click.option("--cost1", default=1.0, help="C in Cost 1's C (p/K) sqrt(RSS).  [default: 1]"),
        click.option("--cost2", default=1 / 3, help="C in Cost 2's C (p/K) RSS.  [default: 1/3]"),
        click.option(
            "--ridge-threshold",
            default=ridge_threshold,
            type=float,
            show_default=True,
            help="Ridge drops a predictor whose weight is smaller.",
        ),
        click.option(
            "--ridge-threshold-at",
            metavar="[any|zero|one|all]",
            default="any",
            help="The k at which a small weight drops a predictor.  [default: any]",
        ),
        click.option(
            "--ridge-sign-rule/--no-ridge-sign-rule",
            default=True,
            help="Drop a predictor whose weight changes sign along the trace.",
        ),
        click.option(
            "--ridge-k-weights",
            metavar="[least-squares|ridge]",
            default="least-squares",
            help="The weights from which k is estimated.  [default: least-squares]",
        ),
        click.option(
            "--ridge-refit/--no-ridge-refit",
            default=True,
            help="Refit on the kept predictors, or keep their weights from the full ridge fit.",
        ),
    )
