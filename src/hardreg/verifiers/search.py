"""The search past the sweep: extremes, random instances of growing size, and their near misses.

It is seeded and limited by work, so it tries the same instances on every run.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import cycle, islice
from random import Random
from typing import Any

from hardreg.generators import samples
from hardreg.generators.samples.parts import shuffled
from hardreg.problems import Problem, TooLarge
from hardreg.reductions.registry import is_ours
from hardreg.verifiers.examiner import QUICK, Answer, Depth, Examiner
from hardreg.verifiers.obligations import Broken
from hardreg.verifiers.sampling import SMALLEST_SIZE, Sample, drawn, sample_of
from hardreg.verifiers.wording import described

_SIZES = (SMALLEST_SIZE, 4, 5, 6, 7, 8, 9, 10, 11, 12, 14, 17, 21, 26, 33, 40)
_EXTREME_SIZES = (9, 13, 24, 40)
# The smallest extremes can be decided even by brute force, so there is room for all of them.
_SMALLEST_EXTREMES, _WORK_OF_THE_SMALLEST = 6, 12_000_000
_WORK_A_SIZE = 500_000
_WORK_AN_EXTREME_SIZE = 1_000_000
_SIZES_TO_MAKE_UP, _WORK_TO_MAKE_UP = _SIZES[:5], 20_000_000
_WORK_TO_SHRINK = 3_000_000
_DRAWS_A_SIZE = 60
_EDITS_TRIED = 4


class Search:
    """`effort` scales the work. `largest` is the largest size at which an instance was decided."""

    def __init__(self, examiner: Examiner, problem: type[Problem[Any]], effort: float) -> None:
        self._examiner, self._problem, self._effort = examiner, problem, effort
        self._random = Random(examiner.seed)
        self._draw = samples.offered(problem, "random_instance")
        self._size = self.largest = 0

    def run(self) -> None:
        """Raises Broken, with a source that is shrunk as far as the problem allows."""
        self._climb((_SMALLEST_EXTREMES,), _WORK_OF_THE_SMALLEST, self._extremes)
        self._climb(_EXTREME_SIZES, _WORK_AN_EXTREME_SIZE, self._extremes)
        self._climb(_SIZES, _WORK_A_SIZE, self._random_ones if self._draw else self._planted_ones)
        if self._draw:
            self._make_up()

    def _climb(
        self, sizes: tuple[int, ...], work: float, steps: Callable[[], Iterator[Answer]]
    ) -> None:
        """Each size has its share. What one leaves over, or overspends, goes to the next."""
        allowed = self._examiner.work
        for self._size in sizes:
            allowed += work * self._effort
            for _ in steps() if self._examiner.work < allowed else ():
                if self._examiner.work >= allowed:
                    break

    def _extremes(self) -> Iterator[Answer]:
        extremes = samples.offered(self._problem, "extreme_instances")
        instances = extremes(self._size, self._random) if extremes else ()
        for instance in shuffled(instances, self._random):
            yield self._explore(sample_of(instance), QUICK)

    def _random_ones(self, depth: Depth = QUICK) -> Iterator[Answer]:
        for _ in range(_DRAWS_A_SIZE):
            assert self._draw
            yield self._explore(drawn(self._draw, self._size, self._random.getrandbits(32)), depth)

    def _planted_ones(self) -> Iterator[Answer]:
        for seed in range(self._examiner.seed, self._examiner.seed + _DRAWS_A_SIZE):
            try:
                instance, solution = samples.planted(self._problem, self._size, seed)
            except Exception:  # it was written for large sizes, if at all
                return
            if instance.is_solution(solution):
                yield self._check(sample_of(instance), QUICK, solution)

    def _make_up(self) -> None:
        """Where YES or NO instances are still too few, draw more small ones, and try harder.

        A pass needs them, so here a slow rule is not charged for its steps.
        """
        examiner = self._examiner
        allowed = examiner.work - examiner.rules_work + _WORK_TO_MAKE_UP * min(self._effort, 1)
        for self._size in cycle(_SIZES_TO_MAKE_UP):
            if examiner.tally.is_enough or examiner.work - examiner.rules_work >= allowed:
                return
            next(self._random_ones(replace(QUICK, work=5 * QUICK.work, solutions=2)))

    def _explore(self, sample: Sample, depth: Depth) -> Answer:
        self._examiner.work += 500
        if (answer := self._check(sample, depth)) is not None:
            for near in self._near_misses(sample, answer, depth):
                self._check(near, depth)
        return answer

    def _near_misses(self, sample: Sample, answer: bool, depth: Depth) -> Iterator[Sample]:
        """Instances that one edit would give the other answer."""
        if across := samples.offered(sample.instance, "across_threshold"):
            yield from map(sample_of, self._at_threshold(across(self._random), depth))
        for edited in islice(sample.edits(self._random), _EDITS_TRIED):
            if self._examiner.answer(edited.instance, depth) == (not answer):
                yield edited
                return

    def _at_threshold(self, row: list[Problem[Any]], depth: Depth) -> list[Problem[Any]]:
        """Two neighbours in the row that have different answers, by bisection."""
        self._examiner.work += 20 * len(row) + len(row) ** 2
        low, high = 0, len(row) - 1
        first = self._examiner.answer(row[low], depth)
        if first is None or self._examiner.answer(row[high], depth) != (not first):
            return []
        while high - low > 1:
            middle = (low + high) // 2
            if (answer := self._examiner.answer(row[middle], depth)) is None:
                return []
            low, high = (middle, high) if answer == first else (low, middle)
        return [row[low], row[high]]

    def _check(self, sample: Sample, depth: Depth, *planted: Any) -> Answer:
        try:
            answer = self._examiner.check(sample.instance, depth, planted)
        except Broken as broken:
            if is_ours(self._examiner.rule) and isinstance(broken.__cause__, TooLarge):
                return None
            least = shrunk(self._examiner, sample, broken)
            raise least from least.__cause__
        if answer is not None:
            self.largest = max(self.largest, self._size)
        return answer


def shrunk(examiner: Examiner, sample: Sample, broken: Broken) -> Broken:
    """Follow edits that are shorter to write and break the same obligation, while there are any."""

    def length(sample: Sample) -> tuple[int, str]:
        return len(text := described(sample.instance)), text

    allowed, random = examiner.work + _WORK_TO_SHRINK, Random(examiner.seed)
    edits, longest = sample.edits(random), length(sample)
    while examiner.work < allowed and (edited := next(edits, None)):
        examiner.work += longest[0]
        if (shorter := length(edited)) < longest:
            try:
                examiner.check(edited.instance, QUICK)
            except Broken as again:
                if again.obligation == broken.obligation:
                    broken, edits, longest = again, edited.edits(random), shorter
    return broken
