"""Growing a failing choice of items, in floating point, for as long as it keeps failing.

The items left out of a large failing choice make a short clause. Both problems are the same job
on a Gram matrix of the items and the response: using an item is a pivot on it, and the response's
diagonal entry is the loss. Ignoring a row is using the column that is 1 in that row alone.
"""

from fractions import Fraction

import numpy as np

from hardreg.problems import Regression, SparseRegression
from hardreg.runtime.compiled import compiled
from hardreg.solvers.arrays import Floats, Integers
from hardreg.solvers.doubles import above, scaled_columns, unit_columns

_NEGLIGIBLE = 1e-10  # as a share of an item's squared length
_MARGIN = 1e-9


def item_gram(instance: Regression) -> tuple[Floats, float]:
    """The Gram matrix of unit items and response, with what is always fitted projected out.

    Also the threshold on that scale, with a margin against rounding.
    """
    b, b_scale = instance.integer_b
    A = unit_columns(instance.A.integer_columns(range(len(b)), range(instance.A.width)), len(b))
    response, (unit,) = scaled_columns([b], len(b))
    if isinstance(instance, SparseRegression):
        fitted, items = A[:, list(instance.free)], A[:, list(instance.items)]
    else:
        fitted, items = A, np.eye(len(b))
    vectors = np.column_stack([items, response])
    if fitted.size:
        left, singular, _ = np.linalg.svd(fitted, full_matrices=False)
        basis = left[:, singular > 1e-13 * singular[0]]
        vectors -= basis @ (basis.T @ vectors)
    gram = vectors.T @ vectors
    threshold = Fraction(instance.threshold * b_scale**2, unit**2)
    rounded = above(min(threshold, Fraction(len(b))))
    return gram, float(rounded * (1 + _MARGIN) + _MARGIN**1.5 * gram[-1, -1])


@compiled
def pivot(gram: Floats, order: Integers, size: int, place: int) -> None:
    """Use the item at `place` of the `size` that are left. It moves behind them."""
    last, response = size - 1, len(gram) - 1
    order[place], order[last] = order[last], order[place]
    item = order[last]
    if gram[item, item] > _NEGLIGIBLE:
        for left in range(size):
            i = order[left] if left < last else response
            factor = gram[i, item] / gram[item, item]
            for right in range(last):
                gram[i, order[right]] -= factor * gram[item, order[right]]
            gram[i, response] -= factor * gram[item, response]


@compiled
def gain(gram: Floats, item: int) -> float:
    """By how much using the item lowers the loss."""
    length = gram[item, item]
    return float(gram[item, -1] ** 2 / length) if length > _NEGLIGIBLE else 0.0


@compiled
def left_out(gram: Floats, used: Integers, threshold: float) -> Integers:
    """The items left once `used` has grown by the least gains while the loss stays too high."""
    gram, size = gram.copy(), len(gram) - 1
    if gram.shape[1] != size + 1:
        raise ValueError("the shapes do not match")
    order = np.arange(size)
    for item in used:
        place = 0
        while place < size and order[place] != item:
            place += 1
        if place == size:
            raise ValueError("an item is used twice, or does not exist")
        pivot(gram, order, size, place)
        size -= 1
    while size:
        place, least = -1, np.inf
        for other in range(size):
            gained = gain(gram, order[other])
            if gained < least and gram[-1, -1] - gained > threshold:
                place, least = other, gained
        if place < 0:
            break
        pivot(gram, order, size, place)
        size -= 1
    return order[:size]
