"""Cases for sparse regression, closed by least squares on all columns that are left.

The least useful columns are taken for as long as they stay above the floor together, and the case
is split on the others. Floats only close a case with a margin, as in branch and bound.
"""

import math
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from hardreg.kernel import Bound
from hardreg.kernel.effort import elimination_work
from hardreg.problems import Exact, SparseRegression
from hardreg.runtime.compiled import compiled
from hardreg.solvers import doubles
from hardreg.solvers.arrays import Floats, Integers
from hardreg.solvers.branching.gram import margin
from hardreg.solvers.budget import Budget
from hardreg.solvers.cases.growing import Split
from hardreg.solvers.doubles import rounded_gram
from hardreg.solvers.tables.integer_algebra import fit, rank
from hardreg.solvers.tables.table import IntegerTable

_WORN_OUT = 1e-7  # a pivot this small has too few digits left
_CHEAP_TO_DO_EXACTLY = 16  # columns


class _Case(NamedTuple):
    """`above` holds b, the undecided columns and then the one just used, before it was used."""

    spare: int
    used: tuple[int, ...]
    undecided: Integers
    above: Floats | None = None
    cutoff: float = 0


class SparseSplitter:
    def __init__(self, instance: SparseRegression, floor: Exact, budget: Budget) -> None:
        self.floor, self._instance = floor, instance
        table = IntegerTable.of(instance)
        self._floor, self._gram = floor * table.denominators[-1] ** 2, table.gram(budget)

    def root(self) -> _Case:
        return _Case(
            self._instance.k, self._instance.free, np.array(self._instance.items, np.int64)
        )

    def split(self, case: _Case) -> Split:
        spare, used, undecided = case[:3]
        if spare <= 1:
            return Split((), (), Bound.LEVERAGE, elimination_work(len(used) + 1, len(undecided)))
        matrix, cutoff = self._floats(case)
        order, safe, independent, loss = least_useful_first(matrix, cutoff)
        if safe < len(order) and loss > cutoff - _WORN_OUT:
            is_tie = safe < independent
            if (is_tie or len(order) <= _CHEAP_TO_DO_EXACTLY or len(order) > safe + 2) and (
                self._loss([*used, *undecided]) >= self._floor
            ):
                safe = len(order)
        names, rows = undecided[order - 1], np.r_[0, order]
        matrix = matrix[np.ix_(rows, rows)]
        items, cases = names[safe:][::-1].tolist(), list[_Case | int]()
        work = elimination_work(len(used) + safe + 1, 0)
        for place, item in zip(range(len(names), safe, -1), items, strict=True):
            is_worn = matrix[place, place] <= _WORN_OUT
            if is_worn and rank(self._gram, [*used, item]) == rank(self._gram, used):
                cases.append(Bound.SPANNED)
            elif spare == 2:
                cases.append(Bound.LEVERAGE)
                work += elimination_work(len(used) + 2, place)
            else:
                above = None if is_worn else matrix[: place + 1, : place + 1]
                cases.append(_Case(spare - 1, (*used, item), names[: place - 1], above, cutoff))
        return Split(items, cases, Bound.ALL, work)

    def _floats(self, case: _Case) -> tuple[Floats, float]:
        """What the used columns leave of b and the undecided ones, and the floor on that scale."""
        if (above := case.above) is not None:
            along = above[-1, :-1] / math.sqrt(above[-1, -1])
            matrix = above[:-1, :-1] - np.outer(along, along)
            if matrix[0, 0] > _WORN_OUT:
                return matrix, case.cutoff
        _, exact, denominator = fit(self._gram, case.used, [-1, *case.undecided])
        matrix, scales = rounded_gram(exact)
        cutoff = self._floor / Fraction(scales[0] ** 2, denominator)
        return matrix - margin(len(matrix)) * np.eye(len(matrix)), doubles.above(cutoff)

    def _loss(self, columns: list[int]) -> Fraction:
        _, left, denominator = fit(self._gram, columns, [-1])
        return Fraction(int(left[0, 0]), denominator)


@compiled
def least_useful_first(gram: Floats, cutoff: float) -> tuple[Integers, int, int, float]:
    """Pivot on the row that lowers the corner, at 0, the least, and so on with the others.

    Return the rows in that order; how many of them leave the corner at the cutoff or above; how
    many could be pivots; and the corner at the end.
    """
    left, order = gram.copy(), np.arange(len(gram))
    size, safe = len(gram), 0  # the rows that are left are 0 to size - 1
    while size > 1 and left[0, 0] > _WORN_OUT**2:
        best, least = 0, np.inf
        for row in range(1, size):
            if left[row, row] > _WORN_OUT and left[0, row] ** 2 < least * left[row, row]:
                best, least = row, left[0, row] ** 2 / left[row, row]
        if not best:
            break
        size -= 1
        order[best], order[size] = order[size], order[best]
        for other in range(size + 1):
            left[best, other], left[size, other] = left[size, other], left[best, other]
        for other in range(size + 1):
            left[other, best], left[other, size] = left[other, size], left[other, best]
        for row in range(size):
            factor = left[size, row] / left[size, size]
            for other in range(size):
                left[row, other] -= factor * left[size, other]
        if left[0, 0] >= cutoff:
            safe = len(gram) - size
    rest = order[1:size]
    alone = np.array([gram[0, row] ** 2 / max(gram[row, row], _WORN_OUT) for row in rest])
    ranked = np.concatenate((order[size:][::-1], rest[np.argsort(alone, kind="mergesort")]))
    return ranked, safe, len(gram) - size, left[0, 0]
