import os
import subprocess
import sys

import numpy as np
import pytest
from sklearn.base import BaseEstimator
from sklearn.linear_model import LinearRegression, OrthogonalMatchingPursuit

import hardreg
from hardreg import BadInput
from hardreg.problems import SparseRegression
from hardreg.testing import (
    SolverFault,
    check_solver,
    from_estimator,
    replay,
    solver_cases,
    solver_checks,
)
from tests import oracles
from tests.testing import solver_faults
from tests.testing.solver_faults import CORRECT, FAULTS, best_subset, trimmed_squares
from tests.testing.subjects import OMP, OMP_DOMAIN


def fault_of(solver, problem="sparse", **options):
    with pytest.raises(SolverFault) as caught:
        check_solver(solver, problem, **options)
    return caught.value


def zeros(A, b, k):
    return np.zeros(A.shape[1])


@pytest.mark.parametrize(("problem", "solver"), CORRECT)
def test_a_correct_solver_passes(problem, solver):
    check_solver(solver, problem=problem)


@pytest.mark.parametrize("name", FAULTS)
@pytest.mark.slow
def test_a_fault_is_caught_and_shrunk(name):
    """benchmarks/testing_kit.py repeats this, and the tests around it, on twenty seeds."""
    solver, problem, check = FAULTS[name]
    fault = fault_of(solver, problem)
    assert fault.check == check
    if check != "medium":
        assert sum(fault.certificate.target.A.shape) <= 9
        assert fault.certificate.loss == oracles.least_loss(fault.certificate.target)
    with pytest.raises(SolverFault, match=check.replace("medium", "optimum")):
        replay(solver, fault.certificate)
    replay(best_subset if problem == "sparse" else trimmed_squares, fault.certificate)


def test_a_solver_that_squares_the_condition_number_must_promise_less():
    fault = fault_of(solver_faults.best_subset_by_gram, examples=20, well_scaled=True)
    assert "min_singular_value=1e-3" in fault.__notes__[0]
    check_solver(
        solver_faults.best_subset_by_gram, "sparse", min_singular_value=1e-3, well_scaled=True
    )


@pytest.mark.parametrize(("gap", "passes"), [(0.01, True), (1e-4, False), (1, False)])
def test_a_stated_gap_is_honoured_if_it_is_narrow(gap, passes):
    def solver(A, b, k):
        return solver_faults.loose_relative_tolerance(A, b, k), {"gap": gap}

    assert ("optimum" not in failing_checks(solver, examples=20, skip="medium")) == passes


@pytest.mark.parametrize("estimator", [OMP, OrthogonalMatchingPursuit()], ids=repr)
def test_omp_is_a_sound_heuristic_but_not_exact(estimator):
    check_solver(estimator, "sparse", exact=False, examples=40, **OMP_DOMAIN)
    fault = fault_of(estimator, examples=40, **OMP_DOMAIN)
    assert fault.check == "optimum"
    assert max(fault.certificate.target.A.shape) <= 4


def test_a_solver_outside_its_domain_is_told_to_state_it():
    fault = fault_of(OMP, exact=False)
    assert (fault.check, fault.certificate.target.A.shape) == ("answer", (1, 1))
    assert isinstance(fault.__cause__, ValueError)
    assert "state its domain" in fault.__notes__[0]


@pytest.mark.parametrize("problem", ["sparse", "robust"])
@pytest.mark.parametrize("solver", [zeros, lambda A, b, k: None], ids=["zeros", "nothing"])
def test_a_heuristic_must_recover_something(solver, problem):
    fault = fault_of(solver, problem, exact=False)
    assert fault.check == "recovery"
    with pytest.raises(SolverFault, match="recovery"):
        replay(solver, fault.certificate, exact=False)


def failing_checks(solver, problem="sparse", **options):
    failing = set()
    for check in solver_checks(solver, problem, **options):
        try:
            check()
        except SolverFault as fault:
            failing.add(fault.check)
    return failing


def first_columns(A, b, k):
    return solver_faults.fit(A, b, range(min(k, A.shape[1])))


def never_negative(A, b, k):
    return np.maximum(best_subset(A, b, k), 0)


@pytest.mark.parametrize(
    ("solver", "failing"),
    [
        (solver_faults.states_half_the_loss, {"claims"}),
        (solver_faults.overwrites_b_with_the_residual, {"inputs", "medium"}),
        (solver_faults.hidden_ridge, {"coefficients"}),
        (solver_faults.big_m_too_small, {"optimum", "scaling"}),
        (first_columns, {"optimum", "permutation", "medium"}),
    ],
)
def test_each_check_fails_for_its_own_reason(solver, failing):
    assert failing_checks(solver) == failing


def test_a_preference_for_one_sign_is_caught():
    fault = fault_of(never_negative, exact=False, skip=["recovery", "coefficients"])
    assert fault.check == "signs"
    assert "solves the same instance with other signs" in fault.reason


@pytest.mark.parametrize("check", solver_checks(best_subset, "sparse", intercept=True))
def test_the_pytest_form_names_each_check(check, request):
    assert request.node.name.endswith(f"[{check.__name__}]")
    check()


@pytest.mark.parametrize("case", solver_cases("robust", examples=3))
def test_the_plain_cases(case):
    x = trimmed_squares(case.A, case.b, case.k)
    loss = solver_faults.trimmed_loss(case.A, case.b, case.k, x)
    assert loss == pytest.approx(case.least_loss, abs=1e-12 * (case.b @ case.b))
    case.check(trimmed_squares)


def test_the_cases_follow_the_domain():
    everywhere = {case.__name__: case for case in solver_cases("sparse")}
    narrowed = {case.__name__ for case in solver_cases("sparse", well_scaled=True, **OMP_DOMAIN)}
    assert everywhere.keys() - narrowed >= {"zero-k", "k-above-columns", "zero-column", "tiny-b"}
    assert narrowed >= {"tie", "greedy-trap", "drawn-1", "easy-1"}
    with pytest.raises(SolverFault, match="optimal"):
        everywhere["greedy-trap"].check(solver_faults.calls_greedy_optimal)


@pytest.mark.filterwarnings("ignore:Orthogonal matching pursuit")
def test_the_printed_code_is_the_instance_bit_for_bit():
    fault = fault_of(OMP, **OMP_DOMAIN)
    names = {}
    exec(fault.code, names)
    A, b = names["A"], names["b"]
    assert SparseRegression(A, b, names["k"]) == fault.certificate.target
    assert solver_faults.loss(A, b, names["right"]) == pytest.approx(fault.certificate.loss)
    assert np.array_equal(names["returned"], from_estimator(OMP)(A, b, names["k"]))
    assert all(line in str(fault) for line in fault.code.splitlines())


def test_a_failure_is_saved_and_replayed(tmp_path):
    path, solver = tmp_path / "failure.json", solver_faults.last_support_skipped
    assert "replay" in fault_of(solver, save_to=path).__notes__[0]
    assert hardreg.check(path).evidence == "optimum"
    with pytest.raises(SolverFault):
        replay(solver, path)
    replay(best_subset, path)
    saved = path.read_bytes()
    assert "not saved" in fault_of(zeros, save_to=path).__notes__[0]
    assert path.read_bytes() == saved


def test_replay_on_a_no_demands_only_the_budget_and_honesty():
    certificate = hardreg.certify(SparseRegression([[1, 0], [0, 1]], [1, 2], k=1))
    replay(zeros, certificate)
    with pytest.raises(SolverFault, match="claims"):
        replay(lambda A, b, k: {"status": "yes"}, certificate)


def test_replay_refuses_what_doubles_cannot_hold():
    with pytest.raises(BadInput, match="doubles cannot hold"):
        replay(best_subset, hardreg.certify(SparseRegression([["0.1"]], [1], k=1)))


def test_an_estimator_may_take_its_budget_in_any_form():
    class Keeper(BaseEstimator):
        def __init__(self, keep=1):
            self.keep = keep

        def fit(self, X, y):
            self.coef_ = trimmed_squares(X, y, len(y) - self.keep)

    check_solver(from_estimator(Keeper(), lambda X, k: {"keep": len(X) - k}), "robust")
    assert fault_of(from_estimator(Keeper(), "keep"), "robust").check == "optimum"


@pytest.mark.parametrize(
    ("solver", "options", "message"),
    [
        (zeros, {"problem": "pca"}, "there are sparse, robust"),
        (zeros, {"unit": True}, "no option 'unit'"),
        (zeros, {"full_rank": "no"}, "True or False"),
        (zeros, {"min_k": 3, "max_k": 2}, "at least 3"),
        (zeros, {"min_k": 9}, "at most 4"),
        (zeros, {"half_kept": True}, "for robust"),
        (zeros, {"min_singular_value": 0}, "from 1e-6 to 0.1"),
        (zeros, {"problem": "robust", "max_k": "columns"}, "for sparse"),
        (zeros, {"skip": ["recovery"]}, "no check 'recovery'"),
        (zeros, {"examples": 0}, "at least 1"),
        ("omp", {}, "a solver is a function"),
        (OrthogonalMatchingPursuit, {}, "an instance of an estimator"),
        (LinearRegression(), {}, "say how it takes k"),
        (OMP, {"intercept": True}, "must agree"),
    ],
)
def test_bad_arguments_are_refused(solver, options, message):
    with pytest.raises(BadInput, match=message):
        check_solver(solver, **{"problem": "sparse"} | options)


def run_python(code, folder, **environment):
    done = subprocess.run(
        [sys.executable, "-c", code],
        cwd=folder,
        env=os.environ | environment,
        capture_output=True,
        text=True,
        check=False,
    )
    return done.stdout + done.stderr


@pytest.mark.slow
def test_a_seed_means_the_same_instances_in_any_process(tmp_path):
    """Hypothesis reads the constants of the user's modules, so one process has some."""
    (tmp_path / "constants.py").write_text(f"NUMBERS = {list(range(-300, 300, 7))}")
    code = (
        "from hardreg.testing import solver_cases\n"
        "print([c.certificate.target for c in solver_cases('sparse', examples=60, seed=3)])"
    )
    here, other = (
        f"{[c.certificate.target for c in solver_cases('sparse', examples=60, seed=seed)]}\n"
        for seed in (3, 4)
    )
    assert run_python(f"import constants\n{code}", tmp_path, PYTHONHASHSEED="5") == here != other
    assert not (tmp_path / ".hypothesis" / "examples").exists()


def test_a_missing_extra_says_how_to_install_it(tmp_path):
    code = "import sys; sys.modules['hypothesis'] = None; import hardreg.testing"
    assert 'pip install ".[testing]"' in run_python(code, tmp_path)
