from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.distance import cdist

from hardreg.problems import BadInput, TooLarge
from hardreg.problems.pca import SparsePCA
from hardreg.solvers.budget import Budget
from hardreg.solvers.pca.far_pairs import far_pair
from hardreg.solvers.pca.halves import diameter, farthest_pair, sphere_net
from tests.solvers.instances import matrices

covariances = matrices(st.integers(1, 6), st.integers(1, 7)).map(
    lambda drawn: drawn[0].T @ drawn[0]
)


def most_variance(A, k):
    supports = combinations(range(len(A)), min(k, len(A)))
    return max(np.linalg.eigvalsh(A[np.ix_(S, S)])[-1] for S in supports)


@settings(max_examples=80)
@given(covariances, st.integers(1, 5), st.sampled_from([0.03, 0.1, 0.5]))
def test_farthest_pair_is_feasible_and_within_epsilon(A, k, epsilon):
    found, most = farthest_pair(SparsePCA(A, k), Budget(), epsilon=epsilon), most_variance(A, k)
    x = np.array(found.x, float)
    assert np.count_nonzero(x) <= k
    assert x @ x == pytest.approx(1)
    assert (1 - epsilon) * most - 1e-9 <= x @ A @ x <= most + 1e-9
    assert found.upper_bound >= most - 1e-9


@settings(max_examples=80)
@given(covariances, st.integers(1, 5), st.integers(1, 2), st.sampled_from([1e-6, 0.3]))
def test_diameter_is_feasible_and_within_epsilon(A, k, L, epsilon):
    x = np.array(diameter(SparsePCA(A, k), Budget(), L=L, epsilon=epsilon).x)
    everything = np.array(list(product(range(-L, L + 1), repeat=len(A))))
    feasible = everything[np.count_nonzero(everything, axis=1) <= k]
    assert (feasible == x).all(axis=1).any()
    assert x @ A @ x >= (1 - epsilon) * ((feasible @ A) * feasible).sum(axis=1).max()


@pytest.mark.parametrize("solver", [farthest_pair, diameter])
@pytest.mark.parametrize("support", [(0, 1, 2), (9, 10, 11), (0, 5, 11), (2, 3, 7, 8)])
def test_a_spike_is_found_wherever_it_lies_even_in_passes(solver, support):
    spike = np.isin(np.arange(12), support) * (-1) ** np.arange(12)
    instance = SparsePCA(np.eye(12) + 9 * np.outer(spike, spike), len(support))
    assert solver(instance, Budget(), memory_mb=0.05).used == support


@pytest.mark.parametrize("dimension", [1, 2, 3, 4])
def test_a_net_covers_its_sphere(dimension):
    points = np.random.default_rng(0).normal(size=(500, dimension))
    points /= np.linalg.norm(points, axis=1, keepdims=True)
    assert (points @ sphere_net(dimension, 0.3).T).max(axis=1).min() >= np.sqrt(1 - 0.3**2)


@pytest.mark.parametrize("dimension", [1, 3, 12])
@pytest.mark.parametrize("slack", [1, 1.2])
def test_a_far_pair_agrees_with_all_pairs(dimension, slack):
    P, Q = np.random.default_rng(dimension).normal(size=(2, 1200, dimension))
    P, Q = (side / np.linalg.norm(side, axis=1, keepdims=True) ** 0.9 for side in (P, Q))
    squares = cdist(P, Q, "sqeuclidean")
    square, i, j = far_pair(P, Q, slack, 0, Budget())
    assert square == pytest.approx(squares[i, j])
    assert slack * square >= squares.max() - 1e-9
    assert far_pair(P, Q, slack, squares.max() + 1e-9, Budget()) is None


@pytest.mark.parametrize("solver", [farthest_pair, diameter])
def test_refusals(solver):
    with pytest.raises(BadInput, match="positive semidefinite"):
        solver(SparsePCA([[1, 2], [2, 1]], 1), Budget())
    with pytest.raises(BadInput, match="epsilon"):
        solver(SparsePCA([[1]], 1), Budget(), epsilon=1)
    with pytest.raises(TooLarge, match="MB"):
        solver(SparsePCA(np.eye(60), 50), Budget())
