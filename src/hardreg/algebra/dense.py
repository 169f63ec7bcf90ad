"""Dense exact matrices, through FLINT."""

from collections.abc import Sequence
from typing import Any

from hardreg.problems import Matrix, limits


def submatrix(A: Matrix, rows: Sequence[int], columns: Sequence[int]) -> Any:
    """The numerators of some rows and columns of A, as an fmpz_mat."""
    from flint import fmpz_mat

    limits.limit("cells in a dense exact matrix", len(rows) * len(columns), limits.ENTRIES)
    cells: list[int] = []
    for i in rows:
        row = dict(A.integer_row(i))
        cells += [row.get(j, 0) for j in columns]
    return fmpz_mat(len(rows), len(columns), cells)


def reduced_echelon(matrix: Any) -> tuple[dict[int, list[int]], int]:
    """The non-zero rows of the reduced echelon form by pivot column, and their denominator."""
    reduced, denominator, rank = matrix.rref()
    rows = [[int(cell) for cell in row] for row in reduced.tolist()[:rank]]
    pivots = [next(j for j, cell in enumerate(row) if cell) for row in rows]
    return dict(zip(pivots, rows, strict=True)), int(denominator)
