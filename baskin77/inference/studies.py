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

# What he would have found. Counting the constant's error is our refinement, so it stays out.
AS_MEANT = Options(["no-intercept-error"])
READINGS = {  # of the ridge rule; the first is the one that his program takes
    f"{at}/{weights}": replace(AS_MEANT, ridge_threshold_at=at, ridge_k_weights=weights)
    for weights in K_WEIGHTS
    for at in THRESHOLD_AT
}
OTHER_METHODS = ("ridge_gcv", "lasso", "cp", "backward", "stepwise", "full")  # that he did not try
FITS = {
    **{f"{method} as programmed": (method, AS_PROGRAMMED) for method in METHODS},
    **{method: (method, AS_MEANT) for method in ("forward", "bayes1", "bayes2", *OTHER_METHODS)},
    **{reading: ("ridge", options) for reading, options in READINGS.items()},
    "forward n-2": ("forward", replace(AS_MEANT, forward_df="n-2")),
    "no dropping": ("ridge", replace(AS_MEANT, ridge_threshold=0, ridge_sign_rule=False)),
    "sign rule only": ("ridge", replace(AS_MEANT, ridge_threshold=0)),
    "raw trace": ("ridge", replace(AS_MEANT, ridge_trace_scale="raw")),
}
# Programs that he might have run instead. The misreading shows whether our tests are sharp.
MISREADING = "entry-at-10"
OTHER_PROGRAMS = {off: Options([name for name in DEFECTS if name != off]) for off in DEFECTS}
OTHER_PROGRAMS[MISREADING] = replace(AS_PROGRAMMED, entry=0.1)
_LONG_RUN = Plan(tuple(FITS.values()), tuple(METRICS))
_I2 = list(METRICS).index("i2")


def tables(
    rng: np.random.Generator, matrices: Matrix, nested: bool, programs: Sequence[Options]
) -> Matrix:
    """One study's unrounded tables, by program, population, size and cell."""
    plan = Plan(tuple((method, options) for options in programs for method in METHODS))
    populations = Populations.of(matrices)
    drawn = draws.of_study(rng, PREDICTORS + 1, SIZES, nested)
    values = [plan.values(d, n, SAMPLES, populations) for d, n in zip(drawn, SIZES, strict=True)]
    shape = len(SIZES), len(matrices), len(programs), len(METHODS), -1
    return table_cells(np.reshape(values, shape)).swapaxes(0, 2)


def long_run(rng: np.random.Generator, matrices: Matrix, samples: int) -> Matrix:
    """Unbiased means by population, size, fit and metric. I2 is upside down, to be a mean too."""
    populations = Populations.of(matrices)
    values = [
        _LONG_RUN.values(draws.bartlett(rng, PREDICTORS + 1, n, samples), n, samples, populations)
        for n in SIZES
    ]
    means = np.stack(values, axis=1, dtype=np.float32)
    means[..., _I2] = 1 / means[..., _I2]
    return means
