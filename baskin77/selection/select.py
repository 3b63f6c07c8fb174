"""`baskin77 select`: checks a request, runs its methods, and puts their weights in raw units."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from baskin77.engine.options import Options
from baskin77.errors import InputError, listed, number, one_of, whole_number
from baskin77.inputs.populations import MAX_PREDICTORS as MAX_SEARCHED
from baskin77.inputs.table import find_column
from baskin77.selection import estimates
from baskin77.selection.methods import METHODS, Choice, Settings, ridge_trace, search
from baskin77.selection.results import Equation, Selection
from baskin77.selection.sample import Sample, load_sample, load_second_sample

REMOVAL = 0.10


def select(
    data: Any,
    criterion: str,
    *,
    methods: str | Iterable[str] = (),
    size: int | None = None,
    n: int | None = None,
    predictors: str | Iterable[str] = (),
    exclude: str | Iterable[str] = (),
    costs: Mapping[str, float] | None = None,
    validate: Any = None,
    entry: float = 0.05,
    removal: float | None = None,
    stop: str = "level",
    trace: bool = False,
    **options: Any,
) -> Selection:
    """Select predictors in a DataFrame or CSV file: observations, or with `n`, correlations.

    `costs` are in units of R^2, and replace the price of the predictors named in `bayes1` and
    `bayes2`. `stop="f1"` stops forward by the F = 1 rule. `options` are `simulate`'s for ridge
    and for the two cost functions.
    """
    if "defects" in options:
        raise InputError("`select` runs the corrected methods only, and takes no defects")
    names, checked = _method_names(methods, size, costs), Options(entry=entry, **options)
    removal = max(REMOVAL, entry) if removal is None else number("the removal level", removal, 0, 1)
    if "stepwise" in names and removal < entry:
        raise InputError(
            "stepwise could cycle unless the removal level is at least the entry level"
        )
    stop = one_of("stopping rule", stop, ("level", "f1"))
    sample = load_sample(data, criterion, n, predictors, exclude)
    p = len(sample.predictors)
    size = None if size is None else whole_number("the size", size, 0, p)
    settings = Settings(checked, removal, stop == "f1", size, _costs(costs or {}, sample))

    refused = [name for name in names if METHODS[name] is search and p > MAX_SEARCHED]
    why = f"a search of all subsets takes at most {MAX_SEARCHED} predictors, and there are {p}"
    notes = sample.notes + ([f"Not run: {listed(refused)}; {why}."] if refused else [])
    if refused == names:
        raise InputError(f"{listed(refused)} cannot run: {why}")
    choices = {name: METHODS[name](name, sample, settings) for name in names if name not in refused}

    validities: dict[str, float] = {}
    if validate is not None:
        used = sorted({j for choice in choices.values() for j in choice.kept})
        variables = [*(sample.predictors[j] for j in used), sample.criterion]
        covariances, more = load_second_sample(validate, variables, n is not None)
        notes += more
        for name, choice in choices.items():
            weights = _raw(choice, sample)[used]
            validities[name] = estimates.composite_correlation(weights, covariances)
    return Selection(
        sample.criterion,
        sample.predictors,
        sample.n,
        {name: _equation(name, c, sample, validities.get(name)) for name, c in choices.items()},
        dict.fromkeys(refused, why),
        notes,
        ridge_trace(sample.correlations, sample.predictors) if trace else None,
    )


def _method_names(methods: str | Iterable[str], size: int | None, costs: Any) -> list[str]:
    words = (methods if isinstance(methods, str) else ",".join(methods or ())).split(",")
    names = list(dict.fromkeys(one_of("method", word, METHODS) for word in words if word))
    names = names or [name for name in METHODS if name != "best" or size is not None]
    if ("best" in names) != (size is not None):
        raise InputError("the method `best` and --size K go together: it is the best subset of K")
    if costs and not {"bayes1", "bayes2"} & set(names):
        raise InputError("costs apply only to bayes1 and bayes2, and neither was asked for")
    return names


def _costs(costs: Mapping[str, float], sample: Sample) -> dict[str, float]:
    found = {
        find_column(name, sample.predictors, "the costs"): number(f"{name}'s cost", cost, 0, np.inf)
        for name, cost in costs.items()
    }
    if len(found) < len(costs):
        raise InputError("the costs: one predictor is named twice")
    return found


def _raw(choice: Choice, sample: Sample) -> np.ndarray:
    return choice.weights * sample.sds[-1] / sample.sds[:-1]


def _equation(method: str, choice: Choice, sample: Sample, validity: float | None) -> Equation:
    raw, r2 = _raw(choice, sample), sample.r2(choice.weights)
    kept = {sample.predictors[j]: j for j in choice.kept}
    return Equation(
        predictors=list(kept),
        weights={name: float(raw[j]) for name, j in kept.items()},
        standardised_weights={name: float(choice.weights[j]) for name, j in kept.items()},
        intercept=float(sample.means[-1] - raw @ sample.means[:-1]),
        r2=r2,
        wherry=estimates.wherry(r2, sample.n, len(kept)),
        olkin_pratt=estimates.olkin_pratt(r2, sample.n, len(kept)),
        caveat=None if method == "full" else "ignores selection",
        steps=choice.steps,
        details=choice.details,
        cross_validated_r=validity,
    )
