"""The bounds that close a case. docs/reference/certificate.md states each, and why it holds.

The loss of x, less the floor, is a quadratic form in (x, -1). Its matrix is the Gram matrix of the
columns and b, with the floor taken off the corner. If that is semidefinite, no x is below it.
"""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from heapq import nlargest
from itertools import filterfalse
from math import prod
from operator import mul, sub
from typing import NamedTuple

from hardreg.kernel.conditions import require
from hardreg.kernel.effort import Effort, elimination_work
from hardreg.kernel.evidence import Bound
from hardreg.kernel.lanes import Lanes
from hardreg.kernel.semidefinite import Rows, exact_shares, holds_exactly, holds_rounded
from hardreg.problems import Exact, Regression, RobustRegression, SparseRegression, limits
from hardreg.problems.data_rows import DataRows, ridge_rows
from hardreg.runtime.deadline import paced

# The first is quickest, and the last sees through large offsets and nearly exact fits.
_PRECISIONS = (30, 60, 240)
_GRAM_ENTRIES_KEPT = 4_000_000


class Leaf(NamedTuple):
    bound: int
    used: tuple[int, ...]
    barred: tuple[int, ...]
    vector: Sequence[int]


def _length(integers: Sequence[int]) -> int:
    """That of the longest, on a scale at which a product costs its factors' lengths multiplied."""
    return 1 + max(map(int.bit_length, integers), default=0) // 256


class _Bounds:
    """`data` has the columns of A and then b. Their numerators are over the instance's scales."""

    def __init__(self, instance: Regression, floor: Exact, effort: Effort) -> None:
        A, self.height = instance.A, instance.A.height - len(ridge_rows(instance))
        self.size, self.k, self.effort = A.width + 1, instance.k, effort
        dense = zip(A.dense, A.denominators, strict=False)
        largest = [scale // column.denominator << 8 * column.width - 2 for column, scale in dense]
        self.length = _length([*largest, *A.sparse.numerators, *instance.integer_b[0]])
        effort.charge(self.height * A.width * self.length**2 + A.entries + A.height)
        self.data = DataRows.of(instance)
        self.floor = floor * self.data.denominators[-1] ** 2
        self.floor_length = _length(self.floor.as_integer_ratio())
        self.most_held = 0

    def numerators(self, j: int) -> list[int]:
        return self.data.columns[j].numerators(self.data.denominators[j])

    def matrix_work(self, size: int, borders: int) -> int:
        """That of `reaches_floor`. The largest matrix so far also pays for its memory."""
        held, before = (size + borders) * size * self.length, self.most_held
        self.most_held = max(before, held)
        scaling = ((size + borders) * 2 * self.length + self.floor_length) * self.floor_length
        return elimination_work(size, borders) + held + scaling + 200 * (self.most_held - before)

    def reaches_floor(self, gram: Rows, borders: Rows, spare: int) -> bool:
        """b comes last. It is scaled by the floor's denominator, to keep to integers."""
        p, q = self.floor.as_integer_ratio()
        M = [*gram[:-1], [entry * q for entry in gram[-1]]]
        M[-1] = [*M[-1][:-1], (M[-1][-1] - p) * q]
        borders = [(*row[:-2], row[-2] * q, row[-1]) for row in borders]
        for bits in _PRECISIONS:
            if holds_rounded(M, borders, spare, bits):
                return True
        self.charge_exact(M, borders)
        return holds_exactly(M, borders, spare)

    def charge_exact(self, M: Rows, borders: Rows) -> None:
        """The entries grow as long as the minors. In the last rows, a long floor adds to that."""
        most = 1 + sum(row[-1].bit_length() for row in M[:-1]) // 600
        last = 1 + max(row[-1].bit_length() for row in (*M[-1:], *borders)) // 600
        last_rows = (1 + len(borders)) * len(M) * (len(M) * most + last) * last
        self.effort.charge(elimination_work(len(M), len(borders)) * most**2 + last_rows)


class SparseBounds(_Bounds):
    def __init__(self, instance: SparseRegression, floor: Exact, effort: Effort) -> None:
        super().__init__(instance, floor, effort)
        self.free, self.items, self.b = instance.free, instance.items, instance.A.width
        self.ridge, self.factors = self.data.ridges, self.data.factors
        effort.charge((instance.A.height - self.height) * self.length**2)
        self.product_work = (self.height + 30) * self.size * self.length**2
        self.gram_row = lru_cache(1 + _GRAM_ENTRIES_KEPT // self.size // self.length)(
            self._gram_row
        )

    def work(self, leaf: Leaf) -> int:
        size, allowed = len(self.free) + len(leaf.used) + 1, self.size - len(leaf.barred)
        if leaf.bound == Bound.RIDGE:
            length = self.length + _length(leaf.vector) - 1
            columns = max(allowed, self.size // 8)  # all are multiplied, but in lanes
            return columns * (self.height + 8) * length**2 + 4 * self.floor_length * length
        size = allowed if leaf.bound == Bound.ALL else size
        return self.matrix_work(size, (allowed - size) * (len(leaf.used) < self.k)) + len(
            self.items
        )

    def holds(self, leaf: Leaf) -> bool:
        fitted, spare = [*self.free, *leaf.used], self.k - len(leaf.used)
        undecided = list(filterfalse({*leaf.used, *leaf.barred}.__contains__, self.items))
        if leaf.bound == Bound.RIDGE:
            return self._ridge_holds(fitted, undecided, spare, leaf.vector)
        if leaf.bound == Bound.SPANNED:
            *M, last = self._gram(fitted)
            self.charge_exact(M, [last])
            shares = exact_shares(M, [last])  # none for a column of zeros
            return shares is not None and all(share == 1 for share in shares)
        if leaf.bound == Bound.ALL:
            return self.reaches_floor(self._gram([*fitted, *undecided, self.b]), (), 0)
        fitted.append(self.b)
        lines = [*map(self.gram_row, fitted), self._squares] if spare else []
        borders = [*zip(*(map(line.__getitem__, undecided) for line in lines), strict=True)]
        return self.reaches_floor(self._gram(fitted), borders, spare)

    def _ridge_holds(
        self, fitted: list[int], undecided: list[int], spare: int, y: Sequence[int]
    ) -> bool:
        require(len(y) == self.height, "ridge-length", "y needs a value for each data row")
        gains, products = [], self._products(y)
        for j in (*fitted, *undecided):
            if (product := products[j]) and not self.ridge[j]:
                return False
            gains.append(product and -(-product * product // self.ridge[j]))
        length = sum(map(mul, y, y)) + sum(gains[: len(fitted)])
        length += sum(nlargest(spare, gains[len(fitted) :]))
        return any(y) and products[self.b] ** 2 >= self.floor * length

    def _gram(self, columns: Sequence[int]) -> Rows:
        rows = enumerate(map(self.gram_row, columns), 1)
        return [[*map(row.__getitem__, columns[:end])] for end, row in rows]

    def _gram_row(self, j: int) -> list[int]:
        self.effort.charge(self.product_work // 2)
        row = self._products(self.numerators(j))
        row[j] += self.ridge[j]
        return row

    def _products(self, y: Sequence[int]) -> list[int]:
        return list(map(mul, self._lanes.products(y), self.factors))

    @cached_property
    def _squares(self) -> list[int]:
        """The diagonal of the Gram matrix."""
        self.effort.charge(self.product_work)
        columns = zip(map(self.numerators, paced(range(self.size), 1)), self.ridge, strict=True)
        return [sum(map(mul, column, column), ridge) for column, ridge in columns]

    @cached_property
    def _lanes(self) -> Lanes:
        return Lanes(self.data.columns)


class RobustBounds(_Bounds):
    def __init__(self, instance: RobustRegression, floor: Exact, effort: Effort) -> None:
        super().__init__(instance, floor, effort)
        limits.limit("cells in a dense exact matrix", prod(instance.A.shape), limits.ENTRIES)
        self.rows = list(zip(*map(self.numerators, range(self.size)), strict=True))
        self.row_work = (self.size * self.length) ** 2 // 2 + 1

    def work(self, leaf: Leaf) -> int:
        summed, borders = leaf.barred if leaf.bound == Bound.ALL else leaf.used, 0
        if leaf.bound == Bound.LEVERAGE and len(leaf.used) < self.k:
            borders = len(self.rows) - len(leaf.barred)
        return self.matrix_work(self.size, borders) + (len(summed) + 8) * self.row_work

    def holds(self, leaf: Leaf) -> bool:
        if leaf.bound == Bound.ALL:
            return self.reaches_floor(self._gram(leaf.barred), (), 0)
        pairs = zip(self.total, self._gram(leaf.used), strict=True)
        spare, decided = self.k - len(leaf.used), {*leaf.used, *leaf.barred}
        borders = [(*z, 1) for i, z in enumerate(self.rows if spare else ()) if i not in decided]
        return self.reaches_floor([[*map(sub, *pair)] for pair in pairs], borders, spare)

    @cached_property
    def total(self) -> Rows:
        self.effort.charge(len(self.rows) * self.row_work)
        return self._gram(range(len(self.rows)))

    def _gram(self, rows: Sequence[int]) -> Rows:
        vectors = [*zip(*map(self.rows.__getitem__, rows), strict=True)] or [()] * self.size
        return [[sum(map(mul, u, v)) for v in vectors[:end]] for end, u in enumerate(vectors, 1)]
