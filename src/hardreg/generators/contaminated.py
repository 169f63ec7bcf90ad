"""Regression with outliers, after the experiments of Rousseeuw and Van Driessen (2006).

Every coefficient is 1, and so is the intercept. The predictors are independent normals of
deviation 10, and the noise has deviation 1. In a bad leverage point, the first predictor is then
replaced by a normal of mean 100 and deviation 10. A vertical outlier has such a draw added to b.
"""

from fractions import Fraction

import numpy as np

from hardreg.generators.family import Draft, Request, need
from hardreg.generators.gaussian import UNIT, normals
from hardreg.problems import Exact, Matrix, RobustRegression
from hardreg.problems.column import Column

_SPREAD, _FAR = 10, 100


def contaminated(
    request: Request,
    *,
    columns: int = 3,
    leverage: Exact = Fraction(1, 10),
    vertical: Exact = Fraction(1, 10),
    k: int | None = None,
) -> Draft:
    """`size` rows, of which the shares `leverage` and `vertical`, rounded down, are outliers.

    The first of the columns is the intercept. By default k is the number of outliers.
    """
    n, stream = request.size, request.stream
    moved, raised = int(leverage * n), int(vertical * n)
    k = moved + raised if k is None else k
    need(2 * max(k, moved + raised) <= n, "at least half the rows kept, and half of them clean")
    need(2 <= columns < n - k, "from 2 columns to fewer than the kept rows")
    need(not request.scramble, "no scramble, which would lose the true outliers")
    request.limit_optimum("robust", n, columns)
    A = np.array([[UNIT] * n, *(_SPREAD * normals(n, stream) for _ in range(columns - 1))])
    b = A.sum(axis=0) + normals(n, stream)
    outliers = stream.sample(n, moved + raised)
    far = _FAR * UNIT + _SPREAD * normals(len(outliers), stream)
    A[1, outliers[:moved]] = far[:moved]
    b[outliers[moved:]] += far[moved:]
    matrix = Matrix.from_columns((Column.of(column, UNIT) for column in A.tolist()), n)
    notes = {"true_x": ["1"] * columns, "true_items": sorted(outliers)}
    notes["leverage_points"] = sorted(outliers[:moved])
    instance = RobustRegression(matrix, Column.of(b.tolist(), UNIT), k)
    return Draft(instance, notes=notes, must_prove=False)
