from fractions import Fraction

import numpy as np
import pytest

from hardreg.generators.design import Design, is_normalised, l0_estimate, restricted_eigenvalue
from hardreg.generators.design.eigenvalue import _eigenvalues_lie
from hardreg.problems import X3C, BadInput, Matrix
from hardreg.solvers.budget import Budget
from hardreg.solvers.estimating.lasso import thresholded_lasso
from tests.oracles import least_loss

EASY = X3C("123456", ["123", "456"])
# Its one cover is 123 and 456, but the first ten triples at weight 1/5 are a fractional cover.
HARD = X3C("123456", ["123", "124", "135", "146", "156", "236", "245", "256", "345", "346", "456"])
TINY = X3C("abc", ["abc"])


def test_the_matrix_is_built_as_stated():
    design = Design(3, "1/10", t=4, d=20, copies=2)
    X, M = design.X.to_numpy(), design.M.to_numpy()
    B = np.pad(np.kron(np.eye(4), M), ((0, 0), (0, 4)))
    assert (design.n, design.d, design.k) == (96, 20, 8)
    assert (X[:48] == np.vstack([B, B])).all()
    assert X[48:].std() == pytest.approx(0.1, rel=0.1)
    assert is_normalised(design.X)
    assert not is_normalised(Matrix.of(9 * X))


@pytest.mark.parametrize("xi", ["1e-4", "1e-7"])
def test_the_restricted_eigenvalue_is_pinned_down_and_of_order_xi_squared(xi):
    design = Design(6, xi)
    lower, upper, _ = restricted_eigenvalue(design.X, design.k)
    least = np.linalg.svd(design.X.to_numpy(), compute_uv=False)[-1] ** 2 / design.n
    assert (design.n, design.d, design.k) == (264, 80, 22)
    assert lower <= least <= upper * (1 + 1e-6) <= 1.001 * lower
    assert 0.1 < lower / Fraction(xi) ** 2 < 0.5


def test_a_wide_matrix_gets_an_upper_bound_from_a_vector_in_the_cone():
    X = np.random.default_rng(0).integers(-9, 10, (6, 11))
    lower, upper, theta = restricted_eigenvalue(Matrix.of(X), 1)
    theta = np.array(theta, object)
    assert lower == 0 < upper == sum((X @ theta) ** 2) / (6 * sum(theta**2))
    assert sum(abs(theta)) <= 4 * max(abs(theta))


def test_the_exact_test_is_sharp():
    X = Matrix.of([["1/3", "1/3"], ["1/2", "-1/2"]])  # X'X / 2 has eigenvalues 1/9 and 1/4
    hair = Fraction(1, 10**40)
    assert _eigenvalues_lie(X, above=True, bound=Fraction(1, 9) - hair)
    assert not _eigenvalues_lie(X, above=True, bound=Fraction(1, 9))
    assert not _eigenvalues_lie(X, above=True, bound=Fraction(1))
    assert _eigenvalues_lie(X, above=False, bound=Fraction(1, 4) + hair)
    assert not _eigenvalues_lie(X, above=False, bound=Fraction(1, 4) - hair)
    assert restricted_eigenvalue(Design(6, 0).X, 22).lower == 0


def test_the_l0_estimate_is_called_optimal_only_when_brute_force_agrees():
    design, outcomes = Design(3, "1/10", d=6, copies=2), set()
    for seed in range(30):
        sample = design.sample([TINY], rho=1 + seed // 2, seed=seed)
        result = l0_estimate(design, sample.instance, sample.rho)
        best = result.loss == least_loss(sample.instance)
        outcomes.add((result.optimal, best))
    assert outcomes == {(True, True), (False, True), (False, False)}


def test_each_block_decodes_to_a_cover_of_its_own_source():
    design = Design(6, "1e-3", t=4, copies=1)
    other = X3C("123456", ["124", "135", "246", "123"])
    sample = design.sample([EASY, HARD, other, EASY], rho=100)
    assert sample.covers(sample.theta) == [(0, 1), (0, 10), (1, 2), (0, 1)]
    spoilt = [*sample.theta[:80], *sample.theta[:80], *sample.theta[160:]]
    assert sample.covers(spoilt) == [(0, 1), None, (1, 2), (0, 1)]
    assert sample.prediction_error(spoilt) >= Fraction(100**2 * 4, 96 * design.k)


def test_the_l0_estimate_takes_several_blocks():
    design = Design(3, "1e-2", t=4)
    sample = design.sample([TINY] * 4, rho=50)
    result = l0_estimate(design, sample.instance, 50)
    assert result.optimal
    assert sample.covers(result.x) == [(0,)] * 4


def test_only_the_lasso_on_the_hard_collection_suffers_as_xi_falls():
    errors = []
    for xi in Fraction(1, 10**5), Fraction(1, 10**7):
        design = Design(6, xi)
        easy, hard = (design.sample([source], rho=1 / (16 * xi)) for source in (EASY, HARD))
        l0 = l0_estimate(design, hard.instance, hard.rho)
        assert l0.optimal
        assert hard.covers(l0.x) == [(0, 10)]
        lassos = [
            s.prediction_error(thresholded_lasso(s.instance, Budget(), sigma=1).x)
            for s in (easy, hard)
        ]
        errors.append([hard.prediction_error(l0.x), *lassos])
    l0_growth, easy_growth, hard_growth = np.divide(errors[1], errors[0])
    assert max(l0_growth, easy_growth) < 1.1
    assert hard_growth > 1000


def test_refusals():
    for arguments in {"m": 4}, {"xi": 1}, {"t": 2}, {"d": 79}, {"m": 300}:
        with pytest.raises(BadInput):
            Design(**{"m": 6, "xi": "1e-3", **arguments})
    with pytest.raises(BadInput, match="no exact cover"):
        Design(6, "1e-3").sample([X3C("123456", ["123", "345"])], rho=1)
    with pytest.raises(BadInput, match="6 elements"):
        Design(6, "1e-3").sample([TINY], rho=1)
