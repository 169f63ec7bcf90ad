"""What both clique rules share: the pair rows, the threshold, and their lemmas."""

from abc import abstractmethod
from collections.abc import Sequence
from itertools import combinations
from math import isqrt
from typing import Any, TypeVar

from hardreg.problems import BadInput, Clique, Exact, Regression, Role, Vector
from hardreg.problems.limits import limit_shape
from hardreg.problems.squares import square_roots
from hardreg.reductions.clique_blocks import Blocks
from hardreg.reductions.gadgets import Rows, indicator
from hardreg.reductions.lemmas import Claim, Integer, Real, lemma
from hardreg.reductions.proved_rule import ProvedRule

Target = TypeVar("Target", bound=Regression)

EDGE = Role("edge", "vertex", "Choosing both ends of an edge adds 8 times its cost to the loss.")
BARRED = Role("barred pair", "vertex", "Too dear to choose: no edge, too heavy, or out of order.")
IMPOSSIBLE = Role("impossible", "vertex", "No k vertices can be light enough, so this reads 0 = 1.")


class CliqueRule(ProvedRule[Clique, Target]):
    """Minimum-weight k-clique -> regression, up to the rows that force one vertex in each block.

    A pair of cost c = sum of q^2 has the rows 2q x_u + 2q x_v = q. They cost c unless both ends
    are chosen, and then 9c.

    So the indicator of a choice K has loss T + 8 cost(K).

    The threshold T + 8W + 2 lies between the YES loss, at most T + 8W, and the NO loss, at least
    U = T + 8W + 4.
    """

    source_problem = Clique
    target_problem: type[Target]
    does_not_show = (
        "Hardness at loss 0, or of approximation: the relative gap is only 4/U. "
        "Nor does a faster algorithm for cliques give one for regression."
    )

    def forward(self, source: Clique) -> Target:
        blocks, problem = Blocks(source), self.target_problem
        if blocks.impossible:
            rows = Rows([])
            rows.add(IMPOSSIBLE.of(), [], 1)
            return rows.instance(problem, k=0)
        n, k, pair_rows = blocks.n, blocks.k, blocks.pair_row_count()
        more_rows, more_entries = self.forcing_size(n, k)
        limit_shape(pair_rows + more_rows, k * n, 2 * pair_rows + more_entries, of="the target")
        copies = [
            Role(f"block {i + 1}", "vertex", f"Vertex {i + 1} of the clique is picked here.")
            for i in range(k)
        ]
        rows = Rows([copy.of(v) for copy in copies for v in range(n)])
        gadgets = [
            ((BARRED if cost == blocks.barred else EDGE).of(u, v), u, v, q)
            for u, v, cost in blocks.pairs()
            for q in square_roots(cost)
        ]
        for first, second in combinations(range(k), 2):
            for origin, u, v, q in gadgets:
                rows.add(origin, [(first * n + u, 2 * q), (second * n + v, 2 * q)], q)
        T = blocks.total()
        self.add_forcing_rows(rows, blocks, self.no_level(T, blocks.W))
        threshold = self.threshold(T, blocks.W)
        return rows.instance(problem, k=k, threshold=threshold)

    @abstractmethod
    def add_forcing_rows(self, rows: Rows, blocks: Blocks, U: int) -> None:
        """Add the rows that any x of loss below U obeys by choosing one vertex in each block."""

    @abstractmethod
    def forcing_size(self, n: int, k: int) -> tuple[int, int]:
        """How many rows and entries `add_forcing_rows` adds."""

    def threshold(self, T: Integer, W: Integer) -> Integer:
        return T + 8 * W + 2

    def no_level(self, T: Integer, W: Integer) -> Integer:
        """U."""
        return T + 8 * W + 4

    def reach(self, degree: Integer, dearest: Integer) -> Integer:
        """How hard the pair rows can pull on a vertex. G is its greatest value in a block."""
        return degree + 2 * dearest

    def embed(self, source: Clique, candidate: Sequence[int]) -> Vector:
        if len(candidate) > source.k:
            raise BadInput(f"there are only {source.k} blocks for {len(candidate)} vertices")
        n = len(source.vertices)
        copies = (block * n + v for block, v in enumerate(sorted(candidate)))
        return indicator(copies, 0 if Blocks(source).impossible else source.k * n)

    def no_loss(self, source: Clique) -> Exact:
        blocks = Blocks(source)
        return 1 if blocks.impossible else int(self.no_level(blocks.total(), blocks.W))

    def least_rows(self, source: Clique) -> int:
        return Blocks(source).least_rows

    def refutation_clauses(self, source: Clique) -> int:
        # One for each transversal at worst, and each lists most of the pair rows.
        return int(min(len(source.vertices), 10**6) ** min(source.k, 64)) * 20

    def examples(self) -> tuple[Clique, Clique]:
        edges = [("a", "b", 1), ("a", "c", 4), ("b", "c", 1), ("b", "d", 1), ("c", "d", 1)]
        return Clique("abcd", edges, 3, 3), Clique("abcd", edges, 3, 2)

    @lemma
    def the_pull_is_bounded(self, degree: Real, dearest: Real, d: Real) -> Claim:
        """The linear term's slope at a chosen vertex is between 0 and that vertex's reach."""
        slope = degree + 2 * d
        return Claim(
            [degree >= 0, d >= 0, d <= dearest],
            (slope >= 0) & (slope <= self.reach(degree, dearest)),
        )

    @lemma
    def the_threshold_separates(self, T: Integer, W: Integer, cost: Integer) -> Claim:
        """A light choice is within the threshold. A heavy one, less a gain of 4, reaches U."""
        loss, threshold, U = T + 8 * cost, self.threshold(T, W), self.no_level(T, W)
        light, heavy = (cost <= W) & (loss <= threshold), (cost > W) & (loss - 4 >= U)
        return Claim([], (light | heavy) & (threshold < U))


def least_root(needs: Sequence[tuple[int, int]]) -> int:
    """The least whole z >= 1 with share * z^2 >= amount, for each (amount, share)."""
    square = max(-(-amount // share) for amount, share in needs)
    return isqrt(max(square, 1) - 1) + 1


def meets(square: Real, needs: Sequence[tuple[Real, Real]]) -> list[Any]:
    """What `least_root` guarantees of its result's square, for a lemma to assume."""
    return [share * square >= amount for amount, share in needs]
