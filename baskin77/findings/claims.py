"""The ledger of claims, and the numbers that each kind of claim takes from a study."""

import functools
import itertools
import tomllib
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from baskin77.arrays import Matrix
from baskin77.engine.metrics import METRICS as KNOWN_METRICS
from baskin77.errors import InputError, one_of
from baskin77.findings.comparisons import conditions, within
from baskin77.inference.long_run import Scores
from baskin77.study.design import DATA, METHODS, METRICS, POPULATIONS, SIZES, table_number
from baskin77.study.pages import SECTIONS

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
    "grows": "rise",
    "shrinks": "fall",
    "close": "mean gap",
    "agree": "correlation",
}
HIS_ROUNDING = 1.0  # points; he gives whole percentages, and sometimes cuts where we would round


class Pair(NamedTuple):
    method: str
    rival: str
    metric: str
    sign: int  # 1 if the method is said to be higher, and -1 if lower

    @property
    def aliased(self) -> bool:
        return "bayes2" in (self.method, self.rival) and self.metric in ("mse", "i2")

    def values(self, study: Scores, term: str) -> tuple[Matrix, Matrix]:
        """The method's and its rival's, with the term's conditions on the last axis."""
        own, other = (within(study(name, self.metric), term) for name in (self.method, self.rival))
        return _merged(own), _merged(other)

    def differences(self, study: Scores, term: str) -> Matrix:
        """Positive where the comparison goes his way."""
        own, other = self.values(study, term)
        return self.sign * (own - other)

    def mean_difference(self, study: Scores, term: str) -> Matrix:
        own, other = self.values(study, term)
        shares = np.full(own.shape[-1], self.sign / own.shape[-1])
        return own @ shares - other @ shares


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
    check: str = ""
    evidence: str = ""

    def __post_init__(self) -> None:
        one_of("kind", self.kind, [*STATED, *UNSTATED, "theory"])
        if unknown := set(self.where.split("; ")) - set(SECTIONS):
            raise InputError(f"unknown section {min(unknown)!r}; choose from {', '.join(SECTIONS)}")
        if self.kind != "theory" and not self.cases:
            raise InputError("it needs `compare`")
        if self.kind in (*STATED, "close") and self.stated is None:
            raise InputError("it needs `stated`")
        for term in self.scope:
            conditions(term)

    @functools.cached_property
    def pairs(self) -> list[Pair]:
        pairs = []
        for comparison in self.compare:
            methods, sign, rivals, metric = comparison.replace(":", " ").split()
            for method, rival in itertools.product(methods.split(","), rivals.split(",")):
                pair = Pair(
                    method=one_of("method", method, METHODS),
                    rival=one_of("method", rival, METHODS),
                    metric=one_of("metric", metric, KNOWN_METRICS),
                    sign=1 if one_of("sign", sign, [">", "<"]) == ">" else -1,
                )
                pairs.append(pair)
        return pairs

    @functools.cached_property
    def cases(self) -> list[tuple[Pair, str]]:
        """Each comparison in each term of the scope."""
        terms = self.scope
        if self.kind == "every":
            places = [place for term in terms for place in itertools.product(*conditions(term))]
            terms = [f"{SIZES[j]} {POPULATIONS[i]}" for i, j in places]
        return list(itertools.product(self.pairs, terms))

    @property
    def pages(self) -> str:
        return ", ".join(SECTIONS[section] for section in self.where.split("; "))

    @property
    def tables(self) -> list[str]:
        sizes = sorted({SIZES[j] for term in self.scope for j in conditions(term)[1]})
        metrics = [metric for metric in METRICS if metric in {pair.metric for pair in self.pairs}]
        return [table_number(metric, n) for metric in metrics for n in sizes]

    def differences(self, study: Scores) -> Matrix:
        """The mean difference in each case, on the last axis."""
        return _stacked([pair.mean_difference(study, term) for pair, term in self.cases])

    def figures(self, study: Scores, base: str = AS_WORDED, of_means: bool = False) -> Matrix:
        """On the last axis, the figures that STATED or UNSTATED names."""
        if self.kind in STATED:
            each = _merged(self._percentages(study, self.scope, base, of_means))
            return _stacked([summary(each, axis=-1) for summary in STATED[self.kind].values()])
        narrowest = self.margins(study).min(axis=-1, keepdims=True)
        return self.stated - narrowest if self.kind == "close" else narrowest

    def margins(self, study: Scores) -> Matrix:
        """On the last axis, numbers that are all above zero if the claim goes his way."""
        if self.kind in STATED:
            stated, figures = np.atleast_1d(self.stated), self.figures(study)
            # A lead that falls to 0% is one that does not go below that, within his rounding.
            return np.where(stated == 0, figures + HIS_ROUNDING, np.sign(stated) * figures)
        if self.kind in ("average", "every"):
            return self.differences(study)
        if self.kind == "sometimes":
            return _stacked([p.differences(study, term).max(axis=-1) for p, term in self.cases])
        if self.kind == "close":
            return self.stated - abs(self._percentages(study, self.scope).mean(axis=-1))
        if self.kind == "agree":  # the first half of the pairs against the second
            halves = np.split(np.arcsinh(self._percentages(study, self.scope)), 2, axis=-2)
            return _correlation(*map(_merged, halves))[..., None]
        first, last = (self._percentages(study, [self.scope[at]]) for at in (0, -1))
        rise = _merged(last).mean(axis=-1) - _merged(first).mean(axis=-1)
        return (rise if self.kind == "grows" else -rise)[..., None]

    def _percentages(
        self, study: Scores, terms: list[str], base: str = AS_WORDED, of_means: bool = False
    ) -> Matrix:
        """Ending in pair and condition. Aliased cells would swamp others, so count only alone."""
        by_pair = []
        for pair in [pair for pair in self.pairs if not pair.aliased] or self.pairs:
            by_term = [pair.values(study, term) for term in terms]
            own, other = (np.concatenate(each, axis=-1) for each in zip(*by_term, strict=True))
            if of_means:
                own, other = own.mean(axis=-1, keepdims=True), other.mean(axis=-1, keepdims=True)
            if base == RATIO:
                by_pair.append((own / other) ** pair.sign)
            else:
                by_pair.append(pair.sign * (own - other) / (other if base == AS_WORDED else own))
        return 100 * _stacked(by_pair, axis=-2)


def _merged(values: Matrix) -> Matrix:
    """With the last two axes as one."""
    return values.reshape(*values.shape[:-2], -1)


def _stacked(arrays: list[Matrix], axis: int = -1) -> Matrix:
    return np.stack(np.broadcast_arrays(*arrays), axis=axis)


def _correlation(x: Matrix, y: Matrix) -> Matrix:
    x = x - x.mean(axis=-1, keepdims=True)
    y = y - y.mean(axis=-1, keepdims=True)
    return np.vecdot(x, y) / np.sqrt(np.vecdot(x, x) * np.vecdot(y, y))


@functools.cache
def ledger() -> list[Claim]:
    claims = []
    for topic, entries in tomllib.loads((DATA / "claims.toml").read_text("utf-8")).items():
        for name, fields in entries.items():
            try:
                claims.append(Claim(topic=topic, id=name, **fields))
            except (TypeError, ValueError) as error:
                raise InputError(f"claims.toml, claim {name}: {error}") from None
    return claims
