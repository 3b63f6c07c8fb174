"""The study's rules by brute force on rows, sharing nothing with the engine."""

import itertools

import numpy as np
from scipy import optimize, stats
from sklearn.linear_model import lars_path

from tests.helpers import least_squares


def rss(x, y, subset):
    return least_squares(x[:, sorted(subset)], y)[2]


def p_value(x, y, smaller, added, df=None):
    larger, df = rss(x, y, {*smaller, added}), df or len(y) - len(smaller) - 2
    return stats.f.sf((rss(x, y, smaller) - larger) / (larger / df), 1, df)


def remove_all(x, y, kept, level):
    while kept:
        worst = max(kept, key=lambda j: p_value(x, y, kept - {j}, j))
        if p_value(x, y, kept - {worst}, worst) <= level:
            break
        kept = kept - {worst}
    return kept


def forward(x, y, level=0.05, removal=1.0, df=None):
    kept = set()
    while outside := set(range(x.shape[1])) - kept:
        best = min(outside, key=lambda j: rss(x, y, kept | {j}))
        if p_value(x, y, kept, best, df) > level:
            break
        kept = remove_all(x, y, kept | {best}, removal)
    return kept


def cheapest(x, y, price):
    p = x.shape[1]
    subsets = (s for size in range(p + 1) for s in itertools.combinations(range(p), size))
    return set(min(subsets, key=lambda s: rss(x, y, s) + price(s)))


def ridge(
    x,
    y,
    threshold=0.05,
    at="any",
    by_ridge_weights=False,
    refit=True,
    sign_rule=True,
    trace_scale="standardised",
    refit_scale="standardised",
):
    """Raw weights."""
    x, y = x - x.mean(axis=0), y - y.mean()
    units = {"raw": (1, 1), "standardised": (np.linalg.norm(x, axis=0), np.linalg.norm(y))}
    z, t = x / units[trace_scale][0], y / units[trace_scale][1]

    def solve(columns, k):
        padded = np.vstack([z[:, columns], np.sqrt(k) * np.eye(columns.sum())])
        weights = np.zeros(len(columns))
        weights[columns] = np.linalg.lstsq(padded, np.r_[t, np.zeros(columns.sum())])[0]
        return weights

    everything = np.ones(x.shape[1], bool)
    trace = np.array([solve(everything, k) for k in np.linspace(0, 1, 11)])
    small = abs(trace) < threshold
    small = {"any": small.any(0), "all": small.all(0), "zero": small[0], "one": small[-1]}[at]
    kept = ~small & ((trace * trace[0] >= 0).all(0) | (not sign_rule))
    if not kept.any():
        return np.zeros(len(kept))
    sx, sy = units[refit_scale]
    z, t = x / sx, y / sy
    fitted = kept if refit else everything
    b, p = solve(fitted, 0), fitted.sum()
    variance = ((t - z @ b) ** 2).sum() / (len(t) - p - 1)
    for _ in range(1 + by_ridge_weights):
        b = solve(fitted, p * variance / (b @ b))
    return b * kept * sy / sx


def weights_of(x, y, subset):
    weights = np.zeros(x.shape[1])
    weights[sorted(subset)] = least_squares(x[:, sorted(subset)], y)[0]
    return weights


def lasso(x, y):
    """Raw weights, at the knot of scikit-learn's path that has the least Cp."""
    (n, p), sds = x.shape, x.std(axis=0)
    z, t = (x - x.mean(axis=0)) / sds, y - y.mean()
    path = lars_path(z, t * 1e6, method="lasso")[2].T / 1e6  # it stops at an absolute tolerance
    path[abs(path) < 1e-14] = 0
    variance = rss(x, y, range(p)) / (n - p - 1)
    return min(path, key=lambda b: ((t - z @ b) ** 2).sum() / variance + 2 * (b != 0).sum()) / sds


def ridge_gcv(x, y):
    lengths = np.linalg.norm(x - x.mean(axis=0), axis=0)
    z, t = (x - x.mean(axis=0)) / lengths, y - y.mean()
    u, d, vt = np.linalg.svd(z, full_matrices=False)

    def weights(log_k):
        return vt.T @ (d / (d**2 + 2**log_k) * (u.T @ t))

    def error(log_k):
        df = 1 + (d**2 / (d**2 + 2**log_k)).sum()
        return ((t - z @ weights(log_k)) ** 2).sum() / (len(y) - df) ** 2

    near = min(np.arange(-40, 20.1, 0.25), key=error)
    found = optimize.minimize_scalar(
        error, bounds=(near - 0.25, near + 0.25), options={"xatol": 1e-8}
    )
    return weights(found.x) / lengths
