"""Instances for the solvers: the testing kit's, and those over an alphabet or of some size."""

from fractions import Fraction

import numpy as np
from hypothesis import strategies as st

from hardreg import testing
from hardreg.problems import RobustRegression, SparseRegression


@st.composite
def matrices(draw, rows, columns):
    n, d = draw(rows), draw(columns)
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    A = rng.integers(-3, 4, (n, d))
    if draw(st.booleans()) and min(n, d) > 1:
        rank = min(n, d) - 1
        A = rng.integers(-2, 3, (n, rank)) @ rng.integers(-1, 2, (rank, d))
    if draw(st.booleans()):
        A[:, -1] = A[:, 0] * draw(st.sampled_from([1, 1, -2, 0]))
    return A, rng


def sparse_instances():
    return testing.sparse_instances(min_k=1).map(lambda drawn: drawn.target)


def robust_instances():
    return testing.robust_instances(min_k=1, max_k=3).map(lambda drawn: drawn.target)


@st.composite
def sparse_over(draw, values):
    """About half have a planted fit with these values. The others have one only by luck."""
    A, rng = draw(matrices(st.integers(2, 6), st.integers(2, 7)))
    n, d = A.shape
    k, free = draw(st.integers(1, 5)), [d // 2] * draw(st.booleans())
    x = np.zeros(d, object)
    x[rng.permutation(d)[:k]] = [values[i] for i in rng.integers(len(values), size=min(k, d))]
    x[free] = Fraction(7, 3)
    b = A @ x + (0 if draw(st.booleans()) else rng.integers(-1, 2, n))
    return SparseRegression(A, b, k, free=free)


@st.composite
def robust_over(draw, errors):
    """A planted fit whose corruptions have these values."""
    A, rng = draw(matrices(st.integers(4, 7), st.integers(1, 3)))
    k = draw(st.integers(1, 3))
    b = A @ rng.integers(-3, 4, A.shape[1])
    b[rng.permutation(len(A))[:k]] += rng.choice(errors, k)
    return RobustRegression(A, b, k)


def planted_sparse(n, d, k, seed, *, values=(-3, -2, -1, 1, 2, 3)):
    rng = np.random.default_rng(seed)
    A, x = rng.integers(-99, 100, (n, d)), np.zeros(d, int)
    x[rng.choice(d, k, replace=False)] = rng.choice(values, k)
    return SparseRegression(A, A @ x, k), tuple(x.tolist())


def planted_robust(n, d, k, seed):
    rng = np.random.default_rng(seed)
    A, x = np.rint(100 * rng.normal(size=(n, d))).astype(int), rng.integers(-9, 10, d)
    b = A @ x
    b[rng.choice(n, k, replace=False)] += rng.integers(1, 5000, k) * rng.choice([-1, 1], k)
    return RobustRegression(A, b, k), tuple(x.tolist())
