"""The numerators of A, with those of b as a last column: what the searches read of an instance."""

from collections.abc import Sequence
from fractions import Fraction
from operator import add
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import NDArray

from hardreg.problems import Exact, Regression
from hardreg.problems.column import Column, unpacked
from hardreg.problems.data_rows import DataRows
from hardreg.problems.exact import as_integers
from hardreg.solvers.arrays import Exacts, Floats, Integers
from hardreg.solvers.budget import Budget
from hardreg.solvers.doubles import quotients
from hardreg.solvers.tables.integer_algebra import gram_matrix, product, row_slices

if TYPE_CHECKING:  # it loads compiled code
    from hardreg.solvers.tables.slices import Slices

# Joining the products of slices costs a Python operation for each pair of them.
_FEWEST_ROWS_TO_SLICE, _MOST_BYTES_TO_SLICE = 200, 2_400
_FEWEST_CELLS_TO_SLICE = 15_000  # fewer do not repay loading compiled code
_CELLS_IN_A_BATCH = 100_000


class IntegerTable:
    """It has the data rows. Of the ridge rows, only what they add to the diagonal is kept.

    `factors` takes each column's own numerators to those over `denominators`.
    """

    def __init__(
        self,
        columns: Sequence[Column],
        factors: Sequence[int],
        denominators: Sequence[int],
        ridges: Sequence[int],
    ) -> None:
        self._columns, self.factors, self.widths = columns, factors, [c.width for c in columns]
        self.height, self.denominators, self.ridges = len(columns[0]), denominators, ridges
        self._gram: Exacts | None = None

    @classmethod
    def of(cls, instance: Regression) -> Self:
        data = DataRows.of(instance)
        return cls(data.columns, data.factors, data.denominators, data.ridges)

    @property
    def bits(self) -> int:
        """No numerator is longer."""
        return max(*self._lengths(), (max(self.ridges).bit_length() + 1) // 2)

    def rows(self, rows: Any, columns: Sequence[int] | None = None) -> Exacts:
        """Python's integers, for an array or a slice of the rows."""
        chosen = range(len(self._columns)) if columns is None else columns
        lines = [unpacked(self._cells(j)[rows].tobytes(), self.widths[j]) for j in chosen]
        factors = np.array([self.factors[j] for j in chosen], object)
        exact = np.array(lines, object).T
        return np.asarray(exact * factors) if (factors != 1).any() else exact

    def on_rows(self, rows: Integers) -> "IntegerTable":
        """Only these rows, over the same denominators."""
        columns = [
            Column.from_bytes(self._cells(j)[rows].tobytes(), column.width, column.denominator)
            for j, column in enumerate(self._columns)
        ]
        return IntegerTable(columns, self.factors, self.denominators, [0] * len(columns))

    def rounded_columns(self, columns: range, dtype: type = float) -> NDArray[Any]:
        """Their own numerators, a row for each, within a rounding for each 32 bits."""
        rounded: NDArray[Any] = np.empty((len(columns), self.height), dtype)
        widths, step = np.array(self.widths)[columns], 1 + _CELLS_IN_A_BATCH // (1 + self.height)
        for width in np.unique(widths).tolist():
            alike = np.flatnonzero(widths == width)
            for batch in np.split(alike, range(step, len(alike), step)):
                joined = b"".join(
                    [bytes(4), *(self._columns[columns[j]].cells for j in batch.tolist())]
                )
                rounded[batch] = _rounded(joined, width).reshape(len(batch), self.height)
        return rounded

    def gram(self, budget: Budget) -> Exacts:
        """It is worked out once, and must not be changed."""
        if self._gram is None:
            self._gram = self.gram_of(range(len(self._columns)), budget)
        return self._gram

    def gram_of(self, columns: Sequence[int], budget: Budget) -> Exacts:
        if self._gram is not None:
            return self._gram[np.ix_(columns, columns)]
        slices = self._slices(columns)
        gram = (
            slices.gram(budget) if slices else gram_matrix(self.rows(slice(None), columns), budget)
        )
        gram[np.diag_indices(len(gram))] += np.array([self.ridges[j] for j in columns], object)
        return gram

    def gram_without(self, ignored: Sequence[int]) -> Exacts:
        unhurried = Budget()  # a choice that was found must not be lost to the clock
        part = self.on_rows(np.array(ignored, np.int64))
        return np.asarray(self.gram(unhurried) - part.gram(unhurried))

    def quotients(self, right: Exacts, denominators: Sequence[int], budget: Budget) -> Floats:
        """table @ right / denominators, each within a few roundings of its own size, or 1e-290."""
        slices = self._slices(range(len(self._columns)))
        if slices and (found := slices.quotients(right, denominators, budget)) is not None:
            return found
        blocks = row_slices(self.rows(slice(None)), budget)
        below = np.array(denominators, object)
        return np.vstack([quotients(product(rows, right), below) for rows in blocks])

    def residual_weights(self, x: Sequence[Exact]) -> tuple[Exacts, int]:
        """A column that turns a row into the numerator of its residual, and the denominator."""
        pairs = zip([*x, -1], self.denominators, strict=True)
        weights, common = as_integers([Fraction(value, scale) for value, scale in pairs])
        return np.array(weights, object)[:, None], common

    def worst_rows(self, x: Sequence[Exact], k: int) -> tuple[int, ...]:
        """What `RobustRegression.used` gives. Floats only rule out rows that are far from it."""
        (weights, _), rows = self.residual_weights(x), np.arange(self.height)
        if 0 < k < self.height:
            bits = max(map(add, map(int.bit_length, weights[:, 0]), self._lengths()))
            sizes = abs(self.quotients(weights, [1 << bits], Budget())[:, 0])
            rows = rows[sizes >= np.partition(sizes, -k)[-k] * (1 - 1e-12) - 1e-280]
        residuals = abs(product(self.rows(rows), weights)[:, 0]) if k else np.zeros(0)
        missed = sorted(np.flatnonzero(residuals), key=lambda place: -residuals[place])
        return tuple(sorted(rows[missed[:k]].tolist()))

    def _cells(self, j: int) -> NDArray[np.void]:
        return np.frombuffer(self._columns[j].cells, f"V{self.widths[j]}")

    def _lengths(self) -> list[int]:
        pairs = zip(self.widths, self.factors, strict=True)
        return [8 * width + (factor - 1).bit_length() for width, factor in pairs]

    def _slices(self, columns: Sequence[int]) -> "Slices | None":
        row_bytes = sum(self.widths[j] for j in columns)
        fewest = max(_FEWEST_ROWS_TO_SLICE, _FEWEST_CELLS_TO_SLICE // len(columns))
        if self.height < fewest or row_bytes > _MOST_BYTES_TO_SLICE:
            return None
        from hardreg.solvers.tables.slices import Slices

        return Slices([*map(self._cells, columns)], [self.factors[j] for j in columns])


def _rounded(padded: bytes, width: int) -> NDArray[Any]:
    """The cells that follow four bytes of padding, summed from their highest 32 bits down."""
    if width in (1, 2, 4, 8):
        return np.frombuffer(padded, f"<i{width}", offset=4)
    count, top = (len(padded) - 4) // width, 1 + (width - 1) % 4

    def words(end: int, dtype: str) -> NDArray[Any]:
        return np.ndarray(count, dtype, padded, end if count else 0, (width,))

    total: Floats = (words(width, "<i4") >> 32 - 8 * top).astype(float)
    for end in range(width - top, 0, -4):
        total = total * 2.0**32 + words(end, "<u4")
    return total
