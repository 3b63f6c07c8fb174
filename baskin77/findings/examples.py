"""The worked examples, recomputed beside their printed values."""

import functools
import tomllib
from collections.abc import Iterator, Sequence
from typing import Annotated, Any, NamedTuple

import numpy as np
import pandas as pd

from baskin77.arrays import Matrix
from baskin77.findings.columns import KWeights, ThresholdAt
from baskin77.inference.studies import READINGS
from baskin77.selection.methods import ridge_trace
from baskin77.selection.results import Selection
from baskin77.selection.select import select
from baskin77.study.bands import EIGENVALUES
from baskin77.study.design import DATA

GRAPH_READING = 0.01
VARIABLES = [str(j) for j in range(1, 11)]
DROPPED = ("5", "7")  # from Appendix A, in his one worked example of ridge selection


class Example(NamedTuple):
    """A number in a worked example, computed again."""

    example: Annotated[str, "Where it is printed"]
    quantity: Annotated[str, "What it is"]
    printed: Annotated[str, "As transcribed, with its decimals"]
    computed: Annotated[float, "Our value"]
    allowed: Annotated[float, "How far rounding, or reading a graph, could part the two"]
    agrees: Annotated[bool, "Whether they are within that"]
    note: Annotated[str, "If not, the likely cause (model-labelled)"]


class Reading(NamedTuple):
    """A reading of his ridge rule, tried on his worked example, where predictors 5 and 7 go."""

    reading: Annotated[str, "Its name in other tables"]
    threshold_at: ThresholdAt
    k_weights: KWeights
    drops: Annotated[str, "The predictors that it drops from Appendix A"]
    passes: Annotated[bool, "Whether those are 5 and 7"]


Row = tuple[str, str, float, float, bool, str]  # an Example, but for its place


@functools.cache
def source(name: str) -> dict[str, Any]:
    return dict(tomllib.loads((DATA / "examples.toml").read_text(encoding="utf-8"))[name])


def readings() -> Iterator[Reading]:
    for name, options in READINGS.items():
        at, weights = options.ridge_threshold_at, options.ridge_k_weights
        kept = on_matrix(
            gorman_toman(),
            source("appendix_a")["n"],
            method="ridge",
            ridge_threshold=options.ridge_threshold,
            ridge_threshold_at=at,
            ridge_k_weights=weights,
        )["ridge"].predictors
        drops = tuple(variable for variable in VARIABLES if f"x{variable}" not in kept)
        yield Reading(name, at, weights, " ".join(drops), drops == DROPPED)


def on_matrix(matrix: Matrix, n: int, **options: Any) -> Selection:
    names = [*(f"x{variable}" for variable in VARIABLES[: len(matrix) - 1]), "y"]
    return select(pd.DataFrame(matrix, names, names), "y", n=n, **options)


def worked_examples() -> list[Example]:
    examples = {
        "Table 1": _table1(),
        "Table 4": _table4(),
        "Appendix A": _appendix_a(),
        "Appendix B": _appendix_b(),
        "Lindley's rule on Appendix B": _lindley(),
        "Appendix F": _appendix_f(),
    }
    return [Example._make([name, *row]) for name, rows in examples.items() for row in rows]


def gorman_toman() -> Matrix:
    """Appendix A, criterion last."""
    matrix, below = np.eye(11), np.tril_indices(11, -1)
    matrix[below] = matrix.T[below] = source("appendix_a")["below_diagonal"]
    return matrix


def _rows(
    name: str, printed: str, computed: Any, of: Any = "", *, slack: Any = 0, note: str = ""
) -> Iterator[Row]:
    """A value agrees if it is within half of its last printed digit, plus the `slack`."""
    for cell in np.broadcast(printed.split(), computed, of, slack):
        text, value, label, extra = (part.item() for part in cell)
        allowed = 0.5 * 10.0 ** -len(text.partition(".")[2]) + extra
        agrees = abs(float(text) - value) <= allowed + 1e-12
        quantity = f"{name}, {label}" if label else name
        cause = "" if agrees else source("notes").get(note, "")
        yield quantity, text, value, allowed, agrees, cause


def _table1() -> Iterator[Row]:
    table = source("table1")
    p = np.array(table["values"])
    likelihood = 5 * p * (1 - p) ** 4
    product, labels = likelihood * table["prior"], [f"P = {value}" for value in p]
    posterior = product / product.sum()
    yield from _rows("Likelihood", table["likelihood"], likelihood, labels)
    yield from _rows("Prior times likelihood", table["product"], product, labels)
    yield from _rows("Their sum", table["total"], product.sum(), slack=4 * 0.00005)
    yield from _rows("Posterior", table["posterior"], posterior, labels)
    yield from _rows("Predictive probability", table["predictive"], posterior @ p, note="sum")


def _table4() -> Iterator[Row]:
    table = source("table4")
    p, k, rss = np.arange(1, 4), 3, table["rss"][-1]
    measures = {
        "R_I - RSS": np.subtract(table["rss"], rss),
        "p RSS": p * rss,
        "(p/k) RSS": p / k * rss,
        "(p/k) √RSS": p / k * rss ** (1 / 2),
        "(p/k) ∛RSS": p / k * rss ** (1 / 3),
        "(p/2k) √RSS": p / (2 * k) * rss ** (1 / 2),
        "(p/3k) RSS": p / (3 * k) * rss,
    }
    for name, values in measures.items():
        yield from _rows(name, table[name], values, [f"p = {i}" for i in p], note="rounding")


def _appendix_a() -> Iterator[Row]:
    table, predictors = source("appendix_a"), gorman_toman()[:-1, :-1]
    values, covariance = np.linalg.eigvalsh(predictors)[::-1], np.linalg.inv(predictors)[4, 5]
    yield from _rows("Eigenvalue", table["eigenvalues"], values, VARIABLES)
    yield from _rows("Sum of reciprocals", table["reciprocal_sum"], (1 / values).sum())
    yield from _rows("Covariance of weights 5 and 6", table["covariance_5_6"], covariance)
    weights = ridge_trace(gorman_toman(), VARIABLES, 4).loc[0.25]
    yield from _rows(
        "Ridge weight at k = .25", table["weights"], weights, VARIABLES, slack=GRAPH_READING
    )


def _regressions(second_y: float | None = None) -> tuple[list[Matrix], Matrix, Matrix]:
    """Coefficients and RSS for both predictors, X1, X2 and neither; and the predictors."""
    table = source("appendix_b")
    x, y = np.array([np.ones(16), table["x1"], table["x2"]]).T, np.array(table["y"])
    y[1] = table["second_y_as_we_read_it"] if second_y is None else second_y
    fits = [np.linalg.lstsq(x[:, columns], y) for columns in ([0, 1, 2], [0, 1], [0, 2], [0])]
    return [fit[0] for fit in fits], np.array([fit[1][0] for fit in fits]), x[:, 1:]


_MODELS: Sequence[str] = ("both", "X1 alone", "X2 alone", "neither")


def _appendix_b() -> Iterator[Row]:
    table = source("appendix_b")
    as_transcribed = _regressions(table["y"][1])[1][0]
    yield from _rows("RSS, data as transcribed", table["rss"].split()[0], as_transcribed, note="y")
    (coefficients, rss, x), models = _regressions(), _MODELS[:3]
    squares = rss[:3] / (13, 14, 14)
    slopes = np.concatenate([fit[1:] for fit in coefficients])
    yield from _rows(
        "Squared correlation", table["squared_correlation"], np.corrcoef(x.T).min() ** 2
    )
    yield from _rows("Intercept", table["intercept"], [fit[0] for fit in coefficients[:3]], models)
    labels = ["X1 of both", "X2 of both", *models[1:]]
    yield from _rows("Weight", table["weights"], slopes, labels, note="last_digit")
    yield from _rows("RSS", table["rss"], rss[:3], models)
    yield from _rows("Mean square residual", table["mean_square"], squares, models)
    yield from _rows("R²", table["r2"], 1 - rss[:3] / rss[3], models)
    errors = np.sqrt(squares[1:] / (x**2).sum(axis=0))
    yield from _rows(
        "Standard error of the weight (headed σ²)", table["variance"], errors, models[1:]
    )


def _lindley() -> Iterator[Row]:
    table, rss = source("appendix_b"), _regressions()[1]
    losses = rss - rss[0] + np.array([2, 1, 1, 0]) / 2 * np.sqrt(rss[0])
    printed, notes = table["losses"].split(), ["", "swap", "swap", "total"]
    for text, loss, model, note in zip(printed, losses, _MODELS, notes, strict=True):
        yield from _rows("Loss", text, loss, model, slack=0.05, note=note)  # his costs are to .1
    yield from _rows("Predictor chosen", table["choice"], losses.argmin(), note="choice")


def _appendix_f() -> Iterator[Row]:
    """Each may be out by three SDs of the error that rounding ten eigenvalues gives it."""
    table, eigenvalues = source("appendix_f"), np.array(list(EIGENVALUES.values()))
    levels, slack = ["low", "medium", "high"], 3 * 0.01 / np.sqrt(12 * 10)
    means, sds = eigenvalues.mean(axis=1), eigenvalues.std(axis=1)
    yield from _rows("The eigenvalues' mean", table["mean"], means, levels, slack=slack)
    yield from _rows(
        "The eigenvalues' variance", table["variance"], sds**2, levels, slack=2 * sds * slack
    )
