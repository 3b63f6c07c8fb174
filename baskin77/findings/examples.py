"""The worked examples, recomputed beside their printed values."""

import functools
import tomllib
from collections.abc import Callable, Iterator, Sequence
from typing import Annotated, Any, NamedTuple

import numpy as np
import pandas as pd

from baskin77.arrays import Matrix
from baskin77.findings.columns import KWeights, ThresholdAt
from baskin77.inference.studies import READINGS
from baskin77.selection.estimates import composite_correlation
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
        "Lord and Novick's Table 13.4.2": _lord_novick(),
    }
    return [Example(name, *row) for name, rows in examples.items() for row in rows]


def gorman_toman() -> Matrix:
    """Appendix A, criterion last."""
    matrix, below = np.eye(11), np.tril_indices(11, -1)
    matrix[below] = matrix.T[below] = source("appendix_a")["below_diagonal"]
    return matrix


def _rows(
    name: str, printed: str, computed: Any, of: Any = "", slack: Any = 0, note: str = ""
) -> Iterator[Row]:
    """A value agrees if it is within half of its last printed digit, plus the `slack`."""
    texts = printed.split()
    parts = (np.broadcast_to(part, len(texts)).tolist() for part in (computed, of, slack))
    for text, value, label, extra in zip(texts, *parts, strict=True):
        allowed = 0.5 * 10.0 ** -len(text.partition(".")[2]) + extra
        agrees = abs(float(text) - value) <= allowed + 1e-12
        quantity, cause = f"{name}, {label}" if label else name, source("notes").get(note, "")
        yield quantity, text, value, allowed, agrees, "" if agrees else cause


def _from_rounded(function: Callable[[Any], Any], inputs: Any, units: Any) -> tuple[Any, Any]:
    """A function of rounded inputs, and three SDs of the error that their rounding gives it."""
    inputs = np.array(inputs, float)
    value = np.array(function(inputs))
    changes = [function(inputs + step) - value for step in np.eye(len(inputs)) * units]
    return value, 3 * np.sqrt(np.square(changes).sum(axis=0) / 12)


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
    yield from _rows("Ridge weight at k = .25", table["weights"], weights, VARIABLES, GRAPH_READING)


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
    notes = "", "swap", "swap", "total"
    for text, *row, note in zip(table["losses"].split(), losses, _MODELS, notes, strict=True):
        yield from _rows("Loss", text, row[0], row[1], 0.05, note)  # he rounds the costs to .1
    yield from _rows("Predictor chosen", table["choice"], losses.argmin(), note="choice")


def _appendix_f() -> Iterator[Row]:
    table = source("appendix_f")
    for name, function in (("mean", np.mean), ("variance", np.var)):
        levels = zip(
            ("low", "medium", "high"), table[name].split(), EIGENVALUES.values(), strict=True
        )
        for level, text, eigenvalues in levels:
            value, slack = _from_rounded(function, eigenvalues, 0.01)
            yield from _rows(f"The eigenvalues' {name}", text, value, level, slack)


def _lord_novick() -> Iterator[Row]:
    table = source("lord_novick")

    def equation(kept: list[int], year: int, inputs: Matrix) -> Matrix:
        both, sds = inputs[:25].reshape(5, 5), inputs[25:].reshape(2, 5)
        halves = np.tril(both, -1), np.triu(both, 1)
        covariances = [
            ((np.eye(5) + half + half.T) * np.outer(sd, sd))[np.ix_([*kept, 4], [*kept, 4])]
            for half, sd in zip(halves, sds, strict=True)
        ]
        own, other = covariances[year], covariances[1 - year]
        weights = np.linalg.solve(own[:-1, :-1], own[-1, :-1])
        return np.append(weights, [composite_correlation(weights, c) for c in (own, other)])

    inputs, units = np.append(table["correlations"], table["sds"]), np.repeat([1e-4, 0.1], [25, 10])
    for names, years in table["equations"].items():
        kept = [table["variables"].index(name) for name in names.split()]
        labels = [*(f"weight of {name}" for name in names.split()), "R", "cross-validated R"]
        for year, printed in enumerate(years):
            values, slack = _from_rounded(functools.partial(equation, kept, year), inputs, units)
            yield from _rows(
                f"{1959 + year}, {' + '.join(names.split())}", printed, values, labels, slack
            )
