from fractions import Fraction

import numpy as np
import pytest

import hardreg
from hardreg.kernel import Bound
from hardreg.problems import SparseRegression
from hardreg.problems.ridge import with_ridge
from hardreg.solvers.budget import Budget
from hardreg.solvers.ridge.search import solve
from tests import oracles
from tests.solvers.branching.awkward import FAULTS, awkward_instance
from tests.solvers.ridge.proofs import ridge_certificate


def wide(n, d, k, ridge):
    draw = np.random.default_rng(1)
    X = draw.normal(size=(n, d))
    y = 7 + X[:, :k].sum(axis=1) + draw.normal(size=n)
    return with_ridge(SparseRegression(np.c_[np.ones(n), X], y, k, free=[0]), ridge)


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize("is_packed", [False, True])
def test_the_optimum_and_its_proof_are_those_of_brute_force(fault, is_packed, request):
    if is_packed:
        request.getfixturevalue("all_is_packed")
    for seed, ridge in enumerate(["0.001", 7, 5000]):
        instance = with_ridge(awkward_instance("sparse", fault, seed), ridge)
        assert hardreg.check(ridge_certificate(instance)).loss_floor == oracles.least_loss(instance)


@pytest.mark.parametrize("ridge", [0, 7, "0.1", 0.1, "22/7"])
def test_a_ridge_adds_its_multiple_of_the_squares_and_spares_free_columns(ridge):
    plain, x = SparseRegression([[1, 2, 3], [1, 5, "0.5"]], [1, 2], 2, free=[0]), [9, 2, -3]
    assert with_ridge(plain, ridge).loss(x) == plain.loss(x) + 13 * Fraction(ridge)


def test_wide_data_is_proved_in_few_cases():
    solution = hardreg.solve(wide(120, 300, 4, 12), certificate=True)
    tree = solution.certificate.on_target.refutation
    assert (solution.method, solution.result.used) == ("ridge-bound", (1, 2, 3, 4))
    assert Bound.RIDGE in tree.steps
    assert tree.size < 100


def test_a_ridge_too_small_to_help_leaves_the_work_to_least_squares():
    solution = hardreg.solve(wide(100, 41, 0, "1e-6").replace(k=6), certificate=True)
    assert (solution.method, solution.proved) == ("branch-and-bound", True)


def test_a_search_that_is_cut_short_has_a_true_bound():
    instance = wide(20, 24, 0, "0.1").replace(k=4)
    least = solve(instance, Budget()).loss
    for work in (0, 300, 3_000, 15_000):
        found = solve(instance, Budget(work=work))
        assert found.stopped == "limit"
        assert not found.optimal
        assert found.lower_bound <= least <= found.loss
    assert found.lower_bound > 0
