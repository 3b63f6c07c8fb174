"""`baskin77 select`: checks a request, and runs its methods on the sample and its folds."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd

from baskin77.engine.keywords import take_for, with_keywords_of
from baskin77.engine.metrics import wherry
from baskin77.engine.options import Options, Tuning
from baskin77.engine.rules.methods import METHODS, USUAL
from baskin77.errors import InputError, listed, names, number, one_of, whole_number
from baskin77.inputs.table import checked_dialect, find_column
from baskin77.inputs.variables import Columns
from baskin77.selection import estimates, validation
from baskin77.selection.coding import Coded, Term, terms_of, whole_factors
from baskin77.selection.data import Data, load
from baskin77.selection.methods import (
    Choice,
    Settings,
    ridge_trace,
    run,
    threshold_share,
    why_not,
)
from baskin77.selection.results import Equation, Selection, new_rows
from baskin77.selection.steps import Account

MAX_FOLDS = 1000

Names = str | Iterable[str] | None


@with_keywords_of(Tuning, checked_dialect)
def select(
    data: Any,
    criterion: str,
    *,
    method: Names = None,
    n: int | None = None,
    predictor: Names = None,
    include: Names = None,
    exclude: Names = None,
    cost: Mapping[str, float] | None = None,
    folds: int = 10,
    validate: Any = None,
    predict: Any = None,
    trace: bool = False,
    **keywords: Any,
) -> Selection:
    """Select predictors in your own data, by the same methods that `simulate` compares.

    Parameters
    ----------
    data : DataFrame or path
        Observations, or a correlation matrix.
    criterion : str
        The column to predict.
    method : str or list of str, optional
        Of those in docs/methods.md. By default, all but `best` and `ridge_ls`.
    size : int, optional
        Add `best`, with this many predictors. Those included count, and a factor counts as one.
    n : int, optional
        The sample size of a correlation matrix, unless it states its own.
    predictor : str or list of str, optional
        Use only these columns.
    include, exclude : str or list of str, optional
        Columns to force into every method, and to leave out.
    cost : dict, optional
        By name, what a predictor must add to R² to pay its way in bayes1 and bayes2.
    entry, removal : float
        The levels of the F tests to enter and to leave. `removal` is .10, or `entry` if larger.
    stop : {"level", "f1"}
        Stop forward at `entry`, or when F falls below 1.
    cost1, cost2 : float
        The factors of the prices in bayes1 and bayes2, as in `simulate`.
    ridge_threshold : float, optional
        A small standardised weight. By default .05, or less with many or weak predictors.
    ridge_threshold_at, ridge_sign_rule, ridge_k_weights, ridge_refit
        The reading of ridge selection, as in `simulate`.
    folds : int
        For the cross-validation of each method's whole procedure; 0 for none.
    validate : DataFrame or path, optional
        A second sample, of the same kind as `data`.
    predict : DataFrame or path, optional
        New rows, for the result's `predictions`.
    trace : bool
        Whether to fill the result's `ridge_trace`.
    sep, decimal : str, optional
        A file's separator and decimal mark, where it leaves them in doubt.
    names : str or list of str, optional
        The names of a file's columns, if it has no header.
    missing : number, str or a list of them, optional
        Codes for a missing value; or "none" if values such as 999 and NA are real.
    category : str or list of str, optional
        Columns to take as categories, each cell as it is written.
    keep_rows : bool
        Take even rows that look like totals or means for observations.

    Returns
    -------
    Selection
        A mapping from each method to its Equation, with `summary`, `weights` and `notes`.

    Examples
    --------
    >>> import baskin77, pandas as pd
    >>> data = pd.DataFrame({"a": [2, 1, 3, 4, 6, 5, 7], "b": [4, 1, 5, 2, 5, 3, 1]})
    >>> data["y"] = [4.1, 2.4, 6.2, 8.1, 11.8, 10.3, 13.8]
    >>> baskin77.select(data, "y", method="forward")["forward"].predictors
    ['a']
    """
    if not isinstance(criterion, str | int):
        raise InputError(f"the criterion must be the name of a column, not {criterion!r}")
    costs = {} if cost is None else cost
    if not isinstance(costs, Mapping):
        raise InputError("the costs must be a dict, from a predictor's name to its cost")
    tuning = take_for(Tuning, keywords)
    adapts_threshold = tuning.get("ridge_threshold") is None
    if adapts_threshold:
        tuning["ridge_threshold"] = Tuning.ridge_threshold
    options = Options(**tuning)
    wanted = _method_names(names("method", method), options.size, costs)
    folds = 0 if folds == 0 else whole_number("the number of folds, unless 0,", folds, 2, MAX_FOLDS)
    dialect = checked_dialect(**keywords)
    columns = Columns(str(criterion), chosen=predictor, excluded=exclude, included=include)

    found = load(data, columns, n=n, dialect=dialect, folds=folds)
    sample, terms = found.sample, terms_of(found.predictors, found.included)
    settings = Settings(terms, options, adapts_threshold, _costs(costs, terms, found.names))
    refused = _refused(wanted, found, settings)
    if trace and sample.is_wide:
        raise InputError(f"there is no ridge trace: {why_not('ridge', sample, settings)}")
    folds = 0 if found.folds is None else min(folds, sample.n)
    able = [name for name in wanted if name not in refused]
    choices, cv_rmse = run(able, sample, found.folds if folds else None, settings)
    account = Account(whole_factors(sample, terms), settings, found.names)
    notes = [*found.notes, *_notes(able, refused, account)]
    if folds and (lacking := [name for name in choices if name not in cv_rmse]):
        notes.append(f"Not cross-validated: {listed(lacking)}; the folds leave too few rows.")

    later = dialect._replace(names_if_no_header=True)
    validities: dict[str, validation.Validity] = {}
    if validate is not None:
        validities, more = validation.validate(validate, found, choices, later)
        notes += more
    equations = {
        name: _equation(
            name, choice, found, account, cv_rmse=cv_rmse.get(name), second=validities.get(name)
        )
        for name, choice in choices.items()
    }
    predictions = None
    if predict is not None:
        table = new_rows(predict, found.predictors, later)
        predictions = pd.DataFrame({name: e._predict(table) for name, e in equations.items()})
        notes += table.notes
    return Selection(
        criterion=found.criterion,
        candidates=found.names,
        n=sample.n,
        folds=folds,
        equations=equations,
        refused=refused,
        notes=notes,
        ridge_trace=_trace(account.coded, found.names) if trace else None,
        predictions=predictions,
    )


def _refused(wanted: list[str], data: Data, settings: Settings) -> dict[str, str]:
    """The methods that cannot run, and why. At least one must be left."""
    for name in wanted:
        settings.options.check(name, len(settings.terms), settings.forced)
    refused = {name: why for name in wanted if (why := why_not(name, data.sample, settings))}
    if len(refused) == len(wanted):
        reasons = "; ".join(dict.fromkeys(refused.values()))
        raise InputError(f"{listed(refused)} cannot run: {reasons}")
    return refused


def _notes(able: list[str], refused: dict[str, str], account: Account) -> Iterator[str]:
    """What was not done, and each way in which a rule differs from that in `simulate`."""
    coded, settings, _ = account
    for why in dict.fromkeys(refused.values()):
        yield f"Not run: {listed(name for name in refused if refused[name] == why)}; {why}."
    for place, term in enumerate(settings.terms):
        df, most = len(coded.variables([place])), len(term.predictors)
        if df < most:
            yield (
                f"{term.name} counts for {df} of its {most} degrees of freedom: the rest follows "
                "exactly from other predictors."
            )
    factors = [term.name for term in settings.terms if len(term.predictors) > 1]
    by_level = [name for name in able if not METHODS[name].whole_factors]
    if factors and by_level:
        yield f"In {listed(by_level)}, each level of {listed(factors)} is weighed on its own."
    is_traced = any(METHODS[name].steps == "drops" for name in able)
    if is_traced and (share := threshold_share(coded, settings)) < 1:
        usual = settings.options.ridge_threshold
        yield (
            f"Ridge's threshold is {share * usual:.2g}, as the predictors are many or weak. "
            f"--ridge-threshold {usual} gives Baskin's own, which `simulate` uses."
        )


def _trace(coded: Coded, names: list[str]) -> pd.DataFrame:
    trace = ridge_trace(coded.correlations) @ coded.to_predictors.T
    return trace.set_axis(names, axis=1)


def _method_names(typed: list[str], size: int | None, costs: Mapping[str, float]) -> list[str]:
    wanted = [one_of("method", word, METHODS) for word in typed or USUAL]
    if size is not None:
        wanted.append("best")
    if costs and not {"bayes1", "bayes2"} & set(wanted):
        raise InputError("costs apply only to bayes1 and bayes2, and neither was asked for")
    return list(dict.fromkeys(wanted))


def _costs(costs: Mapping[str, float], terms: list[Term], names: list[str]) -> dict[str, float]:
    """By term. A factor of two levels answers to its indicator's name too."""
    known = {names[term.predictors[0]]: term.name for term in terms if len(term.predictors) == 1}
    known |= {term.name: term.name for term in terms}
    found = {}
    for name, cost in costs.items():
        term = known[find_column(name, list(known), "the costs")]
        found[term] = number(f"{name}'s cost", cost, 0, np.inf)
    if len(found) < len(costs):
        raise InputError("the costs: one predictor is named twice")
    return found


def _equation(
    method: str,
    choice: Choice,
    data: Data,
    account: Account,
    *,
    cv_rmse: float | None,
    second: validation.Validity | None,
) -> Equation:
    sample = data.sample
    steps, details = account.of(method, choice)
    raw, intercept = sample.raw(choice.weights)
    r2 = sample.r2(choice.weights)
    kept = {data.predictors[j].name: j for j in choice.kept}
    return Equation(
        predictors=list(kept),
        weights={name: float(raw[j]) for name, j in kept.items()},
        standardised_weights={name: float(choice.weights[j]) for name, j in kept.items()},
        intercept=intercept,
        r2=r2,
        wherry=wherry(r2, sample.n, choice.df),
        olkin_pratt=estimates.olkin_pratt(r2, sample.n, choice.df),
        caveat=None if method == "full" else "ignores selection",
        steps=steps,
        details=details,
        cv_rmse=cv_rmse,
        cross_validated_r=second.r if second else None,
        validation_rmse=second.rmse if second else None,
        validation_n=second.n if second else None,
        _sources=[data.predictors[j] for j in choice.kept],
        _coding=data.coding,
    )
