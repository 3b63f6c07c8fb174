"""Runs made-up studies: once as he ran his, and apart from that for their long-run means."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from baskin77.arrays import Matrix
from baskin77.engine import draws
from baskin77.engine.metrics import METRICS
from baskin77.engine.options import AS_PROGRAMMED, K_WEIGHTS, THRESHOLD_AT, Options
from baskin77.engine.plan import Plan, Populations
from baskin77.study.cells import table_cells
from baskin77.study.design import DEFECTS, METHODS, PREDICTORS, SAMPLES, SIZES
from baskin77.study.population import bordered

# What he would have found. Counting the constant's error is our refinement, so it stays out.
AS_MEANT = Options(["no-intercept-error"])
READINGS = {  # of the ridge rule; the first is the one that his program takes
    f"{at}/{weights}": replace(AS_MEANT, ridge_threshold_at=at, ridge_k_weights=weights)
    for weights in K_WEIGHTS
    for at in THRESHOLD_AT
}
FITS = {
    **{f"{method} as programmed": (method, AS_PROGRAMMED) for method in METHODS},
    **{
        method: (method, AS_MEANT) for method in ("forward", "bayes1", "bayes2", "full", "ridge_ls")
    },
    **{reading: ("ridge", options) for reading, options in READINGS.items()},
    "forward n-2": ("forward", replace(AS_MEANT, forward_df="n-2")),
    "no dropping": ("ridge", replace(AS_MEANT, ridge_threshold=0, ridge_sign_rule=False)),
    "raw trace": ("ridge", replace(AS_MEANT, ridge_trace_scale="raw")),
}
LONG_SIZES = (*SIZES, 200)
# Programs that he might have run instead. The last measures whether the tests are sharp enough.
OTHER_PROGRAMS = {d: Options([other for other in DEFECTS if other != d]) for d in DEFECTS}
OTHER_PROGRAMS["entry-at-10"] = replace(AS_PROGRAMMED, entry=0.1)
_LONG_RUN, _I2 = Plan(tuple(FITS.values()), tuple(METRICS)), list(METRICS).index("i2")


def tables(
    rng: np.random.Generator, matrices: Matrix, nested: bool, programs: Sequence[Options]
) -> Matrix:
    """One study's unrounded tables, by program, population, size and cell."""
    plan = Plan(tuple((method, options) for options in programs for method in METHODS))
    populations, drawn = (
        Populations.of(matrices),
        draws.of_study(rng, PREDICTORS + 1, SIZES, nested),
    )
    values = [plan.values(d, n, SAMPLES, populations) for d, n in zip(drawn, SIZES, strict=True)]
    shape = len(SIZES), len(matrices), len(programs), len(METHODS), -1
    return table_cells(np.reshape(values, shape)).swapaxes(0, 2)


def long_run(rng: np.random.Generator, matrices: Matrix, samples: int) -> Matrix:
    """Unbiased means by population, size, fit and metric. I2 is upside down, to be a mean too."""
    populations = Populations.of(matrices)
    values = [
        _LONG_RUN.values(draws.bartlett(rng, PREDICTORS + 1, n, samples), n, samples, populations)
        for n in LONG_SIZES
    ]
    return invert_i2(np.stack(values, axis=1, dtype=np.float32))


def invert_i2(values: Matrix) -> Matrix:
    values[..., _I2] = 1 / values[..., _I2]
    return values


def with_suppressors(matrices: Matrix, factor: float) -> Matrix:
    """The same predictors and rho^2, with each negative weight multiplied by `factor`."""
    _, _, weights, rho2 = Populations.of(matrices)
    predictors, weights = matrices[:, :-1, :-1], np.where(weights < 0, factor * weights, weights)
    validities = (predictors @ weights[..., None])[..., 0]
    return bordered(
        predictors, validities * np.sqrt(rho2 / np.vecdot(weights, validities))[:, None]
    )
