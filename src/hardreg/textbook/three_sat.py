"""3SAT."""

from collections.abc import Iterable, Iterator
from itertools import combinations, product
from random import Random
from typing import Any, ClassVar, Self

from hardreg.generators.samples import formulas
from hardreg.generators.samples.isomorphism import formulas_of
from hardreg.problems import CNF, BadInput


class ThreeSat(CNF):
    """Satisfiability of a `CNF` with three distinct variables in each clause.

    A solution has one literal for each variable, in order: v if it is true, and -v if it is false.

    Parameters
    ----------
    clauses : iterable of iterables of int
        The three literals of each clause.
    variables : int, optional
        The number of variables, which are counted from 1. By default it is the highest that occurs.

    Raises
    ------
    BadInput
        If a clause does not have three distinct variables.

    Examples
    --------
    >>> from hardreg.textbook import ThreeSat
    >>> ThreeSat([[1, -2, 3]]).is_solution([-1, -2, -3])
    True
    """

    kind: ClassVar[str] = "3sat"
    assumed: ClassVar[str] = "there are at least three variables"

    def __init__(self, clauses: Iterable[Iterable[int]], variables: int | None = None) -> None:
        super().__init__(clauses, variables)
        for clause in self.clauses:
            if not len(clause) == len(set(map(abs, clause))) == 3:
                raise BadInput(f"the clause {list(clause)} does not have three distinct variables")

    @classmethod
    def admit(cls, instance: object) -> Any:
        """A plain `CNF`, such as a DIMACS file gives, will do if its clauses fit."""
        formula = CNF.admit(instance)
        return formula if isinstance(formula, cls) else cls(formula.clauses, formula.variables)

    @classmethod
    def small_instances(cls, size: int) -> Iterator[Self]:
        """Under `size` clauses, repeats included, on three or four variables; and the least NO."""
        for n in (3, 4):
            clauses = [
                tuple(sorted(literals))
                for chosen in combinations(range(1, n + 1), 3)
                for literals in product(*((v, -v) for v in chosen))
            ]
            yield from (cls(formula, n) for formula in formulas_of(clauses, size - 1, n))
        yield cls(product((1, -1), (2, -2), (3, -3)))

    @classmethod
    def random_instance(cls, size: int, random: Random) -> CNF:
        return formulas.random_instance(cls, size, random, widths=[3])

    @classmethod
    def extreme_instances(cls, size: int, random: Random) -> Iterator[CNF]:
        return formulas.extreme_instances(cls, size, random, widths=[3])

    def edits(self, random: Random) -> Iterator[CNF]:
        return (formula for formula in formulas.edits(self, random) if formula.variables >= 3)
