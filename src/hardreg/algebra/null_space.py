"""The vectors y with y'A = 0, in two canonical forms."""

from math import gcd

from hardreg.algebra.dense import reduced_echelon, solve_consistent, submatrix, times
from hardreg.algebra.elimination import Combination, Echelon
from hardreg.algebra.least_squares import SPARSE
from hardreg.problems import Matrix, limits
from hardreg.problems.deadline import paced

_ELIMINATION_STEPS = 5 * limits.ENTRIES


def dependencies(A: Matrix) -> dict[int, Combination]:
    """The reduced-echelon basis of {y : y'A = 0}.

    It has a vector for each row that depends on the earlier rows: the primitive combination,
    positive on that row, of it and the earlier independent rows.
    """
    if A.density >= SPARSE:
        return _dense_dependencies(A)
    echelon, found = Echelon(), {}
    for i in range(A.height):
        if dependency := echelon.add(i, A.integer_row(i)):
            found[i] = dependency
        limits.limit("steps of elimination", echelon.work, _ELIMINATION_STEPS)
    return found


def _dense_dependencies(A: Matrix) -> dict[int, Combination]:
    transposed = submatrix(A, range(A.height), range(A.width)).transpose()
    pivots, denominator = reduced_echelon(transposed)
    found = {}
    for i in range(A.height):
        if i not in pivots:
            y = {pivot: -row[i] for pivot, row in pivots.items() if row[i]} | {i: denominator}
            common = gcd(*y.values()) * (1 if denominator > 0 else -1)
            found[i] = {row: value // common for row, value in y.items()}
    return found


def residual_projector(A: Matrix) -> tuple[list[list[int]], int]:
    """The projector on {y : y'A = 0}, as integers over their least common denominator."""
    independent, _ = reduced_echelon(submatrix(A, range(A.height), range(A.width)))
    M = submatrix(A, range(A.height), sorted(independent))
    Z, denominator = solve_consistent(times(M.transpose(), M), M.transpose())
    size = A.height**2 * denominator.bit_length() // 8
    limits.limit("bytes in the projector", size, limits.EXACT_BYTES)
    rows, common = [], denominator
    for i, row in paced(enumerate(M.tolist()), 1):
        rows.append([-int(cell) for cell in (type(M)(1, len(row), row) * Z).entries()])
        rows[i][i] += denominator
        common = gcd(common, *rows[i]) if common > 1 else 1
    if common > 1:
        rows = [[cell // common for cell in row] for row in rows]
    return rows, denominator // common
