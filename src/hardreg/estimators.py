"""scikit-learn estimators for the two regressions. They need the extra `sklearn`."""

import warnings
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from hardreg.deciding.solution import Solution
from hardreg.deciding.solving import solve
from hardreg.problems import GaveUp
from hardreg.runtime.extras import require_importable

require_importable("sklearn")

from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.validation import check_is_fitted, validate_data


class _ExactRegressor(RegressorMixin, BaseEstimator):  # type: ignore[misc]
    fit_intercept: bool
    timeout: float | None
    threads: int | None

    def predict(self, X: Any) -> NDArray[np.float64]:
        check_is_fitted(self)
        return np.asarray(validate_data(self, X, reset=False) @ self.coef_ + self.intercept_)

    def _fit(self, X: Any, y: Any, **question: Any) -> Solution:
        X, y = validate_data(self, X, y, y_numeric=True)
        solution = solve(
            X,
            y,
            intercept=self.fit_intercept,
            timeout=self.timeout,
            threads=self.threads,
            **question,
        )
        if solution.result.stopped == "interrupt":
            raise KeyboardInterrupt  # or a grid search would go on to its next fit
        if (coef := solution.coef) is None:
            raise GaveUp("the time limit was reached before any fit was found")
        if not solution.optimal:
            warnings.warn(solution.result.guarantee, ConvergenceWarning, stacklevel=3)
        self.coef_, self.intercept_ = coef, solution.intercept
        self.loss_, self.lower_bound_ = solution.loss, solution.bound
        self.optimal_ = solution.optimal
        return solution


class BestSubsetRegressor(_ExactRegressor):
    """Least squares on the best k features.

    After `fit` it has `coef_`, `intercept_`, `support_` (a mask of the features), `loss_`,
    `optimal_` and `lower_bound_`. If `timeout` seconds pass first, it warns and keeps its best.
    """

    def __init__(
        self,
        k: int = 5,
        *,
        fit_intercept: bool = True,
        timeout: float | None = None,
        threads: int | None = None,
    ) -> None:
        self.k, self.fit_intercept, self.timeout, self.threads = k, fit_intercept, timeout, threads

    def fit(self, X: Any, y: Any) -> Self:
        self._fit(X, y, problem="sparse", k=self.k)
        self.support_ = self.coef_ != 0
        return self


class TrimmedRegressor(_ExactRegressor):
    """Least trimmed squares: least squares without the k worst samples.

    After `fit` it has `coef_`, `intercept_`, `inlier_mask_`, `loss_`, `optimal_` and
    `lower_bound_`. If `timeout` seconds pass first, it warns and keeps its best.
    """

    def __init__(
        self,
        k: int = 1,
        *,
        fit_intercept: bool = True,
        timeout: float | None = None,
        threads: int | None = None,
    ) -> None:
        self.k, self.fit_intercept, self.timeout, self.threads = k, fit_intercept, timeout, threads

    def fit(self, X: Any, y: Any) -> Self:
        solution = self._fit(X, y, problem="robust", k=self.k)
        self.inlier_mask_ = np.ones(solution.result.instance.A.height, bool)
        self.inlier_mask_[solution.ignored or []] = False
        return self
