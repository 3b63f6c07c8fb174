"""The report's pictures. Each is a small panel, so that a row of them can wrap on a phone."""

import io
from collections.abc import Iterator

import matplotlib as mpl
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator, StrMethodFormatter

from baskin77.findings.examples import VARIABLES, gorman_toman
from baskin77.findings.summary import rows
from baskin77.reporting.audit import Audit
from baskin77.reporting.labels import LABELS
from baskin77.reporting.trace_plot import draw_trace
from baskin77.selection.methods import ridge_trace
from baskin77.study.design import METHODS, METRICS, POPULATIONS, SIZES

# Okabe and Ito's colours, which colour-blind readers can tell apart
COLOURS = dict(zip(METHODS, ("#0072B2", "#D55E00", "#009E73", "#CC79A7"), strict=True))
MARKERS = dict(zip(METHODS, "os^v", strict=True))
GREY = "#6b6b6b"
_STYLE = {
    "font.size": 8.5,
    "axes.titlesize": 9,
    "axes.titlelocation": "left",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "legend.fontsize": 8,
    "svg.fonttype": "none",
    "svg.hashsalt": "baskin77",  # the same numbers give the same file
}
Panel = tuple[str, Figure]  # with its description


def pictures(audit: Audit) -> dict[str, list[tuple[str, str]]]:
    """Each figure's panels, as a description and SVG text."""
    figures = headline, against_print, nested_loops, defect_effects, traces
    with mpl.rc_context(_STYLE):  # type: ignore[arg-type]
        return {f.__name__: [(text, _svg(panel)) for text, panel in f(audit)] for f in figures}


def headline(audit: Audit) -> Iterator[Panel]:
    figure = Figure((4.3, 3.3), facecolor="white")
    panels = figure.subplots(1, 2, sharey=True)
    figure.subplots_adjust(0.19, 0.13, 0.99, 0.76, wspace=0.08)
    for axes, metric in zip(panels, ("i1", "i2"), strict=True):
        lead = rows(audit.ridge_leads, metric=metric).groupby("n").min()
        x, colour = np.arange(len(lead)), COLOURS["ridge"]
        axes.axhline(0, color="black", linewidth=0.6)
        axes.plot(x, lead["programmed"], color=GREY, label="rerun as programmed")
        axes.plot(x, lead["printed"], "o", color="black", fillstyle="none", label="printed in 1977")
        axes.plot(x, lead["corrected"], "s-", color=colour, markersize=4, label="defects corrected")
        band = lead["ensemble_low"], lead["ensemble_high"]
        axes.fill_between(x, *band, color=colour, alpha=0.18, lw=0, label="range over ensemble")
        axes.set(title=LABELS[metric], xlabel="N", xlim=(-0.25, x[-1] + 0.25))
        axes.set_xticks(x, lead.index)
    panels[0].set_ylabel("Ridge's lead over its best rival")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="upper center", ncols=2)
    yield "Ridge's lead over its best rival by sample size, as programmed and corrected", figure


def against_print(audit: Audit) -> Iterator[Panel]:
    for metric in METRICS:
        figure, axes = _panel(LABELS[metric], (2.9, 2.8), left=0.2)
        cells = rows(audit.cells, metric=metric, fitted=False)
        ends = cells["printed"].min(), cells["printed"].max()
        axes.plot(ends, ends, color=GREY, linewidth=0.6)
        for method, own in cells.groupby("method", sort=False):
            (marks,) = axes.plot(own["rerun"], own["printed"], MARKERS[method], ms=3, mew=0.7)
            marks.set(color=COLOURS[method], fillstyle="none", label=LABELS[method])
        if metric in {"mse", "cost1", "cost2"}:
            axes.set(xscale="log", yscale="log")
            _plain_ticks(axes.xaxis, axes.yaxis)
        axes.set(xlabel="Rerun", ylabel="Printed")
        if metric == METRICS[0]:
            axes.legend(handletextpad=0, borderpad=0)
        yield f"{LABELS[metric]}: printed against rerun", figure


def nested_loops(audit: Audit) -> Iterator[Panel]:
    """Each method's difference from Bayesian 1, which the defects hardly touch."""
    for metric in ("i1", "i2", "mse", "predictors"):
        figure, axes = _panel(f"{LABELS[metric]}, minus Bayesian 1's", (8.6, 2.7), left=0.07)
        cells = rows(audit.corrected, metric=metric).sort_values("n", kind="stable")
        for method in ("forward", "ridge"):
            for study, line in (("programmed", ":"), ("corrected", "-")):
                own, base = (rows(cells, method=m)[study].to_numpy() for m in (method, "bayes1"))
                label = LABELS[method] if study == "corrected" else None
                axes.stairs(
                    own - base, baseline=None, ls=line, color=COLOURS[method], label=label, lw=1.2
                )
        count = len(POPULATIONS)
        axes.axhline(0, color="black", linewidth=0.6)
        axes.set_xticks(
            np.arange(len(SIZES) * count) + 0.5, POPULATIONS * len(SIZES), size=6.5, rotation=90
        )
        for j, n in enumerate(SIZES):
            axes.axvline(j * count, color=GREY, linewidth=0.5)
            place = axes.get_xaxis_transform()
            axes.text((j + 0.5) * count, -0.2, f"N = {n}", transform=place, ha="center")
        axes.set_xlim(0, len(SIZES) * count)
        axes.plot([], ":", color=GREY, label="as programmed")
        axes.plot([], "-", color=GREY, label="corrected")
        figure.legend(loc="upper right", ncols=4, columnspacing=1, handlelength=1.6)
        yield f"{LABELS[metric]} in all conditions, as programmed and corrected", figure


def defect_effects(audit: Audit) -> Iterator[Panel]:
    for metric in METRICS:
        figure, axes = _panel(LABELS[metric], (4.2, 3.4), left=0.34)
        effects = rows(audit.effects, metric=metric)
        names = list(effects["off"].unique())
        for (method, n), own in effects.groupby(["method", "n"], sort=False):
            y = np.arange(len(names)) + 0.25 * (SIZES.index(n) - 1)
            percent = 100 * own[["change", "mcse"]].div(own["programmed"], axis=0)
            moved = percent["change"] != 0
            axes.errorbar(
                percent["change"][moved],
                y[moved],
                xerr=1.96 * percent["mcse"][moved],
                fmt=MARKERS[method],
                color=COLOURS[method],
                markersize=3,
                elinewidth=0.8,
                label=LABELS[method] if n == SIZES[0] else None,
            )
        axes.axvline(0, color="black", linewidth=0.6)
        axes.set_yticks(range(len(names)), names)
        axes.set_yticks(np.arange(len(names) + 1) - 0.5, minor=True)
        axes.tick_params(axis="y", which="both", length=0)
        axes.grid(axis="y", which="minor", color="0.9")
        axes.set(ylim=(len(names) - 0.5, -0.5), xlabel="Change when switched off, %")
        if metric == METRICS[0]:
            axes.legend(loc="lower left", handletextpad=0, frameon=True)
        yield f"{LABELS[metric]}: the change when each defect is switched off", figure


def traces(audit: Audit) -> Iterator[Panel]:
    for title, gone in (("His Figure 3: all ten", ()), ("His Figure 4: without 5 and 7", (4, 6))):
        figure, axes = _panel(title, (4.2, 3.6), left=0.16, right=0.88)
        kept = [j for j in range(len(VARIABLES) + 1) if j not in gone]
        trace = ridge_trace(gorman_toman()[np.ix_(kept, kept)], [VARIABLES[j] for j in kept[:-1]])
        axes.set_ylim(-0.55, 0.85)
        draw_trace(axes, pd.DataFrame(trace, columns=VARIABLES), ["5", "7"])
        yield f"Ridge trace of Appendix A's data. {title}", figure


def _panel(
    title: str, size: tuple[float, float], left: float, right: float = 0.98
) -> tuple[Figure, Axes]:
    figure = Figure(size)
    axes = figure.add_axes((left, 0.5 / size[1], right - left, 1 - 0.8 / size[1]))
    axes.set_title(title)
    return figure, axes


def _plain_ticks(*log_axes: mpl.axis.Axis) -> None:
    for axis in log_axes:
        axis.set_major_formatter(StrMethodFormatter("{x:g}"))
        axis.set_minor_locator(NullLocator())


def _svg(figure: Figure) -> str:
    figure.savefig(text := io.StringIO(), format="svg", metadata={"Date": None, "Creator": None})
    return text.getvalue()
