"""Running a rule on one large instance, where no solver can follow, and counting its work."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple

from hardreg.generators import samples
from hardreg.problems import Problem, TooLarge
from hardreg.reductions.rule import Reduction
from hardreg.verifiers.examiner import Examiner
from hardreg.verifiers.meter import Overrun, metered
from hardreg.verifiers.obligations import Broken, applied, check_decode, check_embed
from hardreg.verifiers.report import Observation
from hardreg.verifiers.sizes import length
from hardreg.verifiers.watchdog import MAY_BE_SLOW, IfStopped, leave_instance


class Sample(NamedTuple):
    """A source, the call that makes it, and a solution if one is known."""

    name: str
    source: Problem[Any]
    solution: Any = None


@dataclass(frozen=True)
class Trial:
    """`cost` is the steps of the dearest call, plus the length of the target."""

    reduction: Reduction
    image: Any
    cost: float

    @property
    def expansion(self) -> float:
        """How many times as long as the source the target is."""
        return length(self.reduction.target) / max(1, length(self.reduction.source))


class Trials:
    """A rule, the large instances of its source problem, and what they have shown so far.

    `reach` is the largest size at which the rule has finished.
    """

    def __init__(
        self, examiner: Examiner, problem: type[Problem[Any]], target_problem: type[Problem[Any]]
    ) -> None:
        self.examiner, self.problem, self._target_problem = examiner, problem, target_problem
        self.findings: list[Observation] = []
        self.caveats: list[str] = []
        self.reach = 0

    def offered(self, method: str) -> Callable[..., Any] | None:
        """A user's subclass inherits none of these: it may ask another question, or narrow it."""
        is_builtin = self.problem.__module__.startswith("hardreg.")
        return samples.offered(self.problem, method) if is_builtin else self._own(method)

    def _own(self, method: str) -> Callable[..., Any] | None:
        owners = (cls for cls in self.problem.__mro__ if not cls.__module__.startswith("hardreg."))
        return getattr(self.problem, method) if any(method in vars(cls) for cls in owners) else None

    def yes(self, size: int, seed: int) -> Sample:
        """With its solution hidden, if the problem can hide one. Raises NotImplementedError."""
        seed += self.examiner.seed
        if hidden := self.offered("hidden"):
            return Sample(self.named("hidden", size, seed), *hidden(size, seed))
        return Sample(self.named("planted", size, seed), *samples.planted(self.problem, size, seed))

    def named(self, method: str, size: int, seed: int, place: int = 0) -> str:
        """A call that gives the source, unless the method is in `samples` and not in the class."""
        if samples.offered(self.problem, method) != getattr(self.problem, method, None):
            return f"a source of size {size}, drawn by `{method}` from the seed {seed}"
        return f"{self.problem.__name__}.{method}(size={size}, seed={seed})[{place}]"

    def run(
        self, sample: Sample, limit: float = math.inf, if_stopped: IfStopped = MAY_BE_SLOW
    ) -> Trial:
        """Build the target, and carry the solution there and back. Raises Broken or Overrun."""
        waived, image = self.examiner.waived, None
        with self.on(sample, if_stopped), metered(limit) as meter:
            reduction = self.applied(sample)
            if sample.solution is not None and "completeness" not in waived:
                image = check_embed(reduction, reduction.target, sample.solution)
                if "soundness" not in waived:
                    check_decode(reduction, sample.source, image)
            if "size" not in waived:
                self.examiner.bounds.hold(reduction)
        return Trial(reduction, image, meter.worst + length(reduction.target))

    def applied(self, sample: Sample) -> Reduction:
        return applied(self.examiner.rule, sample.source, self._target_problem)

    @contextmanager
    def on(self, sample: Sample, if_stopped: IfStopped = MAY_BE_SLOW) -> Iterator[None]:
        """Around calls of the rule. To run out of room is to overrun, and no wrong answer."""
        leave_instance(sample.name, if_stopped)
        try:
            yield
        except Broken as broken:
            if isinstance(broken.__cause__, MemoryError | TooLarge):
                raise Overrun from None
            broken.source, broken.source_name = sample.source, sample.name
            raise
