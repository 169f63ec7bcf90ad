"""Exact bounds on the restricted eigenvalue of a matrix.

gamma is the least |X theta|^2 / (n |theta|^2) over the theta whose k largest entries hold a quarter
of their 1-norm. Some authors call its square root the restricted eigenvalue.
"""

from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from hardreg.algebra.dense import submatrix
from hardreg.kernel.semidefinite import holds_rounded
from hardreg.problems import BadInput, Exact, Matrix, Vector, limits
from hardreg.problems.exact import exact, whole_number
from hardreg.solvers.doubles import scaled_whole

_MOST_COLUMNS = 400
_BITS = 120  # in a Cholesky factor


class Bounds(NamedTuple):
    """Exact bounds on a restricted eigenvalue, from `restricted_eigenvalue`.

    Attributes
    ----------
    lower, upper : int or Fraction
        The two bounds.
    theta : tuple
        A vector with at most 4k non-zeros that attains the upper bound.

    Examples
    --------
    >>> from hardreg.generators.design import restricted_eigenvalue
    >>> bounds = restricted_eigenvalue([[2, 0], [0, 4]], k=1)
    >>> bounds.lower <= 2 <= bounds.upper
    True
    """

    lower: Exact
    upper: Exact
    theta: Vector


def restricted_eigenvalue(X: Matrix, k: int) -> Bounds:
    """Bound the restricted eigenvalue of a design matrix, in exact arithmetic.

    Floats propose both bounds, and exact arithmetic confirms them. The lower bound holds for the
    least eigenvalue of X'X / n, so it is 0 when n < d. With d <= 4k every vector counts, and the
    bounds are within 0.1% unless X is too ill-conditioned for doubles.

    Parameters
    ----------
    X : Matrix or array_like
        The design, of n rows and d columns.
    k : int
        The sparsity.

    Returns
    -------
    Bounds
        The two bounds.

    Raises
    ------
    BadInput
        If X has more than 400 columns.

    Examples
    --------
    >>> from hardreg.generators.design import restricted_eigenvalue
    >>> round(float(restricted_eigenvalue([[2, 0], [0, 4]], k=1).upper), 3)
    2.0
    """
    k, X = whole_number("k", k, least=1), Matrix.of(X)
    _require_size(X)
    dense, unit = scaled_whole(X)
    upper, theta = _worst_vector(X, 4 * k)  # every vector with 4k non-zeros counts
    least = np.linalg.svd(dense, compute_uv=False)[-1] if X.height >= X.width else 0.0
    for share in (0.9995, 0.5, 0.01):
        # Few digits keep the exact test quick.
        lower = (unit * Fraction(f"{share**0.5 * least / X.height**0.5:.5e}")) ** 2
        if lower and _eigenvalues_lie(X, above=True, bound=lower):
            return Bounds(exact(lower), exact(upper), theta)
    return Bounds(0, exact(upper), theta)


def eigenvalues_exceed(X: Matrix, bound: Fraction) -> bool:
    """Whether all eigenvalues of X'X / n are above the bound. Floats only make that quick."""
    _require_size(X)
    return _worst_vector(X, X.width)[0] > bound and _eigenvalues_lie(X, above=True, bound=bound)


def is_normalised(X: Matrix) -> bool:
    """Test exactly whether |X theta|^2 / n < |theta|^2 for every non-zero theta.

    Zhang, Wainwright and Jordan ask this of sparse vectors only.

    Parameters
    ----------
    X : Matrix or array_like
        The design, of n rows.

    Returns
    -------
    bool
        Whether it holds.

    Examples
    --------
    >>> from hardreg.generators.design import is_normalised
    >>> is_normalised([[1, 0], [0, 1]]), is_normalised([[2, 0], [0, 1]])
    (True, False)
    """
    X = Matrix.of(X)
    _require_size(X)
    return _eigenvalues_lie(X, above=False, bound=Fraction(1))


def require_width(columns: int) -> None:
    limits.limit("columns for exact bounds on eigenvalues", columns, _MOST_COLUMNS)


def _worst_vector(X: Matrix, entries: int) -> tuple[Fraction, Vector]:
    """A low |X theta|^2 / (n |theta|^2), and its theta, on the columns that matter most to it."""
    dense, _ = scaled_whole(X)
    support = np.argsort(-np.abs(np.linalg.svd(dense)[2][-1]))[:entries]
    values = dict(zip(support.tolist(), np.linalg.svd(dense[:, support])[2][-1], strict=True))
    theta = tuple(exact(values.get(j, 0)) for j in range(X.width))
    image, denominator = X.integer_product(theta)
    length = sum(value * value for value in theta)
    return Fraction(sum(v * v for v in image), denominator**2 * X.height * length), theta


def _require_size(X: Matrix) -> None:
    if not X.height or not X.width:
        raise BadInput("an empty matrix has no eigenvalues")
    require_width(X.width)
    limits.limit("cells in the singular vectors", X.height**2, limits.DENSE_CELLS)


def _eigenvalues_lie(X: Matrix, *, above: bool, bound: Fraction) -> bool:
    """Whether all eigenvalues of X'X / n lie strictly on one side of the bound."""
    numerators = submatrix(X, range(X.height), range(X.width))
    # Scaling row and column j by the denominator of column j keeps the signs of the eigenvalues.
    shifted = numerators.transpose() * numerators * bound.denominator
    for j, denominator in enumerate(X.denominators):
        shifted[j, j] -= X.height * bound.numerator * denominator**2
    shifted = shifted if above else -shifted
    triangle = [[*map(int, row[:end])] for end, row in enumerate(shifted.tolist(), 1)]
    if holds_rounded(triangle, (), 0, _BITS):  # its factor is regular, so that shows definiteness
        return True
    # The roots are real, so they are all positive exactly when the signs alternate (Descartes).
    coefficients = shifted.charpoly().coeffs()
    return all(low * high < 0 for low, high in pairwise(coefficients))
