"""Exact least squares, at any rank."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from hardreg.algebra.dense import solve_consistent, submatrix, times
from hardreg.algebra.elimination import Echelon
from hardreg.problems import Exact, Matrix, Regression, Vector
from hardreg.problems.exact import as_integers, ratio
from hardreg.problems.matrix import SPARSE


def best_fit(instance: Regression, used: Iterable[int]) -> Vector:
    """Solve least squares exactly, on one choice of columns to use or rows to ignore.

    Parameters
    ----------
    instance : Regression
        The instance to fit.
    used : iterable of int
        The columns to use besides the free ones or, for robust regression, the rows to ignore.

    Returns
    -------
    tuple
        An x of least loss for that choice.

    Examples
    --------
    >>> from hardreg.algebra.least_squares import best_fit
    >>> from hardreg.problems import SparseRegression
    >>> instance = SparseRegression([[1, 0], [0, 1]], [3, 0], k=1)
    >>> best_fit(instance, [0])
    (3, 0)
    """
    return fit_on(instance, *instance.fitted(used))


def fit_on(instance: Regression, rows: Sequence[int], columns: Sequence[int]) -> Vector:
    """An x on these columns that has the least loss on these rows."""
    return _least_squares(instance.A, *instance.integer_b, rows, columns)


def least_squares(A: Matrix, b: Sequence[Exact]) -> Vector:
    """An x that minimises |Ax - b|."""
    return _least_squares(A, *as_integers(b), range(A.height), range(A.width))


def integer_residual(instance: Regression, used: Iterable[int]) -> dict[int, int]:
    """A multiple of the residual of `best_fit` on the rows that count: its non-zeros, by row."""
    rows, columns = instance.fitted(used)
    left, _ = residuals(submatrix(instance.A, rows, columns), _part(instance.integer_b[0], rows))
    return {i: int(value) for i, value in zip(rows, left.entries(), strict=True) if value}


def residuals(basis: Any, targets: Any) -> tuple[Any, int]:
    """What least squares on one fmpz_mat's columns leaves of another's, over one denominator."""
    coefficients, denominator = _coefficients(basis, targets)
    return targets * denominator - times(basis, coefficients), denominator


def scaled_back(A: Matrix, z: Mapping[int, Exact], denominator: int) -> Vector:
    """The x for which Ax is the numerators of A times z, over the denominator."""
    x: list[Exact] = [0] * A.width
    for j, value in z.items():
        x[j] = ratio(value.numerator * A.denominators[j], value.denominator * denominator)
    return tuple(x)


def is_sparse(A: Matrix) -> bool:
    return A.density < SPARSE and not A.dense


def shortest_first(A: Matrix, rows: Sequence[int]) -> list[int]:
    """Rows of a sparse matrix, in the order that keeps elimination sparse."""
    starts = A.sparse.starts
    return sorted(rows, key=lambda i: starts[i + 1] - starts[i])


def sparse_exact_fit(
    A: Matrix, b: Sequence[int], b_scale: int, rows: Sequence[int], columns: Sequence[int]
) -> Vector | None:
    """An x on these columns that fits these rows exactly, if there is one."""
    echelon, wanted, order = Echelon(), set(columns), shortest_first(A, rows)
    kept = ((i, ((j, value) for j, value in A.integer_row(i) if j in wanted)) for i in order)
    if any(echelon.contradictions(kept, b)):
        return None
    return scaled_back(A, echelon.solve(b), b_scale)


def _least_squares(
    A: Matrix, b: Sequence[int], b_scale: int, rows: Sequence[int], columns: Sequence[int]
) -> Vector:
    if is_sparse(A) and (fit := sparse_exact_fit(A, b, b_scale, rows, columns)):
        return fit
    z, denominator = _coefficients(submatrix(A, rows, columns), _part(b, rows))
    numerators = dict(zip(columns, map(int, z.entries()), strict=True))
    return scaled_back(A, numerators, denominator * b_scale)


def _coefficients(basis: Any, targets: Any) -> tuple[Any, int]:
    transposed = basis.transpose()
    return solve_consistent(times(transposed, basis), times(transposed, targets))


def _part(b: Sequence[int], rows: Sequence[int]) -> Any:
    from flint import fmpz_mat

    return fmpz_mat(len(rows), 1, [b[i] for i in rows])
