import runpy
from pathlib import Path

import numpy as np
import pytest

import hardreg
from hardreg.testing import NotApplicable, SolverFault, TooFewCases, check_solver, replay
from tests.testing.objective_faults import (
    BOTH,
    CORRECT,
    FAULTS,
    RIDGE,
    best_penalised,
    best_ridge,
    loss_not_halved,
)
from tests.testing.solver_faults import best_subset, trimmed_squares

FEW = {"examples": 30}
EARLIER = ["answer", "budget", "claims"]  # than the check `optimum`, and they run every instance


@pytest.mark.parametrize(("solver", "objective"), CORRECT)
def test_brute_force_passes(solver, objective):
    """benchmarks/testing_kit.py repeats this and the next at full size, on twenty seeds."""
    assert check_solver(solver, "sparse", **objective, **FEW).ran >= 30


@pytest.mark.parametrize(("solver", "objective", "checks"), FAULTS)
def test_a_fault_is_caught_and_replayed(solver, objective, checks, tmp_path):
    with pytest.raises(SolverFault) as caught:
        check_solver(solver, "sparse", save_to=tmp_path / "a.json", **objective, **FEW)
    assert caught.value.check in checks
    with pytest.raises(SolverFault, match=caught.value.check):
        eval(caught.value.__notes__[0].partition(": ")[2])
    right = best_penalised if "penalty" in objective else best_ridge
    replay(right, tmp_path / "a.json", **objective)


@pytest.mark.parametrize("penalty", [1e-6, 1e6])
@pytest.mark.slow
def test_the_instances_follow_the_scale_of_the_penalty(penalty):
    with pytest.raises(SolverFault, match="optimum"):
        check_solver(loss_not_halved, "sparse", penalty=penalty, examples=10, skip=EARLIER)


def test_the_solver_gets_the_plain_data_and_no_hint_of_the_best_size():
    def solver(A, b, k, ridge, penalty, free):
        assert (ridge, penalty, k) == (0.5, 2, A.shape[1] - 1)
        assert np.all(A[:, 0] == 1)
        return best_penalised(A, b, penalty, ridge, free)

    check_solver(solver, "sparse", intercept=True, examples=10, **BOTH)


def test_a_heuristic_is_held_only_to_orthogonal_columns():
    def one_pass(A, b, penalty, ridge):
        x = A.T @ b / (np.sum(A**2, axis=0) + ridge)
        return x * (x * (A.T @ b) / 2 > penalty)

    check_solver(one_pass, "sparse", exact=False, **BOTH, **FEW)
    with pytest.raises(SolverFault, match="optimum"):
        check_solver(one_pass, "sparse", **BOTH, **FEW)
    with pytest.raises(SolverFault, match="recovery"):
        check_solver(lambda A, b, k: 0 * A[0], "sparse", exact=False, **RIDGE, **FEW)


@pytest.mark.parametrize(
    ("problem", "solver"), [("sparse", best_subset), ("robust", trimmed_squares)]
)
@pytest.mark.parametrize(
    ("domain", "holds"),
    [
        ({"min_rows": 12, "min_columns": 4}, lambda A, b, k: len(b) >= 12 and A.shape[1] >= 4),
        ({}, lambda A, b, k: len(b) > 10 + A.shape[1] and k == 1),  # no usual shape is so
    ],
)
def test_instances_are_drawn_to_fit(problem, solver, domain, holds):
    def fussy(A, b, k):
        assert holds(A, b, k)
        return solver(A, b, k)

    for exact in True, False:
        options = domain or {"where": holds}
        assert check_solver(fussy, problem, exact=exact, examples=10, **options).ran >= 10


def declining(unless, solver=best_subset):
    def run(A, b, k):
        if not unless(A):
            raise NotApplicable
        return solver(A, b, k)

    return run


def test_a_solver_may_decline_but_not_nearly_everything():
    ran, declined = check_solver(declining(lambda A: A.shape[1] > 1), "sparse", **FEW)
    assert ran > declined > 0
    with pytest.raises(SolverFault):
        check_solver(declining(lambda A: A.shape[1] > 1, lambda *_: None), "sparse", **FEW)
    with pytest.raises(TooFewCases, match="a pass needs 6"):
        check_solver(declining(lambda A: A.size == 1), "sparse", **FEW)


def test_the_large_stage_finds_what_needs_many_columns():
    def first_25(A, b, k):
        return np.r_[best_subset(A[:, :25], b, k), [0] * (A.shape[1] - 25)]

    check_solver(first_25, "sparse", examples=5, max_k=2)
    with pytest.raises(SolverFault, match="`large`") as caught:
        check_solver(first_25, "sparse", examples=5, max_k=2, large=True)
    assert hardreg.check(caught.value.certificate).evidence == "optimum"
    assert len(str(caught.value)) < 1000 < len(caught.value.code)


def test_ransac_passes_on_its_domain():
    solver = runpy.run_path(Path(__file__).parents[2] / "examples/adapters/with_ransac.py")["solve"]
    domain = {
        "full_rank": True,
        "noiseless": True,
        "well_scaled": True,  # LinearRegression cuts unscaled singular values off at 1e-6
        "where": lambda A, b, k: len(b) > 2 * A.shape[1],
    }
    assert check_solver(solver, "robust", exact=False, **domain, **FEW).declined == 0


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"min_rows": 31}, "at most 30"),
        ({"min_columns": 0}, "at least 1"),
        ({"where": True}, "must be a function"),
        ({"penalty": 1, "min_k": 1}, "has no budget"),
        ({"problem": "robust", "ridge": 1}, "does not apply to robust"),
    ],
)
def test_bad_arguments_are_refused(options, message):
    with pytest.raises(hardreg.BadInput, match=message):
        check_solver(best_subset, **{"problem": "sparse"} | options)
