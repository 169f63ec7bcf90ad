"""An instance as dense columns, with its ridge rows set apart."""

from bisect import bisect_left
from collections.abc import Iterable
from itertools import compress, count, repeat
from operator import eq, sub
from typing import NamedTuple

from hardreg.problems.column import Column, gathered, nonzero_flags
from hardreg.problems.matrix import Matrix
from hardreg.problems.regression import Regression, SparseRegression


class DataRows(NamedTuple):
    """`columns` are those of A and then b, on the `rows` that are not ridge rows.

    Over `denominators`, each of `ridges` is the sum of a column's squares in the other rows.
    """

    rows: list[int] | range
    columns: tuple[Column, ...]
    denominators: tuple[int, ...]
    ridges: list[int]

    @classmethod
    def of(cls, instance: Regression) -> "DataRows":
        A, b, ridged = instance.A, instance.b, ridge_rows(instance)
        b = b if isinstance(b, Column) else Column.of(*instance.integer_b)
        ridges, within = [0] * (A.width + 1), [i for i in ridged if i < A.dense_height]
        for j, value in zip(*lone_cells(A, ridged), strict=True):
            ridges[j] += value * value
        rows = sorted(set(range(A.height)).difference(ridged)) if ridged else range(A.height)
        if A.dense and len(rows) + len(within) == A.dense_height:
            columns = tuple(column.without(within) for column in A.dense) if within else A.dense
        else:
            numerators = A.integer_columns(rows, range(A.width))
            columns = gathered(map(Column.of, numerators, A.denominators))
        columns += (b.without(ridged) if ridged else b,)
        return cls(rows, columns, (*A.denominators, b.denominator), ridges)

    @property
    def factors(self) -> list[int]:
        """What takes each column's own numerators to those over `denominators`."""
        pairs = zip(self.columns, self.denominators, strict=True)
        return [scale // column.denominator for column, scale in pairs]


def ridge_rows(instance: Regression) -> list[int]:
    """The rows with one non-zero and b = 0. Each adds a multiple of some x_j^2 to the loss.

    In robust regression, where a row may be ignored, none counts as one.
    """
    A, b, top = instance.A, instance.b, instance.A.dense_height
    if not isinstance(instance, SparseRegression) or getattr(b, "entries", None) == len(b):
        return []
    unfit = nonzero_flags(b.cells, b.width) if isinstance(b, Column) else _flags(map(bool, b))
    filled, every_dense_row = 0, _flags(b"\1" * top)
    for column in A.dense:
        if unfit & every_dense_row == every_dense_row:
            break
        flags = nonzero_flags(column.cells, column.width)
        unfit, filled = unfit | filled & flags, filled | flags
    lengths = map(sub, A.sparse.starts[1:], A.sparse.starts)
    filled |= _flags(map(eq, lengths, repeat(1))) << 8 * top
    return list(compress(count(), (filled & ~unfit).to_bytes(A.height, "little")))


def lone_cells(A: Matrix, rows: list[int]) -> tuple[list[int], list[int]]:
    """The column and the numerator in each of these rising rows, which have one non-zero."""
    top, (starts, indices, numerators) = A.dense_height, A.sparse
    within = [next(A.integer_row(i)) for i in rows[: bisect_left(rows, top)]]
    places = [starts[i - top] for i in rows[len(within) :]]
    columns = [j for j, _ in within] + [indices[at] for at in places]
    return columns, [value for _, value in within] + [numerators[at] for at in places]


def _flags(truths: Iterable[int]) -> int:
    return int.from_bytes(bytes(truths), "little")
