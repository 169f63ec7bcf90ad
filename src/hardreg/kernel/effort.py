"""Counting the work that trees of cases cause, so that a small file is never costly to check."""

from collections.abc import Callable
from dataclasses import dataclass, field

from hardreg.problems import limits
from hardreg.runtime.deadline import checkpoint

Job = Callable[["Effort", int, int], None]  # does one of so many equal parts


@dataclass
class Effort:
    """The work of checking one certificate. A unit is about one product of short integers."""

    report: Callable[[str], None] | None = field(default=None, repr=False)
    entries: int = 0  # in the instance
    steps: int = 0  # in the trees so far
    work: int = 0

    def charge(self, work: int) -> None:
        """Call it before doing the work."""
        checkpoint()
        self.work += work
        earned = limits.FREE_WORK + limits.WORK_AN_ENTRY * (self.entries + self.steps)
        limits.limit("operations to check the cases", self.work, min(earned, limits.WORK))

    def run(self, job: Job, work: int) -> None:
        """Do a job whose work has been charged."""
        job(self, 0, 1)


def elimination_work(size: int, borders: int) -> int:
    return (size + 3 * borders) * size * (size + 48) // 6
