"""Saying what the parts of a target stand for: as it is built with `Rows`, or with `Gadget`."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, TypeVar

from hardreg.problems import Exact, Matrix, Origin, Origins, Regression, Role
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


@dataclass(frozen=True)
class Gadget:
    """Some parts of a target that do one job, such as the triangle for one clause.

    `origin` is the job and what it is done for, as in `TRIANGLE.of(i)`. The parts are given as
    {index: name}, where a name may be "". A digit's index is its place value, such as 10**i.

    An edge belongs to the later of its ends' gadgets, unless it is among some gadget's `edges`.
    `places` has a point (x, y) for each vertex, with y downwards. A vertex of another gadget that
    gets a place here is drawn again there, to spare this gadget's edges a long way. `label` is
    written beside the vertices.
    """

    origin: Origin | Role
    _: KW_ONLY
    vertices: Mapping[int, str] = field(default_factory=dict)
    edges: Collection[tuple[int, int]] = ()
    places: Mapping[int, tuple[float, float]] = field(default_factory=dict)
    label: str = ""
    numbers: Mapping[int, str] = field(default_factory=dict)
    digits: Mapping[int, str] = field(default_factory=dict)
    sets: Mapping[int, str] = field(default_factory=dict)
    elements: Mapping[int, str] = field(default_factory=dict)
    rows: Mapping[int, str] = field(default_factory=dict)
    columns: Mapping[int, str] = field(default_factory=dict)


def literal_name(literal: int) -> str:
    """As the explorer writes it in a formula."""
    return f"x{literal}" if literal > 0 else f"¬x{-literal}"


def indicator(chosen: Iterable[int], length: int) -> tuple[int, ...]:
    ones = [0] * length
    for index in chosen:
        if 0 <= index < length:
            ones[index] = 1
    return tuple(ones)
