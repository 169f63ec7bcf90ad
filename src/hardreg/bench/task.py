"""What a solver is shown: the regression instance, and nothing of its answer or origin."""

from dataclasses import dataclass
from functools import cached_property

from hardreg.grading.calling import Floats, arrays
from hardreg.grading.objective import Assignment
from hardreg.problems import Regression


@dataclass(frozen=True)
class Task(Assignment):
    """An assignment with its limits."""

    seconds: float
    threads: int = 1
    scratch: str | None = None  # a folder for files

    @classmethod
    def of(cls, instance: Regression, minimise: bool, seconds: float) -> "Task":
        return cls(instance.replace(threshold=0) if minimise else instance, minimise, seconds)

    @property
    def is_exact_fit(self) -> bool:
        return not self.minimise and self.instance.threshold == 0

    @cached_property
    def arrays(self) -> tuple[Floats, Floats]:
        return arrays(self.instance)
