"""Dense integer systems with a planted exact fit: each function gives A, b and x."""

from hardreg.problems.limits import limit_shape
from hardreg.problems.matrix import Matrix
from hardreg.problems.seeded import Stream

Planted = tuple[Matrix, list[int], tuple[int, ...]]


def sparse_fit(n: int, d: int, k: int, stream: Stream) -> Planted:
    """x has k non-zeros, of similar sizes, so that none stands out to a greedy method."""
    A, support = _dense(n, d, stream), set(stream.sample(d, k))
    x = tuple(stream.sign() * stream.between(5, 9) if j in support else 0 for j in range(d))
    return A, A.integer_product(x)[0], x


def corrupted_fit(n: int, d: int, k: int, stream: Stream) -> Planted:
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
