"""What the problems on graphs share."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from random import Random
from typing import Any, ClassVar, Self

from hardreg.generators.samples.cliques import Edge, extreme_graphs
from hardreg.generators.samples.parts import closed_up, fewer, prefixes
from hardreg.problems import BadInput, Problem
from hardreg.problems.base import counted, selection_violation
from hardreg.problems.exact import excerpt, whole_number
from hardreg.solvers.sat.selections import neighbours_in
from hardreg.textbook.subsets import integer, subsets


@dataclass(frozen=True)
class Graph(Problem[Any]):
    """The vertices are 0 to n - 1. `edges` becomes a sorted tuple of distinct pairs u < v."""

    n: int
    edges: tuple[Edge, ...]

    def __post_init__(self) -> None:
        n = whole_number("n", self.n)
        edges = {(u, v) if u < v else (v, u) for u, v in checked_pairs(n, self.edges)}
        self._freeze(n=n, edges=tuple(sorted(edges)))

    @cached_property
    def neighbours(self) -> tuple[frozenset[int], ...]:
        return neighbours_in(self.n, self.edges)

    def summary(self) -> str:
        vertices = counted(self.n, "vertex", "vertices")
        return f"{self.kind}, {vertices}, {counted(len(self.edges), 'edge')}"

    def part_name(self, about: str, index: int) -> str:
        return "{}-{}".format(*self.edges[index]) if about == "edge" else str(index)

    @classmethod
    def on(cls, n: int, edges: Iterable[Edge], random: Random) -> Self:
        """An instance on this graph."""
        return cls(n, tuple(edges))

    @property
    def is_usual(self) -> bool:
        """Whether a rule from this problem must accept the instance."""
        return True

    @classmethod
    def small_instances(cls, size: int) -> Iterator[Self]:
        """Every graph on at most `size` vertices."""
        graphs = (cls(n, edges) for n, edges in _small_graphs(size))
        return (graph for graph in graphs if graph.is_usual)

    @classmethod
    def random_instance(cls, size: int, random: Random) -> Self:
        density = random.choice((1.5 / size, 3 / size, 5 / size, 7 / size, 0.5, 0.8))
        return cls.on(size, random_edges(size, lambda u, v: density, random), random)

    @classmethod
    def extreme_instances(cls, size: int, random: Random) -> Iterator[Self]:
        return (cls.on(size, edges, random) for edges in extreme_graphs(size, random))

    def across_threshold(self, random: Random) -> Sequence[Self]:
        return [replace(self, edges=tuple(first)) for first in prefixes(self.edges, random)]

    def edits(self, random: Random) -> Iterator[Self]:
        return (graph for graph in self._edits(random) if graph.is_usual)

    def _edits(self, random: Random) -> Iterator[Self]:
        for n, edges in pair_edits(self.n, self.edges, random):
            yield replace(self, n=n, edges=edges)


@dataclass(frozen=True)
class GraphWithK(Graph):
    """A graph, and a bound k on a solution."""

    assumed: ClassVar[str] = "0 <= k <= n"

    k: int

    def __post_init__(self) -> None:
        super().__post_init__()
        self._freeze(k=integer("k", self.k))

    def summary(self) -> str:
        return f"{super().summary()}, k = {self.k:,}"

    @property
    def largest_k(self) -> int:
        return self.n

    @property
    def is_usual(self) -> bool:
        return 0 <= self.k <= self.largest_k

    @classmethod
    def on(cls, n: int, edges: Iterable[Edge], random: Random) -> Self:
        graph = cls(n, tuple(edges), 0)
        return replace(graph, k=random.randint(0, graph.largest_k))

    @classmethod
    def small_instances(cls, size: int) -> Iterator[Self]:
        """Every graph on at most `size` vertices, at every k."""
        for n, edges in _small_graphs(size):
            yield from cls(n, edges, 0)._at_every_k()

    def across_threshold(self, random: Random) -> Sequence[Self]:
        return self._at_every_k()

    def _at_every_k(self) -> list[Self]:
        return [replace(self, k=k) for k in range(self.largest_k + 1)]

    def _edits(self, random: Random) -> Iterator[Self]:
        yield replace(self, k=self.k - 1)
        for graph in super()._edits(random):
            yield from (graph, replace(graph, k=self.k - 1))


def checked_pairs(n: int, pairs: Iterable[Iterable[Any]]) -> Iterator[Edge]:
    for pair in pairs:
        ends = tuple(pair) if isinstance(pair, Iterable) else ()
        if len(ends) != 2 or selection_violation("vertex", ends, n):
            raise BadInput(f"{excerpt(pair)} is not a pair of distinct vertices below n = {n}")
        yield int(ends[0]), int(ends[1])


def random_edges(n: int, chance: Callable[[int, int], float], random: Random) -> tuple[Edge, ...]:
    return tuple(pair for pair in combinations(range(n), 2) if random.random() < chance(*pair))


def pair_edits(
    n: int, pairs: Sequence[Edge], random: Random
) -> Iterator[tuple[int, tuple[Edge, ...]]]:
    """A few with one more edge or arc, then all with fewer, then with a vertex gone or merged."""
    for _ in range(2 if n > 1 else 0):
        u, v = random.sample(range(n), 2)
        yield n, (*pairs, (u, v))
    yield from ((n, tuple(kept)) for kept in fewer(pairs, random))
    for gone, kept in [*((v, v) for v in reversed(range(n))), *pairs]:
        merged = (closed_up((kept if v == gone else v for v in pair), gone) for pair in pairs)
        yield n - 1, tuple((ends[0], ends[1]) for ends in merged if len(set(ends)) == 2)


def _small_graphs(size: int) -> Iterator[tuple[int, tuple[Edge, ...]]]:
    for n in range(size + 1):
        pairs = list(combinations(range(n), 2))
        yield from ((n, tuple(pairs[index] for index in chosen)) for chosen in subsets(len(pairs)))
