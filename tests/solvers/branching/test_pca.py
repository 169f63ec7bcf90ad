import re
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest

import hardreg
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


def covariance(units, seed, rows=9):
    """Exact, of correlated columns in these units."""
    random = np.random.default_rng(seed)
    X = random.integers(-9, 10, (rows, len(units))) + np.outer(
        random.integers(-9, 10, rows), random.integers(-2, 3, len(units))
    )
    X = X.astype(object) * [Fraction(10) ** int(unit) for unit in units]
    return (X.T @ X).tolist()


def reaches(A, support, level):
    """Whether level I - A has a pivot that is not positive, in fractions."""
    M = [[level * (i == j) - A[i][j] for j in support] for i in support]
    while M and M[0][0] > 0:
        first, *rest = M
        M = [
            [a - row[0] * b / first[0] for a, b in zip(row, first, strict=True)][1:] for row in rest
        ]
    return bool(M)


UNITS = {
    "one vast": [0, 0, 9, 0, 0, 0, 0],
    "two vast": [0, 9, 0, 0, 0, 9, 0],
    "one slight": [0, 0, 0, -12, 0, 0, 0],
    "three tiers": [-20, 0, 20, 0, -20, 20, -20],
    "all apart": [30, -10, 0, 50, -40, 10, 20],
}


@pytest.mark.parametrize("aided", [True, False])
@pytest.mark.parametrize("units", UNITS)
def test_no_choice_beats_an_optimum_whatever_the_units(units, aided, monkeypatch):
    if not aided:
        monkeypatch.setattr(PCATree, "_truncated_power", lambda self: [])
    for k in range(1, 8):
        A = covariance(UNITS[units], seed=k)
        found = solve(SparsePCA(A, k), Budget())
        assert (found.optimal, len(found.used)) == (True, k)
        slack = min(A[j][j] for j in range(7)) / 10**12
        others = set(combinations(range(7), k)) - {found.used}
        assert not any(reaches(A, support, found.variance + slack) for support in others)
        # The loadings may be doubles, which cost the square of their rounding.
        assert not reaches(A, found.used, found.variance + Fraction(found.variance, 10**24))
        assert not reaches(A, found.used, Fraction(found.upper_bound))


def test_a_column_correlated_with_a_vast_one_is_chosen():
    random = np.random.default_rng(0)
    gdp, noise1, noise2, own = random.normal(size=(4, 30))
    table = np.column_stack([(1e9 * gdp).round(), noise1, noise2, gdp + own / 10])
    found = hardreg.solve(table, problem="pca", k=2)
    assert (found.support_indices, found.optimal) == ([0, 3], True)


def test_what_is_too_slight_to_resolve_is_not_called_optimal():
    assert not solve(SparsePCA(covariance([0, 200, 0], seed=0), 2), Budget()).optimal
    tied = np.full((30, 30), 1e18) + 1e18 * np.eye(30)
    tied[0, :] = tied[:, 0] = 1
    assert not solve(SparsePCA(tied, 10), Budget()).optimal


def test_the_standing_has_the_best_variance_and_a_bound():
    A, said = symmetric("noise", 14, 0), []
    solve(SparsePCA(A, 5), Budget(report=said.append))
    best, bound = map(float, re.findall(r"about ([\d.]+)", said[-1]))
    assert best == pytest.approx(enumerated(A, 5))
    assert best < bound < np.trace(A)
