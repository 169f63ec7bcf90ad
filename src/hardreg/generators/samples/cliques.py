"""Samples of minimum-weight k-clique."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations, pairwise, permutations, product
from random import Random

from hardreg.generators.samples.isomorphism import collections_of
from hardreg.generators.samples.parts import (
    Arguments,
    Indices,
    admitted,
    closed_up,
    fewer,
    numbers,
    shuffled,
)
from hardreg.problems import Clique, Exact
from hardreg.runtime.random_stream import Stream

Edge = tuple[int, int]


def small_instances(cls: type[Clique], size: int) -> Iterator[Clique]:
    """At most `size` vertices and edges, weighing -1/2 or 3; k up to 3.

    The weight limit is absent, at the least weight of a k-clique, or 1/2 below it.
    """

    def renamed(edge: tuple[int, int, Exact], to: Indices) -> tuple[int, int, Exact]:
        u, v = sorted((to[edge[0]], to[edge[1]]))
        return u, v, edge[2]

    half = Fraction(1, 2)
    for n in range(size + 1):
        pieces = [(u, v, w) for u, v in combinations(range(n), 2) for w in (-half, 3)]
        for edges in collections_of(pieces, size, permutations(range(n)), renamed):
            if len({edge[:2] for edge in edges}) < len(edges):
                continue
            for k in (1, 2, 3):
                yield (plain := cls(range(n), edges, k))
                totals = [w for w in map(plain.weight, plain.candidates()) if w is not None]
                if totals:
                    yield cls(range(n), edges, k, min(totals))
                    yield cls(range(n), edges, k, min(totals) - half)


def planted(cls: type[Clique], size: int, seed: int) -> tuple[Clique, Indices]:
    """A light clique on about a sixth of `size` vertices, in a graph of density one half."""
    stream = Stream(seed, "planted clique")
    clique = tuple(sorted(stream.sample(size, max(2, min(8, size // 6)))))
    edges = [
        (u, v, stream.between(1, 9))
        for u, v in combinations(range(size), 2)
        if (u in clique and v in clique) or stream.below(2)
    ]
    weight = sum(w for u, v, w in edges if u in clique and v in clique)
    return cls(range(size), edges, len(clique), weight), clique


def random_instance(cls: type[Clique], size: int, random: Random) -> Clique:
    """`size` vertices. The limit is absent, or near the weight of some k edges."""
    density, k = random.uniform(0.2, 0.9), random.randint(2, 4 if size < 7 else 3)
    pairs = (pair for pair in combinations(range(size), 2) if random.random() < density)
    edges = [(*pair, weight) for pair, weight in zip(pairs, numbers(size**2, random), strict=False)]
    limit = sum(weight for *_, weight in shuffled(edges, random)[: k - 1])
    return cls(range(size), edges, k, random.choice((None, limit, limit)))


def extreme_instances(cls: type[Clique], size: int, random: Random) -> Iterator[Clique]:
    for edges in extreme_graphs(size, random):
        yield cls(range(size), edges, random.randint(2, 4))


def cycle(vertices: Sequence[int]) -> list[Edge]:
    return list(pairwise([*vertices, *vertices[:1]]))


def extreme_graphs(n: int, random: Random) -> Iterator[list[Edge]]:
    """Each shape on n >= 6 vertices, numbered in order, in reverse, or at random."""
    everyone, half = range(n), n // 2
    star, four = [(0, v) for v in everyone[1:]], list(combinations(everyone[-4:], 2))
    shapes = [
        [],
        list(combinations(everyone, 2)),
        star,
        list(pairwise(everyone)),
        cycle(everyone),
        star + cycle(everyone[1:]),  # a wheel
        [(v, v + 1) for v in range(0, n - 1, 2)],
        list(product(everyone[:2], everyone[2:])),
        list(product(everyone[:half], everyone[half:])),
        cycle(everyone[:half]) + cycle(everyone[half:]),
        cycle(everyone[: half + 1]) + cycle(everyone[half:]),  # they share one vertex
        [*cycle(everyone[:half]), *cycle(everyone[half:]), (0, half)],
        [edge for start in range(0, n - 2, 3) for edge in cycle(range(start, start + 3))],
        four,
        four + list(pairwise(everyone[:-3])),
    ]
    for edges in shapes:
        name = random.choice([everyone, everyone[::-1], shuffled(everyone, random)])
        yield [(name[u], name[v]) for u, v in edges]


def edits(graph: Clique, random: Random) -> Iterator[Clique]:
    n, edges, k, limit = len(graph.vertices), graph.edges, graph.k, graph.max_weight

    def changes() -> Arguments:
        yield from ((range(n), edges, other, limit) for other in (k - 1, k + 1) if other)
        if limit is not None:
            yield from ((range(n), edges, k, limit + Fraction(s, 2)) for s in (-1, 1))
            yield range(n), [edge[:2] for edge in edges], k, None
        yield from ((range(n), kept, k, limit) for kept in fewer(edges, random))
        for v in reversed(range(n)):
            kept = [(*closed_up(ends, v), weight) for *ends, weight in edges if v not in ends]
            yield range(n - 1), kept, k, limit

    return admitted(type(graph), changes())
