"""Statistical designs with noise, in whole numbers so that every format holds them exactly."""

from math import isqrt

from hardreg.generators.family import Draft, Request, need
from hardreg.problems import RobustRegression, SparseRegression
from hardreg.problems.ridge import with_ridge
from hardreg.runtime.random_stream import Stream


def noisy_sparse(
    request: Request,
    *,
    rows: int | None = None,
    k: int = 3,
    correlation: int = 70,
    noise: int = 50,
    ridge: int = 0,
) -> Draft:
    """`size` near-Gaussian columns of deviation 100, and a response made of k of them plus noise.

    Neighbouring columns have `correlation` percent, and the noise has deviation `noise`. `ridge`
    adds ridge * |x|^2 to the loss, as rows under the data.
    """
    d, stream = request.size, request.stream
    n = 2 * d if rows is None else rows
    need(0 <= k <= d and n >= 1, "k no more than the size, and some rows")
    need(
        0 <= correlation < 100 and min(noise, ridge) >= 0,
        "0 <= correlation < 100, and no negatives",
    )
    need(not (ridge and request.scramble), "no scramble, which its ridge rows would not survive")
    request.limit_optimum("sparse", n, d, ridge)
    fresh = isqrt(100**2 - correlation**2)
    A = []
    for _ in range(n):
        row = [_normal(100, stream)]
        while len(row) < d:
            row.append((correlation * row[-1] + fresh * _normal(100, stream) + 50) // 100)
        A.append(row)
    signs = {j: stream.sign() for j in stream.sample(d, k)}
    b = [sum(sign * row[j] for j, sign in signs.items()) + _normal(noise, stream) for row in A]
    return Draft(with_ridge(SparseRegression(A, b, k), ridge))


def noisy_robust(
    request: Request, *, columns: int = 2, k: int | None = None, noise: int = 30
) -> Draft:
    """`size` rows near a plane, of which k sit far out in the design and pull the other way.

    The first of the columns is an intercept. By default k is a fifth of the rows.
    """
    n, stream = request.size, request.stream
    k = n // 5 if k is None else k
    need(0 <= 2 * k <= n, "at least half the rows kept")
    need(2 <= columns < n - k and noise >= 0, "from 2 columns to fewer than the kept rows")
    request.limit_optimum("robust", n, columns)
    slopes = [stream.sign() * stream.between(1, 3) for _ in range(columns - 1)]
    outliers = set(stream.sample(n, k))
    A, b = [], []
    for i in range(n):
        point = [_normal(100, stream) for _ in slopes]
        response = sum(slope * value for slope, value in zip(slopes, point, strict=True))
        if i in outliers:
            point[0] += 500
        A.append([1, *point])
        b.append(response + _normal(noise, stream))
    return Draft(RobustRegression(A, b, k))


def _normal(deviation: int, stream: Stream) -> int:
    """The sum of twelve uniform draws, which needs no floating point."""
    return (deviation * (sum(stream.below(4096) for _ in range(12)) - 6 * 4095) + 2048) // 4096
