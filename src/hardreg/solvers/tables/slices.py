"""Exact products of packed columns, by BLAS.

The numbers are cut into slices so short that no product of two, and no sum of such products within
a block of rows, passes 2^53. So nothing is rounded, in whatever order BLAS adds (Ozaki's scheme).
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hardreg.problems.packing import words_of
from hardreg.runtime.compiled import compiled
from hardreg.solvers.arrays import Exacts, Floats
from hardreg.solvers.budget import Budget

# A slice is at most 2^21 in size, so a block's sum is at most 2^(42 + 11).
# The blocks of the longest table that `limits.ROWS` allows sum to less than 2^63.
_BITS, _ROWS_IN_A_BLOCK = 21, 2048
_LARGEST_EXPONENT = 900
_CELLS_JOINED_AT_ONCE = 100_000  # whatever the budget, so that a short one still gives a first fit


class Slices:
    """A column's numerators are the sum of its slices, each times its weight.

    Its highest slice has the sign as a further bit.
    """

    def __init__(self, cells: Sequence[NDArray[np.void]], factors: Sequence[int]) -> None:
        self._cells = cells
        self._lows = [np.arange(0, 8 * column.itemsize - 1, _BITS) for column in cells]
        self._owners = np.repeat(np.arange(len(cells)), [*map(len, self._lows)])
        pairs = zip(self._lows, factors, strict=True)
        self._weights = np.array([f << low for lows, f in pairs for low in lows.tolist()], object)

    def __len__(self) -> int:
        return len(self._owners)

    def gram(self, budget: Budget) -> Exacts:
        """The Gram matrix of the numerators."""
        total = np.zeros((len(self), len(self)), np.int64)
        for block in self._blocks(budget):
            total += (block @ block.T).astype(np.int64)
        return self._joined(self._joined(total, budget).T, budget)

    def quotients(
        self, right: Exacts, denominators: Sequence[int], budget: Budget
    ) -> Floats | None:
        """numerators @ right / denominators, or None if its terms are too large for doubles.

        `right` is cut up too, and the exact products are added from the largest down. A sum is
        rounded only once it dwarfs all that is still to come, so cancellation costs no accuracy.
        """
        exact = np.asarray(np.frompyfunc(int, 1, 1)(right))[self._owners] * self._weights[:, None]
        below = np.array([int(denominator) for denominator in denominators], object)
        exponents = _bit_lengths(below)
        if (_bit_lengths(exact) - exponents).max() > _LARGEST_EXPONENT:
            return None
        step = 51 - _BITS - len(self).bit_length()
        sizes, signs = abs(exact), np.where(exact < 0, -1.0, 1.0)
        pieces = [
            (signs * ((sizes >> low) & (2**step - 1)).astype(float), low - exponents)
            for low in reversed(range(0, _bit_lengths(exact).max(), step))
        ]
        scaled = [np.ldexp(piece, exponent).T for piece, exponent in pieces]
        blocks = []
        for block in self._blocks(budget):
            total = np.zeros((len(exponents), block.shape[1]))
            for piece in scaled:
                total += piece @ block
            blocks.append(total.T.copy())
        leading = np.array([d / 2**e for d, e in zip(below, exponents.tolist(), strict=True)])
        return np.asarray(np.vstack(blocks) / leading)

    def _blocks(self, budget: Budget) -> Iterator[Floats]:
        """The slices of some rows of the table, a slice a row. Each block overwrites the last."""
        height, firsts = len(self._cells[0]), np.cumsum([0, *map(len, self._lows)]).tolist()
        plans = [(*_words(column), column.itemsize) for column in self._cells]
        block = np.empty((len(self), 0))
        for start in range(0, height, _ROWS_IN_A_BLOCK):
            if start:
                budget.spend()
            if (size := min(height - start, _ROWS_IN_A_BLOCK)) != block.shape[1]:
                block = np.empty((len(self), size))
            for (words, padding, width), (first, end) in zip(plans, pairwise(firsts), strict=True):
                _cut(words, padding + start * width, width, block[first:end])
            yield block

    def _joined(self, rows: NDArray[Any], budget: Budget) -> Exacts:
        """From a row for each slice to a row for each column."""
        joined = np.zeros((len(self._cells), rows.shape[1]), object)
        for owner, weight, row in zip(self._owners, self._weights, rows, strict=True):
            if rows.size > _CELLS_JOINED_AT_ONCE:
                budget.spend()
            exact = row.astype(object, copy=False)
            joined[owner] += exact if weight == 1 else weight * exact
        return joined


def _words(cells: NDArray[np.void]) -> tuple[NDArray[Any], int]:
    """The 32 bits from each byte on, after enough padding for a word to end with the first cell."""
    padding = max(0, 4 - cells.itemsize)
    words = words_of(bytes(padding) + cells.tobytes() if padding else cells.view(np.uint8), "<i4")
    words.flags.writeable = False  # or the loop would be compiled once more
    return words, padding


@compiled
def _cut(words: NDArray[Any], start: int, width: int, slices: Floats) -> None:
    """Put the slices of the cells from this byte on in these rows, lowest first."""
    for level in range(len(slices)):
        byte = min(_BITS * level // 8, width - 4)  # no word passes the end of its cell
        mask = -1 if level == len(slices) - 1 else 2**_BITS - 1
        shift, line = _BITS * level - 8 * byte, slices[level]
        for i in range(len(line)):
            line[i] = words[np.uint64(start + byte + i * width)] >> shift & mask


def _bit_lengths(integers: Exacts) -> NDArray[np.intc]:
    return np.asarray(np.frompyfunc(int.bit_length, 1, 1)(integers), np.intc)
