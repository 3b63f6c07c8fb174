"""The ridge trace as a picture."""

import io

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

FORMATS = ("png", "svg", "pdf")


def trace_picture(trace: pd.DataFrame, dropped: list[str], form: str) -> bytes:
    """Each curve is named at its right end, with the names moved apart where they would touch."""
    figure = Figure((7, min(max(4.5, 0.15 * trace.shape[1]), 80)))
    axes = figure.subplots()
    ends = trace.iloc[-1].dropna().sort_values()
    colours = {name: f"C{i % 10}" for i, name in enumerate(trace.columns)}
    axes.axhline(0, color="0.6", linewidth=0.6)
    for name in ends.index:
        style = "--" if name in dropped else "-"
        axes.plot(trace[name], style, color=colours[name], linewidth=1.3)
    axes.set(xlim=(0, 1), ylim=axes.get_ylim(), xlabel="k", ylabel="Standardised weight")
    gaps = np.arange(len(ends)) * np.ptp(axes.get_ylim()) / max(len(ends), 24)
    heights = np.maximum.accumulate(ends.to_numpy() - gaps) + gaps
    heights += np.mean(ends.to_numpy() - heights)
    for name, height in zip(ends.index, heights, strict=True):
        colour = colours[name]
        axes.plot([1, 1.04], [ends[name], height], color=colour, linewidth=0.5, clip_on=False)
        axes.text(1.05, height, name[:40], color=colour, va="center", size=8, parse_math=False)
    axes.spines[["top", "right"]].set_visible(False)
    axes.set_title("Ridge trace (dashed: dropped)" if dropped else "Ridge trace")
    picture = io.BytesIO()
    figure.savefig(picture, format=form, dpi=150, bbox_inches="tight")
    return picture.getvalue()
