"""A user's predictors as the rules need them: in terms, and with no trace of a level's spelling."""

import itertools
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from baskin77.arrays import Matrix
from baskin77.engine.rules.linear import REDUNDANT, TIE
from baskin77.inputs.observations import Predictor
from baskin77.selection.sample import Sample


class Term(NamedTuple):
    """A column of the user's data, which enters or leaves a model whole."""

    name: str
    predictors: list[int]  # a factor has one for each level but the first
    is_forced: bool


def terms_of(predictors: Sequence[Predictor], included: Sequence[int]) -> list[Term]:
    """Those that are forced come first."""
    members: dict[str, list[int]] = {}
    for j, predictor in enumerate(predictors):
        members.setdefault(predictor.column, []).append(j)
    terms = [Term(name, own, own[0] in included) for name, own in members.items()]
    return sorted(terms, key=lambda term: not term.is_forced)


class Coded(NamedTuple):
    """A sample in new variables, term by term. Each has unit variance, or is 0 and so idle."""

    n: int
    correlations: Matrix  # criterion last
    starts: np.ndarray  # each term's first variable, and then the number of variables
    to_predictors: Matrix  # times their weights, it gives the predictors' standardised ones

    def variables(self, terms: Sequence[int]) -> list[int]:
        """Those of these terms that are not idle."""
        spans = (range(self.starts[term], self.starts[term + 1]) for term in terms)
        return [j for j in itertools.chain.from_iterable(spans) if self.correlations[j, j] > 0]

    def least_squares(self, terms: Sequence[int]) -> tuple[Matrix, float, int]:
        """The weights, R^2 and degrees of freedom of a model."""
        kept = self.variables(terms)
        among, validities = self.correlations[np.ix_(kept, kept)], self.correlations[-1, kept]
        weights = np.zeros(self.starts[-1])
        if self.n < len(weights) + 2:  # so redundant variables are not idle
            weights[kept], _, rank, _ = np.linalg.lstsq(among, validities, REDUNDANT)
            df = int(rank)
        else:
            weights[kept], df = np.linalg.solve(among, validities), len(kept)
        return weights, min(float(weights[kept] @ validities), 1.0), df


def whole_factors(sample: Sample, terms: Sequence[Term]) -> Coded:
    """Each factor as uncorrelated variables, whose weights' length no coding changes."""
    coded = _coded(sample, terms, _uncorrelated)
    return coded if sample.is_wide else _without_redundancy(coded, terms)


def each_level(sample: Sample, terms: Sequence[Term]) -> Coded:
    """Each factor as a standardised indicator for every level, the first included."""
    return _coded(sample, terms, _levels)


def _coded(
    sample: Sample, terms: Sequence[Term], code: Callable[[Sample, list[int]], Matrix]
) -> Coded:
    blocks = [
        code(sample, term.predictors) if len(term.predictors) > 1 else np.ones((1, 1))
        for term in terms
    ]
    starts = np.cumsum([0, *(block.shape[1] for block in blocks)])
    to_predictors = np.zeros((sample.p, starts[-1]))
    for place, term in enumerate(terms):
        to_predictors[term.predictors, starts[place] : starts[place + 1]] = blocks[place]
    return Coded(sample.n, _changed(sample.correlations, to_predictors), starts, to_predictors)


def _changed(correlations: Matrix, combinations: Matrix) -> Matrix:
    with_criterion = np.pad(combinations, (0, 1))
    with_criterion[-1, -1] = 1
    return with_criterion.T @ correlations @ with_criterion


def _levels(sample: Sample, own: list[int]) -> Matrix:
    """Every level's standardised indicator, as a combination of the standardised predictors."""
    sds = sample.sds[own] / sample.sds[own].max()
    levels = np.column_stack([-sds, np.diag(sds)])  # the first level is 1 less all the others
    variances = np.diag(levels.T @ sample.correlations[np.ix_(own, own)] @ levels)
    levels *= _inverse_root(variances)
    # In order of validity, so that the data and not the spelling settle a tie between levels.
    return levels[:, np.argsort(sample.correlations[-1, own] @ levels)]


def _uncorrelated(sample: Sample, own: list[int]) -> Matrix:
    """By way of every level, so that one which a fold lacks is predicted as an average level."""
    levels = _levels(sample, own)
    variances, axes = np.linalg.eigh(levels.T @ sample.correlations[np.ix_(own, own)] @ levels)
    return (levels @ axes * _inverse_root(variances))[:, 1:]


def _inverse_root(variances: Matrix) -> Matrix:
    """Or 0, for a variable that is constant."""
    return np.where(variances > REDUNDANT, np.maximum(variances, REDUNDANT) ** -0.5, 0)


def _without_redundancy(coded: Coded, terms: Sequence[Term]) -> Coded:
    """Idle the part of each term that follows exactly from forced terms, or from narrower ones."""
    correlations, starts = coded.correlations[:-1, :-1], coded.starts
    if np.linalg.eigvalsh(correlations)[0] > REDUNDANT:
        return coded
    factor = np.zeros_like(correlations)  # Cholesky's, with a block of columns for each term
    turn = np.zeros_like(correlations)
    order = sorted(enumerate(terms), key=lambda t: (not t[1].is_forced, len(t[1].predictors)))
    for place, term in order:
        own = slice(starts[place], starts[place + 1])
        residual = correlations[:, own] - factor @ factor[own].T
        variances, axes = np.linalg.eigh(residual[own])
        is_new = variances > (TIE if len(term.predictors) == 1 else REDUNDANT)
        turn[own, own] = axes * is_new
        factor[:, own] = residual @ turn[own, own] / np.sqrt(np.maximum(variances, TIE))
    return coded._replace(
        correlations=_changed(coded.correlations, turn), to_predictors=coded.to_predictors @ turn
    )
