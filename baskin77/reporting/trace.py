"""One sample of the 1977 program, told step by step."""

from collections.abc import Iterator

import pandas as pd

from baskin77.programs.trace import K_CAP, NAMES, STAGES, Drop, Trace

_PROGRAMS = {"port": "the port", "legacy": "the Fortran"}
_TITLES = {
    "sample": "Draw the sample",
    "full": "Least squares on all ten predictors",
    "forward": "Forward selection",
    "ridge_trace": "Ridge: the trace, and what it drops",
    "ridge": "Ridge: the final fit",
    "bayes1": "Bayesian 1: the subset with the least Cost 1",
    "bayes2": "Bayesian 2: the subset with the least Cost 2",
}
_SCORES = {
    "adj_r2": ("adjusted R²", "0041"),
    "mse": ("M.S.E. of the weights", "0014"),
    "cost1": ("Cost 1", "0039"),
    "cost2": ("Cost 2", "0040"),
    "w2": ("weight validity W²", "0035"),
    "d2": ("prediction error D²", "0036"),
}


def describe(trace: Trace) -> str:
    """The text that `baskin77 run --trace` prints."""
    lines = [
        f"Sample {trace.sample} of population {trace.population}, N = {trace.n}, "
        f"seed {trace.seed:.10g}, from {_PROGRAMS[trace.program]}",
        *(f"In this sample {status}." for status in trace.statuses),
    ]
    for stage, statements in STAGES.items():
        lines += ["", f"{_TITLES[stage]} (MAIN {statements})"]
        lines += [f"  {line}".rstrip() for line in _stage(trace, stage)]
    return "\n".join(lines) + "\n"


def _stage(trace: Trace, stage: str) -> Iterator[str]:
    if stage == "sample":
        data = trace.data
        yield from _table({"mean": data.mean(), "s.d.": data.std(), "r with y": data.corr()["y"]})
    elif stage == "ridge_trace":
        yield from _table({f"k = {k:.1f}": row for k, row in trace.ridge_trace.iterrows()})
        yield from [_why(drop) for drop in trace.dropped] or ["No predictor is dropped."]
    else:
        if stage == "ridge":
            capped = ", the program's upper limit (0211)" if trace.k == K_CAP else " (0208)"
            yield f"k = {trace.k:.4g}{capped}"
        yield from _fit(trace.fits.loc[stage], stage)


def _fit(fit: pd.Series, stage: str) -> Iterator[str]:
    if stage != "full":
        yield f"Keeps {fit['predictors']} of {len(NAMES)}: {fit['subset'] or 'none'}"
    if fit["subset"]:
        yield from _table({"weight": fit[fit["subset"].split()]})
    yield f"{'residual sum of squares':24}{fit['rss']:10.4f}"
    if stage != "full":
        for name, (label, statement) in _SCORES.items():
            line = f"{label:24}{fit[name]:10.4f}  MESS {statement}"
            if (stage, name) == ("bayes2", "mse"):
                line += ", overwritten by D² (bayes2-alias)"
            yield line


def _why(drop: Drop) -> str:
    reason = "is less than .05 in size" if drop.rule == "small" else "has changed sign since k = 0"
    return (
        f"{drop.predictor} is dropped: at k = {drop.k:.1f} its weight, {drop.weight:.5f}, "
        f"{reason} ({drop.statement})."
    )


def _table(rows: dict[str, pd.Series]) -> list[str]:
    frame = pd.DataFrame(rows, dtype=float).T
    return str(frame.to_string(float_format="{:.3f}".format, col_space=6)).splitlines()
