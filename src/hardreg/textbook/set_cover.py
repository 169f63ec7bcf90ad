"""Set Cover."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement
from random import Random
from typing import ClassVar, Self

from hardreg.generators.samples.parts import REPEATS, closed_up, fewer
from hardreg.problems import BadInput, Problem
from hardreg.problems.base import counted, selection_violation
from hardreg.problems.exact import whole_number
from hardreg.solvers.budget import Budget
from hardreg.solvers.sat.models import models
from hardreg.solvers.sat.selections import hitting_set_formula
from hardreg.textbook.subsets import Indices, in_any_order, integer, subset_violation, subsets
from hardreg.textbook.vertex_sets import VertexCover


@dataclass(frozen=True, repr=False)
class SetCover(Problem[Sequence[int]]):
    """Do at most k of the sets hold all the elements 0 to n - 1? A solution lists their indices.

    Parameters
    ----------
    n : int
        The number of elements.
    sets : iterable of iterables of int
        The sets, which may be empty and may repeat. The attribute is a tuple of frozensets.
    k : int
        The most sets that a solution may have.

    Raises
    ------
    BadInput
        If a set holds something that is not an element.

    Examples
    --------
    >>> from hardreg.textbook import SetCover
    >>> SetCover(3, [{0, 1}, {1, 2}], k=2).is_solution([0, 1])
    True
    """

    kind: ClassVar[str] = "set-cover"
    assumed: ClassVar[str] = "0 <= k <= len(sets)"

    n: int
    sets: tuple[frozenset[int], ...]
    k: int

    def __post_init__(self) -> None:
        n, sets = whole_number("n", self.n), tuple(map(frozenset, self.sets))
        for j, members in enumerate(sets):
            if fault := selection_violation("member", list(members), n):
                raise BadInput(f"sets[{j}] may hold only integers below n = {n}: {fault}")
        self._freeze(n=n, sets=sets, k=integer("k", self.k))

    def violation(self, candidate: Sequence[int]) -> str | None:
        if fault := subset_violation("set", candidate, len(self.sets), most=self.k):
            return fault
        missed = set(range(self.n)).difference(*(self.sets[j] for j in candidate))
        return f"it misses the element {min(missed)}" if missed else None

    def candidates(self) -> Iterator[Indices]:
        return subsets(len(self.sets), most=self.k)

    def find_solutions(self, budget: Budget, random: Random) -> Iterator[Indices]:
        holders: list[list[int]] = [[] for _ in range(self.n)]
        for j, members in enumerate(self.sets):
            for element in members:
                holders[element].append(j)
        formula = hitting_set_formula(len(self.sets), holders, self.k, budget)
        return in_any_order(models(formula, len(self.sets), budget, random), random)

    def summary(self) -> str:
        sizes = f"{counted(self.n, 'element')}, {counted(len(self.sets), 'set')}"
        return f"{self.kind}, {sizes}, k = {self.k:,}"

    def part_name(self, about: str, index: int) -> str:
        return f"S{index}" if about == "set" else str(index)

    def __repr__(self) -> str:
        return f"{type(self).__name__}(n={self.n}, sets={[*map(sorted, self.sets)]}, k={self.k})"

    @classmethod
    def small_instances(cls, size: int) -> Iterator[Self]:
        """Under `size` elements and `size` sets, empty and repeated sets included."""
        for n in range(size):
            for count in range(size):
                for sets in combinations_with_replacement(map(frozenset, subsets(n)), count):
                    yield from (cls(n, sets, k) for k in range(count + 1))

    @classmethod
    def planted(cls, size: int, seed: int) -> tuple[Self, Indices]:
        random = Random(seed)
        sets = [set(random.sample(range(size), min(size, 3))) for _ in range(size)]
        chosen = random.sample(range(size), (size + 3) // 4)
        for element in range(size):
            sets[random.choice(chosen)].add(element)
        return cls(size, tuple(map(frozenset, sets)), len(chosen)), tuple(chosen)

    @classmethod
    def hidden(cls, size: int, seed: int) -> tuple[Self, Indices]:
        graph, cover = VertexCover.hidden(size, seed)
        return cls._of_edges(graph), cover

    @classmethod
    def easy_and_hard(cls, size: int, seed: int) -> tuple[Self, Indices, Self]:
        easy, cover, hard = VertexCover.easy_and_hard(size, seed)
        return cls._of_edges(easy), cover, cls._of_edges(hard)

    @classmethod
    def _of_edges(cls, graph: VertexCover) -> Self:
        sets = [[e for e, edge in enumerate(graph.edges) if v in edge] for v in range(graph.n)]
        return cls._of(len(graph.edges), sets, graph.k)

    @classmethod
    def random_instance(cls, size: int, random: Random) -> Self:
        largest, count = random.randint(2, size), random.randint(size // 2, size + 2)
        sets = [random.sample(range(size), random.randint(1, largest)) for _ in range(count)]
        return cls._of(size, sets, random.randint(0, count))

    @classmethod
    def extreme_instances(cls, size: int, random: Random) -> Iterator[Self]:
        singles = [[element] for element in range(size)]
        collections: list[Sequence[Sequence[int]]] = [
            [],
            singles,
            singles[:-1],
            [[], range(size)],
            [[0, element] for element in range(size)],
            *([range(size - 1)] * times + singles[-1:] for times in REPEATS),
        ]
        return (cls._of(size, sets, len(sets)) for sets in collections)

    def across_threshold(self, random: Random) -> Sequence[Self]:
        return [self._of(self.n, self.sets, k) for k in range(len(self.sets) + 1)]

    def edits(self, random: Random) -> Iterator[Self]:
        for k in self.k, max(self.k - 1, 0):
            yield from (self._of(self.n, kept, k) for kept in fewer(self.sets, random))
            for gone in reversed(range(self.n)):
                yield self._of(self.n - 1, [closed_up(s, gone) for s in self.sets], k)

    @classmethod
    def _of(cls, n: int, sets: Sequence[Iterable[int]], k: int) -> Self:
        """A rule is not asked about a k above the number of sets."""
        return cls(n, tuple(map(frozenset, sets)), min(k, len(sets)))
