"""The strategies give true answers, keep to their domain, reach the hard cases and shrink."""

from collections import Counter
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from hypothesis import find, given, settings
from hypothesis import strategies as st

import hardreg
from hardreg import BadInput
from hardreg.grading.calling import arrays
from hardreg.problems import RobustRegression, SparseRegression
from hardreg.reductions import RULES
from hardreg.solvers.budget import Budget
from hardreg.solvers.enumeration import solutions
from hardreg.testing import (
    easy_instances,
    instances_of,
    noisy_instances,
    robust_instances,
    sparse_instances,
)
from hardreg.testing.conditioning import is_nearly_dependent, is_well_conditioned
from hardreg.testing.domain import Domain
from hardreg.testing.easy import easy_recipes, is_easy
from hardreg.testing.running import sample
from hardreg.testing.sampling import recipes
from tests import oracles

PROBLEMS = ["sparse", "robust"]
DECIDED = {"sparse": sparse_instances, "robust": robust_instances}


@pytest.mark.parametrize("problem", PROBLEMS)
@pytest.mark.parametrize("answer", ["yes", "no", None])
@settings(max_examples=15)
@given(data=st.data())
def test_the_answer_is_true_and_certified(problem, answer, data):
    certificate = data.draw(DECIDED[problem](answer=answer))
    assert certificate.target.kind == problem
    assert hardreg.check(certificate).answer == oracles.true_answer(certificate.target)
    assert answer in (None, certificate.answer)


@pytest.mark.parametrize("problem", PROBLEMS)
@settings(max_examples=15)
@given(data=st.data())
def test_the_optimum_is_true_and_positive(problem, data):
    certificate = data.draw(noisy_instances(problem, intercept=True))
    assert hardreg.check(certificate).evidence == "optimum"
    assert certificate.loss == oracles.least_loss(certificate.target) > 0


@pytest.mark.parametrize("problem", PROBLEMS)
def test_a_rule_s_target_shrinks_in_its_source(problem):
    least = find(DECIDED[problem](answer="no"), lambda certificate: certificate.source is not None)
    assert not oracles.has_solution(least.source)
    assert len(least.source.sets) <= 2


def test_a_noisy_instance_shrinks():
    least = find(noisy_instances("sparse"), lambda certificate: certificate.target.k > 0)
    assert least.target.A.shape == (2, 2)


def instances(strategy, domain, examples):
    return [domain.instance(recipe) for recipe in sample(strategy(domain), examples, seed=0)]


def has_tie(instance):
    A, b, k = instance.A.to_lists(), instance.b, instance.k
    if k != 1 or instance.kind != "sparse":
        return False
    losses = sorted(oracles.projection_loss([column], b) for column in zip(*A, strict=True))
    return len(losses) > 1 and losses[0] == losses[1]


@pytest.mark.parametrize("problem", PROBLEMS)
def test_the_awkward_cases_are_drawn_often(problem):
    """The named cases that every run adds are not counted."""
    seen = Counter()
    for instance in instances(recipes, Domain(problem), 400):
        A, _ = arrays(instance)
        lengths = np.linalg.norm(A, axis=0)
        awkward = {
            "zero column": not lengths.all(),
            "repeated column": len(np.unique(A.T[lengths > 0], axis=0)) < np.sum(lengths > 0),
            "rank deficient": np.linalg.matrix_rank(A) < min(A.shape),
            "badly scaled": lengths.max() > 100 * lengths[lengths > 0].min(initial=np.inf),
            "nearly dependent": is_nearly_dependent(instance),
            "zero k": instance.k == 0,
            "k above the columns": instance.k > A.shape[1],
        } | ({"tie": has_tie(instance)} if problem == "sparse" else {})
        seen.update({name: int(holds) for name, holds in awkward.items()})
    assert min(seen.values()) >= 16, seen


@pytest.mark.parametrize("problem", PROBLEMS)
@pytest.mark.parametrize("least", [1e-6, 1e-4, 1e-2])
def test_singular_values_reach_down_to_the_domain_s_least_and_no_further(problem, least):
    smallest = []
    for instance in instances(recipes, Domain(problem, min_singular_value=least), 250):
        A, _ = arrays(instance)
        values = np.linalg.svd(A / np.maximum(np.linalg.norm(A, axis=0), 1e-99), compute_uv=False)
        smallest += [value for value in values if value > 1e-13]
    assert least < min(smallest) < 5 * least


def has_full_rank(instance, A):
    sparse = instance.kind == "sparse"
    kept = combinations(range(len(A)), len(A) - (0 if sparse else instance.k))
    return all(np.linalg.matrix_rank(A[list(rows)]) == A.shape[1] for rows in kept)


@pytest.mark.parametrize("strategy", [recipes, easy_recipes])
@pytest.mark.parametrize(
    "domain",
    [
        Domain("sparse", min_k=2, max_k=2, full_rank=True, noiseless=True),
        Domain("sparse", min_k=4, max_k="columns", unit_columns=True, intercept=True),
        Domain("sparse", max_k=0),
        Domain("robust", min_k=1, half_kept=True, full_rank=True, intercept=True),
        Domain("robust", min_k=4, unit_columns=True, noiseless=True, full_rank=True),
        Domain("robust", min_k=4, half_kept=True, intercept=True),
    ],
    ids=lambda domain: f"{domain.problem}-{domain.min_k}-{domain.max_k}",
)
def test_a_domain_is_kept(strategy, domain):
    drawn = instances(strategy, domain, 6)
    assert len(drawn) >= 2
    for instance in drawn:
        A, _ = arrays(instance)
        others = A[:, domain.intercept :]
        most = {None: np.inf, "columns": others.shape[1]}.get(domain.max_k, domain.max_k)
        assert domain.min_k <= instance.k <= most
        assert all(float(value) == value for value in (*instance.A.values(), *instance.b))
        assert not domain.full_rank or has_full_rank(instance, A)
        assert not domain.half_kept or 2 * instance.k <= len(A)
        assert not domain.noiseless or instance.is_solution(hardreg.certify(instance).solution)
        if domain.unit_columns:
            assert np.linalg.norm(others, axis=0) == pytest.approx(1, abs=1e-12)
        if domain.intercept:
            assert np.all(A[:, 0] == 1)
            assert instance.kind == "robust" or instance.free == (0,)
            assert not domain.unit_columns or others.sum(axis=0) == pytest.approx(0)


@pytest.mark.parametrize(
    ("A", "b", "fair"),
    [
        ([[1, 1], [0, 0]], [1, 1], True),  # dependent, exactly
        ([[1, 1], [0, Fraction(1, 2**12)]], [1, 1], False),
        ([[1, 0], [0, Fraction(1, 2**12)]], [1, 1], True),  # only badly scaled
        ([[1, 2], [0, 0]], [1, Fraction(1, 2**20)], False),  # a NO by very little
    ],
)
def test_what_counts_as_well_conditioned(A, b, fair):
    assert is_well_conditioned(SparseRegression(A, b, k=1)) == fair


@pytest.mark.parametrize(
    ("instance", "easy"),
    [
        (SparseRegression([[1, 1], [0, 3]], [2, 3], k=2), True),  # coherence 0.316
        (SparseRegression([[1, 1], [0, 2], [0, 2]], [2, 2, 2], k=2), False),  # exactly 1/3
        (SparseRegression([[1, 0], [0, 1]], [1, 1], k=1), False),  # no exact fit
        (SparseRegression([[1, 1, 0], [1, 0, 1]], [1, 0], k=1, free=[0]), False),  # opposite
        (RobustRegression([[1]] * 3, [0, 0, 9], k=1), True),
        (RobustRegression([[1]] * 2, [0, 9], k=1), False),
        (RobustRegression([[1]] * 5, [0, 0, 0, 9, -9], k=2), True),
        (RobustRegression([[1]] * 5, [0, 0, 0, 9, -1], k=2), False),
    ],
)
def test_what_counts_as_easy(instance, easy):
    assert is_easy(hardreg.certify(instance)) == easy


@settings(max_examples=15)
@given(easy_instances("robust"))
def test_on_an_easy_robust_instance_the_outliers_have_the_largest_residuals(certificate):
    instance = certificate.target
    A, b = arrays(instance)
    worst = np.argsort(-np.abs(A @ np.linalg.lstsq(A, b)[0] - b))[: instance.k]
    assert set(instance.used(certificate.solution)) <= set(worst)


@pytest.mark.parametrize("problem", dict.fromkeys(rule.source_problem for rule in RULES.values()))
def test_each_source_strategy_gives_both_answers(problem):
    drawn = sample(instances_of(problem), 100, seed=0)
    solvable = Counter(bool(list(solutions(problem.admit(source), Budget()))) for source in drawn)
    assert min(solvable[True], solvable[False]) >= 5, solvable


@pytest.mark.parametrize(
    "impossible",
    [
        lambda: sparse_instances(answer="maybe"),
        lambda: sparse_instances(answer="no", noiseless=True),
        lambda: noisy_instances("robust", noiseless=True),
    ],
)
def test_an_impossible_request_is_refused(impossible):
    with pytest.raises(BadInput):
        impossible()
