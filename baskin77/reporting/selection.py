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
}
_ESTIMATES = ("wherry", "olkin_pratt")
_MOST_PREDICTIONS = 60


def describe(selection: Selection) -> str:
    heading = (
        f"Criterion {selection.criterion}; N = {selection.n:,}; "
        f"{len(selection.candidates)} candidate(s)\n"
    )
    parts = [heading, *_weights(selection), _fits(selection), *_steps(selection)]
    return "\n".join([*parts, *_footnotes(selection)])


def _grid(selection: Selection, rows: list[str], column: Callable[[Equation], list[str]]) -> str:
    frame = pd.DataFrame({method: column(e) for method, e in selection.items()}, rows)
    with pd.option_context("display.max_colwidth", None):
        return str(frame.to_string()) + "\n"


def _weights(selection: Selection) -> Iterator[str]:
    names = selection.candidates

    def cells(kept: dict[str, float], form: str) -> list[str]:
        return [format(kept[name], form) if name in kept else "." for name in names]

    def raw(equation: Equation) -> list[str]:
        return [*cells(equation.weights, ".5g"), _number(equation.intercept, ".5g")]

    yield "Raw weights"
    yield _grid(selection, [*names, "(intercept)"], raw)
    yield "Standardised weights"
    yield _grid(selection, names, lambda equation: cells(equation.standardised_weights, ".4f"))


def _fits(selection: Selection) -> str:
    known = {
        "r2": ("R²", ".4f"),
        "wherry": ("Wherry", ".4f"),
        "olkin_pratt": ("Olkin and Pratt", ".4f"),
        "cv_rmse": (f"RMSE, {selection.folds}-fold CV", "#.5g"),
        "cross_validated_r": ("r, second sample", ".4f"),
        "validation_rmse": ("RMSE, second sample", "#.5g"),
    }
    shown = {name: known[name] for name in selection.summary if name in known}

    def column(equation: Equation) -> list[str]:
        cells = [f"{len(equation.predictors)} "]
        for name, (_, form) in shown.items():
            mark = "*" if name in _ESTIMATES and equation.caveat else " "
            cells.append(_number(getattr(equation, name), form) + mark)
        return cells

    return _grid(selection, ["Predictors kept", *(label for label, _ in shown.values())], column)


def _steps(selection: Selection) -> Iterator[str]:
    for method, equation in selection.items():
        if equation.details or equation.steps:
            yield f"{method}: {_statistics(equation.details)}" if equation.details else method
        for step in equation.steps:
            if step.action != "best of its size" or len(selection) == 1:
                words = f"  {step.action}: {', '.join(step.predictors) or '(none)'}"
                yield f"{words}; {_statistics(step.statistics)}" if step.statistics else words


def _footnotes(selection: Selection) -> Iterator[str]:
    yield ""
    if any("price" in equation.details for equation in selection.values()):
        yield "Prices and costs are in units of R²."
    if any(equation.caveat for equation in selection.values()):
        yield "* ignores selection: it assumes predictors chosen beforehand, so is optimistic."
    if "cv_rmse" in selection.summary:
        yield "CV repeats the selection in each fold: compare the methods by its RMSE, not by R²."
    if (predictions := selection.predictions) is not None:
        is_cut = len(predictions) > _MOST_PREDICTIONS
        yield "\nPredictions (--csv gives them all)" if is_cut else "\nPredictions"
        yield predictions.to_string(
            float_format="{:.5g}".format, na_rep=".", max_rows=_MOST_PREDICTIONS
        )


def _number(value: float | None, form: str) -> str:
    return "undefined" if pd.isna(value) else format(value, form)


def _statistics(values: dict[str, float]) -> str:
    return ", ".join(f"{_LABELS.get(name, name)} = {value:.4g}" for name, value in values.items())
