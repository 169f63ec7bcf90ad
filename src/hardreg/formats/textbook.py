"""The JSON of the textbook problems. No certificate holds one, so the checker cannot read it."""

from dataclasses import fields
from pkgutil import resolve_name
from typing import Any

import msgspec

from hardreg.checker.json_text import Strict, Written, read_numbers, shaped
from hardreg.problems import Problem, limits
from hardreg.problems.exact import to_text


class _Schema(Strict):
    def arguments(self) -> dict[str, Any]:
        return msgspec.structs.asdict(self)

    def unmentioned(self) -> int:
        """How many parts it declares and never lists, by which a small file could be dear."""
        return 0


class _Formula(_Schema):
    clauses: list[list[int]]
    variables: int | None = None

    def unmentioned(self) -> int:
        return (self.variables or 0) - 3 * len(self.clauses)


class _Graph(_Schema):
    n: int
    edges: list[tuple[int, int]]

    def unmentioned(self) -> int:
        return self.n - 2 * len(self.edges)


class _GraphWithK(_Graph):
    k: int


class _Digraph(_Schema):
    n: int
    arcs: list[tuple[int, int]]

    def unmentioned(self) -> int:
        return self.n - 2 * len(self.arcs)


class _Sets(_Schema):
    n: int
    sets: list[list[int]]
    k: int

    def unmentioned(self) -> int:
        return self.n - sum(map(len, self.sets))


class _Numbers(_Schema):
    numbers: list[Written]

    def arguments(self) -> dict[str, Any]:
        return {"numbers": read_numbers(self.numbers)}


class _Sum(_Numbers):
    target: Written

    def arguments(self) -> dict[str, Any]:
        return super().arguments() | {"target": read_numbers([self.target])[0]}


# The classes are a layer above, and load the solvers, so each is looked up only when needed.
SCHEMAS: dict[str, tuple[str, type[_Schema]]] = {
    "3sat": ("ThreeSat", _Formula),
    "independent-set": ("IndependentSet", _GraphWithK),
    "k-clique": ("KClique", _GraphWithK),
    "vertex-cover": ("VertexCover", _GraphWithK),
    "dominating-set": ("DominatingSet", _GraphWithK),
    "max-cut": ("MaxCut", _GraphWithK),
    "3-colouring": ("ThreeColouring", _Graph),
    "hamiltonian-cycle": ("HamiltonianCycle", _Graph),
    "directed-hamiltonian-cycle": ("DirectedHamiltonianCycle", _Digraph),
    "set-cover": ("SetCover", _Sets),
    "subset-sum": ("SubsetSum", _Sum),
    "partition": ("Partition", _Numbers),
}


def class_of(kind: str) -> Any:
    return resolve_name(f"hardreg.textbook:{SCHEMAS[kind][0]}")


def is_textbook(problem: Problem[Any]) -> bool:
    """A subclass is not, since it may mean something else by a solution."""
    return problem.kind in SCHEMAS and type(problem) is class_of(problem.kind)


def write_textbook(problem: Any) -> dict[str, Any]:
    written = {field.name: getattr(problem, field.name) for field in fields(problem)}
    if "sets" in written:
        written["sets"] = [*map(sorted, problem.sets)]
    if "numbers" in written:  # as text, since other parsers round long numbers
        written["numbers"] = [*map(to_text, problem.numbers)]
    if "target" in written:
        written["target"] = to_text(problem.target)
    return {"problem": problem.kind} | written


def read_textbook(kind: str, written: dict[str, Any]) -> Problem[Any]:
    found = shaped(written, SCHEMAS[kind][1])
    limits.limit("parts that are declared but not used", found.unmentioned(), limits.UNMENTIONED)
    problem: Problem[Any] = class_of(kind)(**found.arguments())
    return problem
