"""Samples of sparse and robust regression."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import permutations, product
from random import Random

from hardreg.generators.samples.isomorphism import collections_of
from hardreg.generators.samples.parts import Arguments, Indices, admitted, errors_in, fewer, numbers
from hardreg.problems import Exact, Matrix, Regression, RobustRegression, SparseRegression
from hardreg.problems.limits import limit_shape
from hardreg.runtime.random_stream import Stream

Fit = tuple[Matrix, list[int], Indices]  # A, b and x


def small_instances(cls: type[Regression], size: int) -> Iterator[Regression]:
    """Under `size` rows of two bits, with b in {0, 1, 2}; k up to 2; threshold 0 or 1/2."""
    rows = list(product((0, 1), (0, 1), (0, 1, 2)))
    problems: list[type[Regression]]
    problems = [SparseRegression, RobustRegression] if cls is Regression else [cls]
    thresholds: list[Exact] = [0, Fraction(1, 2)]
    swaps = permutations(range(2))
    for chosen in collections_of(rows, size - 1, swaps, lambda r, s: (r[s[0]], r[s[1]], r[2])):
        A = Matrix.from_rows(({0: row[0], 1: row[1]} for row in chosen), 2)
        for (k, relaxed_k), threshold, problem in product(
            ((0, 0), (1, 1), (1, 2)), thresholds, problems
        ):
            yield problem(A, [row[2] for row in chosen], k, threshold, relaxed_k=relaxed_k)


def planted(cls: type[Regression], size: int, seed: int) -> tuple[Regression, Indices]:
    """A dense exact fit: size / 6 of `size` columns, or `size` rows with a third corrupted."""
    stream = Stream(seed, "planted regression")
    if cls is Regression:
        cls = RobustRegression if seed % 2 else SparseRegression
    if issubclass(cls, SparseRegression):
        A, b, x = sparse_fit(size // 2, size, k := size // 6, stream)
    else:
        A, b, x = corrupted_fit(size, size // 3, k := size // 3, stream)
    return cls(A, b, k), x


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


def random_instance(cls: type[Regression], size: int, random: Random) -> Regression:
    """`size` columns or rows, of which one x uses about k."""
    if cls is Regression:
        cls = random.choice((SparseRegression, RobustRegression))
    k, short = random.randrange(3), 1 + size // 4
    errors: list[Exact]
    if issubclass(cls, SparseRegression):
        x, errors = errors_in(size, k, random), [0] * (short + 1)
    else:
        x, errors = numbers(short, random), errors_in(size, k, random)
    rows = [numbers(len(x), random) for _ in errors]
    b = [
        sum(a * value for a, value in zip(row, x, strict=True)) + error
        for row, error in zip(rows, errors, strict=True)
    ]
    threshold = random.choice((0, 0, Fraction(1, 2)))
    return cls(Matrix.of(rows), b, k, threshold, relaxed_k=k + random.randrange(2))


def edits(instance: Regression, random: Random) -> Iterator[Regression]:
    rows, columns = range(instance.A.height), range(instance.A.width)

    def make(kept: Sequence[int], among: Sequence[int], k: int) -> Regression:
        lines = (instance.A.row(i) for i in kept)
        A = Matrix.from_rows(
            ({place: line.get(j, 0) for place, j in enumerate(among)} for line in lines), len(among)
        )
        b, gap = [instance.b[i] for i in kept], instance.relaxed_k - instance.k
        return type(instance)(A, b, k, instance.threshold, relaxed_k=k + gap)

    def changes() -> Arguments:
        yield from ((rows, columns, instance.k + step) for step in (-1, 1))
        yield from ((kept, columns, instance.k) for kept in fewer(rows, random))
        yield from ((rows, among, instance.k) for among in fewer(columns, random))

    return admitted(make, changes())
