"""Statements of theory, each tried on a case that could refute it: does it hold, and why."""

import numpy as np
import pandas as pd

from baskin77.findings.examples import VARIABLES, gorman_toman, source
from baskin77.selection.methods import ridge_trace
from baskin77.selection.results import Selection
from baskin77.selection.select import select
from baskin77.study.bands import BANDS, EIGENVALUES, mean_correlation
from baskin77.study.design import PREDICTORS
from baskin77.study.population import with_criterion


def forward_is_best() -> tuple[bool, str]:
    result = _select(gorman_toman(), source("appendix_a")["n"], entry=1)
    forward = [step.statistics["r2"] for step in result["forward"].steps]
    best = [step.statistics["r2"] for step in result["cp"].steps[1:]]
    size = int(np.argmax(np.subtract(best, forward)))
    return best[size] - forward[size] < 1e-9, (
        f"On Appendix A's data, forward's first {size + 1} predictors have R² = "
        f"{forward[size]:.4f}, and the best {size + 1} have {best[size]:.4f}."
    )


def stopping_leaves_nothing() -> tuple[bool, str]:
    """Two predictors that matter only together."""
    matrix = np.array([[1, 0.9, 0.15], [0.9, 1, -0.15], [0.15, -0.15, 1]])
    result = _select(matrix, 50)
    forward, both = result["forward"], result["full"]
    return forward.details["left_out_p"] > 0.05, (
        f"Forward tests one predictor at a time. With two that correlate .9 and have validities "
        f"of .15 and -.15, at N = 50, it keeps {len(forward.predictors)}; together they have "
        f"R² = {both.r2:.2f}, p = {forward.details['left_out_p']:.0e}."
    )


def no_high_validities_with_low() -> tuple[bool, str]:
    least = PREDICTORS * BANDS["H"][0] ** 2 / (1 + (PREDICTORS - 1) * BANDS["L"][1])
    return least > 1, f"Within his bands ρ² would be at least {least:.2f}."


def no_low_validities_with_high() -> tuple[bool, str]:
    validities = np.full(PREDICTORS, mean_correlation("L"))
    between = mean_correlation("H")
    predictors = between + (1 - between) * np.eye(PREDICTORS)
    rho2 = with_criterion("", predictors, validities).rho2
    return rho2 > 1, (
        f"Ten validities of {validities[0]:.2f}, on predictors that all correlate "
        f"{between:.2f}, make a valid population with ρ² = {rho2:.2f}."
    )


def ridge_is_shorter() -> tuple[bool, str]:
    lengths = np.linalg.norm(ridge_trace(gorman_toman(), VARIABLES), axis=1)
    return bool((np.diff(lengths) < 0).all()), (
        "Each principal component's weight is multiplied by λ/(λ + k). On Appendix A's data the "
        f"length goes from {lengths[0]:.2f} at k = 0 to {lengths[-1]:.2f} at k = 1."
    )


def ridge_has_less_error() -> tuple[bool, str]:
    """Equation 15, with the weights along the first component."""
    values, n, rho2 = np.array(EIGENVALUES["L"]), 100, 0.9

    def error(k: float) -> float:
        variance = (1 - rho2) / n * (values / (values + k) ** 2).sum()
        return float(variance + rho2 / values[0] * (k / (values[0] + k)) ** 2)

    return error(1) <= error(0), (
        f"The last step treats ridge as unbiased. With his low eigenvalues, ρ² = {rho2} on the "
        f"first component and N = {n}, the error is {error(0):.3f} at k = 0 and {error(1):.3f} at "
        "k = 1. It is smaller for some k, as his main text says."
    )


def _select(matrix: np.ndarray, n: int, entry: float = 0.05) -> Selection:
    names = [*VARIABLES[: len(matrix) - 1], "y"]
    return select(pd.DataFrame(matrix, names, names), "y", n=n, entry=entry)
