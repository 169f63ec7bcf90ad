"""Cases for robust regression. Each is split on the shorter of two lists of rows.

- The rows that, if they are kept, reach the floor alone. This suits a large k.
- The rows whose leverage is so high that ignoring k of them might pass the floor. This suits a
  small k in a long table.

Floats only close a case with a margin, as in branch and bound.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hardreg.kernel import Bound
from hardreg.kernel.effort import elimination_work
from hardreg.problems import Exact, RobustRegression
from hardreg.runtime.compiled import compiled
from hardreg.solvers import doubles
from hardreg.solvers.arrays import Floats, Integers
from hardreg.solvers.branching.basis import orthonormal
from hardreg.solvers.branching.gram import margin
from hardreg.solvers.budget import Budget
from hardreg.solvers.cases.growing import Split
from hardreg.solvers.tables.integer_algebra import rank
from hardreg.solvers.tables.table import IntegerTable

_UNDECIDED, _KEPT, _IGNORED = 0, 1, 2
_LONGEST_ROW = 100.0
_ALL, _LEVERAGE, _SINGULAR = Bound.ALL, Bound.LEVERAGE, 0  # compiled code cannot read a class

States = NDArray[np.int8]


class _Rows(NamedTuple):
    """In a basis that is orthonormal on the good rows, with the response last."""

    vectors: Floats
    is_shrunk: NDArray[np.bool_]
    cutoff: float
    margin: float


class _Case(NamedTuple):
    """It ignores the last of `listed`, and keeps the others, on top of the states `above`."""

    spare: int
    rows: _Rows
    above: States
    listed: Integers


class RobustSplitter:
    def __init__(
        self, instance: RobustRegression, floor: Exact, outliers: Sequence[int], budget: Budget
    ) -> None:
        """`outliers` are the rows that a good fit ignores. They only serve to choose a basis."""
        self.floor, self._instance, self._outliers = floor, instance, outliers
        self._budget, self._table = budget, IntegerTable.of(instance)
        self._table.gram(budget)  # while the clock may still stop it

    def root(self) -> _Case:
        states = np.zeros(self._instance.A.height, np.int8)
        return _Case(self._instance.k, self._rows(()), states, np.zeros(0, np.int64))

    def split(self, case: _Case) -> Split:
        spare, rows, above, last = case
        states, listed, bound = shorter_list(*rows, above, last, spare)
        if bound == _SINGULAR:
            rows = self._rows(np.flatnonzero(states == _IGNORED).tolist())
            states, listed, bound = shorter_list(*rows, above, last, spare)
        height, width = rows.vectors.shape
        work = elimination_work(width, height * (bound == Bound.LEVERAGE and spare > 0))
        cases = [_Case(spare - 1, rows, states, listed[: end + 1]) for end in range(len(listed))]
        return Split(listed.tolist(), cases, bound or Bound.ALL, work)

    def _rows(self, ignored: Sequence[int]) -> _Rows:
        good, left = (
            self._table.gram_without(rows)
            for rows in (sorted({*ignored, *self._outliers}), ignored)
        )
        spans = rank(good, range(len(good))) == rank(left, range(len(left)))
        counted = np.setdiff1d(np.arange(self._table.height), ignored)
        table = self._table.on_rows(counted)
        try:
            floats, unit = orthonormal(table, good if spans else left, self._budget)
        except OverflowError:  # in the basis of the good rows, an outlier is past the doubles
            floats, unit = orthonormal(table, left, self._budget)
        vectors = np.zeros((self._table.height, floats.shape[1]))
        vectors[counted] = floats
        # A shorter row adds less to every loss, so this errs to the safe side. It keeps a wild
        # outlier from drowning the digits of the others.
        excess = np.abs(vectors).max(axis=1) / _LONGEST_ROW
        vectors /= np.maximum(excess, 1)[:, None]
        cutoff = self.floor * self._table.denominators[-1] ** 2 / unit
        room = margin(vectors.shape[1], 2 * len(vectors))
        return _Rows(vectors, excess > 1, doubles.above(cutoff), room)


@compiled
def shorter_list(
    vectors: Floats,
    is_shrunk: NDArray[np.bool_],
    cutoff: float,
    margin: float,
    above: States,
    last: Integers,
    spare: int,
) -> tuple[States, Integers, int]:
    """The states of a case's rows, the rows to split it on, and the bound that closes the rest."""
    states = above.copy()
    for place in range(len(last)):
        states[last[place]] = _KEPT if place < len(last) - 1 else _IGNORED
    width, undecided = vectors.shape[1], np.flatnonzero(states == _UNDECIDED)
    kept, factor = np.zeros((width, width)), np.zeros((width, width))
    for row in np.flatnonzero(states == _KEPT):
        _add_row(kept, vectors[row])
    if _factorise(kept, margin, cutoff, factor) == width:
        return states, undecided[:0], _ALL
    if not spare:
        return states, undecided[:0], _LEVERAGE

    everything = kept.copy()
    for row in undecided:
        _add_row(everything, vectors[row])
    pivots = _factorise(everything, margin, cutoff, factor)
    by_leverage, allowed = undecided[:0], np.inf
    if pivots == width:
        by_leverage = _too_influential(vectors, is_shrunk, undecided, factor, spare)
    if pivots == width or spare == 1:  # the bound is exact for one row, so then it always holds
        allowed = len(by_leverage) + len(undecided) / (width * spare**2)

    listed = 0
    while listed < min(allowed, len(undecided)):
        place = listed + _greatest_rise(vectors, undecided[listed:], kept, factor)
        undecided[listed], undecided[place] = undecided[place], undecided[listed]
        _add_row(kept, vectors[undecided[listed]])
        listed += 1
        if _factorise(kept, margin, cutoff, factor) == width:
            return states, undecided[:listed], _ALL
    if allowed < np.inf:
        return states, by_leverage, _LEVERAGE
    return states, undecided, _SINGULAR


@compiled
def _add_row(gram: Floats, vector: Floats) -> None:
    for i in range(len(vector)):
        for j in range(i + 1):
            gram[i, j] += vector[i] * vector[j]


@compiled
def _factorise(gram: Floats, margin: float, cutoff: float, factor: Floats) -> int:
    """Cholesky, with the margin off the diagonal and the cutoff off the corner. Count the pivots.

    A negative margin regularises instead.
    """
    width, largest = len(gram), 1.0
    for i in range(width):
        largest = max(largest, gram[i, i])
    for i in range(width):
        for j in range(i + 1):
            rest = gram[i, j]
            for earlier in range(j):
                rest -= factor[i, earlier] * factor[j, earlier]
            if j < i:
                factor[i, j] = rest / factor[j, j]
                continue
            rest -= margin * largest + (cutoff if i == width - 1 else 0.0)
            if not rest > 0:
                return i
            factor[i, i] = math.sqrt(rest)
    return width


@compiled
def _solved(factor: Floats, vector: Floats, solution: Floats) -> tuple[float, float]:
    """A row's leverage among the columns, and its residual."""
    leverage = rest = 0.0
    for i in range(len(vector)):
        rest = vector[i]
        for j in range(i):
            rest -= factor[i, j] * solution[j]
        if i < len(vector) - 1:
            solution[i] = rest / factor[i, i]
            leverage += solution[i] ** 2
    return leverage, rest


@compiled
def _too_influential(
    vectors: Floats, is_shrunk: NDArray[np.bool_], rows: Integers, factor: Floats, spare: int
) -> Integers:
    """The fewest rows without which the `spare` largest shares sum to less than 1."""
    shares, scratch = np.empty(len(rows)), np.empty(len(factor))
    for place, row in enumerate(rows):
        leverage, residual = _solved(factor, vectors[row], scratch)
        shares[place] = leverage + (residual / factor[-1, -1]) ** 2 + is_shrunk[row]
    order = np.argsort(-shares)
    shares, count = shares[order], 0
    while shares[count : count + spare].sum() > 1 - 1e-9:
        count += 1
    return rows[order[:count]]


@compiled
def _greatest_rise(vectors: Floats, rows: Integers, kept: Floats, factor: Floats) -> int:
    """The place of the row that adds most to the kept rows' loss or, before that, to their rank."""
    _factorise(kept, -1e-9, 0.0, factor)
    best, most, scratch = 0, -1.0, np.empty(len(factor))
    for place, row in enumerate(rows):
        leverage, residual = _solved(factor, vectors[row], scratch)
        rise = residual**2 / (1 + leverage) if leverage < 1e5 else leverage * (1 + residual**2)
        if rise > most:
            best, most = place, rise
    return best
