"""A user's own methods, fitted to the very samples that the engine's methods see."""

import contextlib
import copy
import random
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from baskin77.arrays import Matrix
from baskin77.errors import InputError
from baskin77.study.design import METHODS

MAX_N = 100_000  # they need rows, where the engine's own methods need only cross-products


def checked(methods: Mapping[str, Any] | None) -> dict[str, Any]:
    if methods is None:
        return {}
    if not isinstance(methods, Mapping):
        raise InputError('extra_methods must be a dict, such as {"lasso": Lasso(0.05)}')
    for name, method in methods.items():
        if not isinstance(name, str) or name in METHODS:
            raise InputError(f"extra_methods: give {name!r} a name that none of Baskin's four has")
        if isinstance(method, type) or not (callable(method) or _is_model(method)):
            raise InputError(
                f"extra_methods: {name} must be a function f(X, y), or a scikit-learn linear "
                f"model such as Lasso(0.05), not {method!r}"
            )
    return dict(methods)


@contextlib.contextmanager
def random_state_restored() -> Iterator[None]:
    """`equations` seeds the global generators, which the caller may be using too."""
    python, numpy = random.getstate(), np.random.get_state()
    try:
        yield
    finally:
        random.setstate(python)
        np.random.set_state(numpy)


def equations(methods: dict[str, Any], rows: Matrix, seed: int, place: str) -> list[Matrix]:
    """Each method's weights and then its constant, from rows with the criterion last."""
    found = []
    for name, method in methods.items():
        random.seed(seed)
        np.random.seed(seed)
        fit = _fit_model if _is_model(method) else _fit_function
        try:
            found.append(fit(method, rows[:, :-1], rows[:, -1]))
        except Exception as error:
            cause = f"{type(error).__name__}: {error}"
            raise InputError(f"{place}: the method {name} failed: {cause}") from error
    return found


def _fit_function(function: Any, x: Matrix, y: Matrix) -> Matrix:
    weights = np.asarray(function(x.copy(), y.copy()), float).ravel()  # it may overwrite them
    if len(weights) != x.shape[1] or not np.isfinite(weights).all():
        raise ValueError(f"it must give {x.shape[1]} finite weights, not {weights}")
    return np.append(weights, y.mean() - x.mean(axis=0) @ weights)


def _fit_model(model: Any, x: Matrix, y: Matrix) -> Matrix:
    """Asking for predictions serves pipelines and searches too, which have no `coef_`."""
    p = x.shape[1]
    model = copy.deepcopy(model)
    model.fit(x.copy(), y.copy())
    probes = np.vstack([np.eye(p), np.zeros(p), x[:3]])
    predicted = np.ravel(model.predict(probes.copy())).astype(float)
    if not np.isfinite(predicted).all():
        raise ValueError("its predictions are not all finite")
    constant = predicted[p]
    weights = predicted[:p] - constant
    if (abs(probes @ weights + constant - predicted) > 1e-4 * (1 + abs(predicted))).any():
        raise ValueError("it is not linear in the predictors, so has no weights")
    return np.append(weights, constant)


def _is_model(method: Any) -> bool:
    return hasattr(method, "fit") and hasattr(method, "predict")
