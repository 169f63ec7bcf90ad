"""Minimum-weight k-clique."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any, ClassVar, Self

from hardreg.problems import limits
from hardreg.problems.base import (
    Label,
    Listing,
    Problem,
    as_label,
    counted,
    distinct_labels,
    selection_violation,
)
from hardreg.problems.exact import (
    Exact,
    Number,
    exact,
    excerpt,
    for_people,
    is_number,
    whole_number,
)
from hardreg.runtime.deadline import paced
from hardreg.runtime.errors import BadInput

Edge = tuple[int, int]


@dataclass(frozen=True, init=False, repr=False)
class Clique(Problem[Sequence[int]]):
    """Are some k vertices all adjacent, with edge weights that sum to at most `max_weight`?

    A solution lists the indices of the vertices, and the attribute `edges` holds indices too.

    Parameters
    ----------
    vertices : iterable
        The distinct names of the vertices.
    edges : iterable of tuples
        Each edge by the names of its ends, as (u, v, weight), or as (u, v) if it weighs 1. An edge
        may be listed again with the same weight. A loop is dropped.
    k : int
        The size of the clique.
    max_weight : number, optional
        The most that its edges may weigh. Without it, the problem is plain k-clique.

    Raises
    ------
    BadInput
        If an edge has an unknown end, or two different weights.

    Examples
    --------
    >>> from hardreg.problems import Clique
    >>> graph = Clique("abc", [("a", "b", 5), ("b", "c", 1)], k=2, max_weight=3)
    >>> graph.is_solution([1, 2]), graph.plain([1, 2])
    (True, ['b', 'c'])
    """

    kind: ClassVar[str] = "clique"

    vertices: tuple[Label, ...]
    edges: tuple[tuple[int, int, Exact], ...]
    k: int
    max_weight: Exact | None

    def __init__(
        self,
        vertices: Iterable[Any],
        edges: Iterable[Sequence[Any]],
        k: int,
        max_weight: Number | None = None,
    ) -> None:
        labels = distinct_labels("vertices", vertices)
        limits.limit("vertices", len(labels), limits.COLUMNS)
        place = {label: index for index, label in enumerate(labels)}
        weights: dict[Edge, Exact] = {}
        for edge in paced(edges, 1024):
            if len(edge) not in (2, 3) or any(as_label(end) not in place for end in edge[:2]):
                raise BadInput(f"{excerpt(edge)} is not an edge between two of the vertices")
            u, v = sorted(place[as_label(end)] for end in edge[:2])
            weight = exact(edge[2]) if len(edge) == 3 else 1
            if u != v and weights.setdefault((u, v), weight) != weight:
                raise BadInput(
                    f"the edge {labels[u]} - {labels[v]} has two weights, "
                    f"{for_people(weights[u, v])} and {for_people(weight)}"
                )
        self._freeze(
            vertices=labels,
            edges=tuple((u, v, weight) for (u, v), weight in paced(sorted(weights.items()), 4096)),
            k=whole_number("k", k),
            max_weight=None if max_weight is None else exact(max_weight),
        )

    @classmethod
    def from_graph(
        cls, graph: Any, k: int, max_weight: Number | None = None, *, weight: str | None = None
    ) -> Self:
        """The instance with this `k` and `max_weight` on a networkx graph, taken as undirected.

        `weight` names the edge attribute that holds the weights. By default it is "weight" in any
        letter case, or else the one numeric attribute that the edges have.
        """
        edges = list(graph.edges(data=True))
        needed = max_weight is not None or weight is not None
        if name := weight or weight_attribute([data for _, _, data in edges], needed=needed):
            with suppress(*() if needed else (BadInput,)):  # unused weights may lack or clash
                for u, v, data in paced(edges, 4096):
                    if name not in data:
                        raise BadInput(f"the edge {u} - {v} has no {excerpt(name)}")
                return cls(graph.nodes, [(u, v, d[name]) for u, v, d in edges], k, max_weight)
        return cls(graph.nodes, [(u, v) for u, v, _ in edges], k, max_weight)

    @cached_property
    def weights(self) -> dict[Edge, Exact]:
        """The weight of each edge (u, v), where u < v."""
        return {(u, v): weight for u, v, weight in self.edges}

    @cached_property
    def least_weight(self) -> Exact:
        """The least weight of an edge, or 0 if there is no edge."""
        return min(self.weights.values(), default=0)

    def weight(self, chosen: Iterable[int]) -> Exact | None:
        """The total weight among distinct vertices, or None if two are not adjacent."""
        total: Exact = 0
        for pair in combinations(sorted(chosen), 2):
            if pair not in self.weights:
                return None
            total += self.weights[pair]
        return total

    def violation(self, candidate: Sequence[int]) -> str | None:
        if fault := selection_violation("vertex", candidate, len(self.vertices)):
            return fault
        if len(candidate) != self.k:
            return f"it has {counted(len(candidate), 'vertex', 'vertices')}, but k is {self.k}"
        weight = self.weight(candidate)
        if weight is None:
            return "two of its vertices are not adjacent"
        if self.max_weight is not None and weight > self.max_weight:
            return f"it weighs {for_people(weight)}, above {for_people(self.max_weight)}"
        return None

    def candidates(self) -> Iterator[tuple[int, ...]]:
        return combinations(range(len(self.vertices)), self.k)

    def summary(self) -> str:
        limit = ", no weight limit (so edge weights play no part)"
        if self.max_weight is not None:
            unit = " (each weighs 1)" if set(self.weights.values()) == {1} else ""
            limit = f"{unit}, weight at most {for_people(self.max_weight)}"
        vertices = counted(len(self.vertices), "vertex", "vertices")
        return f"{self.k}-clique, {vertices}, {counted(len(self.edges), 'edge')}{limit}"

    def listing(self) -> Listing:
        rows = ((f"{u} - {v}", for_people(weight)) for u, v, weight in self.named_edges)
        return Listing(self.summary(), ("edge", "weight"), rows, len(self.edges))

    def plain(self, solution: Sequence[int]) -> list[Any]:
        return [self.vertices[v] for v in solution]

    def describe(self, solution: Sequence[int]) -> list[str]:
        return [str(self.vertices[v]) for v in solution]

    def part_name(self, about: str, index: int) -> str:
        return str(self.vertices[index]) if about == "vertex" else super().part_name(about, index)

    @property
    def named_edges(self) -> list[tuple[Label, Label, Exact]]:
        return [(self.vertices[u], self.vertices[v], weight) for u, v, weight in self.edges]

    def __repr__(self) -> str:
        return (
            f"Clique(vertices={list(self.vertices)}, edges={self.named_edges}, k={self.k}, "
            f"max_weight={self.max_weight!r})"
        )


def weight_attribute(attributes: list[dict[str, Any]], *, needed: bool) -> str | None:
    names = sorted({name for data in attributes for name in data} - {"id", "key"}, key=str)
    found = [name for name in names if str(name).lower() == "weight"] or [
        name for name in names if any(is_number(data.get(name)) for data in attributes)
    ]
    if needed and names and len(found) != 1:
        choices = ", ".join(map(str, names))
        raise BadInput(f"say with `weight` which edge attribute holds the weights: {choices}")
    return found[0] if len(found) == 1 else None
