"""Gap Max-3Lin over the rationals."""

import operator
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, Self

from hardreg.problems import limits
from hardreg.problems.base import Listing, Problem, counted, distinct_labels
from hardreg.problems.exact import Exact, exact, excerpt, for_people, to_text, whole_number
from hardreg.problems.matrix import Matrix
from hardreg.problems.regression import RobustRegression
from hardreg.runtime.errors import BadInput


class Equation(NamedTuple):
    """A linear equation of a `Max3Lin` instance.

    Parameters
    ----------
    terms : tuple of (int, int)
        The left side, as pairs of a coefficient and the index of a variable. Variables may repeat.
    value : int or Fraction
        The right side.

    Examples
    --------
    >>> from hardreg.problems import Equation
    >>> Equation(((2, 0), (-1, 1)), 5).holds([3, 1])
    True
    """

    terms: tuple[tuple[int, int], ...]
    value: Exact

    def holds(self, x: Sequence[Exact]) -> bool:
        return sum(coefficient * x[variable] for coefficient, variable in self.terms) == self.value

    def coefficients(self) -> dict[int, int]:
        added: Counter[int] = Counter()
        for coefficient, variable in self.terms:
            added[variable] += coefficient
        return added


@dataclass(frozen=True, init=False)
class Max3Lin(Problem[Sequence[Exact]]):
    """Does some rational assignment violate at most k linear equations, each of up to three terms?

    A solution has a value for each variable. The answer is NO if every assignment violates more
    than `relaxed_k` equations, and "between" if it is neither YES nor NO.

    Parameters
    ----------
    variables : int or iterable of str
        The number of variables, or their names.
    equations : iterable
        Each is an `Equation`, or (i, j, l, b) for `x[i] + x[j] - x[l] = b`.
    k : int
        The most equations that a solution may violate.
    relaxed_k : int, optional
        The budget at which a NO must hold. By default it is k.

    Raises
    ------
    BadInput
        If an equation has more than three terms, or names an unknown variable.

    Examples
    --------
    >>> from hardreg.problems import Max3Lin
    >>> system = Max3Lin(3, [(0, 1, 2, 1), (0, 1, 2, 5)], k=1)
    >>> system.is_solution([1, 0, 0])
    True
    """

    kind: ClassVar[str] = "max3lin"

    variables: tuple[str, ...]
    equations: tuple[Equation, ...]
    k: int
    relaxed_k: int

    def __init__(
        self,
        variables: int | Iterable[str],
        equations: Iterable[Sequence[Any]],
        k: int,
        relaxed_k: int | None = None,
    ) -> None:
        if isinstance(variables, int):
            limits.limit("variables", variables, limits.COLUMNS)
            variables = [f"x{v + 1}" for v in range(variables)]
        names = distinct_labels("variables", map(str, variables))
        k = whole_number("k", k)
        self._freeze(
            variables=names,
            equations=tuple(_equation(given, len(names)) for given in equations),
            k=k,
            relaxed_k=k if relaxed_k is None else whole_number("relaxed k", relaxed_k, least=k),
        )

    def violated(self, x: Sequence[Exact]) -> list[int]:
        values = [exact(value) for value in x]
        return [i for i, equation in enumerate(self.equations) if not equation.holds(values)]

    def violation(self, candidate: Sequence[Exact]) -> str | None:
        if len(candidate) != len(self.variables):
            return f"it has {counted(len(candidate), 'value')}, not {len(self.variables)}"
        if (violated := len(self.violated(candidate))) > self.k:
            return f"it violates {counted(violated, 'equation')}, but k is {self.k}"
        return None

    def as_regression(self) -> RobustRegression:
        """The same equations as a matrix. Violating an equation is ignoring its row."""
        rows = (equation.coefficients() for equation in self.equations)
        values = [equation.value for equation in self.equations]
        A = Matrix.from_rows(rows, len(self.variables))
        return RobustRegression(A, values, self.k, relaxed_k=self.relaxed_k)

    @property
    def relaxed(self) -> Self:
        if self.relaxed_k == self.k:
            return self
        return type(self)(self.variables, self.equations, self.relaxed_k)

    def summary(self) -> str:
        gap = f" (relaxed to {self.relaxed_k:,})" if self.relaxed_k > self.k else ""
        return (
            f"Max-3Lin, {counted(len(self.equations), 'equation')}, "
            f"{counted(len(self.variables), 'variable')}, at most {self.k:,} violated{gap}"
        )

    def listing(self) -> Listing:
        rows = ((str(i + 1), self.part_name("equation", i)) for i in range(len(self.equations)))
        return Listing(self.summary(), ("", "equation"), rows, len(self.equations))

    def plain(self, solution: Sequence[Exact]) -> list[Any]:
        return [to_text(value) for value in solution]

    def describe(self, solution: Sequence[Exact]) -> list[str]:
        return [f"{n} = {for_people(v)}" for n, v in zip(self.variables, solution, strict=True)]

    def part_name(self, about: str, index: int) -> str:
        if about == "variable":
            return self.variables[index]
        terms, value = self.equations[index]
        left = " ".join(
            f"{'-' if c < 0 else '+'} {'' if abs(c) == 1 else abs(c)}{self.variables[v]}"
            for c, v in terms
        )
        return f"{left.removeprefix('+ ') or 0} = {for_people(value)}"


def _equation(given: Sequence[Any], variables: int) -> Equation:
    if len(given) == 4:
        given = (zip((1, 1, -1), given[:3], strict=True), given[3])
    try:
        pairs, value = given
        terms = tuple((operator.index(c), operator.index(v)) for c, v in pairs)
    except (TypeError, ValueError):
        raise BadInput(f"{excerpt(given)} is not an equation") from None
    if len(terms) > 3:
        raise BadInput(f"an equation has {len(terms)} terms, and Max-3Lin allows three")
    if not all(0 <= variable < variables for _, variable in terms):
        raise BadInput(f"an equation names a variable outside the {variables} that there are")
    return Equation(terms, exact(value))
