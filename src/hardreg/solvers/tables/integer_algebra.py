"""Products and least squares on arrays of Python's integers, through FLINT."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from flint import fmpz_mat

from hardreg.algebra.dense import solve_consistent, times
from hardreg.solvers.arrays import Exacts
from hardreg.solvers.budget import Budget

_PRODUCTS_IN_A_SLICE = 20_000_000
_CELLS_IN_A_SLICE = 200_000


def gram_matrix(table: Exacts, budget: Budget) -> Exacts:
    width = table.shape[1]
    total = fmpz_mat(width, width)
    for rows in row_slices(table, budget):
        block = _to_flint(rows)
        total += times(block.transpose(), block)
    return _from_flint(total)


def row_slices(table: Exacts, budget: Budget) -> Iterator[Exacts]:
    """The table in blocks of rows, small enough to multiply between two looks at the clock."""
    width = table.shape[1]
    step = max(100, min(_CELLS_IN_A_SLICE // width, _PRODUCTS_IN_A_SLICE // width**2))
    for start in range(0, len(table), step):
        if start:
            budget.spend()
        yield table[start : start + step]


def product(left: Exacts, right: Exacts) -> Exacts:
    return _from_flint(times(_to_flint(left), _to_flint(right)))


def rank(gram: Exacts, columns: Sequence[int]) -> int:
    return int(_to_flint(gram[np.ix_(columns, columns)]).rank())


class Fit(NamedTuple):
    """Least squares of some columns on others. Both arrays are over `denominator`."""

    coefficients: Exacts
    residual_gram: Exacts
    denominator: int


def fit(gram: Exacts, basis: Sequence[int], targets: Sequence[int]) -> Fit:
    """Regress each target column on the basis columns, which may be dependent."""
    right = _to_flint(gram[np.ix_(basis, targets)])
    coefficients, denominator = solve_consistent(_to_flint(gram[np.ix_(basis, basis)]), right)
    left = _to_flint(gram[np.ix_(targets, targets)]) * denominator
    left -= times(right.transpose(), coefficients)
    return Fit(_from_flint(coefficients), _from_flint(left), denominator)


def _to_flint(array: Exacts) -> Any:
    return fmpz_mat(*array.shape, array.ravel().tolist())


def _from_flint(matrix: Any) -> Exacts:
    return np.fromiter(matrix.entries(), object).reshape(matrix.nrows(), matrix.ncols())
