"""A weighted graph as k blocks of vertices, with whole, non-negative costs between them."""

from collections.abc import Iterator
from itertools import product
from math import comb, isqrt

from hardreg.problems import Clique
from hardreg.problems.exact import as_integers, whole_number
from hardreg.problems.limits import limit_shape
from hardreg.problems.squares import square_roots


class Blocks:
    """k copies of the vertices, and a whole-number cost for each pair in different copies.

    Copy i of vertex v is column i * n + v. A pair costs its edge's weight if the later block has
    the later vertex, so that each clique appears once. Any other pair is barred: it costs
    alpha^2 > W. One vertex from each block is a light clique exactly when it costs at most W.
    """

    def __init__(self, graph: Clique) -> None:
        self.n, self.k = n, k = len(graph.vertices), whole_number("k", graph.k, least=1)
        pairs = comb(k, 2)
        if graph.max_weight is None:
            weights, W = [0] * len(graph.edges), 0
        else:
            (*weights, W), _ = as_integers([*graph.weights.values(), graph.max_weight])
        shift = -min([0, *weights])
        self.W = min(W + shift * pairs, pairs * (max(weights, default=0) + shift))
        self.impossible = self.W < 0 or n < k
        # At least the pairs that are out of order are barred.
        self.least_rows = 0 if self.impossible else pairs * n * (n + 1) // 2
        if self.impossible:
            return
        limit_shape(self.least_rows, k * n, 0, of="the target")
        self.barred = (isqrt(self.W) + 1) ** 2
        self._costs = {
            edge: weight + shift
            for edge, weight in zip(graph.weights, weights, strict=True)
            if weight + shift <= self.W
        }

    def cost(self, u: int, v: int) -> int:
        """Of vertex u in an earlier block together with vertex v in a later one."""
        return self._costs.get((u, v), self.barred)

    def pairs(self) -> Iterator[tuple[int, int, int]]:
        """(u, v, cost) between any two blocks."""
        for u, v in product(range(self.n if self.k > 1 else 0), repeat=2):
            yield u, v, self.cost(u, v)

    def pair_row_count(self) -> int:
        edge_rows = sum(len(list(square_roots(cost))) for cost in self._costs.values())
        return comb(self.k, 2) * (self.n**2 - len(self._costs) + edge_rows)

    def total(self) -> int:
        """T, the cost of all pairs."""
        barred = (self.n**2 - len(self._costs)) * self.barred
        return comb(self.k, 2) * (sum(self._costs.values()) + barred)

    def loads(self) -> Iterator[list[tuple[int, int]]]:
        """For each block and vertex: its total cost, and the sum of its dearest to each block."""
        if self.k == 1:
            yield [(0, 0)] * self.n
            return
        to_later = [[self.cost(v, u) for u in range(self.n)] for v in range(self.n)]
        later = [(sum(costs), max(costs)) for costs in to_later]
        earlier = [(sum(costs), max(costs)) for costs in zip(*to_later, strict=True)]
        for before in range(self.k):
            after = self.k - 1 - before
            yield [
                (before * back[0] + after * ahead[0], before * back[1] + after * ahead[1])
                for back, ahead in zip(earlier, later, strict=True)
            ]

    def columns(self, block: int) -> range:
        return range(block * self.n, (block + 1) * self.n)
