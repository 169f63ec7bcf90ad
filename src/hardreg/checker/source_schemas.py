"""The JSON of the problems that rules start from. docs/reference/formats.md has the schemas."""

from typing import Any

from hardreg import problems
from hardreg.checker.json_text import Strict, Written
from hardreg.problems import Problem
from hardreg.problems.base import Label
from hardreg.problems.exact import whole_number


class _Cover(Strict):
    universe: list[Label]
    sets: list[list[Label]] | dict[str, list[Label]]
    names: list[str] | None = None
    slack: int = 0

    def problem(self) -> Problem[Any]:
        return problems.ExactCover(self.universe, self.sets, names=self.names, slack=self.slack)


class _Clique(Strict):
    vertices: list[Label]
    edges: list[list[Label]]
    k: int
    max_weight: Written | None = None

    def problem(self) -> Problem[Any]:
        k = whole_number("k", self.k, least=1)  # as the checker in Lean demands
        return problems.Clique(self.vertices, self.edges, k, self.max_weight)


class _CNF(Strict):
    clauses: list[list[int]]
    variables: int | None = None

    def problem(self) -> Problem[Any]:
        return problems.CNF(self.clauses, self.variables)


class _Max3Lin(Strict):
    variables: list[str]
    equations: list[tuple[list[tuple[int, int]], Written]]
    k: int
    relaxed_k: int | None = None

    def problem(self) -> Problem[Any]:
        return problems.Max3Lin(self.variables, self.equations, self.k, self.relaxed_k)


SCHEMAS = {"exact-cover": _Cover, "clique": _Clique, "cnf": _CNF, "max3lin": _Max3Lin}
