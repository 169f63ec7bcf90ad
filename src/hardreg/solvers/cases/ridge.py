"""Cases for sparse regression with a ridge, closed by the ridge bound."""

from typing import NamedTuple

import numpy as np
from flint import fmpz_mat

from hardreg.algebra.dense import submatrix
from hardreg.algebra.least_squares import residuals
from hardreg.kernel import Bound
from hardreg.kernel.effort import elimination_work
from hardreg.problems import Exact, SparseRegression
from hardreg.problems.data_rows import DataRows
from hardreg.solvers import doubles
from hardreg.solvers.arrays import Floats, Integers
from hardreg.solvers.budget import Budget
from hardreg.solvers.cases.growing import Split
from hardreg.solvers.ridge.relaxation import Relaxation

_SCALES = (1e2, 1e4, 1e8, 1e15)  # the shortest integers that keep the bound are taken


class _Case(NamedTuple):
    spare: int
    used: tuple[int, ...]
    undecided: Integers


class RidgeSplitter:
    def __init__(self, instance: SparseRegression, floor: Exact, budget: Budget) -> None:
        self.floor, self._instance, self._floats = floor, instance, Relaxation(instance, budget)
        self._cutoff = doubles.above(floor / self._floats.unit)
        self._plain = submatrix(instance.A, DataRows.of(instance).rows, self._floats.plain)

    def root(self) -> _Case:
        items = np.array(self._instance.items, np.int64)
        return _Case(self._instance.k, self._floats.always, items)

    def split(self, case: _Case) -> Split:
        spare, used, undecided = case
        leaf_work = elimination_work(len(used) + 3, len(undecided))
        if spare <= 1:
            return Split((), (), Bound.LEVERAGE, leaf_work)
        with_room = self._cutoff * (1 + 1e-9)  # for rounding y to integers
        items, _, y = self._floats.branch(used, undecided, spare, with_room)
        cases = []
        for item in items:
            undecided = undecided[undecided != item]
            cases.append(_Case(spare - 1, (*used, item), undecided))
        if y is None:
            return Split(items, cases, Bound.ALL, leaf_work)
        vector = self._whole(y, case._replace(undecided=undecided))
        return Split(items, cases, Bound.RIDGE, len(y) * len(undecided), vector)

    def _whole(self, y: Floats, case: _Case) -> list[int]:
        """y in integers, exactly orthogonal to the columns that have no ridge."""
        spare, used, undecided = case
        for scale in _SCALES:
            whole = np.rint(y * scale / abs(y).max())
            rounding_up = len(used) + spare
            if self._floats.bound(whole, used, undecided, spare, rounding_up) >= self._cutoff:
                break
        left, _ = residuals(self._plain, fmpz_mat(len(y), 1, [int(value) for value in whole]))
        return [int(value) for value in left.entries()]
