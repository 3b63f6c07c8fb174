"""A simulation as the terminal shows it."""

import pandas as pd


def grid(frame: pd.DataFrame) -> str:
    keys = list(frame.columns[:-3])
    cells = frame.assign(text=list(map(_with_error, frame["value"], frame["mcse"])))
    metrics = list(frame["metric"].unique())
    grid = cells[keys].iloc[:: len(metrics)].copy()
    grid[metrics] = cells["text"].to_numpy().reshape(-1, len(metrics))
    return f"Means, with Monte Carlo errors in brackets\n{grid.to_string(index=False)}"


def _with_error(value: float, error: float) -> str:
    if value != value:
        return "undefined"
    decimals = min(max(1 - int(f"{error:e}".split("e")[1]), 0), 7) if error > 0 else 3
    return f"{value:.{decimals}f} ({error:.{decimals}f})"
