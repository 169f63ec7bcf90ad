"""Clauses, numbered from 1 in the order they are added, and the one cardinality encoding."""

from collections.abc import Iterable, Sequence
from itertools import combinations

from hardreg.problems import limits

_PAIRWISE_UP_TO = 8


class Formula:
    """Item i is the variable i + 1. Counters take the variables after the items'."""

    def __init__(self, items: int) -> None:
        self.variables = items
        self.clauses: list[tuple[int, ...]] = []

    def add(self, literals: Iterable[int]) -> None:
        self.clauses.append(tuple(literals))

    def exactly_one(self, literals: Sequence[int]) -> None:
        self.add(literals)
        self.at_most(1, literals)

    def at_most(self, k: int, literals: Sequence[int]) -> None:
        n = len(literals)
        if k >= n:
            return
        if k == 0:
            self.clauses += [(-literal,) for literal in literals]
        elif k == 1 and n <= _PAIRWISE_UP_TO:
            self.clauses += [(-first, -second) for first, second in combinations(literals, 2)]
        else:
            self._sequential_counter(k, literals)

    def _sequential_counter(self, k: int, literals: Sequence[int]) -> None:
        """Sinz's counter, without the cells that cannot matter.

        Read cell(c, j) as: at least c + 1 of the first c + j + 1 literals are true.
        """
        width = len(literals) - k
        limits.limit("cells in an at-most-k counter", (k - 1) * (width - 1), limits.COUNTER_CELLS)
        first = self.variables + 1
        self.variables += k * width

        def cell(c: int, j: int) -> int:
            return first + c * width + j

        for c in range(k):
            self.clauses += [(-cell(c, j), cell(c, j + 1)) for j in range(width - 1)]
        self.clauses += [(-literals[j], cell(0, j)) for j in range(width)]
        for c in range(1, k):
            self.clauses += [(-literals[c + j], -cell(c - 1, j), cell(c, j)) for j in range(width)]
        self.clauses += [(-literals[k + j], -cell(k - 1, j)) for j in range(width)]


def variables(items: Iterable[int]) -> list[int]:
    return [item + 1 for item in items]
