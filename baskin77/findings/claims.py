"""The ledger of claims, and what each kind of claim asserts about a set of tables."""

import itertools
import tomllib
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from baskin77.arrays import Mask, Matrix
from baskin77.findings.runs import ALL_METRICS, FITS
from baskin77.reporting.labels import LABELS
from baskin77.study.design import DATA, POPULATIONS, SIZES

# How a gap between a method's cell a and its rival's b may become a percentage
AS_WORDED, OTHER_BASE, RATIO = "as worded", "on the other base", "a ratio read as a change"
EXTREMES = {"least": [np.min], "greatest": [np.max], "range": [np.min, np.max]}


@dataclass(frozen=True)
class Claim:
    """Its methods take tables by (anything,) population, size, method and metric."""

    topic: str
    id: str
    where: str
    text: str
    kind: str
    compare: list[str] = field(default_factory=list)
    scope: list[str] = field(default_factory=lambda: [""])
    stated: Any = None  # a percentage, or for a range two
    within: list[float] | None = None  # what the wording allows, if not just rounding
    check: str = ""
    asserted: bool = True  # else he only expects or aims at it, and it is not counted against him
    sizes: tuple[int, ...] = SIZES  # conditions at other sizes are ignored

    @cached_property
    def pairs(self) -> list[tuple[str, str, str, int]]:
        """Method, rival, metric, and +1 if the method is said to be higher or -1 if lower."""
        pairs = []
        for comparison in self.compare:
            methods, sign, rivals, metric = comparison.replace(":", "").split()
            both = itertools.product(methods.split(","), rivals.split(","))
            pairs += [(a, b, metric, {">": 1, "<": -1}[sign]) for a, b in both]
        return pairs

    @cached_property
    def groups(self) -> dict[str, Mask]:
        """The conditions, by population and size, that each term of the scope names."""
        masks = {
            term: np.array(
                [
                    [n in self.sizes and {*term.split()} <= {name, name[0], str(n)} for n in SIZES]
                    for name in POPULATIONS
                ]
            )
            for term in self.scope
        }
        return {term: mask for term, mask in masks.items() if mask.any()}

    @cached_property
    def conditions(self) -> Mask:
        return np.logical_or.reduce(list(self.groups.values()))

    @property
    def states_numbers(self) -> bool:
        return self.kind in {"percent", *EXTREMES}

    def margins(self, tables: Matrix) -> Matrix:
        """Numbers, on the last axis, that are all positive if the claim's direction holds."""
        if self.states_numbers:
            stated, found = np.atleast_1d(self.stated), self.percentages(tables)
            return np.where(stated == 0, found + 0.5, np.sign(stated) * found)  # 0%: not behind
        gaps = self._gaps(tables, self.conditions)
        if self.kind == "every":
            return gaps.reshape(*gaps.shape[:-2], -1)
        if self.kind == "sometimes":
            return gaps.max(axis=-2)
        if self.kind == "agree":
            first, second = np.split(np.sign(gaps), 2, axis=-1)
            return (first * second).mean(axis=(-2, -1))[..., None]
        if self.kind == "close":
            return self.stated - abs(self._percent(tables, self.conditions)).mean(axis=-2)
        if self.kind == "average":
            means = [self._gaps(tables, mask).mean(axis=-2) for mask in self.groups.values()]
            return np.concatenate(means, axis=-1)
        leads = [self._percent(tables, mask).mean(axis=(-2, -1)) for mask in self.groups.values()]
        return {"grows": 1, "shrinks": -1}[self.kind] * np.diff(np.stack(leads, axis=-1))

    def margin_names(self) -> list[str]:
        pairs = [f"{LABELS[a]} against {LABELS[b]}" for a, b, _, _ in self.pairs]
        if len({metric for _, _, metric, _ in self.pairs}) > 1:
            pairs = [f"{p} ({LABELS[pair[2]]})" for p, pair in zip(pairs, self.pairs, strict=True)]
        terms = [f"N={term}" if term.isdigit() else f"level {term}" for term in self.groups]
        places = [f"{POPULATIONS[i]}, N={SIZES[j]}" for i, j in np.argwhere(self.conditions)]
        trend = [f"from {a} to {b}" for a, b in itertools.pairwise(terms)]
        return {
            "every": [f"{place}: {pair}" for place in places for pair in pairs],
            "average": [f"{term}: {pair}" for term in terms for pair in pairs],
            "grows": trend,
            "shrinks": trend,
            "range": ["the low end", "the high end"],
            "sometimes": pairs,
            "close": pairs,
        }.get(self.kind, ["its direction"])

    def percentages(self, tables: Matrix, base: str = AS_WORDED, of_means: bool = False) -> Matrix:
        """What a claim that states numbers states, under one reading."""
        each = self._percent(tables, self.conditions, base, of_means)
        summaries: list[Any] = EXTREMES.get(self.kind, [np.mean])
        return np.stack([summary(each, axis=(-2, -1)) for summary in summaries], axis=-1)

    def statistics(self, tables: Matrix) -> Matrix:
        """What is compared with the replays."""
        if self.states_numbers:
            return self.percentages(tables)
        margins = self.margins(tables)
        if self.kind == "every":
            return (margins < 0).sum(axis=-1, keepdims=True)
        return margins.mean(axis=-1, keepdims=True)

    def _cells(self, tables: Matrix, conditions: Mask) -> tuple[Matrix, Matrix, Matrix]:
        """The method's cells and its rival's, by condition and pair; and each pair's sign."""
        i, j = np.nonzero(conditions)
        a, b, metric, sign = np.array(
            [(FITS.index(a), FITS.index(b), ALL_METRICS.index(m), s) for a, b, m, s in self.pairs]
        ).T
        i, j = i[:, None], j[:, None]
        return tables[..., i, j, a, metric], tables[..., i, j, b, metric], sign

    def _gaps(self, tables: Matrix, conditions: Mask) -> Matrix:
        a, b, sign = self._cells(tables, conditions)
        return sign * (a - b)

    def _percent(
        self, tables: Matrix, conditions: Mask, base: str = AS_WORDED, of_means: bool = False
    ) -> Matrix:
        a, b, sign = self._cells(tables, conditions)
        if of_means:
            a, b = a.mean(axis=-2, keepdims=True), b.mean(axis=-2, keepdims=True)
        if base == RATIO:
            return 100 * (a / b) ** sign
        return 100 * sign * (a - b) / (b if base == AS_WORDED else a)


def ledger() -> list[Claim]:
    topics = tomllib.loads((DATA / "claims.toml").read_text(encoding="utf-8"))
    return [Claim(topic, id, **fields) for topic in topics for id, fields in topics[topic].items()]
