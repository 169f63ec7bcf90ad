"""The check of a code. docs/reference/certificate.md says why it rules out every exact fit.

With r rows, any r columns of a Vandermonde matrix are independent modulo a prime. A dependence
over the rationals can be written in integers with no common factor, and so would survive.
"""

from collections.abc import Iterator
from itertools import chain, count, islice
from math import gcd, isqrt

from hardreg.kernel.conditions import require
from hardreg.kernel.effort import Effort
from hardreg.kernel.evidence import Code
from hardreg.kernel.lanes import Lanes
from hardreg.problems import Regression, SparseRegression
from hardreg.problems.column import Column

_PRODUCTS_A_UNIT, _UNITS_A_POWER = 4, 16  # of work; the products are done in lanes


def check_code(instance: Regression, code: Code, effort: Effort) -> None:
    p, (n, d), W = code.modulus, instance.A.shape, code.weights
    require(
        2 <= p < 2**31 and all(p % divisor for divisor in range(2, isqrt(p) + 1)),
        "code-modulus",
        "the modulus must be a prime below 2^31",
    )
    is_sparse = isinstance(instance, SparseRegression)
    free = d - len(instance.items) if is_sparse else 0
    require(
        len(code.points) == len(code.scales) == (d + 1 if is_sparse else n)
        and len(W) == (instance.k + free + 1 if is_sparse else d + 1)
        and all(len(row) == n for row in W),
        "code-shape",
        "the points, the scales or the weights are too few or too many",
    )
    require(
        all(0 <= number < p for number in chain(code.points, code.scales, *W)),
        "code-range",
        "a number of the code is not from 0 to the modulus less 1",
    )
    require(
        len(set(code.points)) == len(code.points) and all(code.scales),
        "code-points",
        "the points must differ, and no scale may be 0",
    )
    checks = 0 if is_sparse else min(instance.k, n)
    effort.entries = max(effort.entries, instance.A.entries + n)
    effort.charge(((len(W) + checks) * n // _PRODUCTS_A_UNIT + n + len(W) + checks) * (d + 1))
    effort.charge(_UNITS_A_POWER * (len(W) if is_sparse else checks) * len(code.points))
    lanes = Lanes(list(_residues(instance, p)))
    wanted = vandermonde(code) if is_sparse else _identity_above_zeros(d + 1)
    require(
        all(
            [product % p for product in lanes.products(row)] == next(wanted)
            for row in chain(W, islice(vandermonde(code), checks))
        ),
        "code-product",
        "the code is not in this instance",
    )


def vandermonde(code: Code) -> Iterator[list[int]]:
    """Its rows, without end."""
    row = list(code.scales)
    while True:
        yield row
        row = [value * point % code.modulus for value, point in zip(row, code.points, strict=True)]


def _residues(instance: Regression, p: int) -> Iterator[Column]:
    """The columns of [A b], each times its least common denominator."""
    A, (b, b_scale) = instance.A, instance.integer_b
    columns = A.integer_columns(range(A.height), range(A.width))
    for column, scale in zip([*columns, b], [*A.denominators, b_scale], strict=True):
        common = gcd(scale, *column)
        yield Column.of([numerator // common % p for numerator in column])


def _identity_above_zeros(width: int) -> Iterator[list[int]]:
    return ([int(i == j) for j in range(width)] for i in count())
