"""Saying what the parts of a target stand for: as it is built with `Rows`, or with `Gadget`."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, TypeVar

from hardreg.problems import Exact, Matrix, Origin, Origins, Regression, Role
from hardreg.runtime.deadline import checkpoint

Target = TypeVar("Target", bound=Regression)

_ROWS_IN_A_SLICE = 16


class Rows:
    """A builder of a regression target, which records what each row and column stands for.

    Parameters
    ----------
    columns : sequence of Origin
        The origin of each column.

    Examples
    --------
    >>> from hardreg.problems import RobustRegression
    >>> from hardreg.reductions import Role, Rows
    >>> pin = Role("pin", "set", "Pulls the set's variable to 0 or 1.")
    >>> rows = Rows([Role("choice", "set", "Is 1 if the set is chosen.").of(0)])
    >>> rows.add(pin.of(0), [(0, 1)], 0)
    >>> rows.add(pin.of(0), [(0, 1)], 1)
    >>> rows.instance(RobustRegression, k=1).A
    [[1], [1]]
    """

    def __init__(self, columns: Sequence[Origin]) -> None:
        self._columns = columns
        self._origins: list[Origin] = []
        self._starts = [0]
        self._indices: list[int] = []
        self._values: list[Exact] = []
        self._b: list[Exact] = []

    def add(self, origin: Origin, terms: Iterable[tuple[int, Exact]], value: Exact) -> None:
        """Add a row with this `origin`, which says that the sum of the `terms` equals `value`.

        Each term is a pair of a column and its coefficient. A column may occur only once.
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
        """Build an instance of the class `problem` from the rows, with other `fields` such as k."""
        A = Matrix.from_csr(self._starts, self._indices, self._values, len(self._columns))
        return problem(A, self._b, origins=Origins(self._origins, self._columns), **fields)


@dataclass(frozen=True)
class Gadget:
    """Some parts of a target that do one job, such as the triangle for one clause.

    A rule's `name_gadgets` returns these, so that the explorer can name and draw the target. Parts
    are given as {index: name}, where a name may be "".

    Parameters
    ----------
    origin : Origin or Role
        The job, and what it is done for, as in `TRIANGLE.of(i)`.
    vertices : mapping
        The gadget's vertices.
    edges : collection of (int, int)
        Edges to claim. Any other edge belongs to the later of its ends' gadgets.
    places : mapping
        A point (x, y) for each vertex, with y downwards. A vertex of another gadget that gets a
        place here is drawn again there, which keeps this gadget's edges short.
    label : str
        Text to write beside the vertices.
    numbers, digits : mapping
        The gadget's numbers and digits. A digit's index is its place value, such as `10**i`.
    sets, elements : mapping
        The gadget's sets and elements.
    rows, columns : mapping
        The gadget's rows and columns.

    Examples
    --------
    >>> from hardreg.reductions import Gadget, Role
    >>> pair = Role("pair", "variable", "At most one of the two literals is chosen.")
    >>> Gadget(pair.of(0), vertices={0: "x1", 1: "not x1"}).origin.role.name
    'pair'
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
    """Name a literal as the explorer writes it in a formula.

    Parameters
    ----------
    literal : int
        A variable counted from 1, or its negative for the negation.

    Returns
    -------
    str
        The name.

    Examples
    --------
    >>> from hardreg.reductions import literal_name
    >>> literal_name(3), literal_name(-3)
    ('x3', '¬x3')
    """
    return f"x{literal}" if literal > 0 else f"¬x{-literal}"


def indicator(chosen: Iterable[int], length: int) -> tuple[int, ...]:
    ones = [0] * length
    for index in chosen:
        if 0 <= index < length:
            ones[index] = 1
    return tuple(ones)
