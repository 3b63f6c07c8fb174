"""What readers see things called, and how numbers are written for them."""

import math

from baskin77.errors import listed

LABELS = {
    "forward": "Forward",
    "ridge": "Ridge",
    "bayes1": "Bayesian 1",
    "bayes2": "Bayesian 2",
    "full": "Full least squares",
    "ridge_ls": "Least squares on ridge's subset",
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
    text = "-" if math.isnan(value) else f"{round(value, decimals) + 0.0:.{decimals}f}"
    return text.replace("0.", ".", 1) if text.lstrip("-").startswith("0.") else text


def scopes(terms: list[str]) -> str:
    """Terms such as "25" and "100 H", in words."""
    levels: dict[str, list[str]] = {}
    for words in map(str.split, terms):
        size = "".join(word for word in words if word.isdigit())
        levels.setdefault(size, []).extend(LEVELS.get(w, w) for w in words if not w.isdigit())
    sizes: dict[str, list[str]] = {}
    for size, names in levels.items():
        some = names and not (size and len(names) == len(LEVELS))
        sizes.setdefault(f"with {listed(names)} intercorrelations" if some else "", []).append(size)
    phrases = []
    for level, found in sizes.items():
        numbers = [size for size in found if size]
        phrases += [f"at N = {listed(numbers)} {level}".strip()] if numbers else []
        phrases += [level or "overall"] if "" in found else []
    return listed(phrases)
