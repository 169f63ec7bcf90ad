"""Exact fits that read a dense matrix through its table, with no Python number for a cell."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from hardreg.algebra.least_squares import best_fit, scaled_back
from hardreg.problems import Exact, Regression, RobustRegression, SparseRegression, Vector
from hardreg.problems.exact import ratio
from hardreg.solvers.budget import Budget

if TYPE_CHECKING:  # it loads NumPy, which a sparse instance has no need of
    from hardreg.solvers.tables.table import IntegerTable

_MOST_COLUMNS = 250  # among more, `best_fit` may do better by sparse elimination


def fit_and_loss(
    instance: Regression, used: Collection[int], table: "IntegerTable | None" = None
) -> tuple[Vector, Exact]:
    """An x of least loss on these columns, or without these rows, and its loss."""
    is_sparse, width = isinstance(instance, SparseRegression), instance.A.width
    columns = instance.fitted(used)[1] if is_sparse else range(width)
    if not instance.A.dense or len(columns) > _MOST_COLUMNS:
        x = best_fit(instance, used)
        return x, instance.loss(x)
    from hardreg.solvers.tables.integer_algebra import fit, product
    from hardreg.solvers.tables.table import IntegerTable

    table = table or IntegerTable.of(instance)
    gram = table.gram_of([*columns, width], Budget()) if is_sparse else table.gram_without([*used])
    z, left, denominator = fit(gram, range(len(columns)), [-1])
    scale = table.denominators[-1]
    x = scaled_back(
        instance.A, dict(zip(columns, map(int, z[:, 0]), strict=True)), denominator * scale
    )
    if is_sparse:
        return x, ratio(int(left[0, 0]), denominator * scale**2)
    # The rows that this x misses most need not be the ones that it was fitted without.
    weights, common = table.residual_weights(x)
    gram = table.gram_without(table.worst_rows(x, instance.k))
    return x, ratio(int(product(weights.T, product(gram, weights))[0, 0]), common**2)


def used_by(instance: Regression, x: Vector) -> tuple[int, ...]:
    A = instance.A
    if not (A.dense and isinstance(instance, RobustRegression) and A.width <= _MOST_COLUMNS):
        return instance.used(x)
    from hardreg.solvers.tables.table import IntegerTable

    return IntegerTable.of(instance).worst_rows(x, instance.k)
