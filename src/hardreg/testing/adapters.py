"""Calling a user's solver: a function `(A, b, k)`, or a scikit-learn estimator."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hardreg.problems import BadInput
from hardreg.problems.exact import excerpt

Array = NDArray[np.float64]
Solver = Callable[..., Any]
BudgetParameter = str | Callable[[Array, int], Mapping[str, Any]]

_BUDGET_NAMES = ("k", "n_nonzero_coefs")


class EstimatorSolver:
    """An estimator as a solver. If it fits an intercept, that is column 0 of A and entry 0 of x."""

    def __init__(self, estimator: Any, budget: Callable[[Array, int], Mapping[str, Any]]) -> None:
        self._estimator, self._budget = estimator, budget
        self.intercept = bool(estimator.get_params().get("fit_intercept"))

    def __call__(self, A: Array, b: Array, k: int) -> Array:
        from sklearn.base import clone

        if self.intercept and not np.all(A[:, 0] == 1):
            raise ValueError("the estimator fits an intercept, but column 0 is not all ones")
        X = A[:, 1:] if self.intercept else A
        model = clone(self._estimator).set_params(**self._budget(X, k))
        model.fit(X, b)
        return np.append(model.intercept_ if self.intercept else [], model.coef_)


def from_estimator(estimator: Any, budget: BudgetParameter | None = None) -> EstimatorSolver:
    """A solver that fits a clone of the estimator, and reads its `coef_` and `intercept_`.

    `budget` names the parameter that takes k, unless that is `k` or `n_nonzero_coefs`. It can
    also be a function `(X, k)` that returns the parameters to set.
    """
    if isinstance(estimator, type) or not hasattr(estimator, "get_params"):
        raise BadInput(f"expected an instance of an estimator, not {excerpt(estimator)}")
    if callable(budget):
        return EstimatorSolver(estimator, budget)
    wanted = _BUDGET_NAMES if budget is None else (budget,)
    names = [name for name in wanted if name in estimator.get_params()]
    if not names:
        raise BadInput(
            f"{type(estimator).__name__} has no parameter {' or '.join(wanted)}; "
            "say how it takes k, with from_estimator(estimator, budget=...)"
        )
    return EstimatorSolver(estimator, lambda _, k: {names[0]: k})


def as_solver(given: Any) -> Solver:
    if hasattr(given, "fit"):
        return from_estimator(given)
    if not callable(given):
        raise BadInput(f"a solver is a function (A, b, k) or an estimator, not {excerpt(given)}")
    solver: Solver = given
    return solver
