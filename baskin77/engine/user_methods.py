"""A user's own methods, fitted to the very samples that the engine's methods see."""

import copy
from collections.abc import Mapping
from typing import Any

import numpy as np

from baskin77.arrays import Matrix
from baskin77.errors import InputError
from baskin77.study.design import METHODS

MAX_N = 100_000  # they need rows, where the engine's own methods need only cross-products


def checked(methods: Mapping[str, Any] | None) -> dict[str, Any]:
    if not isinstance(methods := {} if methods is None else methods, Mapping):
        raise InputError('extra_methods must be a dict, such as {"lasso": Lasso(0.05)}')
    for name, method in methods.items():
        if not isinstance(name, str) or name in METHODS:
            raise InputError(f"extra_methods: give {name!r} a name that no built-in method has")
        if isinstance(method, type) or not (callable(method) or _is_model(method)):
            raise InputError(
                f"extra_methods: {name} must be a function f(X, y), or a scikit-learn linear "
                f"model such as Lasso(0.05), not {method!r}"
            )
    return dict(methods)


def equation(name: str, method: Any, rows: Matrix) -> Matrix:
    """The weights, and then the constant, that a method finds in rows with the criterion last."""
    x, y, p = rows[:, :-1].copy(), rows[:, -1].copy(), rows.shape[1] - 1  # it may overwrite them
    try:
        if _is_model(method):
            # Asking for predictions serves pipelines and searches too, which have no `coef_`.
            model, probes = (
                copy.deepcopy(method),
                np.vstack([np.eye(p), np.zeros(p), rows[:3, :-1]]),
            )
            model.fit(x, y)
            at = np.ravel(model.predict(probes.copy())).astype(float)
            weights, constant = at[:p] - at[p], at[p]
            linear = np.allclose(probes @ weights + constant, at, rtol=1e-4, atol=1e-4)
        else:
            weights, constant, linear = np.asarray(method(x, y), float).ravel(), None, True
    except Exception as error:
        raise InputError(f"the method {name} failed: {type(error).__name__}: {error}") from error
    if weights.shape != (p,) or not np.isfinite(weights).all():
        raise InputError(f"the method {name} must give {p} finite weights, not {weights}")
    if not linear:
        raise InputError(f"the method {name} is not linear in the predictors, so has no weights")
    through_means = rows[:, -1].mean() - rows[:, :-1].mean(axis=0) @ weights
    return np.append(weights, through_means if constant is None else constant)


def _is_model(method: Any) -> bool:
    return hasattr(method, "fit") and hasattr(method, "predict")
