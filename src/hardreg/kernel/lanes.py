"""Exact products of many columns with one vector, each row being a single long integer.

A row has a *lane* of bytes for each column. A lane has room for the whole of its sum, so that none
carries into the next.
"""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from operator import mul

from hardreg.problems.column import Column
from hardreg.runtime.deadline import paced

_DIGIT = 30  # bits of the vector are taken at a time: one digit of Python's integers
_FLIP_SIGN = bytes(byte ^ 128 for byte in range(256))


class Lanes:
    def __init__(self, columns: Sequence[Column]) -> None:
        height = len(columns[0])
        room = (_DIGIT + height.bit_length() + 7) // 8
        edges = list(accumulate((column.width + room for column in columns), initial=0))
        size, self._spans = edges[-1], [slice(*pair) for pair in pairwise(edges)]
        table, offsets, halves = bytearray(height * size), bytearray(size), bytearray(size)
        for column, span in paced(zip(columns, self._spans, strict=True), 1):
            top = column.width - 1
            for byte in range(top):
                table[span.start + byte :: size] = column.cells[byte :: column.width]
            # Flipping the sign bit adds its weight to each cell, and leaves none negative.
            table[span.start + top :: size] = column.cells[top :: top + 1].translate(_FLIP_SIGN)
            offsets[span.start + top] = halves[span.stop - 1] = 128
        self._size, self._halves, offset = size, _integer(halves), _integer(offsets)
        starts = paced(range(0, len(table), size))
        self._rows = [_integer(table[start : start + size]) - offset for start in starts]

    def products(self, y: Sequence[int]) -> list[int]:
        """Each column's numerators, times y."""
        found = [0] * len(self._spans)
        for low in paced(range(0, max(map(int.bit_length, y), default=0), _DIGIT), 1):
            digits = [(abs(v) >> low) % 2**_DIGIT * (-1 if v < 0 else 1) for v in y]
            # Half a lane makes each sum positive, and flipping that bit back restores its sign.
            total = sum(map(mul, self._rows, digits), self._halves) ^ self._halves
            lanes = map(total.to_bytes(self._size, "little").__getitem__, self._spans)
            sums = [int.from_bytes(lane, "little", signed=True) for lane in lanes]
            found = [so_far + (part << low) for so_far, part in zip(found, sums, strict=True)]
        return found


def _integer(content: bytearray) -> int:
    return int.from_bytes(content, "little")
