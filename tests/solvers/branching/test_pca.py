from itertools import combinations

import numpy as np
import pytest

from hardreg.problems.pca import SparsePCA
from hardreg.solvers.branching import solve
from hardreg.solvers.branching.pca import PCATree
from hardreg.solvers.budget import Budget


def symmetric(kind, d, seed):
    random = np.random.default_rng(seed)
    X = random.normal(size=(3 if kind == "low rank" else 2 * d, d))
    if kind == "factor":
        X += random.normal(size=(len(X), 1)) * random.normal(size=d)
    if kind == "scaled":
        X *= 10.0 ** random.integers(-9, 10, d)
    if kind == "duplicated":
        X[:, 1::3] = X[:, :1]
    A = {"indefinite": X[:d], "negative": -X.T @ X, "ties": np.sign(X[:d])}.get(kind, X.T @ X)
    return A + A.T


def enumerated(A, k):
    choices = np.array(list(combinations(range(len(A)), min(k, len(A)))))
    return np.linalg.eigvalsh(A[choices[:, :, None], choices[:, None, :]]).max()


@pytest.mark.parametrize("aided", [True, False])
@pytest.mark.parametrize(
    "kind",
    ["noise", "factor", "low rank", "scaled", "duplicated", "indefinite", "negative", "ties"],
)
def test_it_agrees_with_enumeration(kind, aided, monkeypatch):
    if not aided:
        monkeypatch.setattr(PCATree, "_truncated_power", lambda self: [])
    for seed, k in enumerate([1, 2, 3, 4, 6, 9, 13, 14, 20]):
        A = symmetric(kind, 14, seed)
        found = solve(SparsePCA(A, k), Budget())
        assert found.optimal
        assert len(found.used) <= k
        assert float(found.variance) == pytest.approx(enumerated(A, k), rel=1e-11)


@pytest.mark.parametrize(("diagonal", "elsewhere"), [(1, 0), (1, 0.25), (1, 1), (0, 0)])
def test_ties_among_all_choices_are_not_enumerated(diagonal, elsewhere):
    A = np.where(np.eye(60), diagonal, elsewhere)
    found = solve(SparsePCA(A, 20), Budget.of(20))
    assert found.optimal
    assert float(found.variance) == pytest.approx(diagonal + 19 * elsewhere)


def test_a_search_cut_short_gives_an_upper_bound():
    A = symmetric("noise", 14, 0)
    found = solve(SparsePCA(A, 5), Budget(work=-1))
    assert (found.optimal, found.stopped) == (False, "limit")
    assert found.variance <= enumerated(A, 5) * (1 + 1e-12) <= found.upper_bound < np.trace(A)
