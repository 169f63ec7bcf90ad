import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from scipy.optimize import linprog

from hardreg.problems import RobustRegression
from hardreg.solvers.budget import Budget
from hardreg.solvers.estimating.planted import least_deviations, n_programs
from tests.oracles import least_loss
from tests.solvers.instances import planted_robust, robust_instances

both = pytest.mark.parametrize("solver", [least_deviations, n_programs])


@both
@pytest.mark.parametrize("seed", range(3))
def test_a_planted_fit_is_recovered_exactly(solver, seed):
    instance, x = planted_robust(60, 8, 12, seed)
    assert solver(instance, Budget()).x == x


@both
@settings(max_examples=30)
@given(instance=robust_instances())
def test_the_loss_is_that_of_x_and_never_beats_brute_force(solver, instance):
    result = solver(instance, Budget())
    assert least_loss(instance) <= result.loss == instance.loss(result.x)
    assert result.optimal == (result.answer == "yes") == (result.loss == 0)


@pytest.mark.parametrize("n", [30, 200])
def test_the_dual_program_picks_the_rows_that_the_primal_does(n):
    rng = np.random.default_rng(n)
    A, b, k = rng.normal(size=(n, 3)), rng.standard_cauchy(n), n // 5
    bounds = [(None, None)] * 3 + [(0, None)] * (2 * n)
    split = np.hstack([A, np.eye(n), -np.eye(n)])
    x = linprog([0] * 3 + [1] * (2 * n), A_eq=split, b_eq=b, bounds=bounds).x[:3]
    kept = np.argsort(np.abs(A @ x - b))[:-k]
    found = least_deviations(RobustRegression(A, b, k), Budget())
    assert np.allclose(np.array(found.x, float), np.linalg.lstsq(A[kept], b[kept])[0])


@pytest.mark.parametrize("k", [80, 260])
def test_a_tall_matrix_is_recovered_whether_or_not_reweighting_is_enough(k):
    instance, x = planted_robust(400, 10, k, 0)
    assert least_deviations(instance, Budget()).x == x


def test_vast_outliers_do_not_drown_small_ones():
    instance, x = planted_robust(60, 4, 6, 0)
    b = [instance.b[0] + 10**400, instance.b[1] - 10**15, *instance.b[2:]]
    assert least_deviations(instance.replace(b=b, k=8), Budget()).x == x


def test_a_wide_fit_to_doubles_is_rounded_and_says_so():
    rng = np.random.default_rng(0)
    A, x = rng.normal(size=(200, 40)) * 10.0 ** rng.integers(-3, 4, 40), rng.normal(size=40)
    result = least_deviations(RobustRegression(A, A @ x + (np.arange(200) < 20), 20), Budget())
    assert np.allclose(np.array(result.x, float), x)
    assert (result.used, result.answer) == (tuple(range(20)), "unknown")
    assert "rounded" in result.guarantee


def test_long_numbers_still_get_their_exact_fit():
    instance, x = planted_robust(40, 4, 5, 0)
    A = np.array(instance.A.to_lists(), object) * 3**400
    scaled = RobustRegression(A, [value * 3**400 for value in instance.b], 5)
    assert least_deviations(scaled, Budget()).x == x


def test_a_process_that_runs_out_of_time_inside_highs_exits_cleanly():
    code = """
from hardreg.deciding.methods import run_method
from hardreg.solvers.estimating import planted
from hardreg.solvers.budget import Budget
from tests.solvers.instances import planted_robust

instance, _ = planted_robust(900, 300, 450, 0)
print(run_method("least-deviations", instance, Budget.of(0.4)).answer)
"""
    root = Path(__file__).parents[3]
    assert subprocess.check_output([sys.executable, "-c", code], cwd=root, text=True) == "unknown\n"
