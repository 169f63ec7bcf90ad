"""A hash set of residues modulo a prime, filled and searched a shifted array at a time."""

import numpy as np
from numpy.typing import NDArray

from hardreg.runtime.compiled import compiled
from hardreg.solvers.arrays import Integers
from hardreg.solvers.exact_fits.prefetch import prefetch

PRIME = 2**62 - 57  # the sum of two residues fits in an int64
BYTES_PER_KEY = 14  # a slot has 8, and the slots that stay empty keep the probes short

_Words = NDArray[np.uint64]
_BLOCK, _AHEAD = 1024, 32
# With this many slots to spare, no part of the keys is unlucky enough to fill the table.
_SPARE_SLOTS = 1024
_MOST_KEYS = 2**30  # a slot is found from 32 bits of a key


class KeySet:
    """Holds one part of the keys at a time, so that a large set can be worked through in passes."""

    def __init__(self, keys: int, memory: int) -> None:
        self.parts = -(-keys // min(memory // BYTES_PER_KEY, _MOST_KEYS))
        self._slots = np.zeros(keys // self.parts * BYTES_PER_KEY // 8 + _SPARE_SLOTS, np.uint64)
        self._part = 0

    def next_part(self) -> bool:
        """Forget the keys and turn to another part of them. False if none is left."""
        self._part += 1
        if self._part < self.parts:
            self._slots.fill(0)
        return self._part < self.parts

    def add(self, keys: Integers, shift: int) -> None:
        """Add each key + shift that belongs to the present part."""
        _visit(self._slots, keys, shift, self._part, self.parts, True)

    def first_held(self, keys: Integers, shift: int) -> int:
        """The first index whose key + shift is in the set, or -1."""
        return _visit(self._slots, keys, shift, self._part, self.parts, False)


@compiled
def _visit(slots: _Words, keys: Integers, shift: int, part: int, parts: int, adding: bool) -> int:
    """Linear probing, a block at a time.

    Nearly every probe misses the cache. So slots are worked out first, and fetched ahead of use.
    """
    words = np.empty(_BLOCK, np.uint64)
    homes, origins = np.empty(_BLOCK, np.uint64), np.empty(_BLOCK, np.int64)
    half, size, one = np.uint64(32), np.uint64(len(slots)), np.uint64(1)
    for start in range(0, len(keys), _BLOCK):
        count = 0
        for i in range(start, min(start + _BLOCK, len(keys))):
            key = keys[i] + shift
            key -= PRIME if key >= PRIME else 0
            # Sums are far from random, so scatter them. The map is one to one, and never gives 0.
            word = np.uint64(key + 1) * np.uint64(0x9E3779B97F4A7C15)
            word = (word ^ (word >> half)) * np.uint64(0xD6E8FEB86659FD93)
            words[count], origins[count] = word, i
            count += int((((word << half) >> half) * np.uint64(parts)) >> half == np.uint64(part))
        for i in range(count):
            homes[i] = ((words[i] >> half) * size) >> half
        for i in range(min(count, _AHEAD)):
            prefetch(slots, homes[i])
        for i in range(count):
            prefetch(slots, homes[min(i + _AHEAD, count - 1)])
            slot = homes[i]
            held = slots[slot]
            while held != 0 and held != words[i]:
                slot = slot + one if slot + one < size else np.uint64(0)
                held = slots[slot]
            if adding:
                slots[slot] = words[i]
            elif held != 0:
                return int(origins[i])
    return -1
