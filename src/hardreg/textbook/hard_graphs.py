"""Graphs whose best independent set or cut is hard to find, and easy graphs of the same size.

Each asks for a little more than a random graph has. Then a planted solution hardly stands out, and
in a graph without one a solver must search widely before it can say NO.
"""

from collections.abc import Callable, Collection, Sequence
from itertools import combinations
from math import comb, log, sqrt
from random import Random
from typing import NamedTuple

from hardreg.generators.samples.cliques import Edge
from hardreg.generators.samples.parts import shuffled
from hardreg.solvers.sat.selections import Neighbours, neighbours_in
from hardreg.textbook.subsets import Indices

_EDGES_A_VERTEX, _EDGES_A_VERTEX_IF_HARD = 4, 6
_PARISI = 0.7632  # a random graph's best cut has about m/2 + this * sqrt(m * n / 2) edges
_LARGEST_LUCKY_SIZE = 40  # past it, a greedy method fails without our seeing to it
_DRAWS, _GREEDY_RUNS = 30, 30


class Planted(NamedTuple):
    """A graph in which the vertices `chosen` reach `value`."""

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

    return _resisting(_greedy_independent_set, draw, n, random)


def hidden_cut(n: int, seed: int) -> Planted:
    m, random = _edge_count(n, _EDGES_A_VERTEX), Random(f"hidden {n} {seed}")
    cut = _unlikely_cut(n, m)

    def draw() -> Planted:
        left, right = _halves(n, random)
        edges = _across(left, right, cut, random) + _among([left, right], m - cut, random)
        return Planted(edges, tuple(left), cut)

    return _resisting(_locally_best_cut, draw, n, random)


def independent_set_twins(n: int, seed: int) -> tuple[Planted, list[Edge]]:
    """A bipartite graph, and the edges of a random one."""
    bipartite, hard = _twins(n, seed)
    size = min(n // 2, _unlikely_independent_set(n, len(hard)))
    return Planted(bipartite, tuple(range(n - size, n)), size), hard


def cut_twins(n: int, seed: int) -> tuple[Planted, list[Edge]]:
    bipartite, hard = _twins(n, seed)
    return Planted(bipartite, tuple(range(n // 2)), _unlikely_cut(n, len(hard))), hard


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


def _resisting(
    greedy: Callable[[Neighbours, Random], int], draw: Callable[[], Planted], n: int, random: Random
) -> Planted:
    """Of some draws, the one on which the greedy method takes the most runs to reach the value."""
    best, most_runs = draw(), -1
    for _ in range(_DRAWS if n <= _LARGEST_LUCKY_SIZE else 0):
        planted = draw()
        near = neighbours_in(n, planted.edges)
        lucky = (run for run in range(_GREEDY_RUNS) if greedy(near, random) >= planted.value)
        if (runs := next(lucky, _GREEDY_RUNS)) > most_runs:
            best, most_runs = planted, runs
        if runs == _GREEDY_RUNS:
            break
    return best


def _greedy_independent_set(near: Neighbours, random: Random) -> int:
    """Take a vertex with the fewest neighbours left, or at times nearly the fewest."""
    left, size, slack = set(range(len(near))), 0, random.choice((1, 2))
    while left:
        v = min(sorted(left), key=lambda v: len(left & near[v]) + slack * random.random())
        left -= {v, *near[v]}
        size += 1
    return size


def _locally_best_cut(near: Neighbours, random: Random) -> int:
    """From a random side, move vertices across while that cuts more edges."""
    side, is_better = {v for v in range(len(near)) if random.random() < 0.5}, True
    while is_better:
        is_better = False
        for v, around in enumerate(near):
            alike = len(side & around) if v in side else len(around - side)
            if 2 * alike > len(around):
                side ^= {v}
                is_better = True
    return sum(len(near[v] - side) for v in side)
