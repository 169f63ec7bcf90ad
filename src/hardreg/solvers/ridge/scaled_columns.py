"""The columns of a table in floating point, as the ridge bound sees them."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from hardreg.problems import TooLarge
from hardreg.solvers.arrays import Floats
from hardreg.solvers.tables.table import IntegerTable

_MOST_BITS = 240
_CELLS_IN_THE_CACHE = 50_000
_CELLS_WORTH_COMPILED_CODE = 2_000_000


class ScaledColumns:
    """Each is scaled to a ridge of 1, and b, the last, to length 1. `plain` ones are projected out.

    Rounding moves a column by less than its entry of `errors`. The cells are stored as they came,
    and a column is scaled and projected only when it is asked for.
    """

    def __init__(self, table: IntegerTable, plain: Sequence[int]) -> None:
        if table.bits > _MOST_BITS:
            raise TooLarge("the numbers are too long for the ridge bound in floating point")
        width, height = len(table.widths) - 1, table.height
        self._times: Callable[[Any, Floats], Floats] = np.matmul
        squares: Callable[[Any], Floats] = _squares
        is_short = max(table.widths[:-1]) <= 2 and width * height >= _CELLS_WORTH_COMPILED_CODE
        if is_short:
            from hardreg.solvers.ridge.short_products import short_products, short_squares

            self._times, squares = short_products, short_squares
        self._cells = table.rounded_columns(range(width), np.int16 if is_short else float)
        ridges, factors = np.array(table.ridges[:-1], float), np.array(table.factors, float)
        self._scales = factors[:-1] / np.sqrt(ridges + (ridges == 0))
        b = table.rounded_columns(range(width, width + 1))[0] * factors[-1]
        b_length = float(np.linalg.norm(b)) or 1.0
        self.unit = (Fraction(b_length) / table.denominators[-1]) ** 2  # the loss that 1 stands for

        error, self._basis = (height + 16) * 2.0**-50, np.empty((0, height))
        if plain:
            fitted = self[plain]
            fitted /= np.linalg.norm(fitted, axis=1).clip(1)[:, None]
            _, singular, self._basis = np.linalg.svd(fitted, full_matrices=False)
            error /= max(singular[-1], 1e-20)
        self.b, self.size = self.projected(b / b_length), self._cells.size
        whole = np.append(squares(self._cells), 1)
        left, step = whole.copy(), 1 + _CELLS_IN_THE_CACHE // height
        for start in range(0, width, step) if plain else ():
            block = self.projected(self._cells[start : start + step].astype(float, copy=False))
            left[start : start + len(block)] = np.vecdot(block, block)
        scales = np.append(self._scales, 1)
        self.errors, self.squares = error * np.sqrt(whole) * scales, left * scales**2
        self.squares[-1] = self.b @ self.b

    def __getitem__(self, columns: Any) -> Floats:
        return self.projected(self._cells[columns] * self._scales[columns, None])

    def projected(self, vectors: Floats) -> Floats:
        return vectors - vectors @ self._basis.T @ self._basis if len(self._basis) else vectors

    def products(self, y: Floats) -> Floats:
        """Of every column with a vector that is projected already, up to rounding."""
        y = self.projected(y)  # so that what the cells have along the plain columns adds nothing
        return np.append(self._times(self._cells, y) * self._scales, self.b @ y)


def _squares(rows: Floats) -> Floats:
    return np.asarray(np.vecdot(rows, rows))
