"""Sparse Gaussian elimination in integers, which remembers how each row was combined."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from heapq import heapify, heappop, heappush
from math import gcd
from typing import NamedTuple

from hardreg.problems import Exact
from hardreg.problems.deadline import checkpoint
from hardreg.problems.exact import exact

Combination = dict[int, int]


class _Pivot(NamedTuple):
    column: int
    row: dict[int, int]
    combination: Combination


class Echelon:
    """A basis of the rows added so far: each row that is independent of the earlier ones."""

    def __init__(self) -> None:
        self._pivots: list[_Pivot] = []
        self._rank_of: dict[int, int] = {}
        self.work = 0  # entries touched so far

    def add(self, name: int, entries: Iterable[tuple[int, int]]) -> Combination | None:
        """Add a row. If the basis spans it, return the combination of rows that gives zero.

        That combination is unique, given that it is primitive and positive on the new row.
        """
        checkpoint()
        row, combination = dict(entries), {name: 1}
        rank_of = self._rank_of
        # A pivot's row holds no earlier pivot's column, so this order never brings one back.
        due = [rank_of[j] for j in row if j in rank_of]
        heapify(due)
        self.work += len(row) + 1
        while due:
            column, pivot_row, pivot_combination = self._pivots[heappop(due)]
            if column not in row:
                continue
            factor, remainder = divmod(row[column], pivot_row[column])
            if remainder:
                common = gcd(row[column], pivot_row[column])
                factor, scale = row[column] // common, pivot_row[column] // common
                row = {j: value * scale for j, value in row.items()}
                combination = {i: value * scale for i, value in combination.items()}
            for j in pivot_row:
                if j not in row and j in rank_of:
                    heappush(due, rank_of[j])
            _subtract(row, factor, pivot_row)
            _subtract(combination, factor, pivot_combination)
            self.work += len(pivot_row) + len(pivot_combination)
        common = gcd(*combination.values()) * (1 if combination[name] > 0 else -1)
        if common != 1:
            row = {j: value // common for j, value in row.items()}
            combination = {i: value // common for i, value in combination.items()}
        if not row:
            return combination
        column = max(row)
        rank_of[column] = len(self._pivots)
        self._pivots.append(_Pivot(column, row, combination))
        return None

    def solve(self, b: Sequence[Exact]) -> dict[int, Exact]:
        """An x, by column, with row . x = b[name] for each row of the basis."""
        x: dict[int, Exact] = {}
        for column, row, combination in reversed(self._pivots):
            rest = dot(combination, b) - sum(value * x.get(j, 0) for j, value in row.items())
            x[column] = exact(Fraction(rest, row[column]))
        return x


def dot(combination: Mapping[int, int], values: Sequence[Exact]) -> Exact:
    return sum(factor * values[i] for i, factor in combination.items())


def _subtract(vector: dict[int, int], factor: int, other: dict[int, int]) -> None:
    for key, value in other.items():
        if difference := vector.get(key, 0) - factor * value:
            vector[key] = difference
        else:
            del vector[key]
