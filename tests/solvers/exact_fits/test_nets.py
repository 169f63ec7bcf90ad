import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from scipy.spatial.distance import cdist

from hardreg.problems import BadInput, SparseRegression, TooLarge
from hardreg.solvers.budget import Budget
from hardreg.solvers.columns import Columns
from hardreg.solvers.exact_fits.net_bounds import safe_radius
from hardreg.solvers.exact_fits.nets import Search, ball_net, nets
from tests.oracles import has_solution, least_loss
from tests.solvers.instances import planted_sparse, sparse_over


@settings(max_examples=80)
@given(
    sparse_over((-2, -1, 1, 3)).filter(lambda instance: instance.k <= 4),
    st.sampled_from([0.2, 0.5]),
    st.sampled_from([1, 1.5]),
)
def test_the_safe_radius_gives_the_guarantee(instance, epsilon, c):
    assume(instance.k <= 2 or safe_radius(instance, Budget()) * c < 40 * epsilon)
    result = nets(instance, Budget(), epsilon=epsilon, radius="safe", c=c)
    if result.x is None:
        assert not has_solution(instance)
    else:
        assert len(result.used) <= instance.k
        assert least_loss(instance) <= result.loss == instance.loss(result.x)
        assert result.loss <= Fraction(epsilon) ** 2 * least_loss(instance, k=0)


@pytest.mark.parametrize("k", range(1, 6))
def test_the_defaults_recover_a_planted_vector(k):
    instance, x = planted_sparse(12, 12, k, k)
    assert nets(instance, Budget()).x == x


def test_a_far_right_side_gives_nothing_and_names_the_radius():
    result = nets(SparseRegression(np.eye(4), [1, 1, 1, 1], 2), Budget(), radius=3)
    assert (result.x, result.answer) == (None, "unknown")
    assert "length 3 |b|" in result.guarantee


def test_passes_lose_no_solution():
    for seed in range(4):
        instance, x = planted_sparse(12, 10, 4, seed)
        assert nets(instance, Budget(), memory_mb=0.4, radius=1).x == x


@pytest.mark.parametrize("seed", range(5))
def test_a_distance_is_kept_where_the_residual_alone_would_mislead(seed):
    rng = np.random.default_rng(seed)
    A = 100 * rng.integers(-9, 10, (6, 5))
    A[:, 0] = A[:, 4] + rng.integers(-30, 31, 6)
    # Every fit meets this threshold, so the first that is close enough is returned.
    instance = SparseRegression(A, A[:, 4] * 3 - A[:, 2], 2, 10**12)
    z = nets(instance, Budget(), epsilon=0.9, distance=0.5, radius=2).x
    assert math.dist(z, [0, 0, -1, 0, 3]) <= 0.5


@pytest.mark.parametrize("dimension", [1, 2, 3])
def test_a_net_covers_its_ball(dimension):
    points = np.random.default_rng(0).normal(size=(1000, dimension))
    points *= 1.3 / np.maximum(1.3, np.linalg.norm(points, axis=1, keepdims=True))
    assert cdist(points, ball_net(dimension, 1.3, 0.2)).min(axis=1).max() <= 0.2


def test_the_size_worked_out_beforehand_bounds_the_work_done():
    instance, _ = planted_sparse(8, 9, 4, 0)
    search = Search(*Columns.of(instance).unit(), 4, 0.2, 1, 10**8, Budget())
    list(search.improving_supports(1))
    assert search.size(1) / 2 < search.points == search.queries <= search.size(1)


def test_a_support_too_near_dependence_has_no_safe_radius():
    instance = SparseRegression([[1, 1], [0, Fraction(1, 10**30)]], [0, 1], 2)
    assert safe_radius(instance, Budget()) == math.inf
    with pytest.raises(TooLarge):
        nets(instance, Budget(), radius="safe")


def test_it_refuses_with_the_memory_that_it_would_need():
    with pytest.raises(TooLarge, match=r"would take [\d,.]+ MB"):
        nets(planted_sparse(10, 12, 6, 0)[0], Budget(), epsilon=0.01)


@pytest.mark.parametrize(
    "options", [{"epsilon": 0}, {"radius": "wide"}, {"radius": -1}, {"c": 0.5}, {"distance": 0}]
)
def test_bad_options_are_refused(options):
    with pytest.raises(BadInput, match=next(iter(options))):
        nets(SparseRegression([[1]], [0], 1), Budget(), **options)
