import numpy as np
import pytest
from hypothesis import given, settings

from hardreg.problems import SparseRegression
from hardreg.solvers.budget import Budget
from hardreg.solvers.exact_fits.projection import projection
from hardreg.solvers.exact_fits.tableau import swap, walk
from tests.oracles import has_solution
from tests.solvers.instances import planted_sparse, sparse_instances


@settings(max_examples=200)
@given(sparse_instances())
def test_it_finds_the_fits_that_brute_force_finds(instance):
    result = projection(instance, Budget())
    assert (result.answer == "yes") == has_solution(instance)
    assert result.x is None or instance.is_solution(result.x)


@pytest.mark.parametrize(("n", "d", "k"), [(12, 100, 5), (16, 200, 6), (300, 40, 9), (4, 900, 2)])
def test_it_recovers_a_planted_vector(n, d, k):
    for seed in range(3):
        instance, x = planted_sparse(n, d, k, seed)
        assert projection(instance, Budget()).x == x


def test_it_gives_up_when_one_more_column_is_needed():
    instance, _ = planted_sparse(12, 60, 5, 0)
    assert projection(instance.replace(k=4), Budget()).x is None


def test_rows_and_columns_of_wild_sizes_do_not_matter():
    instance, _ = planted_sparse(8, 30, 4, 1)
    rows, columns = (np.array([10 ** (9 * i) for i in range(size)], object) for size in (8, 30))
    A = np.array(instance.A.to_lists(), object) * rows[:, None] * columns
    assert projection(SparseRegression(A, rows * instance.b, 4), Budget()).loss == 0


def test_a_fit_spoilt_by_rounding_is_found_but_is_not_called_a_yes():
    A = np.random.default_rng(0).normal(size=(12, 80))
    result = projection(SparseRegression(A, A[:, [3, 9, 40, 77]] @ [1.1, -2, 0.3, 5], 4), Budget())
    assert (result.used, result.answer, result.optimal) == ((3, 9, 40, 77), "unknown", False)


def test_pivoting_agrees_with_solving_afresh():
    rng = np.random.default_rng(0)
    matrix, basis = rng.normal(size=(6, 21)), np.array([20, 0, 1, 2, 3, 4])
    tableau = np.linalg.solve(matrix[:, basis], matrix)
    for entering in rng.integers(0, 20, 50).tolist():
        swap(tableau, basis, entering, rng.random(), 1e-9)
        assert entering in basis
        assert basis[0] == 20
        assert np.allclose(tableau, np.linalg.solve(matrix[:, basis], matrix))


def test_one_step_finds_a_support_exactly_when_at_most_two_columns_lie_outside_the_chosen():
    rng, outcomes = np.random.default_rng(1), set()
    for _ in range(100):
        A, support = rng.normal(size=(8, 12)), set(rng.choice(12, 4, replace=False).tolist())
        matrix = np.column_stack([A, A[:, list(support)] @ rng.normal(size=4)])
        if support <= set(range(7)):
            continue
        # Draws of 0 keep rows 1 and 2 as the plane, so columns 2 to 6 are the chosen ones.
        basis, used = np.array([12, *range(7)]), np.zeros(13, bool)
        walk(np.linalg.solve(matrix[:, basis], matrix), basis, np.zeros((1, 4)), 4, 1e-9, used)
        lucky = len(support - set(range(2, 7))) <= 2
        assert set(np.flatnonzero(used).tolist()) == (support if lucky else set())
        outcomes.add(lucky)
    assert outcomes == {True, False}
