from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.linear_model import Lasso

from hardreg.problems import BadInput, SparseRegression
from hardreg.solvers.budget import Budget
from hardreg.solvers.columns import Columns
from hardreg.solvers.estimating.lasso import _exact_optimum, lasso, thresholded_lasso
from tests.solvers.instances import planted_sparse, sparse_instances


@settings(max_examples=80)
@given(sparse_instances(), st.sampled_from([Fraction(1, 100), Fraction(1, 3), 2, 1000]))
def test_the_fit_meets_the_optimality_conditions(instance, penalty):
    fit = lasso(instance, penalty, Budget())
    A, x = np.array(instance.A.to_lists(), object), np.array(fit.x, object)
    slack = 0 if fit.confirmed else 1e-8
    for j, pull in enumerate(A.T @ (instance.b - A @ x) * Fraction(1, len(A))):
        allowed = 0 if j in instance.free else penalty
        assert abs(pull) <= allowed + slack
        assert abs(x[j]) <= slack or abs(pull - allowed * np.sign(x[j])) <= slack


@pytest.mark.parametrize(("n", "d"), [(40, 10), (30, 300)])
def test_it_agrees_with_scikit_learn_with_an_intercept(n, d):
    rng = np.random.default_rng(d)
    A, b = rng.normal(size=(n, d)), rng.normal(size=n) + 5
    peer = Lasso(alpha=0.05, tol=1e-12, max_iter=10**5).fit(A, b)
    instance = SparseRegression(np.column_stack([A, np.ones(n)]), b, 1, free=[d])
    fit = lasso(instance, 0.05, Budget())
    assert fit.confirmed
    assert np.allclose(np.array(fit.x, float), [*peer.coef_, peer.intercept_], atol=1e-7)


@pytest.mark.parametrize("signs", [(0, 0), (1, 1), (-1, 0), (0, 1)])
def test_wrong_signs_are_not_confirmed(signs):
    columns = Columns.of(SparseRegression([[1, 0], [0, 1]], [5, 1], 2))
    assert _exact_optimum(columns, [2, 2], (1, 0)) == [3, 0]
    assert _exact_optimum(columns, [2, 2], signs) is None


def test_thresholding_keeps_the_largest_entries_and_does_not_refit():
    x = thresholded_lasso(SparseRegression(np.eye(4), [9, -20, 1, 6], 2), Budget(), sigma=1).x
    shrinkage = 4 * 4 * np.sqrt(np.log(4) / 4)
    assert np.allclose(np.array(x, float), [0, shrinkage - 20, 0, 0])
    x = thresholded_lasso(SparseRegression(np.eye(4), [9, -20, 1, 6], 2), Budget(), sigma=0.25).x
    assert np.allclose(np.array(x, float), [9 - shrinkage / 4, shrinkage / 4 - 20, 0, 0])


def test_without_noise_it_is_basis_pursuit():
    instance, x = planted_sparse(30, 80, 5, 0)
    assert thresholded_lasso(instance, Budget()).x == x


def test_a_negative_noise_level_is_refused():
    with pytest.raises(BadInput, match="sigma"):
        thresholded_lasso(SparseRegression([[1]], [1], 1), Budget(), sigma=-1)
