"""Samples of Max-3Lin."""

from collections.abc import Iterator
from itertools import combinations_with_replacement, permutations, product
from random import Random

from hardreg.generators.samples.isomorphism import collections_of
from hardreg.generators.samples.parts import Arguments, Indices, admitted, errors_in, fewer, numbers
from hardreg.problems import Equation, Max3Lin
from hardreg.runtime.random_stream import Stream


def small_instances(cls: type[Max3Lin], size: int) -> Iterator[Max3Lin]:
    """At most `size` - 1 equations x[i] + x[j] - x[l] = 0 or 1 on two variables; k up to 1."""

    def renamed(equation: Indices, to: Indices) -> Indices:
        return *sorted((to[equation[0]], to[equation[1]])), to[equation[2]], equation[3]

    pairs = combinations_with_replacement(range(2), 2)
    pieces: list[Indices] = [(*pair, minus, b) for pair, minus, b in product(pairs, (0, 1), (0, 1))]
    for equations in collections_of(pieces, size - 1, permutations(range(2)), renamed):
        for k, relaxed_k in ((0, 0), (0, 1), (1, 1)):
            yield cls(2, equations, k, relaxed_k)


def planted(cls: type[Max3Lin], size: int, seed: int) -> tuple[Max3Lin, Indices]:
    """3 * `size` equations on `size` variables, of which an assignment violates a fifth."""
    stream = Stream(seed, "planted 3lin")
    x = tuple(stream.between(-9, 9) for _ in range(size))
    wrong = set(stream.sample(3 * size, 3 * size // 5))
    equations = []
    for index in range(3 * size):
        i, j, minus = stream.sample(size, 3)
        error = stream.sign() * stream.between(1, 9) if index in wrong else 0
        equations.append((i, j, minus, x[i] + x[j] - x[minus] + error))
    return cls(size, equations, len(wrong)), x


def random_instance(cls: type[Max3Lin], size: int, random: Random) -> Max3Lin:
    """`size` equations, of which about k fail at one assignment."""
    x, k = numbers(1 + size // 3, random), random.randrange(3)
    equations = []
    for error in errors_in(size, k, random):
        terms = tuple((random.choice((1, 1, -1, 2)), random.randrange(len(x))) for _ in range(3))
        equations.append(Equation(terms, sum(c * x[v] for c, v in terms) + error))
    return cls(len(x), equations, k, k + random.randrange(2))


def edits(system: Max3Lin, random: Random) -> Iterator[Max3Lin]:
    n, equations, k, relaxed_k = len(system.variables), system.equations, system.k, system.relaxed_k

    def changes() -> Arguments:
        yield from ((n, equations, k + step, relaxed_k + step) for step in (-1, 1))
        yield n, equations, k, k
        yield from ((n, kept, k, relaxed_k) for kept in fewer(equations, random))
        for gone in reversed(range(n)):
            rest = [
                Equation(tuple((c, v - (v > gone)) for c, v in terms if v != gone), value)
                for terms, value in equations
            ]
            yield n - 1, rest, k, relaxed_k

    return admitted(type(system), changes())
