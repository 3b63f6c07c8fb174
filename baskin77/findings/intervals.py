"""Monte Carlo errors over whole replays, and the rule that turns them into a verdict."""

from collections.abc import Callable

import numpy as np
from scipy.special import stdtrit

from baskin77.arrays import Mask, Matrix

YES, NO, CANNOT_TELL, NOT_APPLICABLE = "yes", "no", "cannot tell", "does not apply"
LEVEL = 0.95
ENSEMBLE_SHARE = 0.9


def estimate(function: Callable[[Matrix], Matrix], replays: Matrix) -> tuple[Matrix, Matrix]:
    """A function of the mean over replays (the first axis), and its jackknife error.

    Methods and populations share a replay's samples, so the error of any difference is paired.
    """
    count, mean = len(replays), replays.mean(axis=0)
    others = function((count * mean - replays) / (count - 1))
    return function(mean), others.std(axis=0) * np.sqrt(count - 1)


def mean_and_error(replays: Matrix) -> tuple[Matrix, Matrix]:
    return estimate(lambda mean: mean, replays)


def reach(error: Matrix, replays: int, simultaneous: int = 1) -> Matrix:
    """Half the width of a 95% interval; by Bonferroni's rule, of several that hold together."""
    return error * stdtrit(replays - 1, 1 - (1 - LEVEL) / 2 / simultaneous)


def over_ensemble(holds: Mask, fails: Mask) -> str:
    """Each is by member: whether its interval shows the claim to hold, and to fail."""
    if holds.mean() >= ENSEMBLE_SHARE:
        return YES
    return NO if fails.mean() >= ENSEMBLE_SHARE else CANNOT_TELL
