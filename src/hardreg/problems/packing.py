"""Packing arrays into columns, by compiled loops that make no Python number for a cell."""

from math import frexp, isfinite
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hardreg.problems.column import Column
from hardreg.runtime.compiled import compiled

_CELLS_IN_THE_CACHE = 32_768
_BITS_OF_ONE, _WITHOUT_SIGN, _FRACTION = 1023 << 52, 2**63 - 1, 2**52 - 1
_LOW_HALF, _HALF = np.uint64(2**32 - 1), np.uint64(32)
_MOST_DIGITS = 200


def holds_numbers(array: Any) -> bool:
    """Whether each cell is a plain machine number, and none is hidden by a mask."""
    dtype = getattr(array, "dtype", None)
    is_masked = isinstance(array, np.ndarray) and hasattr(array, "mask")
    return isinstance(dtype, np.dtype) and dtype.char in "?bBhHiIlLqQefd" and not is_masked


def transposed(array: NDArray[Any]) -> NDArray[Any]:
    """A copy, made in blocks, which is several times faster than all at once."""
    columns = np.empty(array.shape[::-1], array.dtype)
    step = max(64, _CELLS_IN_THE_CACHE // array.shape[1])
    for start in range(0, len(array), step):
        columns[:, start : start + step] = array[start : start + step].T
    return columns


def pack(values: NDArray[Any]) -> Column | None:
    """The values exactly, over their least denominator. None if one is not finite."""
    bits = np.ascontiguousarray(values, float).view(np.int64)
    largest, finest, entries = _survey(bits)
    if not isfinite(largest):
        return None
    if values.dtype.kind != "f" and largest >= 2**53:
        return Column.of(values.tolist())
    places = 1 - frexp(finest)[1]
    width = (frexp(largest)[1] + places) // 8 + 1
    cells = np.empty(len(values) * width + 8, np.uint8)
    _pack_doubles(bits, places, width, words_of(cells, "<i8"))
    return Column(cells[:-8].tobytes(), width, 2**places, entries)


def pack_decimals(
    signs: NDArray[Any], digits: NDArray[np.uint64], powers: NDArray[np.int64]
) -> Column | None:
    """Each number is sign * digits * 10^power. None if the powers are very far apart."""
    places = max(0, -int(powers.min()))
    shifts = range(int(powers.max()) + places + 1)
    if len(shifts) > _MOST_DIGITS:
        return None
    largest = (digits * (10.0 ** np.array(shifts))[powers + places]).max()
    width = frexp(largest * (1 + 1e-9))[1] // 8 + 1
    limbs = range(0, 8 * width, 32)
    factors = [
        [sign * 10**s >> low & 2**32 - 1 for low in limbs] for s in shifts for sign in (1, -1)
    ]
    cells, chosen = np.empty(len(digits) * width + 8, np.uint8), 2 * (powers + places) + (signs < 0)
    _pack_products(digits, np.array(factors, np.uint64), chosen, width, words_of(cells, "<u4"))
    return Column(cells[:-8].tobytes(), width, 10**places, int(np.count_nonzero(digits)))


def words_of(cells: Any, dtype: str) -> NDArray[Any]:
    """The word that starts at each byte. They overlap."""
    return np.ndarray(len(cells) + 1 - np.dtype(dtype).itemsize, dtype, cells, strides=(1,))


@compiled
def _survey(doubles: NDArray[np.int64]) -> tuple[float, float, int]:
    """The largest size, the lowest bit that is set in any value or in 1, and the non-zeros.

    The bits of positive doubles, NaN included, are in the order of the doubles.
    """
    largest, finest, entries = 0, _BITS_OF_ONE, 0
    for i in range(len(doubles)):
        size = doubles[i] & _WITHOUT_SIGN
        rest = size & (size - 1) if size & _FRACTION else 0
        lowest = np.int64(size).view(np.float64) - np.int64(rest).view(np.float64)
        finest = min(finest, int(np.float64(lowest).view(np.int64)) if size else _BITS_OF_ONE)
        largest, entries = max(largest, size), entries + (size != 0)
    return np.int64(largest).view(np.float64), np.int64(finest).view(np.float64), entries


@compiled
def _pack_doubles(doubles: NDArray[np.int64], places: int, width: int, words: NDArray[Any]) -> None:
    """Write each double times 2^places, highest words first: the lower overwrite what spills."""
    for byte in range((width - 1) // 8 * 8, -1, -8):
        for i in range(len(doubles)):
            exponent, sign = (doubles[i] & _WITHOUT_SIGN) >> 52, doubles[i] >> 63
            whole = ((doubles[i] & _FRACTION | min(exponent, 1) << 52) ^ sign) - sign
            shift = max(exponent, 1) - 1075 + places - 8 * byte
            word = whole >> min(max(-shift, 0), 63) << min(max(shift, 0), 63)
            words[np.uint64(i * width + byte)] = word if shift < 64 else 0


@compiled
def _pack_products(
    digits: NDArray[np.uint64],
    factors: NDArray[np.uint64],
    chosen: NDArray[np.int64],
    width: int,
    words: NDArray[Any],
) -> None:
    """Write each number times its chosen factor, which is in two's complement, 32 bits a limb."""
    for i in range(len(digits)):
        low, high, carry = digits[i] & _LOW_HALF, digits[i] >> _HALF, np.uint64(0)
        for limb in range(factors.shape[1]):
            factor = factors[chosen[i], limb]
            word = low * factor + (carry & _LOW_HALF)
            words[i * width + 4 * limb] = word & _LOW_HALF
            carry = high * factor + (word >> _HALF) + (carry >> _HALF)
