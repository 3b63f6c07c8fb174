"""The ledger of claims, and the figures that each kind of claim takes from a study."""

import functools
import itertools
import tomllib
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from baskin77.arrays import Matrix
from baskin77.findings.comparisons import conditions
from baskin77.study.design import DATA, METRICS, SIZES, table_number

# A method's values of a metric within a term of scope, ending in population and size
Study = Callable[[str, str, str], Matrix]
# How a gap between a method's cell and its rival's may become a percentage
AS_WORDED, OTHER_BASE, RATIO = "as worded", "on the other base", "a ratio read as a change"
STATED: dict[str, dict[str, Any]] = {  # the kinds that state percentages, and which
    "percent": {"mean": np.mean},
    "least": {"least": np.min},
    "greatest": {"greatest": np.max},
    "range": {"least": np.min, "greatest": np.max},
}
UNSTATED = {  # the other kinds, and the one figure that shows each
    "average": "narrowest mean",
    "every": "narrowest",
    "sometimes": "widest",
    "grows": "least rise",
    "shrinks": "least fall",
    "close": "mean gap",
    "agree": "correlation",
}
_TYPICAL: tuple[Any, ...] = (np.mean, np.median)


class Pair(NamedTuple):
    method: str
    rival: str
    metric: str
    sign: int  # 1 if the method is said to be higher, and -1 if lower

    @property
    def aliased(self) -> bool:
        return "bayes2" in self[:2] and self.metric in ("mse", "i2")


@dataclass(frozen=True)
class Claim:
    """docs/audit.md explains the fields."""

    topic: str
    id: str
    where: str
    text: str
    kind: str
    compare: list[str] = field(default_factory=list)
    scope: list[str] = field(default_factory=lambda: [""])
    stated: Any = None
    within: list[float] | None = None
    main: bool = False
    asserted: bool = True
    by_construction: bool = False
    other_reading_of: str = ""
    check: str = ""
    evidence: str = ""

    def __post_init__(self) -> None:
        if self.kind not in (*STATED, *UNSTATED, "theory"):
            raise ValueError(f"claim {self.id}: unknown kind {self.kind!r}")
        for term in self.scope:
            conditions(term)

    @functools.cached_property
    def pairs(self) -> list[Pair]:
        pairs = []
        for comparison in self.compare:
            methods, sign, rivals, metric = comparison.replace(":", "").split()
            both = itertools.product(methods.split(","), rivals.split(","))
            pairs += [Pair(a, b, metric, {">": 1, "<": -1}[sign]) for a, b in both]
        return pairs

    @property
    def pooled_pairs(self) -> list[Pair]:
        """Aliased cells would swamp any figure, so they count only in a claim about them alone."""
        return [pair for pair in self.pairs if not pair.aliased] or self.pairs

    @property
    def tables(self) -> list[str]:
        sizes = sorted({SIZES[j] for term in self.scope for j in conditions(term)[1]})
        metrics = [metric for metric in METRICS if metric in {pair.metric for pair in self.pairs}]
        return [table_number(metric, n) for metric in metrics for n in sizes]

    def other_readings(self) -> list["Claim"]:
        """The claims that read the same sentence of his in other ways. None states a number."""
        first = self.other_reading_of or self.id
        return [c for c in ledger() if first in (c.id, c.other_reading_of) and c.id != self.id]

    def percentages(
        self, study: Study, term: str, base: str = AS_WORDED, of_means: bool = False
    ) -> Matrix:
        """Positive where a comparison goes his way. It ends in pair and condition."""
        each = []
        for method, rival, metric, sign in self.pooled_pairs:
            a, b = (_flat(study(name, metric, term)) for name in (method, rival))
            if of_means:
                a, b = a.mean(axis=-1, keepdims=True), b.mean(axis=-1, keepdims=True)
            change = sign * (a - b) / (b if base == AS_WORDED else a)
            each.append(100 * ((a / b) ** sign if base == RATIO else change))
        return np.stack(np.broadcast_arrays(*each), axis=-2)

    def figures(self, study: Study, base: str = AS_WORDED, of_means: bool = False) -> Matrix:
        """On the last axis, the figures that STATED or UNSTATED names."""
        if self.kind in STATED:
            each = _flat(self._everywhere(study, base, of_means))
            return np.stack([summary(each, axis=-1) for summary in STATED[self.kind].values()], -1)
        least = self.margins(study)[..., 0, :].min(axis=-1, keepdims=True)
        return self.stated - least if self.kind == "close" else least

    def margins(self, study: Study) -> Matrix:
        """For a claim that states no percentage: numbers that are all above 0 if it is true.

        They are on the last axis. The one before has each fair way of reading the claim.
        """
        if self.kind in ("grows", "shrinks"):  # at every step, or from the first term to the last
            each = [_flat(self.percentages(study, term)) for term in self.scope]
            leads = np.moveaxis(
                np.array([[mean(e, axis=-1) for e in each] for mean in _TYPICAL]), (0, 1), (-2, -1)
            )
            steps = np.diff(leads) * (1 if self.kind == "grows" else -1)
            overall = np.broadcast_to(steps.sum(axis=-1, keepdims=True), steps.shape)
            return np.concatenate([steps, overall], axis=-2)
        if self.kind == "close":  # in the usual condition, or on average
            gaps = self._everywhere(study)
            ways = [*(mean(abs(gaps), axis=-1) for mean in _TYPICAL), abs(gaps.mean(axis=-1))]
            return self.stated - np.stack(ways, axis=-2)
        return self._plain_margins(study)[..., None, :]

    def _plain_margins(self, study: Study) -> Matrix:
        if self.kind == "average":
            means = [self.percentages(study, term, of_means=True)[..., 0] for term in self.scope]
            return np.concatenate(means, axis=-1)
        each = self._everywhere(study)
        if self.kind == "agree":  # the first half of the pairs against the second
            x, y = map(_flat, np.split(np.arcsinh(each), 2, axis=-2))
            x, y = x - x.mean(axis=-1, keepdims=True), y - y.mean(axis=-1, keepdims=True)
            return (np.vecdot(x, y) / np.sqrt(np.vecdot(x, x) * np.vecdot(y, y)))[..., None]
        return _flat(each) if self.kind == "every" else each.max(axis=-1)

    def _everywhere(self, study: Study, base: str = AS_WORDED, of_means: bool = False) -> Matrix:
        each = [self.percentages(study, term, base, of_means) for term in self.scope]
        return np.concatenate(each, axis=-1)


def _flat(values: Matrix) -> Matrix:
    return values.reshape(*values.shape[:-2], -1)


@functools.cache
def ledger() -> list[Claim]:
    topics = tomllib.loads((DATA / "claims.toml").read_text(encoding="utf-8"))
    return [Claim(topic, id, **fields) for topic in topics for id, fields in topics[topic].items()]
