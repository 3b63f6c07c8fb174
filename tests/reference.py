"""Each method by brute force on rows, sharing nothing with the engine.

A term is a tuple of the columns that enter and leave together. By default each column is one.
"""

import itertools

import numpy as np
from scipy import optimize, stats
from sklearn.linear_model import lars_path

from tests.helpers import least_squares


def rss(x, y, subset):
    return least_squares(x[:, sorted(subset)], y)[2]


def weights_of(x, y, subset):
    weights = np.zeros(x.shape[1])
    weights[sorted(subset)] = least_squares(x[:, sorted(subset)], y)[0]
    return weights


def each_term(x, terms):
    return [set(term) for term in terms or zip(range(x.shape[1]))]


def p_value(x, y, smaller, term, error_df=None):
    larger = rss(x, y, smaller | term)
    error_df = error_df or len(y) - len(smaller | term) - 1
    f = (rss(x, y, smaller) - larger) / len(term) / (larger / error_df)
    return stats.f.sf(f, len(term), error_df)


def remove_all(x, y, kept, level, terms=None):
    while inside := [term for term in each_term(x, terms) if term <= kept]:
        worst = max(inside, key=lambda term: p_value(x, y, kept - term, term))
        if p_value(x, y, kept - worst, worst) <= level:
            break
        kept = kept - worst
    return kept


def forward(x, y, level=0.05, *, removal=1.0, df=None, terms=None):
    kept = set()
    while outside := [term for term in each_term(x, terms) if not term <= kept]:
        best = min(outside, key=lambda term: (p_value(x, y, kept, term), rss(x, y, kept | term)))
        if p_value(x, y, kept, best, df) > level:
            break
        kept = remove_all(x, y, kept | best, removal, terms)
    return kept


def subsets(x, terms, size):
    return [set().union(*some) for some in itertools.combinations(each_term(x, terms), size)]


def cheapest(x, y, price, terms=None):
    every = (s for size in range(x.shape[1] + 1) for s in subsets(x, terms, size))
    return min(every, key=lambda s: rss(x, y, s) + price(s))


def standardising(x, terms):
    """The matrix that makes each term's centred columns orthonormal."""
    matrix = np.zeros((x.shape[1], x.shape[1]))
    for term in map(sorted, each_term(x, terms)):
        matrix[np.ix_(term, term)] = np.linalg.inv(np.linalg.qr(x[:, term])[1])
    return matrix


def penalised(z, t, columns, k):
    padded = np.vstack([z[:, columns], np.sqrt(k) * np.eye(columns.sum())])
    weights = np.zeros(len(columns))
    weights[columns] = np.linalg.lstsq(padded, np.r_[t, np.zeros(columns.sum())])[0]
    return weights


def ridge(x, y, options, terms=None):
    x, y = x - x.mean(axis=0), y - y.mean()
    everything = np.ones(x.shape[1], bool)

    def units(scale):
        if scale == "raw":
            return np.eye(x.shape[1]), 1
        return standardising(x, terms), np.linalg.norm(y)

    to_x, length = units(options.ridge_trace_scale)
    trace = np.array([penalised(x @ to_x, y / length, everything, k / 10) for k in range(11)])
    kept = ~everything
    for term in map(sorted, each_term(x, terms)):
        small = np.sqrt(np.mean(trace[:, term] ** 2, axis=1)) < options.ridge_threshold
        at = {"any": small.any(), "all": small.all(), "zero": small[0], "one": small[-1]}
        changes = options.ridge_sign_rule and (trace[:, term] @ trace[0, term] < 0).any()
        kept[term] = not (at[options.ridge_threshold_at] or changes)
    if not kept.any():
        return np.zeros(len(kept))
    to_x, length = units(options.ridge_refit_scale)
    z, t, fitted = x @ to_x, y / length, kept if options.ridge_refit else everything
    b, p = penalised(z, t, fitted, 0), fitted.sum()
    variance = ((t - z @ b) ** 2).sum() / (len(t) - p - 1)
    for _ in range(2 if options.ridge_k_weights == "ridge" else 1):
        b = penalised(z, t, fitted, p * variance / (b @ b))
    return to_x @ (b * kept) * length


def lasso(x, y, options=None, terms=None):
    """At the knot of scikit-learn's path that has the least Cp. Every level has an indicator."""
    n, p = x.shape
    firsts = [-np.isin(range(p), list(t)).astype(float) for t in each_term(x, terms) if len(t) > 1]
    to_x = np.column_stack([np.eye(p), *firsts])
    to_x /= (x @ to_x).std(axis=0)
    z, t = (x - x.mean(axis=0)) @ to_x, y - y.mean()
    path = lars_path(z, t * 1e6, method="lasso")[2].T / 1e6  # it stops at an absolute tolerance
    path[abs(path) < 1e-14] = 0
    variance = rss(x, y, range(p)) / (n - p - 1)
    return to_x @ min(path, key=lambda b: ((t - z @ b) ** 2).sum() / variance + 2 * (b != 0).sum())


def ridge_gcv(x, y, options=None, terms=None):
    x, t = x - x.mean(axis=0), y - y.mean()
    to_x = standardising(x, terms)
    u, d, vt = np.linalg.svd(x @ to_x, full_matrices=False)

    def weights(log_k):
        return to_x @ vt.T @ (d / (d**2 + 2**log_k) * (u.T @ t))

    def error(log_k):
        df = 1 + (d**2 / (d**2 + 2**log_k)).sum()
        return ((t - x @ weights(log_k)) ** 2).sum() / (len(y) - df) ** 2

    near = min(np.arange(-40, 20.1, 0.25), key=error)
    bounds = near - 0.25, near + 0.25
    return weights(optimize.minimize_scalar(error, bounds=bounds, options={"xatol": 1e-8}).x)


def refitted(choose):
    return lambda x, y, options, terms=None: weights_of(x, y, choose(x, y, options, terms))


def priced(price):
    """From the options, the full model's RSS, N and p."""

    def choose(x, y, options, terms):
        each = price(options, rss(x, y, range(x.shape[1])), *x.shape)
        return cheapest(x, y, lambda subset: each * len(subset), terms)

    return refitted(choose)


# Each gives raw weights from x, y, the options and the terms.
TWINS = {
    "forward": refitted(
        lambda x, y, o, terms: forward(
            x, y, o.entry, df=len(y) - 2 if o.forward_df == "n-2" else None, terms=terms
        )
    ),
    "backward": refitted(
        lambda x, y, o, terms: remove_all(x, y, set(range(x.shape[1])), max(o.entry, 0.1), terms)
    ),
    "stepwise": refitted(
        lambda x, y, o, terms: forward(x, y, o.entry, removal=max(o.entry, 0.1), terms=terms)
    ),
    "ridge": ridge,
    "bayes1": priced(lambda o, full, n, p: o.cost1 * np.sqrt(full) / p),
    "bayes2": priced(lambda o, full, n, p: o.cost2 * full / p),
    "cp": priced(lambda o, full, n, p: 2 * full / (n - p - 1)),
    "best": refitted(
        lambda x, y, o, terms: min(subsets(x, terms, o.size), key=lambda s: rss(x, y, s))
    ),
    "lasso": lasso,
    "ridge_gcv": ridge_gcv,
    "full": refitted(lambda x, y, o, terms: range(x.shape[1])),
    "ridge_ls": refitted(lambda x, y, o, terms: np.flatnonzero(ridge(x, y, o, terms))),
}
