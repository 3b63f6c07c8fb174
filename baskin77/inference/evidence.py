"""Did a defect run in 1977? Fit the tables with it and without it, and see which fits better.

This is a test between two programs, not a prediction, so it fits all three sample sizes.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from baskin77.arrays import Matrix
from baskin77.engine.options import AS_PROGRAMMED, Options
from baskin77.inference.fit import FINE, SLACK, fit
from baskin77.inference.model import Model, with_slack
from baskin77.study.design import DEFECTS, SIZES
from baskin77.study.population import Population

REFITS = 4
VISIBLE = 2.0  # a smaller shift, in standard errors, would not show even with known populations
# In twice the log likelihood. It is large because the sizes are treated as independent.
MARGIN = 20.0


def weigh_defects(
    tables: Matrix,
    populations: list[Population],
    key: tuple[int, ...],
    defects: Sequence[str] = DEFECTS,
    sizes: Sequence[int] = SIZES,
) -> dict[str, dict[str, Any]]:
    """A side wins if its worst fit beats the other's best by the margin."""
    names, model = [p.name for p in populations], Model(AS_PROGRAMMED, sizes, FINE, key)
    covariance = with_slack(model.covariance(populations), SLACK)
    expected = np.concatenate([model.cells(p) for p in populations])

    def deviances(options: Options) -> list[float]:
        return [fit(names, sizes, tables, (*key, i), options).deviance for i in range(REFITS)]

    with_it, results = np.array(deviances(AS_PROGRAMMED)), {}
    for defect in defects:
        options = Options([other for other in DEFECTS if other != defect])
        changed = Model(options, sizes, FINE, key)
        shift = np.concatenate([changed.cells(p) for p in populations]) - expected
        separation = float(np.sqrt(shift @ np.linalg.solve(covariance, shift)))
        without = np.array(deviances(options) if separation > VISIBLE else [])
        verdict = "cannot tell"
        if without.size and without.min() > with_it.max() + MARGIN:
            verdict = "favoured"
        elif without.size and without.max() < with_it.min() - MARGIN:
            verdict = "disfavoured"
        results[defect] = {
            "verdict": verdict,
            "separation": separation,
            "with": (with_it - with_it.min()).tolist(),
            "without": (without - with_it.min()).tolist(),
        }
    return results
