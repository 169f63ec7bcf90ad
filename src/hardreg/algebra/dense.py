"""Dense exact matrices, through FLINT."""

from collections.abc import Sequence
from math import lcm
from operator import mul
from typing import Any

from hardreg.problems import Matrix, limits


def submatrix(A: Matrix, rows: Sequence[int], columns: Sequence[int]) -> Any:
    """The numerators of some rows and columns of A, as an fmpz_mat."""
    from flint import fmpz_mat

    limits.limit("cells in a dense exact matrix", len(rows) * len(columns), limits.ENTRIES)
    cells: list[int] = []
    for i in rows:
        start, end = A.starts[i : i + 2]
        if end - start == A.width:
            cells += map(A.numerators[start:end].__getitem__, columns)
        else:
            row = dict(A.integer_row(i))
            cells += [row.get(j, 0) for j in columns]
    return fmpz_mat(len(rows), len(columns), cells)


def covariance(observations: Matrix) -> Matrix:
    """The sample covariance of the columns: centred, and divided by one less than the rows."""
    from flint import fmpz_mat

    n, scales = observations.height, observations.denominators
    M = submatrix(observations, range(n), range(observations.width))
    sums = fmpz_mat(1, n, [1] * n) * M
    scatter = M.transpose() * M * n - sums.transpose() * sums
    common = lcm(*scales)
    factors = [common // scale for scale in scales]
    columns = [
        (list(map(mul, map(int, column), factors)), n * (n - 1) * common * scale)
        for column, scale in zip(scatter.tolist(), scales, strict=True)
    ]
    return Matrix.from_columns(columns, observations.width)


def reduced_echelon(matrix: Any) -> tuple[dict[int, list[int]], int]:
    """The non-zero rows of the reduced echelon form by pivot column, and their denominator."""
    reduced, denominator, rank = matrix.rref()
    rows = [[int(cell) for cell in row] for row in reduced.tolist()[:rank]]
    pivots = [next(j for j, cell in enumerate(row) if cell) for row in rows]
    return dict(zip(pivots, rows, strict=True)), int(denominator)


def solve_consistent(left: Any, right: Any) -> tuple[Any, int]:
    """An integer Z and a positive denominator with left Z = denominator right.

    `left` is square and the system must have a solution. Unknowns that it leaves open are 0.
    """
    from flint import fmpz_mat

    try:
        solution, denominator = left.solve(right).numer_denom()
    except ZeroDivisionError:
        size = left.nrows()
        system = [[*row, *rest] for row, rest in zip(left.tolist(), right.tolist(), strict=True)]
        pivots, denominator = reduced_echelon(fmpz_mat(system))
        zeros = [0] * right.ncols()
        solution = fmpz_mat([pivots[j][size:] if j in pivots else zeros for j in range(size)])
    return (solution, int(denominator)) if denominator > 0 else (-solution, -int(denominator))
