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
        """The fitted model's prediction for each row of X."""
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
    """Least squares on the best k features, as a scikit-learn regressor.

    Parameters
    ----------
    k : int
        The most features to use, besides the intercept.
    fit_intercept : bool
        Whether to fit an intercept.
    timeout : float, optional
        After this many seconds, `fit` keeps its best so far and gives a `ConvergenceWarning`. If it
        has found nothing by then, it raises `hardreg.GaveUp`.
    threads : int, optional
        The number of threads for the search. By default it uses every core.

    Attributes
    ----------
    coef_ : ndarray
        The coefficient of each feature.
    intercept_ : float
        The intercept, which is 0 if none was fitted.
    loss_, lower_bound_ : float
        The fit's sum of squared residuals, and a lower bound on that of any choice.
    optimal_ : bool
        Whether the search finished.
    support_ : ndarray of bool
        Which features are used.

    Examples
    --------
    >>> from hardreg.estimators import BestSubsetRegressor
    >>> X = [[1, 5], [2, 3], [4, 9], [0, 1]]
    >>> BestSubsetRegressor(k=1).fit(X, [11, 7, 19, 3]).support_.tolist()
    [False, True]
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
        """Find the best k features of X for the response y, and return this estimator."""
        self._fit(X, y, problem="sparse", k=self.k)
        self.support_ = self.coef_ != 0
        return self


class TrimmedRegressor(_ExactRegressor):
    """Least trimmed squares, which ignores the k worst samples, as a scikit-learn regressor.

    Parameters
    ----------
    k : int
        The most samples to ignore.
    fit_intercept : bool
        Whether to fit an intercept.
    timeout : float, optional
        After this many seconds, `fit` keeps its best so far and gives a `ConvergenceWarning`. If it
        has found nothing by then, it raises `hardreg.GaveUp`.
    threads : int, optional
        The number of threads for the search. By default it uses every core.

    Attributes
    ----------
    coef_ : ndarray
        The coefficient of each feature.
    intercept_ : float
        The intercept, which is 0 if none was fitted.
    loss_, lower_bound_ : float
        The fit's sum of squared residuals, and a lower bound on that of any choice.
    optimal_ : bool
        Whether the search finished.
    inlier_mask_ : ndarray of bool
        Which samples are kept.

    Examples
    --------
    >>> from hardreg.estimators import TrimmedRegressor
    >>> TrimmedRegressor(k=1).fit([[0], [1], [2], [3]], [0, 2, 50, 6]).inlier_mask_.tolist()
    [True, True, False, True]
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
        """Find the best fit of X to y without k of the samples, and return this estimator."""
        solution = self._fit(X, y, problem="robust", k=self.k)
        self.inlier_mask_ = np.ones(solution.result.instance.A.height, bool)
        self.inlier_mask_[solution.ignored or []] = False
        return self
