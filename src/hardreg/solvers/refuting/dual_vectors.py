"""Why a choice of items fails: dual vectors whose clauses it misses, as short as we can find."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from math import floor, gcd
from typing import Any

from hardreg.algebra.elimination import Echelon, dot
from hardreg.algebra.least_squares import integer_residual
from hardreg.kernel import DualVector
from hardreg.kernel.conditions import excludes
from hardreg.kernel.duals import demand
from hardreg.problems import Regression, RobustRegression
from hardreg.runtime.deadline import paced
from hardreg.solvers.budget import Budget

Clause = tuple[int, ...]

_GROWN_UP_TO = 1_000  # items; growing takes their cube in time
_GROWN_PER_CHOICE = 4


class Explainer:
    def __init__(self, instance: Regression, budget: Budget, *, below: bool) -> None:
        self._instance, self._budget, self._below = instance, budget, below
        A = instance.A
        exact_rows = isinstance(instance, RobustRegression) and instance.threshold == 0
        self._eliminates = exact_rows or A.density <= 0.5
        self._rows = [dict(A.integer_row(i)) for i in range(A.height)] if self._eliminates else []

    def __call__(self, used: Sequence[int]) -> dict[Clause, DualVector]:
        """Clauses that the choice misses, each with its vector. There are none if it fits."""
        if self._eliminates:
            found = self.proved(self._contradictions(used))
            if found or self._instance.threshold == 0:
                return found
        if len(self._instance.items) <= _GROWN_UP_TO and (found := self._grown(used)):
            return found
        return self.by_residual(used)

    def by_residual(self, used: Collection[int]) -> dict[Clause, DualVector]:
        """The one clause that the choice's own residual proves, or none if the choice fits."""
        rows, columns = self._instance.fitted(used)
        self._budget.spend(50 + len(rows) * len(columns))
        return self.proved([integer_residual(self._instance, used)])

    def _contradictions(self, used: Sequence[int]) -> Iterator[Mapping[int, int]]:
        """Combinations of rows that read 0 = c. Taking the sparsest rows first keeps them short."""
        rows, columns = self._instance.fitted(used)
        entries = self._rows
        if len(columns) < self._instance.A.width:
            wanted = set(columns)
            entries = [{j: value for j, value in row.items() if j in wanted} for row in entries]
        b, scale = self._instance.integer_b
        least = floor(self._instance.threshold * scale**2)
        in_order = ((i, entries[i].items()) for i in sorted(rows, key=lambda i: len(entries[i])))
        for _, y in Echelon(self._budget.spend).contradictions(in_order, b):
            # At a positive threshold most force too little loss, and this spares the kernel's test.
            if not least or dot(y, b) ** 2 >= least * sum(value * value for value in y.values()):
                yield y

    def _grown(self, used: Sequence[int]) -> dict[Clause, DualVector]:
        """Grow the choice. Then add an item of the clause that came out, and grow it again."""
        import numpy as np

        from hardreg.solvers.refuting.growth import left_out

        items, (gram, threshold) = self._instance.items, self._gram
        places = [items.index(item) for item in used]
        found: dict[Clause, DualVector] = {}
        for _ in range(_GROWN_PER_CHOICE):
            self._budget.spend(len(items) ** 3 // 2_000)
            left = left_out(gram, np.array(places, np.int64), threshold).tolist()
            if len(left) + len(places) == len(items):
                break
            proved = self.by_residual(set(items) - {items[place] for place in left})
            found |= proved
            if not proved or not left:
                break
            places.append(left[0])
        return found

    @cached_property
    def _gram(self) -> tuple[Any, float]:
        from hardreg.solvers.refuting.growth import item_gram

        return item_gram(self._instance)

    def proved(self, vectors: Iterable[Mapping[int, int]]) -> dict[Clause, DualVector]:
        """Those vectors that force enough loss, by the clause that the kernel draws from them."""
        found = {}
        for vector in filter(None, vectors):
            rows, common = sorted(vector), gcd(*vector.values())
            y = DualVector(tuple(rows), tuple(vector[i] // common for i in paced(rows)))
            items, bound = demand(self._instance, y)
            self._budget.spend(5 * len(rows))
            if excludes(bound, self._instance.threshold, below=self._below):
                found[tuple(items)] = y
        return found
