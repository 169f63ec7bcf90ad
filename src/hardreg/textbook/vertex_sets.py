"""The problems whose solution is a set of vertices.

`KClique` is without the weights and names of `hardreg.problems.Clique`.
"""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from itertools import combinations
from random import Random
from typing import ClassVar, Self

from hardreg.kernel.formula import Formula
from hardreg.problems.base import counted
from hardreg.solvers.budget import Budget
from hardreg.solvers.sat.models import models, require_at_least
from hardreg.solvers.sat.selections import complement, hitting_set_formula, independent_set_formula
from hardreg.textbook import hard_graphs
from hardreg.textbook.graphs import GraphWithK, random_edges
from hardreg.textbook.subsets import Indices, in_any_order, subset_violation, subsets


class _LikeIndependentSet(GraphWithK):
    """A problem that is Independent Set in other words, and so has its hard instances."""

    @classmethod
    @abstractmethod
    def _restated(cls, n: int, planted: hard_graphs.Planted) -> tuple[Self, Indices]: ...

    @classmethod
    def hidden(cls, size: int, seed: int) -> tuple[Self, Indices]:
        return cls._restated(size, hard_graphs.hidden_independent_set(size, seed))

    @classmethod
    def easy_and_hard(cls, size: int, seed: int) -> tuple[Self, Indices, Self]:
        easy, hard = hard_graphs.independent_set_twins(size, seed)
        return *cls._restated(size, easy), cls._restated(size, easy._replace(edges=hard))[0]


class IndependentSet(_LikeIndependentSet):
    """Are there at least k vertices with no edge among them? A solution lists them.

    Parameters
    ----------
    n : int
        The number of vertices, which are 0 to n - 1.
    edges : iterable of (int, int)
        The edges, which may be repeated or given either way round. The attribute is a sorted tuple
        of distinct pairs u < v.
    k : int
        The fewest vertices that a solution may have.

    Raises
    ------
    BadInput
        If an edge is a loop, or has an end that is not a vertex.

    Examples
    --------
    >>> from hardreg.textbook import IndependentSet
    >>> IndependentSet(3, [(0, 1), (1, 2)], k=2).is_solution([0, 2])
    True
    """

    kind: ClassVar[str] = "independent-set"

    def violation(self, candidate: Sequence[int]) -> str | None:
        if fault := subset_violation("vertex", candidate, self.n, least=self.k):
            return fault
        chosen = set(candidate)
        inside = (edge for edge in self.edges if chosen.issuperset(edge))
        return next((f"it holds both ends of the edge {edge}" for edge in inside), None)

    def candidates(self) -> Iterator[Indices]:
        return subsets(self.n, least=self.k)

    def find_solutions(self, budget: Budget, random: Random) -> Iterator[Indices]:
        formula = independent_set_formula(self.neighbours, self.k, budget)
        return in_any_order(models(formula, self.n, budget, random), random)

    @classmethod
    def planted(cls, size: int, seed: int) -> tuple[Self, Indices]:
        random = Random(seed)
        chosen = random.sample(range(size), size // 3)
        edges = random_edges(size, lambda u, v: 0 if u in chosen and v in chosen else 0.2, random)
        return cls(size, edges, len(chosen)), tuple(chosen)

    @classmethod
    def _restated(cls, n: int, planted: hard_graphs.Planted) -> tuple[Self, Indices]:
        return cls(n, tuple(planted.edges), planted.value), planted.chosen


class KClique(_LikeIndependentSet):
    """Are there at least k vertices that are all adjacent? A solution lists them.

    Parameters
    ----------
    n : int
        The number of vertices, which are 0 to n - 1.
    edges : iterable of (int, int)
        The edges, which may be repeated or given either way round. The attribute is a sorted tuple
        of distinct pairs u < v.
    k : int
        The fewest vertices that a solution may have.

    Raises
    ------
    BadInput
        If an edge is a loop, or has an end that is not a vertex.

    Examples
    --------
    >>> from hardreg.textbook import KClique
    >>> KClique(3, [(0, 1), (1, 2)], k=2).violation([0, 2])
    '0 and 2 are not adjacent'
    """

    kind: ClassVar[str] = "k-clique"

    def violation(self, candidate: Sequence[int]) -> str | None:
        if fault := subset_violation("vertex", candidate, self.n, least=self.k):
            return fault
        pairs = combinations(sorted(set(candidate)), 2)
        apart = ((u, v) for u, v in pairs if v not in self.neighbours[u])
        return next((f"{u} and {v} are not adjacent" for u, v in apart), None)

    def candidates(self) -> Iterator[Indices]:
        return subsets(self.n, least=self.k)

    def find_solutions(self, budget: Budget, random: Random) -> Iterator[Indices]:
        formula = independent_set_formula(complement(self.neighbours, budget), self.k, budget)
        return in_any_order(models(formula, self.n, budget, random), random)

    @classmethod
    def planted(cls, size: int, seed: int) -> tuple[Self, Indices]:
        random = Random(seed)
        chosen = random.sample(range(size), size // 4)
        edges = random_edges(size, lambda u, v: 1 if u in chosen and v in chosen else 0.6, random)
        return cls(size, edges, len(chosen)), tuple(chosen)

    @classmethod
    def _restated(cls, n: int, planted: hard_graphs.Planted) -> tuple[Self, Indices]:
        near = cls(n, tuple(planted.edges), 0).neighbours
        apart = tuple((u, v) for u, v in combinations(range(n), 2) if v not in near[u])
        return cls(n, apart, planted.value), planted.chosen


class VertexCover(_LikeIndependentSet):
    """Do at most k vertices touch every edge? A solution lists them.

    Parameters
    ----------
    n : int
        The number of vertices, which are 0 to n - 1.
    edges : iterable of (int, int)
        The edges, which may be repeated or given either way round. The attribute is a sorted tuple
        of distinct pairs u < v.
    k : int
        The most vertices that a solution may have.

    Raises
    ------
    BadInput
        If an edge is a loop, or has an end that is not a vertex.

    Examples
    --------
    >>> from hardreg.textbook import VertexCover
    >>> VertexCover(3, [(0, 1), (1, 2)], k=1).violation([0])
    'it misses the edge (1, 2)'
    """

    kind: ClassVar[str] = "vertex-cover"

    def violation(self, candidate: Sequence[int]) -> str | None:
        if fault := subset_violation("vertex", candidate, self.n, most=self.k):
            return fault
        missed = filter(set(candidate).isdisjoint, self.edges)
        return next((f"it misses the edge {edge}" for edge in missed), None)

    def candidates(self) -> Iterator[Indices]:
        return subsets(self.n, most=self.k)

    def find_solutions(self, budget: Budget, random: Random) -> Iterator[Indices]:
        formula = independent_set_formula(self.neighbours, self.n - self.k, budget)
        left_out = models(formula, self.n, budget, random)
        return in_any_order(map(set(range(self.n)).difference, left_out), random)

    @classmethod
    def planted(cls, size: int, seed: int) -> tuple[Self, Indices]:
        random = Random(seed)
        chosen = random.sample(range(size), 2 * size // 3)
        edges = random_edges(size, lambda u, v: 0.2 if u in chosen or v in chosen else 0, random)
        return cls(size, edges, len(chosen)), tuple(chosen)

    @classmethod
    def _restated(cls, n: int, planted: hard_graphs.Planted) -> tuple[Self, Indices]:
        cover = tuple(v for v in range(n) if v not in planted.chosen)
        return cls(n, tuple(planted.edges), len(cover)), cover


class DominatingSet(GraphWithK):
    """Is every vertex among, or next to, some k vertices or fewer? A solution lists them.

    Parameters
    ----------
    n : int
        The number of vertices, which are 0 to n - 1.
    edges : iterable of (int, int)
        The edges, which may be repeated or given either way round. The attribute is a sorted tuple
        of distinct pairs u < v.
    k : int
        The most vertices that a solution may have.

    Raises
    ------
    BadInput
        If an edge is a loop, or has an end that is not a vertex.

    Examples
    --------
    >>> from hardreg.textbook import DominatingSet
    >>> DominatingSet(3, [(0, 1), (1, 2)], k=1).is_solution([1])
    True
    """

    kind: ClassVar[str] = "dominating-set"

    def violation(self, candidate: Sequence[int]) -> str | None:
        if fault := subset_violation("vertex", candidate, self.n, most=self.k):
            return fault
        missed = set(range(self.n)).difference(candidate, *(self.neighbours[v] for v in candidate))
        return f"the vertex {min(missed)} is not dominated" if missed else None

    def candidates(self) -> Iterator[Indices]:
        return subsets(self.n, most=self.k)

    def find_solutions(self, budget: Budget, random: Random) -> Iterator[Indices]:
        around = ({v, *near} for v, near in enumerate(self.neighbours))
        formula = hitting_set_formula(self.n, around, self.k, budget)
        return in_any_order(models(formula, self.n, budget, random), random)

    @classmethod
    def planted(cls, size: int, seed: int) -> tuple[Self, Indices]:
        random = Random(seed)
        chosen = random.sample(range(size), (size + 4) // 5)
        spokes = tuple((v, random.choice(chosen)) for v in range(size) if v not in chosen)
        edges = spokes + random_edges(size, lambda u, v: 2 / size, random)
        return cls(size, edges, len(chosen)), tuple(chosen)

    @classmethod
    def hidden(cls, size: int, seed: int) -> tuple[Self, Indices]:
        edges, chosen, spared = hard_graphs.hidden_dominating_set(size, seed)
        return cls(size, tuple(edges), size - spared), chosen

    @classmethod
    def easy_and_hard(cls, size: int, seed: int) -> tuple[Self, Indices, Self]:
        (easy, hubs, spared), hard = hard_graphs.dominating_set_twins(size, seed)
        return cls(size, tuple(easy), size - spared), hubs, cls(size, tuple(hard), size - spared)


class MaxCut(GraphWithK):
    """Is there a set of vertices that at least k edges leave? A solution lists that one side.

    Parameters
    ----------
    n : int
        The number of vertices, which are 0 to n - 1.
    edges : iterable of (int, int)
        The edges, which may be repeated or given either way round. The attribute is a sorted tuple
        of distinct pairs u < v.
    k : int
        The fewest edges that must be cut.

    Raises
    ------
    BadInput
        If an edge is a loop, or has an end that is not a vertex.

    Examples
    --------
    >>> from hardreg.textbook import MaxCut
    >>> MaxCut(3, [(0, 1), (1, 2)], k=2).is_solution([1])
    True
    """

    kind: ClassVar[str] = "max-cut"
    assumed: ClassVar[str] = "0 <= k <= len(edges)"

    @property
    def largest_k(self) -> int:
        return len(self.edges)

    def cut(self, side: Sequence[int]) -> int:
        """How many edges leave the side."""
        inside = set(side)
        return sum((u in inside) != (v in inside) for u, v in self.edges)

    def violation(self, candidate: Sequence[int]) -> str | None:
        if fault := subset_violation("vertex", candidate, self.n):
            return fault
        cut = self.cut(candidate)
        return f"it cuts {counted(cut, 'edge')}, but k is {self.k}" if cut < self.k else None

    def candidates(self) -> Iterator[Indices]:
        return subsets(self.n)

    def find_solutions(self, budget: Budget, random: Random) -> Iterator[Indices]:
        formula = Formula(self.n + len(self.edges))
        is_cut = range(self.n + 1, formula.variables + 1)
        for (u, v), cut in zip(self.edges, is_cut, strict=True):
            formula.clauses += [(-cut, u + 1, v + 1), (-cut, -u - 1, -v - 1)]
        require_at_least(formula, self.k, is_cut, budget)
        return in_any_order(models(formula, self.n, budget, random), random)

    @classmethod
    def planted(cls, size: int, seed: int) -> tuple[Self, Indices]:
        random = Random(seed)
        side = random.sample(range(size), size // 2)
        edges = random_edges(size, lambda u, v: (2, 6)[(u in side) != (v in side)] / size, random)
        return cls(size, edges, cls(size, edges, 0).cut(side)), tuple(side)

    @classmethod
    def hidden(cls, size: int, seed: int) -> tuple[Self, Indices]:
        edges, side, cut = hard_graphs.hidden_cut(size, seed)
        return cls(size, tuple(edges), cut), side

    @classmethod
    def easy_and_hard(cls, size: int, seed: int) -> tuple[Self, Indices, Self]:
        (easy, side, cut), hard = hard_graphs.cut_twins(size, seed)
        return cls(size, tuple(easy), cut), side, cls(size, tuple(hard), cut)
