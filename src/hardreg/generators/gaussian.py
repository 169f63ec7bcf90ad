"""Normal draws that are the same on every machine: they use integers and `decimal`, and no libm."""

from decimal import Context, Decimal
from functools import cache

import numpy as np
from numpy.typing import NDArray

from hardreg.problems import Exact
from hardreg.runtime.random_stream import Stream
from hardreg.solvers.arrays import Integers

UNIT = 256  # a draw is a multiple of 1 / UNIT, which doubles and decimals both hold exactly
_REACH = 6 * UNIT

DIGITS = Context(prec=40)


def normals(count: int, stream: Stream) -> Integers:
    """UNIT times standard normal draws, out to six deviations."""
    shares = _cumulative_density()
    draws = np.fromiter(stream.words, np.uint64, count) % shares[-1]
    return np.asarray(np.searchsorted(shares, draws, "right") - _REACH)


def in_decimal(value: Exact) -> Decimal:
    return DIGITS.divide(value.numerator, value.denominator)


@cache
def _cumulative_density() -> NDArray[np.uint64]:
    exponents = (DIGITS.divide(-t * t, 2 * UNIT**2) for t in range(-_REACH, _REACH + 1))
    return np.cumsum(
        [int(DIGITS.multiply(DIGITS.exp(e), 2**32)) for e in exponents], dtype=np.uint64
    )
