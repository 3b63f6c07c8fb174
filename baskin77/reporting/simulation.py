"""A simulation as the terminal shows it."""

import math

import pandas as pd

from baskin77.engine.results import HIGHER_IS_BETTER, Simulation
from baskin77.errors import listed

_MEANINGS = {
    "i1": "i1 (squared validity on new data, over that of the true weights)",
    "i2": "i2 (the true weights' squared error on new data, over the method's)",
}


def describe(result: Simulation, differences: bool) -> str:
    """The means in order of rank, or the paired differences; and then which method is best."""
    if differences:
        title = "Paired differences (method minus versus)"
        table = _grid(result.pairs, len(result.metrics))
    else:
        title = "Means"
        table = _ranked(_grid(result.cells, len(result.metrics)), result)
    lines = [f"{title}, with Monte Carlo errors in brackets", table.to_string(index=False)]
    if len(result.methods) > 1:
        better = "higher" if result.ranked_by in HIGHER_IS_BETTER else "lower"
        meaning = _MEANINGS.get(result.ranked_by, result.ranked_by)
        lines.append(f"\nRanked by {meaning}, where {better} is better.")
        for n in result.cells["n"].unique():
            ranking = result.ranking[result.ranking["n"] == n]
            lines.append(f"At N = {n:,}, {_verdict(ranking)}.")
    return "\n".join(lines)


def _grid(frame: pd.DataFrame, metrics: int) -> pd.DataFrame:
    """A column for each metric."""
    grid = frame.drop(columns=["metric", "value", "mcse"]).iloc[::metrics].copy()
    texts = list(map(_with_error, frame["value"], frame["mcse"]))
    for i, name in enumerate(frame["metric"][:metrics]):
        grid[name] = texts[i::metrics]
    return grid


def _ranked(grid: pd.DataFrame, result: Simulation) -> pd.DataFrame:
    keys = ["population", "n", "method"]
    ranks = grid[keys].merge(result.ranking, how="left")["rank"]
    places = pd.DataFrame({"condition": ranks.index // len(result.methods), "rank": ranks})
    grid.insert(len(keys), "rank", [f"{rank:.0f}" if rank > 0 else "" for rank in ranks])
    return grid.iloc[places.sort_values(["condition", "rank"]).index]


def _verdict(ranking: pd.DataFrame) -> str:
    """From the ranking at one N."""
    firsts = ranking[ranking["rank"] == 1]
    seconds = ranking[ranking["rank"] == 2]
    if seconds.empty:
        return "it is undefined, so no method is best"
    rivals = ranking[ranking["tied"] & (ranking["rank"] > 1)]
    if len(firsts) > 1:
        close = firsts["population"].isin(rivals["population"])
        counts = firsts["method"][~close].value_counts()
        outcomes = [f"{method} is best in {count}" for method, count in counts.items()]
        if close.any():
            outcomes.append(f"the lead is within its error in {close.sum()}")
        return f"of {len(firsts)} populations, {listed(outcomes)}"
    best = firsts["method"].iloc[0]
    if len(rivals):
        return f"{best} comes first, but its lead on {listed(rivals['method'])} is within its error"
    second = seconds.iloc[0]
    lead = _with_error(second["behind"], second["behind_mcse"])
    return f"{best} is best: it leads {second['method']} by {lead}"


def _with_error(value: float, error: float) -> str:
    """To the error's second digit."""
    if math.isnan(value):
        return "undefined"
    decimals = 3
    if 1e-10 < error < math.inf:  # not mere rounding
        decimals = min(max(1 - math.floor(math.log10(error)), 0), 7)
    return f"{value:.{decimals}f} ({error:.{decimals}f})"
