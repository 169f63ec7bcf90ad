"""Graphs whose solution is hard to find or to rule out, and easy graphs of the same size.

Each asks for a little more than a random graph has. Then a planted solution hardly stands out, and
in a graph without one a solver must search widely before it can say NO.
"""

from collections.abc import Callable, Collection, Sequence
from itertools import combinations, islice
from math import ceil, comb, log, sqrt
from random import Random
from typing import NamedTuple

from hardreg.generators.samples.cliques import Edge, cycle
from hardreg.generators.samples.parts import shuffled
from hardreg.solvers.sat.selections import Neighbours, neighbours_in
from hardreg.textbook import greedy
from hardreg.textbook.subsets import Indices

_EDGES_A_VERTEX, _EDGES_A_VERTEX_IF_HARD = 4, 6
_DOMINATING_SHARE = 0.22  # a random graph of degree 4 needs a little more
_PARISI = 0.7632  # a random graph's best cut has about m/2 + this * sqrt(m * n / 2) edges
_LUCKY_SIZES = range(14, 41)  # below them a greedy method may succeed, and above them it fails
_DRAWS, _GREEDY_RUNS = 30, 20


class Planted(NamedTuple):
    """A graph in which the solution `chosen` reaches `value`, of which more is better."""

    edges: list[Edge]
    chosen: Indices
    value: int


def hidden_independent_set(n: int, seed: int) -> Planted:
    """Its vertices have more than the usual number of neighbours, which misleads greed."""
    m, random = _edge_count(n, _EDGES_A_VERTEX), Random(f"hidden {n} {seed}")
    size = _unlikely_independent_set(n, m)

    def draw() -> Planted:
        chosen = random.sample(range(n), size)
        others = sorted(set(range(n)).difference(chosen))
        across = min(m, size * (n - size), round(2.1 * m * size / n))
        inside = min(m - across, comb(n - size, 2))
        edges = _across(chosen, others, across, random) + _among([others], inside, random)
        return Planted(edges, tuple(chosen), size)

    return _resisting(greedy.independent_set, draw, n, random)


def hidden_cut(n: int, seed: int) -> Planted:
    m, random = _edge_count(n, _EDGES_A_VERTEX), Random(f"hidden {n} {seed}")
    cut = _unlikely_cut(n, m)

    def draw() -> Planted:
        left, right = _halves(n, random)
        edges = _across(left, right, cut, random) + _among([left, right], m - cut, random)
        return Planted(edges, tuple(left), cut)

    return _resisting(greedy.locally_best_cut, draw, n, random)


def hidden_colouring(n: int, seed: int) -> Planted:
    """Nearly every degree is 5, the most at which a random graph has three colours."""
    random = Random(f"hidden {n} {seed}")

    def draw() -> Planted:
        colours = shuffled([v % 3 for v in range(n)], random)
        classes = [[v for v in range(n) if colours[v] == c] for c in range(3)]
        edges: list[Edge] = []
        for one, other in zip(classes, [*classes[1:], classes[0]], strict=True):
            halves = one[: len(one) // 2], other[len(other) // 2 :]
            for left, right in (one, other), (one, other), halves:
                edges += zip(left, shuffled(right, random), strict=False)
        return Planted(edges, tuple(colours), n)

    return _resisting(greedy.coloured, draw, n, random)


def hidden_dominating_set(n: int, seed: int) -> Planted:
    """Nearly every degree is 4, so none gives it away, and each vertex is dominated just once."""
    k, random = ceil(n / 5), Random(f"hidden {n} {seed}")

    def draw() -> Planted:
        order = shuffled(range(n), random)
        chosen, others = order[:k], order[k:]
        spokes = [(chosen[at % k], v) for at, v in enumerate(others)]
        return Planted(spokes + _matchings(others, 3, random), tuple(chosen), n - k)

    return _resisting(greedy.spared_from_dominating, draw, n, random)


def hidden_tour(n: int, seed: int) -> Planted:
    """A cycle and a matching: a random graph of degree 3 has few Hamiltonian cycles."""
    random = Random(f"hidden {n} {seed}")

    def draw() -> Planted:
        order = shuffled(range(n), random)
        return Planted([*cycle(order), *_matchings(order, 1, random)], tuple(order), n)

    return _resisting(greedy.tour_edges, draw, n, random)


def independent_set_twins(n: int, seed: int) -> tuple[Planted, list[Edge]]:
    """A bipartite graph, and the edges of a random one."""
    bipartite, hard = _twins(n, seed)
    size = min(n // 2, _unlikely_independent_set(n, len(hard)))
    return Planted(bipartite, tuple(range(n - size, n)), size), hard


def cut_twins(n: int, seed: int) -> tuple[Planted, list[Edge]]:
    bipartite, hard = _twins(n, seed)
    return Planted(bipartite, tuple(range(n // 2)), _unlikely_cut(n, len(hard))), hard


def colouring_twins(n: int, seed: int) -> tuple[Planted, list[Edge]]:
    """A bipartite graph, and one of degree 5 with no clique of four to settle it at a glance."""
    random = Random(f"twins {n} {seed}")
    while True:
        near = neighbours_in(n, hard := _matchings(range(n), 5, random))
        if not any(near[u] & near[v] & near[w] for u, v in hard for w in near[u] & near[v]):
            bipartite = _across(range(n // 2), range(n // 2, n), len(hard), random)
            return Planted(bipartite, tuple(int(v < n // 2) for v in range(n)), n), hard


def dominating_set_twins(n: int, seed: int) -> tuple[Planted, list[Edge]]:
    """A graph with a few hubs, and one in which nearly every degree is 4."""
    k, random = ceil(_DOMINATING_SHARE * n), Random(f"twins {n} {seed}")
    hubs = ceil(k / 2)
    spokes = [(v % hubs, v) for v in range(hubs, n)]
    easy = [*spokes, *cycle(range(hubs)), *_matchings(range(n), 2, random)]
    return Planted(easy, tuple(range(hubs)), n - k), _matchings(range(n), 4, random)


def tour_twins(n: int, seed: int) -> tuple[Planted, list[Edge]]:
    """For an even n. A cycle in order, with chords; and a NO that only counting shows.

    One side of that has two vertices more than the other, and only one edge inside it.
    """
    random, half = Random(f"twins {n} {seed}"), n // 2 - 1
    order = shuffled(range(n), random)
    few, many = order[:half], order[half:]
    hard = [*cycle([v for pair in zip(few, many, strict=False) for v in pair]), (many[-1], many[0])]
    hard += zip(shuffled(few, random), many, strict=False)
    hard += [(u, v) for v in many[-2:] for u in random.sample(few, 3)]
    easy = [*cycle(range(n)), *_matchings(range(n), 1, random)]
    return Planted(easy, tuple(range(n)), n), hard


def _twins(n: int, seed: int) -> tuple[list[Edge], list[Edge]]:
    m, random = _edge_count(n, _EDGES_A_VERTEX_IF_HARD), Random(f"twins {n} {seed}")
    return _across(range(n // 2), range(n // 2, n), m, random), _among([range(n)], m, random)


def _edge_count(n: int, each: int) -> int:
    return min(each * n, n * n // 5)


def _unlikely_independent_set(n: int, m: int) -> int:
    """The least size of which a random graph is expected to have under one independent set."""
    apart = log(1 - m / comb(n, 2))
    return next((t for t in range(2, n) if log(comb(n, t)) + comb(t, 2) * apart < 0), n - 1)


def _unlikely_cut(n: int, m: int) -> int:
    density = m / comb(n, 2)
    return min(m, round(m / 2 + _PARISI * sqrt(m * n / 2 * (1 - density))))


def _halves(n: int, random: Random) -> tuple[list[int], list[int]]:
    order = shuffled(range(n), random)
    return order[: n // 2], order[n // 2 :]


def _across(left: Sequence[int], right: Sequence[int], count: int, random: Random) -> list[Edge]:
    pairs = random.sample(range(len(left) * len(right)), count)
    return [(left[pair // len(right)], right[pair % len(right)]) for pair in pairs]


def _among(groups: Collection[Sequence[int]], count: int, random: Random) -> list[Edge]:
    return random.sample([pair for group in groups for pair in combinations(group, 2)], count)


def _matchings(vertices: Sequence[int], count: int, random: Random) -> list[Edge]:
    orders = (shuffled(vertices, random) for _ in range(count))
    return [pair for order in orders for pair in zip(order[::2], order[1::2], strict=False)]


def _resisting(
    method: Callable[[Neighbours, Random], int], draw: Callable[[], Planted], n: int, random: Random
) -> Planted:
    """Of some draws, the one on which the greedy method least often reaches the value."""
    best, fewest = draw(), _GREEDY_RUNS
    for _ in range(_DRAWS if n in _LUCKY_SIZES else 0):
        planted = draw()
        near = neighbours_in(n, planted.edges)
        lucky = (run for run in range(_GREEDY_RUNS) if method(near, random) >= planted.value)
        if (count := len(list(islice(lucky, fewest)))) < fewest:
            best, fewest = planted, count
        if not fewest:
            break
    return best
