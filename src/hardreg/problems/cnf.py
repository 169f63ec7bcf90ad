"""Satisfiability of a formula in conjunctive normal form."""

import operator
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any, ClassVar

from hardreg.problems import limits
from hardreg.problems.base import Listing, Problem, counted
from hardreg.problems.exact import whole_number
from hardreg.runtime.errors import BadInput

Clause = tuple[int, ...]


@dataclass(frozen=True, init=False)
class CNF(Problem[Sequence[int]]):
    """Does some assignment satisfy every clause?

    As in DIMACS, the literal v says that variable v is true and -v that it is false. A solution
    has one literal for each variable, in order.

    Parameters
    ----------
    clauses : iterable of iterables of int
        The literals of each clause.
    variables : int, optional
        The number of variables, which are counted from 1. By default it is the highest that occurs.

    Raises
    ------
    BadInput
        If a literal is 0, or is past `variables`.

    Examples
    --------
    >>> from hardreg.problems import CNF
    >>> CNF([[1, 2], [-1]]).is_solution([-1, 2])
    True
    """

    kind: ClassVar[str] = "cnf"

    clauses: tuple[Clause, ...]
    variables: int

    def __init__(self, clauses: Iterable[Iterable[int]], variables: int | None = None) -> None:
        listed = tuple(tuple(dict.fromkeys(map(operator.index, clause))) for clause in clauses)
        if any(0 in clause for clause in listed):
            raise BadInput("0 is not a literal")
        highest = max((abs(literal) for clause in listed for literal in clause), default=0)
        count = highest if variables is None else variables
        self._freeze(clauses=listed, variables=whole_number("variables", count, least=highest))
        limits.limit("variables", self.variables, limits.COLUMNS)

    def violation(self, candidate: Sequence[int]) -> str | None:
        if [abs(literal) for literal in candidate] != list(range(1, self.variables + 1)):
            return f"it must hold one literal for each of the {self.variables} variables, in order"
        true = set(candidate)
        for index, clause in enumerate(self.clauses):
            if true.isdisjoint(clause):
                return f"the clause {self.part_name('clause', index)} is false"
        return None

    def candidates(self) -> Iterator[Clause]:
        return product(*((-v, v) for v in range(1, self.variables + 1)))

    def summary(self) -> str:
        return f"CNF, {counted(self.variables, 'variable')}, {counted(len(self.clauses), 'clause')}"

    def listing(self) -> Listing:
        rows = ((str(i + 1), self.part_name("clause", i)) for i in range(len(self.clauses)))
        return Listing(self.summary(), ("", "clause"), rows, len(self.clauses))

    def plain(self, solution: Sequence[int]) -> list[Any]:
        return list(solution)

    def describe(self, solution: Sequence[int]) -> list[str]:
        return [_literal_name(literal) for literal in solution]

    def part_name(self, about: str, index: int) -> str:
        if about == "variable":
            return f"x{index + 1}"
        return "(" + " or ".join(map(_literal_name, self.clauses[index])) + ")"


def _literal_name(literal: int) -> str:
    return f"x{literal}" if literal > 0 else f"not x{-literal}"
