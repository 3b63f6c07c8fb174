"""Three separate verdicts on each claim."""

import functools
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from baskin77.arrays import Mask, Matrix
from baskin77.findings import theory
from baskin77.findings.claims import AS_WORDED, OTHER_BASE, RATIO, Claim, ledger
from baskin77.findings.intervals import (
    CANNOT_TELL,
    LEVEL,
    NO,
    NOT_APPLICABLE,
    YES,
    estimate,
    over_ensemble,
    reach,
)
from baskin77.findings.runs import Runs, widened
from baskin77.study.cells import UNITS, rounded, table_cells
from baskin77.study.design import FITTED_N, SIZES

_EXACT = 1e-9  # differences of printed decimals are not exact in binary
Row = dict[str, Any]


class PrintedTables:
    def __init__(self, cells: Matrix) -> None:
        self.values = widened(cells)
        nudges = np.eye(cells.size).reshape(-1, *cells.shape) * UNITS / 2
        self._nudged = widened(cells + nudges)

    def measure(self, function: Callable[[Matrix], Matrix]) -> tuple[Matrix, Matrix]:
        """A function of the tables, and the most by which their rounding could have moved it."""
        value = function(self.values)
        return value, abs(function(self._nudged) - value).sum(axis=0)


def judge(runs: Runs) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]:
    """The claims with their verdicts, every reading of their numbers, and the counterexamples."""
    printed, amended = PrintedTables(runs.printed), PrintedTables(runs.with_errata)
    replays = widened(rounded(table_cells(runs.programmed)))
    claims, readings, against = [], [], []
    for claim in ledger():
        row: Row = {"claim": claim.id, "topic": claim.topic, "where": claim.where}
        row |= {"text": claim.text, "kind": claim.kind, "asserted": claim.asserted}
        if claim.kind == "theory":
            holds, why = getattr(theory, claim.check)()
            row |= {"follows": YES if holds else NO, "follows_why": why}
            row |= {"follows_with_errata": row["follows"], "misworded": False}
            row |= {"reproduces": NOT_APPLICABLE, "reproduces_why": ""}
            row |= {"reproduces_with_errata": NOT_APPLICABLE}
            claims.append(row | {"survives": NOT_APPLICABLE, "survives_why": ""})
            continue
        found, own_readings, in_print = follows(claim, printed)
        row |= found | {"follows_with_errata": follows(claim, amended)[0]["follows"]}
        verdict, corrected = survives(claim, runs.ensemble)
        row |= reproduces(claim, printed.values, replays)
        row["reproduces_with_errata"] = reproduces(claim, amended.values, replays)["reproduces"]
        claims.append(row | verdict)
        readings += own_readings
        against += in_print + corrected
    return pd.DataFrame(claims), pd.DataFrame(readings), pd.DataFrame(against)


def follows(claim: Claim, printed: PrintedTables) -> tuple[Row, list[Row], list[Row]]:
    """Does it follow from the printed tables, allowing for their rounding and its own?"""
    margins, slack = printed.measure(claim.margins)
    readings, against, misworded = [], [], False
    if np.isnan(margins).any():
        verdict, why = CANNOT_TELL, "The tables do not print this."
    elif claim.states_numbers:
        readings = list(_readings(claim, printed))
        bases = [reading["base"] for reading in readings if reading["matches"]]
        verdict, misworded = (
            YES if AS_WORDED in bases else NO,
            bool(bases) and AS_WORDED not in bases,
        )
        why = f"The tables give {readings[0]['value']}"
        why += f" (ratio of means, {readings[1]['value']})" if claim.kind == "percent" else ""
        why += f", give or take {readings[0]['rounding']:.1f} for rounding."
        if misworded:
            why += (
                f" His figure follows only as {bases[0].replace('on the', 'a percentage of the')}."
            )
    else:
        if claim.kind in {"agree", "sometimes"}:
            slack = 0 * slack  # both rest on the order of two cells, which rounding keeps
        wins = (margins > _EXACT) & (margins - slack > -_EXACT)
        losses = (margins < -_EXACT) & (margins + slack < _EXACT)
        verdict = YES if wins.all() else NO if losses.any() else CANNOT_TELL
        ties = len(margins) - wins.sum() - losses.sum()
        why = (
            f"Comparisons for: {wins.sum()}; tied within rounding: {ties}; against: {losses.sum()}."
        )
        against = _counterexamples(claim, "printed", margins, losses)
    return {"follows": verdict, "follows_why": why, "misworded": misworded}, readings, against


def _readings(claim: Claim, printed: PrintedTables) -> Iterator[Row]:
    stated = np.atleast_1d(claim.stated)
    low, high = claim.within or (stated - 0.5, stated + 0.5)
    averages = {"mean of ratios": False, "ratio of means": True}
    for base in (AS_WORDED, OTHER_BASE, RATIO):
        for average, of_means in (averages if claim.kind == "percent" else {"": False}).items():
            reading = functools.partial(claim.percentages, base=base, of_means=of_means)
            value, slack = printed.measure(reading)
            yield {
                "claim": claim.id,
                "base": base,
                "average": average,
                "value": " to ".join(f"{v:.1f}%" for v in value),
                "rounding": float(slack.max()),
                "matches": bool(((value + slack >= low) & (value - slack <= high)).all()),
            }


def reproduces(claim: Claim, printed: Matrix, replays: Matrix) -> Row:
    """Is the tables' statistic in the replays' central 95%? Fitted cells cannot confirm it."""
    unfitted = replace(claim, sizes=tuple(n for n in SIZES if n != FITTED_N))
    tested = unfitted if unfitted.groups else claim
    if np.isnan(tested.margins(printed)).any():
        return {"reproduces": CANNOT_TELL, "reproduces_why": "The tables do not print this."}
    value = tested.statistics(printed)
    low, high = np.quantile(tested.statistics(replays), [(1 - LEVEL) / 2, (1 + LEVEL) / 2], axis=0)
    inside = ((low - _EXACT <= value) & (value <= high + _EXACT)).all()
    what = "Comparisons against" if claim.kind == "every" else "Mean margin"
    why = f"{'Percentage' if claim.states_numbers else what}: " + "; ".join(
        f"{v:.3g} printed, {a:.3g} to {b:.3g} in replays"
        for v, a, b in zip(value, low, high, strict=True)
    )
    if tested is claim:
        why += f". N={FITTED_N} was fitted, so agreement confirms nothing"
    verdict = NO if not inside else CANNOT_TELL if tested is claim else YES
    return {"reproduces": verdict, "reproduces_why": why + "."}


def survives(claim: Claim, ensemble: Matrix) -> tuple[Row, list[Row]]:
    """Does its direction hold with the defects corrected, in nine tenths of the ensemble?"""
    margins, errors = estimate(claim.margins, ensemble)  # by member and margin
    half = reach(errors, len(ensemble), simultaneous=margins.shape[-1])
    holds, broken = (margins - half).min(axis=-1) > 0, margins + half < 0
    fails = (margins + half).min(axis=-1) < 0
    why = f"Of {len(holds)} sets, its direction holds in {holds.sum()} and fails in {fails.sum()}."
    if claim.states_numbers:
        corrected = np.median(claim.percentages(ensemble.mean(axis=0)), axis=0)
        why += f" Corrected: {' to '.join(f'{v:.1f}%' for v in corrected)}."
    typical = np.median(margins, axis=0)
    against = _counterexamples(claim, "corrected", typical, broken.mean(axis=0) > 0.5)
    return {"survives": over_ensemble(holds, fails), "survives_why": why}, against


def _counterexamples(claim: Claim, study: str, margins: Matrix, broken: Mask) -> list[Row]:
    names = claim.margin_names()
    return [
        {"claim": claim.id, "study": study, "case": names[i], "margin": margins[i]}
        for i in np.flatnonzero(broken).tolist()
    ]
