"""Dense exact data: a column of integers of one width, over one denominator."""

import struct
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import pairwise, repeat
from math import gcd
from operator import eq, or_
from typing import Any, Self

from hardreg.problems import limits
from hardreg.problems.exact import Exact, ratio
from hardreg.runtime.deadline import paced

CELLS_WORTH_PACKING = 5_000

_STRUCT_CODES = {1: "b", 2: "h", 4: "i", 8: "q"}
_IS_NONZERO = bytes([0] + [1] * 255)


@dataclass(frozen=True, eq=False, repr=False)
class Column(Sequence[Exact]):
    """Each numerator is `width` bytes of `cells`: little-endian, in two's complement.

    They need not be in lowest terms. It is equal to the tuple of its values.
    """

    cells: bytes
    width: int
    denominator: int
    entries: int  # that are not zero

    @classmethod
    def of(cls, numerators: Sequence[int], denominator: int = 1) -> Self:
        if (common := gcd(denominator, *numerators)) > 1:
            numerators, denominator = [n // common for n in numerators], denominator // common
        width = max(max(numerators, default=0), ~min(numerators, default=0)).bit_length() // 8 + 1
        limits.limit("bytes in a dense matrix", width * len(numerators), limits.EXACT_BYTES)
        if code := _STRUCT_CODES.get(width):
            cells = struct.pack(f"<{len(numerators)}{code}", *numerators)
        else:
            cells = b"".join([n.to_bytes(width, "little", signed=True) for n in numerators])
        return cls(cells, width, denominator, len(numerators) - numerators.count(0))

    @classmethod
    def from_bytes(cls, cells: bytes, width: int, denominator: int) -> Self:
        return cls(cells, width, denominator, nonzero_flags(cells, width).bit_count())

    def numerators(self, denominator: int | None = None) -> list[int]:
        """Over its own denominator, or over a multiple of that."""
        own = unpacked(self.cells, self.width)
        factor = 1 if denominator is None else denominator // self.denominator
        return own if factor == 1 else [numerator * factor for numerator in own]

    def numerator(self, row: int) -> int:
        cell = self.cells[row * self.width : (row + 1) * self.width]
        return int.from_bytes(cell, "little", signed=True)

    def without(self, rows: Iterable[int]) -> Self:
        """The rows to leave out must rise."""
        width, gaps = self.width, pairwise([-1, *rows, len(self)])
        kept = b"".join([self.cells[(last + 1) * width : end * width] for last, end in gaps])
        return self.from_bytes(kept, width, self.denominator)

    def __len__(self) -> int:
        return len(self.cells) // self.width

    def __iter__(self) -> Iterator[Exact]:
        return map(ratio, self.numerators(), repeat(self.denominator))

    def __getitem__(self, at: Any) -> Any:
        rows = range(len(self))[at]
        if isinstance(rows, int):
            return ratio(self.numerator(rows), self.denominator)
        return tuple(map(self.__getitem__, rows))

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Column) and vars(self) == vars(other):
            return True
        is_alike = isinstance(other, Column | tuple) and len(self) == len(other)
        return is_alike and all(map(eq, self, other))  # type: ignore[call-overload]

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return f"<column of {len(self):,} numbers>"


def gathered(columns: Iterable[Column]) -> tuple[Column, ...]:
    """One long number widens its whole column, so they are counted as they are made."""
    kept, size = [], 0
    for column in paced(columns, 1):
        kept.append(column)
        size += len(column.cells)
        limits.limit("bytes in a dense matrix", size, limits.EXACT_BYTES)
    return tuple(kept)


def unpacked(cells: bytes, width: int) -> list[int]:
    if code := _STRUCT_CODES.get(width):
        return list(struct.unpack(f"<{len(cells) // width}{code}", cells))
    read = int.from_bytes
    return [read(cell, "little", signed=True) for (cell,) in struct.iter_unpack(f"{width}s", cells)]


def nonzero_flags(cells: bytes, width: int) -> int:
    """A little-endian integer with a byte for each cell, which is 1 unless the cell is 0."""
    planes = (cells[byte::width].translate(_IS_NONZERO) for byte in range(width))
    return reduce(or_, (int.from_bytes(plane, "little") for plane in planes))
