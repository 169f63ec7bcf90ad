"""The vectors y with y'A = 0, in two canonical forms, within a limit on work."""

from math import gcd
from typing import Any

from hardreg.algebra.dense import reduced_echelon, solve_consistent, submatrix, times
from hardreg.algebra.elimination import Combination, Echelon, bits_in
from hardreg.problems import Matrix, limits
from hardreg.problems.matrix import SPARSE
from hardreg.runtime.deadline import paced

_PRIME = 2**61 - 1
# FLINT does about so many operations on bits in a unit of work, as fitted to random matrices.
_BITS_A_UNIT = 1024
_PROJECTING = 3  # times as dear as solving alone


def limit_work(work: int) -> None:
    limits.limit("operations in an elimination", work, limits.ELIMINATION_WORK)


def dependencies(A: Matrix) -> dict[int, Combination]:
    """The reduced-echelon basis of {y : y'A = 0}.

    It has a vector for each row that depends on the earlier rows: the primitive combination,
    positive on that row, of it and the earlier independent rows.
    """
    if A.density >= SPARSE:
        return _dense_dependencies(A)
    work = 0

    def spend(more: int) -> None:
        nonlocal work
        limit_work(work := work + more)
        limits.limit("entries that an elimination holds", echelon.held, limits.ELIMINATION_HELD)

    echelon = Echelon(spend)
    return dict(echelon.dependencies(enumerate(map(A.integer_row, range(A.height)))))


def _dense_dependencies(A: Matrix) -> dict[int, Combination]:
    transposed = submatrix(A, range(A.height), range(A.width)).transpose()
    pivots, denominator = _limited_echelon(transposed, _typical_bits(A))
    found = {}
    for i in range(A.height):
        if i not in pivots:
            y = {pivot: -row[i] for pivot, row in pivots.items() if row[i]} | {i: denominator}
            common = gcd(*y.values()) * (1 if denominator > 0 else -1)
            found[i] = {row: value // common for row, value in y.items()}
    return found


def residual_projector(A: Matrix) -> tuple[list[list[int]], int]:
    """The projector on {y : y'A = 0}, as integers over their least common denominator."""
    bits = _typical_bits(A)
    independent, _ = _limited_echelon(submatrix(A, range(A.height), range(A.width)), bits)
    limit_work(_PROJECTING * _solving_work(len(independent), A.height, 2 * bits))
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


def _limited_echelon(matrix: Any, bits: int) -> tuple[dict[int, list[int]], int]:
    """Nothing can stop FLINT, so it is charged beforehand, for the dearest rank that may be."""
    from flint import nmod_mat

    height, width = matrix.nrows(), matrix.ncols()
    ranks = range(nmod_mat(matrix, _PRIME).rank(), min(height, width) + 1)
    limit_work(max(_solving_work(rank, width - rank, bits) for rank in ranks))
    return reduced_echelon(matrix)


def _solving_work(unknowns: int, sides: int, bits: int) -> int:
    """Each bit of a solution, which is as long as a minor, takes a product with the matrix."""
    minor = unknowns * (bits + unknowns.bit_length() // 2)
    return unknowns**2 * sides * minor * (256 + bits) // (256 * _BITS_A_UNIT)


def _typical_bits(A: Matrix) -> int:
    """The bits that a row or column adds to a minor, which has one entry of each in a term."""
    A = A.as_sparse()
    by_row = [bits_in(value for _, value in A.integer_row(i)) for i in paced(range(A.height))]
    by_column = [0] * A.width
    for j, value in paced(zip(A.sparse.indices, A.sparse.numerators, strict=True), 100_000):
        by_column[j] = max(by_column[j], value.bit_length())
    size = max(1, min(A.shape))
    return min(sum(sorted(bits)[-size:]) for bits in (by_row, by_column)) // size
