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
    "threshold": "threshold",
}
_ESTIMATES = ("wherry", "olkin_pratt")
_MOST_PREDICTIONS = 60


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

    fits = {
        "r2": ("R²", ".4f"),
        "wherry": ("Wherry", ".4f"),
        "olkin_pratt": ("Olkin and Pratt", ".4f"),
        "cv_rmse": (f"RMSE, {selection.folds}-fold CV", "#.5g"),
        "cross_validated_r": ("r, second sample", ".4f"),
        "validation_rmse": ("RMSE, second sample", "#.5g"),
    }
    fits = {name: fits[name] for name in selection.summary if name in fits}

    def fit(equation: Equation) -> list[str]:
        return [f"{len(equation.predictors)} "] + [
            _number(getattr(equation, name), form)
            + " *"[name in _ESTIMATES and bool(equation.caveat)]
            for name, (_, form) in fits.items()
        ]

    yield f"Criterion {selection.criterion}; N = {selection.n:,}; {len(names)} candidate(s)\n"
    yield "Raw weights"
    yield grid(
        [*names, "(intercept)"], lambda e: [*weights(e.weights, ".5g"), _number(e.intercept, ".5g")]
    )
    yield "Standardised weights"
    yield grid(names, lambda e: weights(e.standardised_weights, ".4f"))
    yield grid(["Predictors kept", *(label for label, _ in fits.values())], fit)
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
    if "cv_rmse" in fits:
        yield "CV repeats the selection in each fold: compare the methods by its RMSE, not by R²."
    if (predictions := selection.predictions) is not None:
        yield "\nPredictions" + " (--csv gives them all)" * (len(predictions) > _MOST_PREDICTIONS)
        yield predictions.to_string(
            float_format="{:.5g}".format, na_rep=".", max_rows=_MOST_PREDICTIONS
        )


def _number(value: float | None, form: str) -> str:
    return "undefined" if pd.isna(value) else format(value, form)


def _statistics(values: dict[str, float]) -> str:
    return ", ".join(f"{_LABELS[name]} = {value:.4g}" for name, value in values.items())
