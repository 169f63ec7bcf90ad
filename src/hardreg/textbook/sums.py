"""Subset Sum and Partition."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, combinations_with_replacement
from math import gcd
from random import Random
from typing import ClassVar, Self

from hardreg.generators.samples.parts import REPEATS, fewer, shuffled
from hardreg.problems import Problem
from hardreg.problems.base import counted, selection_violation
from hardreg.problems.exact import to_text, whole_number
from hardreg.solvers.budget import Budget
from hardreg.textbook.subsets import Indices, integer, subsets

Numbers = tuple[int, ...]

_REPEATED_WALKS = 8


@dataclass(frozen=True)
class SubsetSum(Problem[Sequence[int]]):
    """Do some of the numbers, none negative, add up to `target`? A solution lists their indices.

    Parameters
    ----------
    numbers : iterable of int
        The numbers, which may repeat.
    target : int
        The sum to reach.

    Raises
    ------
    BadInput
        If one of the numbers is negative or not an integer.

    Examples
    --------
    >>> from hardreg.textbook import SubsetSum
    >>> SubsetSum([3, 5, 8], target=11).is_solution([0, 2])
    True
    """

    kind: ClassVar[str] = "subset-sum"
    assumed: ClassVar[str] = "the numbers are positive and 0 <= target <= their sum"

    numbers: tuple[int, ...]
    target: int

    def __post_init__(self) -> None:
        numbers = tuple(whole_number("each number", number) for number in self.numbers)
        self._freeze(numbers=numbers, target=integer("the target", self.target))

    def violation(self, candidate: Sequence[int]) -> str | None:
        if fault := selection_violation("number", candidate, len(self.numbers)):
            return fault
        total = sum(self.numbers[index] for index in candidate)
        return None if total == self.target else f"it adds up to {total}, not {self.target}"

    def candidates(self) -> Iterator[Indices]:
        return subsets(len(self.numbers))

    def find_solutions(self, budget: Budget, random: Random) -> Iterator[Indices]:
        return _subsets_adding_to(self.target, self.numbers, budget, random)

    def summary(self) -> str:
        return f"{self.kind}, {counted(len(self.numbers), 'number')}"

    def part_name(self, about: str, index: int) -> str:
        return to_text(self.numbers[index])

    def named_sizes(self) -> dict[str, int]:
        return {
            "numbers": len(self.numbers),
            "bits": max((self.target, *self.numbers)).bit_length(),
        }

    @classmethod
    def small_instances(cls, size: int) -> Iterator[Self]:
        """At most `size` numbers from 1 to `size`, and every target up to their sum."""
        for count in range(size + 1):
            for numbers in combinations_with_replacement(range(1, size + 1), count):
                yield from (cls(numbers, target) for target in range(sum(numbers) + 1))

    @classmethod
    def planted(cls, size: int, seed: int) -> tuple[Self, Indices]:
        random = Random(seed)
        numbers = tuple(1 + random.getrandbits(size) for _ in range(size))
        chosen = tuple(random.sample(range(size), size // 2))
        return cls(numbers, sum(numbers[index] for index in chosen)), chosen

    hidden = planted  # with as many bits as numbers, solutions are rare and no table is short

    @classmethod
    def easy_and_hard(cls, size: int, seed: int) -> tuple[Self, Indices, Self]:
        """The easy target is the sum of the largest numbers, and the hard one is half of all."""
        random = Random(f"twins {size} {seed}")
        bits = size + size // 2
        numbers = tuple(sorted((1 + random.getrandbits(bits) for _ in range(size)), reverse=True))
        chosen = tuple(range(size // 3))
        return cls(numbers, sum(numbers[: size // 3])), chosen, cls(numbers, sum(numbers) // 2)

    @classmethod
    def random_instance(cls, size: int, random: Random) -> Self:
        numbers = _random_numbers(size, random)
        return cls(numbers, sum(random.sample(numbers, random.randint(0, size))))

    @classmethod
    def extreme_instances(cls, size: int, random: Random) -> Iterator[Self]:
        for numbers in _extreme_numbers(size, random):
            total = sum(numbers)
            yield from (cls(numbers, t) for t in (0, numbers[-1], total // 2, total - 1, total))

    def edits(self, random: Random) -> Iterator[Self]:
        total, target = sum(self.numbers), self.target
        yield from (
            type(self)(self.numbers, t) for t in (target - 1, target + 1) if 0 <= t <= total
        )
        for numbers in _number_edits(self.numbers, random):
            for t in target, target - total + sum(numbers), target // 2:
                if 0 <= t <= sum(numbers):
                    yield type(self)(numbers, t)


@dataclass(frozen=True)
class Partition(Problem[Sequence[int]]):
    """Do some of the numbers, none negative, make half the sum? A solution lists their indices.

    Parameters
    ----------
    numbers : iterable of int
        The numbers, which may repeat.

    Raises
    ------
    BadInput
        If one of the numbers is negative or not an integer.

    Examples
    --------
    >>> from hardreg.textbook import Partition
    >>> Partition([3, 5, 8]).is_solution([0, 1])
    True
    """

    kind: ClassVar[str] = "partition"
    assumed: ClassVar[str] = "the numbers are positive"

    numbers: tuple[int, ...]

    def __post_init__(self) -> None:
        self._freeze(numbers=tuple(whole_number("each number", number) for number in self.numbers))

    def violation(self, candidate: Sequence[int]) -> str | None:
        if fault := selection_violation("number", candidate, len(self.numbers)):
            return fault
        half = sum(self.numbers[index] for index in candidate)
        rest = sum(self.numbers) - half
        return None if half == rest else f"it adds up to {half}, and the rest to {rest}"

    def candidates(self) -> Iterator[Indices]:
        return subsets(len(self.numbers))

    def find_solutions(self, budget: Budget, random: Random) -> Iterator[Indices]:
        half, odd = divmod(sum(self.numbers), 2)
        return iter(()) if odd else _subsets_adding_to(half, self.numbers, budget, random)

    def summary(self) -> str:
        return f"{self.kind}, {counted(len(self.numbers), 'number')}"

    def part_name(self, about: str, index: int) -> str:
        return to_text(self.numbers[index])

    def named_sizes(self) -> dict[str, int]:
        return {"numbers": len(self.numbers), "bits": max(self.numbers, default=0).bit_length()}

    @classmethod
    def small_instances(cls, size: int) -> Iterator[Self]:
        """At most `size` numbers from 1 to `size` + 1."""
        for count in range(size + 1):
            yield from map(cls, combinations_with_replacement(range(1, size + 2), count))

    @classmethod
    def planted(cls, size: int, seed: int) -> tuple[Self, Indices]:
        return cls._balancing(*SubsetSum.planted(size, seed))

    hidden = planted

    @classmethod
    def easy_and_hard(cls, size: int, seed: int) -> tuple[Self, Indices, Self]:
        easy, chosen, hard = SubsetSum.easy_and_hard(size, seed)
        evened = (*hard.numbers, 2 + sum(hard.numbers) % 2)
        return *cls._balancing(easy, chosen), cls(evened)

    @classmethod
    def _balancing(cls, sums: SubsetSum, chosen: Indices) -> tuple[Self, Indices]:
        size, excess = len(sums.numbers), sum(sums.numbers) - 2 * sums.target
        numbers = (*sums.numbers, abs(excess)) if excess else sums.numbers
        return cls(numbers), (*chosen, size) if excess > 0 else chosen

    @classmethod
    def random_instance(cls, size: int, random: Random) -> Self:
        """The last number evens out a random split, or misses that by one or two."""
        numbers = _random_numbers(size - 1, random)
        excess = sum(number * random.choice((1, -1)) for number in numbers)
        return cls((*numbers, max(1, abs(excess) + random.choice((0, 0, 1, 2)))))

    @classmethod
    def extreme_instances(cls, size: int, random: Random) -> Iterator[Self]:
        return map(cls, _extreme_numbers(size, random))

    def edits(self, random: Random) -> Iterator[Self]:
        return map(type(self), _number_edits(self.numbers, random))


def _subsets_adding_to(
    target: int, numbers: Sequence[int], budget: Budget, random: Random
) -> Iterator[Indices]:
    """Different solutions, from random depth-first walks. There is none only if none exists.

    SAT is poor at long sums. Taking the largest numbers first settles one digit after another,
    and a remainder that has once led nowhere is not tried again.
    """
    order = sorted(range(len(numbers)), key=lambda index: -numbers[index])
    rising = [numbers[index] for index in reversed(order)]
    totals = list(accumulate(rising, initial=0))[::-1]
    divisors = list(accumulate(rising, gcd, initial=0))[::-1]
    dead: set[tuple[int, int]] = set()

    def is_open(place: int, rest: int) -> bool:
        fits = 0 <= rest <= totals[place] and not (rest and rest % divisors[place])
        return fits and (place, rest) not in dead

    def walk() -> frozenset[int] | None:
        path = [(target, False)] if is_open(0, target) else []  # a remainder, and how it came
        while path and (place := len(path) - 1) < len(order):
            budget.spend(3)
            rest = path[-1][0]
            steps = [(rest, False), (rest - numbers[order[place]], True)]
            if steps := [step for step in steps if is_open(place + 1, step[0])]:
                path.append(random.choice(steps))
            else:
                dead.add((place, path.pop()[0]))
        taken = (index for index, (_, took) in zip(order, path[1:], strict=True) if took)
        return frozenset(taken) if path else None

    found, repeats = set(), 0
    while repeats < _REPEATED_WALKS and (chosen := walk()) is not None:
        if chosen in found:
            repeats += 1
        else:
            found.add(chosen)
            yield tuple(shuffled(sorted(chosen), random))


def _random_numbers(count: int, random: Random) -> Numbers:
    """Tiny, or about as long as they are many, or past 2^64 and apart in their last digits."""
    base, spread = random.choice([(0, 9), (0, 99), (0, 2**count), (2**64, 9), (0, 2**70)])
    return tuple(base + random.randint(1, spread) for _ in range(count))


def _extreme_numbers(count: int, random: Random) -> Iterator[Numbers]:
    for times in REPEATS:
        yield (random.randint(1, 9),) * times + (random.randint(1, 9),)
    yield (1,) * count
    yield (1,) * (count - 1) + (2**64 + 1,)
    yield tuple(2 * random.randint(1, 9) for _ in range(count))
    yield tuple(2**power for power in range(count))
    yield tuple(10**power for power in range(count))
    yield tuple(10**30 + offset for offset in range(count))


def _number_edits(numbers: Numbers, random: Random) -> Iterator[Numbers]:
    """The numbers stay positive."""

    def changed(index: int, number: int) -> Numbers:
        return (*numbers[:index], max(1, number), *numbers[index + 1 :])

    for index in random.sample(range(len(numbers)), min(2, len(numbers))):
        yield changed(index, numbers[index] + random.choice((1, 2)))
    yield from map(tuple, fewer(numbers, random))
    yield tuple(max(1, number // 2) for number in numbers)
    for index, number in enumerate(numbers):
        yield from (changed(index, less) for less in (1, number // 2, number - 1))
