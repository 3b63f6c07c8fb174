"""What `select` returns."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

import pandas as pd


@dataclass(frozen=True)
class Step:
    action: str  # "enter", "remove", "drop (<why>)" or "best of its size"
    predictors: list[str]
    statistics: dict[str, float] = field(default_factory=dict)


@dataclass(frozen=True)
class Equation:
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
    details: dict[str, float]  # ridge's k, Cp, a price, or the F test of those left out
    cross_validated_r: float | None  # NaN if its predictions do not vary


@dataclass(frozen=True, eq=False)
class Selection(Mapping[str, Equation]):
    """An equation for each method, by its name."""

    criterion: str
    candidates: list[str]
    n: int
    equations: dict[str, Equation]
    refused: dict[str, str]  # the methods that could not run, and why
    notes: list[str]
    ridge_trace: pd.DataFrame | None  # standardised weights by k and predictor, if asked for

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
