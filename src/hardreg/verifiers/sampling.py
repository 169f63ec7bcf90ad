"""Random instances that can be edited, even those of a problem that offers no edits.

Such an instance is edited through the random numbers that made it: with one of them changed, the
problem's own `random_instance` makes a neighbour, which is sure to be a valid instance.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from hardreg.generators.samples import offered
from hardreg.generators.samples.parts import fewer, shuffled
from hardreg.problems import Problem

SMALLEST_SIZE = 3
_NEARLY_ONE = 1 - 2**-20

Draw = Callable[[int, Random], Problem[Any]]


@dataclass(frozen=True)
class Sample:
    """An instance. `edits` gives those one step from it, starting with the smallest changes."""

    instance: Problem[Any]
    edits: Callable[[Random], Iterator["Sample"]]


def sample_of(instance: Problem[Any]) -> Sample:
    edits = offered(instance, "edits")
    return Sample(instance, lambda random: map(sample_of, edits(random) if edits else ()))


def drawn(draw: Draw, size: int, seed: int, numbers: Sequence[float] = ()) -> Sample:
    recording = _Recording(seed)
    recording.numbers = list(numbers)
    instance = draw(size, recording)
    used = recording.numbers[: recording.place]

    def edits(random: Random) -> Iterator[Sample]:
        if size > SMALLEST_SIZE:
            yield drawn(draw, size - 1, seed, used)
        for place in shuffled(range(len(used)), random):
            for number in 0.0, _NEARLY_ONE:
                yield drawn(draw, size, seed, [*used[:place], number, *used[place + 1 :]])
        for kept in fewer(used, random) if size > SMALLEST_SIZE else ():
            yield drawn(draw, size - 1, seed, kept)

    return sample_of(instance) if offered(instance, "edits") else Sample(instance, edits)


class _Recording(Random):
    """Replays `numbers`, and adds to them. Python builds the other methods on these two."""

    numbers: list[float]
    place = 0

    def random(self) -> float:
        if self.place == len(self.numbers):
            self.numbers.append(super().random())
        self.place += 1
        return self.numbers[self.place - 1]

    def getrandbits(self, k: int, /) -> int:
        words = (int(self.random() * 2**32) for _ in range(0, k, 32))
        return int.from_bytes(b"".join(word.to_bytes(4) for word in words)) >> -k % 32
