"""The report's figures. Each is a row of small panels, which can wrap on a phone."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import matplotlib.style
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, MaxNLocator

from baskin77.arrays import Matrix
from baskin77.findings.claims import Claim, ledger
from baskin77.findings.comparisons import HIGHER_IS_BETTER
from baskin77.findings.replication import BAND
from baskin77.reporting.audit import Audit
from baskin77.reporting.labels import LEVELS
from baskin77.reporting.paper import svg
from baskin77.reporting.paper.prose import numbered_readings
from baskin77.reporting.paper.svg import ACCENT, EM, GREY, INK, PAPER
from baskin77.reporting.summary import MEASURES
from baskin77.study.design import FITTED_N, METRICS, POPULATIONS, SIZES

THIRD, HALF = 19, 28.5  # widths of a panel, in ems
_PRINTED: dict[str, Any] = {"marker": "o", "color": INK, "markerfacecolor": PAPER}
_CORRECTED: dict[str, Any] = {"marker": "s", "color": ACCENT, "markersize": 3}
_MEDIAN: dict[str, Any] = _CORRECTED | {"marker": "D", "markerfacecolor": PAPER, "markersize": 3.2}
_GAPS = {"adj_r2": "Forward’s shortfall", "cost1": "Bayesian saving"}
_GLYPHS = {"o": "●○", "s": "■□", "^": "▲△", "v": "▼▽", "D": "◆◇", "x": "××", "None": "──"}


class Picture(NamedTuple):
    number: int
    key: list[tuple[str, str, str]]  # a glyph, its CSS, and what it stands for
    panels: list[tuple[float, str]]  # a width in ems, and SVG


def pictures(audit: Audit) -> dict[str, Picture]:
    """In the order of the text. A conclusion's figure has its claim's name."""
    with matplotlib.style.context(["default", svg.STYLE]):
        figures = {
            "opening": _opening(audit, [_panel(THIRD, 15) for _ in HIGHER_IS_BETTER]),
            "cells": [_cells(audit), _z_scores(audit)],
            **{claim.id: _by_population(audit, claim) for claim in ledger() if claim.main},
            "readings": list(_readings(audit)),
            "causes": [_by_size(audit), _by_suppressors(audit)],
        }
        return {
            name: Picture(
                number, list(_key(row[0])), [_svg(a, f"{name}{i}") for i, a in enumerate(row)]
            )
            for number, (name, row) in enumerate(figures.items(), 1)
        }


def readme_picture(audit: Audit) -> str:
    """The opening figure in one file, on a ground of its own so that it suits any page."""
    with matplotlib.style.context(["default", svg.STYLE]):
        figure = Figure((7.6, 2.7), facecolor="white")
        figure.set_layout_engine("constrained", w_pad=0.1, h_pad=0.08)
        first, *_ = _opening(audit, list(figure.subplots(1, len(HIGHER_IS_BETTER))))
        figure.legend(*first.get_legend_handles_labels(), loc="outside upper center", ncols=3)
        return svg.standalone(figure, "readme")


def _opening(audit: Audit, panels: list[Axes]) -> list[Axes]:
    for axes, metric in zip(panels, HIGHER_IS_BETTER, strict=True):
        printed = _rows(audit.ridge_leads, metric=metric).groupby("n")["printed"].min()
        x = _sizes_along(axes, SIZES)
        axes.plot(x, printed, label="In his tables", zorder=3, **_PRINTED)
        means = _rows(audit.ridge_readings, metric=metric, summary="mean")
        _bands(axes, x, means.groupby("n"), "Corrected: range over the readings")
        _finish(axes, MEASURES[metric].capitalize(), "Ridge’s lead")
    return panels


def _cells(audit: Audit) -> Axes:
    axes, cells = _panel(HALF, 16), audit.cells.sort_values("n", kind="stable")
    tables = cells.groupby("metric")
    x = cells["metric"].map(METRICS.index) + 0.8 * tables.cumcount() / tables["z"].transform("size")
    # Dots as strokes of no length, which take a fifth of the space of markers
    kept = ~cells["suspect"]
    strokes = (np.outer(values[kept], [1, 1, np.nan]).ravel() for values in (x, cells["z"]))
    axes.plot(*strokes, color=INK, linewidth=1.4, solid_capstyle="round", snap=False)
    axes.plot([], "o", color=INK, label="A cell")
    axes.plot(x[~kept], cells["z"][~kept], "x", color=INK, label="A cell set aside as a slip")
    axes.axhspan(-BAND, BAND, color=GREY, alpha=0.25, linewidth=0, label="95% should lie here")
    axes.set_yscale("symlog", linthresh=4, linscale=1.2)
    ticks = [-100, -10, -2, 0, 2, 10, 100]
    axes.set_yticks(ticks, [_number(tick) for tick in ticks])
    axes.set_yticks([], minor=True)
    axes.set_xticks(np.arange(len(METRICS)) + 0.4, [str(5 + i) for i in range(len(METRICS))])
    reach = max(150, 1.5 * cells["z"].abs().max())
    axes.set(xlabel="His table", ylabel="z", ylim=(-reach, reach))
    axes.set_title(f"All {len(cells):,} cells, each given the rest")
    return axes


def _z_scores(audit: Audit) -> Axes:
    axes, kept = _panel(HALF, 16), _rows(audit.cells, suspect=False)
    edges, z = np.arange(-4.25, 4.3, 0.5), np.linspace(-4.25, 4.25, 60)
    axes.fill_between(z, np.exp(-z * z / 2) / np.sqrt(2 * np.pi), color=GREY, alpha=0.25, lw=0)
    for column, line, name in (("z", "-", "Given the rest"), ("expected_z", "--", "From N = {}")):
        shares, _ = np.histogram(kept[column].dropna().clip(-4, 4), edges, density=True)
        axes.stairs(shares, edges, color=INK, linestyle=line, label=name.format(FITTED_N))
    axes.legend(loc="upper left", handlelength=1.5, borderaxespad=0, borderpad=0.2)
    axes.set(xlabel="z", ylim=(0, max(0.55, axes.get_ylim()[1])))
    _finish(axes, "The cells kept, on a normal curve", "Density")
    return axes


def population_leads(audit: Audit, claim: Claim) -> Matrix:
    """The narrowest of a claim's gaps, by size and population; above 0 is his way.

    First as printed, with the slips read; then corrected; then its least and greatest by reading.
    """
    read = audit.cells["printed"].mask(audit.cells["suspect"], audit.cells["implied"])
    cells = audit.corrected.assign(printed=read)
    columns = ["printed", "corrected", "readings_low", "readings_high"]
    gaps = []
    for pair in claim.pairs:
        upper, lower = (
            _rows(cells, method=method, metric=pair.metric)[columns].to_numpy()
            for method in pair[:2][:: pair.sign]
        )
        gaps.append(upper - lower[:, [0, 1, 3, 2]] + [np.inf if pair.aliased else 0, 0, 0, 0])
    return np.min(gaps, axis=0).reshape(len(POPULATIONS), len(SIZES), -1).T


def _by_population(audit: Audit, claim: Claim) -> list[Axes]:
    panels, levels = [_panel(THIRD, 15) for _ in SIZES], [name[0] for name in POPULATIONS]
    x = np.arange(len(levels)) + 0.7 * np.array([*map(list(LEVELS).index, levels)])
    leads = population_leads(audit, claim).swapaxes(0, 1)
    for axes, n, (printed, corrected, low, high) in zip(panels, SIZES, leads, strict=True):
        axes.plot(x, printed, linestyle="", label="In his tables", **_PRINTED)
        axes.plot(x, corrected, linestyle="", label="Corrected", **_CORRECTED)
        axes.bar(x, high - low, 0.7, low, color=ACCENT, alpha=0.4, label="Range over the readings")
        axes.use_sticky_edges = False
        axes.set_xticks(x, [name[1:] for name in POPULATIONS])
        _name_groups(axes, x, [LEVELS[level] for level in levels])
        _finish(axes, f"N = {n}", _GAPS.get(claim.pairs[0].metric, "Ridge’s lead"))
    return _on_one_scale(panels)


def _readings(audit: Audit) -> Iterator[Axes]:
    readings = numbered_readings(audit.findings)
    groups = ["match example" if row.passes else "fail example" for row in readings.values()]
    order, x = [row[1:3] for row in readings.values()], np.array([*readings])
    for metric in HIGHER_IS_BETTER:
        panels = [_panel(THIRD, 12.5) for _ in SIZES]
        for axes, n in zip(panels, SIZES, strict=True):
            for summary, shift, style in (("mean", -0.16, _CORRECTED), ("median", 0.16, _MEDIAN)):
                rows = _rows(audit.ridge_readings, metric=metric, n=n, summary=summary)
                rows = rows.set_index(["threshold_at", "k_weights"]).loc[order]
                axes.vlines(x + shift, rows["low"], rows["high"], ACCENT, linewidth=0.9)
                name = f"{summary.capitalize()} over the populations"
                axes.plot(x + shift, rows["lead"], linestyle="", label=name, **style)
            axes.set_xticks(x)
            _name_groups(axes, x, groups)
            _finish(axes, f"{MEASURES[metric].capitalize()}, N = {n}", "Ridge’s lead")
        yield from _on_one_scale(panels)


def _by_size(audit: Audit) -> Axes:
    axes, rows = _panel(HALF, 16), _rows(audit.baselines, metric="i1")
    _ridge_and_baselines(axes, audit, rows, "n", _sizes_along(axes, rows["n"].unique()))
    _finish(axes, "By sample size", "Lead in weight validity")
    return axes


def _by_suppressors(audit: Audit) -> Axes:
    axes, rows = _panel(HALF, 16), _rows(audit.suppressors, metric="i1", n=SIZES[-1])
    factors = rows["factor"].unique()
    _ridge_and_baselines(axes, audit, rows, "factor", factors)
    axes.set_xticks(factors, [_number(factor) for factor in factors])
    axes.set_xlabel("Negative true weights multiplied by")
    _finish(axes, f"By strength of suppressors, N = {SIZES[-1]}", "Lead in weight validity")
    return axes


def _ridge_and_baselines(axes: Axes, audit: Audit, rows: pd.DataFrame, by: str, x: Matrix) -> None:
    ridge = rows[rows["method"].isin(audit.readings["reading"])]
    _bands(axes, x, ridge.groupby(by), "Corrected ridge, by reading")
    for fit, marker, colour, name in (
        ("no dropping", "^", INK, "Ridge, dropping nothing"),
        ("full", "v", GREY, "Least squares"),
    ):
        if len(own := _rows(rows, method=fit)):
            axes.plot(x, own["lead"], marker=marker, color=colour, label=name)


def _bands(axes: Axes, x: Matrix, groups: Any, name: str) -> None:
    for (low, high), alpha, label in (
        (("lead", "lead"), 0.6, name),
        (("low", "high"), 0.2, "Their 95% intervals"),
    ):
        ends = groups[low].min(), groups[high].max()
        axes.fill_between(x, *ends, color=ACCENT, alpha=alpha, linewidth=0, label=label)


def _rows(table: pd.DataFrame, **wanted: object) -> pd.DataFrame:
    return table[np.all([table[column] == value for column, value in wanted.items()], axis=0)]


def _panel(width: float, height: float) -> Axes:
    left, bottom, top = 4.5 / width, 3.1 / height, 1.7 / height
    figure = Figure((width * EM / 72, height * EM / 72))
    return figure.add_axes((left, bottom, 1 - 0.7 / width - left, 1 - bottom - top))


def _sizes_along(axes: Axes, sizes: Sequence[int]) -> Matrix:
    x = np.log(sizes)
    axes.set_xticks(x, [str(n) for n in sizes])
    axes.set_xlabel("Sample size N")
    return x


def _name_groups(axes: Axes, x: Matrix, groups: list[str]) -> None:
    for name, places in pd.Series(x).groupby(groups):
        axes.annotate(
            name, (places.mean(), 0), (0, -2.6 * EM), ("data", "axes fraction"), "offset points"
        ).set(horizontalalignment="center")


def _finish(axes: Axes, title: str, ylabel: str) -> None:
    axes.axhline(0, color=INK, linewidth=0.6, zorder=1)
    axes.set(title=title, ylabel=ylabel)
    axes.yaxis.set_major_locator(MaxNLocator(7, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(FuncFormatter(lambda value, _: _number(value)))


def _number(value: float) -> str:
    return re.sub(r"\b0\.", ".", f"{round(value, 6) + 0.0:g}").replace("-", "−")


def _on_one_scale(panels: list[Axes]) -> list[Axes]:
    limits = np.array([axes.get_ylim() for axes in panels])
    for axes in panels:
        axes.set_ylim(limits.min(), limits.max())
    return panels


def _key(axes: Axes) -> Iterator[tuple[str, str, str]]:
    for handle, label in zip(*axes.get_legend_handles_labels(), strict=True):
        if isinstance(handle, Line2D):
            glyph = _GLYPHS[str(handle.get_marker())][handle.get_markerfacecolor() == PAPER]
            yield glyph, f"color: {svg.THEMED[str(handle.get_color())]}", label
        else:
            patch: Any = handle[0] if isinstance(handle, tuple) else handle  # bars are a tuple
            colour = svg.THEMED[to_hex(patch.get_facecolor())]
            yield "", f"background: {colour}; opacity: {patch.get_alpha()}", label


def _svg(axes: Axes, name: str) -> tuple[float, str]:
    assert isinstance(figure := axes.figure, Figure)
    return round(figure.get_figwidth() * 72 / EM, 1), svg.inline(figure, name)
