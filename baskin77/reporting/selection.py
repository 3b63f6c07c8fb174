"""A selection as the terminal shows it."""

from collections.abc import Callable, Iterator

import pandas as pd

from baskin77.selection.results import Equation, Selection

_LABELS = {
    "r2": "R²",
    "f": "F*",
    "p": "p*",
    "left_out_f": "F of those left out*",
    "left_out_p": "p*",
    "cp": "Cp",
    "cost": "total cost",
    "price": "price of a predictor",
    "k": "k",
}


def describe(selection: Selection) -> str:
    return "\n".join(_lines(selection))


def _lines(selection: Selection) -> Iterator[str]:
    names = selection.candidates

    def grid(rows: list[str], column: Callable[[Equation], list[str]]) -> str:
        frame = pd.DataFrame({method: column(e) for method, e in selection.items()}, rows)
        with pd.option_context("display.max_colwidth", None):
            return str(frame.to_string()) + "\n"

    def weights(kept: dict[str, float], form: str) -> list[str]:
        return [format(kept[name], form) if name in kept else "." for name in names]

    def fit(equation: Equation) -> list[str]:
        mark, validity = "*" if equation.caveat else " ", equation.cross_validated_r
        return [
            f"{len(equation.predictors)} ",
            f"{equation.r2:.4f} ",
            f"{equation.wherry:.4f}{mark}",
            f"{equation.olkin_pratt:.4f}{mark}",
            *([] if validity is None else [f"{validity:.4f} ".replace("nan", "undefined")]),
        ]

    yield f"Criterion {selection.criterion}; N = {selection.n:,}; {len(names)} candidate(s)\n"
    yield "Raw weights"
    yield grid(
        [*names, "(intercept)"], lambda e: [*weights(e.weights, ".5g"), f"{e.intercept:.5g}"]
    )
    yield "Standardised weights"
    yield grid(names, lambda e: weights(e.standardised_weights, ".4f"))
    rows = ["Predictors kept", "R²", "Wherry", "Olkin and Pratt", "Cross-validated r"]
    yield grid(rows[: len(fit(next(iter(selection.values()))))], fit)
    for method, equation in selection.items():
        if method != "full":
            yield method + (f": {_statistics(equation.details)}" if equation.details else "")
        for step in equation.steps:
            if step.action != "best of its size" or len(selection) == 1:
                words = f"  {step.action}: {', '.join(step.predictors) or '(none)'}"
                yield words + (f"; {_statistics(step.statistics)}" if step.statistics else "")
    if set(selection) & {"bayes1", "bayes2"}:
        yield "\nPrices and costs are in units of R²."
    if any(equation.caveat for equation in selection.values()):
        yield "* ignores selection: it assumes predictors chosen beforehand, so is optimistic."


def _statistics(values: dict[str, float]) -> str:
    return ", ".join(f"{_LABELS[name]} = {value:.4g}" for name, value in values.items())
