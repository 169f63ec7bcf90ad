"""Parity constraints as clauses. Resolution, and so every SAT solver, is poor at them."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import prod
from random import Random

from hardreg.generators.samples.parts import Indices, shuffled
from hardreg.problems import CNF


def hidden(cls: type[CNF], size: int, seed: int) -> tuple[CNF, Indices]:
    """`size` parities of three variables, each of which is in three. Few assignments fit."""
    random = Random(f"hidden {size} {seed}")
    assignment = _assignment(size, random)
    clauses = [
        clause
        for triple in _triples(size, 3, random)
        for clause in _parity(triple, prod(assignment[v - 1] // v for v in triple))
    ]
    return cls(shuffled(clauses, random), size), assignment


def easy_and_hard(cls: type[CNF], size: int, seed: int) -> tuple[CNF, Indices, CNF]:
    """The hard one is Tseitin's NO on a random cubic graph, whose edges are the variables.

    The easy one has as many clauses, on the same triples, and almost any guess extends to a
    solution.
    """
    random, n = Random(f"twins {size} {seed}"), size - size % 3
    assignment, triples = _assignment(n, random), _triples(n, 2, random)
    # Each variable is in two parities, so no assignment can miss just one of them.
    signs = [prod(assignment[v - 1] // v for v in triple) for triple in triples]
    signs[0] *= -1
    hard = [clause for pair in zip(triples, signs, strict=True) for clause in _parity(*pair)]
    easy = [
        [assignment[a - 1], b * of_b, c * of_c]
        for a, b, c in triples
        for of_b, of_c in product((1, -1), repeat=2)
    ]
    return cls(shuffled(easy, random), n), assignment, cls(shuffled(hard, random), n)


def _assignment(n: int, random: Random) -> Indices:
    return tuple(v * random.choice((1, -1)) for v in range(1, n + 1))


def _triples(n: int, times: int, random: Random) -> list[list[int]]:
    """Triples of distinct variables, in which each variable is so many times."""
    while True:
        order = shuffled([*range(1, n + 1)] * times, random)
        triples = [order[start : start + 3] for start in range(0, len(order), 3)]
        if all(len(set(triple)) == 3 for triple in triples):
            return triples


def _parity(triple: Sequence[int], sign: int) -> Iterator[list[int]]:
    """That the signs of three literals multiply to `sign`: a clause against each other choice."""
    for signs in product((1, -1), repeat=3):
        if prod(signs) != sign:
            yield [-of_v * v for of_v, v in zip(signs, triple, strict=True)]
