"""Statements of theory, each tried on a case that could refute it."""

from collections.abc import Callable
from typing import Annotated, NamedTuple

import numpy as np
from scipy.special import fdtrc

from baskin77.arrays import Matrix
from baskin77.engine.draws import Stream, generator
from baskin77.engine.samples import simulate_samples
from baskin77.errors import one_of
from baskin77.findings import columns as c
from baskin77.findings.claims import Claim
from baskin77.findings.columns import Answer
from baskin77.findings.comparisons import BY_SIDE, Verdict, verdict
from baskin77.findings.examples import VARIABLES, gorman_toman, on_matrix, source
from baskin77.findings.labels import Judgement, Label, described
from baskin77.inference.prior import draw_studies
from baskin77.selection.methods import ridge_trace
from baskin77.study.bands import BANDS, EIGENVALUES, mean_correlation
from baskin77.study.design import POPULATIONS, PREDICTORS
from baskin77.study.population import with_criterion

BEST_RELIABILITY, STRONG = 0.95, 0.65
# Whether it holds, under each fair reading of it; and the figures that show why
Outcome = tuple[list[bool], dict[str, float]]


class TheoryFigure(NamedTuple):
    """A number from the case on which a statement of theory was tried."""

    claim: c.Claim
    quantity: Annotated[str, "Its name in the claim's evidence"]
    value: Annotated[float, "The number"]


def judge(claim: Claim, rho2: Matrix, seed: int) -> tuple[Judgement, list[TheoryFigure]]:
    checks: dict[str, Callable[[], Outcome]] = {
        "forward_is_best": lambda: forward_is_best(gorman_toman()),
        "stopping_leaves_nothing": lambda: stopping_leaves_nothing(_like_low(rho2, seed), seed),
        "no_high_validities_with_low": no_high_validities_with_low,
        "no_low_validities_with_high": no_low_validities_with_high,
        "populations_are_typical": lambda: populations_are_typical(rho2),
        "ridge_is_shorter": ridge_is_shorter,
        "ridge_has_less_error": ridge_has_less_error,
    }
    holds, figures = checks[one_of(f"check of claim {claim.id}", claim.check, checks)]()
    by_reading = np.where(holds, 1, -1)
    direction = verdict(by_reading)
    labels = {Verdict.YES: Label.HOLDS, Verdict.NO: Label.REFUTED, Verdict.DEPENDS: Label.DEPENDS}
    row = Judgement(
        **described(claim),
        follows=Answer.CANNOT_TELL,
        direction=direction,
        kindest=BY_SIDE[by_reading.max()],
        harshest=BY_SIDE[by_reading.min()],
        label=labels[direction],
    )
    return row, [TheoryFigure(claim.id, name, float(value)) for name, value in figures.items()]


def _like_low(rho2: Matrix, seed: int) -> Matrix:
    """Made-up populations like L1 to L5."""
    drawn = draw_studies(generator(seed, Stream.THEORY), rho2, 8)
    return np.concatenate(drawn[:, [name[0] == "L" for name in POPULATIONS]])


def populations_are_typical(rho2: Matrix) -> Outcome:
    """No predictors can explain more of a criterion's variance than its reliability."""
    figures = {
        "most": rho2.max(),
        "beyond": (rho2 > BEST_RELIABILITY).sum(),
        "strong": (rho2 > STRONG).sum(),
        "real": float(source("lord_novick")["equations"]["V Q PAS"][0].split()[-2]) ** 2,
    }
    return [figures["beyond"] == 0], figures


def forward_is_best(matrix: Matrix) -> Outcome:
    result = on_matrix(matrix, source("appendix_a")["n"], method="forward,cp", entry=1)
    forward = [step.statistics["r2"] for step in result["forward"].steps]
    best = [step.statistics["r2"] for step in result["cp"].steps[1:]]
    at = int(np.argmax(np.subtract(best, forward)))
    figures = {"size": at + 1, "forward": forward[at], "best": best[at]}
    return [best[at] - forward[at] < 1e-9], figures


def stopping_leaves_nothing(populations: Matrix, seed: int, n: int = 25) -> Outcome:
    """One at a time, none is significant, by definition. With no price, Cost 2 is the RSS."""
    rows = simulate_samples(list(populations), n=n, method="forward,full", cost2=0, seed=seed)
    forward, full = (rows[rows["method"] == name] for name in ("forward", "full"))
    left_out = np.maximum(PREDICTORS - forward["predictors"].to_numpy(), 1)
    df = n - PREDICTORS - 1
    f = (forward["cost2"].to_numpy() / full["cost2"].to_numpy() - 1) * df / left_out
    share = float(np.mean(fdtrc(left_out, df, f) < 0.05))
    return [True, share <= 0.05], {"share": share}


def no_high_validities_with_low() -> Outcome:
    least = PREDICTORS * BANDS["H"][0] ** 2 / (1 + (PREDICTORS - 1) * BANDS["L"][1])
    return [least > 1], {"rho2": least}


def no_low_validities_with_high() -> Outcome:
    validity, between = mean_correlation("L"), mean_correlation("H")
    predictors = between + (1 - between) * np.eye(PREDICTORS)
    rho2 = with_criterion("", predictors, np.full(PREDICTORS, validity)).rho2
    return [rho2 > 1], {"validity": validity, "between": between, "rho2": rho2}


def ridge_is_shorter() -> Outcome:
    lengths = np.linalg.norm(ridge_trace(gorman_toman(), VARIABLES), axis=1)
    return [bool((np.diff(lengths) < 0).all())], {"start": lengths[0], "end": lengths[-1]}


def ridge_has_less_error() -> Outcome:
    """Equation 15, with the weights along the first component."""
    values, n, rho2 = np.array(EIGENVALUES["L"]), 100, 0.9

    def error(k: float) -> float:
        variance = (1 - rho2) / n * (values / (values + k) ** 2).sum()
        return float(variance + rho2 / values[0] * (k / (values[0] + k)) ** 2)

    start, least, end = map(error, (0, 0.1, 1))
    return [end <= start], {"rho2": rho2, "n": n, "start": start, "least": least, "end": end}
