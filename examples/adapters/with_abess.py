"""abess, a heuristic for best subsets by splicing. It needs: pip install abess

A ridge is passed as rows under the data, which add just ridge |x|^2 to the loss.
"""

import abess
import numpy as np

from hardreg import NotApplicable

SOLVER_VERSION = f"abess {abess.__version__}"


def solve(A, b, k, problem, free, ridge=0, penalty=None):
    if problem != "sparse" or k == 0 or penalty is not None:
        raise NotApplicable("abess chooses k columns, and one or more")
    if ridge:
        rows = np.sqrt(ridge) * np.delete(np.eye(A.shape[1]), list(free), axis=0)
        A, b = np.vstack([A, rows]), np.append(b, np.zeros(len(rows)))
    size = min(k + len(free), A.shape[1])
    model = abess.LinearRegression(
        support_size=[size], always_select=list(free) or None, fit_intercept=False
    )
    return np.atleast_1d(model.fit(A, b).coef_)  # with one column it is a scalar
