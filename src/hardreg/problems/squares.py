"""A weight as rows whose squares add up to it."""

from collections.abc import Iterator
from math import isqrt


def square_roots(cost: int) -> Iterator[int]:
    """Whole numbers whose squares sum to the cost, taken greedily: about log log cost of them."""
    while cost:
        yield (root := isqrt(cost))
        cost -= root * root
