"""Forward, backward and stepwise selection, by sweeping the correlation matrix."""

from typing import NamedTuple

from baskin77.arrays import Matrix
from baskin77.engine.rules.lanes import (
    Flags,
    LaneArray,
    Lanes,
    anywhere,
    empty,
    in_caller,
    lanewise,
    spread,
    where,
)
from baskin77.engine.rules.linear import TIE, diagonal, fill, rescaled, total

NONE = -1
REDUNDANT = 1e-10  # a predictor with less of its variance left than this cannot enter


class Walk(NamedTuple):
    """The F tests, as squared partial correlations, by the size of the smaller model."""

    enter_above: Matrix
    remove_below: Matrix
    entries: int  # the most in all; with 0, start from every predictor and only remove
    removals: int  # the most after each entry


@lanewise
def walk(cross: LaneArray, rule: Walk, kept: LaneArray, steps: LaneArray) -> None:
    """Choose `kept`. While `steps` has room it receives each predictor moved, or NONE."""
    p = len(kept)
    swept, work = rescaled(cross, diagonal(cross)), empty((2, p + 1))
    fill(kept, 0.0)
    if rule.entries == 0:
        for j in range(p):
            _sweep(swept, kept, spread(j), spread(1), work)
    walking, taken = spread(0) == 0, 0
    for _ in range(max(rule.entries, 1)):
        for move in range(0 if rule.entries else 1, rule.removals + 1):
            if move == 0:
                chosen = _to_enter(swept, kept, walking, rule.enter_above)
                walking = chosen > NONE
            else:
                chosen = _to_remove(swept, kept, walking, rule.remove_below)
            if not anywhere(chosen > NONE):
                break
            _sweep(swept, kept, chosen, spread(-1.0 if move else 1.0), work)
            if taken < len(steps):
                steps[taken] = chosen
                taken += 1
        if not anywhere(walking):
            return


@in_caller
def _to_enter(swept: LaneArray, kept: LaneArray, walking: Flags, above: Matrix) -> Lanes:
    p = len(kept)
    chosen, most = spread(NONE), spread(0)
    for j in range(p):
        gain = swept[p, j] * swept[p, j] / swept[j, j]
        better = (swept[j, j] > REDUNDANT) & (gain > most + TIE)  # negative once it is in
        chosen, most = where(better, j, chosen), where(better, gain, most)
    return where(walking & (most > _look_up(above, p, total(kept)) * swept[p, p]), chosen, NONE)


@in_caller
def _to_remove(swept: LaneArray, kept: LaneArray, walking: Flags, below: Matrix) -> Lanes:
    p = len(kept)
    chosen, least = spread(NONE), spread(2)
    for j in range(p - 1, -1, -1):  # in a tie the earlier predictor stays
        loss = 0 - swept[p, j] * swept[p, j] / swept[j, j]
        better = (kept[j] == 1) & (loss < least - TIE)
        chosen, least = where(better, j, chosen), where(better, loss, least)
    limit = _look_up(below, p, total(kept) - 1) * (swept[p, p] + least)
    return where(walking & ((least < limit) | (least < TIE)), chosen, NONE)


@lanewise
def _sweep(
    swept: LaneArray, kept: LaneArray, chosen: Lanes, direction: Lanes, work: LaneArray
) -> None:
    """Move each sample's chosen predictor in (+1) or out (-1), as one rank-one update."""
    p = len(kept)
    moves, column = work[0], work[1]
    for j in range(p):
        moves[j] = where(chosen == j, 1, 0)
    pivot = spread(0)
    for i in range(p + 1):
        entry = spread(0)
        for j in range(i):
            entry += moves[j] * swept[i, j]
        for j in range(i, p):
            entry += moves[j] * swept[j, i]
        column[i] = entry
        if i < p:
            pivot += moves[i] * entry
            column[i] -= direction * moves[i]
    inverse = where(chosen > NONE, 1 / pivot, 0)
    for i in range(p + 1):
        ratio = column[i] * inverse
        for j in range(i + 1):
            swept[i, j] -= ratio * column[j]
    for j in range(p):
        swept[j, j] -= 2 * direction * moves[j]
        kept[j] += direction * moves[j]


@in_caller
def _look_up(table: Matrix, length: int, index: Lanes) -> Lanes:
    value = spread(0)
    for i in range(length):
        value = where(index == i, table[i], value)
    return value
