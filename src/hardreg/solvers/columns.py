"""The columns of a sparse instance with its free columns projected out, exactly and as floats."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain, combinations, islice
from math import comb

import numpy as np
from flint import fmpz_mat

from hardreg.algebra.dense import submatrix
from hardreg.algebra.least_squares import best_fit, residuals
from hardreg.problems import BadInput, Exact, SparseRegression, Vector
from hardreg.solvers.arrays import Floats, Integers
from hardreg.solvers.doubles import unit_columns

_WIDEST_RATIO = 10**200


@dataclass(frozen=True)
class Columns:
    """What is left to choose from once the free columns have done all that they can.

    A choice of these columns leaves the same residual as it does in the instance. Column i is
    `scales[i] * vectors[i]` and stands for the instance's column `items[i]`; zero columns are left
    out. The right side is `b_scale * b`.
    """

    items: list[int]
    vectors: list[list[int]]
    scales: list[Fraction]
    b: list[int]
    b_scale: Fraction

    @classmethod
    def of(cls, instance: SparseRegression) -> "Columns":
        b, b_denominator = instance.integer_b
        A, rows = instance.A, range(len(b))
        vectors, denominator = [*A.integer_columns(rows, range(A.width)), b], 1
        if instance.free and b:
            free, targets = submatrix(A, rows, instance.free), fmpz_mat(vectors).transpose()
            left, denominator = residuals(free, targets)
            vectors = [[int(value) for value in vector] for vector in left.transpose().tolist()]
        items = [j for j in instance.items if any(vectors[j])]
        return cls(
            items,
            [vectors[j] for j in items],
            [Fraction(1, denominator * instance.A.denominators[j]) for j in items],
            vectors[-1],
            Fraction(1, denominator * b_denominator),
        )

    def unit(self) -> tuple[Floats, Floats]:
        """A and b, with b and each column scaled to length 1."""
        both = unit_columns([*self.vectors, self.b], len(self.b))
        return both[:, :-1], both[:, -1]

    def b_squared(self) -> Fraction:
        """|b|^2."""
        return _squared_length(self.b, self.b_scale)

    def lengths(self) -> Floats:
        """The length of each column, in units of |b|, which must not be 0."""
        b_squared = self.b_squared()
        squares = [square / b_squared for square in map(_squared_length, self.vectors, self.scales)]
        if not all(1 / _WIDEST_RATIO < square < _WIDEST_RATIO for square in squares):
            raise BadInput("a column and b differ too much in length for floating point")
        return np.sqrt(np.array(squares, np.float64))

    def named(self, chosen: Iterable[int]) -> list[int]:
        """The instance's indices of these columns."""
        return [self.items[i] for i in chosen]


def completed(instance: SparseRegression, chosen: Mapping[int, Exact]) -> Vector:
    """The x with these values on some columns, and the best values to go with them on free ones."""
    x = tuple(chosen.get(j, 0) for j in range(instance.A.width))
    if not instance.free:
        return x
    rest = instance.replace(b=[-residual for residual in instance.residuals(x)])
    return tuple(value + free for value, free in zip(x, best_fit(rest, ()), strict=True))


def subsets(count: int, size: int, batch: int) -> Iterable[Integers]:
    """All subsets of range(count) of one size, in order, as the rows of arrays of `batch` rows."""
    remaining, total = combinations(range(count), size), comb(count, size)
    for start in range(0, total, batch):
        rows = min(batch, total - start)
        flat = np.fromiter(chain.from_iterable(islice(remaining, rows)), np.int64)
        yield flat.reshape(rows, size)


def _squared_length(vector: list[int], scale: Fraction) -> Fraction:
    return scale * scale * sum(value * value for value in vector)
