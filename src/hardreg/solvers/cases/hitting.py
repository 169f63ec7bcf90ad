"""Cases for sparse regression, from sets of columns that a good x is known to hit."""

from collections.abc import Sequence
from typing import NamedTuple

from hardreg.kernel import Bound
from hardreg.kernel.effort import elimination_work
from hardreg.problems import Exact, SparseRegression
from hardreg.solvers.cases.growing import Split


class _Case(NamedTuple):
    spare: int
    used: frozenset[int]
    barred: frozenset[int]


class HittingSplitter:
    """A case is split on the shortest of the sets that it has not yet hit.

    The caller expects that no fit without one of `sets` is below the floor, and it takes at least
    k columns to hit them all. Only the kernel confirms the first.
    """

    def __init__(
        self, instance: SparseRegression, floor: Exact, sets: Sequence[Sequence[int]]
    ) -> None:
        self.floor, self._instance, self._sets = floor, instance, sets

    def root(self) -> _Case:
        return _Case(self._instance.k, frozenset(), frozenset())

    def split(self, case: _Case) -> Split:
        spare, used, barred = case
        allowed = self._instance.A.width - len(barred)
        if spare <= 1:
            return Split((), (), Bound.LEVERAGE, elimination_work(len(used) + 1, allowed))
        missed = (each for each in self._sets if used.isdisjoint(each))
        items = min(([j for j in each if j not in barred] for each in missed), key=len)
        cases = [_Case(spare - 1, used | {j}, barred.union(items[:i])) for i, j in enumerate(items)]
        return Split(items, cases, Bound.ALL, elimination_work(allowed - len(items) + 1, 0))
