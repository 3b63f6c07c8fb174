"""What `select` returns."""

import dataclasses
import html
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from baskin77.errors import InputError
from baskin77.inputs.observations import Coding, Predictor, encode
from baskin77.inputs.table import Dialect, Table
from baskin77.inputs.variables import read


@dataclass(frozen=True)
class Step:
    action: str  # "enter", "remove", "drop (<why>)" or "best of its size"
    predictors: list[str]
    statistics: dict[str, float] = field(default_factory=dict)


@dataclass(frozen=True, repr=False)
class Equation:
    """One method's regression. docs/select.md describes each field."""

    predictors: list[str]  # in the order of entry, or else of their names
    weights: dict[str, float]  # raw
    standardised_weights: dict[str, float]
    intercept: float
    r2: float
    # These two estimates of rho^2, like every F test, assume predictors chosen beforehand.
    wherry: float
    olkin_pratt: float
    caveat: str | None  # "ignores selection", on all but the full model
    steps: list[Step]
    details: dict[str, float]  # k, a penalty, Cp, a price, or the F test of those left out
    cv_rmse: float | None  # of the whole procedure, selection included
    # In a second sample
    cross_validated_r: float | None  # NaN if its predictions do not vary
    validation_rmse: float | None
    validation_n: int | None
    _sources: list[Predictor] = field(compare=False)
    _coding: Coding | None = field(compare=False)

    def predict(self, data: Any) -> pd.Series:
        """Predict the criterion for new rows.

        Parameters
        ----------
        data : DataFrame or path
            It needs only the columns that this equation uses, with categories as text.

        Returns
        -------
        Series
            A prediction for each row, under its index (a file's line number). It is NaN where a
            predictor is missing. A category that the first sample lacked raises InputError.

        Examples
        --------
        >>> import baskin77, pandas as pd
        >>> data = pd.DataFrame({"x": [1, 2, 4, 7], "y": [3, 5, 9, 15]})
        >>> baskin77.select(data, "y")["full"].predict(pd.DataFrame({"x": [10]})).round(6).tolist()
        [21.0]
        """
        first = self._coding.dialect if self._coding else Dialect()
        dialect = first._replace(sep=None, decimal=None, names=())
        return self._predict(new_rows(data, self._sources, dialect))

    def _predict(self, table: Table) -> pd.Series:
        if self._coding is None:
            raise InputError("a correlation matrix needs every mean and SD to predict new rows")
        values, unseen = encode(table, self._sources, self._coding, np.ones(len(table.frame), bool))
        if unseen:
            raise InputError(unseen[0])
        predicted = self.intercept + np.array(list(self.weights.values())) @ values
        return pd.Series(predicted, table.frame.index, name="predicted")

    def to_dict(self) -> dict[str, Any]:
        """The fields, as `--json` prints them."""
        return {k: v for k, v in dataclasses.asdict(self).items() if not k.startswith("_")}

    def __repr__(self) -> str:
        terms = [f"{weight:+.4g} {name}" for name, weight in self.weights.items()]
        if len(terms) > 5:
            terms[5:] = ["..."]
        shown = " ".join([f"{self.intercept:.4g}", *terms])
        return f"<Equation: {shown}; R² = {self.r2:.4f}>"

    def _repr_html_(self) -> str:
        raw = self.weights | {"(intercept)": self.intercept}
        table = pd.DataFrame({"weight": raw, "standardised weight": self.standardised_weights})
        return str(table.to_html(float_format="{:.5g}".format, na_rep=""))


def new_rows(source: Any, predictors: list[Predictor], dialect: Dialect) -> Table:
    wanted = [predictor.column for predictor in predictors]
    table = read(source, wanted, dialect, "the new rows", is_matrix=False)
    assert isinstance(table, Table)
    return table


@dataclass(frozen=True, eq=False, repr=False)
class Selection(Mapping[str, Equation]):
    """An equation for each method, by its name."""

    criterion: str
    candidates: list[str]
    n: int
    folds: int  # 0 if there was no cross-validation
    equations: dict[str, Equation]
    refused: dict[str, str]  # the methods that could not run, and why
    notes: list[str]
    ridge_trace: pd.DataFrame | None  # standardised weights by k and predictor, if asked for
    predictions: pd.DataFrame | None  # by new row and method, if asked for

    def __getitem__(self, method: str) -> Equation:
        return self.equations[method]

    def __iter__(self) -> Iterator[str]:
        return iter(self.equations)

    def __len__(self) -> int:
        return len(self.equations)

    @property
    def weights(self) -> pd.DataFrame:
        """method, predictor, weight, standardised_weight; the intercept has no name."""
        rows = [
            (method, name, weight, equation.standardised_weights.get(name, 0.0))
            for method, equation in self.items()
            for name, weight in [*equation.weights.items(), ("", equation.intercept)]
        ]
        return pd.DataFrame(rows, columns=["method", "predictor", "weight", "standardised_weight"])

    @property
    def summary(self) -> pd.DataFrame:
        """By method: how many predictors it kept, its fit, and its errors where they are known."""
        fields = ["r2", "wherry", "olkin_pratt", "cv_rmse", "cross_validated_r", "validation_rmse"]
        table = pd.DataFrame({"kept": {method: len(e.predictors) for method, e in self.items()}})
        for name in fields:
            values = [getattr(equation, name) for equation in self.values()]
            if any(value is not None for value in values):
                table[name] = np.array(values, float)
        return table.rename_axis("method")

    def __repr__(self) -> str:
        kept = ", ".join(f"{method} {len(e.predictors)}" for method, e in self.items())
        return (
            f"<Selection for {self.criterion}, N = {self.n:,}; of {len(self.candidates)}: {kept}>"
        )

    def _repr_html_(self) -> str:
        table = self.summary.assign(predictors=[", ".join(e.predictors) for e in self.values()])
        notes = "".join(f"<p>{html.escape(note)}</p>" for note in self.notes)
        return str(table.to_html(float_format="{:.4g}".format, na_rep="")) + notes
