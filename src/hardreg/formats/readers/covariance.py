"""The sparse PCA that a table makes, as a covariance matrix or as observations."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from math import comb
from typing import Literal

from hardreg.algebra.dense import covariance
from hardreg.formats.readers.cells import is_missing
from hardreg.formats.readers.table import Table
from hardreg.problems import BadInput, Matrix, limits
from hardreg.problems.column import Column
from hardreg.problems.exact import common_denominator
from hardreg.problems.pca import SparsePCA

Reading = Literal["covariance", "observations"]
Square = Sequence[Sequence[int]]

_MOST_COLUMNS = 2_000
_FLOAT_ROUNDING = 10**12  # floats that agree to one part in this many were meant to be equal
_PRINTED_ROUNDING = 100
_SETTLE = "give `read_as='covariance'` or `read_as='observations'`"


def pca_on(
    whole: Table, k: int, exclude: Sequence[str], read_as: Reading | None, drop_missing: bool
) -> tuple[SparsePCA, list[str]]:
    """The instance, and all notes on how the table was read."""
    table = whole.without_columns(exclude)
    width = len(table.names)
    limits.limit("columns in a covariance matrix", width, _MOST_COLUMNS)
    square = table if table.height == width else None
    if not square and table.height == len(whole.names):  # an excluded column takes its row along
        square = table.with_rows([whole.names.index(name) for name in table.names])
    if not square and read_as == "covariance":
        raise BadInput(f"a covariance matrix is square, not {table.height} x {width}")
    if square and read_as != "observations" and (found := _as_covariance(square, bool(read_as))):
        A, note = found
        return SparsePCA(A, k, column_names=table.names), [*table.notes, note]
    if drop_missing:
        table = table.complete_rows()
    if table.height < 2:
        raise BadInput("a covariance needs at least 2 observations")
    data = Matrix.from_columns(map(table.numbers, range(width)), table.height)
    note = f"the input was read as {table.height:,} observations, centred but not standardised"
    return SparsePCA(covariance(data), k, column_names=table.names), [*table.notes, note]


def _as_covariance(table: Table, certain: bool) -> tuple[Matrix, str] | None:
    """The symmetric matrix and a note, or None if the table is nothing like one."""
    note, size = "the input was read as a covariance matrix", range(table.height)
    labelled = _folded(table.row_names or ()) == _folded(table.names)
    try:
        A, scale = _entries(table)
    except BadInput:
        if certain or labelled:
            raise
        return None
    unequal = [(i, j) for i, j in combinations(size, 2) if _differ(A, i, j, _FLOAT_ROUNDING)]
    if not unequal:
        if not (certain or _has_variances(A)):
            raise BadInput(
                "it is symmetric, but its diagonal is too small for variances, as with distances; "
                + _SETTLE
            )
        upper = [Column.of([A[max(i, j)][min(i, j)] for i in size], scale) for j in size]
        return Matrix.from_columns(upper, len(A)), note
    is_triangle = not any(any(A[j][:j]) for j in size) or not any(any(A[j][j + 1 :]) for j in size)
    mistyped = [(i, j) for i, j in unequal if _differ(A, i, j, _PRINTED_ROUNDING)]
    if mistyped and not is_triangle and (certain or labelled):
        j, i = mistyped[0]
        raise BadInput(
            f"{table.place(i, j)}: a covariance matrix is symmetric, but this one is not"
        )
    if not certain:
        if not (
            labelled or is_triangle or 2 * len(mistyped) < comb(len(A), 2) or _has_variances(A)
        ):
            return None
        what = "one triangle of a" if is_triangle else "a nearly symmetric"
        raise BadInput(f"it may be {what} covariance matrix, or observations; {_SETTLE}")
    times, how = (2, "from one triangle") if is_triangle else (1, "with mirror entries averaged")
    sums = [[(A[i][j] + A[j][i]) * (1 if i == j else times) for i in size] for j in size]
    return Matrix.from_columns(
        [Column.of(column, 2 * scale) for column in sums], len(A)
    ), f"{note}, {how}"


def _entries(table: Table) -> tuple[Square, int]:
    """The columns as integers over one denominator. A triangle that is left blank is 0."""
    size = range(table.height)
    if is_missing(table.columns[0][-1]) or is_missing(table.columns[-1][0]):
        gaps = {(i, j) for j in size for i in table.missing(j)}
        if gaps in (set(combinations(size, 2)), set(combinations(size[::-1], 2))):
            filled = [["0" if (i, j) in gaps else table.columns[j][i] for i in size] for j in size]
            table = replace(table, columns=filled)
    columns = list(map(table.numbers, size))
    common = common_denominator(column.denominator for column in columns)
    return [column.numerators(common) for column in columns], common


def _has_variances(A: Square) -> bool:
    """Whether every correlation would be at most 1 in size, but for rounding."""
    return all(
        A[i][i] >= 0 and 100 * entry**2 <= 101 * A[i][i] * A[j][j]
        for i, column in enumerate(A)
        for j, entry in enumerate(column)
    )


def _differ(A: Square, i: int, j: int, parts: int) -> bool:
    """Whether mirror entries differ by one part in `parts` of the variances' geometric mean."""
    return ((A[i][j] - A[j][i]) * parts) ** 2 > abs(A[i][i] * A[j][j])


def _folded(names: Sequence[str]) -> list[str]:
    return [name.casefold() for name in names]
