"""From dual vectors to clauses: what every solution of a regression instance must use.

Let r = Ax - b on the rows that count. If y lives on those rows and y'Ax = 0, then y.r = -y.b, and
by Cauchy-Schwarz the loss |r|^2 is at least (y.b)^2 / |y|^2. If that floor is above the threshold,
a solution must break one of the two assumptions: it ignores a row of y, or it uses a column that
is not orthogonal to y.
"""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from hardreg.kernel.conditions import excludes, require
from hardreg.kernel.evidence import DualVector
from hardreg.kernel.formula import Formula, variables
from hardreg.problems import Exact, Regression, SparseRegression, limits
from hardreg.problems.exact import as_integers
from hardreg.runtime.deadline import paced


class Demand(NamedTuple):
    """Any x that uses none of `items` has loss at least `floor`."""

    items: Sequence[int]
    floor: Fraction


def demand(instance: Regression, y: DualVector) -> Demand:
    """Find the clause that a dual vector proves: the columns or rows of which one must be used.

    Parameters
    ----------
    instance : Regression
        The instance that the vector is about.
    y : DualVector
        The vector.

    Returns
    -------
    tuple
        Those columns or rows, and a lower bound on the loss of every x that uses none of them.

    Raises
    ------
    Rejected
        If y is malformed or zero, or is not orthogonal to a column that costs nothing to use.

    Examples
    --------
    >>> from hardreg.kernel import DualVector
    >>> from hardreg.kernel.duals import demand
    >>> from hardreg.problems import SparseRegression
    >>> instance = SparseRegression([[1, 0], [0, 1]], [3, 0], k=1)
    >>> tuple(demand(instance, DualVector([0], [1])))
    ([0], Fraction(9, 1))
    """
    require(len(y.rows) == len(y.values), "vector-length", "a vector needs a value for each row")
    require(
        all(first < second for first, second in pairwise((-1, *y.rows, instance.A.height))),
        "vector-rows",
        "a vector's rows must rise and lie within the matrix",
    )
    require(any(y.values), "vector-zero", "a vector must not be zero")
    b, b_scale = instance.integer_b
    products: dict[int, int] = {}
    along_b = 0
    for i, value in paced(zip(y.rows, y.values, strict=True), 16):
        along_b += value * b[i]
        for j, entry in instance.A.integer_row(i):
            products[j] = products.get(j, 0) + value * entry
    floor = Fraction(along_b**2, b_scale**2 * sum(value * value for value in y.values))
    met = sorted(j for j, product in products.items() if product)
    if isinstance(instance, SparseRegression):
        require(
            instance.free_columns.isdisjoint(met),
            "vector-free",
            "a vector is not orthogonal to a free column",
        )
        return Demand(met, floor)
    require(not met, "vector-orthogonal", "a vector is not orthogonal to every column")
    return Demand(y.rows, floor)


def vector_formula(
    instance: Regression, vectors: Sequence[DualVector], *, below: bool = False
) -> tuple[Formula, Exact | None]:
    """The vectors' clauses and the budget, and the least floor among the vectors."""
    demands, literals = [], 0
    for y in vectors:
        demands.append(demand(instance, y))
        literals += len(demands[-1].items)
        limits.limit("literals in the vectors' clauses", literals, limits.CLAUSE_LITERALS)
    floor = min((floor for _, floor in demands), default=None)
    require(
        floor is None or excludes(floor, instance.threshold, below=below),
        "vector-floor",
        "a vector does not force enough loss",
    )
    weights = [y.weight for y in vectors]
    return usage_formula(instance, [items for items, _ in demands], weights), floor


def usage_formula(
    instance: Regression, clauses: Sequence[Sequence[int]], weights: Sequence[Exact]
) -> Formula:
    """The clauses, and then the budget, sharpened by the counting rule.

    An item's load is the total weight of the clauses that hold it, and is at most 1. A solution
    uses an item of each clause, so: total weight <= total load of the used items <= k. A total
    above k is a contradiction, and a total of k makes both steps equalities.
    """
    shares, one = as_integers(weights)
    require(all(share >= 0 for share in shares), "weight-sign", "a weight is negative")
    weighted = [(clause, share) for clause, share in zip(clauses, shares, strict=True) if share]
    load: Counter[int] = Counter()
    for clause, share in weighted:
        for item in clause:
            load[item] += share
    require(
        max(load.values(), default=0) <= one, "weight-load", "an item's weights sum to more than 1"
    )

    formula = Formula(max(instance.items, default=-1) + 1)
    for clause in clauses:
        formula.add(variables(clause))
    spare = instance.k * one - sum(shares)
    if spare < 0:
        formula.add(())
    elif spare == 0:
        formula.at_most(0, variables(item for item in instance.items if load[item] < one))
        for clause, _ in weighted:
            formula.at_most(1, variables(clause))
    else:
        formula.at_most(instance.k, variables(instance.items))
    return formula
