"""The rows of a table as floats, in a basis in which neither offsets nor units cost them digits."""

from collections.abc import Callable
from fractions import Fraction
from math import isqrt

import numpy as np

from hardreg.solvers.arrays import Exacts, Floats
from hardreg.solvers.budget import Budget
from hardreg.solvers.tables.integer_algebra import fit, product
from hardreg.solvers.tables.table import IntegerTable


def orthonormal(
    table: IntegerTable,
    gram: Exacts,
    budget: Budget,
    meanwhile: Callable[[int], None] = lambda _: None,
) -> tuple[Floats, Fraction]:
    """The rows in a basis that makes `gram` the identity, and the loss that the float 1 stands for.

    The response stays last. `meanwhile` is told of the operations as they are done.
    """
    # Fixed point, with enough bits that no row's product errs by more than 2^-80.
    bits = 80 + len(gram).bit_length() + max(gram.diagonal()).bit_length() // 2 + 1
    basis: list[int] = []
    change = np.zeros(gram.shape, object)
    for j in range(len(gram)):  # Gram-Schmidt, which passes over dependent columns
        budget.spend()
        meanwhile(j**4 + 100 * table.height)
        coefficients, left, denominator = fit(gram, basis, [j])
        if left[0, 0]:
            change[basis, j], change[j, j] = -coefficients[:, 0], denominator
            length = isqrt(int(left[0, 0] * denominator) << 160)
            change[:, j] = (change[:, j] << bits + 80) // length
            basis.append(j)
    vectors = table.quotients(change[:, basis], [1 << bits] * len(basis), budget)
    return vectors, Fraction(int(left[0, 0]), denominator)


def centred(table: IntegerTable, gram: Exacts) -> Floats:
    """The columns, each of length at most 1, less a typical value if one of them is constant.

    With an intercept, an offset changes no loss, but it would cost the floats digits.
    """
    sample = np.sort(table.rows(np.arange(0, table.height, 1 + table.height // 100)), axis=0)
    typical, change = sample[len(sample) // 2], np.eye(len(gram), dtype=object)
    # Any column that passes for constant will do, since the span of the columns stays the same.
    for j in np.flatnonzero(gram.diagonal()[:-1] == table.height * typical[:-1] ** 2):
        if typical[j] and sample[0, j] == sample[-1, j]:
            change *= typical[j]
            change[j] = -typical
            change[j, j] = 1
            break
    squares = (product(gram, change) * change).sum(axis=0)
    scales = [1 << (square.bit_length() + 1) // 2 for square in squares]
    return table.quotients(change, scales, Budget())
