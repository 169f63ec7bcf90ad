"""The simulation of Hastie, Tibshirani and Tibshirani (2020), after Bertsimas, King and Mazumder.

The rows are normal, with covariance rho^|i - j| between columns i and j, and b = A beta + noise.
The noise is normal too, and its variance is that of a row times beta, divided by `snr`.
"""

from collections.abc import Iterator, Sequence
from decimal import Decimal, localcontext
from fractions import Fraction
from operator import mul

from hardreg.generators.family import Draft, Request, need
from hardreg.generators.gaussian import DIGITS, UNIT, in_decimal, normals
from hardreg.problems import Exact, Matrix, SparseRegression
from hardreg.problems.column import Column
from hardreg.problems.exact import to_text
from hardreg.problems.ridge import with_ridge
from hardreg.runtime.random_stream import Stream

_FINE = 2**32  # the unit of what is not yet rounded
_B_UNIT = 2**16
_HALVINGS = 2_000  # later coefficients are 0: they would only be long to write down


def correlated(
    request: Request,
    *,
    rows: int | None = None,
    k: int | None = None,
    rho: Exact = Fraction(35, 100),
    snr: Exact = 3,
    beta: int = 1,
    ridge: Exact = 0,
) -> Draft:
    """`size` columns, and by default five times as many rows and k = 5.

    `beta` is the papers' type of coefficients. 1: k ones, evenly spaced. 2: k ones, at the start.
    3: k values at the start, falling evenly from 10 to 1/2. 5: k ones, and then 1/2, 1/4 and so on.
    """
    d = request.size
    n, k = 5 * d if rows is None else rows, min(5, d) if k is None else k
    need(1 <= k <= d and n >= 1, "k from 1 to the size, and some rows")
    need(rho < 1 and 0 < snr <= 10**6, "rho below 1, and an snr above 0 and at most 1e6")
    need(beta in (1, 2, 3, 5), "beta to be 1, 2, 3 or 5")
    need(not request.scramble, "no scramble, which would lose the true coefficients")
    request.limit_optimum("sparse", n, d, ridge)
    x, strong = _coefficients(beta, d, k)
    columns = [Column.of(column, UNIT) for column in correlated_columns(n, d, rho, request.stream)]
    b = response(columns, x, _deviation(x, rho, snr), request.stream)
    plain = SparseRegression(Matrix.from_columns(columns, n), Column.of(b, _B_UNIT), k)
    notes = {"true_x": [to_text(value) for value in x], "true_items": strong}
    instance = with_ridge(plain, ridge) if ridge else plain
    return Draft(instance, notes=notes, must_prove=False)


def correlated_columns(rows: int, count: int, rho: Exact, stream: Stream) -> Iterator[list[int]]:
    """In units of 1 / UNIT. Each column is rho times the last one, plus fresh noise."""
    fresh = _fine(DIGITS.sqrt(in_decimal(1 - rho * rho)))
    high, low = divmod(round(rho * _FINE), 2**16)  # rho in halves, so that products fit 64 bits
    fine = normals(rows, stream) * _FINE
    for number in range(count):
        if number:
            fine = (high * fine + (low * fine >> 16) >> 16) + fresh * normals(rows, stream)
        yield ((fine + _FINE // 2) // _FINE).tolist()


def response(
    columns: Sequence[Column], x: Sequence[Exact], deviation: Decimal, stream: Stream
) -> list[int]:
    """Ax plus noise, in units of 1 / 2^16."""
    pairs = zip(x, columns, strict=True)
    terms = [(w, column.numerators(UNIT)) for v, column in pairs if (w := round(v * _FINE))]
    terms.append((_fine(deviation), normals(len(columns[0]), stream).tolist()))
    weights, lines = zip(*terms, strict=True)
    unit = _FINE * UNIT // _B_UNIT
    return [(sum(map(mul, weights, row)) + unit // 2) // unit for row in zip(*lines, strict=True)]


def _coefficients(kind: int, d: int, k: int) -> tuple[list[Exact], list[int]]:
    """The coefficients, and the places of the k that are meant to be found."""
    steps = [Fraction(i, max(1, k - 1)) for i in range(k)]
    # The authors' R counts from 1, and rounds a half to even, as Python does.
    places = [round(1 + (d - 1) * step) - 1 for step in steps] if kind == 1 else list(range(k))
    x: list[Exact] = [0] * d
    for j, step in zip(places, steps, strict=True):
        x[j] = 10 - Fraction(19, 2) * step if kind == 3 else 1
    if kind == 5:
        x[k : k + _HALVINGS] = (Fraction(1, 2**i) for i in range(1, min(d - k, _HALVINGS) + 1))
    return x, places


def _deviation(x: Sequence[Exact], rho: Exact, snr: Exact) -> Decimal:
    with localcontext(DIGITS):
        variance = earlier = Decimal(0)  # `earlier` sums rho^(j - i) x_i over i < j
        for value in map(in_decimal, x):
            variance += value * (value + 2 * earlier)
            earlier = in_decimal(rho) * (earlier + value)
        return (variance / in_decimal(snr)).sqrt()


def _fine(value: Decimal) -> int:
    return round(DIGITS.multiply(value, _FINE))
