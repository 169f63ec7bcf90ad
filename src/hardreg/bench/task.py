"""What a solver is shown: the regression instance, and nothing of its answer or origin."""

from dataclasses import dataclass
from typing import Any

from hardreg.problems import Regression


@dataclass(frozen=True)
class Task:
    """Minimise the loss if `minimise`, and else decide whether it can meet the threshold."""

    instance: Regression
    minimise: bool
    seconds: float
    threads: int = 1
    scratch: str | None = None  # a folder for files

    @classmethod
    def of(cls, instance: Regression, minimise: bool, seconds: float, *more: Any) -> "Task":
        bare = instance.replace(column_names=None, row_names=None, origins=None)
        return cls(bare.replace(threshold=0) if minimise else bare, minimise, seconds, *more)

    @property
    def is_exact_fit(self) -> bool:
        return not self.minimise and self.instance.threshold == 0
