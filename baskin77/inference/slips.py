"""The chance that each cell is a slip, from a model of how digits go wrong."""

from typing import NamedTuple

import numpy as np
from scipy.special import beta, expit, logit

from baskin77.arrays import Matrix
from baskin77.inference.implied import SHAPE, CellModel, Implied, linearised, restored
from baskin77.study.cells import UNITS
from baskin77.study.design import CELLS, DECIMALS

SLIP_RATE = 1 / 200
# How a slip changes a number: one digit, two neighbouring digits exchanged, or in any other way
ONE_DIGIT, EXCHANGE, OTHER = 0.8, 0.1, 0.1
PROBABLE, POSSIBLE = 0.99, 0.25
MOST_SLIPS = 30  # more than this is another program
TAIL_DF = 30  # a sound cell's z has the tails of Student's t
_PLACES = 10.0 ** np.arange(5)[:, None, None, None]
_DECIMALS = np.array([DECIMALS[metric] for _, metric in CELLS])


class Screened(NamedTuple):
    """The probable slips are set aside, and every cell is judged by the cells that are kept."""

    implied: Implied
    probability: Matrix  # flat
    amended: Matrix  # the tables, with each probable slip replaced by its implied value


def screen(model: CellModel, tables: Matrix) -> Screened:
    """Sets the likeliest culprit aside while a slip is probable; takes back any that then fits."""
    origins, chances = _origins(tables)
    aside = np.zeros(tables.size, bool)

    def judge() -> tuple[Implied, Matrix, Matrix]:
        implied = model.implied(tables, aside)
        df = min(TAIL_DF, model.held_out - 1)
        as_slip = _log_chance_as_slip(implied, origins, chances, df)
        as_sound = _log_chance(implied, tables, df)
        log_odds = logit(SLIP_RATE) + (as_slip - as_sound).ravel()
        # One slip throws its neighbours out too. The normal model says whose removal explains most.
        blame = log_odds + _log_student(implied.z, df) + (implied.z * model.stretch) ** 2 / 2
        return implied, expit(log_odds), blame

    implied, probability, blame = judge()
    while aside.sum() <= MOST_SLIPS and (probability[~aside] >= PROBABLE).any():
        aside[np.argmax(np.where(aside | (probability < PROBABLE), -np.inf, blame))] = True
        implied, probability, blame = judge()
    while (probability[aside] < PROBABLE).any():
        aside[np.argmin(np.where(aside, probability, np.inf))] = False
        implied, probability, blame = judge()
    readings, _ = restored(implied.value.reshape(SHAPE))
    return Screened(implied, probability, np.where(aside.reshape(SHAPE), readings, tables))


def _origins(tables: Matrix) -> tuple[Matrix, Matrix]:
    """The numbers of which each cell could be a slip, on the first axis; and that slip's chance."""
    number = np.round(abs(tables) / UNITS)
    written = (number >= _PLACES) | (_PLACES < 10.0**_DECIMALS)  # by place, then as the tables
    digits = number // _PLACES % 10
    length = written.sum(axis=0)
    changed = [number + ((digits + step) % 10 - digits) * _PLACES for step in range(1, 10)]
    exchanged = number + 9 * (digits[:-1] - digits[1:]) * _PLACES[:-1]
    of_change = written * ONE_DIGIT / (9 * length)
    of_exchange = written[1:] * (exchanged != number) * EXCHANGE / np.maximum(length - 1, 1)
    origins = np.concatenate([*changed, exchanged]) * np.copysign(UNITS, tables)
    return origins, np.concatenate([*[of_change] * 9, of_exchange])


def _log_chance_as_slip(implied: Implied, origins: Matrix, chances: Matrix, df: int) -> Matrix:
    by_digits = (chances * np.exp(_log_chance(implied, origins, df))).sum(axis=0)
    return np.log(by_digits + OTHER / 1000)  # any of a thousand numbers


def _log_chance(implied: Implied, numbers: Matrix, df: int) -> Matrix:
    """That a sound cell would have been printed as each of these numbers."""
    value, error = implied.value.reshape(SHAPE), implied.error.reshape(SHAPE)
    _, printed_error = restored(value, error)
    return _log_student((linearised(numbers) - value) / error, df) + np.log(UNITS / printed_error)


def _log_student(z: Matrix, df: int) -> Matrix:
    """The log density of Student's t, scaled to a variance of 1."""
    return -(df + 1) / 2 * np.log1p(z**2 / (df - 2)) - np.log(beta(df / 2, 0.5) * np.sqrt(df - 2))
