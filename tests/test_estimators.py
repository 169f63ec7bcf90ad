import numpy as np
import pytest
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.estimator_checks import parametrize_with_checks

from hardreg.estimators import BestSubsetRegressor, TrimmedRegressor


@parametrize_with_checks([BestSubsetRegressor(), TrimmedRegressor()])
def test_scikit_learns_own_checks(estimator, check):
    check(estimator)


def test_they_recover_what_was_planted():
    X = np.random.default_rng(0).integers(-9, 9, (30, 5))
    y = 7 + X @ [0, 2, 0, -3, 0]
    sparse = BestSubsetRegressor(k=2).fit(X, y)
    robust = TrimmedRegressor(k=2).fit(X, y + 50 * (np.arange(30) < 2))
    for model in (sparse, robust):
        assert (model.intercept_, model.loss_, model.optimal_) == (7, 0, True)
        assert model.predict(X).tolist() == y.tolist()
    assert np.flatnonzero(sparse.support_).tolist() == [1, 3]
    assert np.flatnonzero(~robust.inlier_mask_).tolist() == [0, 1]
    assert BestSubsetRegressor(fit_intercept=False).fit(X, y).intercept_ == 0


def test_a_timeout_warns():
    table = np.random.default_rng(0).normal(size=(200, 7))
    with pytest.warns(ConvergenceWarning):
        model = TrimmedRegressor(k=90, timeout=1).fit(table[:, :-1], table[:, -1])
    assert not model.optimal_
    assert model.inlier_mask_.sum() == 110
