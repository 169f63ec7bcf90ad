"""Hamiltonian Cycle, in a graph and in a directed graph."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations
from random import Random
from typing import Any, ClassVar, Self

from hardreg.generators.samples.cliques import Edge, cycle, extreme_graphs
from hardreg.generators.samples.parts import prefixes
from hardreg.kernel.formula import Formula
from hardreg.problems import Problem
from hardreg.problems.base import counted, selection_violation
from hardreg.problems.exact import whole_number
from hardreg.solvers.budget import Budget
from hardreg.solvers.sat.models import models
from hardreg.textbook import hard_graphs
from hardreg.textbook.graphs import Graph, checked_pairs, pair_edits
from hardreg.textbook.subsets import Indices, subsets


class _Tours(Problem[Sequence[int]]):
    """The cycles of `arcs` through all n vertices, of which a cycle needs `shortest`."""

    shortest: ClassVar[int]
    n: int
    arcs: Any

    def violation(self, candidate: Sequence[int]) -> str | None:
        if self.n < self.shortest:
            return f"a cycle needs at least {self.shortest} vertices"
        if len(candidate) != self.n or selection_violation("vertex", candidate, self.n):
            return f"it must list each of the {self.n} vertices once"
        missing = set(cycle(candidate)).difference(self.arcs)
        return "nothing leads from {} to {}".format(*min(missing)) if missing else None

    def candidates(self) -> Iterator[Indices]:
        return permutations(range(self.n))

    def find_solutions(self, budget: Budget, random: Random) -> Iterator[Indices]:
        """SAT picks an arc into and out of each vertex, and short cycles are ruled out as found."""
        n, arcs = self.n, self.arcs
        if n < self.shortest:
            return
        formula, variable = Formula(len(arcs)), {arc: item + 1 for item, arc in enumerate(arcs)}
        leaving: list[list[int]] = [[] for _ in range(n)]
        entering: list[list[int]] = [[] for _ in range(n)]
        for (u, v), literal in variable.items():
            leaving[u].append(literal)
            entering[v].append(literal)
            if n > 2 and u < v and (v, u) in variable:
                formula.add((-literal, -variable[v, u]))
        for literals in (*leaving, *entering):
            formula.exactly_one(literals)

        def loops(chosen: Indices) -> Iterator[list[int]]:
            after = dict(arcs[item] for item in chosen)
            while after:
                loop = [next(iter(after))]
                while (following := after.pop(loop[-1])) != loop[0]:
                    loop.append(following)
                yield loop

        def ways_out(chosen: Indices) -> Iterator[list[int]]:
            budget.spend(len(arcs))
            for inside in map(set, loops(chosen)):
                if len(inside) < n:
                    yield [
                        a
                        for u in sorted(inside)
                        for a in leaving[u]
                        if arcs[a - 1][1] not in inside
                    ]

        for chosen in models(formula, len(arcs), budget, random, ways_out):
            (order,), start = loops(chosen), random.randrange(n)
            yield (*order[start:], *order[:start])

    @classmethod
    def planted(cls: type[Any], size: int, seed: int) -> tuple[Any, Indices]:
        random = Random(seed)
        order = random.sample(range(size), size)
        others = (pair for pair in permutations(range(size), 2) if random.random() < 2 / size)
        return cls(size, (*cycle(order), *others)), tuple(order)

    @classmethod
    def hidden(cls: type[Any], size: int, seed: int) -> tuple[Any, Indices]:
        edges, order, _ = hard_graphs.hidden_tour(size, seed)
        return cls(size, _both_ways(edges)), order

    @classmethod
    def easy_and_hard(cls: type[Any], size: int, seed: int) -> tuple[Any, Indices, Any]:
        (easy, order, n), hard = hard_graphs.tour_twins(size - size % 2, seed)
        return cls(n, _both_ways(easy)), order, cls(n, _both_ways(hard))


@dataclass(frozen=True)
class DirectedHamiltonianCycle(_Tours):
    """Does a cycle of arcs visit every vertex once? A solution lists them in order, from any one.

    Parameters
    ----------
    n : int
        The number of vertices, which are 0 to n - 1.
    arcs : iterable of (int, int)
        The arcs, as (from, to). The attribute is a sorted tuple of distinct pairs.

    Raises
    ------
    BadInput
        If an arc is a loop, or has an end that is not a vertex.

    Examples
    --------
    >>> from hardreg.textbook import DirectedHamiltonianCycle
    >>> triangle = DirectedHamiltonianCycle(3, [(0, 1), (1, 2), (2, 0)])
    >>> triangle.is_solution([1, 2, 0]), triangle.is_solution([2, 1, 0])
    (True, False)
    """

    kind: ClassVar[str] = "directed-hamiltonian-cycle"
    assumed: ClassVar[str] = "n >= 2"
    shortest: ClassVar[int] = 2

    n: int
    arcs: tuple[Edge, ...]

    def __post_init__(self) -> None:
        n = whole_number("n", self.n)
        self._freeze(n=n, arcs=tuple(sorted(set(checked_pairs(n, self.arcs)))))

    def summary(self) -> str:
        vertices = counted(self.n, "vertex", "vertices")
        return f"{self.kind}, {vertices}, {counted(len(self.arcs), 'arc')}"

    def part_name(self, about: str, index: int) -> str:
        return "{}->{}".format(*self.arcs[index]) if about == "edge" else str(index)

    @classmethod
    def small_instances(cls, size: int) -> Iterator[Self]:
        """Every directed graph on two or more, and under `size`, vertices."""
        for n in range(2, size):
            pairs = list(permutations(range(n), 2))
            for chosen in subsets(len(pairs)):
                yield cls(n, tuple(pairs[index] for index in chosen))

    @classmethod
    def random_instance(cls, size: int, random: Random) -> Self:
        density = random.uniform(1.5, 5) / size
        pairs = permutations(range(size), 2)
        return cls(size, tuple(pair for pair in pairs if random.random() < density))

    @classmethod
    def extreme_instances(cls, size: int, random: Random) -> Iterator[Self]:
        for edges in extreme_graphs(size, random):
            yield from (cls(size, tuple(edges)), cls(size, _both_ways(edges)))

    def across_threshold(self, random: Random) -> Sequence[Self]:
        return [type(self)(self.n, tuple(first)) for first in prefixes(self.arcs, random)]

    def edits(self, random: Random) -> Iterator[Self]:
        return (type(self)(n, arcs) for n, arcs in pair_edits(self.n, self.arcs, random) if n >= 2)


class HamiltonianCycle(_Tours, Graph):
    """Does a cycle visit every vertex once? A solution lists them in order, from any one.

    Parameters
    ----------
    n : int
        The number of vertices, which are 0 to n - 1.
    edges : iterable of (int, int)
        The edges, which may be repeated or given either way round. The attribute is a sorted tuple
        of distinct pairs u < v.

    Raises
    ------
    BadInput
        If an edge is a loop, or has an end that is not a vertex.

    Examples
    --------
    >>> from hardreg.textbook import HamiltonianCycle
    >>> HamiltonianCycle(3, [(0, 1), (1, 2), (0, 2)]).is_solution([1, 0, 2])
    True
    """

    kind: ClassVar[str] = "hamiltonian-cycle"
    assumed: ClassVar[str] = "n >= 3"
    shortest: ClassVar[int] = 3

    @property
    def arcs(self) -> tuple[Edge, ...]:
        return _both_ways(self.edges)

    @property
    def is_usual(self) -> bool:
        """Books differ on whether fewer than three vertices have a cycle."""
        return self.n >= self.shortest


def _both_ways(edges: Sequence[Edge]) -> tuple[Edge, ...]:
    return (*edges, *((v, u) for u, v in edges))
