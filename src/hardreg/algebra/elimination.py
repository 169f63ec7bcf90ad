"""Sparse Gaussian elimination in integers, which remembers how each row was combined.

Its work is counted by `products`. proofs/Hardreg/Algebra/Clearing.lean takes the same steps, and
must come to the same count, so that the two checkers refuse the same files.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from heapq import heapify, heappop, heappush
from math import gcd
from typing import NamedTuple

from hardreg.problems import Exact
from hardreg.problems.exact import exact
from hardreg.runtime.deadline import checkpoint

Combination = dict[int, int]
Row = tuple[int, Iterable[tuple[int, int]]]  # a name, and the non-zeros by column

_SHORT = 512  # bits; a product of shorter numbers costs no more than the loop around it
_SLICE = 10_000  # of work, between checkpoints


class _Pivot(NamedTuple):
    column: int
    row: dict[int, int]
    combination: Combination
    size: int
    bits: int  # in its longest number


class Echelon:
    """A basis of the rows added so far: each row that is independent of the earlier ones."""

    def __init__(self, spend: Callable[[int], None] = lambda _: None) -> None:
        """`spend` is told of the work a slice at a time, and may raise to stop it."""
        self._pivots: list[_Pivot] = []
        self._rank_of: dict[int, int] = {}
        self._spend, self._unspent = spend, 0
        self.held = 0  # non-zeros in the basis and in the dependencies

    def dependencies(self, rows: Iterable[Row]) -> Iterator[tuple[int, Combination]]:
        """Add the rows. Yield each that the basis spans, with the combination that gives zero."""
        for name, entries in rows:
            if dependency := self.add(name, entries):
                yield name, dependency
        self._spend(self._unspent)
        self._unspent = 0

    def contradictions(
        self, rows: Iterable[Row], b: Sequence[Exact]
    ) -> Iterator[tuple[int, Combination]]:
        """The dependencies that read 0 = c, for the right sides b[name]."""
        return ((name, y) for name, y in self.dependencies(rows) if dot(y, b))

    def add(self, name: int, entries: Iterable[tuple[int, int]]) -> Combination | None:
        """Add a row. If the basis spans it, return the combination of rows that gives zero.

        That combination is unique, given that it is primitive and positive on the new row.
        """
        row, combination = dict(entries), {name: 1}
        rank_of = self._rank_of
        # A pivot's row holds no earlier pivot's column, so this order never brings one back.
        due = [rank_of[j] for j in row if j in rank_of]
        heapify(due)
        self._unspent += len(row) + 1
        longest, cancelled = bits_in(row.values()), 0
        while due:
            column, pivot_row, pivot_combination, size, bits = self._pivots[heappop(due)]
            if column not in row:
                continue
            factor, remainder = divmod(row[column], pivot_row[column])
            if remainder:
                common = gcd(row[column], pivot_row[column])
                factor, scale = row[column] // common, pivot_row[column] // common
                self._charge(len(row) + len(combination), longest, scale.bit_length())
                longest += scale.bit_length()
                row = {j: value * scale for j, value in row.items()}
                combination = {i: value * scale for i, value in combination.items()}
            longest = max(longest, factor.bit_length() + bits)
            self._charge(size, longest, min(factor.bit_length(), bits))
            for j in pivot_row:
                if j not in row and j in rank_of:
                    heappush(due, rank_of[j])
            subtract(row, factor, pivot_row)
            subtract(combination, factor, pivot_combination)
            # The scales pile up as a common factor, which is too dear to look for at every step.
            if remainder and combination[name].bit_length() > 2 * cancelled + _SHORT:
                row, combination = self._cancel(name, row, combination, longest)
                longest = bits_in([*row.values(), *combination.values()])
                cancelled = combination[name].bit_length()
        if combination[name] != 1:
            row, combination = self._cancel(name, row, combination, longest)
        self.held += len(row) + len(combination)
        if not row:
            return combination
        column = max(row)
        rank_of[column] = len(self._pivots)
        values = [*row.values(), *combination.values()]
        self._pivots.append(_Pivot(column, row, combination, len(values), bits_in(values)))
        return None

    def solve(self, b: Sequence[Exact]) -> dict[int, Exact]:
        """An x, by column, with row . x = b[name] for each row of the basis."""
        x: dict[int, Exact] = {}
        for column, row, combination, size, bits in reversed(self._pivots):
            self._charge(size, bits, bits)
            rest = dot(combination, b) - sum(value * x.get(j, 0) for j, value in row.items())
            x[column] = exact(Fraction(rest, row[column]))
        return x

    def _cancel(
        self, name: int, row: dict[int, int], combination: Combination, longest: int
    ) -> tuple[dict[int, int], Combination]:
        self._charge(len(row) + len(combination), longest, combination[name].bit_length())
        common = gcd(*combination.values()) * (1 if combination[name] > 0 else -1)
        row = {j: value // common for j, value in row.items()}
        return row, {i: value // common for i, value in combination.items()}

    def _charge(self, count: int, bits: int, other_bits: int) -> None:
        self._unspent += products(count, bits, other_bits)
        if self._unspent > _SLICE:
            checkpoint()
            self._spend(self._unspent)
            self._unspent = 0


def dot(combination: Mapping[int, int], values: Sequence[Exact]) -> Exact:
    return sum(factor * values[i] for i, factor in combination.items())


def subtract(vector: dict[int, int], factor: int, other: Mapping[int, int]) -> None:
    """Take a multiple of the other from the vector, which keeps no zeros."""
    for key, value in other.items():
        if difference := vector.get(key, 0) - factor * value:
            vector[key] = difference
        else:
            vector.pop(key, None)


def products(count: int, bits: int, other_bits: int) -> int:
    """The work of so many products of numbers of these lengths. One of short numbers costs 1."""
    return count * (1 + bits // _SHORT) * (1 + other_bits // _SHORT)


def bits_in(values: Iterable[int]) -> int:
    """The length of the longest."""
    return max(map(int.bit_length, values), default=0)
