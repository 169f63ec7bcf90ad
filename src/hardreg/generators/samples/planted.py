"""Random instances of our problems, each with the solution that was planted in it."""

from collections.abc import Sequence
from itertools import combinations

from hardreg.problems import (
    CNF,
    Clique,
    ExactCover,
    Matrix,
    Max3Lin,
    Regression,
    RobustRegression,
    SparseRegression,
)
from hardreg.problems.limits import limit_shape
from hardreg.runtime.random_stream import Stream

Indices = tuple[int, ...]
Fit = tuple[Matrix, list[int], Indices]  # A, b and x


def in_triples(order: Sequence[int]) -> list[Indices]:
    """The exact cover that an order of the elements plants."""
    return [tuple(sorted(order[start : start + 3])) for start in range(0, len(order), 3)]


def sparse_fit(n: int, d: int, k: int, stream: Stream) -> Fit:
    """x has k non-zeros, of similar sizes, so that none stands out to a greedy method."""
    A, support = _dense(n, d, stream), set(stream.sample(d, k))
    x = tuple(stream.sign() * stream.between(5, 9) if j in support else 0 for j in range(d))
    return A, A.integer_product(x)[0], x


def corrupted_fit(n: int, d: int, k: int, stream: Stream) -> Fit:
    """k entries of b are off, by about as much as the others vary."""
    A = _dense(n, d, stream)
    x = tuple(stream.between(-9, 9) for _ in range(d))
    b = A.integer_product(x)[0]
    largest = max([1, *map(abs, b)])
    for i in stream.sample(n, k):
        b[i] += stream.sign() * stream.between(1, largest)
    return A, b, x


def _dense(n: int, d: int, stream: Stream) -> Matrix:
    limit_shape(n, d, n * d)
    return Matrix.from_rows(({j: stream.between(-99, 99) for j in range(d)} for _ in range(n)), d)


def _cover(cls: type[ExactCover], size: int, seed: int) -> tuple[ExactCover, Indices]:
    """A cover of 3 * `size` elements by triples, hidden among five times as many."""
    stream = Stream(seed, "planted cover")
    triples = in_triples(stream.shuffled(range(3 * size)))
    triples += [tuple(stream.sample(3 * size, 3)) for _ in range(5 * size)]
    places = stream.shuffled(range(len(triples)))
    cover = tuple(j for j, place in enumerate(places) if place < size)
    return cls(range(3 * size), [triples[place] for place in places]), cover


def _clique(cls: type[Clique], size: int, seed: int) -> tuple[Clique, Indices]:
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


def _formula(cls: type[CNF], size: int, seed: int) -> tuple[CNF, Indices]:
    """4 * `size` clauses of three literals on `size` variables, true under one assignment."""
    stream = Stream(seed, "planted cnf")
    assignment = tuple(stream.sign() * v for v in range(1, size + 1))
    clauses: list[list[int]] = []
    while len(clauses) < 4 * size:
        clause = [stream.sign() * (v + 1) for v in stream.sample(size, 3)]
        if any(assignment[abs(literal) - 1] == literal for literal in clause):
            clauses.append(clause)
    return cls(clauses, size), assignment


def _equations(cls: type[Max3Lin], size: int, seed: int) -> tuple[Max3Lin, Indices]:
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


def _regression(cls: type[Regression], size: int, seed: int) -> tuple[Regression, Indices]:
    """A dense exact fit: size / 6 of `size` columns, or `size` rows with a third corrupted."""
    stream = Stream(seed, "planted regression")
    if cls is Regression:
        cls = RobustRegression if seed % 2 else SparseRegression
    if issubclass(cls, SparseRegression):
        A, b, x = sparse_fit(size // 2, size, k := size // 6, stream)
    else:
        A, b, x = corrupted_fit(size, size // 3, k := size // 3, stream)
    return cls(A, b, k), x


PLANTED: dict[type, object] = {
    ExactCover: _cover,
    Clique: _clique,
    CNF: _formula,
    Max3Lin: _equations,
    Regression: _regression,
}
