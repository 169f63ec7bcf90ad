"""Limits on a search: time, which the user sets, and work, which keeps results reproducible."""

import logging
import math
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from hardreg.problems import BadInput, GaveUp
from hardreg.runtime.deadline import OutOfTime, checkpoint

__all__ = ["Budget", "GaveUp", "OutOfTime"]

_SILENT_SECONDS = 10


@dataclass
class Budget:
    """The time and work that a search may still spend. By default there is no limit.

    Parameters
    ----------
    deadline : float
        When to stop, on the clock of `time.monotonic`. `Budget.of(seconds)` sets it from now.
    work : float
        The units of work allowed, each very roughly a microsecond.
    report : callable
        Called with a line of text as the search advances.

    Examples
    --------
    >>> from hardreg.solvers.budget import Budget
    >>> 0 < Budget.of(60).seconds_left <= 60
    True
    """

    deadline: float = math.inf
    work: float = math.inf
    report: Callable[[str], None] = field(default=lambda _: None, repr=False)

    @classmethod
    def of(cls, timeout: float | None, report: Callable[[str], None] | None = None) -> "Budget":
        """Unlimited work for `timeout` seconds from now. `report` is told of progress."""
        if timeout is not None and not timeout > 0:
            raise BadInput(f"the timeout must be a positive number of seconds, not {timeout}")
        deadline = math.inf if timeout is None else time.monotonic() + timeout
        return cls(deadline, report=report or _Reminder())

    def with_work(self, work: float) -> "Budget":
        """The same deadline, for a search that has its own allowance of work."""
        return Budget(self.deadline, work, self.report)

    def sooner(self, seconds: float) -> "Budget":
        """For a search that must leave this long for what follows it."""
        unhurried = seconds <= 0 or self.deadline == math.inf
        return self if unhurried else Budget(self.deadline - seconds, self.work, self.report)

    @property
    def seconds_left(self) -> float:
        return max(0.0, self.deadline - time.monotonic())

    def spend(self, work: float = 0) -> None:
        """Call between slices of a search, each well under a second, so that it can be stopped."""
        self.work -= work
        checkpoint()
        if not self.seconds_left:
            raise OutOfTime
        if self.work < 0:
            raise GaveUp("the allowance of work was used up")


class _Reminder:
    """With nobody listening, a long search says how it stands: after 10 s, 20 s, 40 s and so on."""

    def __init__(self) -> None:
        self._began, self._due = time.perf_counter(), float(_SILENT_SECONDS)

    def __call__(self, standing: str) -> None:
        if (seconds := time.perf_counter() - self._began) >= self._due:
            self._due = 2 * seconds
            logging.getLogger("hardreg").warning(
                "hardreg: after %.0f s, %s. Stop it with Ctrl-C, or limit it with --timeout "
                "(timeout= in Python).",
                seconds,
                standing,
            )
