"""Dense exact matrices, through FLINT.

Nothing can stop a call to FLINT, so each large one is first held against the time that is left.
The estimates were fitted to random matrices, on which they are good to a factor of about two.
"""

from collections.abc import Sequence
from itertools import chain
from math import lcm, log2
from operator import mul
from typing import Any

from hardreg.problems import Matrix, limits
from hardreg.problems.column import Column
from hardreg.runtime.deadline import checkpoint

_FEW_PRODUCTS, _SAMPLE = 10_000, 32


def submatrix(A: Matrix, rows: Sequence[int], columns: Sequence[int]) -> Any:
    """The numerators of some rows and columns of A, as an fmpz_mat."""
    from flint import fmpz_mat

    cells = list(chain.from_iterable(A.integer_columns(rows, columns)))
    return fmpz_mat(len(columns), len(rows), cells).transpose()


def covariance(observations: Matrix) -> Matrix:
    """The sample covariance of the columns: centred, and divided by one less than the rows."""
    from flint import fmpz_mat

    n, scales = observations.height, observations.denominators
    M = submatrix(observations, range(n), range(observations.width))
    sums = fmpz_mat(1, n, [1] * n) * M
    scatter = times(M.transpose(), M) * n - sums.transpose() * sums
    common = lcm(*scales)
    factors = [common // scale for scale in scales]
    columns = [
        Column.of(list(map(mul, map(int, column), factors)), n * (n - 1) * common * scale)
        for column, scale in zip(scatter.tolist(), scales, strict=True)
    ]
    return Matrix.from_columns(columns, observations.width)


def times(left: Any, right: Any) -> Any:
    if (products := left.nrows() * left.ncols() * right.ncols()) > _FEW_PRODUCTS:
        checkpoint(7e-10 * products * (1 + _bits(left) / 64) * (1 + _bits(right) / 64))
    return left * right


def reduced_echelon(matrix: Any) -> tuple[dict[int, list[int]], int]:
    """The non-zero rows of the reduced echelon form by pivot column, and their denominator."""
    rank = min(matrix.nrows(), matrix.ncols())
    _require_room_to_solve(matrix, rank, matrix.ncols() - rank)
    reduced, denominator, rank = matrix.rref()
    rows = [[int(cell) for cell in row] for row in reduced.tolist()[:rank]]
    pivots = [next(j for j, cell in enumerate(row) if cell) for row in rows]
    return dict(zip(pivots, rows, strict=True)), int(denominator)


def solve_consistent(left: Any, right: Any) -> tuple[Any, int]:
    """An integer Z and a positive denominator with left Z = denominator right.

    `left` is square and the system must have a solution. Unknowns that it leaves open are 0.
    """
    from flint import fmpz_mat

    _require_room_to_solve(left, left.nrows(), right.ncols())
    try:
        solution, denominator = left.solve(right).numer_denom()
    except ZeroDivisionError:
        size = left.nrows()
        system = [[*row, *rest] for row, rest in zip(left.tolist(), right.tolist(), strict=True)]
        pivots, denominator = reduced_echelon(fmpz_mat(system))
        zeros = [0] * right.ncols()
        solution = fmpz_mat([pivots[j][size:] if j in pivots else zeros for j in range(size)])
    return (solution, int(denominator)) if denominator > 0 else (-solution, -int(denominator))


def _require_room_to_solve(matrix: Any, unknowns: int, sides: int) -> None:
    """The entries of a solution are minors, which are as long as a whole row (Hadamard)."""
    if unknowns > 1 and sides:
        bits = _bits(matrix)
        minor = unknowns * bits
        limits.limit(
            "bytes in an exact step", int(unknowns * sides * minor / 8), limits.EXACT_BYTES
        )
        checkpoint(1.5e-8 * unknowns**2 * sides * minor / 64 * (1 + bits / 64))


def _bits(matrix: Any) -> float:
    """Roughly the bits in the length of a row, from a sample along the diagonal."""
    rows, columns = matrix.nrows(), matrix.ncols()
    count = min(_SAMPLE, rows, columns)
    sample: list[int] = [
        matrix[i * rows // count, i * columns // count].bit_length() for i in range(count)
    ]
    filled = 1 - sample.count(0) / count
    return sum(sample) / count + log2(1 + filled * min(rows, columns)) / 2
