"""Planted robust regression by linear programs: PSZ Appendix C.

Both solvers recover x with high probability when A is Gaussian and few enough rows are corrupted.
Neither promises anything on a given instance; the exact loss of the refit says how it went. Each
program is solved in its dual form, which has a constraint for each column and none for the rows.
"""

import math
from functools import partial
from typing import Any

import cvxpy as cp
import numpy as np
from scipy.linalg import orth

from hardreg.external.worker import killably
from hardreg.problems import RobustRegression
from hardreg.solvers.arrays import Floats
from hardreg.solvers.budget import Budget, GaveUp
from hardreg.solvers.estimating.trimming import Trimming
from hardreg.solvers.result import Result

_GUARANTEE = "It has no guarantee, but usually finds a few corrupted rows of a random matrix."
# Only the sign of an outlier's residual matters, and HiGHS takes a vast cost for an infinite one.
_GREATEST_COST = 1e9
_CELLS_IN_A_SLICE = 300_000
_ROUNDS = 25
_ZERO_ROW = 1e-7  # no z in the span can be 1 on a row shorter than this


def least_deviations(instance: RobustRegression, budget: Budget) -> Result:
    """Minimise |Ax - b|_1, ignore the k largest residuals, and refit.

    This one program is not the paper's, but recovers more corrupted rows than its n programs do.
    Reweighted least squares approaches its answer first. That is kept only if it fits all but k
    rows, up to rounding, which no x can better.

    Parameters
    ----------
    instance : RobustRegression
        The instance to solve.
    budget : Budget
        A limit on the time or work.

    Returns
    -------
    Result
        The exact `x` and its `loss`, or None for both if nothing was found; whether it is known to
        be `optimal`; and the `guarantee` in words.

    Raises
    ------
    GaveUp
        If the budget runs out.

    Examples
    --------
    >>> from hardreg.solvers.budget import Budget
    >>> from hardreg.solvers.estimating.planted import least_deviations
    >>> from hardreg.problems import RobustRegression
    >>> instance = RobustRegression([[1], [1], [1], [1]], [2, 2, 2, 9], k=1)
    >>> least_deviations(instance, Budget()).x
    (2,)
    """
    trimming = Trimming(instance)
    A, b = trimming.A, trimming.b.clip(-_GREATEST_COST, _GREATEST_COST)
    x = _reweighted_fit(trimming, b, budget) if A.size else np.zeros(A.shape[1])
    if x is None:
        y = cp.Variable(len(b), bounds=[-1, 1])
        x = _multipliers(cp.Problem(cp.Maximize(b @ y), [A.T @ y == 0]), budget)
    return trimming.result(trimming.worst(A @ x - trimming.b), _GUARANTEE)


def n_programs(instance: RobustRegression, budget: Budget) -> Result:
    """For each row i, minimise |z|_1 over the z in the span of A and b that have z_i = 1.

    This is Theorem C.1, after Demanet and Hand 2014. The sparsest z is the corruption up to scale.
    Counting non-zeros takes a tolerance, so each z is instead judged by the fit that ignoring its
    k largest entries leaves. An exact fit ends the search.

    Parameters
    ----------
    instance : RobustRegression
        The instance to solve.
    budget : Budget
        A limit on the time or work.

    Returns
    -------
    Result
        The exact `x` and its `loss`, or None for both if nothing was found; whether it is known to
        be `optimal`; and the `guarantee` in words.

    Raises
    ------
    GaveUp
        If the budget runs out.

    Examples
    --------
    >>> from hardreg.solvers.budget import Budget
    >>> from hardreg.solvers.estimating.planted import n_programs
    >>> from hardreg.problems import RobustRegression
    >>> instance = RobustRegression([[1], [1], [1], [1]], [2, 2, 2, 9], k=1)
    >>> n_programs(instance, Budget()).x
    (2,)
    """
    trimming = Trimming(instance)
    ignored = np.zeros(0, np.int64)
    if not instance.k or not trimming.b.any():
        return trimming.result(ignored, _GUARANTEE)
    span = orth(np.column_stack([trimming.A, trimming.b / np.linalg.norm(trimming.b)]))
    y, norm, row = cp.Variable(len(span), bounds=[-1, 1]), cp.Variable(), cp.Parameter(len(span.T))
    program = cp.Problem(cp.Maximize(norm), [span.T @ y == norm * row])
    least = math.inf
    for i in np.flatnonzero(np.linalg.norm(span, axis=1) > _ZERO_ROW):
        budget.report(f"program {i + 1} of {len(span)}")
        row.value = span[i]
        suspects = trimming.worst(span @ _multipliers(program, budget))
        if (misfit := trimming.misfit(trimming.fit(suspects))) < least:
            least, ignored = misfit, suspects
        if not least:
            break
    return trimming.result(ignored, _GUARANTEE)


def _reweighted_fit(trimming: Trimming, b: Floats, budget: Budget) -> Floats | None:
    """An x that fits all but k rows, if a few rounds find one.

    Each round weighs a row by 1 / (r^2 + e^2), where r is its residual and e the median one. That
    shrinks e faster than the weights of |r| would. The normal equations are accurate enough, since
    each round solves only for the correction, and the result is tested.
    """
    A, x, weights = trimming.A, np.zeros(trimming.A.shape[1]), np.ones(len(b))
    residuals = b
    for _ in range(_ROUNDS):
        budget.spend(A.size / 10)
        weighted = A * weights[:, None]
        try:
            x = x + np.linalg.solve(weighted.T @ weighted, weighted.T @ (weights * residuals))
        except np.linalg.LinAlgError:
            break
        if not trimming.misfit(x):
            return x
        residuals = b - A @ x
        if not 0 < (typical := np.median(abs(residuals))) < math.inf:
            break
        weights = typical / np.hypot(residuals, typical)
    return None


def _multipliers(program: Any, budget: Budget) -> Floats:
    """The multipliers of a dual program's one constraint, which solve the primal."""
    budget.spend()
    cells = sum(constant.size for constant in program.constants())
    solved = partial(_solved, program, budget.seconds_left)
    try:
        return killably(solved, is_long=cells > _CELLS_IN_A_SLICE)
    finally:
        budget.spend()  # which says so, if HiGHS failed for want of time


def _solved(program: Any, seconds: float) -> Floats:
    data, chain, inverse = program.get_problem_data(cp.HIGHS)
    # Presolve finds nothing to remove from a dense program, and is slow to learn that.
    options = {"presolve": "off", "time_limit": seconds}
    try:
        program.unpack_results(
            chain.solve_via_data(program, data, solver_opts=options), chain, inverse
        )
    except cp.SolverError:
        raise GaveUp("HiGHS failed on a linear program") from None
    if program.status != cp.OPTIMAL:
        raise GaveUp(f"a linear program ended as {program.status}")
    return np.asarray(program.constraints[0].dual_value)
