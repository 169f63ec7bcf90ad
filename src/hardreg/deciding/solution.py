"""What `solve` returns."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import log

import numpy as np

from hardreg.deciding.posing import Posed
from hardreg.kernel import Certificate
from hardreg.problems import SparseRegression
from hardreg.solvers.arrays import Floats
from hardreg.solvers.doubles import Figure, figure, nearest
from hardreg.solvers.result import Component, Result


@dataclass(frozen=True, repr=False)
class Solution:
    """What `solve` found, in floats and in the names of the table's columns.

    A figure that does not apply to the problem, or was not found, is None. One past the range of
    doubles is a Decimal.

    Attributes
    ----------
    loss, variance : float or None
        The objective: the squared loss of a fit, with any ridge, or the variance of a component.
    bound : float
        A lower bound on the loss, or an upper bound on the variance, of every choice.
    optimal : bool
        Whether the search finished, or the loss is 0.
    support, support_indices : list or None
        The names of the chosen columns, and their places in `coef`.
    ignored : list of int or None
        The rows that a robust fit ignores, counted from 0 among all the table's rows.
    coef : ndarray or None
        The coefficients or loadings in the order of the columns, without the intercept.
    intercept : float or None
        The intercept, which is 0 if none was fitted.
    coefficients : dict or None
        The coefficient or loading of every column, by name.
    bic : float or None
        The Bayesian information criterion of a sparse fit with a positive loss and no ridge.
    k : int
        The budget.
    path : tuple of Solution or None
        For a range of sizes, the solution of each. This solution is that of the last size.
    certificate : Certificate or None
        The proof of optimality, if one was asked for and found.
    proved : bool
        Whether there is such a certificate, which has then been checked.
    unproved : str or None
        Why there is no certificate, if one was asked for.
    method : str
        The solver that ran.
    notes : tuple of str
        How the input was read.
    result : object
        The solver's own result, with the `instance`, the exact `x`, and its `guarantee` in words.

    Examples
    --------
    >>> import hardreg
    >>> line = hardreg.solve([[0], [1], [2], [3], [4]], [0, 2, 50, 6, 8], keep=4)
    >>> line.ignored, line.loss, line.coef.tolist()
    ([2], 0.0, [2.0])
    """

    result: Result | Component
    method: str
    _posed: Posed = field(compare=False)
    certificate: Certificate | None = None
    unproved: str | None = None  # why there is no certificate, if one was asked for
    path: tuple["Solution", ...] | None = None  # for a range of sizes, of which this is the last

    @property
    def notes(self) -> tuple[str, ...]:
        """How the input was read."""
        return tuple(self._posed.notes)

    @property
    def k(self) -> int:
        return self.result.instance.k

    @property
    def optimal(self) -> bool:
        """Whether the search finished, or the loss is 0."""
        return self.result.optimal

    @property
    def proved(self) -> bool:
        """Whether the kernel has confirmed a certificate of optimality."""
        return self.certificate is not None

    @property
    def loss(self) -> Figure | None:
        found = self.result
        return figure(found.loss) if isinstance(found, Result) and found.loss is not None else None

    @property
    def variance(self) -> Figure | None:
        found = self.result
        if isinstance(found, Result) or found.variance is None:
            return None
        return figure(found.variance)

    @property
    def bound(self) -> Figure:
        """No choice has less loss, or more variance, than this."""
        found = self.result
        return found.lower_bound if isinstance(found, Result) else found.upper_bound

    @property
    def support(self) -> list[str] | None:
        """The names of the columns chosen."""
        used, names = self.support_indices, self._names()[self._posed.has_intercept :]
        return None if used is None else [names[j] for j in used]

    @property
    def support_indices(self) -> list[int] | None:
        """The places in `coef` of the columns chosen."""
        used = self.result.used
        if used is None or self.result.instance.kind == "robust":
            return None
        return [j - self._posed.has_intercept for j in sorted((*used, *self._posed.included))]

    @property
    def bic(self) -> float | None:
        """n log(loss / n) + p log(n), for a sparse fit of p coefficients to n rows.

        It is None under a ridge, whose loss is no sum of squared residuals, and at a loss of 0.
        """
        found, instance = self.result, self.result.instance
        if not isinstance(found, Result) or not isinstance(instance, SparseRegression):
            return None
        if not found.loss or self._posed.has_ridge:
            return None
        n, p = instance.A.height, len(instance.fitted(found.used or ())[1])
        return n * (log(found.loss.numerator) - log(found.loss.denominator * n)) + p * log(n)

    @property
    def coef(self) -> Floats | None:
        """The coefficients or loadings in the order of the columns, without the intercept."""
        x = self.result.x
        return None if x is None else np.array([*map(nearest, x[self._posed.has_intercept :])])

    @property
    def intercept(self) -> Figure | None:
        """It is 0 where none was fitted."""
        x = self.result.x
        return None if x is None else figure(x[0]) if self._posed.has_intercept else 0.0

    @property
    def ignored(self) -> list[int] | None:
        """The rows ignored, counted from 0 among all the table's rows."""
        origins = self._posed.origins
        used = self.result.used if self.result.instance.kind == "robust" else None
        return None if used is None else [origins[i] if origins else i for i in used]

    @property
    def coefficients(self) -> dict[str, Figure] | None:
        """The coefficient or loading of every column, by name."""
        x = self.result.x
        return None if x is None else dict(zip(self._names(), map(figure, x), strict=True))

    def _names(self) -> Sequence[str]:
        instance = self.result.instance
        if len(set(instance.column_names or ())) == instance.A.width:
            return instance.column_names or ()
        return [f"column {j + 1}" for j in range(instance.A.width)]

    def __repr__(self) -> str:
        fields = ("loss", "variance", "support", "ignored", "optimal", "proved")
        shown = (f"{name}={value}" for name in fields if (value := getattr(self, name)) is not None)
        return f"Solution({', '.join(shown)})"
