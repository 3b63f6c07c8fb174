"""The findings in a few sentences. Their verdicts, like their figures, are computed."""

from typing import Any

import pandas as pd

from baskin77.errors import listed
from baskin77.findings.intervals import CANNOT_TELL, LEVEL, NO, NOT_APPLICABLE, YES
from baskin77.study.design import FITTED_N, POPULATIONS, SIZES

STORED = "†"  # marks a figure that was read from stored results, not computed in this run
Tables = dict[str, pd.DataFrame]


def rows(table: pd.DataFrame, /, **keys: Any) -> pd.DataFrame:
    for name, value in keys.items():
        table = table[table[name] == value]
    return table


def row(table: pd.DataFrame, /, **keys: Any) -> dict[str, Any]:
    (only,) = rows(table, **keys).to_dict("records")
    return dict(only)


def summarise(tables: Tables) -> dict[str, str]:
    """Each verdict, with the sentences that support it."""
    return dict(part(tables) for part in (_replication, _ridge, _claims, _unknown))


def ridge_verdict(leads: pd.DataFrame, n: int) -> str:
    """Is corrected ridge ahead of every rival, on both validities and on M.S.E.?"""
    verdicts = set(rows(leads, n=n)["ridge_ahead"])
    return NO if NO in verdicts else CANNOT_TELL if CANNOT_TELL in verdicts else YES


def _replication(tables: Tables) -> tuple[str, str]:
    inside, rms = (
        row(tables["replication"], cells="unfitted, with errata", measure=measure)
        for measure in ("inside", "rms_z")
    )
    as_printed = row(tables["replication"], cells="unfitted", measure="inside")
    usual = min(inside["share_worse"], rms["share_worse"]) > 1 - LEVEL
    far = rows(tables["cells"], far=True, fitted=False)
    suspect = far.merge(tables["suspects"], on=["table", "population", "method"])
    return (
        "Misprints apart, the printed tables "
        + ("largely reproduce." if usual else "do not fully reproduce."),
        f"On populations inferred from the N = {FITTED_N} tables alone, "
        f"{as_printed['printed']:.0%} of the {inside['count']} other cells fall inside their 95% "
        f"band (simulated repeats of the study manage {inside['low']:.0%} to "
        f"{inside['high']:.0%}). Of the rest, {len(far)} lie farther out than chance allows, "
        f"including {len(suspect)} likely misprints.",
    )


def _ridge(tables: Tables) -> tuple[str, str]:
    sizes = {
        verdict: [n for n in SIZES if ridge_verdict(tables["ridge_leads"], n) == verdict]
        for verdict in (YES, NO, CANNOT_TELL)
    }
    words = {YES: "survives", NO: "is lost", CANNOT_TELL: "is in doubt"}
    fate = ", and ".join(f"{words[v]} at N = {listed(ns)}" for v, ns in sizes.items() if ns)
    keys = {"metric": "i1", "n": SIZES[-1]}
    wins, readings = row(tables["ridge_wins"], **keys), rows(tables["ridge_readings"], refit=True)
    ahead = readings.groupby(["n", "threshold_at", "k_weights"])["lead"].min() > 0
    counts = listed(f"{ahead[n].sum()} at N = {n}" for n in SIZES)
    carrier = rows(tables["ridge_shares"], **keys).nlargest(1, "gain")["defect"].item()
    return (
        f"With the program's defects corrected, ridge's advantage {fate}.",
        f"At N = {keys['n']} ridge has the best weight validity in {wins['programmed']} of "
        f"{len(POPULATIONS)} populations as programmed, and in {wins['corrected']} corrected; "
        f"{carrier} is the defect that helps it most. His ridge rule can be read in "
        f"{len(ahead[SIZES[0]])} ways; ridge leads on every measure under {counts}.",
    )


def _claims(tables: Tables) -> tuple[str, str]:
    claims = rows(tables["claims"], asserted=True)
    tested = claims[claims["survives"] != NOT_APPLICABLE]

    def count(question: str, verdict: str) -> int:
        return int((claims[question] == verdict).sum())

    return (
        f"Of {len(claims)} claims, {count('follows', YES)} follow from what he printed.",
        f"Another {count('follows', NO)} do not, though {claims['misworded'].sum()} of those are "
        f"only misworded percentages. Of the {len(tested)} that can be simulated, "
        f"{count('reproduces', YES)} reproduce and {count('reproduces', NO)} do not; "
        f"corrected, {count('survives', YES)} keep their direction and {count('survives', NO)} "
        "lose it. The rest cannot be decided.",
    )


def _unknown(tables: Tables) -> tuple[str, str]:
    switches = rows(tables["defects"], switch="yes")
    aliased = len(POPULATIONS) * len(
        rows(tables["effects"], off="bayes2-alias").query("change != 0")
    )
    return (
        "His digits cannot be recovered.",
        "The populations were never printed and the random stream is lost. The tables show that "
        f"{len(rows(switches, tables='favoured'))}{STORED} of the {len(switches)} defects that "
        f"change results ran in 1977; of {len(rows(switches, tables=CANNOT_TELL))}{STORED} they "
        f"cannot tell. One, bayes2-alias, makes {aliased} printed cells wrong.",
    )
