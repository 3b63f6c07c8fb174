"""What readers see things called, and how numbers are written for them."""

import math
from collections.abc import Callable, Iterable, Sequence

from baskin77.errors import listed
from baskin77.study.design import POPULATIONS

LABELS = {
    "forward": "Forward",
    "ridge": "Ridge",
    "bayes1": "Bayesian 1",
    "bayes2": "Bayesian 2",
    "full": "Full least squares",
    "ridge_ls": "Least squares on ridge's subset",
    "ridge_gcv": "Ridge by GCV",
    "lasso": "Lasso",
    "cp": "Best subset by Cp",
    "backward": "Backward",
    "stepwise": "Stepwise",
    "adj_r2": "Adjusted R²",
    "mse": "M.S.E. of the weights",
    "cost1": "Cost 1",
    "cost2": "Cost 2",
    "i1": "Weight validity I1",
    "i2": "Error validity I2",
    "predictors": "Predictors kept",
    "new_cost1": "Cost 1 on new data",
    "new_cost2": "Cost 2 on new data",
}
MEASURES = {"i1": "weight validity", "i2": "error validity", "mse": "error in the weights"}
VALIDITIES = "i1", "i2"
LEVELS = {"L": "low", "M": "medium", "H": "high"}
IDENTITIES = {
    "range": "Each score lies within its possible range.",
    "leak": "Bayesian 2's M.S.E. times its I2 is the same 1 - ρ² at every N.",
    "validities": "I1 is at least (1 - σ²/I2) / ρ², where σ² is 1 - ρ².",
    "eigenvalues": "σ²/I2 - σ² lies between the M.S.E. times the extreme eigenvalues.",
    "cheapest": "No method costs less than the Bayesian one that minimises that cost.",
}


def as_printed(value: float, decimals: int) -> str:
    """A number as the tables write it, with no leading zero. One that is unknown is a dash."""
    text = "-" if math.isnan(value) else f"{round(value, decimals) + 0.0:.{max(decimals, 0)}f}"
    return text.replace("0.", ".", 1) if text.lstrip("-").startswith("0.") else text


def sound_decimals(error: float, most: int = 3) -> int:
    """Those down to the size of the standard error. Another seed would change the rest."""
    return min(round(-math.log10(error)), most) if error > 0 else most


def span(low: float, high: float, write: Callable[[float], str]) -> str:
    """A range, or one number if its ends are written alike."""
    return " to ".join(dict.fromkeys([write(low), write(high)]))


def signed(value: float, decimals: int = 2) -> str:
    text = as_printed(value, decimals)
    return f"+{text}" if round(value, decimals) > 0 else text


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def in_text(method: str) -> str:
    """A method's name inside a sentence."""
    name = LABELS[method]
    return name if name.startswith("Bayesian") else name[0].lower() + name[1:]


def at_sizes(sizes: Iterable[object]) -> str:
    return f"at N = {listed(sizes)}"


def scopes(terms: list[str]) -> str:
    """Terms such as "25", "H" and "100 H", in words."""
    sizes = [term for term in terms if term.isdigit()]
    levels = [LEVELS[term] for term in terms if term in LEVELS]
    phrases = ["overall"] if "" in terms else []
    if sizes:
        phrases.append(at_sizes(sizes))
    if levels:
        phrases.append(f"with {listed(levels)} intercorrelations")
    places = [term.split() for term in terms if " " in term]
    for n in dict.fromkeys(n for n, _ in places):
        phrases.append(f"at N = {n} in {listed(place for size, place in places if size == n)}")
    phrases += [f"in {term}" for term in terms if term in POPULATIONS]
    return ", and ".join(phrases)


def cell_name(cell: Sequence[object]) -> str:
    table, population, _, method = cell[:4]
    return f"{table}:{population}:{method}"
