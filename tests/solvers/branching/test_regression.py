import _thread
from fractions import Fraction
from itertools import combinations, count

import numpy as np
import pytest

from hardreg.problems import RobustRegression, SparseRegression, TooLarge
from hardreg.solvers.branching import pivoting, solve, sparse, trimming
from hardreg.solvers.branching.concentration import Concentration
from hardreg.solvers.branching.heap import replace_least
from hardreg.solvers.branching.robust import RobustTree
from hardreg.solvers.branching.sparse import SparseTree
from hardreg.solvers.budget import Budget
from tests import oracles
from tests.clock import clock as clock
from tests.solvers.branching.awkward import FAULTS, awkward_instance


@pytest.fixture
def unaided(monkeypatch):
    """The heuristics nearly always find the optimum, which would hide a bound that loses it."""
    monkeypatch.setattr(SparseTree, "guess", lambda self, view: ())
    monkeypatch.setattr(RobustTree, "improve", lambda self, operations: None)


def noisy(problem, n, d, k, seed=0, correlation=0.0):
    random = np.random.default_rng(seed)
    X = random.normal(size=(n, d)) + correlation * random.normal(size=(n, 1))
    y = random.normal(size=n) + (seed % 2) * X[:, :3].sum(axis=1)
    if problem == "sparse":
        return SparseRegression(X, y, k)
    y[: seed % 3] += 8
    return RobustRegression(X, y, k)


def enumerated(instance):
    """The least loss, by the normal equations of every choice."""
    table = np.column_stack([instance.A.to_numpy(), np.array(instance.b, float)])
    choices = np.array(list(combinations(instance.items, instance.k)))
    gram = table.T @ table
    if instance.kind == "sparse":
        columns = np.column_stack([choices, np.full(len(choices), -1)])
        grams = gram[columns[:, :, None], columns[:, None, :]]
    else:
        grams = gram - table[choices].transpose(0, 2, 1) @ table[choices]
    return (np.linalg.cholesky(grams)[:, -1, -1] ** 2).min()


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize("problem", ["sparse", "robust"])
def test_awkward_data_agrees_with_exact_brute_force(problem, fault, request):
    instances = [awkward_instance(problem, fault, seed) for seed in range(8)]
    truth = [oracles.least_loss(instance) for instance in instances]
    assert [solve(instance, Budget()).loss for instance in instances] == truth
    request.getfixturevalue("unaided")
    results = [solve(instance, Budget()) for instance in instances]
    assert [result.loss for result in results] == truth
    assert all(result.optimal and len(result.used) <= result.instance.k for result in results)


@pytest.mark.parametrize("sliced", [False, True])
@pytest.mark.parametrize(
    "shape",
    [
        ("sparse", 30, 18, 5),
        ("sparse", 600, 18, 4),
        ("sparse", 10, 24, 4),
        ("sparse", 30, 16, 12),
        ("robust", 45, 2, 3),
        ("robust", 28, 1, 4),
        ("robust", 16, 3, 7),
    ],
)
def test_the_bounds_lose_nothing_that_enumeration_finds(shape, sliced, unaided, monkeypatch):
    if sliced:  # with no room on the stack, every branch is handed back and resumed
        monkeypatch.setattr(pivoting, "_CELLS_ON_THE_STACK", 0)
        monkeypatch.setattr(trimming, "_CELLS_ON_THE_STACK", 0)
    for seed in range(6):
        instance = noisy(*shape, seed, correlation=seed // 3)
        found = solve(instance, Budget(), threads=3)
        assert float(found.loss) == pytest.approx(enumerated(instance), rel=1e-9)


@pytest.mark.parametrize("shape", [("sparse", 30, 18, 5), ("robust", 45, 2, 3)])
def test_the_bound_holds_wherever_the_search_is_stopped(shape, unaided):
    instance = noisy(*shape)
    least, bounds = enumerated(instance), []
    for steps in count():
        budget = Budget()
        reports = count()

        def report(_, budget=budget, reports=reports, steps=steps):
            budget.work = -1 if next(reports) >= steps else 10**9

        budget.report = report
        found = solve(instance, budget, threads=1)
        if found.optimal:
            break
        assert found.stopped == "limit"
        assert found.lower_bound <= least * (1 + 1e-12) <= found.loss * (1 + 1e-11)
        bounds.append(found.lower_bound)
    assert max(bounds) > 0.7 * least


@pytest.mark.parametrize("shape", [("sparse", 120, 100, 25), ("robust", 200, 6, 90)])
def test_a_timeout_or_ctrl_c_returns_the_best_so_far(shape, clock):
    instance = noisy(*shape)
    timed_out = solve(instance, Budget(deadline=clock.after(40)), threads=1)
    assert 0 <= clock.late_looks <= 5
    interrupted = solve(instance, Budget(report=lambda _: _thread.interrupt_main()))
    assert (timed_out.stopped, interrupted.stopped) == ("limit", "interrupt")
    assert not timed_out.optimal
    assert not interrupted.optimal
    assert len(interrupted.used) == instance.k
    assert interrupted.lower_bound < interrupted.loss


def test_losses_that_floats_cannot_tell_apart_are_compared_exactly():
    for better in (0, 1):
        b = [1, 1, 0]
        b[better] += Fraction(1, 10**40)
        assert solve(SparseRegression([[1, 0], [0, 1], [0, 0]], b, 1), Budget()).used == (better,)
        assert solve(RobustRegression([[0], [0], [1]], b, 1), Budget()).used == (better,)


def test_numbers_past_the_range_of_floats():
    A = [[10**400, 1], [3 * 10**400, 0], [2 * 10**400, 5], [0, 1]]
    b = [10**500, 3 * 10**500, 10**499, 7]
    for instance in (SparseRegression(A, b, 1), RobustRegression(A, b, 1)):
        assert solve(instance, Budget()).loss == oracles.least_loss(instance)


def test_columns_of_low_rank_are_not_enumerated():
    random = np.random.default_rng(0)
    A = random.integers(-9, 9, (30, 4)) @ random.integers(-9, 9, (4, 80))
    b = random.integers(-9, 9, 30).tolist()
    found = solve(SparseRegression(A, b, 10), Budget.of(20))
    assert found.optimal
    assert found.loss == oracles.projection_loss(A.T.tolist(), b)


def test_too_many_columns_are_refused():
    with pytest.raises(TooLarge, match="2,001, and the limit is 2,000"):
        solve(SparseRegression([[1] * 2001], [1], 1), Budget())


def test_the_heap_keeps_the_largest():
    values = np.random.default_rng(0).random(200)
    for size in (1, 2, 7):
        heap = np.zeros(size)
        total = sum(replace_least(heap, size, value) for value in values if value > heap[0])
        assert sorted(heap) == sorted(values)[-size:]
        assert total == pytest.approx(heap.sum())


@pytest.mark.parametrize("seed", range(6))
def test_indicators_of_every_level_lose_nothing(seed, unaided):
    random = np.random.default_rng(seed)
    levels = [np.eye(size)[random.integers(size, size=40)] for size in (3, 3, 4, 4)]
    X = np.hstack([np.ones((40, 1)), *levels])
    y, k = X @ random.normal(size=15) + random.normal(size=40), 3 + seed
    designs = X[:, [[0, *choice] for choice in combinations(range(1, 15), k)]].transpose(1, 0, 2)
    residuals = y - (designs @ (np.linalg.pinv(designs, 1e-9) @ y)[:, :, None])[:, :, 0]
    found = solve(SparseRegression(X, y, k, free=[0]), Budget())
    assert float(found.loss) == pytest.approx((residuals**2).sum(axis=1).min(), rel=1e-9)


def test_indicators_of_every_level_do_not_stall_the_search():
    random = np.random.default_rng(0)
    X = np.hstack([np.ones((200, 1)), *np.eye(4)[random.integers(4, size=(10, 200))]])
    y = X @ random.normal(size=41) + random.normal(size=200)
    reports = []
    assert solve(SparseRegression(X, y, 8, free=[0]), Budget(report=reports.append)).optimal
    assert len(reports) < 100


@pytest.mark.parametrize("seed", range(8))
def test_outliers_that_mask_each_other_are_found(seed, monkeypatch):
    """Three far rows pull the fit to themselves, so each alone looks better than three decoys."""
    random = np.random.default_rng(seed)
    x, y = random.normal(size=30), random.normal(size=30) / 10
    x[:3], y[:3] = 8, 8
    x[3:6], y[3:6] = 0, 2
    monkeypatch.setattr(Concentration, "better", lambda self, budget: [3, 4, 5])
    instance = RobustRegression(x[:, None], y, 3)
    found = solve(instance, Budget())
    assert found.used == (0, 1, 2)
    assert float(found.loss) == pytest.approx(enumerated(instance), rel=1e-9)


def test_a_timeout_during_forward_selection_keeps_the_columns_so_far(monkeypatch):
    random, budget, steps = np.random.default_rng(0), Budget.of(600), count(1)
    A = random.integers(-9, 10, (40, 30))
    add = sparse._best_addition

    def add_until_time_is_up(gram, chosen):
        if next(steps) == 3:
            budget.deadline = 0
        return add(gram, chosen)

    monkeypatch.setattr(sparse, "_best_addition", add_until_time_is_up)
    found = solve(SparseRegression(A, random.integers(-9, 10, 40), 10), budget, threads=1)
    assert (found.stopped, len(found.used)) == ("limit", 3)
