"""Finds the rows of a table that are totals, means or other summaries of its other rows.

A row's evidence is minus the logarithm of the chance that an observation would agree as well with
a statistic of the others. Values are by column and then row, with NaN where they are missing.
"""

import itertools
import warnings
from collections.abc import Iterator

import numpy as np

from baskin77.arrays import Mask, Matrix

_BLOCK = 14  # the most rows of summaries that can stand together
_COLUMNS, _ROWS = 12, 5000  # enough to judge a row by, and to learn what is usual
_NEEDED = np.log(30_000)  # the evidence, after allowing for the number of rows that were tried
_NEEDED_IF_LABELLED = 2.0
_FAR = 20  # median deviations from the median
_MISS = 6.0  # what a column that disagrees takes from it

Rows = list[int]


def summary_rows(
    columns: list[Matrix], labelled: Mask, groups: list[np.ndarray]
) -> tuple[Rows, Rows]:
    """The summaries; and rows that stand among them, but agree with no statistic that we know.

    A row `labelled` as a summary needs less evidence, but never none. Each of the `groups`
    gives every row's category in one column.
    """
    found: Rows = []
    doubtful: Rows = []
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        enough = _COLUMNS if len(labelled) < 20 * _ROWS else 3
        useful = list(itertools.islice(filter(_is_informative, columns), enough))
        if len(useful) < 2:
            return _lone_total(useful[0]) if useful else [], []
        values, rows = np.stack(useful), np.arange(len(labelled))
        more = np.flatnonzero(np.isnan(values).all(axis=0)).tolist()
        for _ in range(_BLOCK):  # one summary can hide another
            if more:
                values, rows = np.delete(values, more, axis=1), np.delete(rows, more)
            if len(rows) < 5 or doubtful:
                break
            more = _subtotals(values) or [len(rows) - 1 - i for i in _subtotals(values[:, ::-1])]
            if not more:
                more, doubtful = _of_the_rest(values, labelled[rows])
                doubtful = rows[doubtful].tolist()
            if not more and len(rows) < 20 * _ROWS:
                more = [row for group in groups for row in _of_groups(values, group[rows])]
            if not more:
                break
            found += rows[more].tolist()
    return sorted(set(found)), sorted(doubtful)


def _is_informative(column: Matrix) -> bool:
    """Not a constant, nor a counter, which may run on through the summaries."""
    some = column[:: len(column) // _ROWS + 1] if len(column) > 20 * _ROWS else column
    steps = np.diff(some)
    return bool((steps != steps[-1:]).any() and np.nanmin(some) < np.nanmax(some))


def _lone_total(column: Matrix) -> Rows:
    """With one column to go by, only a total of many digits, in the first or last row, is sure."""
    rows = np.flatnonzero(~np.isnan(column))
    return [
        int(row)
        for row, half in zip(rows[[0, -1]], _half_unit(column[rows[[0, -1]]]), strict=True)
        if len(rows) > 5
        and abs(np.nansum(column) - 2 * column[row]) < half < abs(column[row]) / 200
    ]


def _sample(values: Matrix) -> Matrix:
    return values[:, :: values.shape[1] // _ROWS + 1]


def _half_unit(values: Matrix) -> Matrix:
    """The most by which each value can have been rounded, to judge by its last digit."""
    half = 1e-9 * abs(values)
    for places in range(8, -1, -1):
        exact = abs(values - values.round(places)) <= 1e-13 * abs(values)
        half = np.where(exact, np.maximum(0.5001 * 10.0**-places, 1e-9 * abs(values)), half)
    return half


def _evidence(row: Matrix, agrees: Mask, tolerance: Matrix, others: Matrix) -> float:
    misses = (~agrees & ~np.isnan(row)).sum()
    if agrees.sum() < max(2, 2 * misses):
        return -np.inf
    distances = abs(others - row[:, None])[agrees]
    close, n = distances <= tolerance[agrees, None], others.shape[1]
    # From how many of the others are as close, or else from how far off the nearest ones are.
    nearest = min(5 + n // 20, n)
    reach = np.sort(distances, axis=1)[:, nearest - 1]
    chances = np.fmax(close.sum(axis=1), nearest * np.fmin(tolerance[agrees] / reach, 1)) / n
    # Equal cells are one coincidence and not several, unless they count the rows or lie far out.
    is_far = 2 * np.nanmin(distances, axis=1) > np.nanmax(distances, axis=1)
    _, once = np.unique(row[agrees], return_index=True)
    apart = is_far | (row[agrees] == n) | np.isin(range(len(chances)), once)
    evidence = -np.log(np.clip(chances[apart], 1e-6, 1)).sum()
    if twins := close.all(axis=0).sum():  # the columns are far from independent
        evidence = min(evidence, np.log(n / twins))
    return float(evidence - _MISS * misses)


def _oddness(values: Matrix, centre: Matrix, scale: Matrix) -> Matrix:
    total, distance = np.zeros((2, values.shape[1]))
    for x, middle, unit in zip(values, centre, scale, strict=True):
        np.abs(np.subtract(x, middle, out=distance), out=distance)
        total += np.fmax(np.divide(distance, unit, out=distance), 0, out=distance)
    return total


def _centre_and_scale(values: Matrix) -> tuple[Matrix, Matrix]:
    centre = np.nanmedian(values, axis=1)
    distances = abs(values - centre[:, None])
    return centre, np.nan_to_num(np.nanmedian(np.where(distances, distances, np.nan), 1), nan=1)


def _least(scores: Matrix, count: int) -> Rows:
    some = np.argpartition(scores, min(count, len(scores) - 1))[:count]
    return list(some[np.argsort(scores[some])].tolist())


def _subtotals(values: Matrix) -> Rows:
    """Rows that each hold the sum, or the mean, of the rows since the one before."""
    n, found, kinds = values.shape[1], [-1], ["sum", "mean"]
    sample = _sample(values)
    scale, rounding = _centre_and_scale(sample)[1][:, None], np.nanmedian(_half_unit(sample), 1)

    def closing(start: int, length: int, first: bool) -> int | None:
        block = values[:, start : start + length]
        sums, counts = np.nancumsum(block, axis=1)[:, :-1], np.cumsum(~np.isnan(block), 1)[:, :-1]
        later, candidates = block[:, 1:], []
        for kind in kinds:
            statistic, slack = (
                (sums, np.sqrt(counts)) if kind == "sum" else (sums / counts, 0 * counts)
            )
            near = abs(later - statistic) <= scale / 10 + rounding[:, None] * slack
            near = near.sum(axis=0) >= np.maximum(2, 2 / 3 * (~np.isnan(later)).sum(axis=0))
            candidates += [
                (i, kind, statistic[:, i], slack[:, i]) for i in np.flatnonzero(near)[:20]
            ]
        for i, kind, statistic, slack in sorted(candidates, key=lambda candidate: candidate[0]):
            row, half = later[:, i], _half_unit(later[:, i])
            tolerance = half + rounding * slack * (rounding < 0.5)
            agrees = abs(row - statistic) <= tolerance
            if first:
                evidence = _evidence(row, agrees, tolerance, block[:, : i + 1])
                if i > 1 and evidence > _NEEDED + np.log(4 * n):
                    kinds[:] = [kind]
                    return int(start + i + 1)
            elif _evidence(row, agrees, tolerance, sample) > np.log(sample.shape[1] / 3):
                return int(start + i + 1)
        return None

    while found[-1] < n - 2:
        ends = (closing(found[-1] + 1, length, len(found) == 1) for length in (100, 4 * _ROWS))
        if (end := next(filter(None, ends), None)) is None:
            break
        found.append(end)
    # One alone near the end may be the first of several statistics of the whole.
    return found[1:] if len(found) > 2 or found[-1] < n - _BLOCK else []


def _of_the_rest(values: Matrix, labelled: Mask) -> tuple[Rows, Rows]:
    """Tries each likely set of rows against the statistics of all the others."""
    n = values.shape[1]
    most = min(_BLOCK, n - 4)
    centre, scale = _centre_and_scale(_sample(values))
    odd, central = [], []
    # Among very many rows, a stray one changes no result unless it lies far out.
    reach = np.fmax(np.fmax.reduce(values, 1) - centre, centre - np.fmin.reduce(values, 1))
    if n < 20 * _ROWS or (reach > _FAR * scale).any():
        oddness = _oddness(values, centre, scale)
        odd, central = _least(-oddness, most), _least(oddness, 2)
    if n < 20 * _ROWS:
        central += _least(_oddness(values, np.nanmean(values, axis=1), scale), 2)
    named = np.flatnonzero(labelled)[:most].tolist()
    blocks = [list(range(n - k, n)) for k in range(1, most + 1)]
    blocks += [list(range(k))[::-1] for k in range(1, most + 1)]
    scattered = [odd[:k] + more for k in range(len(odd)) for more in [[], *([c] for c in central)]]
    scattered += [named, *([row] for row in odd + named)]
    rest = _Rest(values, sorted({row for rows in blocks + scattered for row in rows}), centre)

    best: tuple[float, Rows, Rows] = (0, [], [])
    for rows in blocks + scattered:
        if not rows or len(set(rows)) < len(rows) or n - len(rows) < 4:
            continue
        in_block, evidence = rows in blocks, rest.evidence(rows)
        needed = _NEEDED + (0 if in_block else np.log(n))
        margin = evidence - np.where(labelled[rows], _NEEDED_IF_LABELLED, needed)
        strong, agrees = margin > 0, np.isfinite(evidence)
        # Min and Max are weak evidence alone, but are believed beyond a surer row.
        free = agrees & np.logical_or.accumulate(strong) & in_block
        score = np.where(strong, margin, np.where(free, 0.1, -3)).sum()
        if len(rows) > 1 and (together := rest.evidence_of_sum(rows) - needed) > max(score, 0):
            score, agrees = together, agrees | True  # each is the total of one part of the table
        if score > best[0] and (in_block or agrees.all()):
            best = score, np.array(rows)[agrees].tolist(), np.array(rows)[~agrees].tolist()
    return best[1] or [row for row in odd[:2] if _sums_its_neighbours(values, row)], best[2]


class _Rest:
    """The statistics of a table without some rows of a pool, at no cost that grows with it."""

    def __init__(self, values: Matrix, pool: Rows, centre: Matrix) -> None:
        self.pool, self.values, self.centre = pool, values[:, pool], centre
        self.half = _half_unit(self.values)
        moments, sample = [], []
        for x, middle in zip(values, centre, strict=True):
            x = np.delete(x, pool)
            extremes = np.fmin.reduce(x, initial=np.nan), np.fmax.reduce(x, initial=np.nan)
            sample.append(x[:: len(x) // _ROWS + 1].copy())
            x = x[~gaps] if (gaps := np.isnan(x)).any() else x
            x -= middle
            moments.append((len(x), x.sum(), x @ x, *extremes))
        self.moments, self.sample = np.array(moments).T, np.array(sample)
        self.rounding = np.nanmedian(_half_unit(_sample(values)), axis=1)

    def evidence(self, rows: Rows) -> Matrix:
        """For each of the rows, against the statistic that suits it best."""
        kept = self.values[:, ~np.isin(self.pool, rows)]
        others = np.hstack([self.sample, kept])
        statistics, slack = map(np.array, zip(*self._statistics(kept, others), strict=True))
        result = np.full((len(rows), len(statistics)), -np.inf)
        for i, place in enumerate(map(self.pool.index, rows)):
            row, half = self.values[:, place], self.half[:, place]
            # The cells that were summed may have had more digits than were saved.
            for tolerance in (half + 0 * slack, half + slack * self.rounding):
                agree = abs(row - statistics) <= tolerance
                agree[0] |= agree[1] & agree[0].any()  # a row of totals may average some columns
                for s in np.flatnonzero(agree.sum(axis=1) > max(1, np.isfinite(row).sum() / 2)):
                    result[i, s] = max(result[i, s], _evidence(row, agree[s], tolerance[s], others))
        found = np.isfinite(result)  # no statistic is given twice
        return result.max(axis=1) - (found.any(axis=1).sum() > found.any(axis=0).sum()) * 1e3

    def evidence_of_sum(self, rows: Rows) -> float:
        """That the rows add up to the same as all the others."""
        inside = np.isin(self.pool, rows)
        count, total = self.moments[:2]
        others = count * self.centre + total + np.nansum(self.values[:, ~inside], axis=1)
        row, tolerance = (
            self.values[:, inside].sum(axis=1),
            self.half[:, inside].min(axis=1) * len(rows),
        )
        if count.max() + (~inside).sum() < 2 * len(rows):
            return -np.inf
        usual = np.hstack([self.sample, self.values[:, ~inside]])
        return _evidence(row, abs(row - others) <= tolerance, tolerance, usual)

    def _statistics(self, kept: Matrix, others: Matrix) -> Iterator[tuple[Matrix, Matrix]]:
        """Each, with how many times the cells' own rounding it can be out by."""
        count, total, squares, low, high = self.moments
        shifted = kept - self.centre[:, None]
        count = count + np.isfinite(kept).sum(axis=1)
        total, squares = total + np.nansum(shifted, 1), squares + np.nansum(shifted**2, 1)
        low = np.fmin(low, np.fmin.reduce(kept, axis=1, initial=np.nan))
        high = np.fmax(high, np.fmax.reduce(kept, axis=1, initial=np.nan))
        mean, deviations = self.centre + total / count, squares - total**2 / count
        yield mean * count, 2 * np.sqrt(count)
        yield mean, 2 / np.sqrt(count)
        for variance in (deviations / (count - 1), deviations / count):
            yield np.sqrt(variance), 2 / np.sqrt(count)
            yield variance, 4 * np.sqrt(variance / count)
        ordered, last = np.sort(others, axis=1), np.isfinite(others).sum(axis=1) - 1
        places = np.outer(last, [0.25, 0.5, 0.75])
        below, above = (
            np.take_along_axis(ordered, f(places).astype(int), 1) for f in (np.floor, np.ceil)
        )
        quartiles = (below + places % 1 * (above - below)).T
        error = np.sqrt(deviations / (count - 1) / count)
        for statistic in (count, low, high, high - low, error, *quartiles):
            yield statistic, 0 * count


def _of_groups(values: Matrix, groups: np.ndarray) -> Rows:
    """Rows near the end that hold the mean of their own category's other rows."""
    found = []
    for row in range(max(len(groups) - _BLOCK, 0), len(groups)):
        others = values[:, (groups == groups[row]) & (np.arange(len(groups)) != row)]
        if others.shape[1] > 3:
            half = _half_unit(own := values[:, row])
            agrees = abs(own - np.nanmean(others, axis=1)) <= half
            found += [row] * bool(_evidence(own, agrees, half, _sample(others)) > _NEEDED + 4)
    return found


def _sums_its_neighbours(values: Matrix, index: int) -> bool:
    """Whether a row is the sum of some run of the rows just above it, or just below."""
    row, reach = values[:, index], 20 * _ROWS
    tolerance = _half_unit(row)
    others = _sample(
        np.delete(values[:, max(index - reach, 0) : index + reach], min(index, reach), 1)
    )
    for side in (values[:, :index][:, ::-1], values[:, index + 1 :]):
        agree = abs(np.nancumsum(side[:, :reach], axis=1) - row[:, None]) <= tolerance[:, None]
        if agree.shape[1] > 2:
            best = agree[:, 2 + agree[:, 2:].sum(axis=0).argmax()]
            if _evidence(row, best, tolerance, others) > _NEEDED + 2 * np.log(values.shape[1]):
                return True
    return False
