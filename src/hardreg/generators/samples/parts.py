"""Drawing and changing a list of parts, be they clauses, sets, edges or numbers."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from random import Random
from typing import Any, TypeVar

from hardreg.problems import BadInput, Exact

T = TypeVar("T")
Indices = tuple[int, ...]
Arguments = Iterator[tuple[Any, ...]]

# More than a decimal digit can count, and more than a hexadecimal one.
REPEATS = (12, 20)
_SMALL: Sequence[Exact] = (0, 1, 1, 2, 3, -1, -4, Fraction(1, 2), Fraction(-2, 3))


def numbers(count: int, random: Random) -> list[Exact]:
    """Now and then they are past 2^64, where a float or a machine integer loses them."""
    scale = random.choice((0, 0, 0, 0, 2**64))
    return [value + scale * random.randrange(2) for value in random.choices(_SMALL, k=count)]


def errors_in(count: int, about: int, random: Random) -> list[Exact]:
    wrong = random.sample(range(count), min(count, about + random.randrange(3)))
    return [random.randint(1, 9) if index in wrong else 0 for index in range(count)]


def shuffled(parts: Iterable[T], random: Random) -> list[T]:
    random.shuffle(listed := list(parts))
    return listed


def fewer(parts: Iterable[T], random: Random) -> Iterator[list[T]]:
    """The parts without a run of them: long runs first, and at last each single part."""
    listed = list(parts)
    for run in (2**power for power in reversed(range(len(listed).bit_length()))):
        for start in shuffled(range(0, len(listed), run), random):
            yield listed[:start] + listed[start + run :]


def prefixes(parts: Iterable[T], random: Random) -> list[list[T]]:
    """From none of the parts to all, adding one at a time."""
    order = shuffled(parts, random)
    return [order[:count] for count in range(len(order) + 1)]


def closed_up(indices: Iterable[int], gone: int) -> tuple[int, ...]:
    """The indices, renumbered for one that is taken away."""
    return tuple(index - (index > gone) for index in indices if index != gone)


def admitted(make: Callable[..., T], arguments: Iterable[tuple[Any, ...]]) -> Iterator[T]:
    """Leave out what a narrower problem refuses, such as a set of two in X3C."""
    for given in arguments:
        with suppress(BadInput):
            yield make(*given)
