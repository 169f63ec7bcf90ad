"""Products with short integers, which are a quarter as much to read as their doubles."""

from functools import partial

import numpy as np
from numpy.typing import NDArray

from hardreg.runtime.compiled import compiled
from hardreg.solvers.arrays import Floats


@partial(compiled, sums_in_any_order=True)
def short_products(rows: NDArray[np.int16], y: Floats) -> Floats:
    products = np.zeros(len(rows))
    for j in range(len(rows)):
        total = 0.0
        for i in range(len(y)):
            total += rows[j, i] * y[i]
        products[j] = total
    return products


@compiled
def short_squares(rows: NDArray[np.int16]) -> Floats:
    squares = np.zeros(len(rows))
    for j in range(len(rows)):
        total = np.int64(0)
        for i in range(rows.shape[1]):
            total += np.int32(rows[j, i]) ** 2
        squares[j] = total
    return squares
