"""A robust instance in floating point, for the solvers that rank its rows by their residuals."""

import sys
from contextlib import suppress
from fractions import Fraction

import numpy as np

from hardreg.problems import RobustRegression, TooLarge
from hardreg.problems.exact import exact
from hardreg.solvers.arrays import Floats, Integers
from hardreg.solvers.doubles import quotients, scaled_columns
from hardreg.solvers.result import Result
from hardreg.solvers.tables.table import IntegerTable

_FARTHEST = 10**100  # an outlier beyond this is as good as infinite, and its square still fits
_ROUNDING = 1e-11
_LONG_BITS = 2000  # in all of one row: an exact least-squares fit has about twice as many an entry
_PRIME = 2**61 - 1


class Trimming:
    """Scaled by powers of 2, so that each column's largest entry and b's typical one are near 1."""

    def __init__(self, instance: RobustRegression) -> None:
        self._instance = instance
        b, _ = instance.integer_b
        sizes = sorted(abs(value) for value in b if value) or [0]
        self._b_unit = unit = 1 << sizes[(len(sizes) - 1) // 2].bit_length()
        self.A, self._scales = _scaled(instance)
        most = _FARTHEST * unit
        self.b = quotients([max(-most, min(value, most)) for value in b], unit)

    def worst(self, residuals: Floats) -> Integers:
        """The k rows of largest residual, in rising order. Ties go to the earlier row."""
        return np.sort(np.argsort(-np.abs(residuals), kind="stable")[: self._instance.k])

    def fit(self, ignored: Integers) -> Floats:
        """Least squares without these rows."""
        A, b = np.delete(self.A, ignored, axis=0), np.delete(self.b, ignored)
        return np.asarray(np.linalg.lstsq(A, b)[0])

    def misfit(self, x: Floats) -> float:
        """The length of the residuals that count, or 0 if they are mere rounding."""
        residuals = self.A @ x - self.b
        ignored = self.worst(residuals)
        length, scale = (np.linalg.norm(np.delete(v, ignored)) for v in (residuals, self.b))
        return float(length) if length > _ROUNDING * scale else 0.0

    def result(self, ignored: Integers, guarantee: str) -> Result:
        """The refit without these rows. It is exact, unless that takes thousands of digits."""
        instance = self._instance
        if sum(
            scale.bit_length() - 1 for scale in self._scales
        ) <= _LONG_BITS or self._may_fit_exactly(ignored):
            with suppress(TooLarge):
                return Result.refit(instance, ignored.tolist(), guarantee)
        b_scale = Fraction(self._b_unit, instance.integer_b[1])
        scales = zip(instance.A.denominators, self._scales, strict=True)
        x = tuple(
            exact(exact(value) * b_scale * denominator / scale)
            for value, (denominator, scale) in zip(self.fit(ignored), scales, strict=True)
        )
        loss = instance.loss(x)
        return Result(instance, x, loss, f"{guarantee} The fit is rounded.", optimal=loss == 0)

    def _may_fit_exactly(self, ignored: Integers) -> bool:
        """False if a few of the kept rows of [A b] have full rank, even modulo a prime."""
        from flint import nmod_mat

        width = self.A.shape[1] + 1
        rows = np.delete(np.arange(len(self.b)), ignored)[: 2 * width]
        cells = (IntegerTable.of(self._instance).rows(rows) % _PRIME).ravel().tolist()
        return bool(nmod_mat(len(rows), width, cells, _PRIME).rank() < width)


def _scaled(instance: RobustRegression) -> tuple[Floats, list[int]]:
    """As `scaled_columns`, but straight from the bytes of dense data that doubles can hold."""
    A = instance.A
    if not A.dense or (table := IntegerTable.of(instance)).bits >= sys.float_info.max_exp:
        return scaled_columns(A.integer_columns(*instance.fitted(())), A.height)
    rounded = table.rounded_columns(range(A.width))
    _, exponents = np.frexp(abs(rounded).max(axis=1))
    scales = [factor << e for factor, e in zip(table.factors, exponents.tolist(), strict=False)]
    return np.ldexp(rounded, -exponents[:, None]).T, scales
