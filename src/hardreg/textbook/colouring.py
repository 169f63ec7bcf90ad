"""3-Colouring."""

from collections.abc import Iterator, Sequence
from itertools import product
from random import Random
from typing import ClassVar, Self

from hardreg.kernel.formula import Formula
from hardreg.solvers.budget import Budget
from hardreg.solvers.sat.models import models
from hardreg.textbook import hard_graphs
from hardreg.textbook.graphs import Graph, random_edges
from hardreg.textbook.subsets import Indices

_COLOURS = range(3)


class ThreeColouring(Graph):
    """Do three colours keep the ends of each edge apart? A solution has 0, 1 or 2 for a vertex.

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
    >>> from hardreg.textbook import ThreeColouring
    >>> ThreeColouring(3, [(0, 1), (1, 2), (0, 2)]).is_solution([0, 1, 2])
    True
    """

    kind: ClassVar[str] = "3-colouring"

    def violation(self, candidate: Sequence[int]) -> str | None:
        if len(candidate) != self.n or any(candidate[v] not in _COLOURS for v in range(self.n)):
            return f"it must hold 0, 1 or 2 for each of the {self.n} vertices"
        alike = ((u, v) for u, v in self.edges if candidate[u] == candidate[v])
        return next((f"both ends of the edge {edge} have one colour" for edge in alike), None)

    def candidates(self) -> Iterator[Indices]:
        return product(_COLOURS, repeat=self.n)

    def find_solutions(self, budget: Budget, random: Random) -> Iterator[Indices]:
        formula = Formula(3 * self.n)
        for v in range(self.n):
            formula.exactly_one([3 * v + c + 1 for c in _COLOURS])
        for (u, v), c in product(self.edges, _COLOURS):
            formula.add((-3 * u - c - 1, -3 * v - c - 1))
        for chosen in models(formula, 3 * self.n, budget, random):
            yield tuple(item % 3 for item in chosen)

    @classmethod
    def planted(cls, size: int, seed: int) -> tuple[Self, Indices]:
        random = Random(seed)
        colours = tuple(random.choices(_COLOURS, k=size))
        edges = random_edges(size, lambda u, v: 7 / size * (colours[u] != colours[v]), random)
        return cls(size, edges), colours

    @classmethod
    def hidden(cls, size: int, seed: int) -> tuple[Self, Indices]:
        edges, colours, _ = hard_graphs.hidden_colouring(size, seed)
        return cls(size, tuple(edges)), colours

    @classmethod
    def easy_and_hard(cls, size: int, seed: int) -> tuple[Self, Indices, Self]:
        (easy, colours, _), hard = hard_graphs.colouring_twins(size, seed)
        return cls(size, tuple(easy)), colours, cls(size, tuple(hard))
