"""Statements of theory, each tried on a case that could refute it."""

from collections.abc import Callable
from typing import Annotated, NamedTuple

import numpy as np
from scipy.special import fdtrc

from baskin77.arrays import Matrix
from baskin77.engine.samples import simulate_samples
from baskin77.findings.claims import Claim
from baskin77.findings.columns import Answer
from baskin77.findings.comparisons import Verdict
from baskin77.findings.examples import VARIABLES, gorman_toman, on_matrix, source
from baskin77.findings.labels import Judgement, Label, Name, judgement
from baskin77.selection.methods import ridge_trace
from baskin77.study.bands import BANDS, EIGENVALUES, mean_correlation
from baskin77.study.design import PREDICTORS
from baskin77.study.population import with_criterion

# Whether it holds, under each fair reading of it; and the figures that show why
Trial = tuple[list[bool], dict[str, float]]


class TheoryFigure(NamedTuple):
    """A number from the case on which a statement of theory was tried."""

    claim: Name
    quantity: Annotated[str, "Its name in the claim's evidence"]
    value: Annotated[float, "The number"]


def judge(claim: Claim, low_populations: Matrix, seed: int) -> tuple[Judgement, list[TheoryFigure]]:
    checks: dict[str, Callable[[], Trial]] = {
        "forward_is_best": lambda: forward_is_best(gorman_toman()),
        "stopping_leaves_nothing": lambda: stopping_leaves_nothing(low_populations, seed),
        "no_high_validities_with_low": no_high_validities_with_low,
        "no_low_validities_with_high": no_low_validities_with_high,
        "ridge_is_shorter": ridge_is_shorter,
        "ridge_has_less_error": ridge_has_less_error,
    }
    holds, figures = checks[claim.check]()
    follows, verdict, label = {
        (True, True): (Answer.YES, Verdict.YES, Label.HOLDS),
        (True, False): (Answer.CANNOT_TELL, Verdict.DEPENDS, Label.DEPENDS),
        (False, False): (Answer.NO, Verdict.NO, Label.REVERSED),
    }[any(holds), all(holds)]
    rows = [TheoryFigure(claim.id, name, float(value)) for name, value in figures.items()]
    return judgement(claim, follows, False, verdict, verdict, "", "", label), rows


def forward_is_best(matrix: Matrix) -> Trial:
    result = on_matrix(matrix, source("appendix_a")["n"], method="forward,cp", entry=1)
    forward = [step.statistics["r2"] for step in result["forward"].steps]
    best = [step.statistics["r2"] for step in result["cp"].steps[1:]]
    at = int(np.argmax(np.subtract(best, forward)))
    return [best[at] - forward[at] < 1e-9], {
        "size": at + 1,
        "forward": forward[at],
        "best": best[at],
    }


def stopping_leaves_nothing(populations: Matrix, seed: int, n: int = 25) -> Trial:
    """Read of the usual sample, and of every sample. With no price, Cost 2 is the RSS."""
    rows = simulate_samples(list(populations), n=n, method="forward,full", cost2=0, seed=seed)
    (rss, full), (kept, _) = (
        rows[name].to_numpy().reshape(-1, 2).T for name in ("cost2", "predictors")
    )
    left, df = np.maximum(PREDICTORS - kept, 1), n - PREDICTORS - 1
    share = float(np.mean(fdtrc(left, df, (rss - full) / left / (full / df)) < 0.05))
    return [share < 0.5, share == 0], {"share": share}


def no_high_validities_with_low() -> Trial:
    least = PREDICTORS * BANDS["H"][0] ** 2 / (1 + (PREDICTORS - 1) * BANDS["L"][1])
    return [least > 1], {"rho2": least}


def no_low_validities_with_high() -> Trial:
    validity, between = mean_correlation("L"), mean_correlation("H")
    predictors = between + (1 - between) * np.eye(PREDICTORS)
    rho2 = with_criterion("", predictors, np.full(PREDICTORS, validity)).rho2
    return [rho2 > 1], {"validity": validity, "between": between, "rho2": rho2}


def ridge_is_shorter() -> Trial:
    lengths = np.linalg.norm(ridge_trace(gorman_toman(), VARIABLES), axis=1)
    return [bool((np.diff(lengths) < 0).all())], {"start": lengths[0], "end": lengths[-1]}


def ridge_has_less_error() -> Trial:
    """Equation 15, with the weights along the first component. Read of any k, and of some k."""
    values, n, rho2 = np.array(EIGENVALUES["L"]), 100, 0.9

    def error(k: float) -> float:
        variance = (1 - rho2) / n * (values / (values + k) ** 2).sum()
        return float(variance + rho2 / values[0] * (k / (values[0] + k)) ** 2)

    start, least, end = map(error, (0, 0.1, 1))
    return [end <= start, least <= start], {
        "rho2": rho2,
        "n": n,
        "start": start,
        "least": least,
        "end": end,
    }
