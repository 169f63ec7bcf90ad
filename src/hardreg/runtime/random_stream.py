"""Random choices that are the same on every machine and in every version of Python."""

import hashlib
import struct
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import TypeVar

from hardreg.runtime.deadline import checkpoint

T = TypeVar("T")


class Stream:
    """A stream of choices drawn from SHAKE-256 of a seed and a purpose."""

    def __init__(self, seed: int, purpose: str) -> None:
        self.words = _words(f"{purpose}/{seed}")

    def below(self, bound: int) -> int:
        """An integer in range(bound). Its bias is at most bound / 2^64."""
        return next(self.words) % bound

    def between(self, least: int, most: int) -> int:
        return least + self.below(most - least + 1)

    def sign(self) -> int:
        return 1 - 2 * self.below(2)

    def choice(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def sample(self, population: int, size: int) -> list[int]:
        """Distinct integers in range(population), in random order."""
        moved: dict[int, int] = {}
        drawn = []
        for place in range(size):
            pick = self.between(place, population - 1)
            drawn.append(moved.get(pick, pick))
            moved[pick] = moved.get(place, place)
        return drawn

    def shuffled(self, items: Iterable[T]) -> list[T]:
        listed = list(items)
        return [listed[index] for index in self.sample(len(listed), len(listed))]


def _words(key: str) -> Iterator[int]:
    for block in count():
        checkpoint()
        yield from struct.unpack("<64Q", hashlib.shake_256(f"{key}/{block}".encode()).digest(512))
