"""Holding a rule to its obligations on one instance after another, and keeping count."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from random import Random
from typing import Any

from hardreg.external.loading import describe_error
from hardreg.problems import Disagreement, Problem
from hardreg.reductions.rule import AnyRule, Reduction
from hardreg.solvers.budget import Budget, GaveUp
from hardreg.verifiers.obligations import Broken, applied, check_decode, check_embed
from hardreg.verifiers.sizes import Bounds, bulk
from hardreg.verifiers.solutions import confirm_no, overlooked, some_solutions
from hardreg.verifiers.watchdog import leave_instance
from hardreg.verifiers.wording import described, shown

ENOUGH_OF_EACH = 20

Answer = bool | None  # whether the source is YES, or None if that, or the target's, is not known


@dataclass(frozen=True)
class Depth:
    """What one side of an instance may cost, and how many of its solutions are tried.

    The limit is on work, where one on time would make the verdict depend on the machine.
    """

    work: float
    solutions: int
    confirms_no: bool = False


THOROUGH = Depth(10_000_000, 40, confirms_no=True)
QUICK = Depth(300_000, 8)


class Tally(dict[str, Answer]):
    """The answer for each instance that has met the obligations, by its description."""

    @property
    def counts(self) -> Counter[Answer]:
        return Counter(self.values())

    @property
    def is_enough(self) -> bool:
        counts = self.counts
        return min(counts[True], counts[False]) >= ENOUGH_OF_EACH

    def __str__(self) -> str:
        return f"{self.counts[True]:,} YES instances and {self.counts[False]:,} that are not"


class Examiner:
    """`work` adds up what all the instances have cost."""

    def __init__(
        self, rule: AnyRule, target_problem: type[Problem[Any]] | None = None, *, seed: int = 0
    ) -> None:
        self.rule, self.seed, self.tally, self.work = rule, seed, Tally(), 0.0
        self.gave_up = ""  # why the last instance that is not decided is not
        self._target_problem, self._bounds = target_problem, Bounds(rule)
        self._first: Problem[Any] | None = None

    def answer(self, source: Problem[Any], depth: Depth) -> Answer:
        """Decide the source alone."""
        leave_instance(described(source))
        found = self._solutions(source, Depth(depth.work, 1), Random(self.seed))
        return None if found is None else bool(found)

    def check(self, source: Problem[Any], depth: Depth, planted: Sequence[Any] = ()) -> Answer:
        """Raises Broken. An instance is checked once. `planted` are solutions known beforehand."""
        text = described(source)
        if text not in self.tally:
            leave_instance(text)
            try:
                answer = self._check(source, depth, planted, Random(f"{self.seed}/{text}"))
            except Broken as broken:
                broken.source = source
                raise
            self.tally[text] = answer
        return self.tally[text]

    def _check(
        self, source: Problem[Any], depth: Depth, planted: Sequence[Any], random: Random
    ) -> Answer:
        reduction = applied(self.rule, source, self._target_problem)
        target = reduction.target
        self.work += 200 + 10 * (bulk(source) + bulk(target))
        is_comparable = type(target).__eq__ is not object.__eq__
        if is_comparable and applied(self.rule, source, self._target_problem).target != target:
            raise Broken("forward", "it builds two different targets from one source")
        answer = self._check_level(reduction, source, target, depth, planted, random)
        if source.has_gap or target.has_gap:
            relaxed = self._check_level(
                reduction, source.relaxed, target.relaxed, depth, (), random
            )
            answer = None if relaxed is None else answer
        self._bounds.hold(reduction)
        return answer

    def _check_level(
        self,
        reduction: Reduction,
        source: Problem[Any],
        target: Problem[Any],
        depth: Depth,
        planted: Sequence[Any],
        random: Random,
    ) -> Answer:
        """The obligations at one budget: k, or the relaxed one."""
        known = list(planted) or self._solutions(source, depth, random)
        try:
            images = self._solutions(target, depth, random)
        except Disagreement:
            raise
        except Exception as error:  # a problem that does not check its fields was given bad ones
            raise Broken("forward", f"solving its result raised {describe_error(error)}") from error
        tried = len(known or ()) + len(images or ())
        self.work += tried * (40 + bulk(source) + bulk(target))
        is_relaxed = source is not reduction.source or target is not reduction.target
        at = " at the relaxed budget" if is_relaxed else ""
        if images and known == []:
            with suppress(Broken):
                raise overlooked(source, check_decode(reduction, source, images[0]))
            detail = f"the source has no solution{at}, but {shown(images[0])} solves the target"
            raise Broken("agreement", detail)
        if known and images == []:
            with suppress(Broken):
                raise overlooked(target, check_embed(reduction, target, known[0]))
            detail = f"{shown(known[0])} solves the source{at}, but the target has no solution"
            raise Broken("agreement", detail)
        for solution in images or ():
            check_decode(reduction, source, solution)
        for solution in known or ():
            image = check_embed(reduction, target, solution)
            if images is None:
                check_decode(reduction, source, image)
        if known and images:
            with self._after_another_source(reduction):
                check_embed(reduction, target, known[0])
                check_decode(reduction, source, images[0])
        return None if images is None or (known is None and not images) else bool(images)

    @contextmanager
    def _after_another_source(self, reduction: Reduction) -> Iterator[None]:
        """Around carrying solutions again, which must not rely on what `forward` last stored."""
        if self._first is None:
            self._first = reduction.source
        applied(self.rule, self._first, self._target_problem)
        try:
            yield
        except Broken as broken:
            detail = f"it relies on what forward stored: after forward of {described(self._first)}"
            raise Broken(broken.obligation, f"{detail}, {broken.detail}") from None

    def _solutions(self, instance: Problem[Any], depth: Depth, random: Random) -> list[Any] | None:
        budget = Budget(work=depth.work)
        try:
            budget.spend(bulk(instance))
            found = some_solutions(instance, depth.solutions, budget, random)
        except GaveUp as error:
            self.gave_up = str(error)
            self.work += depth.work
            return None
        self.work += min(depth.work - budget.work, depth.work)
        if not found and depth.confirms_no:
            confirm_no(instance, Budget(work=5_000))
        return found
