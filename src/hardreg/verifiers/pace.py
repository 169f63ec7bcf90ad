"""What a rule has cost so far, which tells a slow rule on a large instance from one that hangs."""

import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

from hardreg.verifiers.meter import Meter, Overrun, metered
from hardreg.verifiers.watchdog import HANGS, MAY_BE_SLOW, leave_instance

_DEGREE = 6  # of the slowest growth that is allowed for
_STEPS_A_CALL = 3_000_000
_QUICK_STEPS = 10_000_000  # a call that should cost less has no excuse for hanging
_FREE_STEPS = 20_000_000  # in a stage; an ordinary rule needs fewer

Sizes = Mapping[str, int]


@dataclass
class Pace:
    """`worst` is the most that a finished call cost, and `largest` holds each size's most."""

    worst: float = 0
    largest: dict[str, int] = field(default_factory=dict)
    total: Meter = field(default_factory=Meter)
    too_large: list[Sizes] = field(default_factory=list)

    @property
    def excess(self) -> float:
        """The steps of this stage beyond an ordinary rule's. They make a stage try less."""
        return max(0, self.total.cost - _FREE_STEPS)

    def for_next_stage(self) -> "Pace":
        return Pace(self.worst, dict(self.largest))

    @contextmanager
    def on(self, described: str, sizes: Sizes, *, is_optional: bool) -> Iterator[Meter]:
        """Around one instance. Raises Overrun if it is optional, and too large for this rule."""
        may_be_slow = self._most_for(sizes) > _QUICK_STEPS
        is_limited = may_be_slow and is_optional
        if is_limited and any(_is_within(failed, sizes) for failed in self.too_large):
            raise Overrun
        leave_instance(described, MAY_BE_SLOW if may_be_slow else HANGS)
        with metered(max(_STEPS_A_CALL, 2 * self.worst) if is_limited else math.inf) as meter:
            try:
                yield meter
            except Overrun:
                self.too_large.append(sizes)
                raise
            finally:
                self.total.steps += meter.steps
                self.total.seconds += meter.seconds
        self.worst = max(self.worst, meter.worst)
        self.largest |= {name: max(n, self.largest.get(name, 0)) for name, n in sizes.items()}

    def _most_for(self, sizes: Sizes) -> float:
        growths = (
            min(n, 10**9) / max(1, min(self.largest.get(name, 0), 10**9))
            for name, n in sizes.items()
            if n > 0
        )
        return self.worst * max([1.0, *growths]) ** _DEGREE


def _is_within(smaller: Sizes, larger: Sizes) -> bool:
    return all(n <= larger.get(name, 0) for name, n in smaller.items())
