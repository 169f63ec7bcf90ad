"""A ridge is nothing but rows with one non-zero and b = 0, so it is read off the instance."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any, NamedTuple

from hardreg.problems.column import Column
from hardreg.problems.data_rows import lone_cells, ridge_rows
from hardreg.problems.exact import Exact, Number, exact
from hardreg.problems.matrix import Matrix
from hardreg.problems.regression import Regression, SparseRegression
from hardreg.problems.squares import square_roots
from hardreg.runtime.errors import BadInput


class Ridge(NamedTuple):
    """The rows after the first `data_rows` add weight * x_j^2 for each column that is not free."""

    weight: Exact
    data_rows: int


def ridge_of(instance: Regression, weight: Exact | None = None) -> Ridge | None:
    """The most rows at the end that make a ridge, if there are data rows above them.

    In a single column, any row with b = 0 has the form of one. It is taken for data, unless the
    caller knows the `weight`.
    """
    A, items, found = instance.A, set(instance.items), None
    ridged, squares = set(ridge_rows(instance)), Counter[Any]()
    for i in range(A.height - 1, 0, -1) if A.width > 1 or weight else ():
        if i not in ridged or not items.issuperset(row := A.row(i)):
            break
        squares.update({j: value * value for j, value in row.items()})
        if not (A.height - i) % len(items) and len(weights := {squares[j] for j in items}) == 1:
            ridge = Ridge(exact(weights.pop()), i)
            found = ridge if weight in (None, ridge.weight) else found
    return found


def has_ridge(instance: Regression) -> bool:
    """Whether every item has a ridge row, of any weight, and there are data rows too."""
    A, rows = instance.A, ridge_rows(instance)
    if not max(1, len(instance.items)) <= len(rows) < A.height:
        return False
    return set(lone_cells(A, rows)[0]).issuperset(instance.items)


def with_ridge(
    instance: SparseRegression, ridge: Number, on: Sequence[int] = ()
) -> SparseRegression:
    """Add ridge * x_j^2 to the loss, in rows under the others: by default, for every item j."""
    numerator, denominator = exact(ridge).as_integer_ratio()
    if numerator < 0:
        raise BadInput("`ridge` must not be negative")
    roots = [exact(Fraction(root, denominator)) for root in square_roots(numerator * denominator)]
    A, b, columns = instance.A, instance.b, [*(on or instance.items)] * len(roots)
    values = [root for root in roots for _ in on or instance.items]
    names = instance.row_names and (
        *instance.row_names,
        *(f"ridge on {instance.part_name('column', j)}" for j in columns),
    )
    if isinstance(b, Column):
        b = replace(b, cells=b.cells + bytes(b.width * len(columns)))
    else:
        b = (*b, *[0] * len(columns))
    below = Matrix.from_csr(range(len(columns) + 1), columns, values, A.width)
    return instance.replace(A=A.above(below), b=b, row_names=names, origins=None)


def first_rows(instance: Regression, count: int) -> Regression:
    A = instance.A
    if A.dense and count == A.dense_height:
        top = Matrix.from_columns(A.dense, count)
    else:
        starts, indices, _ = (A := A.as_sparse()).sparse
        end = starts[count]
        top = Matrix.from_csr(starts[: count + 1], indices[:end], A.values()[:end], A.width)
    names = instance.row_names and instance.row_names[:count]
    return instance.replace(A=top, b=instance.b[:count], row_names=names, origins=None)
