"""Each shim against something independent of the Fortran stand-ins."""

import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy import linalg, special, stats

from imsl_shims import ggnrm, ggnrm1, leqt1p, linv1p, rlforc, rlstep, vmulff
from imsl_shims.normal import quantile
from imsl_shims.stepwise import tail
from tests.helpers import least_squares

f4 = np.float32
seeds = st.integers(0, 2**32)


def pack(matrix):
    return np.asarray(matrix)[np.tril_indices(len(matrix))].astype(f4)


def positive_definite(rng, n):
    rows = rng.normal(size=(3 * n + 5, n))
    return (rows.T @ rows).astype(f4).astype(float)


def regress(products, n, enter=0.05, leave=0.5, forced=None):
    """The subset, slopes, RSS and error code. Stale values are planted in ih and b."""
    m = len(products) - 1
    a, ih, b = pack(products), np.array([0] + [7] * m), np.full(m + 1, 7, f4)
    if forced is None:
        iopt, ier = rlstep(a, m, n, f4(enter), f4(leave), ih, b, 0)
    else:
        iopt, ier = rlforc(a, m, n, f4(enter), f4(leave), np.array(forced), ih, b, 0)
    assert (ih[m], b[m]) == (7, 7)
    if ier != 131:
        assert iopt == -1 and set(ih[:m]) <= {1, -1}
    return np.flatnonzero(ih[:m] == 1).tolist(), b[:m], a[-1], ier


def centred_products(rows):
    return np.cov(np.asarray(rows).T) * (len(rows) - 1)


@given(seeds, st.integers(1, 11))
def test_leqt1p_solves_and_gives_the_determinant(seed, n):
    rng = np.random.default_rng(seed)
    matrix, sides = positive_definite(rng, n), rng.normal(size=(4, n + 2)).astype(f4)
    a, b = pack(matrix), sides.copy()
    d1, d2, ier = leqt1p(a, 3, n, b.ravel(), n + 2, 6)
    assert ier == 0
    assert b[:3, :n] == approx(linalg.solve(matrix, sides[:3, :n].T).T, abs=1e-5)
    assert (b[:, n:] == sides[:, n:]).all() and (b[3] == sides[3]).all()
    assert float(d1) * 2 ** float(d2) == approx(linalg.det(matrix), rel=1e-4)
    factor = linalg.cholesky(matrix, lower=True)
    np.fill_diagonal(factor, 1 / np.diag(factor))
    assert a == approx(pack(factor), abs=1e-4)


@given(seeds, st.integers(1, 11))
def test_linv1p_inverts(seed, n):
    matrix = positive_definite(np.random.default_rng(seed), n)
    inverse = np.zeros_like(pack(matrix))
    assert linv1p(pack(matrix), n, inverse, 6)[2] == 0
    assert inverse == approx(pack(linalg.inv(matrix)), abs=1e-5)


@pytest.mark.parametrize(("ulps", "ier"), [(-5, 129), (0, 129), (16, 129), (17, 0)])
def test_a_pivot_is_negligible_when_over_16n_it_adds_nothing(ulps, ier):
    # The second pivot is `ulps` units in the last place; over 32, 16 of them are half a unit.
    matrix = [[1, 1], [1, 1 + ulps * 2.0**-23]]
    b, inverse, rows = np.array([3, 4], f4), np.zeros(3, f4), np.zeros((1, 2), f4)
    assert leqt1p(pack(matrix), 1, 2, b, 2, 6)[2] == ier
    assert linv1p(pack(matrix), 2, inverse, 6)[2] == ier
    assert ggnrm(0.5, 1, 2, pack(matrix), 1, rows, np.zeros(2, f4))[1] == ier
    assert (b.tolist() == [3, 4] and not inverse.any() and not rows.any()) == (ier == 129)


def test_vmulff_sums_in_double_and_checks_its_dimensions():
    a = np.array([[1e8, 1, -1e8], [1, 2, 3]], f4)
    b = np.array([[1, 0, 2, 1], [1, 1, 3, 0], [1, 0, 2, 0]], f4)
    c = np.zeros((2, 4), f4)
    for ia, ib, ic in [(1, 3, 2), (2, 2, 2), (2, 3, 1)]:
        assert vmulff(a, b, 2, 3, 4, ia, ib, c, ic) == 129
    assert not c.any()
    assert vmulff(a, b, 2, 3, 4, 2, 3, c, 2) == vmulff(a, b, 2, 3, 4, 9, 9, c, 9) == 0
    assert (c == a.astype(float) @ b).all() and c[0, 0] == 1


def draw(seed, count):
    rows = np.zeros((count, 1), f4)
    seed, ier = ggnrm(seed, count, 1, np.ones(1, f4), count, rows, np.zeros(1, f4))
    return seed * 2**31, ier, rows.ravel()


def test_the_generator_gives_its_known_answers():
    states = [draw(123457 / 2**31, count)[0] for count in (1, 2, 3)]
    assert states == [2074941799, 559872160, 1645535613]
    normals = draw(123457 / 2**31, 5)[2]
    assert normals == approx([1.8279, -0.6412, 0.7266, 0.1747, 1.0145], abs=5e-5)
    assert draw(1 / 3, 0)[0] == 715827882
    assert draw(1 / 3, 3)[2] == approx([-0.4307, -0.5549, -0.2152], abs=5e-5)


@pytest.mark.parametrize(
    ("state", "ier"),
    [(-5, 130), (0.9, 130), (1, 0), (2**31 - 2, 0), (2**31 - 1, 130), (2**32, 130)],
)
def test_a_seed_must_give_a_state(state, ier):
    assert draw(state / 2**31, 1)[1] == ier


def test_the_quantile_is_scipys_over_the_generators_whole_range():
    tails = np.geomspace(2.0**-31, 0.49, 300).round(15) // 2.0**-31 * 2.0**-31
    for u in [*tails[1:], *(1 - tails[1:]), 2.0**-31]:
        assert quantile(u) == approx(special.ndtri(u), rel=4e-15, abs=0)


def test_ggnrm_and_ggnrm1_give_the_factor_times_one_stream():
    covariance = positive_definite(np.random.default_rng(1), 4) / 17
    sigma, rows, work = pack(covariance), np.zeros((2, 6, 4), f4), np.zeros(4, f4)
    seed, _ = ggnrm(0.25, 6, 4, sigma, 6, rows[0], work)
    ggnrm1(seed, 6, 4, sigma, 6, rows[1], work)
    states = [2**29 * pow(16807, i, 2**31 - 1) % (2**31 - 1) for i in range(1, 49)]
    normals = special.ndtri(np.array(states) / 2**31).reshape(12, 4)
    assert rows.reshape(12, 4) == approx(normals @ linalg.cholesky(covariance), abs=1e-5)


@given(st.floats(1e-6, 0.999), st.integers(1, 998))
def test_the_f_tail_is_scipys(share, df):
    assert tail(3 * share, 3.0, df) == approx(
        stats.f.sf(df * share / (1 - share), 1, df), abs=1e-12
    )


def test_the_f_tail_at_its_ends():
    assert [tail(part, 2.0, 5) for part in (-1.0, 0.0, np.nan, 2.0, 3.0)] == [1, 1, 1, 0, 0]
    assert tail(0.0, 0.0, 5) == 1


@pytest.mark.parametrize(
    ("levels", "forced", "subset"),
    [
        ((0.05, 0.5), None, [0, 3]),  # x4, then x1; x2 just misses, at p = .052
        ((0.10, 0.10), None, [0, 1]),  # x2 enters, and x4 leaves at p = .205
        ((0.10, 0.5), None, [0, 1, 3]),
        ((0.0, 0.0), None, []),
        ((0.95, 0.95), None, [0, 1, 2, 3]),
        ((0.5, 0.5), [1, 1, 1, 1], [0, 1, 2, 3]),
        ((0.05, 0.05), [0, 0, 1, 0], [0, 2, 3]),
    ],
)
def test_stepwise_on_halds_cement(cement, levels, forced, subset):
    chosen, slopes, rss, ier = regress(centred_products(cement), 13, *levels, forced)
    assert (chosen, ier) == (subset, 0)
    expected, _, expected_rss = least_squares(cement.to_numpy()[:, subset], cement["y"])
    assert slopes[subset] == approx(expected, abs=2e-3)
    assert not np.delete(slopes, subset).any()
    assert rss == approx(expected_rss, rel=1e-4)


def stepwise_by_refitting(x, y, enter, leave, forced):
    """The specification, by fitting every candidate afresh. Returns the subset and ier."""
    n, m = x.shape
    chosen, tests = set(np.flatnonzero(forced)), 0

    def p_value(larger, j):
        rss, without = (least_squares(x[:, sorted(s)], y)[2] for s in (larger, larger - {j}))
        df = n - 1 - len(larger)
        return special.fdtrc(1, df, (without / rss - 1) * df), j

    for entry in itertools.count(1):
        if len(chosen) >= min(m, n - 2):
            break
        p, j = min(p_value(chosen | {j}, j) for j in set(range(m)) - chosen)
        if (tests := tests + 1) > 2 * m or p > enter:
            break
        chosen.add(j)
        if entry >= 3:
            p, j = max(p_value(chosen, j) for j in chosen if not forced[j])
            if (tests := tests + 1) > 2 * m:
                break
            if p > leave:
                chosen.remove(j)
    return sorted(chosen), 130 if tests > 2 * m else 0


def test_stepwise_agrees_with_refitting():
    codes = set()
    for case in range(150):
        rng = np.random.default_rng(case)
        m, n = rng.integers(4, 8), rng.choice([7, 9, 12, 60])
        x = rng.normal(size=(n, m)) @ rng.normal(size=(m, m)) + 0.3 * rng.normal(size=(n, m))
        y = x @ (rng.normal(size=m) * (rng.random(m) < 0.7)) + rng.normal(size=n)
        level, forced = rng.choice([0.05, 0.2, 0.5]), (rng.random(m) < 0.1).astype(int)
        products = centred_products(np.column_stack([x, y]))
        chosen, _, _, ier = regress(products, n, level, level, forced)
        assert (chosen, ier) == stepwise_by_refitting(x, y, level, level, forced), case
        codes.add(ier)
    assert 0 in codes


def test_too_many_tests_end_the_run():
    """Two proxies for four true predictors enter early, and are pushed out again."""
    codes = []
    for case in range(300):
        rng = np.random.default_rng(case)
        x = rng.normal(size=(30, 6))
        y = x[:, :4].sum(axis=1) + 0.1 * rng.normal(size=30)
        x[:, 4:] = x[:, :4] @ rng.random((4, 2)) + 0.5 * x[:, 4:]
        chosen, _, _, ier = regress(centred_products(np.column_stack([x, y])), 30, 0.05, 0.05)
        assert (chosen, ier) == stepwise_by_refitting(x, y, 0.05, 0.05, np.zeros(6)), case
        codes.append(ier)
    assert set(codes) == {0, 130}


def test_entry_stops_with_one_degree_of_freedom_left():
    products = np.eye(7)
    products[-1, :-1] = products[:-1, -1] = 0.4
    for n in (4, 5, 6):
        assert len(regress(products, n, 0.95, 0.95)[0]) == n - 2


@pytest.mark.parametrize(("n", "forced"), [(5, None), (4, [1, 1, 1, 0])])
def test_an_exact_fit_does_not_enter_past_the_limit_of_n_minus_2(n, forced):
    products = np.eye(5)
    products[-1, :-1] = products[:-1, -1] = 0.5  # the fourth would leave no residual: p = 0
    chosen, _, rss, ier = regress(products, n, 0.95, 0.95, forced)
    assert (len(chosen), rss, ier) == (3, 0.25, 0)


def test_a_tie_goes_to_the_highest_index():
    assert regress([[1, 0.9, 0.6], [0.9, 1, 0.6], [0.6, 0.6, 1]], 20)[0] == [1]


def test_stepwise_error_codes():
    for enter, leave in [(-0.1, 0.5), (0.6, 0.5), (0.5, 0.96)]:
        assert regress(np.eye(3), 20, enter, leave)[3] == 131
    twins = [[1, 1, 0.8], [1, 1, 0.8], [0.8, 0.8, 1]]
    for forced, subset in [(None, [1]), ([1, 1], [0])]:
        chosen, slopes, _, ier = regress(twins, 20, forced=forced)
        assert (chosen, ier) == (subset, 132)
        assert slopes.sum() == approx(0.8)
        assert regress([[1, 2, 0.8], [2, 1, 0.8], [0.8, 0.8, 1]], 20, forced=forced)[3] == 132
