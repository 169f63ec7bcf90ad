"""Building a regression target a row at a time, each with its origin."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from hardreg.problems import Exact, Matrix, Origin, Origins, Regression
from hardreg.runtime.deadline import checkpoint

Target = TypeVar("Target", bound=Regression)

_ROWS_IN_A_SLICE = 16


class Rows:
    """The equations of a target so far, over columns with the given origins."""

    def __init__(self, columns: Sequence[Origin]) -> None:
        self._columns = columns
        self._origins: list[Origin] = []
        self._starts = [0]
        self._indices: list[int] = []
        self._values: list[Exact] = []
        self._b: list[Exact] = []

    def add(self, origin: Origin, terms: Iterable[tuple[int, Exact]], value: Exact) -> None:
        """Add the row: the sum of coefficient * x[column] over the terms equals `value`.

        The terms are (column, coefficient), each column at most once.
        """
        if not len(self._b) % _ROWS_IN_A_SLICE:
            checkpoint()
        for column, coefficient in sorted(terms):
            if coefficient:
                self._indices.append(column)
                self._values.append(coefficient)
        self._starts.append(len(self._indices))
        self._origins.append(origin)
        self._b.append(value)

    def instance(self, problem: type[Target], **fields: Any) -> Target:
        A = Matrix.from_csr(self._starts, self._indices, self._values, len(self._columns))
        return problem(A, self._b, origins=Origins(self._origins, self._columns), **fields)


def indicator(chosen: Iterable[int], length: int) -> tuple[int, ...]:
    ones = [0] * length
    for index in chosen:
        if 0 <= index < length:
            ones[index] = 1
    return tuple(ones)
