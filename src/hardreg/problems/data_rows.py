"""An instance as dense columns, with its ridge rows set apart."""

from itertools import compress, count
from operator import sub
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
        A, b, ridged = instance.A, _packed(instance), ridge_rows(instance)
        ridges, within = [0] * (A.width + 1), [i for i in ridged if i < A.dense_height]
        for j, value in lone_cells(A, ridged):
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
    A, b, top = instance.A, _packed(instance), instance.A.dense_height
    if not isinstance(instance, SparseRegression) or b.entries == len(b):
        return []
    unfit, filled = nonzero_flags(b.cells, b.width), 0
    every_dense_row = int.from_bytes(b"\1" * top)
    for column in A.dense:
        if unfit & every_dense_row == every_dense_row:
            break
        flags = nonzero_flags(column.cells, column.width)
        unfit, filled = unfit | filled & flags, filled | flags
    lengths = map(sub, A.sparse.starts[1:], A.sparse.starts)
    filled |= int.from_bytes(bytes(top) + bytes(length == 1 for length in lengths), "little")
    return list(compress(count(), (filled & ~unfit).to_bytes(A.height, "little")))


def lone_cells(A: Matrix, rows: list[int]) -> list[tuple[int, int]]:
    """The column and the numerator in each of these rows, which have one non-zero."""
    top, (starts, indices, numerators) = A.dense_height, A.sparse
    places = [starts[i - top] for i in rows if i >= top]
    within = [next(A.integer_row(i)) for i in rows if i < top]
    return within + [(indices[at], numerators[at]) for at in places]


def _packed(instance: Regression) -> Column:
    return instance.b if isinstance(instance.b, Column) else Column.of(*instance.integer_b)
