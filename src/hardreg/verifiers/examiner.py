"""Holding a rule to its obligations on one instance after another, and keeping count."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass
from random import Random
from typing import Any

from hardreg.external.loading import describe_error
from hardreg.problems import Disagreement, Problem
from hardreg.reductions.rule import AnyRule, Reduction
from hardreg.reductions.size_bounds import SizeBounds
from hardreg.solvers.budget import Budget, GaveUp
from hardreg.verifiers.meter import Meter, Overrun
from hardreg.verifiers.obligations import Broken, applied, check_decode, check_embed
from hardreg.verifiers.pace import Pace
from hardreg.verifiers.sizes import Bounds, bulk, sizes_of
from hardreg.verifiers.solutions import confirm_no, overlooked, some_solutions
from hardreg.verifiers.watchdog import leave_instance
from hardreg.verifiers.wording import described, shown

ENOUGH_OF_EACH = 20
_STEPS_A_WORK = 3
# On one instance, a slow rule is spared a repeated call once its calls have cost this much.
_STEPS_FOR_REPEATS = 50_000
_FEWEST_SOLUTIONS = 2

Answer = bool | None  # whether the source is YES, or None if that, or the target's, is not known


@dataclass(frozen=True)
class Depth:
    """What one side of an instance may cost, and how many of its solutions are tried.

    The limit is on work, where one on time would make the verdict depend on the machine.
    An optional instance is left out if the rule is too slow for it.
    """

    work: float
    solutions: int
    confirms_no: bool = False
    is_optional: bool = True


THOROUGH = Depth(10_000_000, 40, confirms_no=True, is_optional=False)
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
    """`work` adds up what all the instances have cost.

    With a `pace`, the rule's own steps are counted too. `waived` obligations are not checked.
    """

    def __init__(
        self,
        rule: AnyRule,
        target_problem: type[Problem[Any]] | None = None,
        *,
        seed: int = 0,
        bounds: SizeBounds | None = None,
        pace: Pace | None = None,
        waived: frozenset[str] = frozenset(),
    ) -> None:
        self.rule, self.seed, self.tally, self.work = rule, seed, Tally(), 0.0
        self.pace, self.waived, self.bounds = pace, waived, Bounds(rule, bounds)
        self.gave_up = ""  # why the last instance that is not decided is not
        self._target_problem, self._meter = target_problem, Meter()
        self._first: Problem[Any] | None = None

    @property
    def rules_work(self) -> float:
        """The part of `work` that is charged because the rule is slow."""
        return self.pace.excess / _STEPS_A_WORK if self.pace else 0

    def answer(self, source: Problem[Any], depth: Depth) -> Answer:
        """Decide the source alone."""
        leave_instance(described(source))
        found = self._solutions(source, Depth(depth.work, 1), Random(self.seed))
        return None if found is None else bool(found)

    def check(self, source: Problem[Any], depth: Depth, planted: Sequence[Any] = ()) -> Answer:
        """Raises Broken. An instance is checked once. `planted` are solutions known beforehand."""
        text = described(source)
        if text not in self.tally:
            random, charged = Random(f"{self.seed}/{text}"), self.rules_work
            try:
                with (
                    self.pace.on(text, sizes_of(source), is_optional=depth.is_optional)
                    if self.pace
                    else nullcontext(self._meter)
                ) as self._meter:
                    reduction = self._applied(source)
                    self.tally[text] = self._check(reduction, depth, planted, random)
            except Overrun:
                self.tally[text] = None
            except Broken as broken:
                broken.source = source
                raise
            finally:
                self.work += self.rules_work - charged
        return self.tally[text]

    def _applied(self, source: Problem[Any]) -> Reduction:
        reduction = applied(self.rule, source, self._target_problem)
        target = reduction.target
        self.work += 200 + 10 * (bulk(source) + bulk(target))
        if (
            type(target).__eq__ is not object.__eq__
            and self._can_repeat()
            and applied(self.rule, source, self._target_problem).target != target
        ):
            raise Broken("forward", "it builds two different targets from one source")
        return reduction

    def _check(
        self, reduction: Reduction, depth: Depth, planted: Sequence[Any], random: Random
    ) -> Answer:
        source, target = reduction.source, reduction.target
        try:
            answer = self._check_level(reduction, source, target, depth, planted, random)
            if source.has_gap or target.has_gap:
                relaxed = self._check_level(
                    reduction, source.relaxed, target.relaxed, depth, (), random
                )
                answer = None if relaxed is None else answer
            if "size" not in self.waived:
                self.bounds.hold(reduction)
        except Broken as broken:
            broken.target = target
            raise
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
            found = f"{shown(images[0])} solves the target"
            raise Broken("agreement", f"forward is wrong: the source is NO{at}, but {found}")
        if known and images == []:
            with suppress(Broken):
                raise overlooked(target, check_embed(reduction, target, known[0]))
            found = f"{shown(known[0])} solves the source{at}"
            raise Broken("agreement", f"forward is wrong: {found}, but the target is NO")
        self._carry(reduction, source, target, known or [], images)
        return None if images is None or (known is None and not images) else bool(images)

    def _carry(
        self,
        reduction: Reduction,
        source: Problem[Any],
        target: Problem[Any],
        known: list[Any],
        images: list[Any] | None,
    ) -> None:
        """The solutions of each side, to the other. `images` is None if the target is undecided."""

        def decode(image: Any) -> None:
            if "soundness" not in self.waived:
                with _either_at_fault("decode", "a solution that stands for none of the source"):
                    check_decode(reduction, source, image)

        def embed(solution: Any) -> None:
            if "completeness" not in self.waived:
                with _either_at_fault("embed", "no solution that stands for this one"):
                    image = check_embed(reduction, target, solution)
                if images is None:
                    decode(image)

        self._for_some(images or [], decode)
        self._for_some(known, embed)
        if known and images and self._can_repeat():
            with self._after_another_source(reduction):
                if "completeness" not in self.waived:
                    check_embed(reduction, target, known[0])
                if "soundness" not in self.waived:
                    check_decode(reduction, source, images[0])

    def _for_some(self, solutions: list[Any], carry: Callable[[Any], None]) -> None:
        before = self._meter.cost
        for place, solution in enumerate(solutions):
            if place < _FEWEST_SOLUTIONS or self._can_repeat(before):
                carry(solution)

    def _can_repeat(self, since: float = 0) -> bool:
        return not self.rules_work or self._meter.cost - since < _STEPS_FOR_REPEATS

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


@contextmanager
def _either_at_fault(method: str, flaw: str) -> Iterator[None]:
    """Where the answers do not differ, one instance cannot show which of two methods is wrong."""
    try:
        yield
    except Broken as broken:
        broken.detail += f". Either {method} is wrong, or forward is, and its target has {flaw}"
        raise
