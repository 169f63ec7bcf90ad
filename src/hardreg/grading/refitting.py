"""Least squares on an answer's choice: exact, or on a large sparse matrix, proved close.

The exact solution on 3,000 linked columns has 18,000 digits in each entry, and takes minutes.
"""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from math import ceil
from typing import TYPE_CHECKING

from hardreg.algebra.elimination import Echelon, dot
from hardreg.algebra.least_squares import fit_on, is_sparse, shortest_first, sparse_exact_fit
from hardreg.problems import BadInput, Exact, GaveUp, Regression, Vector
from hardreg.problems.exact import exact
from hardreg.solvers.budget import Budget

if TYPE_CHECKING:
    from hardreg.solvers.arrays import Floats

_FEW_COLUMNS = 500
_CLOSE = Fraction(1, 10**12)  # as a share of the loss, and of its distance from the threshold
_REFINEMENTS = 3
_WORK_AN_ENTRY = 200
_BEYOND_DOUBLES = ArithmeticError, BadInput  # the latter is for an x that is not finite


def refit_on(instance: Regression, rows: Sequence[int], columns: Sequence[int]) -> Vector:
    """An x on these columns whose loss on these rows is the least, to twelve digits or exactly.

    It meets the threshold if any such x does.
    """
    if len(columns) <= _FEW_COLUMNS or not is_sparse(instance.A):
        return fit_on(instance, rows, columns)
    fit = sparse_exact_fit(instance.A, *instance.integer_b, rows, columns)
    return fit or _Choice(instance, rows, columns).close_fit() or fit_on(instance, rows, columns)


class _Choice:
    """The numerators of the chosen columns, each by the places of its rows, the longest first."""

    def __init__(self, instance: Regression, rows: Sequence[int], columns: Sequence[int]) -> None:
        self._instance, self._rows = instance, shortest_first(instance.A, rows)[::-1]
        self._columns: dict[int, dict[int, int]] = {j: {} for j in columns}
        for place, i in enumerate(self._rows):
            for j, value in instance.A.integer_row(i):
                if j in self._columns:
                    self._columns[j][place] = value

    def close_fit(self) -> Vector | None:
        """Iterative refinement in doubles, which ends on the solution itself if doubles hold it."""
        import numpy as np

        with suppress(*_BEYOND_DOUBLES, GaveUp), np.errstate(all="raise", under="ignore"):
            z = np.zeros(len(self._columns))
            for _ in range(_REFINEMENTS):
                z -= self._correction(self._widened(z))
            if self._is_close(x := self._widened(z)):
                return x
        return None

    def _is_close(self, x: Vector) -> bool:
        """With r the residual of x, any c with A'c = A'r has r's projection on the columns.

        So no refit gains more than |c|^2. Elimination finds a c on the shortest rows.
        """
        residuals, scale = self._residuals(x)
        gradient = [dot(column, residuals) for column in self._columns.values()]
        echelon = Echelon(Budget(work=_WORK_AN_ENTRY * self._instance.A.entries).spend)
        for number, column in enumerate(self._columns.values() if any(gradient) else ()):
            echelon.add(number, column.items())
        gain = sum(ceil(c * c) for c in echelon.solve(gradient).values())
        loss = Fraction(sum(r * r for r in residuals))
        distance = abs(loss - self._instance.threshold * scale * scale)
        return gain <= _CLOSE * min(loss, distance)

    def _correction(self, x: Vector) -> "Floats":
        """The normal equations for the exact gradient, by conjugate gradients on unit columns."""
        import numpy as np
        from scipy import sparse
        from scipy.sparse.linalg import aslinearoperator, cg, norm

        residuals, scale = self._residuals(x)
        columns = list(self._columns.values())
        values = [float(value) for column in columns for value in column.values()]
        places = [place for column in columns for place in column]
        starts = np.cumsum([0, *map(len, columns)])
        M = sparse.csc_array((values, places, starts), (len(residuals), len(columns)))
        lengths = norm(M, axis=0).clip(1)
        unit = aslinearoperator(M / lengths)
        gradient = np.array([dot(column, residuals) / scale for column in columns])
        step, _ = cg(unit.T @ unit, gradient / lengths, rtol=1e-12, maxiter=5_000)
        denominators = [float(self._instance.A.denominators[j]) for j in self._columns]
        return np.asarray(step / lengths * denominators)

    def _residuals(self, x: Vector) -> tuple[list[int], int]:
        residuals, scale = self._instance.integer_residuals(x)
        return [residuals[i] for i in self._rows], scale

    def _widened(self, z: "Floats") -> Vector:
        entries: dict[int, Exact] = dict(zip(self._columns, map(exact, z.tolist()), strict=True))
        return tuple(entries.get(j, 0) for j in range(self._instance.A.width))
